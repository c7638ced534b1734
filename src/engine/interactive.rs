//! Judging a solution in dialogue with an interactor.
//!
//! When one side fails the other usually follows, since it has lost its partner. So the verdict goes by what
//! the two processes did and in which order, and never by what their error messages say.

use std::time::Duration;

use super::data::{answer_or_nothing, any_has_answer};
use super::evaluation::Evaluation;
use super::evaluator::Evaluator;
use super::tool::{BuiltTool, ToolCall, ToolDecision};
use super::verdict::{Failure, program_failure};
use crate::check::{Decision, ToolFiles};
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Execution, Interface, Limits, Output, Problem, Protocol, Stop, Verdict};
use crate::process::{Interaction, Job, RunError, Runner, Speaker};
use crate::program::Program;
use crate::text::printable;

/// How much more time an interactor has than the solution, so that in a deadlock the solution runs out first.
const INTERACTOR_MARGIN: Duration = Duration::from_secs(2);

impl Evaluator<'_> {
    pub(super) fn interact(
        &self,
        runner: &mut Runner,
        solution: &Program,
        solution_job: Job,
        interactor: &BuiltTool,
        case: &Case,
    ) -> Result<Evaluation, RunError> {
        let answer = answer_or_nothing(case, self.problem).map_err(RunError::Failed)?;
        let call = interactor.prepare_call(self.problem, case, answer).map_err(RunError::Failed)?;
        self.hold_dialogue(runner, solution, solution_job, interactor, &call, case)
    }

    pub(super) fn hold_dialogue(
        &self,
        runner: &mut Runner,
        solution: &Program,
        solution_job: Job,
        interactor: &BuiltTool,
        ToolCall { files, args, answer }: &ToolCall,
        case: &Case,
    ) -> Result<Evaluation, RunError> {
        let limits = solution_job.limits;
        let mut tool_limits = self.problem.limits_of(interactor.tool);
        tool_limits.time = tool_limits.time.max(limits.time + INTERACTOR_MARGIN);

        // A failure is confirmed by running the solution plainly, which is enough only if its partner is plain.
        let interactor_command = interactor.program.plain_command(&tool_limits);
        let interactor_job = Job {
            args,
            files: interactor.working_files(solution.files()),
            ..Job::new(&interactor_command, &[], tool_limits)
        };
        let interaction = runner.interact(&solution_job, &interactor_job)?;

        let failure = solution_failure(solution, &interaction.solution, &limits);
        let ToolDecision { mut decision, judge_message } =
            interactor.decision(&interaction.interactor, &tool_limits, files, case);
        if let Decision::Broken(crash) = &decision
            && failure.is_none()
            && was_left_waiting(runner, interactor, interactor_job, &interaction)?
        {
            decision =
                Decision::reject(format!("the solution ended before the dialogue did, and so {crash}"));
        }
        let mut evaluation = first_failure(decision, interaction.interactor_ended_first, failure, case);
        let log_as_answer = if self.takes_log_for_answer && case.expected.is_none() {
            files.log().map(Output::new)
        } else {
            None
        };
        let answer = log_as_answer.as_ref().unwrap_or(answer);
        if evaluation.verdict == Verdict::Accepted
            && let Some(log) = self.log_to_check(files, answer, interactor, &interaction)
        {
            evaluation = self.check_log(runner, case, answer.clone(), log, solution)?;
        }
        evaluation.interactor_log = log_as_answer;
        let dialogue = transcript(&interaction);
        Ok(Evaluation { dialogue, judge_message, ..evaluation.with_run(interaction.solution) })
    }

    /// The log of an interactor that accepted, if it is still to be judged. Many interactors only copy the
    /// solution's answers to their log, and accept whatever those are.
    fn log_to_check(
        &self,
        files: &ToolFiles,
        answer: &[u8],
        interactor: &BuiltTool,
        interaction: &Interaction,
    ) -> Option<Vec<u8>> {
        let warn = |doubt: &str, help: &str| {
            self.warn(Diagnostic::warning(doubt).in_file(&interactor.tool.path).help(help));
        };
        let has_checker = !self.checkers.is_empty();
        match files.log() {
            None if has_checker => {
                warn("the checker is not run: a Kattis interactor decides alone", "leave the checker out");
                None
            }
            None => None,
            Some(log) if has_checker => Some(log),
            Some(log) if is_blank(answer) => {
                if !is_blank(&log) {
                    let help = "unless it judges by itself, give a checker or the cases' answers";
                    warn("this interactor writes a log, and nothing judges it", help);
                }
                None
            }
            // One that heard something and logged nothing keeps no log: the answer was for its own use.
            Some(log) if is_blank(&log) && !is_blank(&interaction.solution.stdout) => None,
            Some(log) => Some(log),
        }
    }

    fn check_log(
        &self,
        runner: &mut Runner,
        case: &Case,
        answer: Output,
        log: Vec<u8>,
        solution: &Program,
    ) -> Result<Evaluation, RunError> {
        let log = Answer::Text(Output::new(log));
        let mut checked = self.decide(runner, case, &Answer::Text(answer), &log, solution.files())?;
        if self.checkers.is_empty()
            && let Decision::Reject(mismatch) = &mut checked.decision
        {
            mismatch.message = format!(
                "the interactor's log is not the answer: {}\nif they need not be equal, give a checker",
                mismatch.message
            );
            return Ok(Evaluation { rejected_log: Some(log), ..Evaluation::decided(checked, case) });
        }
        Ok(Evaluation::decided(checked, case))
    }
}

