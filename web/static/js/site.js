// Where this build lives. Addresses are absolute, since the page's own changes as a visit goes on.

const meta = (name) => document.querySelector(`meta[name="rollbook-${name}"]`).content;

export const APP = new URL("../", import.meta.url).href;
export const ROOT = new URL("../../", APP).href;
export const RUNTIME = ROOT + meta("runtime");
export const BUILD = meta("build");
