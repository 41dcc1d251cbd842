"""An exchange from the attack to the rolls that follow it, with scripted dice."""

import pytest

from rollbook.errors import InputError
from tests.games.support import given, roll

FACES = {"critical": 5, "success": 40, "failure": 80, "fumble": 100}
PARRIED = {"defence": "parry", "defended": "success"}


def labels(things):
    return [each.label for each in things]


def offered(**inputs):
    return set(given("rq.damage", **inputs).on_offer())


@pytest.mark.parametrize(
    ("defence", "row"),
    [
        ("critical", [0, -1, -2, -3]),
        ("success", [1, 0, -1, -2]),
        ("failure", [2, 1, 0, 0]),
        ("fumble", [3, 2, 0, 0]),
    ],
)
def test_manoeuvres_earned(defence, row):
    results = [
        roll("rq.attack", [face, FACES[defence]], defence="parry") for face in FACES.values()
    ]
    assert [result.values["manoeuvres"] for result in results] == row


def test_an_evade_must_beat_the_attack():
    outcomes = [roll("rq.attack", [40, face], defence="evade").outcome for face in (39, 40, 41)]
    assert outcomes == ["hit", "hit", "evaded"]


def test_a_parry_can_be_called_off_after_a_miss():
    result = roll("rq.attack", [80], defence="parry", keep_action=True)
    assert (result.values["defence"], result.prompts) == ("none", ())


def test_conditions_enter_the_attack():
    assert roll("rq.attack", [97], helpless=True).values["manoeuvres"] == 2
    chance = roll("rq.attack", [1], skill=50, vulnerable=True, surprised=True, light="dim").working[
        0
    ]
    assert chance.total == 70
    with pytest.raises(InputError, match="surprised target can neither"):
        given("rq.attack", surprised=True, defence="parry")
    with pytest.raises(InputError, match="prone target cannot evade"):
        given("rq.attack", target_prone=True, defence="evade")


def test_an_announced_attack_draws_only_the_defence():
    result = roll("rq.attack", [40], announced="critical", defence="parry")
    assert (result.outcome, result.values["manoeuvres"]) == ("parried", 1)
    assert roll("rq.damage", [20], announced_damage=9, armour=2).values["damage"] == 7


def test_a_posted_attack_runs_through_to_damage_with_legal_wishes():
    wishes = {"through": True, "wishes": ["maximise", "impale"], "impales": True}
    assert roll("rq.attack", [40, 20, 2, 5], **wishes).values["damage"] == 5


@pytest.mark.parametrize(
    ("extra", "damage"),
    [
        ({"parry_size": "large"}, 0),
        ({"parry_size": "medium"}, 3),
        ({"parry_size": "small"}, 5),
        ({"parry_size": "large", "chain": True}, 3),
        ({"parry_size": "large", "attack": "critical", "bypass_parry": 1}, 3),
        ({"parry_size": "medium", "defended": "critical", "enhance_parry": 1}, 0),
    ],
)
def test_a_parry_stops_damage_by_size(extra, damage):
    assert (
        roll("rq.damage", [1, 5], **{**PARRIED, **extra}, size="large").values["damage"] == damage
    )


def test_a_charge_raises_the_modifier_and_shrinks_the_parry():
    result = roll("rq.damage", [1, 5, 4], **PARRIED, charge="mounted")
    assert result.values["damage"] == 9
    assert (
        roll("rq.charge", charge="flying", damage_modifier="+2d10").values["damage_modifier"]
        == "+2d12"
    )
    met = roll(
        "rq.charge", countered=True, target_reach="long", set_weapon=True, damage_modifier="+1d4"
    )
    assert (met.outcome, met.prompts[0].inputs) == ("target_first", {"damage_modifier": "+1d4"})
    assert roll("rq.charge", countered=True).outcome == "together"


