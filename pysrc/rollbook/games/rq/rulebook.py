"""ReQuest's rules and notes, by topic."""

from rollbook.games.rq import (
    attacks,
    attributes,
    charging,
    conditions,
    contests,
    damage,
    equipment,
    falling,
    fatigue,
    fumbles,
    grappling,
    healing,
    improving,
    magic,
    manoeuvres,
    movement,
    resisting,
    rounds,
    shooting,
    testing,
    wounds,
)
from rollbook.rules.game import Rulebook, Topic

RULEBOOK = Rulebook(
    Topic("Skills", (testing.TEST, contests.CONTEST, contests.BRAWN)),
    Topic(
        "The round",
        (
            rounds.INITIATIVE,
            rounds.TURN_ORDER,
            rounds.ACTIONS,
            rounds.DELAY,
            rounds.INTERRUPT,
            rounds.ABORT,
            rounds.SURPRISE,
        ),
    ),
    Topic(
        "Movement",
        (
            movement.MOVE,
            movement.RUN,
            movement.LEAVE,
            movement.CHANGE_RANGE,
            charging.CHARGE,
            charging.LEAP,
        ),
    ),
    Topic(
        "Attack and defence",
        (
            attacks.ATTACK,
            shooting.SHOOT,
            shooting.CROWD_SHOT,
            shooting.STRAY_SHOT,
            damage.DAMAGE,
            fumbles.FUMBLE,
        ),
    ),
    Topic(
        "Manoeuvres",
        (
            manoeuvres.MANOEUVRES_NOTE,
            resisting.RESIST,
            resisting.KNOCKBACK,
            resisting.YANK,
            resisting.DAMAGE_WEAPON,
            grappling.DRAG_DOWN,
        ),
    ),
    Topic(
        "Grappling",
        (
            grappling.GRIP,
            grappling.GRIPPED,
            grappling.BREAK_FREE,
            grappling.THROW,
            grappling.SWALLOW,
        ),
    ),
    Topic(
        "Harm and healing",
        (
            wounds.HIT,
            wounds.WOUND,
            conditions.CONDITIONS_NOTE,
            falling.FALL,
            falling.BREAK_FALL,
            fatigue.FATIGUE,
            fatigue.COLLAPSE,
            healing.FIRST_AID,
            healing.HEAL_DAY,
        ),
    ),
    Topic("Magic", (magic.CAST, magic.DRAINED)),
    Topic(
        "Adventurers",
        (
            attributes.ROLL_CHARACTERISTICS,
            attributes.ATTRIBUTES,
            attributes.CREATION,
            equipment.EQUIPMENT,
            improving.IMPROVE_SKILL,
            improving.TRAIN,
            improving.IMPROVE_CHARACTERISTIC,
            improving.HERO_POINTS,
        ),
    ),
)
