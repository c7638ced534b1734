//! Judging a solution that runs several times on one case, as in Kattis's multi-pass problems.
//!
//! Each pass is a run of its own, under the whole limits and in a new working folder, so the solution knows only
//! its input. The validator keeps one feedback folder throughout, and writes the next pass's input there.

use super::data::answer_or_nothing;
use super::evaluation::Evaluation;
use super::evaluator::Evaluator;
use super::tool::{BuiltTool, ToolCall};
use super::verdict::Failure;
use crate::model::{Answer, Case, Input, Output, Protocol, Text, Verdict};
use crate::process::{Job, RunError, Runner};
use crate::program::Program;

/// What every pass of one case has in common.
struct Passes<'a> {
    solution: &'a Program,
    job: Job<'a>,
    overtime: u32,
    validator: &'a BuiltTool<'a>,
    call: ToolCall,
}

impl Evaluator<'_> {
    /// The program that hands on from pass to pass, if the problem has several.
    pub(super) fn pass_validator(&self) -> Option<&BuiltTool<'_>> {
        let validator = self.interactor.as_ref().or(self.checkers.first())?;
        let has_passes = self.problem.extra_passes > 0 && validator.tool.protocol == Protocol::Kattis;
        if has_passes { Some(validator) } else { None }
    }

    /// The last pass has the verdict, and the slowest the time.
    pub(super) fn run_passes(
        &self,
        runner: &mut Runner,
        solution: &Program,
        job: Job,
        validator: &BuiltTool,
        case: &Case,
        overtime: u32,
    ) -> Result<Evaluation, RunError> {
        let answer = answer_or_nothing(case, self.problem).map_err(RunError::Failed)?;
        let call = validator.prepare_call(self.problem, case, answer).map_err(RunError::Failed)?;
        let passes = Passes { solution, job, overtime, validator, call };

        let most = self.problem.extra_passes + 1;
        let mut evaluation = self.run_pass(runner, &passes, case)?;
        let mut number = 1;
        while evaluation.wants_next_pass && number < most {
            let input = passes.call.files.start_next_pass().map_err(RunError::Failed)?;
            let next = Case { input: Input::Text(Text::Held(Output::new(input))), ..case.clone() };
            evaluation = with_peaks_of(self.run_pass(runner, &passes, &next)?, &evaluation);
            number += 1;
        }
        if evaluation.wants_next_pass {
            let excess =
                format!("the validator asks for more than {most} passes, which `validation_passes` allows");
            evaluation.message = Some(excess.into());
        } else if evaluation.verdict != Verdict::Accepted {
            evaluation.message =
                evaluation.message.map(|message| format!("in pass {number}: {message}").into());
        }
        Ok(evaluation)
    }

    /// It has no `actual`: one pass's output is no answer that could be compared or saved.
    fn run_pass(&self, runner: &mut Runner, passes: &Passes, case: &Case) -> Result<Evaluation, RunError> {
        let &Passes { solution, job, overtime, validator, ref call } = passes;
        if self.interactor.is_some() {
            return self.hold_dialogue(runner, solution, job, validator, call, case);
        }
        let ran = self.run(runner, solution, job, &case.input, overtime)?;
        let output = match &ran.actual {
            Some(Answer::Text(output)) => output,
            Some(Answer::Value(_)) => {
                return Ok(Failure::new(Verdict::JudgeError, "a call has no passes").into());
            }
            None => return Ok(ran),
        };
        // A warm path's rejection is confirmed by a second call, which would find the first's feedback.
        let limits = self.problem.limits_of(validator.tool);
        let command = validator.program.plain_command(&limits);
        let files = validator.working_files(solution.files());
        let run = runner.run(&Job { args: &call.args, files, ..Job::new(&command, output, limits) })?;
        let decided = Evaluation::decided(validator.decision(&run, &limits, &call.files, case), case);
        Ok(Evaluation { wall: ran.wall, memory: ran.memory, run: ran.run, ..decided })
    }
}

/// The pass, with the greater of its own time and memory and an earlier pass's.
fn with_peaks_of(mut pass: Evaluation, earlier: &Evaluation) -> Evaluation {
    pass.wall = pass.wall.max(earlier.wall);
    pass.memory = pass.memory.max(earlier.memory);
    if let (Some(run), Some(earlier)) = (&mut pass.run, &earlier.run) {
        run.cpu = run.cpu.max(earlier.cpu);
        run.memory = run.memory.max(earlier.memory);
    }
    pass
}
