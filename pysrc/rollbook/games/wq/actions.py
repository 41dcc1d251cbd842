"""Rolls that end in success or failure: alone, against a rival, against a power, on a d100."""

from fractions import Fraction
from typing import Unpack

from rollbook.dice.source import Dice
from rollbook.games.wq.chart import CHART
from rollbook.games.wq.clash import Cast, Clash, Opposed, Rolled, spends
from rollbook.rules.fields import Choice, Number, Style, Tick
from rollbook.rules.inputs import Modified
from rollbook.rules.odds import Odds, tally
from rollbook.rules.reference import Reference, Table
from rollbook.rules.result import Outcome, Result
from rollbook.rules.rule import Rule
from rollbook.rules.rulings import Ruling
from rollbook.rules.words import counted, figure
from rollbook.rules.working import Sum

BOTCH = Ruling(
    "wq.botch",
    "What makes a botch",
    "Dice are counted, not successes: a roll botches when more dice show 1 than show 4, 5 or 6.",
)
MODIFIERS = Ruling(
    "wq.modifiers",
    "Specialisation and other modifiers",
    "A specialisation works as Hit Bonus does, on the successes and on the hit die. Any other "
    "modifier from the GM changes the successes alone. None is added when no die scores.",
)
DEFENCE = Ruling(
    "wq.defence",
    "Opposed rolls",
    "The attacker rolls first, and a failure ends it there. A defence that fails or botches "
    "counts as nothing. A tie goes to the defender.",
)
LEVEL_USED = Ruling(
    "wq.level_used",
    "Holding back",
    "A power can be used at any level up to its own. The dice, Hit Bonus and stamina cost follow "
    "the level used; the full level is still added to the damage.",
)
WHOSE_CHECK = Ruling(
    "wq.whose_check",
    "Who rolls the check against a power",
    "The target does. The author could also mean that the power’s user rolls that check in place "
    "of the power; to play it so, enter that check as the level.",
)

FACES = Table(
    "Reading a die",
    ("Face", "Worth"),
    (
        ("6, an ace", "5 successes"),
        ("4 or 5", "1 success"),
        ("2 or 3", "Nothing"),
        ("1", "Nothing, and counts towards a botch"),
    ),
)
KINDS = (
    (1, "other", "Most powers"),
    (2, "charm", "Charm, presence or domination"),
    (3, "reality", "Altering reality"),
    (4, "bardic", "A bard’s art"),
)
MET_BY = {"other": "intelligence", "charm": "willpower", "reality": "logic", "bardic": "charisma"}
MET_BY_TABLE = Table(
    "The check that meets a power",
    ("Kind of power", "Check"),
    [(label, MET_BY[key].title()) for _, key, label in KINDS],
)


def met_by(kind: str) -> str:
    return f"The target meets this power with {MET_BY[kind].title()}."


def kind_field(**style: Unpack[Style]) -> Choice[str]:
    return Choice("Kind of power", "other", KINDS, **style)


class Action(Rolled):
    level, bonus = Rolled.level, Rolled.bonus
    power = Tick("It is a power, and costs stamina", code=4)


def action(given: Action, dice: Dice) -> Result:
    pool = given.pool()
    throw = pool.throw(dice)
    verdict = {
        "success": f"Succeeds with {counted(throw.successes, 'success', 'successes')}.",
        "failure": f"Fails: {figure(throw.successes)} of the {pool.size} needed.",
        "botch": "A botch fails, whatever else the dice show.",
    }[throw.outcome]
    values = {"successes": throw.successes, "aces": throw.aces}
    effects = (spends(pool.size),) if given.power else ()
    return Result(throw.outcome, verdict, values, throw.working, effects, dice=throw.dice)


def action_odds(given: Action) -> Odds:
    pool = given.pool()
    ways = pool.ways()
    counts = {"success": sum(ways.passing.values()), "failure": ways.failure, "botch": ways.botch}
    return Odds({key: Fraction(n, ways.whole) for key, n in counts.items()}, (pool.told(),))


def opposed(given: Opposed, dice: Dice) -> Result:
    return _settled(given, given.clash(dice))


def opposed_opening(given: Opposed, dice: Dice) -> Result:
    clash = Clash(given.pool().throw(dice), None)
    return clash.awaiting() if clash.attack.standing else _settled(given, clash)


def _settled(given: Opposed, clash: Clash) -> Result:
    rival = given.defender or "the defender"
    verdict = {
        "success": f"Gets the better of {rival}." if clash.defence else "Succeeds unopposed.",
        "stopped": f"The roll is good, but {rival} holds.",
        "failure": f"Fails by itself, so {rival} need not roll.",
        "botch": f"A botch, so {rival} need not roll.",
    }[clash.outcome]
    return Result(clash.outcome, verdict, clash.values(), clash.working, dice=clash.dice)


def opposed_odds(given: Opposed) -> Odds:
    odds = given.clash_odds()
    counts = {
        "success": sum(odds.through.values()),
        "stopped": odds.stopped,
        "failure": odds.failure,
        "botch": odds.botch,
    }
    return Odds({key: Fraction(n, odds.whole) for key, n in counts.items()}, odds.working)


