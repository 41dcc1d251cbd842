"""Moving, copying and deleting a character."""

from collections.abc import Sequence

from rollbook.table.campaigns import campaigns_of
from rollbook.table.characters import CHARACTER, name_of
from rollbook.table.records import Record
from rollbook.ui.app import App
from rollbook.ui.host import Event
from rollbook.ui.parts import Part
from rollbook.ui.sheets.editor import Editor


class Managing(Part):
    template = "sheet/managing.html"
    campaigns: Sequence[Record] = ()

    def __init__(self, app: App, editor: Editor) -> None:
        super().__init__(app, "managing")
        self.editor = editor

    async def load(self) -> None:
        self.campaigns = await campaigns_of(self.app.table, self.editor.opened.game)

    async def do_move(self, event: Event) -> None:
        home = await self.app.table.campaign(self.editor.opened.game, event.value)
        step = f"Move {self.editor.character.called} to {name_of(home)}"
        await self.app.table.update(step, self.editor.id, lambda it: it._replace(campaign=home.id))

    async def do_copy(self, event: Event) -> None:
        record, name = self.editor.opened.record, self.editor.character.called
        data = record.but(name=f"{name[:53]} (copy)").data
        copy = await self.app.table.create(f"Copy {name}", CHARACTER, data, record.campaign)
        self.app.host.go(f"{self.editor.opened.game}/sheet/#{copy.id}")

    async def do_delete(self, event: Event) -> None:
        await self.app.table.delete(f"Delete {self.editor.character.called}", self.editor.id)
        self.app.host.go(f"{self.editor.opened.game}/")
