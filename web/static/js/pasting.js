// A copied forum page keeps its links only in its HTML: the plain text has just their captions.

const isOurs = (anchor) => /(r\/#|r%2F%23)[0-9A-Za-z]{20}/i.test(anchor.getAttribute("href"));

/** In a box marked data-links, pastes the page's text with those addresses spelled out. */
export function pasteLinks(event) {
  const { target: box, clipboardData } = event;
  if (!box.matches?.("[data-links]")) return;
  // A parsed document runs and loads nothing, but its styles would trouble the security policy.
  const html = clipboardData.getData("text/html").replace(/(<\/?|\s)style(?=[\s=>])/gi, "$1x-style");
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const anchors = [...body.querySelectorAll("a[href]")].filter(isOurs);
  if (!anchors.length) return;
  for (const anchor of anchors) anchor.textContent = ` ${anchor.getAttribute("href")} `;
  for (const unseen of body.querySelectorAll("x-style, script")) unseen.remove();
  for (const block of body.querySelectorAll("br, p, div, li, tr, blockquote")) block.after("\n");
  const text = body.textContent.replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "));
  event.preventDefault();
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
