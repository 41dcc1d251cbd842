"""House rules as a campaign keeps them, and as sheets, fights and calls offer them.

Items stay plain JSON until they are used: listing them costs nothing, and a damaged one spoils
only itself.
"""

import re
from collections.abc import Iterable, Mapping
from secrets import token_hex
from typing import Any, Literal, TypeAlias

from rollbook.dice.scanner import name_key
from rollbook.errors import RollbookError
from rollbook.rules.fields import Json
from rollbook.rules.result import Prompt
from rollbook.table.characters import Opened
from rollbook.table.records import Record, compact
from rollbook.table.table import Draft, Table

Kind: TypeAlias = Literal["checks", "rolls", "tables"]
Item: TypeAlias = Mapping[str, Any]

KINDS: dict[Kind, str] = {"checks": "own check", "rolls": "saved roll", "tables": "random table"}
MOST_ITEMS = 100
MOST_CHARACTERS = 900_000
_NAME = re.compile(r"@(?:\{([^{}]*)\}|(\w+))")


def _house(campaign: Record) -> Mapping[str, Any]:
    house = campaign.data.get("house")
    return house if isinstance(house, dict) else {}


def _dicts(value: object) -> list[Item]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def items(campaign: Record, kind: Kind) -> list[Item]:
    return [each for each in _dicts(_house(campaign).get(kind)) if "id" in each]


def item_name(item: Item) -> str:
    return str(item.get("name") or item.get("text") or "Unnamed")


def find_item(campaign: Record, kind: Kind, item_id: str) -> Item:
    for item in items(campaign, kind):
        if item["id"] == item_id:
            return item
    raise RollbookError(f"That {KINDS[kind]} is no longer in this campaign.")


def with_items(campaign: Record, kind: Kind, changed: Iterable[Item]) -> Record:
    """Each replaces the one with its id, or goes at the end."""
    kept = {str(each["id"]): each for each in items(campaign, kind)}
    for item in changed:
        item_id = str(item.get("id") or token_hex(4))
        kept[item_id] = {**item, "id": item_id}
    if len(kept) > MOST_ITEMS:
        raise RollbookError(f"A campaign holds at most {MOST_ITEMS} {KINDS[kind]}s.")
    house = {**_house(campaign), kind: list(kept.values())}
    if len(compact(house)) > MOST_CHARACTERS:
        raise RollbookError(
            f"A campaign’s house rules hold at most {MOST_CHARACTERS:,} characters."
        )
    return campaign.but(house=house)


async def save_items(table: Table, campaign: Record, kind: Kind, *changed: Item) -> None:
    async def step(draft: Draft) -> None:
        now = await draft.campaign(campaign.text("game"), campaign.id)
        draft.put(with_items(now, kind, changed))

    await table.change(f"Save {item_name(changed[0])}", step)


async def remove_item(table: Table, campaign: Record, kind: Kind, item_id: str) -> None:
    async def step(draft: Draft) -> None:
        now = await draft.campaign(campaign.text("game"), campaign.id)
        draft.name = f"Remove {item_name(find_item(now, kind, item_id))}"
        left = [each for each in items(now, kind) if each["id"] != item_id]
        draft.put(now.but(house={**_house(now), kind: left}))

    await table.change("", step)


def is_for(item: Item, character_id: str) -> bool:
    """Whether a check is pinned to a character's sheet, or a saved roll is theirs to make."""
    characters = item.get("characters")
    pinned = isinstance(characters, list) and character_id in characters
    return pinned or item.get("everyone") is True


def names_in(text: str) -> list[str]:
    return [braced or plain for braced, plain in _NAME.findall(text)]


def check_prompt(item: Item, values: Mapping[str, int]) -> Prompt:
    known = {name_key(name): value for name, value in values.items()}
    inputs: dict[str, Json] = {}
    for number, each in enumerate(_dicts(item.get("inputs")), 1):
        source = name_key(str(each.get("source") or each.get("name")))
        if each.get("kind") == "sheet" and source in known:
            inputs[f"input{number}"] = known[source]
    definition = {k: item[k] for k in ("name", "note", "inputs", "roll", "outcomes") if k in item}
    return Prompt(item_name(item), "check", {"definition": [definition], **inputs})


def roll_prompt(item: Item, values: Mapping[str, int]) -> Prompt:
    """A name that the sheet lacks is offered as 0, in plain view, for the player to fill in."""
    known = {name_key(name): value for name, value in values.items()}
    text = str(item.get("text", ""))
    names = {name: known.get(name_key(name), 0) for name in names_in(text)}
    return Prompt(item_name(item), "roll", {"text": text, "names": names})


def house_prompts(
    campaign: Record, character_id: str | None = None, values: Mapping[str, int] | None = None
) -> dict[str, Prompt]:
    """What is pinned to one character's sheet; or, with no character, every check and roll."""
    makers: dict[Kind, Any] = {"checks": check_prompt, "rolls": roll_prompt}
    return {
        f"house.{item['id']}": prompt_of(item, values or {})
        for kind, prompt_of in makers.items()
        for item in items(campaign, kind)
        if character_id is None or is_for(item, character_id)
    }


def pinned_prompts(campaign: Record, opened: Opened) -> list[Prompt]:
    if not house_prompts(campaign, opened.record.id):  # Most sheets have none, and need no names.
        return []
    values = opened.sheet.names_of(opened.character)
    return list(house_prompts(campaign, opened.record.id, values).values())
