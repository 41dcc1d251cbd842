"""Q*'s rules and notes, by topic."""

from rollbook.games.qstar import (
    arithmetic,
    checks,
    contests,
    crisis,
    damage,
    equipment,
    growth,
    health,
    melee,
    modifiers,
    ranged,
    talents,
    values,
)
from rollbook.rules.game import Rulebook, Topic

RULEBOOK = Rulebook(
    Topic("Checks", (checks.CHECK, contests.CONTEST, checks.AID, values.SNEAK, modifiers.STACK)),
    Topic(
        "Crisis",
        (
            crisis.TURN_ORDER,
            crisis.ACTION_POINTS,
            melee.MELEE,
            ranged.SHOOT,
            ranged.AREA,
            ranged.DODGE,
            damage.DAMAGE,
            damage.EXECUTE,
            crisis.CONDITIONS,
        ),
    ),
    Topic(
        "Wounds and healing",
        (
            health.WOUNDS,
            health.SURVIVE,
            health.FIRST_AID,
            health.RECOVERY,
            health.FATIGUE,
            health.FALL,
        ),
    ),
    Topic(
        "Characters",
        (
            growth.CREATION,
            growth.SKILL_COST,
            values.HEALTH_ROLL,
            values.DERIVED,
            talents.TALENTS,
            arithmetic.RESOURCE,
            equipment.EQUIPMENT,
            growth.LEVEL,
            growth.PROJECT,
            values.NPC,
        ),
    ),
    Topic(
        "Dice and numbers",
        (
            arithmetic.NOTATION,
            arithmetic.STEP,
            arithmetic.FRACTION,
            arithmetic.MULTIPLY,
            arithmetic.PERCENTILE,
            arithmetic.DISTANCE,
        ),
    ),
)
