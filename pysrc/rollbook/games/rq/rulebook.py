"""ReQuest's rules and notes, by topic."""

from rollbook.games.rq import contests, testing
from rollbook.rules.game import Rulebook, Topic

RULEBOOK = Rulebook(Topic("Skills", (testing.TEST, contests.CONTEST, contests.BRAWN)))