/// Whether an interactor's log is to be judged on a new input. It is not where the problem's own cases show that the
/// interactor decides alone.
pub fn judges_logs(problem: &Problem, cases: &[Case]) -> bool {
    let is_interactive = matches!(problem.interface, Interface::Interactive(_));
    is_interactive
        && (!problem.checker.programs().is_empty() || cases.is_empty() || any_has_answer(cases, problem))
}

fn solution_failure(solution: &Program, run: &Execution, limits: &Limits) -> Option<Failure> {
    let mut failure = program_failure(solution, run, limits)?;
    if run.stopped == Some(Stop::Wall) {
        failure.message += "\nif it waits for the interactor, flush standard output after each line";
    }
    Some(failure)
}

/// Whether an interactor crashed because it wanted more than the solution, which had ended, ever said.
///
/// The dialogue cannot show that: a solution may end well just before an interactor fails by itself. So the
/// interactor hears the solution's side once more, and is watched for a read past its end.
fn was_left_waiting(
    runner: &mut Runner,
    interactor: &BuiltTool,
    job: Job,
    interaction: &Interaction,
) -> Result<bool, RunError> {
    // Kattis's protocol requires an interactor to allow for the end of its input.
    let is_excusable = interactor.tool.protocol != Protocol::Kattis;
    if !is_excusable || interaction.interactor_ended_first || interaction.interactor.stopped.is_some() {
        return Ok(false);
    }
    let mut said = interaction.solution.stdout.to_vec();
    // Looking for the end of the last line is not asking for another.
    if said.last().is_some_and(|&last| last != b'\n') {
        said.push(b'\n');
    }
    runner.reads_past_input(&Job { stdin: &said, ..job })
}

fn first_failure(
    decision: Decision,
    interactor_ended_first: bool,
    solution_failure: Option<Failure>,
    case: &Case,
) -> Evaluation {
    let interactor_failed_first = interactor_ended_first && !decision.passes(case.points);
    match solution_failure {
        Some(failure) if !interactor_failed_first => failure.into(),
        // Only a solution that ends well earns a part.
        Some(_) => Evaluation { score: None, ..Evaluation::decided(decision.into(), case) },
        None => Evaluation::decided(decision.into(), case),
    }
}

fn transcript(interaction: &Interaction) -> Vec<String> {
    let lines = interaction.dialogue.iter().map(|(speaker, line)| match speaker {
        Speaker::Solution => format!("solution:   {}", printable(line)),
        Speaker::Interactor => format!("interactor: {}", printable(line)),
    });
    lines.collect()
}

fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::check::Score;
    use crate::model::Input;

    #[test]
    fn the_verdict_goes_by_who_failed_first() {
        let case = Case::new(Path::new("").into(), Input::Args(Vec::new()), None);
        let (accept, reject, broken) =
            (Decision::Accept(None), Decision::reject(""), Decision::Broken(String::new()));
        let [half, full] = [0.5, 1.0].map(|points| Decision::Scored(Score::Points(points), None));
        for (decision, interactor_first, crashed, verdict) in [
            (&accept, true, false, "AC"),
            (&accept, false, false, "AC"),
            (&accept, true, true, "RE"),
            (&accept, false, true, "RE"),
            (&reject, true, true, "WA"),
            (&reject, false, true, "RE"),
            (&reject, false, false, "WA"),
            (&broken, true, true, "JE"),
            (&broken, false, true, "RE"),
            (&broken, false, false, "JE"),
            (&half, true, true, "WA"),
            (&full, true, true, "RE"),
            (&full, true, false, "AC"),
        ] {
            let failure = crashed.then(|| Failure::new(Verdict::RuntimeError, ""));
            let evaluation = first_failure(decision.clone(), interactor_first, failure, &case);
            assert_eq!(evaluation.verdict.code(), verdict);
        }
    }
}
