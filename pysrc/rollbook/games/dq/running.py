"""Running: keeping one's feet, and keeping going."""

from rollbook.dice.source import Dice
from rollbook.games.dq.effects import becomes, followed
from rollbook.games.dq.percentile import SUCCESS_OR_FAILURE, attempt, pass_or_fail, share
from rollbook.games.dq.scores import fatigue_left, movement_rate, score
from rollbook.rules.fields import Number, Tick
from rollbook.rules.inputs import Inputs, Modified
from rollbook.rules.odds import Odds
from rollbook.rules.reference import Reference
from rollbook.rules.result import Outcome, Prompt, Result
from rollbook.rules.rule import Rule
from rollbook.rules.working import Sum


class Run(Inputs):
    tmr = movement_rate(code=1)
    hexes = Number("Hexes to cover", 6, high=999, code=2)


def run(given: Run, dice: Dice) -> Result:
    values = {"least": given.tmr + 1, "most": 2 * given.tmr}
    working = (f"A run is more than TMR {given.tmr}, up to 2 × TMR = {2 * given.tmr}.",)
    if given.hexes <= given.tmr:
        return Result("walks", "That is within TMR, so it is not a run.", values, working)
    if given.hexes > 2 * given.tmr:
        return Result("too_far", "That is too far for one round.", values, working)
    prompts = (
        Prompt("Footing, on a sudden turn, a stop or an attack", "dq.footing"),
        Prompt("Keep running next round", "dq.keep_running"),
    )
    verdict = "That is a run, and a Pass must follow when it ends."
    return Result("runs", verdict, values, working, (becomes("running", "Running"),), prompts)


RUN = Rule(
    id="dq.run",
    code=15,
    title="Run",
    reference=Reference(
        "Move further than your TMR, up to twice as far, and take the risks.",
        (
            "Roll Footing at every sudden turn or stop, and after making or suffering an attack. "
            "Each round after the first needs a Fatigue roll. When the run ends, Pass.",
            "A runner is struck at +30, and strikes at −15 with a pole weapon or −30 with any "
            "other.",
        ),
        see=("dq.footing", "dq.keep_running", "dq.strike"),
        words="running sprint dash flee chase move",
    ),
    inputs=Run,
    resolve=run,
    outcomes=(
        Outcome(1, "runs", "A run"),
        Outcome(2, "walks", "Not a run"),
        Outcome(3, "too_far", "Too far", "bad"),
    ),
    headline=("least", "most"),
    example={"tmr": 5, "hexes": 9},
)


class Footing(Modified):
    ag = score("ag", code=1)
    md = score("md", code=2, shown=lambda given: given.holding)
    holding = Tick("Has something in hand", True, code=3)

    @property
    def chance(self) -> Sum:
        return self.modified(Sum("Footing").plus("AG", self.ag, times=3))

    @property
    def grip(self) -> Sum:
        return Sum("Holding on").plus("MD", self.md, times=4)


def footing(given: Footing, dice: Dice) -> Result:
    step = attempt(given.chance, dice, "Footing")
    values = {"chance": step.chance.total}
    if step.passed:
        return Result("upright", "Keeps their feet.", values, step.working)
    outcome, verdict, working = "falls", "Goes sprawling.", step.working
    if given.holding:
        grip = attempt(given.grip, dice, "Holding on")
        verdict, working = "Goes sprawling, but drops nothing.", working + grip.working
        if not grip.passed:
            outcome, verdict = "falls_and_drops", "Goes sprawling, and drops what was in hand."
    return followed("dq.footing", Result(outcome, verdict, values, working))


def footing_odds(given: Footing) -> Odds:
    falls = 1 - share(given.chance.total)
    fumbles = falls * (1 - share(given.grip.total)) * given.holding
    chances = {"upright": 1 - falls, "falls": falls - fumbles, "falls_and_drops": fumbles}
    return Odds(chances, (given.chance, given.grip) if given.holding else (given.chance,))


FOOTING = Rule(
    id="dq.footing",
    code=16,
    title="Footing",
    reference=Reference(
        "A runner stays upright on 3 × AG through a sudden turn, a stop or an attack.",
        (
            "Roll after the attack, whether the runner made it or met it. Someone who falls "
            "keeps hold of what they carry on 4 × MD.",
        ),
        see=("dq.run",),
        words="running trip stumble fall drop turn stop",
    ),
    inputs=Footing,
    resolve=footing,
    outcomes=(
        Outcome(1, "upright", "Stays upright", "good"),
        Outcome(2, "falls", "Falls", "bad"),
        Outcome(3, "falls_and_drops", "Falls and drops things", "dire"),
    ),
    odds=footing_odds,
    headline=("chance",),
    example={"ag": 16, "md": 14},
)


class KeepRunning(Modified):
    ft = fatigue_left(code=1)

    @property
    def chance(self) -> Sum:
        return self.modified(Sum("Chance").plus("FT", self.ft, times=4))


def keep_running(given: KeepRunning, dice: Dice) -> Result:
    wind = attempt(given.chance, dice, "Fatigue roll")
    result = wind.result("Can run again this round.", "Cannot run this round, and must Pass.")
    return followed("dq.keep_running", result)


KEEP_RUNNING = Rule(
    id="dq.keep_running",
    code=17,
    title="Keep running",
    reference=Reference(
        "Each round of a run after the first needs a roll of 4 × the FT you have left.",
        ("A failure ends the run, and the end of a run is always followed by a Pass.",),
        see=("dq.run",),
        words="fatigue roll breath chase sprint",
    ),
    inputs=KeepRunning,
    resolve=keep_running,
    outcomes=SUCCESS_OR_FAILURE,
    odds=lambda given: pass_or_fail(given.chance),
    headline=("chance",),
    example={"ft": 18},
)
