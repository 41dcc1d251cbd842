// Runs Python in Pyodide under Node. The one argument is the job that pyodide.py describes.
import { pathToFileURL } from "node:url";

const job = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${job.pyodide}/pyodide.mjs`));
const pyodide = await loadPyodide({
  stdLibURL: job.library,
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONINSPECT: "" },
});

for (const [inside, root] of Object.entries(job.mounts)) {
  pyodide.FS.mkdirTree(inside);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, inside);
}

pyodide.runPython(`
def run(code):
    import sys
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
