//! Checking a solution's answer: by one of the judge's comparisons, or by the problem's checker programs.
//!
//! An answer has the verdict `SKIP` until it has been through here, so a path that forgets to check one cannot
//! pass it.

use super::data::{answer_bytes, expected_answer};
use super::evaluation::Evaluation;
use super::evaluator::Evaluator;
use super::tool::{BuiltTool, ToolCall, ToolDecision, ToolRun};
use crate::check::{self, Decision, Score};
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Checker, Credit, Output, Protocol};
use crate::process::{Command, Job, RunError, Runner, WorkingFile};

impl Evaluator<'_> {
    /// Adds the case's expected answer, and checks the solution's against it if there are both.
    pub(super) fn check_answer(
        &self,
        runner: &mut Runner,
        case: &Case,
        evaluation: Evaluation,
        solution_files: &[WorkingFile],
    ) -> Result<Evaluation, RunError> {
        let expected = expected_answer(case, self.problem).map_err(RunError::Failed)?;
        let (Some(wanted), Some(got)) = (&expected, &evaluation.actual) else {
            return Ok(Evaluation { expected, ..evaluation });
        };
        let checked = self.decide(runner, case, wanted, got, solution_files)?;
        let Evaluation { actual, wall, memory, run, .. } = evaluation;
        Ok(Evaluation { expected, actual, wall, memory, run, ..Evaluation::decided(checked, case) })
    }

    /// What the problem's checker, of whichever kind, makes of an answer.
    pub(super) fn decide(
        &self,
        runner: &mut Runner,
        case: &Case,
        expected: &Answer<Output>,
        actual: &Answer<Output>,
        solution_files: &[WorkingFile],
    ) -> Result<ToolDecision, RunError> {
        let comparison = &self.problem.comparison;
        if let (Checker::Compare, Answer::Value(expected), Answer::Value(actual)) =
            (&self.problem.checker, expected, actual)
            && let Some(signature) = self.problem.interface.signature()
        {
            return Ok(
                check::compare_answers(signature, case.input.args(), [expected, actual], comparison).into()
            );
        }
        let (expected, actual) = (answer_bytes(expected), answer_bytes(actual));
        match &self.problem.checker {
            Checker::Compare => Ok(check::compare_text(&expected, &actual, comparison).into()),
            Checker::Kattis => {
                let flags = &self.problem.group_of(case).checker_args;
                Ok(check::compare_as_kattis(&expected, &actual, flags, comparison).into())
            }
            Checker::Programs(_) => {
                let input = CheckerInput { case, answer: &expected, output: &actual, solution_files };
                self.ask_checkers(runner, input)
            }
        }
    }

    /// Every checker must pass the answer: the first that does not has the decision, or else the last.
    fn ask_checkers(&self, runner: &mut Runner, input: CheckerInput) -> Result<ToolDecision, RunError> {
        let mut last = ToolDecision::from(Decision::Broken("the problem has no checker".into()));
        for checker in &self.checkers {
            last = self.ask_checker(runner, checker, input)?;
            if let Decision::Scored(Score::Share(share), _) = last.decision
                && checker.tool.protocol == Protocol::Testlib
                && !self.agrees_in_either_order(runner, checker, input, share)?
            {
                return Ok(order_matters(share).into());
            }
            if !last.decision.passes(input.case.points) {
                break;
            }
        }
        Ok(last)
    }

    /// A checker that prints a share was most likely written for CMS, which gives the answer before the
    /// output. It has then scored the jury's answer. So its share counts only if the solution passes, or
    /// fails, with the two files in either order; where a part earns credit, only if it is the same part.
    fn agrees_in_either_order(
        &self,
        runner: &mut Runner,
        checker: &BuiltTool,
        input: CheckerInput,
        share: f64,
    ) -> Result<bool, RunError> {
        let swapped = CheckerInput { answer: input.output, output: input.answer, ..input };
        let other = self.ask_checker(runner, checker, swapped)?.decision;
        if input.case.credit() == Credit::Partial {
            return Ok(matches!(other, Decision::Scored(score, _) if score == Score::Share(share)));
        }
        Ok(other.passes(input.case.points) == (share == 1.0))
    }

    fn ask_checker(
        &self,
        runner: &mut Runner,
        checker: &BuiltTool,
        CheckerInput { case, answer, output, solution_files }: CheckerInput,
    ) -> Result<ToolDecision, RunError> {
        let limits = self.problem.limits_of(checker.tool);
        // Each attempt has files of its own, since a checker may write to them.
        let attempt = |command: &Command| {
            let ToolCall { files, args, .. } =
                checker.prepare_call(self.problem, case, answer.clone()).map_err(RunError::Failed)?;
            let stdin = files.provide_output(output).map_err(RunError::Failed)?;
            let working_files = checker.working_files(solution_files);
            let run =
                runner.run(&Job { args: &args, files: working_files, ..Job::new(command, stdin, limits) })?;
            Ok(ToolRun { result: checker.decision(&run, &limits, &files, case), run })
        };
        let ToolRun { run, result: decided } = checker.run_confirmed(&limits, attempt)?;
        if matches!(decided.decision, Decision::Accept(_)) && check::prints_unread_text(&run) {
            let doubt = "this checker prints what may be its verdict, and then accepts by exiting with 0";
            let help = "to reject, it must exit with 1";
            self.warn(Diagnostic::warning(doubt).in_file(&checker.tool.path).help(help));
        }
        // One point is what a case is worth when nothing says so, but a checker may count to 100.
        if matches!(decided.decision, Decision::Scored(Score::Points(1.0), _)) && case.points == 1.0 {
            let doubt = "this checker gave 1 point, which passes a case that is worth 1";
            let help = "if its full score is higher, give each case that many `points`";
            self.warn(Diagnostic::warning(doubt).in_file(&checker.tool.path).help(help));
        }
        Ok(decided)
    }
}

/// What a checker program is given.
#[derive(Clone, Copy)]
struct CheckerInput<'a> {
    case: &'a Case,
    answer: &'a Output,
    output: &'a Output,
    solution_files: &'a [WorkingFile],
}

fn order_matters(share: f64) -> Decision {
    Decision::Broken(format!(
        "the checker prints the score {share} when it is called `INPUT OUTPUT ANSWER`, but decides otherwise \
         when it is called as CMS does, `INPUT ANSWER OUTPUT`; set `protocol = \"cms\"`, or make it take the first \
         order and exit with 0 or 1 in place of printing a score"
    ))
}
