"""What a game's sheet template, and the macros that it calls, are given to draw from."""

from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from rollbook.rules.actions import as_offered
from rollbook.rules.character import Character
from rollbook.rules.fields import Field
from rollbook.rules.sheet import AnySheet


class Spot(NamedTuple):
    field: Field[Any]
    value: Any  # As a control shows it.
    owner: str  # "Broadsword: " for a field of that item.


class Layout:
    """Made afresh for each state of a character, so that its numbers are worked out once."""

    def __init__(self, sheet: AnySheet, character: Character, blank: bool = False) -> None:
        self.sheet, self.character, self.blank = sheet, character, blank
        self.numbers = sheet.numbers_of(character)
        self.rolls = sheet.rolls(character)

    def spot(self, path: str) -> Spot:
        at, _, name = path.rpartition(".")
        holder = self.character.at(at) if at else self.character
        field = as_offered(holder.declared[name], self.character, getattr(holder, name))
        value = field.to_json(getattr(holder, name))
        return Spot(field, "" if value is None else value, f"{holder.name}: " if at else "")

    def draw(self, templates: Environment, name: str, **more: object) -> Markup:
        drawn = templates.get_template(name).render(
            c=self.character,
            numbers=self.numbers,
            rolls=self.rolls,
            view=self.sheet.view(self.character) if self.sheet.view else None,
            blank=self.blank,
            spot=self.spot,
            sheet=self.sheet,
            actions=self.sheet.actions_by_id(),
            **more,
        )
        return Markup(drawn)
