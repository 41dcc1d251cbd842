// Copying, sharing and saving. Browsers allow the first two only inside the tap itself.
import { flash } from "./status.js";

/** The way that still works on plain http, where there is no navigator.clipboard. */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style.cssText = "position: fixed; top: 0; opacity: 0; font-size: 16px";
  // Everything outside an open dialog is inert, and cannot be selected.
  (focused?.closest("dialog") ?? document.body).append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}

export async function copy(text) {
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(text).then(() => true, () => copyBySelecting(text))
    : copyBySelecting(text);
  if (copied) flash("Copied");
  else prompt("This browser will not copy by itself. Copy this:", text);
}

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}

/** Shares text, as a file if it has a name. Without a share sheet it is copied or downloaded. */
export async function share(text, name) {
  const data = name ? { files: [new File([text], name, { type: "text/plain" })] } : { text };
  const otherwise = () => (name ? download(name, text, "text/plain") : copy(text));
  if (!navigator.canShare?.(data)) return otherwise();
  await navigator.share(data).catch((error) => error.name === "AbortError" || otherwise());
}
