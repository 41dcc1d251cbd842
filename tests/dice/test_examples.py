"""The worked examples of the dice language."""

import pytest

from rollbook.dice.notation import read
from rollbook.dice.refusals import NotationError
from rollbook.dice.source import TypedDice
from tests.dice.support import cases

CAUSES = {
    "explode or multiply: offer both": "multiply or explode",
    "count or total: offer both": "test the total or count",
    "unclosed bracket": "not closed",
    "past the dice limit": "10,000 dice",
    "a number with no operator": "no operator",
}


@cases("faces")
def test_totals(case):
    dice = TypedDice(case["faces"])
    totals = [rolled.total for rolled in read(case["text"]).roll(dice)]
    dice.finish()
    assert totals == case.get("totals", [case.get("total")])


@cases("refused")
def test_refusals_name_their_cause(case):
    with pytest.raises(NotationError) as refusal:
        read(case["text"])
    assert CAUSES.get(case["refused"], case["refused"]) in str(refusal.value).lower()
    if "offer both" in case["refused"]:
        assert len({read(mend.text).rolls for mend in refusal.value.mends}) == 2
