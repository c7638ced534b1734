//! What came of one case, and the bounded record that is kept of it.
//!
//! An [`Evaluation`] holds whole outputs, and lives only on the thread that made it. Its [`Record`] holds short
//! excerpts and a finished diff, so the memory of a run does not grow with what its solutions print.

use std::sync::Arc;
use std::time::Duration;

use super::data::input_bytes;
use super::hints;
use super::tool::ToolDecision;
use super::verdict::Failure;
use crate::check::{self, Decision, Score};
use crate::explain;
use crate::model::{
    Answer, Case, Credit, Detail, DiffLine, Execution, Input, Interface, Limits, Output, PlannedSolution,
    Problem, Record, Scoring, Streams, SubTest, Value, Verdict, milliseconds,
};
use crate::program::JudgedRun;
use crate::text::{cut, cut_bytes, cut_middle};

/// How many bytes a record keeps of text that passed, of text that failed, of a returned value, and of
/// a stream.
const PASSED_TEXT: usize = 200;
const FAILED_TEXT: usize = 1000;
const VALUE: usize = 4000;
const STREAM: usize = 3000;
/// How many bytes of a stream `-v` shows: more than a run keeps of standard error.
const SHOWN_STREAM: usize = 80 << 10;
/// How many lines of a dialogue a record keeps.
const DIALOGUE_LINES: usize = 12;

/// One case, evaluated for one solution.
#[derive(Debug, Clone)]
pub struct Evaluation {
    /// `Skipped` also where the solution answered, but there was no answer to compare with.
    pub verdict: Verdict,
    pub message: Option<Arc<str>>,
    /// What the case has earned, where a checker's score counts.
    pub(super) score: Option<f64>,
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
    /// Whether the failure did not come again when the case was run again.
    pub is_flaky: bool,
    /// What the interactor logged, where that stands as the answer.
    pub interactor_log: Option<Output>,
    /// Whether `actual` is to become the case's expected answer.
    pub(super) is_blessed: bool,
    /// Whether the validator asks for another pass. Until that has run, the verdict is `JE`.
    pub(super) wants_next_pass: bool,
    pub(super) expected: Option<Answer<Output>>,
    /// Where two texts first differ, in the expected and in the actual.
    pub(super) offsets: Option<(usize, usize)>,
    /// What a checker or an interactor wrote for the jury, whole; a package may demand words in it.
    pub(super) judge_message: Option<String>,
    /// An interactor's log that is not the expected answer. It is shown in place of the solution's answer.
    pub(super) rejected_log: Option<Answer<Output>>,
    /// The last lines of an interactive run.
    pub dialogue: Vec<String>,
}

