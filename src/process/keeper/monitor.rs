//! Watches one run until it ends or breaks a limit, and adds up what it used.
//!
//! Without a cgroup the kernel can limit neither resident memory nor the time of several processes
//! together, so the run is sampled. Exact figures come from the kernel when a process ends.

use std::collections::HashMap;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::fs::Stat;
use rustix::process::Pid;

use super::child::{self, EndedProcess};
use super::descendants::Descendants;
use super::scratch::{Scratch, check_room};
use crate::model::{Status, Stop};
use crate::process::interrupt::{only_if, readable, wait};
use crate::process::protocol::{self, KeeperRequest, RunLimits, RunReport, RunRequest};
use crate::process::{MAX_PROCESSES, MAX_THREADS, os};

/// The time between two samples. A shorter run is never sampled.
const INTERVAL: Duration = Duration::from_millis(10);
/// Samples that are costly are taken less often, but at least this often.
const LONGEST_INTERVAL: Duration = Duration::from_millis(50);
/// Waiting for a core is the machine's doing, so it puts the wall-clock stop off, by at most this.
const MAX_QUEUED: Duration = Duration::from_secs(30);

pub enum Startup {
    Ended(RunReport),
    /// The program is a fork server, and ready.
    Offered,
}

pub struct Monitor<'a> {
    judge: &'a UnixStream,
    signals: &'a os::Signals,
    scratch: &'a mut Scratch,
    limits: RunLimits,
    output_file: Option<&'a str>,
    /// The run's standard input, which is the judge's memory and not the run's.
    input: &'a Stat,
    started: Instant,
    next_sample: Instant,
    /// Of the processes that the keeper has reaped.
    reaped_cpu: Duration,
    /// The most that a sample has shown.
    sampled_cpu: Duration,
    /// Each process's own time when it was last seen. Nothing else is left of a child whose parent
    /// ignores its end.
    last_seen_cpu: HashMap<Pid, Duration>,
    last_sampled_memory: u64,
    peak_memory: u64,
    /// A new program's peak is never below its keeper's. A fork server's case has only its own.
    pub is_forked: bool,
}

impl<'a> Monitor<'a> {
    /// Starts the clock.
    pub fn new(
        judge: &'a UnixStream,
        signals: &'a os::Signals,
        scratch: &'a mut Scratch,
        run: &'a RunRequest,
        input: &'a Stat,
    ) -> Self {
        let started = Instant::now();
        Self {
            judge,
            signals,
            scratch,
            limits: run.limits,
            output_file: run.output_file.as_deref(),
            input,
            started,
            next_sample: started + INTERVAL,
            reaped_cpu: Duration::ZERO,
            sampled_cpu: Duration::ZERO,
            last_seen_cpu: HashMap::new(),
            last_sampled_memory: 0,
            peak_memory: 0,
            is_forked: false,
        }
    }

    pub fn until_end(&mut self, descendants: &mut Descendants, leader: Pid) -> io::Result<RunReport> {
        loop {
            if let Some(report) = self.step(descendants, leader, None)? {
                return Ok(report);
            }
        }
    }

    /// Watches a program that may turn out to be a fork server.
    pub fn until_offer(
        &mut self,
        descendants: &mut Descendants,
        leader: Pid,
        socket: &OwnedFd,
    ) -> io::Result<Startup> {
        while wait([readable(socket)], self.started)? == [false] {
            if let Some(report) = self.step(descendants, leader, Some(socket))? {
                return Ok(Startup::Ended(report));
            }
        }
        match rustix::io::read(socket, &mut [0]) {
            Ok(1) => Ok(Startup::Offered),
            _ => self.until_end(descendants, leader).map(Startup::Ended),
        }
    }

