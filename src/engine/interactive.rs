//! A solution in dialogue with an interactor. The verdict goes by who failed first.

use std::time::Duration;

use super::data::{answer_bytes, load_answer};
use super::evaluation::Evaluation;
use super::evaluator::{Evaluator, program_fault, tool_args, word_of};
use super::tool::BuiltTool;
use super::verdict::Fault;
use crate::check::Decision;
use crate::model::{Case, Execution, Limits, Problem, Protocol, Status, Stop, Verdict};
use crate::process::{Job, RunError, Runner, Speaker};
use crate::program::Program;
use crate::text::printable;

impl Evaluator<'_> {
    pub(super) fn interact(
        &self,
        runner: &mut Runner,
        solution: &Program,
        interactor: &BuiltTool,
        case: &Case,
        limits: Limits,
    ) -> Result<Evaluation, RunError> {
        let answer = case.expected.as_ref().map(|answer| load_answer(answer, self.problem));
        let answer =
            answer.transpose().map_err(RunError::Failed)?.as_ref().map(answer_bytes).unwrap_or_default();
        let files = self.files(case, &answer).map_err(RunError::Failed)?;
        // In a deadlock the solution must be the first to run out of time.
        let usual = self.problem.tool_limits();
        let tool_limits = Limits { time: usual.time.max(limits.time + Duration::from_secs(2)), ..usual };
        let (commands, args) = (
            (solution.command(&limits), interactor.program.command(&tool_limits)),
            tool_args(&files, interactor.tool, case),
        );
        let talk = runner.interact(
            &Job { echo: self.echo, ..Job::new(&commands.0, &[], limits) },
            &Job { args: &args, ..Job::new(&commands.1, &[], tool_limits) },
        )?;

        let mut fault = program_fault(solution, &talk.solution, &limits);
        if let Some((_, message)) = fault.as_mut().filter(|_| talk.solution.stopped == Some(Stop::Wall)) {
            *message += "\nif it waits for the interactor, flush standard output after each line";
        }
        let word = match word_of(interactor.role, &talk.interactor, &tool_limits, &files) {
            Decision::Broken(_)
                if !talk.interactor_ended_first && lost_its_partner(&talk.interactor, self.problem) =>
            {
                Decision::reject("the solution ended before the dialogue did")
            }
            word => word,
        };
        let mut evaluation = first_failure(word, talk.interactor_ended_first, fault);
        if evaluation.verdict == Verdict::Accepted
            && self.problem.protocol == Protocol::Testlib
            && !self.checkers.is_empty()
        {
            evaluation = self.ask_checkers(runner, case, &answer, &files.log())?.into();
        }
        let lines = talk.dialogue.iter().map(|(speaker, line)| match speaker {
            Speaker::Solution => format!("solution:   {}", printable(line)),
            Speaker::Interactor => format!("interactor: {}", printable(line)),
        });
        Ok(Evaluation { dialogue: lines.collect(), ..evaluation.with_run(talk.solution) })
    }
}

fn first_failure(word: Decision, interactor_ended_first: bool, solution_fault: Option<Fault>) -> Evaluation {
    match (&word, solution_fault) {
        (Decision::Reject(_) | Decision::Broken(_), _) if interactor_ended_first => word.into(),
        (_, Some(fault)) => fault.into(),
        (_, None) => word.into(),
    }
}

/// Whether an interactor died of writing to a solution that had gone, or of reading from it. A package's
/// validator must allow for the end of its input.
fn lost_its_partner(run: &Execution, problem: &Problem) -> bool {
    const ERRORS: [&str; 3] = ["BrokenPipeError", "EOFError", "NoSuchElementException"];
    let errors = if problem.package.is_some() { &ERRORS[..1] } else { &ERRORS };
    let stderr = String::from_utf8_lossy(&run.stderr);
    run.status == Status::Signalled(libc::SIGPIPE) || errors.iter().any(|error| stderr.contains(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_goes_by_who_failed_first() {
        let (accept, reject, broken) =
            (Decision::Accept(None), Decision::reject(""), Decision::Broken(String::new()));
        for (word, interactor_first, crashed, verdict) in [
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
        ] {
            let fault = crashed.then(|| (Verdict::RuntimeError, String::new()));
            assert_eq!(first_failure(word.clone(), interactor_first, fault).verdict.code(), verdict);
        }
    }
}
