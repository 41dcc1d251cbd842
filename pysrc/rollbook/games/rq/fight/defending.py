"""How an attack can be met, and what meeting it costs."""

from typing import NamedTuple

from rollbook.games.rq.arms import REACHES
from rollbook.games.rq.conditions import condition
from rollbook.games.rq.fight.standing import (
    actions_left,
    cannot_attack,
    down,
    ready_arms,
    spend,
    state_of,
    under,
    weapon_of,
)
from rollbook.games.rq.fight.swings import Swing
from rollbook.games.rq.sheet.numbers import skill_named
from rollbook.games.rq.sheet.state import FISTS, State, Values
from rollbook.games.rq.sheet.stored import Weapon
from rollbook.rules.fight import Fight, Fighter, Pick
from rollbook.rules.words import figure

COUNTER = "counter"


class Defence(NamedTuple):
    key: str
    label: str
    inputs: Values
    weapon: Weapon | None = None

    def pick(self, state: State) -> Pick:
        skill = self.inputs.get("defence_skill")
        if not isinstance(skill, int):
            return Pick(self.key, self.label)
        chance = skill + sum(state.penalties().values()) - 20 * bool(state.under("prone"))
        size = f", {self.inputs['parry_size']}" if self.weapon else ""
        return Pick(self.key, self.label, f"{figure(chance)}%{size}")


NO_DEFENCE = Defence("none", "No defence", {"defence": "none"})


def can_defend(on: Fighter, swing: Swing) -> bool:
    unable = down(on) or under(on, "surprised") or on.marked("charging") or on.benched
    paid = actions_left(on) > 0 or swing.get("parting", False)
    return paid and not unable and not swing.get("answered")


def _parrying_weapons(state: State, by: Fighter, on: Fighter, swing: Swing) -> list[Weapon]:
    intent, weapon = swing.get("intent", "strike"), weapon_of(by, swing["weapon"])
    able = state.parries(missile=weapon.kind == "ranged")
    if intent == "grip":
        return [each for each in able if each.kind == "natural"] or [FISTS]
    if intent != "strike":
        return [each for each in able if each.kind == "shield" and intent == "leap"]
    # Those who act at the same moment cannot both attack and parry with one weapon.
    together = by.state.get("together") and on.state.get("together")
    able = [each for each in able if not together or on.state["used"].get(each.id) != "attack"]
    armed = [each for each in able if each is not FISTS]
    return armed if armed and weapon is not FISTS else able


def defences(fight: Fight, by: Fighter, on: Fighter, swing: Swing) -> list[Defence]:
    state, intent = state_of(fight, on), swing.get("intent", "strike")
    found = [
        Defence(f"parry.{weapon.id}", f"Parry: {weapon.name}", state.parrying(weapon), weapon)
        for weapon in _parrying_weapons(state, by, on, swing)
    ]
    if not state.under("prone") or intent not in ("strike", "barge"):
        found.append(Defence("evade", "Evade", state.opposing(skill_named(state.hero, "Evade"))))
    if on.marked("gripped", by) and weapon_of(by, swing["weapon"]).kind == "natural":
        brawn = state.opposing(skill_named(state.hero, "Brawn"), "parry")
        found.append(Defence("brawn", "Resist with Brawn", {**brawn, "parry_size": "small"}))
    return found


def counter_weapon(fight: Fight, on: Fighter, swing: Swing) -> Weapon | None:
    """What a charge, a leap or a grab could be met with."""
    charged = swing.get("inputs", {}).get("charge", "none") != "none"
    if not (charged or swing.get("intent") in ("leap", "grip")) or swing.get("answered"):
        return None
    if down(on) or under(on, "surprised") or cannot_attack(state_of(fight, on)):
        return None
    readied = on.marked("readied")
    if readied and readied.detail.get("weapon"):
        return weapon_of(on, readied.detail["weapon"])
    longest = max(ready_arms(fight, on), key=lambda weapon: REACHES.index(weapon.reach))
    return longest if actions_left(on) else None


def choose_defence(fight: Fight, by: Fighter, on: Fighter, swing: Swing) -> Defence:
    """A guest's parry or evade is called out after the attack is rolled, not chosen here."""
    options = defences(fight, by, on, swing) if can_defend(on, swing) and not on.guest else []
    if swing.get("parting"):
        return next((each for each in options if each.key == "evade"), NO_DEFENCE)
    if swing.get("racing"):
        options = [each._replace(label=f"Abort. {each.label}") for each in options]
    if weapon := counter_weapon(fight, on, swing):
        label = "Attack instead" + f": {weapon.name}" * (not on.guest)
        options.append(Defence(COUNTER, label, {}, weapon))
    options.append(NO_DEFENCE._replace(label="Let it come") if on.guest else NO_DEFENCE)
    state = state_of(fight, on)
    key = fight.choose(on, "Defence", [each.pick(state) for each in options])
    return next(each for each in options if each.key == key)


def pay_for(fight: Fight, on: Fighter, kind: str, weapon: Weapon | None, swing: Swing) -> None:
    if swing.get("parting"):
        return
    spend(on)
    on.state["aborted"] = bool(swing.get("racing") or on.state.get("aborted"))
    fight.unmark(on, "readied")
    fight.unmark(on, "aiming")
    if weapon and on.state.get("together"):
        on.state["used"].setdefault(weapon.id, "parry")
    if kind == "evade":
        fight.apply(on, condition("no_attack", "self", 1, "Evades, so cannot attack next turn"))
