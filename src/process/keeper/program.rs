//! A command as a keeper holds it, and the starting of a new process from it.
//!
//! Its words are turned into C strings once, since the child may not allocate before its `exec`.

use std::ffi::{CStr, CString, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Rlimit};

use crate::process::command::with_context;
use crate::process::protocol::{CommandDefinition, RunRequest};
use crate::process::ulimit::within_reach;
use crate::process::{MAX_SCRATCH_BYTES, os, stack_size};

/// A file that was just written is busy until every process forked meanwhile has let go of it.
const BUSY_FILE_TIMEOUT: Duration = Duration::from_secs(5);

pub struct DefinedCommand {
    argv: Vec<CString>,
    env: Vec<CString>,
    rules: Option<OwnedFd>,
    pub forks: bool,
}

/// What differs between two runs of one program, apart from their streams.
pub struct Invocation {
    pub args: Vec<CString>,
    pub memory: Option<u64>,
}

impl Invocation {
    pub fn of(run: &RunRequest) -> io::Result<Self> {
        Ok(Self { args: c_strings(&run.args)?, memory: run.limits.memory })
    }
}

/// All that the system needs to start a process, in the keeper's own working folder.
pub struct SpawnRequest<'a> {
    /// The program's path, then its arguments.
    pub argv: Vec<&'a CStr>,
    /// Each as `NAME=value`.
    pub env: &'a [CString],
    /// Become descriptors 0, 1, 2 and so on.
    pub fds: &'a [BorrowedFd<'a>],
    pub limits: [(Resource, Rlimit); 2],
    pub rules: Option<BorrowedFd<'a>>,
}

impl DefinedCommand {
    pub fn new(definition: CommandDefinition, rules: Option<OwnedFd>, scratch: &Path) -> io::Result<Self> {
        let CommandDefinition { argv, mut env, forks } = definition;
        let scratch = scratch.as_os_str();
        // The leak checker would have to trace the program, which the sandbox forbids.
        let no_leak_check = ("LSAN_OPTIONS", "detect_leaks=0".as_ref());
        for (name, value) in [("HOME", scratch), ("TMPDIR", scratch), no_leak_check] {
            if env.iter().all(|(given, _)| given != name) {
                env.push((name.into(), value.into()));
            }
        }
        let env: Vec<_> = env.into_iter().map(|(name, value)| [name, value].join("=".as_ref())).collect();
        Ok(Self { argv: c_strings(&argv)?, env: c_strings(&env)?, rules, forks })
    }

    pub fn rules(&self) -> Option<BorrowedFd<'_>> {
        self.rules.as_ref().map(AsFd::as_fd)
    }

    /// Starts it as the leader of a new process group.
    pub fn start(&self, invocation: &Invocation, fds: &[BorrowedFd]) -> io::Result<Pid> {
        let file_size = within_reach(Resource::Fsize, MAX_SCRATCH_BYTES + 1);
        let request = SpawnRequest {
            argv: self.argv.iter().chain(&invocation.args).map(CString::as_c_str).collect(),
            env: &self.env,
            fds,
            limits: [
                (Resource::Stack, within_reach(Resource::Stack, stack_size(invocation.memory))),
                (Resource::Fsize, Rlimit { maximum: file_size.current, ..file_size }),
            ],
            rules: self.rules(),
        };
        let deadline = Instant::now() + BUSY_FILE_TIMEOUT;
        loop {
            match os::spawn(&request) {
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy && Instant::now() < deadline =>
                {
                    std::thread::sleep(Duration::from_millis(2));
                }
                Err(error) => {
                    return Err(with_context(
                        format!("cannot start `{}`", self.argv[0].to_string_lossy()),
                        error,
                    ));
                }
                Ok(pid) => return Ok(pid),
            }
        }
    }
}

fn c_strings(strings: &[OsString]) -> io::Result<Vec<CString>> {
    Ok(strings.iter().map(|string| CString::new(string.as_bytes())).collect::<Result<_, _>>()?)
}
