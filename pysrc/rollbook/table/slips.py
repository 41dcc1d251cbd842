"""Slips: what changed on one copy of a character, to be applied once to another.

Beside a character that has left this device, or come to it, is kept what the other copy was last
known to hold. A slip is the difference since then. Numbers travel as amounts to add, so that the
other copy's own wounds and purchases stay.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from secrets import token_hex
from typing import Any, NamedTuple
from zlib import crc32

from rollbook.errors import RollbookError
from rollbook.rules.character import Character
from rollbook.rules.fields import Amount, MaybeNumber, Number
from rollbook.rules.words import figure
from rollbook.table.characters import Opened, open_character, read_character
from rollbook.table.comparing import (
    OVERRIDE,
    UNKNOWN,
    Difference,
    differences,
    names_item,
    put,
)
from rollbook.table.held import Changes, net_of, receive_held, send_held, undoing
from rollbook.table.jsontext import check_savable
from rollbook.table.ledger import enter
from rollbook.table.records import Record, compact, is_id
from rollbook.table.table import Draft, Reader

HANDOVER = "handover"
MOST_CHANGES = 1000
_SLIPS_KEPT = 10
_IDS_KEPT = 500
_PRIVATE = ("notes", "player")


class Slip(NamedTuple):
    id: str
    character: str
    name: str
    title: str
    changes: tuple[Mapping[str, Any], ...]  # A "path", and either "add" or "set" with "was".
    effects: tuple[str, ...] = ()  # The keys of linked rolls' effects that are among the changes.

    @classmethod
    def read(cls, raw: object) -> "Slip":
        given = raw if isinstance(raw, dict) else {}
        changes = given.get("changes")
        if not (
            is_id(given.get("id"))
            and is_id(given.get("character"))
            and isinstance(changes, list)
            and len(changes) <= MOST_CHANGES
            and all(isinstance(c, dict) and isinstance(c.get("path"), str) for c in changes)
        ):
            raise RollbookError("This slip of changes is damaged. Ask for it again.")
        check_savable(given)
        name, title = (str(given.get(key, ""))[:80] for key in ("name", "title"))
        effects = given.get("effects")
        keys = filter(is_id, effects[:MOST_CHANGES] if isinstance(effects, list) else ())
        return cls(given["id"], given["character"], name, title, tuple(changes), tuple(keys))

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "changes": list(self.changes), "effects": list(self.effects)}


class SlipLine(NamedTuple):
    """One change as it would fall on this copy."""

    label: str
    before: str = ""
    after: str = ""
    clash: bool = False  # This copy has an edit of its own here, which stays unless told not to.
    obstacle: str = ""  # Why it cannot be applied.


def slips_in(record: Record) -> list[str]:
    """The slips whose changes this copy already holds."""
    ids = record.data.get("slips")
    return [str(each) for each in ids] if isinstance(ids, list) else []


def holding(record: Record, *slip_ids: str) -> Record:
    ids = list(dict.fromkeys([*slips_in(record), *slip_ids]))[-_IDS_KEPT:]
    return record.but(slips=ids) if ids else record


async def _handover(reader: Reader, record: Record) -> Record:
    key = f"{HANDOVER}:{record.id}"[:100]
    return await reader.get(key) or Record(HANDOVER, key, {}, record.campaign)


async def _other_copy(reader: Reader, opened: Opened) -> Character | None:
    try:
        other = (await _handover(reader, opened.record)).data.get("other")
        character: Character = opened.sheet.character.parse(other, opened.character.switches)
    except RollbookError:
        return None
    return character


async def note_other_copy(draft: Draft, record: Record) -> None:
    draft.put((await _handover(draft, record)).but(other=record.data))


async def note_compared_copy(draft: Draft, record: Record) -> None:
    """A copy may be older than some slips. Their changes must not be sent a second time."""
    known = (await _handover(draft, record)).data.get("other")
    held = slips_in(record._replace(data=known)) if isinstance(known, dict) else []
    lacking = [each for each in held if each not in slips_in(record)]
    made = {slip.id: slip for slip in await slips_made(draft, record)}
    if not made.keys() >= set(lacking):
        return  # The other device has since sent a slip, so this copy is out of date.
    if changes := [change for each in lacking for change in made[each].changes]:
        data = _applied(read_character(record).character, changes).to_json()
        record = holding(record._replace(data=data), *lacking)
    await note_other_copy(draft, record)


async def unsent(reader: Reader, opened: Opened) -> list[Difference] | None:
    """What the other copy has yet to hear of; None if no other copy is known."""
    other = await _other_copy(reader, opened)
    if other is None:
        return None
    found = differences(opened.sheet, other, opened.character)
    return [each for each in found if each.path not in _PRIVATE and each.path[-1] != UNKNOWN]


async def slips_made(reader: Reader, record: Record) -> list[Slip]:
    """Newest first."""
    made = (await _handover(reader, record)).data.get("slips")
    slips = []
    for each in made if isinstance(made, list) else ():
        with suppress(RollbookError):  # A damaged one must not stop the next from being made.
            slips.append(Slip.read(each))
    return slips


async def hand_over(draft: Draft, record_id: str, title: str) -> Record:
    """Puts what is unsent on a slip. A whole copy made from the answer counts it as applied."""
    opened = await open_character(draft, record_id)
    record = opened.record
    if found := await unsent(draft, opened):
        changes = tuple(_change(opened.character, each) for each in found)
        effects = await send_held(draft, record.id)
        slip = Slip(token_hex(6), record.id, opened.character.called, title, changes, effects)
        made = [slip, *await slips_made(draft, record)][:_SLIPS_KEPT]
        draft.put((await _handover(draft, record)).but(slips=[each.to_json() for each in made]))
        record = draft.put(holding(record, slip.id))
    await note_other_copy(draft, record)
    return record


def changes_to(opened: Opened, wanted: Character) -> Changes:
    return [_change(wanted, each) for each in differences(opened.sheet, opened.character, wanted)]


async def still_due(reader: Reader, slip: Slip) -> Slip:
    """Less what this copy took from the same rolls' links."""
    undo = await undoing(reader, slip.character, slip.effects)
    return slip._replace(changes=tuple(net_of(slip.changes, undo)))


