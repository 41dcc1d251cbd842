"""The seeded dice are fair, and never change."""

from collections import Counter
from hashlib import sha256
from itertools import pairwise

import pytest

from rollbook.dice.source import SeededDice

SEED = bytes(range(12))


def is_even(counts, kinds):
    """Chi-square, within four standard deviations of what fair dice give."""
    expected = counts.total() / kinds
    spread = sum((count - expected) ** 2 for count in counts.values()) / expected
    spread += expected * (kinds - len(counts))
    return abs(spread - (kinds - 1)) < 4 * (2 * (kinds - 1)) ** 0.5


def faces(sides, count):
    dice = SeededDice(SEED)
    return [dice.roll(sides) for _ in range(count)]


@pytest.mark.parametrize("sides", [2, 6, 10, 20, 100])
def test_faces_and_pairs_of_faces_are_even(sides):
    rolled = faces(sides, 40_000)
    assert set(rolled) == set(range(1, sides + 1))
    assert is_even(Counter(rolled), sides)
    assert is_even(Counter(pairwise(rolled)), sides**2)


def test_that_test_catches_a_loaded_die():
    rolled = faces(6, 40_000)
    rolled[::60] = [6] * len(rolled[::60])  # The six gains one part in twelve.
    assert not is_even(Counter(rolled), 6)


def test_first_faces_of_many_seeds_are_even():
    assert is_even(Counter(SeededDice(n.to_bytes(12, "big")).roll(20) for n in range(10_000)), 20)


def test_a_die_that_does_not_divide_the_words_is_even():
    """Taking a bare remainder would put half of these rolls in the lowest third."""
    third = 1 << 30
    assert is_even(Counter((face - 1) // third for face in faces(3 * third, 6_000)), 3)


def test_faces_are_words_of_sha_256():
    stream = b"".join(sha256(SEED + bytes([0, 0, 0, block])).digest() for block in (0, 1))
    words = [int.from_bytes(stream[at : at + 4], "big") for at in range(0, 64, 4)]
    assert faces(100, 16) == [word % 100 + 1 for word in words]
