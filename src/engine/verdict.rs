//! Facts and limits to a verdict.

use bytesize::ByteSize;

use crate::model::{Execution, Limits, Stop, Verdict};
use crate::text::time;

/// A verdict that a run earns whatever it answered, and why.
pub type Fault = (Verdict, String);

/// `None` if the run ended well and kept every limit.
pub fn failure_of(run: &Execution, limits: &Limits) -> Option<Fault> {
    broken_limit(run, limits).or_else(|| {
        (!run.status.is_success()).then(|| (Verdict::RuntimeError, format!("ended with {}", run.status)))
    })
}

/// The highest-ranking limit that the run broke, whether or not it was stopped for it.
pub fn broken_limit(run: &Execution, limits: &Limits) -> Option<Fault> {
    let stopped = |stop| run.stopped == Some(stop);
    let written = run.stdout.len().max(run.reply.len()) as u64;
    Some(if let Some(limit) = limits.memory.filter(|&limit| stopped(Stop::Memory) || run.memory > limit) {
        (
            Verdict::MemoryLimit,
            format!("used {} of memory; the limit is {}", ByteSize(run.memory), ByteSize(limit)),
        )
    } else if stopped(Stop::Output) || written > limits.output {
        (Verdict::OutputLimit, format!("wrote more than the limit of {}", ByteSize(limits.output)))
    } else if stopped(Stop::Scratch) {
        (Verdict::OutputLimit, "wrote too much to its working folder".into())
    } else if stopped(Stop::Cpu) || run.cpu > limits.time {
        (
            Verdict::TimeLimit,
            format!("used {} of CPU time; the limit is {}", time(run.cpu), time(limits.time)),
        )
    } else if stopped(Stop::Wall) {
        let (wall, cpu) = (time(run.wall), time(run.cpu));
        (Verdict::TimeLimit, format!("was idle: still not done after {wall}, with only {cpu} of CPU time"))
    } else if stopped(Stop::Processes) {
        (Verdict::RuntimeError, "started too many processes or threads".into())
    } else if stopped(Stop::Memory) {
        (Verdict::MemoryLimit, "ran out of memory".into())
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::{Output, Status};

    const LIMITS: Limits = Limits { time: Duration::from_millis(500), memory: Some(1000), output: 3 };

    fn verdict(run: &Execution) -> Option<Verdict> {
        failure_of(run, &LIMITS).map(|(verdict, _)| verdict)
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
    fn each_worse_fault_outranks_the_last() {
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
            assert_eq!(failure_of(&run, &Limits { memory: None, ..LIMITS }).unwrap().0, expected);
        }
    }

    #[test]
    fn a_signal_and_a_long_reply_are_faults() {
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
