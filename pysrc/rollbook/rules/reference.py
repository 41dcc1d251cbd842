"""What a rule's page holds besides its form, and notes that are pages on their own."""

from collections.abc import Sequence
from typing import NamedTuple

from rollbook.rules.rulings import Ruling


class Table(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | int]]


class Reference(NamedTuple):
    summary: str  # One sentence, for lists and search.
    paragraphs: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    rulings: tuple[Ruling, ...] = ()  # A rule's switches are added for it.
    see: tuple[str, ...] = ()  # Ids of notes, shown in place, and of rules, linked.
    words: str = ""  # Other words that a player might search by.


class Note(NamedTuple):
    """A rule that is pure judgement, or tables that nothing rolls on."""

    id: str
    title: str
    reference: Reference

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return self.reference.rulings
