// Runs Python in Pyodide under Node. The one argument is the job that pyodide.py describes.
import { pathToFileURL } from "node:url";

// Node would otherwise print the line that threw, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const job = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${job.pyodide}/pyodide.mjs`));
const pyodide = await loadPyodide({
  stdLibURL: job.stdlib,
  // Bytecode without the columns of each instruction is a fifth smaller. Lines are kept.
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONINSPECT: "", PYTHONNODEBUGRANGES: "1" },
});

for (const [inside, root] of Object.entries(job.mounts)) {
  pyodide.FS.mkdirTree(inside);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, inside);
}

pyodide.runPython(`
def run(code):
    import gc, sys
    gc.enable()
    try:
        exec(code, {"__name__": "__main__"})
    except SystemExit as stop:
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
            return 1
        return int(stop.code or 0)
    except BaseException:
        import traceback
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
    return 0
`);
process.exitCode = pyodide.globals.get("run")(job.code);
