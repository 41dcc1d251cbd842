// Starts PyScript, or says why it cannot be started.
import { loadPyodide } from "./interpreter.js";
import { APP, ROOT, RUNTIME } from "./site.js";
import { fail } from "./status.js";

const PLUGINS = ["codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal"];

const MAIN = `
try:
    from rollbook.browser.main import visit
    await visit()
except Exception:
    import pyscript, traceback
    pyscript.window.rollbook.fail(traceback.format_exc())
`;

function lacking() {
  if (typeof WebAssembly !== "object") return "wasm";
  if (!globalThis.indexedDB) return "storage";
  return null;
}

export async function startPython() {
  if (lacking()) return fail(lacking());
  const script = Object.assign(document.createElement("script"), {
    type: "py",
    textContent: MAIN,
  });
  const plugins = PLUGINS.map((name) => `!${name}`);
  script.setAttribute("config", JSON.stringify({ interpreter: `${APP}js/main.js`, plugins }));
  // MicroPython is not used, but would load the plug-ins unless it were told the same.
  const unused = Object.assign(document.createElement("mpy-config"), { hidden: true });
  unused.textContent = JSON.stringify({ plugins });
  document.body.append(script, unused);
  try {
    await Promise.all([loadPyodide(), import(`${RUNTIME}pyscript/core.js`)]);
  } catch (error) {
    // Either the browser lacks what Pyodide was built with, or the file is damaged.
    fail(error instanceof WebAssembly.CompileError || error instanceof SyntaxError ? "old" : "broken", error);
  }
}

/** PyScript makes an empty database for each address that it has had an interpreter from. */
export async function dropLeftovers() {
  for (const { name } of (await indexedDB.databases?.()) ?? []) {
    if (name.includes(`${ROOT}assets/`) && !name.includes(APP)) indexedDB.deleteDatabase(name);
  }
}
