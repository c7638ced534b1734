"""Works out which of LeetCode's implicit imports a solution uses.

The site imports some twenty modules for every solution. That would take longer than most cases do, so
only the names that the code looks up are imported for it.
"""

from __future__ import annotations

import ast
import builtins
import dis
import importlib
from types import CodeType

# Each is imported both whole and with `*`. A later one wins a name, and a built-in name wins over all.
MODULES = (
    "typing", "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random",
    "statistics", "itertools", "functools", "operator", "io", "sys", "json",
)  # fmt: skip
SORTED_CONTAINERS = ("SortedList", "SortedKeyList", "SortedDict", "SortedSet")
STUB_ANNOTATIONS = {"List", "Optional", "ListNode", "TreeNode", "int", "float", "bool", "str"}


def site_names() -> dict[str, str]:
    """The module of each name that the site provides."""
    names: dict[str, str] = {}
    for source in MODULES:
        module = importlib.import_module(source)
        public = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
        names.update(dict.fromkeys(public, source))
    names.update({source: source for source in MODULES})
    return {name: source for name, source in names.items() if not hasattr(builtins, name)}


def global_names(code: CodeType, operations: tuple[str, ...]) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= global_names(constant, operations)
    return names


def used_by(code: CodeType) -> dict[str, str]:
    """Raises ImportError if the code needs a package that the site has and this machine lacks."""
    loaded = global_names(code, ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"))
    may_use_any = not loaded.isdisjoint(("eval", "exec", "globals"))
    used = {name: source for name, source in site_names().items() if name in loaded or may_use_any}
    for name in loaded.intersection(SORTED_CONTAINERS) - global_names(code, ("STORE_NAME", "STORE_GLOBAL")):
        used[name] = importlib.import_module("sortedcontainers").__name__
    return used


def drop_stub_annotations(tree: ast.AST) -> None:
    """Those of the site's own stubs do nothing, yet would have `typing` imported and run for each case."""
    for function in ast.walk(tree):
        # A decorator may read them.
        if isinstance(function, ast.FunctionDef) and not function.decorator_list:
            if is_stub_annotation(function.returns):
                function.returns = None
            for parameter in function.args.args:
                if is_stub_annotation(parameter.annotation):
                    parameter.annotation = None


def is_stub_annotation(node: ast.AST | None) -> bool:
    if isinstance(node, ast.Subscript):
        # Python 3.8 wraps what stands between the brackets.
        inner = node.slice if isinstance(node.slice, ast.expr) else node.slice.value
        return getattr(node.value, "id", None) in ("List", "Optional") and is_stub_annotation(inner)
    return isinstance(node, ast.Name) and node.id in STUB_ANNOTATIONS
