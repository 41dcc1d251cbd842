"""Odds that are worked out in stages equal those found by running the rule on every face."""

import pytest

from tests.games.support import enumerated, odds

SMALL = {
    "plan": "custom",
    "parts": [{"name": "Tail", "top": 6}, {"name": "Body", "top": 20}],
    "spots": [{"full": 4, "worn": 1}, {"full": 9, "lost": 2, "natural": 2}],
}
CASES = [
    ("rq.contest", {"skills": [117, 82]}),
    ("rq.contest", {"skills": [50, 50]}),
    ("rq.interrupt", {"skill": 45, "target_skill": 45}),
    ("rq.break_free", {"skill": 45, "target_announced": "success", "target_roll": 30}),
    ("rq.attack", {"skill": 60, "defence": "evade", "defence_announced": "success"}),
    ("rq.attack", {"announced": "success", "announced_roll": 30, "defence": "evade"}),
    ("rq.attack", {"skill": 112, "defence": "parry", "defence_skill": 70, "keep_action": True}),
    ("rq.grip", {"announced": "success", "announced_roll": 30, "defence": "parry"}),
    ("rq.shoot", {"skill": 60, "wind": "gale"}),
    ("rq.crowd_shot", {"skill": 110}),
    ("rq.stray_shot", {"skill": 40, "against_roll": 22}),
    ("rq.wound", {"skill": 55, "against_roll": 32, "against_skill": 125}),
    ("rq.resist", {"manoeuvre": "blind", "against": "critical", "against_roll": 3}),
    ("rq.damage", {**SMALL, "impales": True, "impale": True, "damage_modifier": "-1d2"}),
    ("rq.damage", {**SMALL, "from_saddle": True, "damage": "2d4", "charge": "foot"}),
    ("rq.damage_weapon", {"damage": "1d8", "damage_modifier": "+1d4", "hp": 3}),
    ("rq.fall", {**SMALL, "metres": 3}),
    ("rq.fall", {**SMALL, "metres": 4, "part": "Tail"}),
    ("rq.improve_skill", {"skill": 130}),
    ("rq.train", {"skill": 40}),
    ("rq.collapse", {"skill": 40}),
]


@pytest.mark.parametrize(("rule", "inputs"), CASES, ids=[rule for rule, _ in CASES])
def test_odds_equal_enumeration(rule, inputs):
    assert odds(rule, **inputs) == enumerated(rule, **inputs)
