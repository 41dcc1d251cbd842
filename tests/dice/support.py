"""The worked examples, and rolls for Hypothesis to try."""

import json
from pathlib import Path

import pytest
from hypothesis import strategies as st

from rollbook.cli import main

_LINES = (Path(__file__).parents[1] / "data" / "notation.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in _LINES]


def cases(key):
    return pytest.mark.parametrize("case", [c for c in CASES if key in c], ids=lambda c: c["text"])


def _one_of(words):
    return st.sampled_from(words.split())


def _joined(*parts):
    return st.tuples(*(st.just(p) if isinstance(p, str) else p for p in parts)).map("".join)


_modifiers = _one_of("kh2 kh1 kl1 kl2 dl1 dh1 !3 !1 !!3 !p3 !o3 !o<3 r1 ro1 ro>1 min2 max2 cs3 sd")
_counts = st.sampled_from(["", "", "", ">=2", ">2f1", ">=2ds3", "<>2"])
_pools = _joined(
    _one_of("1 2 2 3 0 (1d2) (-2)"),
    _one_of("d3 d3 d4 d2 dF d{1,3,3} d(1d2+1)"),
    st.lists(_modifiers, max_size=3).map("".join),
    _counts,
)
small_rolls = st.recursive(
    _pools | _pools | _one_of("2 3 0.5"),
    lambda inner: (
        _joined("(", inner, ")", _one_of("+ - * / // >= < ="), "(", inner, ")")
        | _joined(_one_of("- floor ceil round abs"), "(", inner, ")")
        | _joined(_one_of("min max"), "(", inner, ",", inner, ")")
        | _joined("{", inner, ",", inner, "}", st.sampled_from(["", "kh1", "kl1", "dl1"]), _counts)
    ),
    max_leaves=2,
)


def answer(capsys, command, *arguments):
    assert main([command, "--json", *map(str, arguments)]) == 0
    return json.loads(capsys.readouterr().out)