@pytest.mark.parametrize(
    ("inputs", "faces", "damage"),
    [
        ({"impales": True, "impale": True}, [1, 2, 6], 6),
        ({"attack": "critical", "damage": "2d8", "maximise": 1}, [1, 3], 11),
        ({"attack": "critical", "armour": 5, "bypass_armour": True}, [1, 3], 3),
        ({"sunders": True, "sunder": True, "armour": 2}, [1, 5], 1),
        ({"pulled": True, "vulnerable": True}, [1, 5], 4),
        ({"damage_modifier": "-1d4"}, [1, 2, 3], 0),
        ({"haft": True, "damage": "2d8"}, [1, 4], 4),
        ({"location": "head"}, [6], 6),
        ({"harmless": True, "trip": True}, [1, 6], 0),
    ],
)
def test_damage(inputs, faces, damage):
    assert roll("rq.damage", faces, **inputs).values["damage"] == damage


def test_a_rider_strikes_high():
    assert roll("rq.damage", [1, 3], from_saddle=True).values["location"] == "chest"


def test_only_legal_manoeuvres_are_offered():
    anyone = {"trip", "disarm", "damage_weapon", "change_range"}
    assert offered() == anyone | {"choose_location", "bash"}
    assert offered(attack="critical", bleeds=True) - offered() == {
        "maximise",
        "bypass_armour",
        "bleed",
    }
    assert offered(attack="failure", **PARRIED) == anyone | {"overextend", "riposte"}
    assert offered(**PARRIED) == offered(trip=True) == offered(accidental=True) == set()
    assert "bleed" not in offered(bleeds=True, haft=True)
    assert ["bash" in offered(siz=10, target_siz=siz) for siz in (20, 21)] == [True, False]
    assert ["disarm" in offered(strength=8, target_strength=n) for n in (16, 17)] == [True, False]
    bite = {"attack": "critical", "swallows": True, "siz": 20}
    assert ["swallow" in offered(**bite, target_siz=siz) for siz in (6, 7)] == [True, False]
    throws = ["throw" in offered(holding=True, target_damage_modifier=m) for m in ("+1d4", "+1d6")]
    assert throws == [True, False]
    assert "throw" not in offered(holding=True, held=True)


def test_illegal_or_unearned_manoeuvres_are_refused():
    with pytest.raises(InputError, match=r"Impale cannot be chosen.*thrusting weapon"):
        given("rq.damage", impale=True)
    with pytest.raises(InputError, match="2 manoeuvres, and the rolls earned 1"):
        given("rq.damage", trip=True, location="head")


def test_a_holder_strikes_the_gripped_place_for_nothing():
    holding = {"holding": True, "unarmed": True, "gripped_at": 20}
    assert (
        roll("rq.damage", [3], **holding, location="head", trip=True).values["location"] == "head"
    )


def test_bash_ignores_size_and_knockback_does_not():
    def metres(face, **inputs):
        prompts = roll("rq.damage", [1, face], damage="1d20", target_siz=10, **inputs).prompts
        return [prompt.inputs["metres"] for prompt in prompts]

    assert [metres(10), metres(11), metres(16), metres(11, bash=True)] == [[], [1], [2], [3]]
    assert metres(5, intent="barge") == [1]
    assert roll("rq.knockback", [50], skill=50, acrobatics=True, obstacle=True).outcome == "upright"
    assert labels(roll("rq.knockback", [31], skill=50, obstacle=True).effects) == ["Prone"]


def test_an_entangling_weapon_always_entangles():
    assert labels(roll("rq.damage", [1, 1], entangles=True).effects)[1] == "Right leg entangled"
    parried = roll("rq.damage", [1, 1], entangles=True, **PARRIED)
    assert labels(parried.effects) == ["Parrying weapon entangled"]


@pytest.mark.parametrize(
    ("weapons", "chance"),
    [
        ({"target_two_handed": True}, 70),
        ({"entangles": True}, 30),
        ({"two_handed": True, "target_two_handed": True}, 50),
    ],
)
def test_disarming(weapons, chance):
    (resist,) = roll("rq.damage", [1, 1], disarm=True, attack_roll=20, **weapons).prompts
    result = roll(resist.rule, [19], **resist.inputs)
    assert (result.values["chance"], labels(result.effects)) == (chance, ["Disarmed"])


def test_blinding_and_stunning_last_some_turns():
    assert roll("rq.resist", [80, 2], manoeuvre="blind").effects[0].amount == 2
    stun = roll("rq.resist", [80], manoeuvre="stun", part="head", damage=3)
    assert labels(stun.effects) == ["Unconscious for 3 turns"]


