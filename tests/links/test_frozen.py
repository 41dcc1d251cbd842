"""Links that were released must open for ever. `python -m tests.links.freeze` adds to the pins."""

import json
from collections import Counter

from rollbook.table.sharing import open_payload
from tests.links.freeze import frozen_codes, frozen_links, pins
from tests.links.support import all_rules


def test_every_number_has_one_meaning():
    keys = Counter(key for key, _ in pins())
    assert [key for key, count in keys.items() if count > 1] == []
    assert [key for key in keys if key.endswith(" 0") and "headline" not in key] == []


def test_no_pinned_code_or_default_has_changed():
    now = json.loads(json.dumps(dict(pins())))
    assert {key: now.get(key) for key in frozen_codes()} == frozen_codes()


def test_once_anything_is_pinned_everything_is():
    if frozen_codes():
        remedy = "run python -m tests.links.freeze"
        assert {key for key, _ in pins()} <= set(frozen_codes()), remedy
        assert {rule.id for rule in all_rules()} <= {each["rule"] for each in frozen_links()}, (
            remedy
        )


def test_frozen_links_open_as_they_did():
    for frozen in frozen_links():
        replay = open_payload(frozen["payload"])
        setup = replay.roll.setup
        assert (setup.rule.id, setup.who) == (frozen["rule"], "Hild")
        assert setup.given == setup.rule.inputs.parse(frozen["inputs"])
        assert replay.first == (frozen["outcome"], frozen["values"])
        # Correcting a rule is allowed: its line then gains "corrected": true.
        if not frozen.get("corrected"):
            assert (list(replay.roll.faces), replay.differs) == (frozen["faces"], False), frozen
