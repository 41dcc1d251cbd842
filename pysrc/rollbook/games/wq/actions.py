"""Rolls that end in success or failure: alone, against a rival, against a power, on a d100."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar, NamedTuple, Unpack

from rollbook.dice.source import Dice
from rollbook.games.wq.chart import CHART, HIGHEST_LEVEL, HIT_BONUS, hit_bonus, level_field, tier
from rollbook.games.wq.pool import Pool, Throw
from rollbook.rules.fields import Choice, Json, MaybeNumber, Number, Style, Text, Tick
from rollbook.rules.inputs import Modified
from rollbook.rules.odds import Odds, tally
from rollbook.rules.reference import Reference, Table
from rollbook.rules.result import Die, Effect, Outcome, Result
from rollbook.rules.rule import Rule
from rollbook.rules.rulings import Ruling, Switch
from rollbook.rules.words import counted, figure
from rollbook.rules.working import Line, Sum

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


def bonus_field(label: str = "Specialisation bonus", **style: Unpack[Style]) -> Number:
    return Number(label, low=-99, high=99, **style)


def kind_field(**style: Unpack[Style]) -> Choice[str]:
    return Choice("Kind of power", "other", KINDS, **style)


def spends(stamina: int) -> Effect:
    return Effect(f"Spend {stamina} stamina", "stamina", stamina)


def hit_bonuses(level: int, bonus: int, reading: str) -> Sum:
    hb = hit_bonus(level, reading)
    bonuses = Sum("Hit Bonus").plus("HB", hb) if hb else Sum("Hit Bonus")
    return bonuses.adjust(bonus, "specialisation")


class Rolled(Modified):
    """What every roll of a handful takes."""

    pool_name: ClassVar[str] = "Action"
    level = level_field(code=1)
    bonus = bonus_field(code=2)
    hit_bonus = Switch(HIT_BONUS, code=3)

    def rolled_level(self) -> int:
        return self.level

    def hit_bonuses(self) -> Sum:
        return hit_bonuses(self.rolled_level(), self.bonus, self.hit_bonus)

    def pool(self) -> Pool:
        level = self.rolled_level()
        return Pool(self.pool_name, level, tier(level).dice, self.modified(self.hit_bonuses()))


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


class Clash(NamedTuple):
    """One handful against another, as far as it went."""

    attack: Throw
    defence: Throw | None

    @property
    def outcome(self) -> str:
        if self.attack.outcome == "success" and self.defence:
            return "success" if self.attack.successes > self.defence.standing else "stopped"
        return self.attack.outcome

    @property
    def dice(self) -> tuple[Die, ...]:
        return self.attack.dice + (self.defence.dice if self.defence else ())

    @property
    def working(self) -> tuple[Line, ...]:
        if not self.defence:
            return self.attack.working
        own, other = self.attack.successes, self.defence.standing
        if not other:
            decided = "A defence that does not succeed counts as nothing."
        elif own == other:
            decided = f"{own} each, and a tie goes to the defender."
        else:
            decided = f"{own} {'beats' if own > other else 'loses to'} the defence’s {other}."
        return (*self.attack.working, *self.defence.working, decided)

    def values(self) -> dict[str, Json]:
        values: dict[str, Json] = {"successes": self.attack.successes, "aces": self.attack.aces}
        return values | ({"defence": self.defence.standing} if self.defence else {})


class ClashOdds(NamedTuple):
    whole: int
    through: Mapping[int, int]  # By the attacker's successes.
    botch: int
    failure: int
    working: tuple[Line, ...]

    @property
    def stopped(self) -> int:
        return self.whole - self.botch - self.failure - sum(self.through.values())


def _defended(given: "Opposed") -> bool:
    return given.defender_level is not None


class Opposed(Rolled):
    level, bonus = Rolled.level, Rolled.bonus
    defender_level = MaybeNumber(
        "Defender’s level", absent="no defence", low=1, high=HIGHEST_LEVEL, code=10, side="other"
    )
    defender_bonus = bonus_field("Defender’s bonus", code=11, side="other", shown=_defended)
    defender = Text("Defender’s name", most=40, code=12, side="other", section="Defender’s name")

    def defence(self) -> Pool | None:
        if (level := self.defender_level) is None:
            return None
        bonuses = hit_bonuses(level, self.defender_bonus, self.hit_bonus)
        return Pool("Defence", level, tier(level).dice, bonuses)

    def clash(self, dice: Dice) -> Clash:
        attack, defence = self.pool().throw(dice), self.defence()
        return Clash(attack, defence.throw(dice) if defence and attack.standing else None)

    def clash_odds(self) -> ClashOdds:
        pool, defence = self.pool(), self.defence()
        own = pool.ways()
        if not defence:
            return ClashOdds(own.whole, own.passing, own.botch, own.failure, (pool.told(),))
        other = defence.ways()
        through = {total: ways * other.beaten_by(total) for total, ways in own.passing.items()}
        botch, failure = own.botch * other.whole, own.failure * other.whole
        working = (pool.told(), defence.told())
        return ClashOdds(own.whole * other.whole, through, botch, failure, working)


def opposed(given: Opposed, dice: Dice) -> Result:
    clash = given.clash(dice)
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


class Power(Opposed):
    pool_name = "Power"
    level = level_field("Level used", code=1)
    kind = kind_field(code=4)

    def met_by(self) -> str:
        return f"The target meets this power with {MET_BY[self.kind].title()}."


def power(given: Power, dice: Dice) -> Result:
    result = opposed(given, dice)
    cost = spends(given.pool().size)
    return result._replace(working=(given.met_by(), *result.working), effects=(cost,))


def power_odds(given: Power) -> Odds:
    odds = opposed_odds(given)
    return odds._replace(working=(given.met_by(), *odds.working))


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
        words="success points sp ace six botch skill test roll",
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
        ),
        (MET_BY_TABLE,),
        (WHOSE_CHECK, DEFENCE, BOTCH),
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
