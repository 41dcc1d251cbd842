"""Ways to run a rule in a test."""

from rollbook.games import find_rule
from rollbook.rules.odds import tally
from rollbook.rules.roll import Setup, roll_typed


def given(rule_id, switches=None, /, **inputs):
    return find_rule(rule_id).inputs.parse(inputs, switches)


def roll(rule_id, faces=(), switches=None, /, **inputs):
    """The result from exactly these faces: one too many or too few is an error."""
    return roll_typed(Setup(find_rule(rule_id), given(rule_id, switches, **inputs)), faces).result


def odds(rule_id, switches=None, /, **inputs):
    return find_rule(rule_id).odds_for(given(rule_id, switches, **inputs)).chances


def enumerated(rule_id, switches=None, /, **inputs):
    """The odds found by running the real rule on every sequence of faces."""
    rule, values = find_rule(rule_id), given(rule_id, switches, **inputs)
    return tally(lambda dice: rule.resolve(values, dice).outcome)
