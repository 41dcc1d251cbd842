// Stands in for pyodide.mjs, so that PyScript starts Pyodide on the site's bytecode.
import { APP, RUNTIME } from "./site.js";
import { progress } from "./status.js";

// Near enough for a progress bar.
const DOWNLOAD_BYTES = 12.8e6;

async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** Pyodide reports no progress, so a first visit reads the large files into the HTTP cache first. */
async function download() {
  let bytes = 0;
  const read = async (name) => {
    const reader = (await fetchOk(RUNTIME + name)).body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      bytes += part.value.length;
      progress(Math.min(0.9, (0.9 * bytes) / DOWNLOAD_BYTES));
    }
  };
  await Promise.all(["pyodide.asm.wasm", "library.zip"].map(read));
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

async function load() {
  const code = fetchOk(`${APP}rollbook.zip`).then((response) => response.arrayBuffer());
  const data = fetchOk(`${APP}data.json`).then((response) => response.json());
  const emscripten = import(`${RUNTIME}pyodide.asm.mjs`);
  const [{ loadPyodide }] = await Promise.all([
    import(`${RUNTIME}pyodide.mjs`),
    navigator.serviceWorker?.controller || download(),
  ]);
  const started = loadPyodide({
    indexURL: RUNTIME,
    stdLibURL: `${RUNTIME}library.zip`,
    createPyodideModule: async (settings) => (await emscripten).default(settings),
  });
  const [pyodide] = await Promise.race([Promise.all([started, code, data]), refusal()]);
  const { FS } = pyodide;
  FS.mkdirTree("/app/web/samples");
  FS.writeFile("/app/pysrc.zip", new Uint8Array(await code));
  for (const [path, text] of Object.entries(await data)) FS.writeFile(`/app/web/${path}`, text);
  // With the working folder off the path, PyScript's package comes from bytecode, not from the
  // source that it writes there.
  pyodide.runPython("import sys; sys.path.remove(''); sys.path.append('/app/pysrc.zip')");
  return pyodide;
}

let loading;

/** The one interpreter. Asking early lets it load while PyScript itself does. */
export const loadPyodide = () => (loading ??= load());
