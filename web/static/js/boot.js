// Starts Pyodide with the app's files in place. It needs no page, so a worker can do it too.

// With the working folder off the path, PyScript's package comes from bytecode, not from the source
// that it writes there. A snapshot has the app on its path already.
const SET_PATH = `import sys
sys.path[:] = dict.fromkeys(filter(None, [*sys.path, "/app/pysrc.zip"]))`;

export async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function interpreter(runtime, library, options) {
  const emscripten = import(`${runtime}pyodide.asm.mjs`);
  const [{ loadPyodide }, stdLibURL, { prepare, ...more }] = await Promise.all([import(`${runtime}pyodide.mjs`), library, options]);
  const createPyodideModule = async (settings) => {
    const made = await (await emscripten).default(settings);
    await prepare?.(made);
    return made;
  };
  return loadPyodide({ indexURL: runtime, stdLibURL, createPyodideModule, ...more });
}

/**
 * `library` is an address, and `code` the app's zip. `options` are Pyodide's, and `prepare`, which
 * is given the module before Python runs. Each may be a promise.
 */
export async function boot({ app, runtime, library, code }, options) {
  const [pyodide, zip, data] = await Promise.all([
    interpreter(runtime, library, options),
    code.then((file) => file.arrayBuffer()),
    fetchOk(`${app}data.json`).then((response) => response.json()),
  ]);
  const write = (path, bytes) => pyodide.FS.writeFile(`/app/${path}`, bytes, { canOwn: true });
  pyodide.FS.mkdirTree("/app/web/samples");
  write("pysrc.zip", new Uint8Array(zip));
  for (const [path, text] of Object.entries(data)) write(`web/${path}`, new TextEncoder().encode(text));
  pyodide.runPython(SET_PATH);
  return pyodide;
}
