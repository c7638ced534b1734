//! The seccomp filter: refuses the system calls that reach outside and that Landlock does not see.
//!
//! It lists what is refused and not what is allowed, so that any language's runtime starts. Calls
//! newer than the list are refused as a whole.

use std::io;
use std::mem::offset_of;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, ENOSYS, ENOTTY, EOPNOTSUPP,
    EPERM, SECCOMP_RET_ALLOW, SECCOMP_RET_ERRNO, SECCOMP_RET_KILL_PROCESS, c_long, seccomp_data, sock_filter,
};
use rustix::process::{Pid, getpid, getppid};
use rustix::thread::gettid;

use crate::process::protocol::SyscallFilter;

/// The kernel's name for this processor's own calling convention. A call in any other is fatal.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

/// Calls from this number on (Linux 6.6's `fchmodat2`, all later ones, and the x32 convention) seem
/// not to exist, so that a new kernel opens no new way out.
const FIRST_UNKNOWN: u32 = 452;

const REFUSED: &[c_long] = &[
    // The network, and sockets with a name.
    libc::SYS_socket,
    libc::SYS_bind,
    libc::SYS_connect,
    // Other processes.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_process_madvise,
    libc::SYS_pidfd_getfd,
    libc::SYS_migrate_pages,
    libc::SYS_move_pages,
    libc::SYS_ioprio_set,
    // What would outlast the run.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Ways round this filter, the file rules or the measuring.
    libc::SYS_io_uring_setup,
    libc::SYS_open_by_handle_at,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_memfd_secret,
    libc::SYS_syslog,
];

/// A file's mode, owner and times. The filter cannot tell where the file is.
const METADATA: &[c_long] =
    &[libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat];
const OLDER_METADATA: &[c_long] = cfg_select! {
    target_arch = "x86_64" => {
        &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat]
    }
    _ => { &[] }
};

/// Callers cope with a file system that lacks these. `fallocate` could fill a disk in one call.
const UNSUPPORTED: &[c_long] = &[
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_fallocate,
];

/// Allowed only when the first argument is 0, which means the caller.
const ON_ITSELF: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// Their first argument says whom to signal.
const SIGNALLING: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_pidfd_open,
];

const HARMLESS_IOCTLS: [u32; 6] = [
    libc::TCGETS as u32,
    libc::TIOCGWINSZ as u32,
    libc::FIONREAD as u32,
    libc::FIONBIO as u32,
    libc::FIOCLEX as u32,
    libc::FIONCLEX as u32,
];

pub fn gap() -> Option<&'static str> {
    // SAFETY: the call takes no pointers.
    let available = unsafe { libc::prctl(libc::PR_GET_SECCOMP) } >= 0;
    if available {
        None
    } else {
        Some("there is no seccomp here, so programs can use the network and change files' modes")
    }
}

/// Binds the calling thread, and all that it starts, for good.
pub fn install(filter: SyscallFilter) -> io::Result<()> {
    if gap().is_some() {
        return Ok(());
    }
    let mut code = compile(filter);
    let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_mut_ptr() };
    // Without the flag, older kernels slow a filtered process down to guard it against speculation.
    let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: `program` points at `code`, and both outlive the call.
    match unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Each restricted call, with the checks that may fail it.
