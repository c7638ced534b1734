//! Running a built-in solver.
//!
//! It runs in a worker process, since a thread can neither be killed nor survive a stack overflow. A worker gets
//! many cases at a time, since a process costs far more than a case.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use super::verdict::broken_limit;
use crate::model::{Execution, Limits, Problem, Solver, Value, wire};
use crate::process::{Command, Job, RunError, Runner, own_executable};

const WORKER_FLAG: &str = "--casejudge-solver-worker";

/// A batch that needs longer has a slow case in it, which is then run by itself under the real limit.
const BATCH_TIME: Duration = Duration::from_millis(250);
const REPLIES_PER_WRITE: usize = 128;
const MAX_STACK: u64 = 1 << 30;
/// Room for the worker's own code, which counts as its memory. An unoptimised build has the most.
const WORKER_SIZE: u64 = 40 << 20;

/// One case's share of a worker's run.
pub enum Solved {
    /// With the time that the function took, and the worker's peak memory.
    Returned { value: Value, time: Duration, memory: u64 },
    /// The run of a worker that had this case alone.
    Failed(Execution),
}

/// Solves the inputs in order.
pub fn solve(
    runner: &mut Runner,
    problem: &Problem,
    inputs: &[&[Value]],
    echo: bool,
) -> Result<Vec<Solved>, RunError> {
    let limits = problem.limits;
    let command = worker_command(problem).map_err(RunError::Failed)?;
    let mut solved = Vec::with_capacity(inputs.len());
    let mut batch_size = inputs.len();
    while solved.len() < inputs.len() {
        let batch = &inputs[solved.len()..inputs.len().min(solved.len() + batch_size)];
        let mut request = Vec::new();
        for args in batch {
            wire::encode_array(args, &mut request);
        }
        let time = if batch.len() == 1 { limits.time } else { BATCH_TIME.min(limits.time / 2) };
        let run = runner.run(&Job { echo, ..Job::new(&command, &request, Limits { time, ..limits }) })?;

        let mut answers = trusted_answers(&run, batch.len(), &limits);
        // After a batch that misbehaved, the next case runs alone, and batches grow again from there.
        batch_size = if answers.len() == batch.len() { inputs.len().min(batch_size * 2) } else { 1 };
        if batch.len() == 1 && answers.is_empty() {
            answers.push(Solved::Failed(run));
        }
        solved.append(&mut answers);
    }
    Ok(solved)
}

fn worker_command(problem: &Problem) -> io::Result<Command> {
    let stack = problem.limits.memory.map_or(MAX_STACK, stack_within);
    Ok(Command {
        program: own_executable()?,
        args: [WORKER_FLAG, &problem.name, &stack.to_string()].map(OsString::from).into(),
        env: env::vars_os().collect(),
        ..Command::default()
    })
}

/// Short of the whole limit, so that endless recursion overflows the stack before it runs out of memory.
fn stack_within(memory: u64) -> u64 {
    memory.saturating_sub(WORKER_SIZE).clamp(memory / 4, memory / 4 * 3).min(MAX_STACK)
}

/// The answers to a batch's first cases, as far as each would have been the same in a run of its own.
fn trusted_answers(run: &Execution, asked: usize, limits: &Limits) -> Vec<Solved> {
    // If the whole batch kept one case's limits, so did each case that answered.
    if broken_limit(&Execution { stopped: None, ..run.clone() }, limits).is_some() {
        return Vec::new();
    }
    // A worker that answers every case and then fails has failed on the last.
    let ended_well = run.stopped.is_none() && run.status.is_success();
    let most = if ended_well { asked } else { asked - 1 };
    let (mut replies, mut answers) = (&run.reply[..], Vec::new());
    while answers.len() < most
        && let Ok(value) = wire::decode(&mut replies)
        && let Ok(Value::Int(nanos)) = wire::decode(&mut replies)
    {
        answers.push(Solved::Returned {
            value,
            time: Duration::from_nanos(nanos as u64),
            memory: run.memory,
        });
    }
    answers
}

/// If this process was started as a worker, serves and never returns.
pub fn serve_if_worker(solvers: &[Solver]) {
    let args: Vec<_> = env::args_os().skip(1).map_while(|arg| arg.into_string().ok()).collect();
    if let [flag, name, stack] = &args[..]
        && flag == WORKER_FLAG
        && let Some(solver) = solvers.iter().find(|solver| solver.name == *name).cloned()
        && let Ok(stack) = stack.parse()
    {
        let thread =
            thread::Builder::new().name(name.clone()).stack_size(stack).spawn(move || serve(&solver));
        process::exit(match thread.map(thread::JoinHandle::join) {
            Ok(Ok(Ok(()))) => 0,
            Ok(Err(_panic)) => 101,
            Ok(Ok(Err(cause))) | Err(cause) => {
                let _ = writeln!(io::stderr(), "the solver's worker failed: {cause}");
                2
            }
        });
    }
}

fn serve(solver: &Solver) -> io::Result<()> {
    let mut request = Vec::new();
    io::stdin().read_to_end(&mut request)?;
    let mut channel = File::options().append(true).open("/dev/fd/3")?;
    let (mut request, mut replies, mut solved) = (&request[..], Vec::new(), 0);
    while let Ok(Value::Array(args)) = wire::decode(&mut request) {
        let start = Instant::now();
        let value = solver.solve(&args).ok_or(io::ErrorKind::InvalidInput)?;
        let nanos = start.elapsed().as_nanos() as i64;
        wire::encode(&value, &mut replies);
        wire::encode(&Value::Int(nanos), &mut replies);
        solved += 1;
        // A write costs more than a case, but the next case may end this process. A retry starts small,
        // and so shows exactly which case that is.
        if solved < REPLIES_PER_WRITE || solved % REPLIES_PER_WRITE == 0 {
            channel.write_all(&replies)?;
            replies.clear();
        }
    }
    channel.write_all(&replies)
}
