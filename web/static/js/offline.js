// The service worker's other half: whether the site is ready offline, updates and repair.
import { enqueue } from "./queue.js";
import { BUILD, ROOT } from "./site.js";
import { keepSnapshot } from "./snapshot.js";
import * as status from "./status.js";

const html = document.documentElement;
const workers = navigator.serviceWorker;
const HOUR = 3600e3;

let registration;
let accepted = false;
let lastChecked = Date.now();

/** The stylesheet shows the words for each state: saving, ready, failed or unavailable. */
function setState(state) {
  html.dataset.offline = state;
  html.toggleAttribute("data-offline-ready", state === "ready");
}

/** Python first saves whatever it still has in hand. */
function restart() {
  if (html.hasAttribute("data-ready")) enqueue(() => location.reload());
  else location.reload();
}

function offer() {
  html.toggleAttribute("data-update-ready", true);
  status.show("update");
}

/** Has the worker make sure of its files, since a browser may drop a cache at any time. */
function audit() {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    port1.close();
    setState(data.complete ? "ready" : "failed");
    if (data.build !== BUILD) offer();
    else if (data.complete && workers.controller) keepSnapshot();
  };
  registration.active.postMessage({ build: BUILD }, [port2]);
}

/** Resolves to whether a worker got all of its files. */
function installed(worker) {
  return new Promise((resolve) => {
    worker.addEventListener("statechange", () => resolve(worker.state !== "redundant"), { once: true });
  });
}

async function watch(worker) {
  const isUpdate = Boolean(registration.active);
  const whole = await installed(worker);
  if (whole && isUpdate) offer();
  if (!whole && !isUpdate) setState("failed");
}

async function register() {
  registration = await workers.register(`${ROOT}sw.js`, { updateViaCache: "none" }).catch(() => null);
  // With no network, the worker that is there already will do.
  registration ??= workers.controller && (await workers.getRegistration(ROOT));
  if (!registration) return setState("failed");
  registration.onupdatefound = () => watch(registration.installing);
  if (registration.installing) watch(registration.installing);
  if (registration.active) audit();
  if (registration.active && registration.waiting) offer();
}

export function keepOffline() {
  if (!workers) return setState("unavailable");
  setState("saving");
  workers.addEventListener("controllerchange", () => (accepted ? restart() : audit()));
  addEventListener("online", () => html.dataset.offline === "failed" && register());
  // An installed app may stay open for weeks, and never load a page that would prompt a check.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - lastChecked < HOUR) return;
    lastChecked = Date.now();
    registration?.update().catch(() => {});
  });
  return register();
}

async function reachable() {
  const response = await fetch(`${ROOT}sw.js`, { cache: "no-store" }).catch(() => null);
  return Boolean(response?.ok);
}

export async function checkForUpdate() {
  status.flash("Looking for a new version…");
  if (!(await reachable())) return status.flash("The site cannot be reached. This version keeps working.");
  if (html.dataset.offline === "failed") await register();
  await registration?.update().catch(() => {});
  if (registration?.installing && !(await installed(registration.installing))) {
    return status.flash("The download did not finish. This version keeps working.");
  }
  if (!registration?.waiting && !html.hasAttribute("data-update-ready")) {
    return status.flash("This is the latest version.");
  }
  status.flash("");
  offer();
}

export function acceptUpdate() {
  accepted = true;
  if (registration?.waiting) registration.waiting.postMessage({ takeOver: true });
  else restart();
}

/** Clears the code and fetches it again. Characters are in IndexedDB, which this never touches. */
export async function repair() {
  if (!(await reachable())) {
    return status.flash("A repair downloads Rollbook again, and the site cannot be reached. Nothing was changed.");
  }
  status.flash("Repairing…");
  const own = await workers?.getRegistration(ROOT);
  if (own?.scope === ROOT) await own.unregister();
  const names = (await globalThis.caches?.keys()) ?? [];
  await Promise.all(names.filter((name) => name.startsWith(`rollbook ${ROOT} `)).map((name) => caches.delete(name)));
  // The HTTP cache may hold the damage too.
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  const assets = new Set(loaded.filter((url) => url.startsWith(`${ROOT}assets/`)));
  await Promise.allSettled([...assets].map(async (url) => (await fetch(url, { cache: "reload" })).blob()));
  location.reload();
}