fn rules(filter: SyscallFilter) -> Vec<(c_long, Instructions)> {
    let metadata_error = if filter == SyscallFilter::Build { 0 } else { EPERM };
    let failing = [
        (REFUSED, EPERM),
        (METADATA, metadata_error),
        (OLDER_METADATA, metadata_error),
        (UNSUPPORTED, EOPNOTSUPP),
        // Its flags are out of a filter's sight; callers fall back on `clone`.
        (&[libc::SYS_clone3], ENOSYS),
    ];
    let mut rules: Vec<(c_long, Instructions)> = Vec::new();
    for (calls, error) in failing {
        rules.extend(calls.iter().map(|&call| (call, fail(error))));
    }
    rules.extend(ON_ITSELF.iter().map(|&call| (call, require(argument(0), &[0], EPERM))));
    // The least that must hold where Landlock does not keep signals inside.
    let vital = [getppid(), Some(getpid()), Some(gettid())].into_iter().flatten().map(Pid::as_raw_pid);
    let vital: Vec<_> = vital.flat_map(|pid| [pid, -pid]).chain([-1]).map(i32::cast_unsigned).collect();
    rules.extend(SIGNALLING.iter().map(|&call| (call, forbid(argument(0), &vital))));
    let connected = [libc::SOCK_STREAM as u32, libc::SOCK_SEQPACKET as u32];
    rules.extend([
        (libc::SYS_ioctl, require(argument(1), &HARMLESS_IOCTLS, ENOTTY)),
        (
            libc::SYS_setpriority,
            [require(argument(0), &[0], EPERM), require(argument(1), &[0], EPERM)].concat(),
        ),
        (libc::SYS_clone, require(masked(argument(0), libc::CLONE_NEWUSER as u32), &[0], EPERM)),
        // A datagram socket could send to any named one.
        (libc::SYS_socketpair, {
            let domain = require(argument(0), &[libc::AF_UNIX as u32], EPERM);
            [domain, require(masked(argument(1), 0xF), &connected, EPERM)].concat()
        }),
        // A lease would hold up everybody else who opens the file.
        (libc::SYS_fcntl, forbid(argument(1), &[libc::F_SETLEASE as u32])),
        // It would hide a process's memory and files from the keeper.
        (libc::SYS_prctl, forbid(argument(0), &[libc::PR_SET_DUMPABLE as u32])),
    ]);
    rules
}

fn compile(filter: SyscallFilter) -> Instructions {
    let mut code = load(offset_of!(seccomp_data, arch));
    code.extend([jump(BPF_JEQ, ARCHITECTURE, 1, 0), statement(BPF_RET, SECCOMP_RET_KILL_PROCESS)]);
    code.extend(load(offset_of!(seccomp_data, nr)));
    code.push(jump(BPF_JGE, FIRST_UNKNOWN, 0, 1));
    code.extend(fail(ENOSYS));
    let allow = statement(BPF_RET, SECCOMP_RET_ALLOW);
    for (call, checks) in rules(filter) {
        code.push(jump(BPF_JEQ, call as u32, 0, checks.len() + 1));
        code.extend(checks.into_iter().chain([allow]));
    }
    code.push(allow);
    code
}

type Instructions = Vec<sock_filter>;

/// Fails the call unless the value is one of these.
fn require(mut value: Instructions, allowed: &[u32], error: i32) -> Instructions {
    value.extend(allowed.iter().enumerate().map(|(index, &it)| jump(BPF_JEQ, it, allowed.len() - index, 0)));
    [value, fail(error)].concat()
}

/// Fails the call if the value is one of these.
fn forbid(mut value: Instructions, forbidden: &[u32]) -> Instructions {
    for &it in forbidden {
        value.push(jump(BPF_JEQ, it, 0, 1));
        value.extend(fail(EPERM));
    }
    value
}

/// The low half of an argument, which is all that the kernel reads of those checked here.
fn argument(index: usize) -> Instructions {
    load(offset_of!(seccomp_data, args) + index * size_of::<u64>())
}

fn masked(mut value: Instructions, mask: u32) -> Instructions {
    value.push(statement(BPF_ALU | BPF_AND, mask));
    value
}

fn load(offset: usize) -> Instructions {
    vec![statement(BPF_LD | BPF_W | BPF_ABS, offset as u32)]
}

/// Skips the call; with error 0 it seems to have worked.
fn fail(error: i32) -> Instructions {
    vec![statement(BPF_RET, SECCOMP_RET_ERRNO | error as u32)]
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn jump(test: u32, k: u32, skip_if_true: usize, skip_if_false: usize) -> sock_filter {
    sock_filter { jt: skip_if_true as u8, jf: skip_if_false as u8, ..statement(BPF_JMP | test, k) }
}
