"""How big a roll may be. Each limit is far above real play, and is refused by name."""

from rollbook.dice.refusals import LimitError, Place

MOST_CHARACTERS = 1_000
MOST_NESTING = 50
MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_TERMS = 50_000
LARGEST_TOTAL = 10**15


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        message = f"This is longer than {MOST_CHARACTERS:,} characters, the limit for a roll."
        raise LimitError(message, Place(MOST_CHARACTERS, len(text)))


def check_nesting(depth: int, place: Place) -> None:
    if depth > MOST_NESTING:
        raise LimitError(f"This is past the limit of {MOST_NESTING} levels of nesting.", place)


def check_dice(dice: int, place: Place) -> None:
    if dice > MOST_DICE:
        message = f"This is past the limit of {MOST_DICE:,} dice in one roll, rerolls included."
        raise LimitError(message, place)


def check_sides(sides: int, place: Place) -> None:
    if sides > MOST_SIDES:
        raise LimitError(f"This die is past the limit of {MOST_SIDES:,} sides.", place)


def check_terms(terms: int, place: Place) -> None:
    if terms > MOST_TERMS:
        message = f"With its repeats, this is past the limit of {MOST_TERMS:,} terms in one roll."
        raise LimitError(message, place)


def check_total(total: int, place: Place) -> None:
    if abs(total) >= LARGEST_TOTAL:
        raise LimitError("This total is past the limit of 15 digits.", place)
