//! Runs one thread's jobs, one after another.
//!
//! A keeper takes far longer to start than a small case takes to run, so idle ones are reused.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use super::capture::Outputs;
use super::command::with_context;
use super::interact::{self, Interaction};
use super::interrupt::{self, readable, wait};
use super::keeper_handle::KeeperHandle;
use super::protocol::{RunLimits, SyscallFilter};
use super::{Command, Job, LowUlimit, RunError, keeper, os, replay, ulimit};
use crate::model::{Execution, Limits, Output, Stop};

/// While output only trickles, it is left to gather in the pipe this long. Waking the judge for
/// each line would cost a program more CPU time than writing the line does.
const GATHER: Duration = Duration::from_millis(1);
const TRICKLE: usize = 4096;

/// Runs one thread's jobs. Dropping it ends its keepers and removes their scratch folders.
pub struct Runner {
    idle: Vec<KeeperHandle>,
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl Runner {
    pub fn new() -> Self {
        ulimit::lift_soft_limits();
        Self { idle: Vec::new() }
    }

    pub fn run(&mut self, job: &Job) -> Result<Execution, RunError> {
        let name_ulimits = |error| with_low_ulimits(error, &job.limits);
        let mut keeper = self.take(job.command).map_err(name_ulimits)?;
        let execution = run_on(&mut keeper, job).map_err(name_ulimits)?;
        self.put_back(keeper);
        check_ulimits(&execution, &job.limits)?;
        for folder in job.command.access.iter().flat_map(|access| &access.write) {
            finish_build(folder, &execution)?;
        }
        Ok(execution)
    }

    /// Runs two jobs with their standard streams joined crosswise; their `stdin` is not used.
    pub fn interact(&mut self, solution: &Job, interactor: &Job) -> Result<Interaction, RunError> {
        let (mut first, mut second) = (self.take(solution.command)?, self.take(interactor.command)?);
        let interaction = interact::run((&mut first, solution), (&mut second, interactor))?;
        // In this order each gets the same keeper next time, and with it its fork server.
        self.put_back(second);
        self.put_back(first);
        check_ulimits(&interaction.solution, &solution.limits)?;
        check_ulimits(&interaction.interactor, &interactor.limits)?;
        Ok(interaction)
    }

    /// Runs the job only to see whether it tries to read more than its standard input holds.
    pub fn reads_past_input(&mut self, job: &Job) -> Result<bool, RunError> {
        let mut keeper = self.take(job.command)?;
        let reads_past = replay::reads_past_input(&mut keeper, job)?;
        self.put_back(keeper);
        Ok(reads_past)
    }

    fn take(&mut self, command: &Command) -> Result<KeeperHandle, RunError> {
        interrupt::check()?;
        let filter = SyscallFilter::of(command);
        match self.idle.iter().rposition(|keeper| keeper.filter == filter) {
            Some(index) => Ok(self.idle.remove(index)),
            None => Ok(KeeperHandle::start(filter)?),
        }
    }

    fn put_back(&mut self, keeper: KeeperHandle) {
        if keeper.is_reusable() {
            self.idle.push(keeper);
        }
    }
}

fn run_on(keeper: &mut KeeperHandle, job: &Job) -> Result<Execution, RunError> {
    let stdin = os::input_file(job.stdin).map_err(no_streams)?;
    run_reading(keeper, job, stdin.into())
}

fn no_streams(error: io::Error) -> io::Error {
    with_context("cannot open a program's streams", error)
}

/// Runs the job with this as its standard input.
pub(super) fn run_reading(
    keeper: &mut KeeperHandle,
    job: &Job,
    stdin: OwnedFd,
) -> Result<Execution, RunError> {
    let (mut outputs, [stdout, stderr, reply]) = Outputs::new(job).map_err(no_streams)?;
    keeper.begin(job, job.limits.into(), [stdin.as_fd(), stdout.as_fd(), stderr.as_fd(), reply.as_fd()])?;
    drop((stdin, stdout, stderr, reply));

    let mut trickles = true;
    while !outputs.overflow() {
        interrupt::check()?;
        if trickles && wait([readable(keeper)], Instant::now() + GATHER)? == [true] {
            break;
        }
        let deadline = keeper.deadline()?;
        let Outputs { stdout, stderr, reply } = &mut outputs;
        let [ended, ready @ ..] =
            wait([readable(keeper), stdout.interest(), stderr.interest(), reply.interest()], deadline)?;
        if ended {
            break;
        }
        let mut count = 0;
        for (capture, is_ready) in [stdout, stderr, reply].into_iter().zip(ready) {
            if is_ready {
                count += capture.read()?.len();
            }
        }
        trickles = count < TRICKLE;
    }
    if outputs.overflow() {
        keeper.stop(Stop::Output)?;
    }
    let mut report = keeper.report()?;
    let written = report.written.take();
    let mut execution = outputs.complete(report.into())?;
    if job.output_file.is_some() {
        execution.reply = match written {
            Some(file) => read_within(file, job.limits.output)?,
            None => Output::default(),
        };
    }
    Ok(execution)
}

/// The start of an output file, up to one byte past the limit.
fn read_within(file: File, limit: u64) -> io::Result<Output> {
    let mut bytes = Vec::new();
    let read = file.take(limit.saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|error| with_context("cannot read the output file", error))?;
    Ok(Output::new(bytes))
}

/// An error if the run died of one of the shell's limits, for which no program is to blame.
fn check_ulimits(run: &Execution, limits: &Limits) -> io::Result<()> {
    let broke_a_limit = run.stopped.is_some_and(|stop| stop != Stop::Scratch)
        || limits.memory.is_some_and(|limit| run.memory > limit);
    if run.status.is_success() || broke_a_limit {
        return Ok(());
    }
    match LowUlimit::all(limits).find(|ulimit| ulimit.ended(run)) {
        Some(ulimit) => Err(io::Error::other(format!("{ulimit}, and the program ended with {}", run.status))),
        None => Ok(()),
    }
}

/// Adds the shell's low limits to a failure of the judge's own, as the likeliest causes.
fn with_low_ulimits(error: RunError, limits: &Limits) -> RunError {
    let RunError::Failed(cause) = error else { return error };
    let causes = LowUlimit::all(limits).filter(|ulimit| !matches!(ulimit, LowUlimit::Stack(_)));
    let notes: String = causes.map(|ulimit| format!("; {ulimit}")).collect();
    RunError::Failed(io::Error::new(cause.kind(), format!("{cause}{notes}")))
}

/// Does for a build what the sandbox only pretended to do, and sees whether the disk failed it.
fn finish_build(folder: &Path, execution: &Execution) -> io::Result<()> {
    if !execution.status.is_success() {
        return keeper::check_room(folder);
    }
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        if let Ok(metadata) = fs::symlink_metadata(entry.path())
            && metadata.is_file()
        {
            let mode = metadata.permissions().mode();
            fs::set_permissions(entry.path(), fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))?;
        }
    }
    Ok(())
}

/// Starts a command that nobody waits for and that may outlive the judge. It is limited and
/// confined as any job is, and its streams lead nowhere.
pub fn start_detached(command: &Command, limits: Limits) -> Result<(), RunError> {
    interrupt::check()?;
    let mut keeper = KeeperHandle::start(SyscallFilter::of(command))?;
    let null = File::options().read(true).write(true).open("/dev/null")?;
    let run_limits = RunLimits { detached: true, ..limits.into() };
    keeper.begin(&Job::new(command, &[], limits), run_limits, [null.as_fd(); 4])?;
    // Reaps the keeper, should the judge still be there when it ends.
    std::thread::Builder::new().spawn(move || drop(keeper))?;
    Ok(())
}