    /// Waits for the next event and deals with it. There is a report once the run is over.
    fn step(
        &mut self,
        descendants: &mut Descendants,
        leader: Pid,
        also: Option<&OwnedFd>,
    ) -> io::Result<Option<RunReport>> {
        let judge = only_if(!self.limits.detached, readable(self.judge));
        let [signalled, requested, _] =
            wait([readable(self.signals), judge, also.and_then(readable)], self.next_sample)?;
        if signalled {
            self.signals.check().inspect_err(|_| child::kill(leader))?;
            while let Some(ended) = descendants.reap_ended() {
                self.count(&ended);
                if ended.pid == leader {
                    return self.finish(descendants, ended, None).map(Some);
                }
            }
        }
        let stop = if requested {
            match protocol::receive(self.judge).inspect_err(|_| child::kill(leader))? {
                (KeeperRequest::Stop(stop), _) => Some(stop),
                _ => None,
            }
        } else if Instant::now() >= self.next_sample {
            self.sample(descendants)
        } else {
            None
        };
        let Some(stop) = stop else { return Ok(None) };
        child::kill(leader);
        let ended = child::reap(leader.as_raw_pid(), 0).ok_or_else(io::Error::last_os_error)?;
        self.count(&ended);
        // One that was already on its way out was not kept waiting.
        let ended_by_itself = stop == Stop::Wall && ended.status != Status::Signalled(libc::SIGKILL);
        self.finish(descendants, ended, if ended_by_itself { None } else { Some(stop) }).map(Some)
    }

    fn count(&mut self, ended: &EndedProcess) {
        self.reaped_cpu += ended.cpu;
        let is_the_keepers = !self.is_forked && os::could_be_own_peak(ended.memory);
        let own = if is_the_keepers { ended.touched.min(ended.memory) } else { ended.memory };
        self.peak_memory = self.peak_memory.max(own);
    }

    /// Measures the run as it is now, and names a limit that it has broken.
    fn sample(&mut self, descendants: &mut Descendants) -> Option<Stop> {
        let now = Instant::now();
        let processes = descendants.running();
        if processes.len() > MAX_PROCESSES || processes.iter().map(|it| it.threads).sum::<u64>() > MAX_THREADS
        {
            return Some(Stop::Processes);
        }
        self.last_seen_cpu.extend(processes.iter().map(|process| (process.pid, process.cpu)));
        let living: Duration = processes.iter().map(|process| process.cpu + process.children_cpu).sum();
        let seen = self.last_seen_cpu.values().sum();
        self.sampled_cpu = self.sampled_cpu.max(living + self.reaped_cpu).max(seen);

        let footprint = os::footprint(&processes, self.input);
        // Shares of a page shift while the processes are read one by one, so a sum has to last.
        let previous = std::mem::replace(&mut self.last_sampled_memory, footprint.memory);
        let memory = if processes.len() > 1 { footprint.memory.min(previous) } else { footprint.memory };
        self.peak_memory = self.peak_memory.max(memory);

        let stop = if self.limits.memory.is_some_and(|limit| self.peak_memory > limit) {
            Some(Stop::Memory)
        } else if self.scratch.overflows(footprint.nameless_files) {
            Some(Stop::Scratch)
        } else if self.sampled_cpu > self.limits.cpu {
            Some(Stop::Cpu)
        } else if let Some(late) = (now - self.started).checked_sub(self.limits.wall)
            && late >= os::time_queued(&processes).min(MAX_QUEUED)
        {
            Some(Stop::Wall)
        } else {
            None
        };
        self.next_sample = now + (now.elapsed() * 10).clamp(INTERVAL, LONGEST_INTERVAL);
        stop
    }

    fn finish(
        &mut self,
        descendants: &mut Descendants,
        leader: EndedProcess,
        mut stop: Option<Stop>,
    ) -> io::Result<RunReport> {
        let wall = self.started.elapsed();
        let _ = rustix::process::kill_process_group(leader.pid, rustix::process::Signal::KILL);
        // Process ids come round again, though not within one interval.
        let leftovers = descendants.end_run(if wall < INTERVAL { Some(leader.pid) } else { None });
        for ended in &leftovers {
            self.count(ended);
        }
        if leftovers.len() >= MAX_PROCESSES {
            stop.get_or_insert(Stop::Processes);
        }
        let used_scratch = !self.scratch.is_as_new();
        if leader.status == Status::Signalled(libc::SIGXFSZ) || (used_scratch && self.scratch.overflows(0)) {
            stop.get_or_insert(Stop::Scratch);
        }
        if used_scratch && stop.is_none() && !leader.status.is_success() {
            check_room(self.scratch.path())?;
        }
        let (output_file, written) = match self.output_file {
            Some(name) => self.scratch.open_output(name).map(|(found, file)| (Some(found), file))?,
            None => (None, None),
        };
        Ok(RunReport {
            status: leader.status,
            stopped: stop,
            cpu: self.reaped_cpu.max(self.sampled_cpu),
            wall,
            memory: self.peak_memory,
            output_file,
            written,
            is_last: used_scratch && !self.scratch.renew(),
        })
    }
}
