"""The ways to pass a roll on."""

from typing import TYPE_CHECKING

from rollbook.rules.roll import Roll
from rollbook.table.sharing import roll_link
from rollbook.ui.parts import Part

if TYPE_CHECKING:
    from rollbook.ui.app import App


class ShareRow(Part):
    template = "share/row.html"

    def __init__(self, app: "App", name: str, roll: Roll) -> None:
        super().__init__(app, name)
        self.link = roll_link(roll, app.host.site)
