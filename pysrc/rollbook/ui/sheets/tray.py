"""The roll tray beside a sheet: it fills rolls in from the sheet, and applies their costs to it."""

from typing import Any

from rollbook.rules.actions import Change
from rollbook.rules.result import Effect, Prompt
from rollbook.rules.roll import Roll
from rollbook.table.sharing import log_entry
from rollbook.ui.app import App
from rollbook.ui.sheets.editor import Editor
from rollbook.ui.tray import Tray


class SheetTray(Tray):
    idle = "Tap a roll on the sheet to see its odds."

    def __init__(self, app: App, editor: Editor) -> None:
        super().__init__(app, docked=True)
        self.editor = editor
        self.source: tuple[str, Prompt] | None = None  # The sheet's roll, as last filled in.

    def close(self) -> None:
        super().close()
        self.source = None

    def offer(self, prompt: Prompt, key: str = "") -> None:
        self.switches = self.editor.character.switches
        self.open(prompt, self.editor.character.called)
        self.source = key, prompt

    def keep_up(self, now: Prompt | None) -> None:
        """A wound taken while a roll is open enters it. What the player has set there stays."""
        if not (now and self.source and self.form) or now.rule != self.source[1].rule:
            return
        if self.roll and not self.roll.faces:
            return  # An answer that has been used stays, so that it is not offered again.
        (key, before), declared = self.source, self.form.inputs.declared
        for name in {*before.inputs, *now.inputs}:
            if before.inputs.get(name) != now.inputs.get(name):
                usual = declared[name].to_json(declared[name].default)
                self.form.set(name, now.inputs.get(name, usual))
        self.source, self.who = (key, now), self.editor.character.called

    async def log(self, roll: Roll) -> None:
        record = self.editor.opened.record
        await self.app.table.log.add(log_entry(roll, campaign=record.campaign, character=record.id))

    def can_apply(self, effect: Effect) -> bool:
        return effect.on == "self" and bool(self.who)

    async def apply(self, effect: Effect) -> None:
        def make(character: object) -> Change[Any]:
            change = self.editor.opened.sheet.apply(character, effect)
            return change._replace(line=change.line or effect.label)

        self.app.say((await self.editor.change(make)).line)

    async def follow(self, prompt: Prompt) -> None:
        if prompt.by == "self" and self.who:
            self.offer(self.editor.opened.sheet.completed(self.editor.character, prompt))
        else:
            self.open(prompt)
