"""Compiles the program SOURCE into FOLDER/main.pyc, and copies its own modules there.

A run then no longer depends on files that the user may edit. Prints three lines: the real
interpreter, its kind, and the modules worth loading once for all cases. For a traced build, a
third argument is the text of tracing.py.
"""

from __future__ import annotations

import ast
import importlib.util
import marshal
import os
import shutil
import sys

# Modules that do nothing at import that a case could notice, such as reading the input.
PRELOADABLE = {
    *("argparse", "array", "bisect", "cmath", "collections", "contextlib", "copy", "dataclasses"),
    *("datetime", "decimal", "enum", "fractions", "functools", "graphlib", "hashlib", "heapq"),
    *("itertools", "json", "math", "operator", "pathlib", "pprint", "queue", "random", "re"),
    *("statistics", "string", "struct", "threading", "time", "traceback", "types", "typing"),
    *("atcoder", "more_itertools", "networkx", "numba", "numpy", "scipy", "sortedcontainers"),
    *("sympy", "paintfuzz_tracing"),
}


def imports(tree: ast.AST) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            names.add(node.module)
    return names


def parse(path: str) -> ast.Module:
    with open(path, "rb") as source:
        return ast.parse(source.read(), path)


def own_files(home: str, package: str) -> list[str]:
    """The files beside the program that `import package` may load, from `home`."""
    if os.path.isfile(os.path.join(home, package + ".py")):
        return [package + ".py"]
    if not os.path.isfile(os.path.join(home, package, "__init__.py")):
        return []
    return [
        os.path.relpath(os.path.join(folder, name), home)
        for folder, _, names in os.walk(os.path.join(home, package))
        for name in names
    ]


def copy_own_modules(tree: ast.Module, home: str, folder: str) -> set[str]:
    """Returns the imports that are not the program's own."""
    waiting, foreign = imports(tree), set()
    copied: set[str] = set()
    while waiting:
        name = waiting.pop()
        files = own_files(home, name.split(".")[0])
        if not files:
            foreign.add(name)
        for file in set(files) - copied:
            copied.add(file)
            copy = os.path.join(folder, file)
            os.makedirs(os.path.dirname(copy), exist_ok=True)
            shutil.copyfile(os.path.join(home, file), copy)
            try:
                waiting |= imports(parse(copy)) if file.endswith(".py") else set()
            except SyntaxError:
                # It matters only if the program does import it.
                continue
    return foreign


def restore_identity(tree: ast.Module, source: str, home: str) -> None:
    """Makes the compiled copy find its own name and its neighbours as the source would."""
    prelude = ast.parse(
        f"__file__ = __import__('sys').argv[0] = {source!r}; "
        f"__import__('sys').path.insert(1, {home!r})"
    )
    start = int(ast.get_docstring(tree) is not None)
    while start < len(tree.body) and getattr(tree.body[start], "module", "") == "__future__":
        start += 1
    tree.body[start:start] = prelude.body


def main(source: str, folder: str, tracing: str = "") -> None:
    tree, home = parse(source), os.path.dirname(os.path.realpath(source))
    foreign = copy_own_modules(tree, home, folder)
    if tracing:
        with open(os.path.join(folder, "paintfuzz_tracing.py"), "w", encoding="utf-8") as module:
            module.write(tracing)
        sys.path.insert(0, folder)
        importlib.import_module("paintfuzz_tracing").instrument(tree, folder)
        foreign.add("paintfuzz_tracing")
    restore_identity(tree, source, home)
    code = compile(tree, source, "exec", dont_inherit=True)
    with open(os.path.join(folder, "main.pyc"), "wb") as compiled:
        compiled.write(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    preload = sorted(name for name in foreign if name.split(".")[0] in PRELOADABLE)
    lines = [sys.executable, sys.implementation.name, ",".join(preload)]
    sys.stdout.buffer.write(os.fsencode("\n".join(lines)))


sys.tracebacklimit = 0
main(*sys.argv[1:])
