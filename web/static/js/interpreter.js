// Stands in for pyodide.mjs, so that PyScript starts Pyodide on the site's bytecode.
import { APP, ROOT, RUNTIME } from "./site.js";
import { progress } from "./status.js";

// Near enough for a progress bar.
const DOWNLOAD_BYTES = 11e6;

/** The service worker keeps the site's files, with the zips unpacked. */
const held = navigator.serviceWorker?.controller?.scriptURL === `${ROOT}sw.js`;
let downloaded = 0;

async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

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

async function startPyodide() {
  const emscripten = import(`${RUNTIME}pyodide.asm.mjs`);
  const [{ loadPyodide }, stdLibURL] = await Promise.all([import(`${RUNTIME}pyodide.mjs`), libraryAddress()]);
  const createPyodideModule = async (settings) => (await emscripten).default(settings);
  const pyodide = await Promise.race([refusal(), loadPyodide({ indexURL: RUNTIME, stdLibURL, createPyodideModule })]);
  URL.revokeObjectURL(stdLibURL);
  return pyodide;
}

async function load() {
  const [pyodide, code, data] = await Promise.all([
    startPyodide(),
    (held ? fetchOk : unpacked)(`${APP}rollbook.zip`).then((zip) => zip.arrayBuffer()),
    fetchOk(`${APP}data.json`).then((response) => response.json()),
  ]);
  const { FS } = pyodide;
  FS.mkdirTree("/app/web/samples");
  FS.writeFile("/app/pysrc.zip", new Uint8Array(code), { canOwn: true });
  for (const [path, text] of Object.entries(data)) FS.writeFile(`/app/web/${path}`, text);
  // With the working folder off the path, PyScript's package comes from bytecode, not from the
  // source that it writes there.
  pyodide.runPython("import sys; sys.path.remove(''); sys.path.append('/app/pysrc.zip')");
  return pyodide;
}

let loading;

/** The one interpreter. Asking early lets it load while PyScript itself does. */
export const loadPyodide = () => (loading ??= load());
