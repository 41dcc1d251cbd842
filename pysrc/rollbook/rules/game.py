"""A game as the shelf lists it, and its rulebook."""

from typing import NamedTuple

from rollbook.rules.reference import Note
from rollbook.rules.rule import AnyRule, Rule
from rollbook.rules.rulings import Ruling


class Game(NamedTuple):
    id: str  # The name of its folders, and the start of its rules' ids.
    code: int  # Its number in links; 0 is for rules of no game.
    title: str
    tagline: str
    credits: tuple[str, ...]  # Paragraphs naming its authors and the sources of its numbers.
    notice: str = ""  # Shown on the game's own page too.
    short_title: str = ""  # For the top bar, where the title is too long for a phone.
    rerolls: tuple[str, ...] = ()  # What lets a roll be made again, such as "Hero Point".


class Topic(NamedTuple):
    title: str
    entries: tuple[AnyRule | Note, ...]


class Rulebook:
    def __init__(self, *topics: Topic) -> None:
        self.topics = topics
        self.entries = {entry.id: entry for topic in topics for entry in topic.entries}
        self.rules = {key: entry for key, entry in self.entries.items() if isinstance(entry, Rule)}
        self.rulings: dict[str, Ruling] = {
            ruling.id: ruling for entry in self.entries.values() for ruling in entry.rulings
        }
        self.switches = {key: ruling for key, ruling in self.rulings.items() if ruling.choices}
