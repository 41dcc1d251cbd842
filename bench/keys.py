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

# Each key comes at a typist's pace, so that it meets the odds of the text before it still running.
# Its time counts from when it was due: waiting for a slice of those odds is part of it.
TIME_KEYS = """async ([text, pace]) => {
    const field = () => document.getElementById("dice-text");
    const frame = () => new Promise(requestAnimationFrame);
    const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const times = [];
    for (let length = 1; length <= text.length; length++) {
        const [typed, due] = [text.slice(0, length), performance.now() + pace];
        await after(pace);
        field().value = typed;
        field().dispatchEvent(new InputEvent("input", { bubbles: true }));
        do await frame(); while (document.documentElement.hasAttribute("data-busy"));
        await after(0);
        times.push(performance.now() - due);
    }
    const start = performance.now();
    let [last, stall] = [start, 0];
    while (document.querySelector(".roller-odds[aria-busy=true]")) {
        await frame();
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
    }
    return { times, stall, odds: last - start };
}"""


def main():
    print("Milliseconds: the median and the slowest key; after the last key, the wait for the odds")
    print("and the longest gap between frames meanwhile")
    print(f"{'':20}{'full speed':>30}{'4× slower':>30}")
    with looking() as profile:
        rows = dict.fromkeys(TEXTS, "")
        for rate in (1, 4):
            page = profile.open("roll/")  # A page of its own, for cold caches.
            throttle = profile.context.new_cdp_session(page)
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            for name, text in TEXTS.items():
                found = settle(page).evaluate(TIME_KEYS, [text, BETWEEN_KEYS_MS])
                figures = median(found["times"]), max(found["times"]), found["odds"], found["stall"]
                rows[name] += "  " + "".join(f"{each:7.0f}" for each in figures)
            page.close()
    for name, row in rows.items():
        print(f"{name:20}{row}")


if __name__ == "__main__":
    main()
