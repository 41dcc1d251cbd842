"""The part of CBOR (RFC 8949) that links use: integers, bytes, text, lists, maps and null.

A library would read far more than links may hold, and add to start-up.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from rollbook.links.refusals import AlteredLinkError

Value: TypeAlias = "int | bytes | str | Sequence[Value] | Mapping[int, Value] | None"

MOST_DEPTH = 12
INTEGERS = range(-(1 << 64), 1 << 64)
_WHOLE, _NEGATIVE, _BYTES, _TEXT, _LIST, _MAP = range(6)
_NULL = 0xF6


def _head(major: int, number: int) -> bytes:
    if number < 24:
        return bytes([major << 5 | number])
    power = next(power for power in range(4) if number < 1 << (8 << power))
    return bytes([major << 5 | 24 + power]) + number.to_bytes(1 << power, "big")


def dumps(value: Value) -> bytes:
    if value is None:
        return bytes([_NULL])
    if isinstance(value, int):
        return _head(_WHOLE, value) if value >= 0 else _head(_NEGATIVE, -1 - value)
    if isinstance(value, bytes):
        return _head(_BYTES, len(value)) + value
    if isinstance(value, str):
        text = value.encode(errors="replace")
        return _head(_TEXT, len(text)) + text
    if isinstance(value, Mapping):
        pairs = (dumps(key) + dumps(value[key]) for key in sorted(value))
        return _head(_MAP, len(value)) + b"".join(pairs)
    return _head(_LIST, len(value)) + b"".join(map(dumps, value))


def loads(data: bytes) -> Any:
    reader = _Reader(data)
    value = reader.value(MOST_DEPTH)
    if reader.at != len(data):
        raise AlteredLinkError
    return value


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, count: int) -> bytes:
        if self.at + count > len(self.data):
            raise AlteredLinkError
        self.at += count
        return self.data[self.at - count : self.at]

    def value(self, depth: int) -> Any:
        head = self.take(1)[0]
        if head == _NULL:
            return None
        major, number = divmod(head, 32)
        if major > _MAP or number > 27 or not depth:
            raise AlteredLinkError
        if number >= 24:
            number = int.from_bytes(self.take(1 << number - 24), "big")
        if major in (_WHOLE, _NEGATIVE):
            return number if major == _WHOLE else -1 - number
        if major == _BYTES:
            return self.take(number)
        if major == _TEXT:
            return self.take(number).decode(errors="replace")
        # Every entry takes a byte or more, so a false count soon runs off the end.
        if major == _LIST:
            return [self.value(depth - 1) for _ in range(number)]
        return {self.key(): self.value(depth - 1) for _ in range(number)}

    def key(self) -> int:
        key = self.value(1)
        if not isinstance(key, int):
            raise AlteredLinkError
        return key
