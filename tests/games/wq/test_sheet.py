import json

import pytest

from rollbook.dice.source import TypedDice
from rollbook.games.wq.sheet import SHEET
from rollbook.resources import WEB
from rollbook.rules.result import Effect, Prompt
from tests.games.support import roll


def sample(name, switches=None):
    saved = json.loads((WEB / "samples" / f"wq-{name}.json").read_text(encoding="utf-8"))
    return SHEET.character.parse(saved["records"][0]["data"], switches)


def number(hero, key):
    return SHEET.numbers_of(hero)[key].value


def rolled(hero, key, faces):
    prompt = SHEET.rolls(hero)[key]
    return roll(prompt.rule, faces, **prompt.inputs)


def done(hero, action_id, **inputs):
    action = next(a for a in SHEET.actions + SHEET.party_actions if a.id == action_id)
    return action.perform(hero, action.inputs_for(hero).parse(inputs), TypedDice(()))


@pytest.mark.parametrize("name", ["brannoch", "isaude", "tamsin"])
def test_the_samples_break_no_rule(name):
    assert list(SHEET.warnings(sample(name))) == []


def test_the_numbers_follow_the_checks_and_the_switch():
    tamsin = sample("tamsin")
    assert [number(tamsin, key) for key in ("hp", "action_rate", "points_left")] == [118, 4, 0]
    assert number(tamsin.but(stamina_spent=11), "hp") == 118
    assert list(SHEET.warnings(tamsin.but(logic=7))) == ["The checks have 1 point too many."]
    assert number(tamsin, "skills.knives.hb") == 2
    assert number(sample("tamsin", {"wq.hit_bonus": "level"}), "checks.strength.hb") == 1
    assert SHEET.names_of(tamsin)["lockpicking"] == 12


def test_a_weapon_rolls_with_its_skill_its_bonus_and_strength():
    result = rolled(sample("brannoch"), "weapons.longsword", [4, 2, 2, 2, 2, 6])
    assert (result.outcome, result.values["hit"], result.values["damage"]) == ("normal", 10, 43)


def test_a_weapon_whose_skill_is_gone_falls_back_on_the_best_then_on_level_1():
    knight = sample("brannoch").removing("skills.swordplay")
    assert number(knight, "weapons.longsword.dealt") == 37
    knight = knight.removing("skills.brawling")
    assert rolled(knight, "weapons.longsword", [4, 12]).values["damage"] == 31
    assert "Longsword has no combat skill" in next(iter(SHEET.warnings(knight)))


def test_numbers_set_by_hand_enter_the_roll():
    overrides = {"skills.swordplay.dice": 1, "skills.swordplay.hb": 9, "weapons.longsword.dealt": 5}
    values = rolled(sample("brannoch").but(overrides=overrides), "weapons.longsword", [4, 2]).values
    assert (values["successes"], values["hit"], values["damage"]) == (11, 12, 5)


def test_a_defender_is_offered_what_meets_the_attack():
    def labels(rule, **inputs):
        return [each.label for each in SHEET.defences(sample("tamsin"), Prompt("", rule, inputs))]

    assert labels("wq.attack")[:3] == ["Knives 10", "Archery 8", "Dexterity 16"]
    assert labels("wq.power", kind="charm") == ["Willpower 8", "Lullaby 9"]


def test_a_burn_runs_out_and_a_cut_bleeds_on():
    hero = sample("isaude")
    for turns, amount in ((2, 30), (None, 5)):
        hero = SHEET.apply(
            hero, Effect("", "aggravated", amount, detail={"turns": turns})
        ).character
    for _ in range(3):
        hero = done(hero, "suffer").character
    assert list(SHEET.condition(hero)) == ["HP 77/152", "Stamina 19/19", "Bleeding"]


def test_death_and_passing_out():
    hero = sample("isaude")
    assert SHEET.apply(hero, Effect("", "damage", 999)).character.hp_lost == 152
    slain = SHEET.apply(hero, Effect("", "death_blow")).character
    assert "Dead" in SHEET.condition(done(slain, "stay", healing=9).character)
    assert list(SHEET.condition(done(slain, "heal", healing=9).character))[::2] == ["HP 9/152"]
    march = done(hero, "march", miles=25)
    assert march.line == "Passes out after 19 miles of 25"
    assert done(march.character, "rest", turns=2).character.stamina_spent == 9


def test_awarded_levels_are_assigned_without_breaking_the_budget():
    hero = done(sample("isaude"), "award", levels=2).character
    change = done(hero, "advance", raised="powers.firebolt.level")
    assert change.working == ("A new rank: Devout, with 5d6.",)
    hero = done(change.character, "advance", raised="logic").character
    assert (hero.logic, hero.unspent, list(SHEET.warnings(hero))) == (14, 0, [])
    assert "0 levels to assign" in done(hero, "advance", raised="logic").working[0]


@pytest.mark.parametrize("down", [{"slain": True}, {"stamina_spent": 19}])
def test_those_who_are_down_do_not_walk(down):
    hero = sample("isaude").but(**down)
    march = done(hero, "march")
    assert march.character == hero
    assert march.line.endswith("has to be carried")
