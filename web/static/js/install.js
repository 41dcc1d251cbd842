// Chromium lets a page offer installation with a button of its own.

const html = document.documentElement;
let offer = null;

function hold(event) {
  offer = event;
  html.toggleAttribute("data-installable", Boolean(offer));
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  hold(event);
});

export function install() {
  offer?.prompt();
  hold(null); // An offer can be taken up only once.
}
