from fractions import Fraction

import pytest

from rollbook.errors import InputError
from rollbook.rules.fields import Amount, Choice, MaybeNumber, Number, Text, Tick
from rollbook.rules.inputs import Inputs, Several


class Leap(Inputs):
    ag = Number("Agility", 15, low=-5, high=2000)
    rank = MaybeNumber("Rank", high=10)
    load = Amount("Load", parts=2)
    ground = Choice("Ground", "firm", ((1, "firm", "Firm"), (2, "deep_mud", "Deep mud")))
    laden = Tick("Laden")
    name = Text("Name", most=10)
    gaps = Several("Gaps", Number("Feet"), item="Gap", most=3)
    windy = Several("Winds", Tick("Windy"), follows="gaps")


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("ag", " 12 ", 12),
        ("ag", "−3", -3),
        ("ag", "+7%", 7),
        ("ag", "１２", 12),
        ("ag", "1,200", 1200),
        ("ag", 12.0, 12),
        ("rank", "", None),
        ("rank", "0", 0),
        ("load", "2,5", Fraction(5, 2)),
        ("ground", "Deep Mud", "deep_mud"),
        ("laden", "Yes", True),
        ("name", " a\u202e\tb ", "a b"),
        ("gaps", "3, 4", (3, 4)),
    ],
)
def test_values_read_as_people_type_them(name, typed, value):
    assert getattr(Leap.parse({name: typed}), name) == value


@pytest.mark.parametrize(
    ("raw", "path", "message"),
    [
        ({"ag": "x"}, "ag", "Agility must be a whole number from −5 to 2000, not “x”."),
        ({"ag": True}, "ag", "Agility must be a whole number from −5 to 2000, not “True”."),
        ({"rank": 11}, "rank", "Rank must be a whole number from 0 to 10, not “11”."),
        ({"load": 0.2}, "load", "Load must be a number from 0 to 999, in steps of 0.5, not “0.2”."),
        ({"ground": "ice"}, "ground", "Ground must be one of firm or deep_mud, not “ice”."),
        ({"name": "x" * 11}, "name", "Name holds at most 10 characters, and this is 11."),
        (
            {"gaps": [1, -1]},
            "gaps.1",
            "Gap 2: Feet must be a whole number from 0 to 999, not “-1”.",
        ),
        ({"gaps": "1,2,3,4"}, "gaps", "Gaps must be a list of at most 3 entries, not 4."),
        ({"windy": [True]}, "windy", "Winds has 1 entry, but gaps has 0."),
        ({"grond": "firm"}, "", "There is no input called “grond”. Did you mean ground?"),
    ],
)
def test_a_refusal_names_the_field_and_what_it_allows(raw, path, message):
    with pytest.raises(InputError) as refusal:
        Leap.parse(raw)
    assert (refusal.value.path, str(refusal.value)) == (path, message)


def test_a_list_that_follows_another_is_padded_to_its_length():
    assert Leap.parse({"gaps": [3, 4], "windy": [True]}).windy == (True, False)


def test_inputs_are_frozen():
    with pytest.raises(AttributeError):
        Leap().ag = 3
