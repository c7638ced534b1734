"""Runs a compiled solution as `python3 file.py` would, or calls its method.

Usage: launch.py CODE PATH plain|warm CALL [ARG...]
CALL is empty for standard input and output, else the words of `program/class.rs`, joined by spaces.
"""

import atexit
import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import types
    from typing import Any

OWN_FOLDER = os.path.dirname(__file__)
ModuleType = type(sys)
WITHOUT_FINALISER = {dict, list, set, tuple, ModuleType, type(lambda: None)}
# To free an object is to write to its page, which every fork would then have to copy.
NEVER_FREED: "list[object]" = []


def report(error: BaseException) -> None:
    """Prints a traceback without the judge's own frames."""
    frames = error.__traceback__
    while frames and os.path.dirname(frames.tb_frame.f_code.co_filename) == OWN_FOLDER:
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


def import_harness(form: str) -> "Any":
    """The module that serves a class of this form."""
    harness = __import__("wire" if form == "topcoder" else "leetcode")
    # The solution may have modules of these names.
    for name in ("wire", "leetcode"):
        sys.modules.pop(name, None)
    return harness


def set_up() -> "tuple[types.CodeType, types.ModuleType, list[str], Any, bool]":
    """The solution's code, its new module, the words of CALL, their harness, and whether this process is a fork."""
    compiled, path, start, call = sys.argv[1:5]
    with open(compiled, "rb") as file:
        code, modules, site_imports = marshal.loads(file.read())
    sys.argv[:5] = [path]
    if not call:
        # This file's frame does not count against the solution. Before 3.12, `exec` took one too.
        sys.setrecursionlimit(sys.getrecursionlimit() + (1 if sys.version_info >= (3, 12) else 2))
    has_script_folder = sys.path[0] == OWN_FOLDER  # not under -I or -P
    if not has_script_folder:
        sys.path.insert(0, OWN_FOLDER)
    wanted = call.split()
    harness = import_harness(wanted[1]) if wanted else None
    given_names = harness.prepare(site_imports) if harness and site_imports is not None else {}
    is_forked = start == "warm" and warm_up(modules, os.path.dirname(path))
    sys.path[:1] = [os.path.dirname(path)] if has_script_folder else []
    # Made after the fork: what is older is frozen, and would never be finalised.
    module = ModuleType("solution" if call else "__main__")
    module.__dict__.update(given_names, __file__=path, __builtins__=sys.modules["builtins"], __annotations__={})
    sys.modules[module.__name__] = module
    return code, module, wanted, harness, is_forked


# This is not in a function, so that a method is called from no deeper than a script would call it.
if __name__ == "__main__":
    code, module, wanted, harness, is_forked = set_up()
    module_count = len(sys.modules)
    try:
        data = sys.stdin.buffer.read() if wanted else b""
        exec(code, module.__dict__)  # noqa: S102
        if wanted and wanted[1] == "topcoder":
            method, declared = wanted[2].split(":")[:2]
            result = getattr(getattr(module, wanted[0])(), method)(*harness.decode_all(data, tuple))
            harness.send(harness.encode_result(result, declared))
        elif wanted:
            harness.call(module.__dict__, wanted, data)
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
