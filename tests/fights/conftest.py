from pathlib import Path

import pytest

import rollbook.games


@pytest.fixture
def brawl_on_the_shelf(monkeypatch):
    shelf = [*rollbook.games.__path__, str(Path(__file__).with_name("games"))]
    monkeypatch.setattr(rollbook.games, "__path__", shelf)
