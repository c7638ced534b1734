//! What came of one case, and the bounded record that is kept of it.

use std::sync::Arc;
use std::time::Duration;

use super::data::input_bytes;
use super::verdict::Fault;
use crate::check::{self, Decision};
use crate::explain;
use crate::model::{
    Answer, Case, Detail, Execution, Input, Interface, Limits, Output, PlannedSolution, Problem, Record,
    Value, Verdict, milliseconds,
};
use crate::text::{cut, cut_bytes, cut_middle};

/// How many bytes a record keeps of text that passed, of text that failed, and of a returned value.
const PASSED_TEXT: usize = 200;
const FAILED_TEXT: usize = 1000;
const VALUE: usize = 4000;
const STREAM: usize = 3000;

/// One case, evaluated for one solution.
#[derive(Debug, Clone)]
pub struct Evaluation {
    /// `Skipped` also where the solution answered, but there was no answer to compare with.
    pub verdict: Verdict,
    pub message: Option<Arc<str>>,
    /// Only from a run that ended well and kept its limits.
    pub actual: Option<Answer<Output>>,
    /// `None` if nothing ran.
    pub wall: Option<Duration>,
    /// Peak resident bytes of the process that ran it, which may have run other cases too.
    pub memory: Option<u64>,
    /// `None` unless the case had a process of its own.
    pub run: Option<Box<Execution>>,
    /// Whether a `JE` comes of the machine, and so says nothing about the case either.
    pub is_machine_error: bool,
    /// Whether `actual` is to become the case's expected answer.
    pub(super) is_blessed: bool,
    pub(super) expected: Option<Answer<Output>>,
    pub(super) offsets: Option<(usize, usize)>,
    pub(super) dialogue: Vec<String>,
}

/// Who was evaluated on what.
pub struct RecordContext<'a> {
    pub problem: &'a Problem,
    pub solution: &'a PlannedSolution,
    pub case: &'a Case,
    pub limits: Limits,
}

impl Evaluation {
    pub fn new(verdict: Verdict, message: Option<Arc<str>>) -> Self {
        Self {
            verdict,
            message,
            actual: None,
            wall: None,
            memory: None,
            run: None,
            is_machine_error: false,
            is_blessed: false,
            expected: None,
            offsets: None,
            dialogue: Vec::new(),
        }
    }

    pub(super) fn with_run(self, run: Execution) -> Self {
        Self { wall: Some(run.wall), memory: Some(run.memory), run: Some(Box::new(run)), ..self }
    }

    /// A failure's record has its details, all but the command that runs it again.
    pub fn record(&self, subject: &RecordContext) -> Record {
        let RecordContext { problem, solution: entry, case, limits } = subject;
        let allowed = self.verdict != Verdict::Skipped && entry.expectation.permits(case, self.verdict);
        let went_wrong = !matches!(self.verdict, Verdict::Accepted | Verdict::Skipped);
        let kept =
            |answer: &Answer<Output>| shorten(answer, if went_wrong { FAILED_TEXT } else { PASSED_TEXT });
        let run = self.run.as_deref();
        // Text that was cut short by a crash or a limit still helps to see how far it got.
        let partial = match problem.interface {
            Interface::Stdio | Interface::Interactive(_) => run.map(|run| Answer::Text(run.stdout.clone())),
            Interface::Call(_) => None,
        };
        Record {
            problem: problem.name.as_str().into(),
            solution: Arc::clone(&entry.label),
            file: case.file.to_string_lossy().into_owned(),
            line: case.line(),
            name: case.name.clone(),
            verdict: self.verdict,
            expected: self.expected.as_ref().map(kept),
            actual: self.actual.as_ref().or(partial.as_ref()).map(kept),
            time_ms: self.wall.map(milliseconds),
            cpu_ms: run.map(|run| milliseconds(run.cpu)),
            memory_kib: run.map(|run| run.memory / 1024),
            message: self.message.clone(),
            stderr: run.filter(|_| went_wrong).and_then(|run| stream(&run.stderr)),
            allowed,
            points: case.points,
            time_limit_ms: milliseconds(limits.time),
            author: Arc::clone(&entry.author),
            index: 0,
            detail: (self.wall.is_some() && self.verdict != Verdict::Skipped && (went_wrong || !allowed))
                .then(|| Box::new(self.detail(problem, case))),
        }
    }

    fn detail(&self, problem: &Problem, case: &Case) -> Detail {
        let input = match (&case.input, &problem.interface) {
            (Input::Args(args), Interface::Call(signature)) => explain::draw_args(signature, args),
            (input, _) => {
                input_bytes(input, problem).map(|text| explain::draw_text(&text)).unwrap_or_default()
            }
        };
        let comparison = &problem.comparison;
        let diff = match (&self.expected, &self.actual) {
            _ if self.verdict != Verdict::WrongAnswer => Vec::new(),
            (Some(Answer::Value(expected)), Some(Answer::Value(actual))) => {
                explain::diff_values(expected, actual, |a, b| check::values_match(a, b, comparison))
            }
            (Some(Answer::Text(expected)), Some(Answer::Text(actual))) => {
                explain::diff_text(expected, actual, self.offsets, |a, b| {
                    check::lines_match(a, b, comparison)
                })
            }
            _ => Vec::new(),
        };
        let printed = match problem.interface {
            Interface::Call(_) => self.run.as_ref(),
            Interface::Stdio | Interface::Interactive(_) => None,
        };
        Detail {
            input,
            diff,
            dialogue: self.dialogue.clone(),
            stdout: printed.and_then(|run| stream(&run.stdout)),
            rerun: None,
        }
    }
}

impl From<Fault> for Evaluation {
    fn from((verdict, message): Fault) -> Self {
        Self::new(verdict, Some(message.into()))
    }
}

impl From<Decision> for Evaluation {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Accept(said) => Self::new(Verdict::Accepted, said.map(Arc::from)),
            Decision::Reject(mismatch) => {
                Self { offsets: mismatch.offsets, ..(Verdict::WrongAnswer, mismatch.message).into() }
            }
            Decision::Broken(cause) => (Verdict::JudgeError, cause).into(),
        }
    }
}

fn shorten(answer: &Answer<Output>, text_limit: usize) -> Value {
    match answer {
        Answer::Text(bytes) => Value::Str(cut_bytes(bytes, text_limit)),
        Answer::Value(Value::Str(text)) => Value::Str(cut(text, VALUE)),
        Answer::Value(array @ Value::Array(_)) => match array.to_json() {
            json if json.len() > VALUE => Value::Str(cut(&json, text_limit)),
            _ => array.clone(),
        },
        Answer::Value(scalar) => scalar.clone(),
    }
}

fn stream(bytes: &[u8]) -> Option<String> {
    (!bytes.is_empty()).then(|| cut_middle(bytes, STREAM))
}
