//! The verdicts that a run earns whatever it answered: a broken limit, or a crash.
//!
//! An [`Execution`] holds only facts. Ranking them here, in pure functions, gives solutions and tools the same
//! rules, and lets those be tested without a process.

use bytesize::ByteSize;

use crate::model::{Execution, Limits, Stop, Verdict};
use crate::program::Program;
use crate::text::time;

/// A verdict other than `AC`, and its cause.
#[derive(Debug, Clone)]
pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
}

impl Failure {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }
}

/// `None` if the run ended well and kept every limit.
pub fn failure_of(run: &Execution, limits: &Limits) -> Option<Failure> {
    match broken_limit(run, limits) {
        None if !run.status.is_success() => {
            Some(Failure::new(Verdict::RuntimeError, format!("ended with {}", run.status)))
        }
        failure => failure,
    }
}

/// [`failure_of`], with what only the solution's language can tell.
pub fn program_failure(program: &Program, run: &Execution, limits: &Limits) -> Option<Failure> {
    let failure = failure_of(run, limits);
    let is_over_the_limit = failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::MemoryLimit);
    if !is_over_the_limit && program.ran_out_of_memory(run) {
        return Some(Failure::new(Verdict::MemoryLimit, "ran out of memory"));
    }
    failure
}

/// The highest-ranking limit that the run broke, whether or not it was stopped for it.
pub fn broken_limit(run: &Execution, limits: &Limits) -> Option<Failure> {
    let stopped = |stop| run.stopped == Some(stop);
    let written = run.stdout.len().max(run.reply.len()) as u64;
    let failure = if let Some(limit) = limits.memory
        && (stopped(Stop::Memory) || run.memory > limit)
    {
        let (used, limit) = (ByteSize(run.memory), ByteSize(limit));
        Failure::new(Verdict::MemoryLimit, format!("used {used} of memory; the limit is {limit}"))
    } else if stopped(Stop::Output) || written > limits.output {
        let limit = ByteSize(limits.output);
        Failure::new(Verdict::OutputLimit, format!("wrote more than the limit of {limit}"))
    } else if stopped(Stop::Scratch) {
        Failure::new(Verdict::OutputLimit, "wrote too much to its working folder")
    } else if stopped(Stop::Cpu) || run.cpu > limits.time {
        let (used, limit) = (time(run.cpu), time(limits.time));
        Failure::new(Verdict::TimeLimit, format!("used {used} of CPU time; the limit is {limit}"))
    } else if stopped(Stop::Wall) {
        let (wall, cpu) = (time(run.wall), time(run.cpu));
        let message = format!("was idle: still not done after {wall}, with only {cpu} of CPU time");
        Failure::new(Verdict::TimeLimit, message)
    } else if stopped(Stop::Processes) {
        Failure::new(Verdict::RuntimeError, "started too many processes or threads")
    } else if stopped(Stop::Memory) {
        Failure::new(Verdict::MemoryLimit, "ran out of memory")
    } else {
        return None;
    };
    Some(failure)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::{Output, Status};

    const LIMITS: Limits = Limits { time: Duration::from_millis(500), memory: Some(1000), output: 3 };

    fn verdict(run: &Execution) -> Option<Verdict> {
        failure_of(run, &LIMITS).map(|failure| failure.verdict)
    }

    fn at_the_limits() -> Execution {
        let full = || Output::new(*b"abc");
        Execution {
            cpu: LIMITS.time,
            wall: LIMITS.wall(),
            memory: 1000,
            stdout: full(),
            reply: full(),
            ..Execution::default()
        }
    }

    #[test]
    fn each_worse_failure_outranks_the_last() {
        let mut run = at_the_limits();
        assert_eq!(verdict(&run), None);
        run.status = Status::Exited(1);
        assert_eq!(verdict(&run), Some(Verdict::RuntimeError));
        run.cpu += Duration::from_nanos(1);
        assert_eq!(verdict(&run), Some(Verdict::TimeLimit));
        run.stdout = Output::new(*b"abcd");
        assert_eq!(verdict(&run), Some(Verdict::OutputLimit));
        run.memory += 1;
        assert_eq!(verdict(&run), Some(Verdict::MemoryLimit));
    }

    #[test]
    fn a_stopped_run_never_passes() {
        for (stop, expected) in [
            (Stop::Cpu, Verdict::TimeLimit),
            (Stop::Wall, Verdict::TimeLimit),
            (Stop::Memory, Verdict::MemoryLimit),
            (Stop::Output, Verdict::OutputLimit),
            (Stop::Scratch, Verdict::OutputLimit),
            (Stop::Processes, Verdict::RuntimeError),
        ] {
            let run = Execution { stopped: Some(stop), ..Execution::default() };
            assert_eq!(verdict(&run), Some(expected));
            assert_eq!(failure_of(&run, &Limits { memory: None, ..LIMITS }).unwrap().verdict, expected);
        }
    }

    #[test]
    fn a_signal_and_a_long_reply_are_failures() {
        assert_eq!(
            verdict(&Execution { status: Status::Signalled(11), ..at_the_limits() }),
            Some(Verdict::RuntimeError)
        );
        assert_eq!(
            verdict(&Execution { reply: Output::new([0; 4]), ..at_the_limits() }),
            Some(Verdict::OutputLimit)
        );
    }
}
