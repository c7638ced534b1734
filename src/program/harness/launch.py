"""Runs a compiled solution as `python3 file.py` would, or calls its method.

Usage: launch.py CODE PATH plain|warm CALL [ARG...]
CALL is empty for standard input and output, else "CLASS METHOD RETURN_TYPE".
"""

import atexit
import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import types

REPLY_FD = 3
ModuleType = type(sys)
WITHOUT_FINALISER = {dict, list, set, tuple, ModuleType, type(lambda: None)}
# To free an object is to write to its page, which every fork would then have to copy.
NEVER_FREED: "list[object]" = []


class Unfit(Exception):
    """The method returned something that is not of its declared type."""


def decode(data: bytes, at: int) -> "tuple[object, int]":
    """The value at this offset, and the offset after it."""
    tag, at = data[at : at + 1], at + 1
    if tag == b"i":
        return int.from_bytes(data[at : at + 8], "little", signed=True), at + 8
    if tag == b"d":
        return memoryview(data[at : at + 8]).cast("d")[0], at + 8
    if tag == b"b":
        return data[at] != 0, at + 1
    count, at = int.from_bytes(data[at : at + 4], "little"), at + 4
    if tag == b"c":
        return chr(count), at
    if tag == b"s":
        return data[at : at + count].decode(), at + count
    items = []
    for _ in range(count):
        item, at = decode(data, at)
        items.append(item)
    return tuple(items), at


def counted(tag: bytes, text: str) -> bytes:
    data = text.encode("utf-8", "surrogatepass")
    return tag + len(data).to_bytes(4, "little") + data


def encode(value: object, declared: str) -> bytes:
    is_truth = type(value).__name__ in ("bool", "bool_")  # NumPy has its own
    if declared.endswith("[]"):
        unordered = isinstance(value, (dict, set, frozenset))
        is_text = isinstance(value, str) and declared != "char[]"
        if not unordered and not is_text and hasattr(value, "__iter__"):
            items = [encode(item, declared[:-2]) for item in value]
            return b"a" + len(items).to_bytes(4, "little") + b"".join(items)
    elif is_truth:
        if declared == "boolean":
            return b"b\1" if value else b"b\0"
    elif isinstance(value, str):
        if declared == "String":
            return counted(b"s", value)
        if declared == "char" and len(value) == 1:
            return b"c" + ord(value).to_bytes(4, "little")
    else:
        try:
            if declared in ("int", "long") and hasattr(value, "__index__"):
                return b"i" + int.to_bytes(value.__index__(), 8, "little", signed=True)
            if declared == "double" and hasattr(value, "__float__"):
                bits = memoryview(bytearray(8)).cast("d")
                bits[0] = value.__float__()
                return b"d" + bits.tobytes()
        except (OverflowError, TypeError):
            pass
    raise Unfit(value)


def describe(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 512:
        return f"an integer of {value.bit_length()} bits"
    return "None" if value is None else f"{value!r:.200} (a Python {type(value).__name__})"


def read_arguments() -> "list[object]":
    data, at, arguments = sys.stdin.buffer.read(), 0, []
    while at < len(data):
        argument, at = decode(data, at)
        arguments.append(argument)
    return arguments


def send(result: object, declared: str) -> None:
    try:
        reply = encode(result, declared)
    except Unfit as unfit:
        reply = counted(b"x", describe(unfit.args[0]))
    rest = memoryview(reply)
    while rest:
        rest = rest[os.write(REPLY_FD, rest) :]


def report(error: BaseException) -> None:
    """Prints a traceback without this file's frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)


def end_early(module_count: int) -> None:
    """Ends a successful run without tearing the interpreter down, unless that could show."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    # A module that the case imported may hold C code, whose buffers only a real exit writes.
    if len(sys.modules) != module_count:
        return
    # An open file, say, is flushed only by its finaliser.
    for kind in set(map(type, gc.get_objects())):
        if kind not in WITHOUT_FINALISER and hasattr(kind, "__del__"):
            return
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream is not None:
                stream.flush()
    except (OSError, ValueError, AttributeError):
        return
    os._exit(0)


def warm_up(modules: "list[str]", folder: str) -> bool:
    """Does once what every case would do, then returns true in a new process for each."""
    import fork_server

    NEVER_FREED.append(sys.modules.pop("fork_server"))
    loaded = set(sys.modules)
    for name in modules:
        __import__(name)
    added = [name for name in sys.modules if name not in loaded]
    # A module of the user's own must win over a standard one of its name, as it would have.
    if any(os.access(f"{folder}/{name}{end}", os.F_OK) for name in added for end in ("", ".py")):
        for name in added:
            del sys.modules[name]
    NEVER_FREED.extend([loaded, added])
    return fork_server.serve()


def set_up() -> "tuple[types.CodeType, types.ModuleType, list[str], bool]":
    """The solution's code, its empty module, the words of CALL, and whether this process is a fork."""
    compiled, path, start, call = sys.argv[1:5]
    with open(compiled, "rb") as file:
        code, modules = marshal.loads(file.read())
    sys.argv[:5] = [path]
    if not call:
        # This file's frame does not count against the solution. Before 3.12, `exec` took one too.
        sys.setrecursionlimit(sys.getrecursionlimit() + (1 if sys.version_info >= (3, 12) else 2))
    own_folder = os.path.dirname(__file__)
    has_script_folder = sys.path[0] == own_folder  # not under -I or -P
    if not has_script_folder:
        sys.path.insert(0, own_folder)
    is_forked = start == "warm" and warm_up(modules, os.path.dirname(path))
    sys.path[:1] = [os.path.dirname(path)] if has_script_folder else []
    # Made after the fork: what is older is frozen, and would never be finalised.
    module = ModuleType("solution" if call else "__main__")
    module.__dict__.update(__file__=path, __builtins__=sys.modules["builtins"], __annotations__={})
    sys.modules[module.__name__] = module
    return code, module, call.split(), is_forked


# This is not in a function, so that a method is called from no deeper than a script would call it.
if __name__ == "__main__":
    code, module, wanted, is_forked = set_up()
    module_count = len(sys.modules)
    try:
        arguments = read_arguments() if wanted else []
        exec(code, module.__dict__)  # noqa: S102
        if wanted:
            class_name, method, declared = wanted
            send(getattr(getattr(module, class_name)(), method)(*arguments), declared)
    except SystemExit as stop:
        if stop.code is not None and (type(stop.code) is not int or stop.code != 0):
            raise
    except BaseException as error:  # noqa: BLE001
        report(error)
        sys.exit(1)
    finally:
        # Only `sys.modules` holds a script's module, so that its objects are finalised at the exit.
        del module
    if is_forked:
        end_early(module_count)
