import json
from fractions import Fraction
from pathlib import Path

import pytest

from tests.games.support import odds, roll

LINES = (Path(__file__).parent.parent / "data" / "rules.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["rule"] for case in CASES])
def test_example(case):
    result = roll(case["rule"], case.get("faces", ()), **case["inputs"])
    values = json.loads(json.dumps(dict(result.values)))
    found = {
        "outcome": result.outcome,
        "values": {name: values.get(name) for name in case.get("values", ())},
    }
    wanted = {key: case[key] for key in found if key in case}
    if "odds" in case:
        found["odds"] = odds(case["rule"], **case["inputs"])
        wanted["odds"] = {key: Fraction(chance) for key, chance in case["odds"].items()}
    assert wanted
    assert {key: found[key] for key in wanted} == wanted
