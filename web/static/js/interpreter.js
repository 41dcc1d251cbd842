// Stands in for pyodide.mjs, so that PyScript starts Pyodide on the site's bytecode.
import { APP, RUNTIME } from "./site.js";
import { progress } from "./status.js";

const WASM_BYTES = 9.6e6;
const LIBRARY_BYTES = 5.2e6;

export async function fetchOk(url) {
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
      progress(Math.min(0.9, (0.9 * bytes) / (WASM_BYTES + LIBRARY_BYTES)));
    }
  };
  await Promise.all(["pyodide.asm.wasm", "library.zip"].map(read));
}

async function load() {
  const code = fetchOk(`${APP}rollbook.zip`).then((response) => response.arrayBuffer());
  const data = fetchOk(`${APP}data.json`).then((response) => response.json());
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${RUNTIME}pyodide.mjs`),
    import(`${RUNTIME}pyodide.asm.mjs`),
    navigator.serviceWorker?.controller || download(),
  ]);
  const pyodide = await loadPyodide({
    indexURL: RUNTIME,
    stdLibURL: `${RUNTIME}library.zip`,
    createPyodideModule,
  });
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
