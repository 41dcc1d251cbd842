"""JSON in a link, deflated: characters, campaigns, house rules."""

import json
import re
import zlib
from itertools import accumulate
from typing import Any

from rollbook.links.refusals import AlteredLinkError, OversizeLinkError

MOST_BYTES = 1_000_000
MOST_DEPTH = 40
_RAW_DEFLATE = -15
_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)


def _check(text: bytes) -> None:
    if len(text) > MOST_BYTES:
        raise OversizeLinkError(f"{MOST_BYTES:,} bytes of data")
    # Counted beforehand: in a browser, the parser's recursion can outrun the real stack.
    steps = (1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", text))
    if max(accumulate(steps), default=0) > MOST_DEPTH:
        raise OversizeLinkError(f"{MOST_DEPTH} levels of nesting")


def _spelled(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def deflated(data: object) -> bytes:
    text = _spelled(data).encode(errors="replace")
    _check(text)
    return zlib.compress(text, 9, _RAW_DEFLATE)


def inflated(body: bytes) -> Any:
    stream = zlib.decompressobj(_RAW_DEFLATE)
    try:
        text = stream.decompress(body, MOST_BYTES + 1)
        _check(text)
        if not stream.eof or stream.unused_data:
            raise AlteredLinkError
        data = json.loads(text.decode())
        # JSON can spell what no page or file can hold: NaN, 1e999, half a surrogate pair.
        _spelled(data).encode()
    except (zlib.error, ValueError):
        raise AlteredLinkError from None
    return data
