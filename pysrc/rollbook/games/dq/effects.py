"""Effects that several rules propose."""

from rollbook.rules.result import Effect, Party


def tires(points: int) -> Effect:
    """Comes off FT, and stops at 0."""
    return Effect(f"Lose {points} FT", "fatigue", points)


def drains(points: int) -> Effect:
    """Comes off FT, and off EN once that is gone."""
    return Effect(f"Lose {points} FT (EN once FT is gone)", "drain", points)


def becomes(condition: str, label: str, on: Party = "self") -> Effect:
    return Effect(label, "condition", 1, on, {"condition": condition})


def ends(condition: str, label: str, on: Party = "self") -> Effect:
    return Effect(label, "condition", 0, on, {"condition": condition})


def drops(on: Party = "self") -> Effect:
    return becomes("disarmed", "Weapon dropped", on)


def must_pass(on: Party = "self") -> Effect:
    return becomes("must_pass", "Must Pass next", on)