def _change(character: Character, found: Difference) -> dict[str, Any]:
    path, was, now = found.path, found.mine, found.theirs
    plain = not (names_item(path) or path.startswith(OVERRIDE) or None in (was, now))
    if plain and isinstance(character.field_at(path), Number | MaybeNumber | Amount):
        return {"path": path, "add": round(now - was, 6)}
    return {"path": path, "set": now, "was": _mark(was)}


def _mark(value: object) -> int:
    return crc32(compact(value).encode())


def _value(character: Character, path: str) -> Any:
    if path.startswith(OVERRIDE):
        return character.overrides.get(path.removeprefix(OVERRIDE))
    if not names_item(path):
        return character.field_at(path).to_json(character.at(path))
    holder, _, key = path.rpartition(".")
    character.list_at(holder)
    return next((each.to_json() for each in character.at(holder) if each.id == key), None)


def _amount(change: Mapping[str, Any]) -> Fraction | None:
    given = change.get("add", "")
    return Fraction(str(given)) if type(given) in (int, float) and abs(given) < 1e12 else None


def _changed(character: Character, change: Mapping[str, Any]) -> Character:
    path = change["path"]
    here = _value(character, path)
    if (amount := _amount(change)) and not names_item(path):
        return character.shifted(path, amount)
    if "set" not in change or path.rpartition(".")[2] in ("id", "overrides"):
        raise RollbookError("This change is of a kind that this Rollbook does not know.")
    if names_item(path) and (here is None) == (change["set"] is None):
        return character
    return put(character, path, change["set"])


def _line(opened: Opened, change: Mapping[str, Any]) -> SlipLine:
    character, path = opened.character, change["path"]
    try:
        after = _changed(character, change)
    except RollbookError as error:
        return SlipLine("One change", obstacle=str(error))
    found = [each for each in differences(opened.sheet, character, after) if each.path == path]
    if not found:
        return SlipLine(_label(character, path), obstacle="It is so already.")
    label, before, then = found[0].label, found[0].mine_text, found[0].theirs_text
    if amount := _amount(change):
        return SlipLine(f"{label} {'+' * (amount > 0)}{figure(amount)}", before, then)
    return SlipLine(label, before, then, clash=_mark(found[0].mine) != change.get("was"))


def _label(character: Character, path: str) -> str:
    try:
        return character.label_at(path)
    except RollbookError:
        return "One change"


def lines_of(slip: Slip, opened: Opened) -> list[SlipLine]:
    return [_line(opened, change) for change in slip.changes]


def _applied(character: Character, changes: list[Mapping[str, Any]]) -> Character:
    for change in changes:
        try:
            character = _changed(character, change)
        except RollbookError:
            continue  # Its line said why.
    return character


async def apply_slip(draft: Draft, slip: Slip, chosen: Collection[int]) -> None:
    """`chosen` counts the lines that are `still_due`, from 0."""
    opened = await open_character(draft, slip.character)
    if slip.id in slips_in(opened.record):
        raise RollbookError(f"{opened.character.called} already has the changes on this slip.")
    due = (await still_due(draft, slip)).changes
    changes = [change for at, change in enumerate(due) if at in chosen]
    character = _applied(opened.character, changes)
    draft.name = f"{character.called}: {slip.title or 'slip of changes'}"
    draft.put(holding(opened.saved(character), slip.id))
    # The sender has these changes already, so a slip going back must not repeat them.
    other = await _other_copy(draft, opened)
    if other and slip.id not in slips_in(opened.record._replace(data=other.unknown)):
        crossed = await undoing(draft, slip.character, slip.effects, only_sent=True)
        data = _applied(other, list(net_of(slip.changes, crossed))).to_json()
        await note_other_copy(draft, holding(opened.record._replace(data=data), slip.id))
    await receive_held(draft, slip.character, slip.effects)
    found = differences(opened.sheet, opened.character, character)
    words = "; ".join(f"{each.label} {each.mine_text} → {each.theirs_text}" for each in found)
    campaign = await draft.campaign(opened.game, opened.record.campaign)
    await enter(draft, campaign, "slip", f"{slip.title or 'Slip'}: {words}"[:600], opened.record)
