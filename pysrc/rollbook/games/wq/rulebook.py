"""WQ's rules and notes, by topic."""

from rollbook.games.wq import actions, attacks, chart
from rollbook.rules.game import Rulebook, Topic

RULEBOOK = Rulebook(
    Topic("Rolls", (actions.ACTION, actions.OPPOSED, actions.POWER, actions.RESIST, chart.LEVEL)),
    Topic("Combat", (attacks.ATTACK, attacks.SPELL)),
)