class Power(Cast):
    level, level_used = Cast.level, Cast.level_used
    kind = kind_field(code=5)


def power(given: Power, dice: Dice) -> Result:
    clash = given.clash(dice)
    result = _settled(given, clash)._replace(effects=(spends(given.pool().size),))
    if result.outcome != "success":
        return result
    might = given.might("Total power", clash.attack.successes)
    return result._replace(
        verdict=f"It works, with a total power of {might.total}.",
        values={**result.values, "power": might.total},
        working=(*result.working, might),
    )


def power_opening(given: Power, dice: Dice) -> Result:
    result = opposed_opening(given, dice)
    return result._replace(verdict=f"{result.verdict} {met_by(given.kind)}")


def power_odds(given: Power) -> Odds:
    odds = opposed_odds(given)
    return odds._replace(
        working=(met_by(given.kind), *odds.working, f"Costs {given.pool().size} stamina.")
    )


class Resist(Modified):
    chance = Number("Chance (%)", 50, code=1)

    def target(self) -> Sum:
        return self.modified(Sum("Chance").plus("", self.chance))


def resist(given: Resist, dice: Dice) -> Result:
    target, face = given.target(), dice.roll(100, "Chance")
    passed = face <= target.total
    verdict = f"{face} is {'within' if passed else 'over'} {figure(target.total)}%."
    values = {"chance": target.total, "roll": face}
    return Result("success" if passed else "failure", verdict, values, (target,))


def resist_odds(given: Resist) -> Odds:
    return Odds(tally(lambda dice: resist(given, dice).outcome), (given.target(),))


_SUCCESS = Outcome(1, "success", "Success", "good")
_FAILURE = Outcome(2, "failure", "Failure", "bad")
_BOTCH = Outcome(3, "botch", "Botch", "dire")

ACTION = Rule(
    id="wq.action",
    code=2,
    title="Action or check",
    reference=Reference(
        "Roll the level’s dice, and gather at least as many successes as there are dice.",
        (
            "Every check, skill and power is rolled this way. Hit Bonus joins the successes, but "
            "only once a die has scored. A botch fails however many successes lie beside it.",
        ),
        (FACES, CHART),
        (BOTCH, MODIFIERS),
        see=("wq.opposed", "wq.level"),
        words="success points sp ace six botch skill test roll specialization",
    ),
    inputs=Action,
    resolve=action,
    outcomes=(_SUCCESS, _FAILURE, _BOTCH),
    odds=action_odds,
    headline=("successes",),
    example={"level": 12},
)

OPPOSED = Rule(
    id="wq.opposed",
    code=3,
    title="Check against check",
    reference=Reference(
        "Both sides roll their own level, and the one who acts needs more successes.",
        ("Use it for Stealth against Alertness, a race, or an argument. Defending is free.",),
        (FACES,),
        (DEFENCE, BOTCH, MODIFIERS),
        see=("wq.action", "wq.power"),
        words="opposed rival contest versus defence defense tie",
    ),
    inputs=Opposed,
    resolve=opposed,
    outcomes=(_SUCCESS, Outcome(4, "stopped", "Defender holds", "bad"), _FAILURE, _BOTCH),
    odds=opposed_odds,
    opening=opposed_opening,
    headline=("successes",),
    example={"level": 14, "defender_level": 12},
)

POWER = Rule(
    id="wq.power",
    code=7,
    title="Power against a check",
    reference=Reference(
        "A power that deals no damage takes hold if it beats the target’s check.",
        (
            "The kind of power decides which check the target rolls. The power costs its stamina "
            "whether or not it works.",
            "Its total power is the successes, the level used and its level together. The GM "
            "says what that much achieves, such as how many HP it heals.",
        ),
        (MET_BY_TABLE,),
        (WHOSE_CHECK, LEVEL_USED, DEFENCE, BOTCH),
        see=("wq.spell", "wq.resist"),
        words="charm presence domination illusion reality bard willpower logic save mind control",
    ),
    inputs=Power,
    resolve=power,
    outcomes=(
        Outcome(1, "success", "Takes hold", "good"),
        Outcome(4, "stopped", "Shaken off", "bad"),
        _FAILURE,
        _BOTCH,
    ),
    odds=power_odds,
    opening=power_opening,
    headline=("successes",),
    example={"level": 10, "kind": "charm", "defender_level": 12},
)

RESIST = Rule(
    id="wq.resist",
    code=6,
    title="Resistance or chance",
    reference=Reference(
        "Roll a d100, and succeed at or under the percentage.",
        ("It serves for a resistance to fire or poison, and for any plain matter of luck.",),
        words="percent percentile d100 luck immunity",
    ),
    inputs=Resist,
    resolve=resist,
    outcomes=(_SUCCESS, _FAILURE),
    odds=resist_odds,
    headline=("roll",),
    example={"chance": 50},
)
