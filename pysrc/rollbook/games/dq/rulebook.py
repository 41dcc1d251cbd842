"""DragonQuest's rules, by topic."""

from rollbook.games.dq import ascent, climbing
from rollbook.rules.game import Rulebook, Topic

RULEBOOK = Rulebook(Topic("Getting about", (climbing.CLIMB, ascent.WHOLE_CLIMB)))
