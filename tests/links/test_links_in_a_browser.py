"""A roll leaves one profile as a link, a post or a picture, and opens in another that is empty."""

import csv

from playwright.sync_api import expect

from tests.browser.visit import PHONE, go, settle
from tests.links.browsing import copied, fill, offline, paste, stored, tap

_COPY_PAGE = """(html) => {
  document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/html", html);
    event.clipboardData.setData("text/plain", "Climb Rollbook");
    event.preventDefault();
  }, { once: true });
  document.execCommand("copy");
}"""


def result(page):
    card = page.locator(".card").first
    return card.get_attribute("data-outcome"), card.locator(".dice, .working").all_inner_texts()


def test_a_roll_is_shared_and_replayed_online_and_offline(profile):
    roller = profile().open("rq/rules/contest/")
    roller.locator('[id="tray-form-names.0"]').fill("<b>Hild</b> @everyone")
    tap(roller, "Roll")
    rolled, address = result(roller), copied(roller)
    tap(roller, "Share", "BBCode")
    picture = roller.locator(".qr").screenshot()
    roller.keyboard.press("Escape")
    expect(roller.locator("dialog")).to_have_count(0)
    post = copied(roller, "Copy post")
    assert post.endswith(f"self-rolled) [url={address}]Rollbook[/url]")
    assert "@everyone" not in post

    stranger = profile(size=PHONE, worker=True)
    reader = stranger.open(address)
    assert result(reader) == rolled
    expect(reader.locator(".facts").first).to_contain_text("<b>Hild</b> @everyone")
    expect(reader.locator(".facts").last).to_contain_text("opponents lose 10 per 10")
    expect(reader.locator('[data-chance="side_1"]')).to_be_visible()
    expect(reader.locator('[data-mark="self"]')).to_contain_text("cannot show")

    offline(stranger, reader)
    reader = stranger.open(address)
    assert result(reader) == rolled
    assert result(paste(reader, f"Hild wrote:\n{post[:-40]}\n{post[-40:]}.")) == rolled
    go(reader, "open/")
    files = {"name": "code.png", "mimeType": "image/png", "buffer": picture}
    reader.get_by_label("Read one from a picture").set_input_files({**files, "buffer": b"words"})
    expect(reader.get_by_role("alert")).to_contain_text("No QR code")
    reader.get_by_label("Read one from a picture").set_input_files(files)
    expect(reader).to_have_url(address)
    assert result(settle(reader)) == rolled
    expect(go(reader, address[:-3]).get_by_role("alert")).to_contain_text("cut short")
    assert stored(reader) == []

    tap(go(reader, address), "Roll this myself")
    expect(reader.locator('[id="tray-form-skills.0"]')).to_have_value("117")
    reader.locator("#own-roll button.roll").tap()
    expect(reader.locator(".card")).to_have_count(2)
    assert len(stored(settle(reader))) == 1


def test_the_log_is_filtered_posted_and_exported(visit):
    page = visit("dq/rules/climb/")
    tap(page, "Roll", "Roll again")
    go(page, "rq/rules/contest/")
    tap(page, "Roll", "Reroll: Hero Point")
    fill(page, "What allows it", "=Luck")
    tap(page, "Reroll")
    go(page, "log/")
    expect(page.locator(".entry").first).to_contain_text("reroll: =Luck")
    page.get_by_text("Filter", exact=True).tap()
    page.get_by_label("Game").select_option("dq")
    expect(page.locator(".entry")).to_have_count(2)
    with page.expect_download() as download:
        tap(page, "Export CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row["Game"], row["Roll"]) for row in rows] == [("DragonQuest", "Climb")] * 2
    for box in page.get_by_role("checkbox").all():
        box.check()
    tap(settle(page), "Post 2 rolls")
    post = copied(page, "Copy post")
    assert [line.split()[-1] for line in post.splitlines()] == [row["Link"] for row in rows]
    expect(paste(page, post).locator("#thread-found")).to_have_text("2 rolls found")

    # As a forum shows them: the text that is copied has no address in it.
    forum = "<style>p{}</style>" + "".join(
        f'<p style="color:red">Climb <a href="{row["Link"]}">Rollbook</a></p>' for row in rows
    )
    go(page, "log/")
    go(page, "open/").evaluate(_COPY_PAGE, forum)
    page.locator("#pasted").press("Control+V")
    expect(page.locator("#pasted")).to_have_value("".join(f"Climb {r['Link']}\n" for r in rows))
