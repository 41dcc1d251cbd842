// The chosen theme. early.js reads the choice back before a page is drawn.

const KEY = "rollbook-theme";

function apply(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
  markTheme();
}

/** "light", "dark", or "" to follow the device. */
export function chooseTheme(theme) {
  apply(theme);
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // With storage switched off, the choice lasts for this visit.
  }
}

export function markTheme() {
  const theme = document.documentElement.dataset.theme ?? "";
  for (const button of document.querySelectorAll('[data-app="theme"]')) {
    button.setAttribute("aria-pressed", button.value === theme);
  }
}

addEventListener("storage", ({ key, newValue }) => key === KEY && apply(newValue));
