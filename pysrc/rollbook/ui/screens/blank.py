"""A game's sheet with nothing filled in, to print."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec

from markupsafe import Markup

from rollbook.rules.game import Game
from rollbook.table.characters import find_sheet
from rollbook.ui.parts import Page, Screen
from rollbook.ui.sheets.layout import Layout


class BlankScreen(Screen):
    template = "sheet/blank.html"

    def drawn(self) -> Markup:
        sheet = find_sheet(self.address.game)
        layout = Layout(self.app.templates, sheet, sheet.character(), blank=True)
        return layout.draw(self.address.game, self)


SCREEN = BlankScreen


def pages(games: Sequence[Game]) -> Iterator[Page]:
    for game in (each for each in games if find_spec(f"rollbook.games.{each.id}.sheet")):
        yield Page(f"{game.id}/blank/", "Blank sheet", f"A {game.title} sheet to print.", game.id)
