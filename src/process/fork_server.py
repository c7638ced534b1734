"""The fork server for Python: the interpreter starts once, and each case is a fork of it.

A launcher calls `serve()` after warming its imports, before it reads any input and before any of
the user's code, and its command sets `Command::forks`. `keeper/fork_server.rs` describes the protocol.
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

# To free an object is to write to its page, which every fork would then have to copy.
_never_freed: "list[object]" = []


def serve() -> bool:
    """Return true in each case, with that case's descriptors 0 to 3, arguments and limits.

    In a process that was not started as a server, or that cannot be one, return false at once.
    """
    try:
        if not stat.S_ISSOCK(os.fstat(_SOCKET).st_mode):
            return False
    except OSError:
        return False
    server = _new_server()
    if server:
        server.fork_cases()
    os.close(_SOCKET)
    return server is not None


def _new_server() -> "_Server | None":
    if sys.implementation.name != "cpython" or sys.maxsize <= 2**32 or os.uname().machine not in _CLONE:
        return None
    loaded = set(sys.modules)
    try:
        server = _Server()
    except (ImportError, OSError, AttributeError):
        return None
    finally:
        # A case imports these for itself, as it would have had to, and may have its own of their names.
        _never_freed.extend(sys.modules.pop(name) for name in set(sys.modules) - loaded)
    _never_freed.extend([server, loaded])
    return server


class _Server:
    """Forks through the C library, since `os.fork` cannot make the child the keeper's."""

    def __init__(self) -> None:
        import _socket
        import ctypes

        # Unlike `CDLL`, this keeps the interpreter's lock across a call, as a fork needs.
        native = ctypes.PyDLL(None)
        self.syscall, self.prctl = native.syscall, native.prctl
        # From 3.13 on, the child releases locks that only `PyOS_BeforeFork` takes.
        self.before_fork = native.PyOS_BeforeFork
        self.after_fork_in_parent = native.PyOS_AfterFork_Parent
        self.after_fork_in_child = native.PyOS_AfterFork_Child
        # Where the C library keeps this thread's id, which a fork has to renew.
        thread_id = ctypes.c_void_p()
        self.prctl(_PR_GET_TID_ADDRESS, ctypes.byref(thread_id))
        if not thread_id.value or ctypes.c_int.from_address(thread_id.value).value != os.getpid():
            raise OSError("the place of the thread's id is not known")
        # The two processors take the id's address in different places, and ignore the other.
        self.clone = (_CLONE[os.uname().machine], _FORK_A_SIBLING, None, None, thread_id, thread_id)
        self.attached_size = _socket.CMSG_SPACE(4 * (_STREAMS + 1))
        self.truncated = _socket.MSG_CTRUNC
        self.keeper = _socket.socket(fileno=_SOCKET)

    def fork_cases(self) -> None:
        """Return only in a child."""
        # A collection in a case would otherwise touch, and so copy, every page of the warm heap.
        gc.freeze()
        os.closerange(0, _STREAMS)
        os.write(_SOCKET, b"\0")
        while True:
            rules = self.receive()
            self.before_fork()
            child = self.syscall(*self.clone)
            if child == 0:
                self.become_case(rules)
                return
            self.after_fork_in_parent()
            if child < 0:
                os._exit(1)
            os.closerange(0, _STREAMS)
            if rules is not None:
                os.close(rules)

    def receive(self) -> "int | None":
        """Wait for a case, take its arguments, and return the descriptor of its file rules."""
        # The streams land on 0 to 3, the lowest free numbers.
        packet, attached, flags, _ = self.keeper.recvmsg(_MAX_PACKET, self.attached_size)
        if not packet or flags & self.truncated:
            os._exit(1)
        arguments = packet.split(b"\0")[1:-1]
        if arguments:
            sys.argv[-len(arguments) :] = map(os.fsdecode, arguments)
        fds = memoryview(attached[0][2]).cast("i")
        return fds[_STREAMS] if len(fds) > _STREAMS else None

    def become_case(self, rules: "int | None") -> None:
        self.after_fork_in_child()
        self.prctl(_PR_SET_PDEATHSIG, _SIGKILL)
        os.setpgid(0, 0)
        if rules is not None:
            if self.syscall(_LANDLOCK_RESTRICT_SELF, rules, 0) != 0:
                os._exit(1)
            os.close(rules)
        os.write(_SOCKET, os.getpid().to_bytes(4, sys.byteorder))
        self.keeper.detach()
