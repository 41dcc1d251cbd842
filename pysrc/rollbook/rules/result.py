"""What a rule gives back: one frozen value that the card, the log and forum text all render."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

from rollbook.dice.source import Dice
from rollbook.rules.fields import Json
from rollbook.rules.working import Line

Party: TypeAlias = Literal["self", "target"]
Tone: TypeAlias = Literal["great", "good", "plain", "bad", "dire"]
NOTHING: Mapping[str, Json] = MappingProxyType({})


class Outcome(NamedTuple):
    code: int  # Its number in links.
    key: str
    label: str
    tone: Tone = "plain"


class Die(NamedTuple):
    sides: int
    face: int
    purpose: str = ""  # Neighbours with one purpose are drawn under one caption.
    marks: tuple[str, ...] = ()  # Such as "dropped", "exploded", "rerolled", "success".
    shown: str = ""  # What the die bears, where that is not its face: "+" on a Fate die.


class Effect(NamedTuple):
    """A cost or an injury that the result proposes. The game's sheet knows how to apply it."""

    label: str  # "Lose 3 FT"
    kind: str
    amount: int = 0
    on: Party = "self"
    detail: Mapping[str, Json] = NOTHING


class Prompt(NamedTuple):
    """A roll that is one tap away: from a sheet, a fight, or the result that calls for it."""

    label: str
    rule: str
    inputs: Mapping[str, Json] = NOTHING
    by: Party = "self"


class Result(NamedTuple):
    outcome: str = ""  # The key of one of the rule's outcomes, if it has any.
    verdict: str = ""  # What happened, in the game's words.
    values: Mapping[str, Json] = NOTHING
    working: tuple[Line, ...] = ()
    effects: tuple[Effect, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    heading: str = ""  # Replaces the outcome's label: "Hild wins", "92 damage".
    dice: tuple[Die, ...] = ()  # Filled in by `Rule.run`, unless the rule marks its own.


class Recorder:
    """Passes dice through, and remembers them."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.drawn: list[Die] = []

    def roll(self, sides: int, purpose: str = "") -> int:
        face = self._dice.roll(sides, purpose)
        self.drawn.append(Die(sides, face, purpose))
        return face
