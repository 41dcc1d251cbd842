"""Building a roll by tapping: what each key does to the text."""

import re

DICE = ("4", "6", "8", "10", "12", "20", "100", "F")
_BONUS = re.compile(r"(?:^|(?<=[\w)\]}!%]) *([-+]) *)([0-9]{1,9}) *$")
_LAST_PIECE = re.compile(r"(?:@\w+|[a-z]+|[<>]=|.) *$", re.IGNORECASE | re.DOTALL)
_WANTS_OPERAND = re.compile(r"(?:^|[-+*/(<>=,;{]) *$")
_BARE_COUNT = re.compile(r"(?:^|[(;]) *[0-9]+$")
_KEEPING = re.compile(r"(?:[kd][hl][0-9]*)?$")


def _split_bonus(text: str) -> tuple[str, int]:
    found = _BONUS.search(text)
    return (text[: found.start()], int(f"{found[1] or ''}{found[2]}")) if found else (text, 0)


def _with_bonus(text: str, bonus: int) -> str:
    return f"{text}{bonus:+}".removeprefix("+") if bonus else text


def with_operand(text: str, operand: str) -> str:
    return text + operand if _WANTS_OPERAND.search(text) else f"{text}+{operand}"


def with_die(text: str, sides: str) -> str:
    """One more die of a kind. A bonus stays at the end."""
    if _BARE_COUNT.search(text):
        return f"{text}d{sides}"
    if _WANTS_OPERAND.search(text):
        return f"{text}1d{sides}"
    dice, bonus = _split_bonus(text)
    pool = re.compile(rf"(?:^|(?<=\+)) *([0-9]{{0,9}})d{sides}(?![0-9])", re.IGNORECASE)
    for found in reversed(list(pool.finditer(dice))):
        if ";" not in dice[found.end() :]:
            count = int(found[1] or 1) + 1
            return _with_bonus(f"{dice[: found.start(1)]}{count}{dice[found.end(1) :]}", bonus)
    return _with_bonus(with_operand(dice, f"1d{sides}"), bonus)


def nudged(text: str, by: int) -> str:
    dice, bonus = _split_bonus(text.rstrip("+- "))
    return _with_bonus(dice, bonus + by)


def with_modifier(text: str, modifier: str) -> str:
    """Goes on the last dice, before any bonus. Tapping a keep or a drop again counts it up."""
    dice, bonus = _split_bonus(text)
    keeping = _KEEPING.search(dice)
    assert keeping
    stem, kept = dice[: keeping.start()], keeping[0]
    if modifier == "!":
        return _with_bonus(f"{stem}!{kept}" if stem[-2:] != "!!" else stem[:-2] + kept, bonus)
    count = int(kept[2:11] or 1) + 1 if kept.startswith(modifier) else 1
    return _with_bonus(f"{stem}{modifier}{count}", bonus)


def backspaced(text: str) -> str:
    return _LAST_PIECE.sub("", text, count=1)
