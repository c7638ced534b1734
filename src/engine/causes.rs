//! The likely causes of a failed run, which are added to its message.
//!
//! A verdict alone would send the user looking for a bug that may be in the sandbox, a `ulimit` or the case.

use super::data::input_bytes;
use super::evaluation::Evaluation;
use super::evaluator::Evaluator;
use crate::model::{Case, Input, Interface, Limits, Output, Text, Verdict};
use crate::process::{Job, LowUlimit, RunError, Runner};
use crate::program::Program;

impl Evaluator<'_> {
    pub(super) fn add_likely_causes(
        &self,
        evaluation: &mut Evaluation,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<(), RunError> {
        if matches!(evaluation.verdict, Verdict::Accepted | Verdict::Skipped | Verdict::JudgeError) {
            return Ok(());
        }
        let (Some(run), Some(message)) = (&evaluation.run, &mut evaluation.message) else { return Ok(()) };
        let mut lines = vec![message.to_string()];
        if evaluation.is_flaky {
            lines.push("it fails, but not every time: the case passed when it was run again".into());
        } else {
            lines.extend(
                self.last_newline(evaluation.verdict, runner, program, case, limits)?.map(String::from),
            );
        }
        lines.extend(program.hints(run, &self.problem.named_files));
        let ulimits = LowUlimit::all(&limits).filter(|ulimit| ulimit.may_explain(run));
        lines.extend(ulimits.map(|ulimit| format!("{ulimit}, which may be the cause")));
        *message = lines.join("\n").into();
        Ok(())
    }

    /// Most inputs that are typed into TOML lack a last newline, and few solutions mind. So a failure is laid to
    /// that only if the case passes with one. A `TLE` could take as long again, and is told untried.
    fn last_newline(
        &self,
        verdict: Verdict,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<Option<&'static str>, RunError> {
        if self.problem.interface != Interface::Stdio {
            return Ok(None);
        }
        let input = input_bytes(&case.input, self.problem).map_err(RunError::Failed)?;
        if input.last().is_none_or(|&last| last == b'\n') {
            return Ok(None);
        }
        if verdict == Verdict::TimeLimit {
            return Ok(Some("the input has no last newline, which a reading loop may be waiting for"));
        }
        let input = Input::Text(Text::Held(Output::new([&input[..], b"\n"].concat())));
        let command = program.plain_command(&limits);
        let job = Job { files: program.files(), ..Job::new(&command, &[], limits) };
        let again = self.run(runner, program, job, &input, 1)?;
        if self.check_answer(runner, case, again, program.files())?.verdict == Verdict::Accepted {
            return Ok(Some("the input has no last newline, and the case passes with one"));
        }
        Ok(None)
    }
}
