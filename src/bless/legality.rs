//! Keeping illegal inputs from being blessed. A solution's answer to one means nothing, and would then fail
//! every right solution that answers it otherwise.

use std::collections::HashSet;

use crate::diag::Diagnostic;
use crate::engine::{Bless, Engine, Halt, Validator, input_bytes};
use crate::model::{Case, Plan, Problem, Task};
use crate::parallel;
use crate::process::Runner;

/// Takes each case that might be blessed, and whose input is illegal, out of the plan. Returns an error for each.
pub fn drop_illegal_inputs(
    plan: &mut Plan,
    engine: &mut Engine,
    which: Bless,
) -> Result<Vec<Diagnostic>, Halt> {
    let may_be_blessed =
        |case: &Case| case.skip.is_none() && (which == Bless::All || case.expected.is_none());
    let mut illegal = HashSet::new();
    let mut errors = Vec::new();
    for (position, solution) in plan.solutions.iter().enumerate() {
        let problem = &plan.suites[solution.suite].problem;
        let is_candidate = |task: &Task| task.solution == position && may_be_blessed(plan.case(*task));
        let tasks: Vec<_> = plan.tasks.iter().copied().filter(is_candidate).collect();
        if tasks.is_empty() {
            continue;
        }
        let validator = Validator::build(&engine.builder, &mut engine.runners[0], problem)?;
        let objections = parallel::map(&mut engine.runners, &tasks, |runner, &task| {
            objection(problem, validator.as_ref(), runner, plan.case(task))
        });
        for (task, objection) in tasks.into_iter().zip(objections) {
            if let Some(objection) = objection? {
                illegal.insert(task.index);
                errors.push(
                    Diagnostic::error(format!("not blessed: {objection}")).in_file(&plan.case(task).file),
                );
            }
        }
    }
    plan.retain(|_, task| !illegal.contains(&task.index));
    Ok(errors)
}

/// Loading holds only the cases in TOML to the problem's `format`, so the others are held to it here.
fn objection(
    problem: &Problem,
    validator: Option<&Validator>,
    runner: &mut Runner,
    case: &Case,
) -> Result<Option<String>, Halt> {
    if problem.format().is_some() {
        let text =
            input_bytes(&case.input, problem).map_err(|cause| Diagnostic::unreadable(&case.file, cause))?;
        if let Err(violation) = problem.check_text(&text) {
            return Ok(Some(violation.to_string()));
        }
    }
    let Some(validator) = validator else { return Ok(None) };
    Ok(validator.objections(runner, case)?.into_iter().next())
}
