"""Compiles a solution, and sees that it has the class and the method that are wanted.

Usage: check.py SOURCE SHOWN_PATH OUT [CALL...]
CALL is the class and its methods, in the words of `program/class.rs`.
It also makes the empty file OUT.forks if this interpreter can be a fork server.
"""

from __future__ import annotations

import ast
import marshal
import os
import sys
from types import CodeType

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
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            is_standard = node.module in (*HARMLESS, "sys", "builtins") and node.level == 0
            names = [] if is_standard else [name]
        elif isinstance(node, ast.alias):
            names = [node.asname or node.name]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names = [node.id]
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            names = [node.attr]
        else:
            names = []
        if name in names:
            found.append(node)
    return found


def misfit(tree: ast.AST, class_name: str, form: str, *methods: str) -> str | None:
    """What is wrong beyond doubt; anything that only running can settle passes."""
    classes = binds(tree, class_name)
    if not classes:
        return f"there is no class `{class_name}`"
    if not all(isinstance(c, ast.ClassDef) and not c.bases and not c.decorator_list for c in classes):
        return None
    # A class may do without a constructor.
    for words in methods[1:] if form == "calls" else methods:
        method, _, *parameters = words.split(":")
        found = binds(tree, method)
        if not found:
            return f"class `{class_name}` has no method `{method}`"
        if all(isinstance(m, ast.FunctionDef) and not takes(m, len(parameters) + 1) for m in found):
            return f"`{method}` does not take `self` and {len(parameters)} more"
    return None


def takes(function: ast.FunctionDef, count: int) -> bool:
    most = len(function.args.posonlyargs) + len(function.args.args)
    flexible = function.decorator_list or function.args.vararg
    return bool(flexible) or most - len(function.args.defaults) <= count <= most


def imported(tree: ast.AST) -> list[str]:
    names = {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    names.update(node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    return [name for name in HARMLESS if name in names]


def compile_for_leetcode(tree: ast.Module, shown: str) -> tuple[CodeType, dict[str, str]]:
    """The code, and the names that the site would have imported for it."""
    sys.path.insert(0, os.path.dirname(__file__))  # it is not there under -I or -P
    import leetcode_imports

    leetcode_imports.drop_stub_annotations(tree)
    code = compile(tree, shown, "exec", dont_inherit=True)
    return code, leetcode_imports.used_by(code)


def compile_launcher(folder: str) -> None:
    """Spares each new interpreter the compiling of the modules that call a class."""
    import py_compile

    for name in ("wire.py", "leetcode.py"):
        py_compile.compile(os.path.join(folder, name))


def main(source: str, shown: str, out: str, *wanted: str) -> int:
    with open(source, "rb") as file:
        text = file.read()
    try:
        code = compile(text, shown, "exec", dont_inherit=True)
        sys.setrecursionlimit(10_000)
        tree = ast.parse(text, shown)
        site_imports = None
        if wanted and wanted[1] != "topcoder":
            code, site_imports = compile_for_leetcode(tree, shown)
    except ModuleNotFoundError as error:
        print(f"{shown} needs `{error.name}`, which LeetCode has: `pip install {error.name}`")
        return DOES_NOT_COMPILE
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return DOES_NOT_COMPILE
    problem = wanted and misfit(tree, *wanted)
    if problem:
        print(problem)
        return WRONG_SHAPE
    with open(out, "wb") as compiled:
        marshal.dump((code, imported(tree), site_imports), compiled)
    if wanted:
        compile_launcher(os.path.dirname(out))
    if sys.implementation.name == "cpython":
        open(f"{out}.forks", "x").close()
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
