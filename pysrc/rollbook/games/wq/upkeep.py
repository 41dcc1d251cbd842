"""Turn by turn: who goes first, stamina spent and regained, and wounds that go on hurting."""

from collections.abc import Sequence

from rollbook.dice.source import Dice
from rollbook.games.wq.chart import HIGHEST_LEVEL, level_field, tier
from rollbook.games.wq.hits import AGGRAVATED
from rollbook.games.wq.pool import MOST_DICE
from rollbook.games.wq.scores import FULL_STAMINA
from rollbook.rules.fields import Json, MaybeNumber, Number, Text, Tick
from rollbook.rules.inputs import Inputs, Several
from rollbook.rules.odds import Odds
from rollbook.rules.reference import Reference, Table
from rollbook.rules.result import Outcome, Result
from rollbook.rules.rule import Rule
from rollbook.rules.rulings import Ruling
from rollbook.rules.words import counted, listed
from rollbook.rules.working import Sum

REST = 5  # Stamina for a turn of rest.
MOST_HP = 99_999_999

TIES = Ruling(
    "wq.initiative_ties",
    "Ties for initiative",
    "Those who tie roll again, to settle the order among themselves alone.",
)
RESTING = Ruling(
    "wq.resting",
    "The limits of stamina",
    "Stamina stops at 0, and rest never lifts it above the Stamina check. Someone who has passed "
    "out is resting, and wakes once they have stamina again.",
)


class Initiative(Inputs):
    names = Several(
        "Who rolls", Text("Name", most=40), ("", ""), item="Character", least=1, most=40, code=1
    )

    def name(self, index: int) -> str:
        return self.names[index] or f"Character {index + 1}"


def initiative(given: Initiative, dice: Dice) -> Result:
    working: list[str] = []
    first_faces: dict[int, int] = {}

    def ranked(rivals: Sequence[int]) -> list[int]:
        faces = {index: dice.roll(6, given.name(index)) for index in rivals}
        told = listed(f"{given.name(index)} {face}" for index, face in faces.items())
        working.append(f"{'Tied, and rolled again' if first_faces else 'Rolled'}: {told}.")
        first_faces.update(faces | first_faces)
        order = []
        for face in sorted(set(faces.values()), reverse=True):
            tied = [index for index in rivals if faces[index] == face]
            order += ranked(tied) if len(tied) > 1 else tied
        return order

    order = ranked(range(len(given.names)))
    values: dict[str, Json] = {
        "winner": order[0] + 1,
        "order": [index + 1 for index in order],
        "rolls": list(first_faces.values()),
    }
    if len(order) == 1:
        heading = f"Initiative {first_faces[0]}"
        return Result("", "The highest acts first.", values, tuple(working), heading=heading)
    verdict = ", then ".join(map(given.name, order)) + "."
    return Result("", verdict, values, tuple(working), heading=f"{given.name(order[0])} is first")


def initiative_odds(given: Initiative) -> Odds:
    count = len(given.names)
    even = f"Each has 1 chance in {count} of acting first."
    return Odds({}, (even if count > 1 else "One d6, with nothing added.",))


class Stamina(Inputs):
    stamina = Number("Stamina check", 12, low=1, high=HIGHEST_LEVEL, code=1)
    left = MaybeNumber("Stamina left", absent="all of it", high=HIGHEST_LEVEL, code=2)
    attacks = Number("Attacks made", code=3)
    powers = Several("Powers used", level_field("Level used"), item="Power", code=4)
    miles = Number("Miles travelled", high=9_999, code=5)
    rest = Number("Turns of rest afterwards", high=9_999, code=6)


def stamina(given: Stamina, dice: Dice) -> Result:
    left = Sum("Stamina").plus("", given.stamina if given.left is None else given.left)
    left = left.adjust(-given.attacks, counted(given.attacks, "attack"))
    for level in given.powers:
        left = left.adjust(-tier(level).dice, f"power at level {level}")
    left = left.adjust(-given.miles, counted(given.miles, "mile")).at_least(0)
    emptied = not left.total
    left = left.adjust(REST * given.rest, f"{counted(given.rest, 'turn')} of rest")
    left = left.at_most(given.stamina)
    verdict = f"{left.total} of {given.stamina} stamina left."
    if emptied and left.total:
        verdict = f"Passes out, and wakes with {left.total} of {given.stamina} stamina."
    outcome = "awake" if left.total else "passes_out"
    return Result(outcome, verdict, {"stamina": left.total}, (left,))


class Health(Inputs):
    hp = Number("Full HP", 144, low=1, high=MOST_HP, code=1)
    left = MaybeNumber("HP left", absent="all of them", high=MOST_HP, code=2)
    damage = Number("Damage taken", high=MOST_HP, code=3)
    healing = Number("Healing afterwards", high=MOST_HP, code=4)


