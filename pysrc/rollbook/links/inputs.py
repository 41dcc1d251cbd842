"""A rule's inputs by their codes, leaving out what is at its default."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from rollbook.links.cbor import Value
from rollbook.links.refusals import AlteredLinkError, NewerLinkError
from rollbook.rules.fields import Amount, Choice, Field, Number, Text
from rollbook.rules.inputs import Inputs, Rows, Several

T = TypeVar("T")
_COUNT = 0  # No input has this code.
_LEAST_FOR_COLUMNS = 3


def expect(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise AlteredLinkError
    return value


def pack_inputs(given: Inputs, who: str) -> dict[int, Value]:
    packed = {}
    for name, field in given.declared.items():
        value = getattr(given, name)
        if isinstance(field, Several) and field.follows:
            while value and value[-1] == field.of.default:  # Reading pads it again.
                value = value[:-1]
        if value != field.default:
            packed[field.code] = _pack(field, value, who)
    return packed


def _all_numbers(field: Rows[Any]) -> bool:
    return all(type(each) is Number for each in field.row.declared.values())


def _columns(field: Rows[Any], rows: Sequence[Inputs]) -> dict[int, Value]:
    """A table of numbers, such as a body's hit points, is much shorter by column."""
    packed: dict[int, Value] = {_COUNT: len(rows)}
    for name, each in field.row.declared.items():
        column = [getattr(row, name) for row in rows]
        if set(column) != {each.default}:
            packed[each.code] = column if len(set(column)) > 1 else column[0]
    return packed


def _rows(field: Rows[Any], packed: dict[object, object]) -> list[dict[object, object]]:
    count = expect(int, packed.get(_COUNT))
    columns = {code: column for code, column in packed.items() if code != _COUNT}
    lengths = {len(column) for column in columns.values() if isinstance(column, list)}
    if not 0 <= count <= field.most or lengths - {count}:
        raise AlteredLinkError
    return [
        {code: each[at] if isinstance(each, list) else each for code, each in columns.items()}
        for at in range(count)
    ]


def _pack(field: Field[Any], value: Any, who: str) -> Value:
    if isinstance(field, Text) and value == who != "":
        return None  # A sheet puts its name among a contest's sides, and once is enough.
    if isinstance(field, Choice):
        return field.options[value].code
    if isinstance(field, Several):
        return [_pack(field.of, each, who) for each in value]
    if isinstance(field, Rows):
        if len(value) >= _LEAST_FOR_COLUMNS and _all_numbers(field):
            return _columns(field, value)
        return [pack_inputs(row, who) for row in value]
    if isinstance(field, Amount):
        return int(value) if value.denominator == 1 else [value.numerator, value.denominator]
    plain: Any = field.to_json(value)
    return int(plain) if isinstance(plain, bool) else plain


def field_by_code(inputs: type[Inputs], code: object) -> tuple[str, Field[Any]]:
    for name, field in inputs.declared.items():
        if field.code == code:
            return name, field
    raise NewerLinkError


def unpack_inputs(inputs: type[Inputs], packed: object, who: str) -> dict[str, object]:
    """Raw values by name, for `Inputs.parse` to check like anything typed."""
    raw = {}
    for code, value in expect(dict, packed).items():
        name, field = field_by_code(inputs, code)
        raw[name] = _unpack(field, value, who)
    return raw


def _unpack(field: Field[Any], value: object, who: str) -> object:
    if isinstance(field, Text) and value is None:
        return who
    if isinstance(field, Choice):
        for option in field.options.values():
            if option.code == expect(int, value):
                return option.key
        raise NewerLinkError
    if isinstance(field, Several):
        return [_unpack(field.of, each, who) for each in expect(list, value)]
    if isinstance(field, Rows):
        rows = _rows(field, value) if isinstance(value, dict) else expect(list, value)
        return [unpack_inputs(field.row, row, who) for row in rows]
    if isinstance(field, Amount) and isinstance(value, list):
        if len(value) != 2 or expect(int, value[1]) < 1:
            raise AlteredLinkError
        return Fraction(expect(int, value[0]), value[1])
    return value
