"""Q*'s rules and notes, by topic."""

from rollbook.games.qstar import checks, contests, modifiers
from rollbook.rules.game import Rulebook, Topic

RULEBOOK = Rulebook(
    Topic("Checks", (checks.CHECK, contests.CONTEST, checks.AID, modifiers.STACK)),
)
