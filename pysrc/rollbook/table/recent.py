"""The sheets and fights last opened on this device, so that the front page can lead back."""

from rollbook.table.records import Record, is_id
from rollbook.table.table import Table

_MOST = 4


async def _addresses(table: Table) -> list[str]:
    saved = (await table.settings()).data.get("recent")
    return [each for each in saved if isinstance(each, str)] if isinstance(saved, list) else []


async def _record_at(table: Table, address: str) -> Record | None:
    record_id = address.partition("#")[2]
    record = await table.get(record_id) if is_id(record_id) else None
    return record if record and not record.deleted else None


async def note_visit(table: Table, address: str) -> None:
    """Only an address that ends in the id of a saved record is kept."""
    if await _record_at(table, address):
        others = [each for each in await _addresses(table) if each != address]
        await table.remember({"recent": [address, *others][:_MOST]})


async def recent(table: Table) -> list[tuple[str, Record]]:
    found = [(each, await _record_at(table, each)) for each in await _addresses(table)]
    return [(address, record) for address, record in found if record]
