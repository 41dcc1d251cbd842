// Keeps the screen on while the page holds an element marked data-awake.
import { onPaint } from "./paint.js";

let lock = null;
let changing = Promise.resolve();

async function change() {
  const wanted = !document.hidden && document.querySelector("[data-awake]");
  const held = lock && !lock.released;
  // A device that is low on power may refuse, and then the screen sleeps as it usually does.
  if (wanted && !held) lock = await navigator.wakeLock.request("screen").catch(() => null);
  if (!wanted && held) await lock.release();
}

export function watchWakefulness() {
  if (!navigator.wakeLock) return;
  const review = () => (changing = changing.then(change));
  onPaint(review);
  // A browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", review);
}
