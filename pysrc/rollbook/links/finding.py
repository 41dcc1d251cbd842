"""Finds payloads in text as chat and forums leave it: wrapped, quoted, bracketed or escaped."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rollbook.links.envelope import LENGTH_DIGITS, MOST_CHARACTERS, stated_length, unseal
from rollbook.links.refusals import LinkError

PAGE = "r/"

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]|<wbr ?/?>|&shy;")
_BREAK = r"(?:[ \t]*+(?:<br ?/?>|=(?=[\r\n]))?[\s>|]*+)"
_WRAP = r"(?:[ \t]*+[\r\n][\s>|]*+)?"
# A redirector or an email may have escaped the address, and a line may end anywhere in it.
_START = re.compile(
    rf"(?:(?<![A-Za-z0-9])|(?<=%2F))r{_WRAP}(?:(?:\\?/|%2F){_WRAP}(?:index\.html)?)?"
    rf"(?:\?[\w=&%.-]{{0,300}}?)?(?:\\?#|%23){_WRAP}(?=[0-9A-Za-z])",
    re.IGNORECASE,
)
_RUN = re.compile("[0-9A-Za-z]+")
_NEXT_RUN = re.compile(f"{_BREAK}([0-9A-Za-z]+)")
_SITE = re.compile(r"https?://[\w.~%:/-]+$", re.ASCII)
_BARE = re.compile(r"[\s\"'`<(\[“‘]*+#?(?=0[0-9A-Za-z]{11})")


class Found(NamedTuple):
    payload: str  # Perhaps cut or altered.
    line: int
    elided: bool = False  # An ellipsis follows, as when a forum shortens the address it shows.


def _sound(payload: str) -> bool:
    try:
        unseal(payload)
    except LinkError:
        return False
    return True


def _payload_at(text: str, start: int) -> tuple[str, int]:
    """The payload, and where it ends. Its stated length says how far to follow a wrapped one."""
    first = _RUN.match(text, start)
    if not first:
        return "", start
    runs, size, end = [first[0]], len(first[0]), first.end()
    length = stated_length(first[0])
    while size < (length or LENGTH_DIGITS) <= MOST_CHARACTERS:
        # Stopping at the next link keeps a page of cut links from being read many times over.
        more = _NEXT_RUN.match(text, end)
        if not more or _START.match(text, more.start(1)):
            break
        runs.append(more[1])
        size, end = size + len(more[1]), more.end()
        length = length or stated_length("".join(runs))
    whole = "".join(runs)[:length]
    return (whole, end) if _sound(whole) else (first[0], first.end())


def payloads_in(text: str) -> Iterator[Found]:
    text = _INVISIBLE.sub("", text)
    at, counted, line = 0, 0, 1
    while match := _START.search(text, at):
        payload, at = _payload_at(text, match.end())
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        # Any site can have an r/#anchor; only what starts with a length is taken for ours.
        if payload[0] == "0" or _sound(payload) or len(payload) > 40:
            yield Found(payload, line, text.startswith(("…", "..."), at))


def site_of(text: str, payload: str) -> str:
    """The address that a payload was pasted with, where it is there in one piece."""
    end = text.find(f"/{PAGE}#{payload}")
    found = _SITE.search(text, max(0, end - 300), end + 1) if end > 0 else None
    return found[0] if found else ""


def payload_of(text: str) -> str:
    """The one link that someone pasted, with or without its address."""
    found = [each.payload for each in payloads_in(text)]
    if found:
        return next(filter(_sound, found), found[0])
    text = _INVISIBLE.sub("", text)
    if bare := _BARE.match(text):
        return _payload_at(text, bare.end())[0]
    if _sound(last := text.rpartition("#")[2].strip()):
        return last
    if re.search(r"(?<![A-Za-z0-9])r/(#|\W*$)", text):
        raise LinkError("This link is cut short or altered: what follows its # is not all there.")
    raise LinkError(f"No Rollbook link was found there. One has {PAGE}# and then a long code.")