def test_yanking_a_weapon_out():
    freed = roll("rq.yank", [50, 4], damage="1d8+1")
    assert labels(freed.effects) == ["5 damage to the chest", "No longer impaled"]
    assert labels(roll("rq.yank", [51]).effects) == ["Loses hold of the weapon"]
    assert roll("rq.yank", [51], by_victim=True).effects == ()


def test_a_grip_is_a_contest_and_does_no_damage():
    assert roll("rq.grip", [30, 40], defence="parry").outcome == "evaded"
    (hold,) = roll("rq.grip", [40, 30], defence="parry").prompts
    assert labels(roll(hold.rule, [13], **hold.inputs).effects) == ["Gripped by the right arm"]


def test_ways_out_of_a_grip():
    assert roll("rq.break_free", damage_modifier="+1d6").outcome == "free"
    assert (
        roll("rq.break_free", [40, 70], damage_modifier="+1d6", natural="claws").outcome == "held"
    )
    assert roll("rq.break_free", [40, 70], damage_modifier="+1d4").outcome == "free"


def test_a_throw_is_a_fall_of_half_its_length():
    assert roll("rq.throw", [5], damage_modifier="+1d6").prompts[0].inputs == {"metres": 3}
    assert roll("rq.throw", [4], damage_modifier="-1d4").values["metres"] == 1


def test_leaping_swallowing_and_dragging():
    (leap,) = roll("rq.leap", [40, 30], defence="evade").prompts
    assert labels(roll(leap.rule, [2], **leap.inputs).effects) == [
        "Prone",
        "Cannot stand for 2 turns",
    ]
    (gulp,) = roll("rq.swallow", [90], skill=50, siz=20, target_siz=6).prompts
    assert labels(roll(gulp.rule, **gulp.inputs).effects) == ["Swallowed"]
    with pytest.raises(InputError, match="nothing larger than SIZ 6"):
        given("rq.swallow", siz=20, target_siz=7)
    (escape,) = roll("rq.drag_down", [80, 30], defence="evade", target_caught=True).prompts
    assert "slip_free" in offered(**escape.inputs)


def test_range_halves_the_skill_before_anything_else():
    shot = roll("rq.shoot", [1], skill=75, long_range=True, aiming=2, wind="light", target_siz=3)
    assert shot.working[0].total == 38 + 16 - 5 - 20
    assert roll("rq.shoot", [1], wind="gale").outcome == "miss"


def test_a_stray_shot_picks_a_bystander_and_earns_nothing():
    result = roll("rq.crowd_shot", [11, 2], skill=110, bystanders=["Hild", "Osric"], armour=6)
    assert "Osric" in result.verdict
    defends, unaware = result.prompts
    assert offered(**unaware.inputs) == set()
    assert roll(unaware.rule, [1, 3], **unaware.inputs).values["damage"] == 3
    assert roll(defends.rule, [40], **defends.inputs).outcome == "hit"
    defends, _ = roll("rq.crowd_shot", [88], skill=50).prompts
    assert roll(defends.rule, [6], **defends.inputs, defence="parry").outcome == "safe"
    assert len(roll("rq.crowd_shot", [100]).prompts) == 3


def test_a_fumble_of_19_or_20_rolls_again():
    assert roll("rq.fumble", [19, 20, 1, 7, 2]).values["mishaps"] == ["falter", "stumble"]
    assert roll("rq.fumble", [17], kind="ranged").outcome == "own"


def test_damaging_a_weapon():
    outcomes = [roll("rq.damage_weapon", [face], ap=3, hp=3).outcome for face in (3, 5, 6)]
    assert outcomes == ["unharmed", "damaged", "broken"]


@pytest.mark.parametrize(("typed", "read"), [("1D8 + 1", "1d8+1"), ("d6−1", "d6-1"), ("3", "3")])
def test_damage_is_read_as_people_write_it(typed, read):
    assert given("rq.damage", damage=typed).damage == read


@pytest.mark.parametrize("typed", ["", "sword", "1d0", "99d6", "1d100", "1d6+"])
def test_other_damage_is_refused(typed):
    with pytest.raises(InputError, match="dice such as 1d8"):
        given("rq.damage", damage=typed)
