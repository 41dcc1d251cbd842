// Stands in for pyodide.mjs, so that PyScript starts Pyodide on the site's bytecode.
import { boot, fetchOk } from "./boot.js";
import { APP, ROOT, RUNTIME } from "./site.js";
import { abandonSnapshot, snapshotOptions } from "./snapshot.js";
import { progress } from "./status.js";

// Near enough for a progress bar.
const DOWNLOAD_BYTES = 11e6;

/** The service worker keeps the site's files, with the zips unpacked. */
const held = navigator.serviceWorker?.controller?.scriptURL === `${ROOT}sw.js`;
let downloaded = 0;

async function download(url) {
  const reader = (await fetchOk(url)).body.getReader();
  const parts = [];
  for (let part; !(part = await reader.read()).done; ) {
    parts.push(part.value);
    downloaded += part.value.length;
    progress(0.9 * Math.min(1, downloaded / DOWNLOAD_BYTES));
  }
  return parts;
}

async function unpacked(url) {
  const [parts] = await Promise.all([download(`${url}.xz`), import("./vendor/unpack.js")]);
  return globalThis.unpack(new Response(new Blob(parts)));
}

async function libraryAddress() {
  const url = `${RUNTIME}library.zip`;
  if (held) return url;
  // Pyodide reports no progress, so its WebAssembly is read into the HTTP cache first.
  const [library] = await Promise.all([unpacked(url), download(`${RUNTIME}pyodide.asm.wasm`)]);
  return URL.createObjectURL(library);
}

/** Pyodide only warns of WebAssembly that will not load, and then waits for ever. */
function refusal() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const instantiated = instantiateStreaming(...given);
      instantiated.catch(reject);
      return instantiated;
    };
  });
}

async function start(options) {
  const library = libraryAddress();
  const code = (held ? fetchOk : unpacked)(`${APP}rollbook.zip`);
  const pyodide = await Promise.race([refusal(), boot({ app: APP, runtime: RUNTIME, library, code }, options)]);
  URL.revokeObjectURL(await library);
  return pyodide;
}

async function load() {
  try {
    return await start(held ? snapshotOptions() : {});
  } catch (error) {
    if (await abandonSnapshot()) return start({});
    throw error;
  }
}

let loading;

/** The one interpreter. Asking early lets it load while PyScript itself does. */
export const loadPyodide = () => (loading ??= load());
