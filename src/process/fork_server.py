"""The fork server for Python: the interpreter starts once, and each case is a fork of it.

A launcher calls `serve()` after warming its imports, before it reads any input and before any of
the user's code, and its command sets `Command::forks`. `keeper/server.rs` describes the protocol.
"""

import gc
import os
import stat
import sys

_STREAMS = 4
_SOCKET = 4
_MAX_PACKET = 4096
_CLONE = {"x86_64": 56, "aarch64": 220}
_LANDLOCK_RESTRICT_SELF = 446
# CLONE_PARENT | CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | SIGCHLD
_FORK_A_SIBLING = 0x8000 | 0x200000 | 0x1000000 | 17
_PR_SET_PDEATHSIG = 1
_PR_GET_TID_ADDRESS = 40
_SIGKILL = 9


def serve() -> bool:
    """Return true in each case, with that case's descriptors 0 to 3, folder, arguments and limits.

    In a process that was not started as a server, or that cannot be one, return false at once.
    """
    try:
        if not stat.S_ISSOCK(os.fstat(_SOCKET).st_mode):
            return False
    except OSError:
        return False
    can_fork = sys.implementation.name == "cpython" and sys.maxsize > 2**32 and os.uname().machine in _CLONE
    is_forked = can_fork and _fork_cases()
    os.close(_SOCKET)
    return is_forked


def _fork_cases() -> bool:
    loaded = set(sys.modules)
    try:
        import _socket
        import ctypes

        # Unlike `CDLL`, this keeps the interpreter's lock across a call, as a fork needs.
        native = ctypes.PyDLL(None)
        syscall, prctl = native.syscall, native.prctl
        # From 3.13 on, the child releases locks that only `PyOS_BeforeFork` takes.
        before_fork = native.PyOS_BeforeFork
        after_fork_in_parent = native.PyOS_AfterFork_Parent
        after_fork_in_child = native.PyOS_AfterFork_Child
    except (ImportError, OSError, AttributeError):
        return False
    finally:
        # A case imports these for itself, as it would have had to, and may have its own of their names.
        for name in set(sys.modules) - loaded:
            del sys.modules[name]
    # Where the C library keeps this thread's id, which a fork has to renew.
    thread_id = ctypes.c_void_p()
    prctl(_PR_GET_TID_ADDRESS, ctypes.byref(thread_id))
    if not thread_id.value or ctypes.c_int.from_address(thread_id.value).value != os.getpid():
        return False
    # The two processors take the id's address in different places, and ignore the other.
    clone = (_CLONE[os.uname().machine], _FORK_A_SIBLING, None, None, thread_id, thread_id)
    keeper = _socket.socket(fileno=_SOCKET)
    room = _socket.CMSG_SPACE(4 * (_STREAMS + 1))
    # A collection in a case would otherwise touch, and so copy, every page of the warm heap.
    gc.freeze()

    os.closerange(0, _STREAMS)
    os.write(_SOCKET, b"\0")
    while True:
        # The streams land on 0 to 3, the lowest free numbers.
        request, attached, flags, _ = keeper.recvmsg(_MAX_PACKET, room)
        if not request or flags & _socket.MSG_CTRUNC:
            os._exit(1)
        rules = memoryview(attached[0][2]).cast("i")[_STREAMS:]
        before_fork()
        child = syscall(*clone)
        if child == 0:
            break
        after_fork_in_parent()
        if child < 0:
            os._exit(1)
        os.closerange(0, _STREAMS)
        for fd in rules:
            os.close(fd)

    after_fork_in_child()
    prctl(_PR_SET_PDEATHSIG, _SIGKILL)
    os.setpgid(0, 0)
    arguments = request.split(b"\0")[1:-1]
    if arguments:
        sys.argv[-len(arguments) :] = map(os.fsdecode, arguments)
    for fd in rules:
        if syscall(_LANDLOCK_RESTRICT_SELF, fd, 0) != 0:
            os._exit(1)
        os.close(fd)
    os.write(_SOCKET, os.getpid().to_bytes(4, sys.byteorder))
    keeper.detach()
    return True
