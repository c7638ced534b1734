"""Compiles a solution, and sees that it has the class and the method that are wanted.

Usage: check.py SOURCE SHOWN_PATH OUT [CLASS METHOD PARAMETER_COUNT]
It also makes the empty file OUT.forks if this interpreter can be a fork server.
"""

from __future__ import annotations

import ast
import marshal
import sys

DOES_NOT_COMPILE = 1
WRONG_SHAPE = 3

# Importing these does nothing that a case could notice, so a warm interpreter does it ahead.
HARMLESS = (
    "argparse", "array", "bisect", "cmath", "collections", "copy", "dataclasses", "datetime",
    "decimal", "enum", "fractions", "functools", "heapq", "io", "itertools", "json", "math",
    "operator", "os", "pathlib", "queue", "random", "re", "statistics", "string", "struct",
    "threading", "time", "typing",
)  # fmt: skip


def binds(tree: ast.AST, name: str) -> list[ast.AST]:
    """Everything in the tree that may give the name a value."""
    found: list[ast.AST] = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)):
            names = [node.name]
        elif isinstance(node, ast.alias):
            names = [name if node.name == "*" else node.asname or node.name]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names = [node.id]
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            names = [node.attr]
        else:
            names = []
        if name in names:
            found.append(node)
    return found


def misfit(tree: ast.AST, class_name: str, method: str, count: int) -> str | None:
    """What is wrong beyond doubt; anything that only running can settle passes."""
    classes = binds(tree, class_name)
    if not classes:
        return f"there is no class `{class_name}`"
    if not all(isinstance(c, ast.ClassDef) and not c.bases and not c.decorator_list for c in classes):
        return None
    methods = binds(tree, method)
    if not methods:
        return f"class `{class_name}` has no method `{method}`"
    if all(isinstance(m, ast.FunctionDef) and not takes(m, count + 1) for m in methods):
        return f"`{method}` does not take `self` and {count} more"
    return None


def takes(function: ast.FunctionDef, count: int) -> bool:
    most = len(function.args.posonlyargs) + len(function.args.args)
    flexible = function.decorator_list or function.args.vararg
    return bool(flexible) or most - len(function.args.defaults) <= count <= most


def imported(tree: ast.AST) -> list[str]:
    names = {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    names.update(node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    return [name for name in HARMLESS if name in names]


def main(source: str, shown: str, out: str, *wanted: str) -> int:
    with open(source, "rb") as file:
        text = file.read()
    try:
        code = compile(text, shown, "exec", dont_inherit=True)
        sys.setrecursionlimit(10_000)
        tree = ast.parse(text, shown)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return DOES_NOT_COMPILE
    problem = wanted and misfit(tree, wanted[0], wanted[1], int(wanted[2]))
    if problem:
        print(problem)
        return WRONG_SHAPE
    with open(out, "wb") as compiled:
        marshal.dump((code, imported(tree)), compiled)
    if sys.implementation.name == "cpython":
        open(f"{out}.forks", "x").close()
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
