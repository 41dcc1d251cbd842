"""A GM writes house rules, and a player with empty storage takes them on."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_accessible import Audit
from tests.browser.visit import clipboard, go, tap


def test_from_the_editor_to_another_table(profile):
    gm = profile().open("dq/house/")
    tap(gm, "New check")
    gm.locator("#definition-name").fill("Forage")
    gm.get_by_label("Up to").first.fill("@skill-10")
    expect(gm.locator("[data-flaws]")).to_contain_text("Gap: 41 to 50 has no outcome.")
    gm.get_by_label("Totals from").last.fill("@skill-9")
    expect(gm.locator("[data-flaws]")).to_contain_text("No gaps")
    expect(gm.get_by_role("row", name="Success")).to_contain_text("40%")
    tap(gm, "Save check", "New table")
    sheet = "Weather;\r\nd6;Result\r\n1–6;1d1 rosé cloud\r\n".encode("cp1252")
    file = {"name": "sky.csv", "mimeType": "text/csv", "buffer": sheet}
    gm.get_by_label("Load a file").set_input_files(file)
    expect(gm.get_by_role("row", name="1–6")).to_contain_text("rosé cloud")
    tap(gm, "Save table", "Share house rules", "Copy link")

    player = profile().open(clipboard(gm))
    tap(player, "Add to My campaign")
    go(player, "dq/house/")
    tap(player, "Weather 1d6, 1 entry")
    expect(player.locator(".card-heading")).to_have_text("1 rosé cloud")
    player.get_by_role("button", name="Forage 1d100").tap()
    tap(player, "Real dice")
    player.get_by_label("Roll a d100").fill("40")
    tap(player, "Enter")
    expect(player.locator("[data-outcome] .card-heading")).to_contain_text("Success")


def test_the_editors_and_a_comparison_are_accessible(profile):
    audit = Audit(profile)
    page = go(audit.page, "dq/house/")
    released = Path(__file__).with_name("house-rules-1.json")
    page.get_by_label("Add from a file").set_input_files(released)
    audit("house rules that have arrived")
    tap(page, "Add to My campaign", "Back to house rules", "Edit Herb search")
    audit("the check editor")
    tap(page, "Back without saving", "Edit Road")
    audit("the table editor")
    tap(go(page, "dq/"), "New fight")
    page.locator(".fight-menu summary").tap()
    tap(page, "Random tables", "Road")
    expect(page.get_by_role("dialog").locator(".card")).to_be_visible()
    audit("a table rolled over a fight")
    go(page, "roll/#2d6;1d12")
    page.get_by_text("More keys").tap()
    tap(page, "Compare", "Table", "One more")
    page.get_by_label("Compared with").fill("1d10x10")
    audit("a comparison, with a mistake")
    assert not audit.faults, "\n".join(audit.faults)
