// Keeps the screen on while the page holds an element marked data-awake.

let lock = null;
let changing = Promise.resolve();

async function change() {
  const wanted = !document.hidden && document.querySelector("[data-awake]");
  const held = lock && !lock.released;
  // A device that is low on power may refuse, and then the screen sleeps as it usually does.
  if (wanted && !held) lock = await navigator.wakeLock.request("screen").catch(() => null);
  if (!wanted && held) await lock.release();
}

export function stayAwakeIfAsked() {
  if (navigator.wakeLock) changing = changing.then(change);
}

// A browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", stayAwakeIfAsked);