/// What a record says besides the evaluation: who was evaluated on what.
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
            score: None,
            actual: None,
            wall: None,
            memory: None,
            run: None,
            is_machine_error: false,
            is_flaky: false,
            interactor_log: None,
            is_blessed: false,
            wants_next_pass: false,
            expected: None,
            offsets: None,
            judge_message: None,
            rejected_log: None,
            dialogue: Vec::new(),
        }
    }

    pub(super) fn skipped(reason: &str) -> Self {
        Self::new(Verdict::Skipped, Some(reason.into()))
    }

    /// An answer that has not been checked is no pass.
    pub(super) fn unchecked(answer: Answer<Output>) -> Self {
        Self { actual: Some(answer), ..Self::new(Verdict::Skipped, None) }
    }

    /// The verdict that a decision gives the case.
    pub(super) fn decided(ToolDecision { decision, judge_message }: ToolDecision, case: &Case) -> Self {
        let evaluation = match decision {
            Decision::Accept(said) => Self::new(Verdict::Accepted, said.map(Arc::from)),
            Decision::AcceptFor(points, said) => {
                Self { score: Some(points), ..Self::new(Verdict::Accepted, said.map(Arc::from)) }
            }
            Decision::NextPass => {
                let cause =
                    "the validator wrote nextpass.in, which only a run of a multi-pass problem follows";
                Self { wants_next_pass: true, ..Failure::new(Verdict::JudgeError, cause).into() }
            }
            Decision::Reject(mismatch) => Self {
                offsets: mismatch.offsets,
                ..Failure::new(Verdict::WrongAnswer, mismatch.message).into()
            },
            Decision::Scored(score, said) => Self::scored(score, &said.unwrap_or_default(), case),
            Decision::Broken(cause) => Failure::new(Verdict::JudgeError, cause).into(),
        };
        Self { judge_message, ..evaluation }
    }

    /// Only the whole score passes.
    fn scored(score: Score, said: &str, case: &Case) -> Self {
        let case_points = case.points;
        let share = score.share(case_points);
        let (verdict, message) = if share == 1.0 {
            (Verdict::Accepted, said.to_owned())
        } else if share < 1.0 {
            (Verdict::WrongAnswer, format!("not the full score: {said}"))
        } else {
            let help = "set the case's `points` to the full score";
            (Verdict::JudgeError, format!("the score is more than the case's {case_points} ({help}): {said}"))
        };
        let earns_a_part = verdict == Verdict::WrongAnswer && case.credit() == Credit::Partial;
        let score = if earns_a_part { Some(share * case_points) } else { None };
        Self { score, ..Self::new(verdict, Some(message.into())) }
    }

    pub(super) fn with_run(self, run: Execution) -> Self {
        Self { wall: Some(run.wall), memory: Some(run.memory), run: Some(Box::new(run)), ..self }
    }

    /// A failure's record has its details, all but the command that runs it again.
    pub fn record(&self, &RecordContext { problem, solution, case, limits }: &RecordContext) -> Record {
        let allowed = self.verdict != Verdict::Skipped && solution.expectation.permits(case, self.verdict);
        let went_wrong = !matches!(self.verdict, Verdict::Accepted | Verdict::Skipped);
        let text_limit = if went_wrong { FAILED_TEXT } else { PASSED_TEXT };
        let run = self.run.as_deref();
        let mut record = Record {
            problem: problem.name.as_str().into(),
            solution: Arc::clone(&solution.label),
            file: case.file.to_string_lossy().into_owned(),
            line: case.line(),
            name: case.name.clone(),
            verdict: self.verdict,
            expected: self.expected.as_ref().map(|answer| shorten(answer, text_limit)),
            actual: self.shortened_actual(problem, text_limit),
            time_ms: self.wall.map(milliseconds),
            cpu_ms: run.map(|run| milliseconds(run.cpu)),
            memory_kib: run.map(|run| run.memory / 1024),
            message: self.full_message(problem, case),
            stderr: None,
            allowed,
            points: case.points,
            group: None,
            score: self.score,
            hidden: case.is_hidden,
            time_limit_ms: milliseconds(limits.time),
            author: Arc::clone(&solution.author),
            index: 0,
            detail: None,
        };
        // Groups of `judge.toml` that have no points have no part in a score.
        let is_scored_by_group =
            |scoring: &Scoring| problem.groups.is_empty() || scoring.whole.groups().next().is_some();
        if problem.scoring.as_ref().is_some_and(is_scored_by_group) {
            record.group = case.group.as_ref().map(|group| group.name.as_str().into());
        }
        if went_wrong {
            record.stderr = run.and_then(|run| excerpt(&run.stderr, STREAM));
        }
        let has_run = self.wall.is_some() && self.verdict != Verdict::Skipped;
        if has_run && (went_wrong || !allowed) {
            let mut detail = self.detail(problem, case);
            if allowed {
                detail.streams = None;
            }
            record.detail = Some(Box::new(detail));
        }
        record
    }

    fn full_message(&self, problem: &Problem, case: &Case) -> Option<Arc<str>> {
        let hint = match (self.verdict, self.expected.as_ref().zip(self.actual.as_ref())) {
            (Verdict::WrongAnswer, Some((expected, actual))) => {
                hints::for_answer(problem, case.input.args(), [expected, actual])
            }
            _ => None,
        };
        match (&self.message, hint) {
            (Some(message), Some(hint)) => Some(format!("{message}\n{hint}").into()),
            (message, hint) => hint.map(Arc::from).or(message.clone()),
        }
    }

    /// What was held against the expected answer.
    fn compared(&self) -> Option<&Answer<Output>> {
        self.actual.as_ref().or(self.rejected_log.as_ref())
    }

    fn shortened_actual(&self, problem: &Problem, text_limit: usize) -> Option<Value> {
        match (self.compared(), &problem.interface) {
            (Some(answer), _) => Some(shorten(answer, text_limit)),
            // Text that was cut short by a crash or a limit still helps to see how far it got.
            (None, Interface::Stdio | Interface::Interactive(_)) => {
                Some(Value::Str(cut_bytes(self.run.as_ref()?.text_answer(), text_limit)))
            }
            (None, Interface::Call(_)) => None,
        }
    }

    fn detail(&self, problem: &Problem, case: &Case) -> Detail {
        let (input, sub_test) = match (&case.input, &problem.interface) {
            (Input::Args(args), Interface::Call(signature)) => (explain::draw_args(signature, args), None),
            (input, _) => match input_bytes(input, problem) {
                Ok(text) => (explain::draw_text(&text), self.differing_sub_test(problem, &text)),
                Err(_) => (Vec::new(), None),
            },
        };
        let run = self.run.as_deref();
        let stdout = |limit| match problem.interface {
            Interface::Call(_) => excerpt(&run?.stdout, limit),
            Interface::Stdio if problem.named_files.output.is_some() => excerpt(&run?.stdout, limit),
            Interface::Stdio | Interface::Interactive(_) => None,
        };
        let stderr = run.and_then(|run| excerpt(&run.stderr, SHOWN_STREAM));
        Detail {
            input,
            sub_test,
            diff: self.diff(problem, case),
            dialogue: self.dialogue[self.dialogue.len().saturating_sub(DIALOGUE_LINES)..].to_vec(),
            stdout: stdout(STREAM),
            rerun: None,
            streams: Some(Streams { stdout: stdout(SHOWN_STREAM), stderr }),
        }
    }

    fn differing_sub_test(&self, problem: &Problem, input: &[u8]) -> Option<SubTest> {
        let (Some(Answer::Text(expected)), Some((offset, _))) = (&self.expected, self.offsets) else {
            return None;
        };
        explain::differing_sub_test(problem.format(), input, expected, offset)
    }

    fn diff(&self, Problem { comparison, interface, .. }: &Problem, case: &Case) -> Vec<DiffLine> {
        if self.verdict != Verdict::WrongAnswer {
            return Vec::new();
        }
        match (&self.expected, self.compared()) {
            (Some(Answer::Value(expected)), Some(Answer::Value(actual)))
                if let Some(signature) = interface.signature() =>
            {
                let input = case.input.args();
                let ty = signature.answer_type(input);
                let [expected, actual] =
                    [expected, actual].map(|answer| check::in_comparable_order(answer, &ty, comparison));
                let forgiven = |a: &Value, b: &Value| check::values_match(a, b, comparison);
                explain::diff_answers(signature, input, [&expected, &actual], forgiven)
            }
            (Some(Answer::Text(expected)), Some(Answer::Text(actual))) => {
                explain::diff_text(expected, actual, self.offsets, |a, b| {
                    check::lines_match(a, b, comparison)
                })
            }
            _ => Vec::new(),
        }
    }
}

impl JudgedRun for Evaluation {
    fn verdict(&self) -> Verdict {
        self.verdict
    }

    fn execution(&self) -> Option<&Execution> {
        self.run.as_deref()
    }
}

impl From<Failure> for Evaluation {
    fn from(Failure { verdict, message }: Failure) -> Self {
        Self::new(verdict, Some(message.into()))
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

fn excerpt(stream: &[u8], limit: usize) -> Option<String> {
    if stream.is_empty() { None } else { Some(cut_middle(stream, limit)) }
}
