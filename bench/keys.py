"""From a key in the roller's field to the frame that shows it, and stalls while odds are worked."""

from statistics import median

from tests.browser.look import looking
from tests.browser.visit import settle

TEXTS = {
    "everyday": "4d6kh3+1d20+5",
    "exploding and kept": "20d10!kh5+10d10!!kh5",
    "long sums": "100d100+100d20",
    "estimated": "9999d1000000",
    "past a limit": "999999999d6",
}
BETWEEN_KEYS_MS = 120

# A key's time counts from when it was pressed, so it includes any wait for earlier odds.
# It ends when no key is waiting: a page that falls behind the typist shows in every key.
# A message posted from a frame arrives once that is drawn. A timer would queue behind the odds.
WATCH_KEYS = """() => {
    const frame = () => new Promise(requestAnimationFrame);
    const drawn = () => new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
    });
    const time = async (pressed) => {
        do await frame(); while (document.documentElement.hasAttribute("data-busy"));
        await drawn();
        return performance.now() - pressed;
    };
    let pressed;
    window.keyTimes = [];
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    addEventListener("input", () => pressed && keyTimes.push(time(pressed)));
    addEventListener("keyup", () => (pressed = null));
}"""
AWAIT_ODDS = """async () => {
    const times = await Promise.all(keyTimes.splice(0));
    const start = performance.now();
    let [last, stall] = [start, 0];
    while (document.querySelector(".roller-odds[aria-busy=true]")) {
        await new Promise(requestAnimationFrame);
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
    }
    return { times, stall, odds: last - start };
}"""


def typed(page, text):
    """At a typist's pace, so that each key meets the odds of the text before it still running."""
    page.get_by_label("Dice to roll").fill("")
    settle(page).keyboard.type(text, delay=BETWEEN_KEYS_MS)
    found = page.evaluate(AWAIT_ODDS)
    return median(found["times"]), max(found["times"]), found["odds"], found["stall"]


def main():
    print("Milliseconds: the median and the slowest key; after the last key, the wait for the odds")
    print("and the longest gap between frames meanwhile")
    with looking() as profile:
        for rate, speed in ((1, "Full speed"), (4, "4× slower")):
            print(f"{speed:20}{'median':>8}{'slowest':>8}{'odds':>8}{'gap':>8}")
            page = profile.open("roll/")  # A page of its own, for cold caches.
            page.evaluate(WATCH_KEYS)
            throttle = profile.context.new_cdp_session(page)
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            for name, text in TEXTS.items():
                figures = "".join(f"{each:8.0f}" for each in typed(page, text))
                print(f"{name:20}{figures}", flush=True)
            page.close()


if __name__ == "__main__":
    main()
