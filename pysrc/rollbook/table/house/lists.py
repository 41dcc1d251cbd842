"""Finds the entries of a plain list, and any numbers or weights beside them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rollbook.table.house.cells import Row
from rollbook.table.house.layouts import ENTRY_HEADING, ROLL_HEADING, Layout, Line
from rollbook.table.house.ranges import die_in, leading_date, numbered, ranges_of, without_die

_TIMES = re.compile(
    r"(?P<before>[0-9.]{1,7}) ?[x×%]:? +(?P<after>.+)"
    r"|(?P<first>.+?) (?:[(\[]?(?:[x×^]|weight:? ?) ?(?P<times>[0-9.]{1,7})[)\]]?"
    r"|[(\[]?(?P<share>[0-9.]{1,7}) ?%[)\]]?)",
    re.I,
)


def list_layout(rows: Sequence[Row]) -> Layout:
    lines = [Line(row.number, "", row.cells[0]) for row in rows]
    keyed = [(index, found) for index, line in enumerate(lines) if (found := numbered(line.text))]
    starts = [ranges_of(found.key)[0].low for _, found in keyed]
    if len(keyed) > 1 and not keyed[0][1].marked and (keyed[1][1].marked or starts[1] == 1):
        del keyed[0], starts[0]  # A title, such as "100 Trinkets".
    # With only a space after them, numbers may be "3 goblins": they must count up.
    steps = [after == before + 1 for before, after in pairwise(starts)]
    rising = bool(steps) and starts[0] <= 3 and sum(steps) * 2 >= len(steps)
    marked = sum(found.marked for _, found in keyed) * 2 > len(keyed)
    if not keyed or not (marked or rising) or len(keyed) * 3 < len(lines) - keyed[0][0]:
        return _unnumbered(lines)
    first, keys = keyed[0][0], dict(keyed)
    while first and leading_date(lines[first - 1].text):
        first -= 1
    entries: list[Line] = []
    left_out: list[int] = []
    for index, line in enumerate(lines[first:], first):
        own = keys.get(index)
        if date := leading_date(line.text):
            entries.append(line._replace(key=date))
        elif own and (own.marked or not marked or _follows(own.key, entries)):
            entries.append(Line(line.row, own.key, own.text))
        elif index > keyed[-1][0] and (left_out or line.row > lines[index - 1].row + 1):
            left_out.append(line.row)
        else:  # An entry that a page has wrapped.
            entries[-1:] = [e._replace(text=f"{e.text} {line.text}".strip()) for e in entries[-1:]]
    above = [line.text for line in lines[:first]]
    if len(entries) > 1 and {each.key for each in entries} == {"1"}:  # Markdown counts for you.
        return Layout("none", entries, above)
    return Layout("ranges", entries, above, "", tuple(left_out))


def _follows(key: str, entries: Sequence[Line]) -> bool:
    before = ranges_of(entries[-1].key) if entries else []
    return not before or ranges_of(key)[0].low == before[-1].high + 1


def _is_title(line: Line, following: Sequence[Line], is_first: bool) -> bool:
    text = line.text
    bare = without_die(text)
    named = bool(die_in(text)) and (
        not bare or text.endswith((")", "]")) or ROLL_HEADING.search(text)
    )
    gaps = [after.row > before.row + 1 for before, after in pairwise([line, *following])]
    apart = is_first and gaps[0] and not any(gaps[1:])
    return bool(named or apart or text.endswith(":") or ENTRY_HEADING.fullmatch(bare))


def _unnumbered(lines: list[Line]) -> Layout:
    first = 0
    while (
        first < 3
        and len(lines) > first + 2
        and _is_title(lines[first], lines[first + 1 :], not first)
    ):
        first += 1
    if not first and len(lines) > 2 and die_in(lines[0].text) == f"1d{len(lines) - 1}":
        first = 1
    above, lines = [line.text for line in lines[:first]], lines[first:]
    found = [_TIMES.fullmatch(line.text) if len(line.text) < 500 else None for line in lines]
    # "Arrows x20" in a list of loot is no weight, so most of the lines must agree.
    if sum(map(bool, found)) * 2 <= len(lines):
        return Layout("none", lines, above)
    if not found[0] and all(found[1:]):
        above, lines, found = [*above, lines[0].text], lines[1:], found[1:]
    weighted = [
        Line(
            line.row,
            m["before"] or m["times"] or m["share"],
            (m["after"] or m["first"]).rstrip(" :,-"),
        )
        if m
        else line._replace(key="1")
        for line, m in zip(lines, found, strict=True)
    ]
    return Layout("weights", weighted, above)