def health(given: Health, dice: Dice) -> Result:
    left = Sum("HP").plus("", given.hp if given.left is None else given.left)
    left = left.adjust(-given.damage, "damage").at_least(0)
    if not left.total:
        verdict = "Dead at 0 HP. Whether that lasts is for the story to say."
        return Result("dead", verdict, {"hp": 0}, (left,))
    left = left.adjust(given.healing, "healing").at_most(given.hp)
    return Result("alive", f"{left.total} of {given.hp} HP left.", {"hp": left.total}, (left,))


class Aggravated(Inputs):
    damage = Number("The hit’s damage", 10, high=MOST_HP, code=1)
    normal = MaybeNumber(
        "A normal hit’s damage",
        absent="the same",
        high=MOST_HP,
        code=2,
        hint="Needed only after a critical.",
    )
    bleeding = Tick("A bleeding wound", code=3)
    aces = Number("Aces rolled", 1, high=MOST_DICE, code=4, shown=lambda given: not given.bleeding)
    turns = Number("Turns until it is closed", 1, code=5, shown=lambda given: given.bleeding)


def aggravated(given: Aggravated, dice: Dice) -> Result:
    each = Sum("Each turn").plus("the hit’s", given.damage)
    each = each if given.normal is None else each.at_most(given.normal)
    turns = given.turns if given.bleeding else given.aces
    total = Sum("In all").term(f"{each.total} × {counted(turns, 'turn')}", each.total * turns)
    values = {"each_turn": each.total, "turns": turns, "total": total.total}
    verdict = f"{each.total} a turn for {counted(turns, 'turn')}."
    return Result("", verdict, values, (each, total), heading=f"{total.total} more damage")


INITIATIVE = Rule(
    id="wq.initiative",
    code=8,
    title="Initiative",
    reference=Reference(
        "Everyone rolls a d6, and the highest acts first.",
        ("On their turn, each character takes as many actions as their Action Rate.",),
        rulings=(TIES,),
        see=("wq.character",),
        words="init turn order first",
    ),
    inputs=Initiative,
    resolve=initiative,
    odds=initiative_odds,
    headline=("winner",),
    example={"names": ["Knight", "Witch", "Troll"]},
)

STAMINA = Rule(
    id="wq.stamina",
    code=10,
    title="Stamina",
    reference=Reference(
        "Attacks, powers and travel spend stamina; rest brings it back; at 0 you pass out.",
        tables=(
            Table(
                "Stamina",
                ("Doing", "Change"),
                (
                    ("An attack", "−1"),
                    ("A power", "−1 for each of its dice"),
                    ("Travel", "−1 a mile"),
                    ("Defending", "Nothing"),
                    ("A turn of rest", f"+{REST}"),
                ),
            ),
        ),
        rulings=(RESTING, FULL_STAMINA),
        see=("wq.level",),
        words="stam tired exhausted unconscious pass out faint march travel miles rest recover",
    ),
    inputs=Stamina,
    resolve=stamina,
    outcomes=(
        Outcome(1, "awake", "Still standing", "good"),
        Outcome(2, "passes_out", "Passes out", "dire"),
    ),
    headline=("stamina",),
    example={"stamina": 15, "attacks": 3, "powers": [10]},
)

HEALTH = Rule(
    id="wq.health",
    code=11,
    title="Wounds and healing",
    reference=Reference(
        "Damage comes off HP, and a character with none left dies.",
        (
            "Rest does not restore HP. Powers, potions, springs, regeneration and treatment do, "
            "by an amount that the GM gives. Death need not be final.",
        ),
        see=("wq.aggravated",),
        words="hp health hit points heal potion regenerate dead death die",
    ),
    inputs=Health,
    resolve=health,
    outcomes=(Outcome(1, "alive", "Alive", "good"), Outcome(2, "dead", "Dead", "dire")),
    headline=("hp",),
    example={"hp": 240, "damage": 92},
)

AGGRAVATED_DAMAGE = Rule(
    id="wq.aggravated",
    code=12,
    title="Aggravated damage",
    reference=Reference(
        "Fire, poison and open wounds go on hurting after the hit.",
        (
            "Most last one turn for each ace in the attack. A bleeding wound lasts until it is "
            "stitched, bandaged or regenerated.",
        ),
        rulings=(AGGRAVATED,),
        see=("wq.attack", "wq.health"),
        words="bleed bleeding burn poison ongoing damage over time dot bandage",
    ),
    inputs=Aggravated,
    resolve=aggravated,
    headline=("each_turn", "turns"),
    example={"damage": 68, "normal": 34, "aces": 2},
)
