"""A roll: who rolled which rule, how the dice came about, and what they gave."""

from collections.abc import Iterable
from typing import NamedTuple

from rollbook.dice.source import SeededDice, TypedDice, new_seed
from rollbook.rules.inputs import Inputs
from rollbook.rules.result import Recorder, Result
from rollbook.rules.rule import AnyRule


class Setup(NamedTuple):
    rule: AnyRule
    given: Inputs
    who: str = ""
    label: str = ""  # What the roll is for, where the rule's title does not say: "Broadsword".

    @property
    def title(self) -> str:
        return self.label or self.rule.title


class Roll(NamedTuple):
    setup: Setup
    result: Result
    faces: tuple[int, ...]
    seed: bytes | None  # None when the faces were typed from real dice.


def roll_seeded(setup: Setup, seed: bytes | None = None) -> Roll:
    seed = seed or new_seed()
    dice = Recorder(SeededDice(seed))
    result = setup.rule.run(setup.given, dice)
    return Roll(setup, result, tuple(die.face for die in dice.drawn), seed)


def roll_typed(setup: Setup, faces: Iterable[int]) -> Roll:
    faces = tuple(faces)
    dice = TypedDice(faces)
    result = setup.rule.run(setup.given, dice)
    dice.finish()
    return Roll(setup, result, faces, None)
