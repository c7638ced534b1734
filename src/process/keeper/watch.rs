//! Watches one run until it ends or breaks a limit, and adds up what it used.

use std::collections::HashMap;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::fs::Stat;
use rustix::process::Pid;

use super::family::{self, Family, Remains};
use super::scratch::{Scratch, check_room};
use crate::model::{Status, Stop};
use crate::process::interrupt::{readable, wait};
use crate::process::protocol::{self, Order, Report, Terms};
use crate::process::{MAX_PROCESSES, MAX_THREADS, os};

/// The time between two samples. A shorter run is never sampled.
const INTERVAL: Duration = Duration::from_millis(10);
/// Samples that are costly are taken less often, but at least this often.
const LONGEST_INTERVAL: Duration = Duration::from_millis(50);
/// Waiting for a core is the machine's doing, so it puts the wall-clock stop off, by at most this.
const MOST_QUEUED: Duration = Duration::from_secs(30);

pub enum Watched {
    Ended(Report),
    /// The program is a fork server, and ready.
    Offered,
}

pub struct Watch<'a> {
    judge: &'a UnixStream,
    signals: &'a os::Signals,
    scratch: &'a mut Scratch,
    terms: Terms,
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

impl<'a> Watch<'a> {
    /// Starts the clock.
    pub fn new(
        judge: &'a UnixStream,
        signals: &'a os::Signals,
        scratch: &'a mut Scratch,
        terms: Terms,
        input: &'a Stat,
    ) -> Self {
        let started = Instant::now();
        Self {
            judge,
            signals,
            scratch,
            terms,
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

    pub fn until_end(&mut self, family: &mut Family, leader: Pid) -> io::Result<Report> {
        loop {
            if let Some(report) = self.step(family, leader, None)? {
                return Ok(report);
            }
        }
    }

    /// Watches a program that may turn out to be a fork server.
    pub fn until_offer(&mut self, family: &mut Family, leader: Pid, socket: &OwnedFd) -> io::Result<Watched> {
        while wait([readable(socket)], self.started)? == [false] {
            if let Some(report) = self.step(family, leader, Some(socket))? {
                return Ok(Watched::Ended(report));
            }
        }
        match rustix::io::read(socket, &mut [0]) {
            Ok(1) => Ok(Watched::Offered),
            _ => self.until_end(family, leader).map(Watched::Ended),
        }
    }

    /// Waits for the next event and deals with it. There is a report once the run is over.
    fn step(
        &mut self,
        family: &mut Family,
        leader: Pid,
        also: Option<&OwnedFd>,
    ) -> io::Result<Option<Report>> {
        let judge = readable(self.judge).filter(|_| !self.terms.detached);
        let [signalled, ordered, _] =
            wait([readable(self.signals), judge, also.and_then(readable)], self.next_sample)?;
        if signalled {
            self.signals.check().inspect_err(|_| family::kill(leader))?;
            while let Some(remains) = family.reap_ended() {
                self.count(&remains);
                if remains.pid == leader {
                    return self.finish(family, remains, None).map(Some);
                }
            }
        }
        let stop = if ordered {
            match protocol::receive(self.judge).inspect_err(|_| family::kill(leader))? {
                (Order::Stop(stop), _) => Some(stop),
                _ => None,
            }
        } else if Instant::now() >= self.next_sample {
            self.sample(family)
        } else {
            None
        };
        if stop.is_none() {
            return Ok(None);
        }
        family::kill(leader);
        let remains = family::reap(leader.as_raw_pid(), 0).ok_or_else(io::Error::last_os_error)?;
        self.count(&remains);
        // One that was already on its way out was not kept waiting.
        let stop =
            stop.filter(|&stop| stop != Stop::Wall || remains.status == Status::Signalled(libc::SIGKILL));
        self.finish(family, remains, stop).map(Some)
    }

    fn count(&mut self, remains: &Remains) {
        self.reaped_cpu += remains.cpu;
        let is_the_keepers = !self.is_forked && os::could_be_own_peak(remains.memory);
        let own = if is_the_keepers { remains.touched.min(remains.memory) } else { remains.memory };
        self.peak_memory = self.peak_memory.max(own);
    }

    /// Measures the run as it is now, and names a limit that it has broken.
    fn sample(&mut self, family: &mut Family) -> Option<Stop> {
        let now = Instant::now();
        let processes = family.running();
        if processes.len() > MAX_PROCESSES || processes.iter().map(|it| it.threads).sum::<u64>() > MAX_THREADS
        {
            return Some(Stop::Processes);
        }
        self.last_seen_cpu.extend(processes.iter().map(|process| (process.pid, process.cpu)));
        let living: Duration = processes.iter().map(|process| process.cpu + process.children_cpu).sum();
        let seen = self.last_seen_cpu.values().sum();
        self.sampled_cpu = self.sampled_cpu.max(living + self.reaped_cpu).max(seen);

        let weight = os::weigh(&processes, self.input);
        // Shares of a page shift while the processes are read one by one, so a sum has to last.
        let previous = std::mem::replace(&mut self.last_sampled_memory, weight.memory);
        let memory = if processes.len() > 1 { weight.memory.min(previous) } else { weight.memory };
        self.peak_memory = self.peak_memory.max(memory);

        let stop = if self.terms.memory.is_some_and(|limit| self.peak_memory > limit) {
            Some(Stop::Memory)
        } else if self.scratch.overflows(weight.nameless_files) {
            Some(Stop::Scratch)
        } else if self.sampled_cpu > self.terms.cpu {
            Some(Stop::Cpu)
        } else {
            let late = (now - self.started).checked_sub(self.terms.wall);
            late.filter(|&late| late >= os::time_queued(&processes).min(MOST_QUEUED)).map(|_| Stop::Wall)
        };
        self.next_sample = now + (now.elapsed() * 10).clamp(INTERVAL, LONGEST_INTERVAL);
        stop
    }

    fn finish(&mut self, family: &mut Family, leader: Remains, mut stop: Option<Stop>) -> io::Result<Report> {
        let wall = self.started.elapsed();
        let _ = rustix::process::kill_process_group(leader.pid, rustix::process::Signal::KILL);
        // Process ids come round again, though not within one interval.
        let strays = family.sweep(Some(leader.pid).filter(|_| wall < INTERVAL));
        strays.iter().for_each(|remains| self.count(remains));
        if strays.len() >= MAX_PROCESSES {
            stop.get_or_insert(Stop::Processes);
        }
        let used_scratch = !self.scratch.is_pristine();
        if leader.status == Status::Signalled(libc::SIGXFSZ) || (used_scratch && self.scratch.overflows(0)) {
            stop.get_or_insert(Stop::Scratch);
        }
        if used_scratch && stop.is_none() && !leader.status.is_success() {
            check_room(self.scratch.path())?;
        }
        Ok(Report {
            status: leader.status,
            stopped: stop,
            cpu: self.reaped_cpu.max(self.sampled_cpu),
            wall,
            memory: self.peak_memory,
            spent: used_scratch && !self.scratch.renew(),
        })
    }
}
