"""Skills, movement, falls, healing, magic and improvement, with scripted dice."""

import pytest

from rollbook.errors import InputError
from tests.games.support import roll

HUMAN = [{"full": full} for full in (5, 5, 6, 7, 4, 4, 5)]


def labels(things):
    return [each.label for each in things]


def hurt(**lost):
    """The test body with hit points lost from its right leg, chest or head."""
    places = {"leg": 0, "chest": 3, "head": 6}
    at = {places[name]: points for name, points in lost.items()}
    return [{**spot, "lost": at.get(index, 0)} for index, spot in enumerate(HUMAN)]


@pytest.mark.parametrize(
    ("skill", "face", "outcome"),
    [
        (63, 7, "critical"), (63, 63, "success"), (63, 64, "failure"), (-20, 1, "critical"),
        (-20, 5, "success"), (-20, 6, "failure"), (150, 95, "success"), (150, 96, "failure"),
        (99, 99, "fumble"), (100, 99, "failure"), (100, 100, "fumble"),
    ],
)  # fmt: skip
def test_levels_of_success(skill, face, outcome):
    assert roll("rq.test", [face], skill=skill).outcome == outcome


def test_every_term_of_a_test_is_named():
    result = roll("rq.test", [50], skill=63, difficulty="hard", time="twice", helpers=[41])
    assert str(result.working[0]) == (
        "Chance: Skill 63 − 40 (hard) + 20 (twice as long) + 5 (helper at 41%) = 48"
    )


@pytest.mark.parametrize(
    ("skills", "faces", "winner"),
    [
        ([75, 60], [71, 59], 1),
        ([35, 95], [2, 94], 1),
        ([50, 60], [30, 30], 2),
        ([50, 50], [30, 30], 0),
    ],
)
def test_contests_go_by_level_then_roll_then_skill(skills, faces, winner):
    assert roll("rq.contest", faces, skills=skills).values["winner"] == winner


def test_both_readings_of_skills_over_100():
    assert roll("rq.contest", [1, 1], skills=[109, 82]).values["skills"] == [109, 82]
    assert roll("rq.contest", [1, 1], skills=[90, 82], modifiers=[20]).values["skills"] == [110, 72]
    base = roll("rq.contest", [1, 1], {"rq.over_100": "base"}, skills=[117, 82])
    assert base.values["skills"] == [100, 65]


def test_a_table_may_always_roll_for_brawn():
    sides = {"skills": [20, 90], "damage_modifiers": ["+1d4", "0"]}
    rolled = roll("rq.brawn", [61, 50], {"rq.brawn_mismatch": "roll"}, **sides)
    assert (rolled.values["skills"], rolled.values["winner"]) == ([60, 50], 2)


def test_a_dead_heat_goes_to_the_action_under_way():
    assert roll("rq.interrupt", [30, 30], skill=50, target_skill=50).outcome == "target_first"
    assert roll("rq.abort", [50], skill=50).outcome == "aborted"
    assert roll("rq.abort", [51], skill=50).outcome == "committed"


def test_strike_rank_is_never_negative():
    assert roll("rq.initiative", [2], strike_rank=-5).values["initiative"] == 0


def test_movement_is_a_budget():
    assert roll("rq.move", mov=7, metres=5, acting=True).outcome == "too_far"
    assert roll("rq.move", mov=8, metres=4, already=4).values["left"] == 0
    assert roll("rq.move", mov=8, metres=5, already=4).outcome == "too_far"
    assert roll("rq.move", mov=8, metres=9, athletics_passed=True).outcome == "too_far"
    assert roll("rq.run", mov=7, metres=20, dazed=True).outcome == "full"


@pytest.mark.parametrize(
    ("footing", "foe", "outcome"),
    [
        ("mounted", "grounded", "free"), ("mounted", "mounted", "engaged"),
        ("flying", "mounted", "free"), ("flying_mount", "flying", "engaged"),
        ("grounded", "grounded", "engaged"),
    ],
)  # fmt: skip
def test_who_leaves_freely(footing, foe, outcome):
    assert roll("rq.leave", footing=footing, foe=foe).outcome == outcome


def test_two_hits_of_a_fall_on_one_place_add_up():
    result = roll("rq.fall", [2, 3, 1, 2, 3, 3], metres=4, spots=HUMAN)
    assert result.outcome == "major"
    assert labels(result.effects) == ["10 damage to the right leg", "Incapacitated", "Prone"]
    (test,) = result.prompts
    assert roll(test.rule, [21], skill=60, **test.inputs).outcome == "succumbs"
    assert roll(test.rule, [20], skill=60, **test.inputs).outcome == "endures"


def test_athletics_offers_either_boon_and_acrobatics_both():
    shorter, placed = roll("rq.break_fall", [50], skill=50, metres=5).prompts
    assert roll("rq.fall", [4, 20], **shorter.inputs).values["hits"] == [["head", 4]]
    hits = roll("rq.fall", [1, 1, 20, 2, 2], **placed.inputs).values["hits"]
    assert hits == [["head", 2], ["right_leg", 4]]

    (both,) = roll(
        "rq.break_fall", [50], skill=50, metres=8, using="acrobatics", spots=HUMAN
    ).prompts
    (place,) = roll("rq.fall", [1, 2, 10, 2, 2], **both.inputs).prompts
    assert roll(place.rule, **place.inputs, location="chest").outcome == "serious"
    assert roll(place.rule, **place.inputs, location="abdomen").outcome == "minor"


