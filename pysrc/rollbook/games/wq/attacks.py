"""Attacks with a weapon, and with a power."""

from rollbook.games.wq.actions import (
    BOTCH,
    DEFENCE,
    FACES,
    LEVEL_USED,
    MET_BY_TABLE,
    MODIFIERS,
    kind_field,
    met_by,
)
from rollbook.games.wq.chart import HIGHEST_LEVEL, level_field
from rollbook.games.wq.clash import Cast
from rollbook.games.wq.hits import (
    AGGRAVATED,
    BANDS,
    HIT_DIE,
    OUTCOMES,
    Blow,
    strike,
    strike_odds,
    strike_opening,
)
from rollbook.rules.fields import Number
from rollbook.rules.reference import Reference
from rollbook.rules.rule import Rule
from rollbook.rules.rulings import Ruling, Switch
from rollbook.rules.working import Sum

WEAPON_CRITICAL = Ruling(
    "wq.weapon_critical",
    "A critical with a weapon",
    "The author’s example doubles the whole of the damage. One line of the rules doubles only the "
    "weapon’s part.",
    ((1, "total", "Double the total"), (2, "weapon", "Double only the weapon")),
)
SPELL_CRITICAL = Ruling(
    "wq.spell_critical",
    "A critical with a power",
    "Both of the author’s examples multiply the level used by ten. One line of the rules "
    "multiplies the successes instead.",
    ((1, "level_used", "Level used × 10"), (2, "successes", "Successes × 10")),
)

WHICH_SKILL = Ruling(
    "wq.which_skill",
    "What attacks, and what defends",
    "The system does not say, so the GM does. A sheet attacks with the skill that a weapon names, "
    "and otherwise, as when unarmed, with the best combat skill. To defend, it offers the combat "
    "skills, Dexterity, Movement and the powers.",
)


class Attack(Blow):
    pool_name = "Attack"
    called, defender_level = Blow.called, Blow.defender_level
    defender_bonus = Blow.defender_bonus
    level = level_field("Skill level", code=1)
    strength = Number("Strength", high=HIGHEST_LEVEL, code=4)
    weapon = Number("Weapon damage", low=-HIGHEST_LEVEL, high=HIGHEST_LEVEL, code=5)
    bonus = Blow.bonus
    weapon_critical = Switch(WEAPON_CRITICAL, code=6)

    def cost(self) -> int:
        return 1

    def _damage(self, weapons: int) -> Sum:
        damage = Sum("Damage").plus("Strength", self.strength).plus("weapon", self.weapon, weapons)
        return damage.plus("level", self.level)

    def normal_damage(self, successes: int) -> Sum:
        return self._damage(1)

    def critical_damage(self, successes: int) -> Sum:
        if self.weapon_critical == "weapon":
            return self._damage(2)
        damage = self._damage(1)
        return damage.then(f"doubled to {2 * damage.total}", 2 * damage.total)


class Spell(Cast, Blow):
    called, level_used, level = Blow.called, Cast.level_used, Cast.level
    defender_level, defender_bonus = Blow.defender_level, Blow.defender_bonus
    bonus = Blow.bonus
    kind = kind_field(code=5, section="Kind of power", hint="Tells the target what to roll.")
    spell_critical = Switch(SPELL_CRITICAL, code=6)

    def cost(self) -> int:
        return self.pool().size

    def to_defend(self) -> tuple[str, ...]:
        return (met_by(self.kind),)

    def normal_damage(self, successes: int) -> Sum:
        return self.might("Damage", successes)

    def critical_damage(self, successes: int) -> Sum:
        if self.spell_critical == "successes":
            return self.might("Damage", successes, per_success=10)
        return self.might("Damage", successes, per_level=10)


ATTACK = Rule(
    id="wq.attack",
    code=4,
    title="Attack",
    reference=Reference(
        "Beat the defence with the skill’s dice, then roll a d20 to see how well the blow lands.",
        (
            "Damage is Strength, the weapon and the skill’s level together. A critical or a death "
            "blow happens only if it was called before the dice were rolled.",
            "Each attack uses one action and 1 stamina, hit or miss. Defending is free. Leave the "
            "defender’s level empty for a target that cannot defend.",
        ),
        (HIT_DIE, FACES),
        (DEFENCE, WHICH_SKILL, BANDS, BOTCH, MODIFIERS, AGGRAVATED),
        see=("wq.calling", "wq.spell", "wq.aggravated"),
        words="combat weapon sword hit dice d20 crit death blow poor damage defend defense strike",
    ),
    inputs=Attack,
    resolve=strike,
    outcomes=OUTCOMES,
    odds=strike_odds,
    opening=strike_opening,
    headline=("successes", "damage"),
    example={"level": 12, "strength": 14, "weapon": 8, "called": "critical", "defender_level": 9},
)

SPELL = Rule(
    id="wq.spell",
    code=5,
    title="Spell",
    reference=Reference(
        "Attack with a power: its successes, the level used and its level make the damage.",
        (
            "It is rolled as an attack is, through to the hit die. It costs as much stamina as it "
            "has dice, hit or miss.",
        ),
        (HIT_DIE, MET_BY_TABLE),
        (LEVEL_USED, DEFENCE, BANDS, BOTCH, MODIFIERS, AGGRAVATED),
        see=("wq.calling", "wq.power", "wq.resist"),
        words="magic cast ma sa special ability power wizard crit death blow",
    ),
    inputs=Spell,
    resolve=strike,
    outcomes=OUTCOMES,
    odds=strike_odds,
    opening=strike_opening,
    headline=("successes", "damage"),
    example={"level": 12, "level_used": 9, "defender_level": 9},
)
