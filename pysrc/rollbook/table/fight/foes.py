"""Quick foes. Each is saved as its few numbers and what has since changed on its sheet."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rollbook.errors import RollbookError
from rollbook.rules.character import Character
from rollbook.rules.fight import FightRules
from rollbook.rules.rulings import Switches
from rollbook.rules.saved import Items, Saved
from rollbook.table.records import compact

_MOST_REMEMBERED = 128


def known_numbers(rules: FightRules, given: Mapping[str, Any]) -> dict[str, Any]:
    """Without any that a later version added."""
    return {name: value for name, value in given.items() if name in rules.foe.declared}


def foe_sheet(
    rules: FightRules,
    given: Mapping[str, Any],
    switches: Switches,
    changes: Mapping[str, Any] | None = None,
) -> Character:
    return _changed(rules, compact([dict(given), dict(switches)]), compact(changes or {}))


@lru_cache(_MOST_REMEMBERED)
def _fresh(rules: FightRules, recipe: str) -> Character:
    given, switches = json.loads(recipe)
    numbers = rules.foe.parse(known_numbers(rules, given), switches)
    sheet: Character = rules.sheet.character.parse(rules.foe_sheet(numbers), switches)
    return sheet


@lru_cache(_MOST_REMEMBERED)
def _changed(rules: FightRules, recipe: str, changes: str) -> Character:
    sheet = _fresh(rules, recipe)
    for path, value in json.loads(changes).items():
        with suppress(RollbookError):  # A wound to a wing is gone once the foe has no wings.
            sheet = sheet.edited(path, value)
    return sheet


def changes_between(old: Saved, new: Saved, path: str = "") -> dict[str, Any]:
    """By path, so that a foe's wounds survive a change to its numbers."""
    changes: dict[str, Any] = {}
    for name, field in old.declared.items():
        before, after = getattr(old, name), getattr(new, name)
        if before is after or before == after:
            continue
        if isinstance(field, Items) and [each.id for each in before] == [each.id for each in after]:
            for was, now in zip(before, after, strict=True):
                changes |= changes_between(was, now, f"{path}{name}.{was.id}.")
        else:
            changes[path + name] = field.to_json(after)
    return changes
