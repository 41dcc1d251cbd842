"""What a level is worth: dice, stamina cost, added damage, Hit Bonus and rank."""

from bisect import bisect_right
from typing import NamedTuple, Unpack

from rollbook.dice.source import Dice
from rollbook.rules.fields import Json, Number, Style
from rollbook.rules.inputs import Inputs
from rollbook.rules.reference import Reference, Table
from rollbook.rules.result import Result
from rollbook.rules.rule import Rule
from rollbook.rules.rulings import Ruling, Switch
from rollbook.rules.words import signed

HIGHEST_LEVEL = 99_999

HIT_BONUS = Ruling(
    "wq.hit_bonus",
    "Hit Bonus",
    "The chart’s Hit Bonus fits three of the author’s four examples, and is already the running "
    "total. The level 39 example instead gives one for every five whole levels.",
    ((1, "chart", "From the chart"), (2, "level", "Level ÷ 5, rounded down")),
)
COST = Ruling(
    "wq.stamina_cost",
    "The cost of levels 10 to 12",
    "The author’s two charts differ here. The cost is 4, because it equals the dice at every "
    "other level.",
)


class Tier(NamedTuple):
    first: int  # The lowest level in it.
    dice: int  # Also what a power costs in stamina.
    hb: int
    rank: str


TIERS = (
    Tier(1, 1, 0, "Novice"),
    Tier(4, 2, 1, "Apprentice"),
    Tier(7, 3, 1, "Adept"),
    Tier(10, 4, 2, "Dedicated"),
    Tier(13, 5, 3, "Devout"),
    Tier(16, 6, 3, "Chief"),
    Tier(19, 7, 4, "Master"),
    Tier(22, 8, 4, "Elite"),
    Tier(25, 9, 5, "Grand"),
    Tier(28, 10, 6, "Arch"),
    Tier(31, 11, 7, "Epic"),
    Tier(36, 12, 8, "Legendary"),
    Tier(41, 13, 9, "Deific"),
    Tier(46, 14, 10, "God or Goddess"),
    Tier(51, 15, 10, "Arch God or Goddess"),
)


def tier(level: int) -> Tier:
    return TIERS[bisect_right(TIERS, level, lo=1, key=lambda each: each.first) - 1]


def hit_bonus(level: int, reading: str) -> int:
    return level // 5 if reading == "level" else tier(level).hb


def level_field(label: str = "Level", **style: Unpack[Style]) -> Number:
    return Number(label, 1, low=1, high=HIGHEST_LEVEL, **style)


def _span(each: Tier) -> str:
    if each is TIERS[-1]:
        return f"{each.first} and up"
    return f"{each.first}–{TIERS[each.dice].first - 1}"


CHART = Table(
    "Levels",
    ("Level", "Dice", "A power’s cost", "Hit Bonus", "Rank"),
    [(_span(each), f"{each.dice}d6", each.dice, signed(each.hb), each.rank) for each in TIERS],
)


class Level(Inputs):
    level = level_field(code=1)
    hit_bonus = Switch(HIT_BONUS, code=2)


def level(given: Level, dice: Dice) -> Result:
    reached, hb = tier(given.level), hit_bonus(given.level, given.hit_bonus)
    values: dict[str, Json] = {
        "dice": reached.dice,
        "hb": hb,
        "stamina": reached.dice,
        "damage": given.level,
        "rank": reached.rank,
    }
    verdict = (
        f"Rolls {reached.dice}d6 with a Hit Bonus of {signed(hb)}, and adds {given.level} to "
        f"damage. A power used at this level costs {reached.dice} stamina."
    )
    working = [f"Level {given.level} is in the chart’s row for {_span(reached)}."]
    if given.hit_bonus == "level":
        working.append(f"Hit Bonus: level {given.level} ÷ 5, rounded down = {hb}")
    heading = f"{reached.rank}: {reached.dice}d6"
    return Result("", verdict, values, tuple(working), heading=heading)


LEVEL = Rule(
    id="wq.level",
    code=1,
    title="Level chart",
    reference=Reference(
        "Look up the dice, Hit Bonus, stamina cost and rank that go with a level.",
        (
            "Checks, skills and powers all have levels, and all read the same chart. A level is "
            "also added to the damage it deals. The chart has no top: any ceiling is the GM’s.",
        ),
        (CHART,),
        (COST,),
        see=("wq.action",),
        words="hb hit bonus dice pool rank novice master ma sa cost maximum cap",
    ),
    inputs=Level,
    resolve=level,
    headline=("dice", "hb"),
    example={"level": 12},
)
