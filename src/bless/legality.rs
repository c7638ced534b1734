//! Keeping illegal inputs from being blessed. A solution's answer to one means nothing, and would then fail
//! every right solution that answers it otherwise.

use std::collections::HashSet;

use crate::diag::Diagnostic;
use crate::engine::{Bless, Engine, Halt, Validator};
use crate::model::{Case, Plan, Task};
use crate::parallel;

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
        let Some(validator) = Validator::build(&engine.builder, &mut engine.runners[0], problem)? else {
            continue;
        };
        let objections = parallel::map(&mut engine.runners, &tasks, |runner, &task| {
            validator.objections(runner, plan.case(task))
        });
        for (task, objections) in tasks.into_iter().zip(objections) {
            if let Some(objection) = objections?.first() {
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
