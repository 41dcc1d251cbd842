"""A campaign's fights, without opening any: the game's page loads this and nothing more."""

from time import time

from rollbook.table.records import Record
from rollbook.table.table import Draft, Reader, Table

FIGHT, FIGHT_LOG, FOE = "fight", "fight-log", "foe"  # Kinds of record.


async def create_fight(table: Table, game_id: str, name: str = "") -> Record:
    async def step(draft: Draft) -> Record:
        campaign = await draft.campaign(game_id)
        count = len(await draft.find(FIGHT, campaign.id))
        data = {"game": game_id, "name": name or f"Fight {count + 1}", "made": int(time() * 1000)}
        return draft.create(FIGHT, data, campaign.id)

    return await table.change("New fight", step)


async def fights_of(reader: Reader, campaign: Record, *, deleted: bool = False) -> list[Record]:
    """Those still open first, and the newest first among them."""
    found = await reader.find(FIGHT, campaign.id, deleted=deleted)
    return sorted(found, key=lambda each: (bool(each.data.get("over")), -each.whole("made")))
