import re
import shlex
from pathlib import Path

import pytest

from rollbook.cli import main
from rollbook.site import rulings

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
COMMANDS = [
    line
    for text in PAGES.values()
    for line in re.findall(r"^rollbook ((?:rule|roll|odds) [^…\n]*)$", text, re.M)
]


def test_the_readme_shows_what_its_command_prints(capsys):
    command, shown = re.search(
        r"\$ rollbook (.*?)\n(.*?)```", PAGES[ROOT / "README.md"], re.S
    ).groups()
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out.startswith(shown.removesuffix("…\n"))


@pytest.mark.parametrize("command", sorted(COMMANDS))
def test_a_command_in_the_docs_runs(command):
    assert main(shlex.split(command, comments=True)) == 0


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    for path, text in PAGES.items():
        for target, heading in re.findall(r"\]\(([\w./-]+\.\w+)(?:#([\w-]+))?\)", text):
            assert (path.parent / target).exists(), (path.name, target)
            headings = re.findall(r"^#+ (.*)", PAGES.get(path.parent / target, ""), re.M)
            assert heading in ["", *(each.lower().replace(" ", "-") for each in headings)]
        assert path.name == "README.md" or f"(docs/{path.name})" in PAGES[ROOT / "README.md"]


def test_the_page_of_rulings_is_current():
    assert PAGES[ROOT / "docs" / "rulings.md"] == rulings.markdown()
