"""The vocabulary that a game's fight is written in."""

from rollbook.rules.fight.fighters import Fighter, Mark
from rollbook.rules.fight.game import Action, Condition, FightRules, Gauge, Template, track
from rollbook.rules.fight.play import Fight, resolve
from rollbook.rules.fight.questions import Pick, Rolled
from rollbook.rules.fight.steps import call, step

__all__ = [
    "Action",
    "Condition",
    "Fight",
    "FightRules",
    "Fighter",
    "Gauge",
    "Mark",
    "Pick",
    "Rolled",
    "Template",
    "call",
    "resolve",
    "step",
    "track",
]