@pytest.mark.parametrize(
    ("damage", "outcome"),
    [(2, "unhurt"), (6, "minor"), (7, "serious"), (11, "serious"), (12, "major")],
)
def test_wound_levels(damage, outcome):
    assert roll("rq.hit", [20], damage=damage, armour=2, full_hit_points=5).outcome == outcome


@pytest.mark.parametrize(
    ("wound", "part", "effects"),
    [
        ("serious", "leg", ["Leg useless", "Prone"]),
        ("serious", "head", ["Unconscious for 6 minutes"]),
        ("major", "arm", ["Unconscious"]),
        ("major", "torso", ["Dead"]),
    ],
)
def test_resilience_must_beat_the_attack(wound, part, effects):
    inputs = {"skill": 60, "wound": wound, "part": part, "damage": 6, "against_roll": 40}
    assert labels(roll("rq.wound", [39], **inputs).effects) == effects
    assert roll("rq.wound", [41], **inputs).outcome == "endures"


def test_a_creature_may_have_locations_of_its_own():
    parts = [{"name": "Mantle", "top": 20}, {"name": "Arm", "top": 15, "part": "limb"}]
    assert roll("rq.hit", [15], plan="custom", parts=parts).values["location"] == "arm"
    with pytest.raises(InputError, match="must be Arm or Mantle"):
        roll("rq.hit", plan="custom", parts=parts, part="Head")


def test_a_serious_wound_heals_slowly_until_it_is_minor():
    result = roll("rq.heal_day", resilience=23, days=5, spots=hurt(leg=6))
    assert result.values == {"healed_minor": 5 - 1, "healed_serious": 2, "banked": 0, "days": 5}
    assert labels(result.effects) == ["Right leg heals 6"]


def test_a_major_wound_heals_only_under_treatment():
    assert roll("rq.heal_day", resilience=50, days=9, spots=hurt(head=10)).effects == ()
    treated = roll("rq.heal_day", resilience=50, days=2, spots=hurt(head=10), treated=True)
    assert labels(treated.effects) == ["Head heals 2"]


def test_points_can_be_allotted_to_a_serious_wound():
    values = roll("rq.heal_day", resilience=73, minor=10, serious=3, allotted=5).values
    assert (values["healed_minor"], values["healed_serious"]) == (3, 1)


@pytest.mark.parametrize(
    ("wound", "faces", "healed"),
    [
        ("minor", [5, 3, 1], 4), ("minor", [50, 2, 1], 2), ("serious", [50, 1], 1),
        ("major", [50, 1], 0), ("minor", [51, 1], 0), ("minor", [100, 1], -1),
    ],
)  # fmt: skip
def test_first_aid(wound, faces, healed):
    assert roll("rq.first_aid", faces, skill=50, wound=wound).values["healed"] == healed


def test_a_spell_costs_at_least_one_point_from_its_source():
    (cost,) = roll("rq.cast", [1], magnitude=1, source="Crystal").effects
    assert (cost.amount, cost.detail["source"]) == (1, "Crystal")
    assert labels(roll("rq.cast", [50], magnitude=2, available=2).prompts) == [
        "Out of Magic Points"
    ]
    assert labels(roll("rq.drained", [51], con=13).effects) == ["Unconscious for 8 minutes"]


def test_fatigue_and_collapse():
    assert roll("rq.fatigue", [70], skill=50, activity="medium").effects == ()
    assert roll("rq.fatigue", [51], skill=50).effects[0].kind == "fatigue"
    assert roll("rq.collapse", [31, 6], skill=50, debilitated=True).values["hours"] == 12


@pytest.mark.parametrize(
    ("skill", "faces", "gain"),
    [
        (63, [50], 1),
        (63, [51, 4], 5),
        (100, [88, 1], 2),
        (101, [93], 1),
        (101, [94, 1], 2),
        (201, [96], 1),
    ],
)
def test_improvement_rolls(skill, faces, gain):
    assert roll("rq.improve_skill", faces, skill=skill, intelligence=13).values["gain"] == gain


def test_training():
    assert roll("rq.train", [40], skill=40, intelligence=13, teaching=55).values["gain"] == 9
    assert roll("rq.train", [39], skill=40, intelligence=13, teaching=55).values["gain"] == 1


def test_the_attributes_of_the_books_example():
    scores = {"strength": 12, "con": 7, "siz": 14, "intelligence": 16, "pow": 14, "dex": 13}
    values = roll("rq.attributes", **scores, cha=10).values
    assert [values[key] for key in ("combat_actions", "damage_modifier", "strike_rank")] == [
        3,
        "+1d2",
        15,
    ]
    assert list(values["hit_points"].values()) == [5, 5, 6, 7, 4, 4, 5]
    assert roll("rq.attributes", worn=42).values["run"] == 31


def test_low_characteristics_may_be_rolled_again():
    faces = [1, 2, 3, 6, 6, 6, *[3] * 16]
    values = roll("rq.characteristics", faces, reroll_low=True).values
    assert (values["strength"], values["con"], values["siz"]) == (18, 9, 12)
