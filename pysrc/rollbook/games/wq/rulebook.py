"""WQ's rules and notes, by topic."""

from rollbook.games.wq import actions, attacks, chart, hits, scores, upkeep
from rollbook.rules.game import Rulebook, Topic

RULEBOOK = Rulebook(
    Topic(
        "Rolls",
        (actions.ACTION, actions.OPPOSED, actions.POWER, actions.RESIST, scores.WHEN_TO_ROLL),
    ),
    Topic("Combat", (upkeep.INITIATIVE, attacks.ATTACK, attacks.SPELL, hits.CALLING)),
    Topic("Stamina and wounds", (upkeep.STAMINA, upkeep.HEALTH, upkeep.AGGRAVATED_DAMAGE)),
    Topic("Characters", (scores.CHARACTER, chart.LEVEL, scores.RANKS, scores.FREE_ENTRIES)),
)
