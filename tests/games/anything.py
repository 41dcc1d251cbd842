"""Inputs for any rule, drawn from what its fields allow."""

from fractions import Fraction

from rollbook.rules.inputs import Several


def some_inputs(rule, random):
    """Its example, with about a third of the inputs changed, or six of a long form."""
    fields = rule.inputs.declared
    share = min(0.35, 6 / max(1, len(fields)))
    changed = {name: field for name, field in fields.items() if random.random() < share}
    raw = {**rule.example, **{name: some_value(field, random) for name, field in changed.items()}}
    for name, field in fields.items():
        if isinstance(field, Several) and field.follows and name in raw:
            raw[name] = raw[name][: len(raw.get(field.follows, fields[field.follows].default))]
    return raw


def some_value(field, random):
    if field.kind in ("number", "amount"):
        near = min(max((field.default or 0) + random.randint(-5, 20), field.low), field.high)
        value = random.choice([field.low, field.high, near, near, near, field.default])
        return float(value) if isinstance(value, Fraction) else value
    if field.kind == "tick":
        return random.random() < 0.5
    if field.kind in ("choice", "switch"):
        return random.choice(list(field.options))
    if field.kind in ("several", "rows"):
        count = random.randint(field.least, min(field.most, field.least + 3))
        return [some_item(field, random) for _ in range(count)]
    is_dice = type(field).__name__ == "DiceText"
    return random.choice(["1d4", "2d6-3", "1d10!", "0"] if is_dice else ["", "Hild", "<b>"])


def some_item(field, random):
    if field.kind == "several":
        return some_value(field.of, random)
    return {name: some_value(each, random) for name, each in field.row.declared.items()}
