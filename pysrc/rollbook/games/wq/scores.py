"""The ten checks, and what follows from them."""

from collections.abc import Iterable

from rollbook.dice.source import Dice
from rollbook.games.wq.chart import CHART, HIGHEST_LEVEL
from rollbook.rules.fields import Number
from rollbook.rules.inputs import Inputs
from rollbook.rules.reference import Note, Reference, Table
from rollbook.rules.result import Result
from rollbook.rules.rule import Rule
from rollbook.rules.rulings import Ruling
from rollbook.rules.words import counted
from rollbook.rules.working import Sum

PHYSICAL = ("strength", "stamina", "movement", "stealth", "dexterity")
MENTAL = ("willpower", "intelligence", "logic", "charisma", "alertness")
CHECKS = PHYSICAL + MENTAL
POINTS = 120

ACTION_RATE = Ruling(
    "wq.action_rate",
    "Action Rate",
    "It is 1, and 1 more for every five whole points of Movement, at every level. One row of the "
    "author’s chart drops the five.",
)
FULL_STAMINA = Ruling(
    "wq.full_stamina",
    "HP and spent stamina",
    "HP come from the full Stamina check. Spending stamina does not lower them, nor the dice of a "
    "Stamina check.",
)


def health(strength: int, stamina: int, race_bonus: int) -> Sum:
    product = Sum("HP").term(f"Strength {strength} × Stamina {stamina}", strength * stamina)
    return product.adjust(race_bonus, "race")


def action_rate(movement: int) -> Sum:
    fifths = f"{movement // 5} (Movement {movement} ÷ 5)"
    return Sum("Action Rate").plus("", 1).term(fifths, movement // 5)


def points_left(levels: Iterable[int], gained: int = 0) -> Sum:
    budget = Sum("Points left").plus("", POINTS).adjust(gained, "gained in play")
    return budget.minus("checks", sum(levels))


def told_points(left: int) -> str:
    return f"{counted(abs(left), 'point')} {'left' if left >= 0 else 'too many'}"


def _check(name: str, code: int) -> Number:
    return Number(name, POINTS // len(CHECKS), low=1, code=code)


def race_bonus_field(code: int = 0) -> Number:
    return Number("Race bonus to HP", low=-HIGHEST_LEVEL, high=HIGHEST_LEVEL, code=code)


class Checks(Inputs):
    strength = _check("Strength", 1)
    stamina = _check("Stamina", 2)
    movement = _check("Movement", 3)
    stealth = _check("Stealth", 4)
    dexterity = _check("Dexterity", 5)
    willpower = _check("Willpower", 6)
    intelligence = _check("Intelligence", 7)
    logic = _check("Logic", 8)
    charisma = _check("Charisma", 9)
    alertness = _check("Alertness", 10)
    race_bonus = race_bonus_field(11)

    def levels(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in CHECKS}


def character(given: Checks, dice: Dice) -> Result:
    hp = health(given.strength, given.stamina, given.race_bonus)
    rate, left = action_rate(given.movement), points_left(given.levels().values())
    values = {"hp": hp.total, "action_rate": rate.total, "points_left": left.total}
    verdict = f"{hp.total} HP, and {counted(rate.total, 'action')} a turn."
    return Result("", verdict, values, (left, hp, rate), heading=told_points(left.total))


CHARACTER = Rule(
    id="wq.character",
    code=9,
    title="Checks, HP and Action Rate",
    reference=Reference(
        f"Share {POINTS} points among ten checks; HP and Action Rate follow from them.",
        (
            "A check’s points are its level, so they give it dice and a Hit Bonus. HP are Strength "
            "times Stamina, with any bonus for race. Action Rate is how many things a character "
            "can do in a turn, such as how many times they can strike.",
        ),
        (
            Table(
                "The ten checks",
                ("Physical", "Mental"),
                [(one.title(), other.title()) for one, other in zip(PHYSICAL, MENTAL, strict=True)],
            ),
        ),
        (ACTION_RATE, FULL_STAMINA),
        see=("wq.level", "wq.free_entries"),
        words="creation new character points stats health hit points ar actions per turn race",
    ),
    inputs=Checks,
    resolve=character,
    headline=("hp", "action_rate", "points_left"),
    example={"strength": 16, "stamina": 15, "movement": 10, "stealth": 7},
)

RANKS = Note(
    "wq.ranks",
    "Ranks",
    Reference(
        "A rank is a title that goes with a level, as in Adept Healer. It changes no roll.",
        (
            "From level 41 the titles are divine. For a power they are meant literally. For a "
            "skill they are an honour that a mortal can earn, and one that may come true after "
            "death.",
        ),
        (CHART,),
        words="title deific god goddess legendary class",
    ),
)
FREE_ENTRIES = Note(
    "wq.free_entries",
    "Weapons, races and gaining levels",
    Reference(
        "The system lists none of these, so each game’s GM supplies them.",
        (
            "Write a weapon’s damage, a race’s bonus and a specialisation on the sheet as the GM "
            "gives them. The GM also awards levels, and may set a highest one.",
        ),
        words="advance experience level up equipment maximum cap specialization",
    ),
)
WHEN_TO_ROLL = Note(
    "wq.when_to_roll",
    "When to roll",
    Reference(
        "The story comes first: dice are for what a post cannot settle.",
        (
            "They also decide fights, and other scenes in which levels are at stake. To play by "
            "post, share an attack before it is defended: the defender opens its link, adds their "
            "level, and posts the whole exchange.",
        ),
        words="play by post forum story online",
    ),
)
