"""What every roll of a handful takes, and one handful against another."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Unpack

from rollbook.dice.source import Dice
from rollbook.errors import InputError
from rollbook.games.wq.chart import HIGHEST_LEVEL, HIT_BONUS, hit_bonus, level_field, tier
from rollbook.games.wq.pool import MOST_DICE, Pool, Throw
from rollbook.rules.fields import Json, MaybeNumber, Number, Style, Text
from rollbook.rules.inputs import Modified
from rollbook.rules.result import Die, Effect, Result
from rollbook.rules.rulings import Switch
from rollbook.rules.words import counted
from rollbook.rules.working import Line, Sum


def bonus_field(label: str = "Specialisation bonus", **style: Unpack[Style]) -> Number:
    return Number(label, low=-99, high=99, **style)


def spends(stamina: int) -> Effect:
    return Effect(f"Spend {stamina} stamina", "stamina", stamina)


def _by_hand(label: str, name: str, low: int, high: int, **style: Unpack[Style]) -> MaybeNumber:
    """A number that a sheet has overridden. No form offers it otherwise."""
    style["shown"] = lambda given: getattr(given, name) is not None
    return MaybeNumber(f"{label}, set by hand", absent="by level", low=low, high=high, **style)


def hit_bonuses(level: int, by_hand: int | None, bonus: int, reading: str) -> Sum:
    hb = hit_bonus(level, reading) if by_hand is None else by_hand
    bonuses = Sum("Hit Bonus").plus("HB", hb) if hb else Sum("Hit Bonus")
    return bonuses.adjust(bonus, "specialisation")


def handful(level: int, level_used: int, by_hand: int | None) -> int:
    """Dice set by hand were set for the full level, and drop as the chart does."""
    full = tier(level).dice
    return max(1, (by_hand or full) - (full - tier(level_used).dice))


class Rolled(Modified):
    """What every roll of a handful takes."""

    pool_name: ClassVar[str] = "Action"
    level = level_field(code=1)
    bonus = bonus_field(code=2)
    hit_bonus = Switch(HIT_BONUS, code=3)
    dice = _by_hand("Dice", "dice", 1, MOST_DICE, code=7)
    hb = _by_hand("Hit Bonus", "hb", -999, HIGHEST_LEVEL, code=8)

    def rolled_level(self) -> int:
        return self.level

    def hit_bonuses(self) -> Sum:
        level, hb = self.rolled_level(), self.hb
        if hb is not None:  # It was set for the full level, and drops as the chart does.
            hb -= hit_bonus(self.level, self.hit_bonus) - hit_bonus(level, self.hit_bonus)
        return hit_bonuses(level, hb, self.bonus, self.hit_bonus)

    def pool(self) -> Pool:
        level = self.rolled_level()
        size = handful(self.level, level, self.dice)
        return Pool(self.pool_name, level, size, self.modified(self.hit_bonuses()))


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

    def awaiting(self, more: str = "") -> Result:
        """A good roll, posted for the other side to answer."""
        heading = counted(self.attack.successes, "success", "successes")
        verdict = f"A defence must succeed with {self.attack.successes} or more.{more}"
        return Result("", verdict, self.values(), self.working, heading=heading, dice=self.dice)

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
    defender_bonus = bonus_field(
        "Defender’s bonus", code=11, side="other", section="The defender", shown=_defended
    )
    defender = Text("Defender’s name", most=40, code=12, side="other", section="The defender")
    defender_dice = _by_hand(
        "Defender’s dice", "defender_dice", 1, MOST_DICE, code=13, side="other"
    )
    defender_hb = _by_hand(
        "Defender’s Hit Bonus", "defender_hb", -999, HIGHEST_LEVEL, code=14, side="other"
    )

    def defence(self) -> Pool | None:
        if (level := self.defender_level) is None:
            return None
        bonuses = hit_bonuses(level, self.defender_hb, self.defender_bonus, self.hit_bonus)
        return Pool("Defence", level, self.defender_dice or tier(level).dice, bonuses)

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


class Cast(Opposed):
    """The use of a power, which may be held back to a lower level."""

    pool_name = "Power"
    level = level_field("Power’s level", code=1)
    level_used = MaybeNumber(
        "Level used",
        absent="all of it",
        low=1,
        high=HIGHEST_LEVEL,
        code=4,
        hint="A lower level rolls fewer dice and costs less stamina.",
    )

    def validate(self) -> None:
        if self.rolled_level() > self.level:
            allowed = f"at most the power’s level, {self.level}"
            raise InputError(f"Level used must be {allowed}, not {self.level_used}.", "level_used")

    def rolled_level(self) -> int:
        return self.level_used or self.level

    def might(self, label: str, successes: int, per_success: int = 1, per_level: int = 1) -> Sum:
        total = Sum(label).plus("successes", successes, per_success)
        return total.plus("level used", self.rolled_level(), per_level).plus("level", self.level)
