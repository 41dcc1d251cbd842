"""A linked roll's costs and wounds, put on a character once and no more."""

from hashlib import sha256

from rollbook.errors import RollbookError
from rollbook.rules.roll import Roll
from rollbook.table.answers import occasion
from rollbook.table.characters import open_character, put_effect
from rollbook.table.held import hold, is_held
from rollbook.table.slips import changes_to
from rollbook.table.table import Draft, Reader, Table


def effect_keys(roll: Roll) -> list[str]:
    """Slips carry these. Not by index alone, which a reroll or a rival answer could shift."""
    alike = [f"{each.on}:{each.kind}" for each in roll.result.effects]
    names = (f"{occasion(roll)}:{each}:{alike[:at].count(each)}" for at, each in enumerate(alike))
    return [sha256(name.encode()).hexdigest()[:12] for name in names]


async def applied_effects(reader: Reader, roll: Roll) -> set[int]:
    return {index for index, key in enumerate(effect_keys(roll)) if await is_held(reader, key)}


async def apply_once(table: Table, roll: Roll, index: int, character_id: str) -> str:
    """One step that can be undone. Gives its name."""

    async def step(draft: Draft) -> str:
        if index in await applied_effects(draft, roll):
            raise RollbookError("That has already been applied on this device.")
        before = await open_character(draft, character_id)
        change = await put_effect(draft, character_id, roll.result.effects[index])
        undo = changes_to(await open_character(draft, character_id), before.character)
        hold(draft, effect_keys(roll)[index], character_id, undo)
        draft.name = f"{before.character.called}: {change.line}"
        return draft.name

    return await table.change("", step)
