"""What the commands that take dice notation share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from rollbook.dice.refusals import NotationError
from rollbook.errors import RollbookError
from rollbook.rules.notation import Named

_AROUND = 30


def add_text_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="TEXT", help="the dice; they may follow --")
    parser.add_argument(
        "--value",
        action="append",
        default=[],
        metavar="NAME=N",
        help="what @NAME stands for; may be repeated",
    )


def values_of(arguments: Namespace) -> dict[str, int]:
    values = {}
    for word in arguments.value:
        name, equals, number = word.partition("=")
        if not (name and equals and number):
            raise RollbookError("--value takes a name and a whole number, such as AG=15.")
        named = Named.parse({"name": name.lstrip("@"), "value": number})
        values[named.name] = named.value
    return values


@contextmanager
def pointing(text: str) -> Iterator[None]:
    """Makes a refusal say where in the text the trouble is."""
    try:
        yield
    except NotationError as error:
        start = error.place.start
        near = " ".join(text[max(0, start - _AROUND) : start + _AROUND].split())
        where = f"At character {start + 1} of “{near}”: " if near.isprintable() and near else ""
        raise RollbookError(f"{where}{error}") from None
