"""Finds payloads in text as chat and forums leave it: wrapped, quoted, bracketed or escaped."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rollbook.links.envelope import LENGTH_DIGITS, MOST_CHARACTERS, stated_length, unseal
from rollbook.links.refusals import LinkError

PAGE = "r/"
_MOST_COPIES = 10

_INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff]|<wbr ?/?>|&(?:shy|#173|#8203|#x200b);"
# A space, a line's end or a quote mark, as HTML, an address, mail or JSON spells it.
_SPACING = r"&(?:amp;)?(?:gt|nbsp|#62|#160);|<br ?/?>|%(?:20|0A|0D|3E)|=(?:20)?(?=\r?\n)|\\[rn]"
_SLASH = r"\\?/|%(?:25)*2F|&(?:amp;)?(?:#0*47|#x2F|sol);"
_HASH = r"\\?#|%(?:25)*23|&(?:amp;)?(?:#0*35|#x23|num);"
_WRAP = r"[\s>|]*+"
_ADDRESS = (
    rf"(?:(?<![A-Za-z0-9])|(?<=2F))r{_WRAP}(?:(?:{_SLASH}){_WRAP}(?:index\.html)?)?"
    rf"(?:\?[\w=&%.;-]{{0,300}}?)?(?:{_HASH}){_WRAP}(?=[0-9A-Za-z])"
)
_START = re.compile(_ADDRESS, re.IGNORECASE)
# Mail filters rewrite addresses in ways of their own, but a whole payload vouches for itself.
_CANDIDATE = re.compile(
    rf"(?P<address>{_ADDRESS})|(?<![A-Za-z0-9])(?:(?<=-)23)?(?=[0-9A-Za-z]{{20}})", re.IGNORECASE
)
_RUN = re.compile("[0-9A-Za-z]+")
_NEXT_RUN = re.compile(f"{_WRAP}([0-9A-Za-z]+)")
_ELLIPSIS = re.compile(r" ?(?:…|\.\.\.|&hellip;|&#8230;)")
_SITE = re.compile(r"https?://[\w.~%:/-]+$", re.ASCII)
_BARE = re.compile(r"[\s\"'`<(\[“‘]*+#?(?=0[0-9A-Za-z]{11})")


class Found(NamedTuple):
    payload: str  # Perhaps cut or altered.
    line: int
    elided: bool = False  # An ellipsis follows, as when a forum shortens the address it shows.


def _plain(text: str) -> str:
    """Keeps every line's number."""
    visible = re.sub(_INVISIBLE, "", text, flags=re.IGNORECASE)
    return re.sub(_SPACING, " ", visible, flags=re.IGNORECASE)


def _sound(payload: str) -> bool:
    try:
        unseal(payload)
    except LinkError:
        return False
    return True


def _payload_at(text: str, start: int, *, wrapped: bool = True) -> tuple[str, int]:
    """The payload, and where it ends. Its stated length says how far to follow a wrapped one."""
    first = _RUN.match(text, start)
    if not first:
        return "", start
    runs, size, end = [first[0]], len(first[0]), first.end()
    length = stated_length(first[0])
    while wrapped and size < (length or LENGTH_DIGITS) <= MOST_CHARACTERS:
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
    text = _plain(text)
    at, counted, line = 0, 0, 1
    while match := _CANDIDATE.search(text, at):
        addressed = bool(match["address"])
        payload, at = _payload_at(text, match.end(), wrapped=addressed)
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        # Any site can have an r/#anchor; only what starts with a length is taken for ours.
        if (addressed and (payload[0] == "0" or len(payload) > 40)) or _sound(payload):
            yield Found(payload, line, bool(_ELLIPSIS.match(text, at)))


def site_of(text: str, payload: str) -> str:
    """The address that a payload was pasted with, where it is there in one piece."""
    end = text.find(f"/{PAGE}#{payload}")
    found = _SITE.search(text, max(0, end - 300), end + 1) if end > 0 else None
    return found[0] if found else ""


def payload_of(text: str) -> str:
    """The one link that someone pasted, with or without its address."""
    if found := [each.payload for each in payloads_in(text)]:
        return next(filter(_sound, found), found[0])
    text = _plain(text)
    if bare := _BARE.match(text):
        return _payload_at(text, bare.end())[0]
    if re.search(r"(?<![A-Za-z0-9])r/(#|\W*+$)", text):
        raise LinkError("This link is cut short or altered: what follows its # is not all there.")
    raise LinkError(f"No Rollbook link was found there. One has {PAGE}# and then a long code.")


def several_in(text: str) -> bool:
    """Not so for one link that is there twice, as a forum's address and its shortened text are."""
    found = list(islice(payloads_in(text), _MOST_COPIES + 1))
    whole = max((each.payload for each in found), key=len, default="")
    return len(found) > _MOST_COPIES or any(
        each.payload != whole and not (each.elided and whole.startswith(each.payload))
        for each in found
    )
