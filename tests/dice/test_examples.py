"""The worked examples of the dice language."""

import json
from pathlib import Path

import pytest

from rollbook.dice.notation import read
from rollbook.dice.refusals import NotationError
from rollbook.dice.source import TypedDice

LINES = (Path(__file__).parents[1] / "data" / "notation.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
CAUSES = {
    "explode or multiply: offer both": "multiply or explode",
    "count or total: offer both": "test the total or count",
    "unclosed bracket": "not closed",
    "past the dice limit": "10,000 dice",
    "a number with no operator": "no operator",
}


def cases(key):
    return pytest.mark.parametrize("case", [c for c in CASES if key in c], ids=lambda c: c["text"])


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
