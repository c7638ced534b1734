//! Runs jobs one after another, on keepers that it reuses.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use super::capture::Outputs;
use super::command::explain;
use super::interact::{self, Interaction};
use super::interrupt::{self, readable, wait};
use super::link::Link;
use super::protocol::{Filter, Terms};
use super::{Command, Job, RunError, keeper, os};
use crate::model::{Execution, Limits, Stop};

/// While output only trickles, it is left to gather in the pipe this long. Waking the judge for
/// each line would cost a program more CPU time than writing the line does.
const GATHER: Duration = Duration::from_millis(1);
const TRICKLE: usize = 4096;

/// Runs one thread's jobs. Dropping it ends its keepers and removes their scratch folders.
#[derive(Default)]
pub struct Runner {
    idle: Vec<Link>,
}

impl Runner {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn run(&mut self, job: &Job) -> Result<Execution, RunError> {
        let mut link = self.take(job.command)?;
        let execution = run_on(&mut link, job)?;
        self.put_back(link);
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
        Ok(interaction)
    }

    fn take(&mut self, command: &Command) -> Result<Link, RunError> {
        interrupt::check()?;
        let filter = Filter::of(command);
        match self.idle.iter().rposition(|link| link.filter == filter) {
            Some(index) => Ok(self.idle.remove(index)),
            None => Ok(Link::start(filter)?),
        }
    }

    fn put_back(&mut self, link: Link) {
        if link.is_reusable() {
            self.idle.push(link);
        }
    }
}

fn run_on(link: &mut Link, job: &Job) -> Result<Execution, RunError> {
    let no_streams = |error| explain("cannot open a program's streams", error);
    let stdin = os::input_file(job.stdin).map_err(no_streams)?;
    let (mut outputs, [stdout, stderr, reply]) = Outputs::new(job).map_err(no_streams)?;
    link.begin(job, job.limits.into(), [stdin.as_fd(), stdout.as_fd(), stderr.as_fd(), reply.as_fd()])?;
    drop((stdin, stdout, stderr, reply));

    let mut trickles = true;
    while !outputs.overflow() {
        interrupt::check()?;
        if trickles && wait([readable(link)], Instant::now() + GATHER)? == [true] {
            break;
        }
        let deadline = link.deadline()?;
        let Outputs { stdout, stderr, reply } = &mut outputs;
        let [ended, ready @ ..] =
            wait([readable(link), stdout.interest(), stderr.interest(), reply.interest()], deadline)?;
        if ended {
            break;
        }
        let mut count = 0;
        for (capture, _) in [stdout, stderr, reply].into_iter().zip(ready).filter(|&(_, ready)| ready) {
            count += capture.read()?.len();
        }
        trickles = count < TRICKLE;
    }
    if outputs.overflow() {
        link.stop(Stop::Output)?;
    }
    Ok(outputs.complete(link.report()?.into())?)
}

/// Does for a build what the sandbox only pretended to do, and sees whether the disk failed it.
fn finish_build(folder: &Path, execution: &Execution) -> io::Result<()> {
    if !execution.status.is_success() {
        return keeper::check_room(folder);
    }
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        if let Some(metadata) = fs::symlink_metadata(entry.path()).ok().filter(fs::Metadata::is_file) {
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
    let mut link = Link::start(Filter::of(command))?;
    let null = File::options().read(true).write(true).open("/dev/null")?;
    let terms = Terms { detached: true, ..limits.into() };
    link.begin(&Job::new(command, &[], limits), terms, [null.as_fd(); 4])?;
    // Reaps the keeper, should the judge still be there when it ends.
    std::thread::Builder::new().spawn(move || drop(link))?;
    Ok(())
}
