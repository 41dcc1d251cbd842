"""A linked roll's costs and wounds, put on a character once and no more."""

from collections.abc import Iterable

from rollbook.errors import RollbookError
from rollbook.rules.roll import Roll
from rollbook.table.answers import occasion
from rollbook.table.characters import name_of, put_effect
from rollbook.table.records import Record
from rollbook.table.table import Draft, Reader, Table

APPLIED = "applied"


def _key(roll: Roll, index: int) -> str:
    """Not the index alone, which a reroll or a rival answer could shift."""
    effects = roll.result.effects
    alike = [(each.on, each.kind) for each in effects[: index + 1]]
    return f"{':'.join(alike[-1])}:{alike.count(alike[-1])}"


async def _record(reader: Reader, roll: Roll) -> Record:
    record_id = f"{APPLIED}:{occasion(roll)}"
    return await reader.get(record_id) or Record(APPLIED, record_id, {})


async def applied_effects(reader: Reader, roll: Roll) -> set[int]:
    done = (await _record(reader, roll)).data
    return {index for index in range(len(roll.result.effects)) if _key(roll, index) in done}


async def note_applied(draft: Draft, roll: Roll, indexes: Iterable[int], taker_id: str) -> None:
    if done := {_key(roll, index): taker_id for index in indexes}:
        draft.put((await _record(draft, roll)).but(**done))


async def apply_once(table: Table, roll: Roll, index: int, character_id: str) -> str:
    """One step that can be undone. Gives its name."""

    async def step(draft: Draft) -> str:
        if index in await applied_effects(draft, roll):
            raise RollbookError("That has already been applied on this device.")
        change = await put_effect(draft, character_id, roll.result.effects[index])
        await note_applied(draft, roll, [index], character_id)
        draft.name = f"{name_of(await draft.need(character_id))}: {change.line}"
        return draft.name

    return await table.change("", step)
