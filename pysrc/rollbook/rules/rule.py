"""A rule, declared once. Its form, page, command, link and odds all come from here."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from rollbook.dice.source import Dice, MissingFaceError, TypedDice
from rollbook.rules.fields import Json
from rollbook.rules.inputs import Inputs
from rollbook.rules.odds import Odds, tally
from rollbook.rules.reference import Reference
from rollbook.rules.result import NOTHING, Outcome, Recorder, Result
from rollbook.rules.rulings import Ruling, Switch

Given = TypeVar("Given", bound=Inputs)


class Rule(NamedTuple, Generic[Given]):
    id: str  # "dq.climb"; a rule of no game has no dot.
    code: int  # Its number in links, within its game.
    title: str
    reference: Reference
    inputs: type[Given]
    resolve: Callable[[Given, Dice], Result]
    outcomes: tuple[Outcome, ...] = ()
    # Without this, every sequence of faces is tried: enough for one d100, too slow for two.
    odds: Callable[[Given], Odds] | None = None
    headline: tuple[str, ...] = ()  # Whole-number values that a link keeps. Append only.
    example: Mapping[str, Json] = NOTHING  # What the form on its page starts with.
    # An opposed roll's first half, so that it can be posted for the other side to finish. It
    # draws the dice that `resolve` draws first, and gives an outcome only if nothing is left to do.
    opening: Callable[[Given, Dice], Result] | None = None
    when_posted: Mapping[str, Json] = NOTHING  # Inputs that make the reply go through to damage.
    # For a rule that is written at run time: the rule that some inputs define.
    shape: "Callable[[Mapping[str, Any]], Rule[Any]] | None" = None
    # For a rule whose links may hold only what one roll needed: whether these are enough for more.
    repeatable: Callable[[Given], bool] | None = None

    def shaped(self, inputs: Mapping[str, Any]) -> "Rule[Any]":
        return self.shape(inputs) if self.shape else self

    @property
    def game(self) -> str:
        return self.id.rpartition(".")[0]

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        fields = self.inputs.declared.values()
        switches = [field.ruling for field in fields if isinstance(field, Switch)]
        return tuple(dict.fromkeys([*switches, *self.reference.rulings]))

    def run(self, given: Given, dice: Dice) -> Result:
        recorder = Recorder(dice)
        result = self.resolve(given, recorder)
        return result if result.dice else result._replace(dice=tuple(recorder.drawn))

    def needs_dice(self, given: Given) -> bool:
        try:
            self.resolve(given, TypedDice(()))
        except MissingFaceError:
            return True
        return False

    def odds_for(self, given: Given) -> Odds:
        """The outcomes that can happen, in the order in which they are declared."""
        if self.odds:
            odds = self.odds(given)
        elif self.outcomes:
            odds = Odds(tally(lambda dice: self.resolve(given, dice).outcome))
        else:
            return Odds({})
        keys = dict.fromkeys([*(outcome.key for outcome in self.outcomes), *odds.chances])
        return odds._replace(chances={k: odds.chances[k] for k in keys if odds.chances.get(k)})

    def outcome(self, key: str) -> Outcome:
        """A key that is not declared, such as none at all, reads as the rule's title."""
        found = (outcome for outcome in self.outcomes if outcome.key == key)
        return next(found, Outcome(0, key, self.title))

    def heading(self, result: Result) -> str:
        return result.heading or self.outcome(result.outcome).label


AnyRule: TypeAlias = Rule[Any]
