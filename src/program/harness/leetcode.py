"""Calls a solution as LeetCode does: with its imports, its nodes, and lists for arrays.

A list or a tree may be a path of 100,000 nodes, so nothing here recurses into one.
"""

import sys

import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

RECURSION_LIMIT = 550_000


class ListNode:
    def __init__(self, val: int = 0, next: "Any" = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: "Any" = None, right: "Any" = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def prepare(imports: "dict[str, str]") -> "dict[str, object]":
    """The names that the solution starts with. Each of `imports` is from a module, or is that module."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    names: dict[str, object] = {"ListNode": ListNode, "TreeNode": TreeNode}
    for name, source in imports.items():
        module = __import__(source)
        names[name] = module if name == source else getattr(module, name)
    return names


def call(names: "dict[str, Any]", wanted: "list[str]", data: bytes) -> None:
    """Makes the calls on the solution, whose module holds these names, and sends the answer."""
    class_name, form, *words = wanted
    methods = [word.split(":") for word in words]
    values = iter(wire.decode_all(data, list))
    if form == "calls":
        wire.send(answer_in_turn(names, methods, values))
        return
    name, declared, *parameters = methods[0]
    arguments = [argument(next(values), kind, names) for kind in parameters]
    result = getattr(names[class_name](), name)(*arguments)
    wire.send(encode_result(result if form == "returns" else arguments[int(form)], declared))


def answer_in_turn(names: "dict[str, Any]", methods: "list[list[str]]", values: "Iterator[Any]") -> bytes:
    solution, results = None, []
    for _ in range(next(values)):
        position = next(values)
        name, declared, *parameters = methods[position]
        arguments = [argument(next(values), kind, names) for kind in parameters]
        if position == 0:
            solution = result = names[name](*arguments)
        else:
            result = getattr(solution, name)(*arguments)
        results.append(b"n" if declared == "void" else encode_result(result, declared))
    return wire.array(results)


def argument(value: "Any", declared: str, names: "dict[str, Any]") -> object:
    """The value with its lists and trees made of nodes: the solution's own, if it defines them."""
    if "Node" not in declared:
        return value
    if declared.endswith("[]"):
        return [argument(item, declared[:-2], names) for item in value]
    nodes: list[Any] = [None if item is None else names[declared](item) for item in value]
    rest = iter(nodes[1:])
    for node in nodes:
        if declared == "ListNode":
            node.next = next(rest, None)
        elif node is not None:
            node.left, node.right = next(rest, None), next(rest, None)
    return nodes[0] if nodes else None


def encode_result(value: object, declared: str) -> bytes:
    try:
        return encode(value, declared)
    except wire.Unfit as unfit:
        return wire.counted(b"x", unfit.args[0])


def encode(value: "Any", declared: str) -> bytes:
    """Beyond what `wire` takes: nodes, a set for a list, and a truth value as 0 or 1 or the reverse."""
    if declared in ("ListNode", "TreeNode"):
        try:
            nodes = list_nodes(value) if declared == "ListNode" else tree_slots(value)
            return wire.array([b"n" if node is None else wire.encode(node.val, "int") for node in nodes])
        except AttributeError:
            raise wire.Unfit(f"{wire.describe(value)}, which is not made of nodes") from None
    if declared.endswith("[]") and not isinstance(value, (str, dict)) and hasattr(value, "__iter__"):
        return wire.array([encode(item, declared[:-2]) for item in value])
    if type(value) is bool and declared in ("int", "long"):
        return wire.encode(int(value), declared)
    if type(value) is int and declared == "boolean" and value in (0, 1):
        return wire.encode(bool(value), declared)
    return wire.encode(value, declared)


def has_looped(path: "list[Any]") -> bool:
    """Whether a path has come back to its own middle, as one that runs into a cycle soon does."""
    return len(path) > 1 and path[-1] is path[(len(path) - 1) // 2]


def list_nodes(head: "Any") -> "list[Any]":
    nodes = []
    while head is not None:
        nodes.append(head)
        if has_looped(nodes):
            raise wire.Unfit("a list with a cycle")
        head = head.next
    return nodes


def has_cycle(root: "Any") -> bool:
    """A subtree that two parents share is no cycle."""
    path: list[Any] = []
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        if node is not None:
            path[depth:] = [node]
            if has_looped(path):
                return True
            waiting += (node.left, depth + 1), (node.right, depth + 1)
    return False


def tree_slots(root: "Any") -> "list[Any]":
    """The nodes in level order, with None for a gap."""
    if has_cycle(root):
        raise wire.Unfit("a tree with a cycle")
    slots = [root]
    for node in slots:
        if node is not None:
            slots += node.left, node.right
    while slots and slots[-1] is None:
        slots.pop()
    return slots
