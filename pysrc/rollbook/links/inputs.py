"""A rule's inputs by their codes, leaving out what is at its default."""

from fractions import Fraction
from typing import Any, TypeVar

from rollbook.links.cbor import Value
from rollbook.links.refusals import AlteredLinkError, NewerLinkError
from rollbook.rules.fields import Amount, Choice, Field, Text
from rollbook.rules.inputs import Inputs, Rows, Several

T = TypeVar("T")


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


def _pack(field: Field[Any], value: Any, who: str) -> Value:
    if isinstance(field, Text) and value == who != "":
        return None  # A sheet puts its name among a contest's sides, and once is enough.
    if isinstance(field, Choice):
        return field.options[value].code
    if isinstance(field, Several):
        return [_pack(field.of, each, who) for each in value]
    if isinstance(field, Rows):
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
        return [unpack_inputs(field.row, row, who) for row in expect(list, value)]
    if isinstance(field, Amount) and isinstance(value, list):
        if len(value) != 2 or expect(int, value[1]) < 1:
            raise AlteredLinkError
        return Fraction(expect(int, value[0]), value[1])
    return value
