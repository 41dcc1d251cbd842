"""A handful of d6: how it is read, and how often it reads each way."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import comb
from typing import NamedTuple

from rollbook.dice.source import Dice
from rollbook.rules.result import Die
from rollbook.rules.words import counted, figure
from rollbook.rules.working import Line, Sum

MOST_DICE = 30  # The chart stops at 15; a sheet may say more.
ACE = 5  # Successes for a 6.
_MARKS = {1: ("failure",), 4: ("success",), 5: ("success",), 6: ("ace",)}


class Throw(NamedTuple):
    outcome: str  # "success", "failure" or "botch".
    successes: int
    aces: int
    working: tuple[Line, ...]
    dice: tuple[Die, ...]

    @property
    def standing(self) -> int:
        """What an opponent has to beat: a failed or botched roll counts as nothing."""
        return self.successes if self.outcome == "success" else 0


class Ways(NamedTuple):
    """Out of `whole` equally likely throws."""

    whole: int
    botch: int
    passing: Mapping[int, int]  # By successes.

    @property
    def failure(self) -> int:
        return self.whole - self.botch - sum(self.passing.values())

    def beaten_by(self, successes: int) -> int:
        return self.whole - sum(ways for own, ways in self.passing.items() if own >= successes)


class Pool(NamedTuple):
    name: str  # "Attack"
    level: int
    size: int
    bonus: Sum  # Added to the successes, if the dice give any.

    def told(self) -> str:
        needs = f"needs {counted(self.size, 'success', 'successes')}"
        adds = f", adding {self.bonus.arithmetic}" if self.bonus.pieces else ""
        return f"{self.name}: level {self.level} rolls {self.size}d6 and {needs}{adds}."

    def throw(self, dice: Dice) -> Throw:
        faces = [dice.roll(6, self.name) for _ in range(self.size)]
        ones, hits, aces = faces.count(1), faces.count(4) + faces.count(5), faces.count(6)
        score = Sum(self.name)
        if aces:
            score = score.term(f"{ACE} × {counted(aces, 'ace')}", ACE * aces)
        if hits:
            score = score.term(f"{counted(hits, 'die', 'dice')} of 4 or 5", hits)
        working: tuple[Line, ...]
        if ones > hits + aces:
            scoring = counted(hits + aces, "scoring die", "scoring dice")
            outcome, working = "botch", (f"{self.name}: more 1s ({ones}) than {scoring}, a botch.",)
        elif not score.total:
            outcome, working = "failure", (f"{self.name}: no die scores, so no bonus is added.",)
        else:
            score = Sum(self.name, score.pieces + self.bonus.pieces, score.total + self.bonus.total)
            outcome = "success" if score.total >= self.size else "failure"
            reach = "reaches" if outcome == "success" else "falls short of"
            needed = f"the {self.size} needed on {self.size}d6"
            working = (score, f"{figure(score.total)} {reach} {needed}.")
        drawn = tuple(Die(6, face, self.name, _MARKS.get(face, ())) for face in faces)
        return Throw(outcome, score.total, aces, working, drawn)

    def ways(self) -> Ways:
        botch, scores = _scores(self.size)
        totals = ((score + self.bonus.total, ways) for score, ways in scores.items() if score)
        return Ways(6**self.size, botch, {total: n for total, n in totals if total >= self.size})


@cache
def _scores(size: int) -> tuple[int, Mapping[int, int]]:
    """The throws that botch, and those that do not by what their dice score."""
    scores: Counter[int] = Counter()
    for scoring in range(size + 1):
        rest = size - scoring
        # The other dice show a 1, or else a 2 or 3.
        safe = sum(comb(rest, ones) << (rest - ones) for ones in range(min(scoring, rest) + 1))
        for aces in range(scoring + 1):
            hits = scoring - aces
            scores[ACE * aces + hits] += comb(size, scoring) * comb(scoring, aces) * safe << hits
    return 6**size - scores.total(), scores
