"""Run inside Pyodide: replaces each source under /job with its bytecode."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# The header marks the bytecode as having no source to be checked against.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

# Python keeps a second function beside each annotated one. Pyodide's own code reads those.
KEEPS_ANNOTATIONS = ("_pyodide/", "pyodide/")


def drop_annotations(tree: ast.AST) -> None:
    """Those of classes stay: they are a NamedTuple's fields."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None


def compile_folder(folder: Path) -> None:
    for path in list(folder.rglob("*.py")):
        name = path.relative_to(folder).as_posix()
        source = path.read_bytes()
        tree = ast.parse(source, name)
        if b"->" in source and not name.startswith(KEEPS_ANNOTATIONS):
            drop_annotations(tree)
        code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
        path.write_bytes(HEADER + marshal.dumps(code))


if __name__ == "__main__":
    compile_folder(Path("/job"))
