from playwright.sync_api import expect

from tests.browser.visit import PHONE, go, settle
from tests.links.browsing import copied, fill, tap, throw


def test_a_character_is_made_on_a_phone_defends_by_post_heals_and_advances(profile):
    page = profile(size=PHONE).open("wq/")
    tap(page, "New character", "Tamsin")
    tap(page, "Barbed knife")
    page.get_by_label("Called before the roll").select_option("critical")
    tap(settle(page), "By post", "Post it half done")
    throw(page, "6 4 2 3")
    attack = copied(page)

    go(page, "wq/")
    tap(page, "New character", "Spend points")
    fill(page, "Name", "Garrick")
    tap(page, "Next")
    page.get_by_role("button", name="Strength: one more").tap()
    expect(page.locator("#stage-status")).to_have_text("1 point too many")
    page.get_by_role("button", name="Logic: one less").tap()
    tap(settle(page), "Next", "Add skill")
    fill(page, "Name", "Axe")
    fill(page, "Level", "6")
    page.get_by_role("dialog").get_by_label("A combat skill").check()
    tap(settle(page), "Done", "Next", "Finish")
    expect(page.get_by_label("HP left", exact=True)).to_have_value("156")
    sheet = page.url

    go(page, attack)
    expect(page.locator(".card-heading")).to_have_text("8 successes")
    page.get_by_label("Character", exact=True).select_option(label="Garrick")
    expect(page.get_by_label("Defender’s level", exact=True)).to_have_value("6")
    throw(page, "6 4 14")
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", "critical")
    tap(page, "Apply to Garrick: Take 48 damage", "Apply to Garrick: Bleeds for 24")

    go(page, sheet)
    tap(page, "Suffer a turn", "Apply")
    expect(page.get_by_label("HP left", exact=True)).to_have_value("84")
    page.get_by_role("button", name="Edit Bleeding").tap()
    tap(settle(page), "Remove", "Heal")
    fill(page, "HP healed", "30")
    tap(page, "Apply", "Gain a level")
    expect(page.get_by_role("dialog")).to_contain_text("A new rank: Adept")
    tap(page, "Apply")
    expect(page.get_by_label("HP left", exact=True)).to_have_value("114")
    expect(page.get_by_role("button", name="Axe: dice")).to_have_text("3d6")
