import pytest

from rollbook.games import rulebook
from rollbook.rules.search import Index


def found(game, words):
    return [entry.id for _, entry in Index(rulebook(game).entries.values()).find(words)]


@pytest.mark.parametrize(
    ("game", "words", "rule"),
    [
        ("dq", "swimming", "dq.swim"),
        ("dq", "swimmi", "dq.swim"),
        ("dq", "How do I climb a wall?", "dq.climb"),
        ("dq", "PERC", "dq.perception"),
        ("dq", "improve armor", "dq.improve_armor"),
        ("rq", "falling", "rq.fall"),
        ("rq", "shooting into a crowd", "rq.crowd_shot"),
        ("wq", "attacks", "wq.attack"),
    ],
)
def test_a_players_words_put_the_rule_first(game, words, rule):
    assert found(game, words)[0] == rule


@pytest.mark.parametrize("words", ["", "   ", "?!", "climb zeppelin"])
def test_words_that_no_entry_has_find_nothing(words):
    assert found("dq", words) == []


@pytest.mark.parametrize("game", ["dq", "rq", "qstar", "wq"])
def test_every_entry_is_found_by_its_title(game):
    entries = rulebook(game).entries.values()
    index = Index(entries)
    for entry in entries:
        assert entry.id in [each.id for _, each in index.find(entry.title)[:5]]
