//! Timing the runs that a time limit must leave room for.
//!
//! They are made under a generous ceiling, since there is no limit yet. Most are runs that the user asked for
//! anyway, so their results are kept, and no submission runs twice.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::diag::Diagnostic;
use crate::engine::{BuiltPlan, Engine, Halt, Judged, KnownResults, Policy};
use crate::model::{
    Limits, Plan, PlannedSolution, Problem, Record, Suite, Task, TimeBound, Verdict, milliseconds,
};
use crate::parallel;
use crate::process::Runner;
use crate::text::time;

/// The time limit while there is none yet.
const CEILING: Duration = Duration::from_secs(20);

pub struct TimedRuns {
    pub plan: Plan,
    results: Vec<Judged>,
}

impl TimedRuns {
    /// Plans each declared solution on the cases where it must be in time. `None` if the problem's limit is
    /// not inferred.
    pub fn of(problem: &Problem) -> Option<Self> {
        let cases = problem.timing.as_ref()?.inferred_from.as_ref()?;
        let declared = problem.declared_solutions.iter();
        let solutions = declared.map(|declared| PlannedSolution::declared(0, declared)).collect();
        let problem = Problem { limits: Limits { time: CEILING, ..problem.limits }, ..problem.clone() };
        let mut plan = Plan::new(vec![Suite { problem, cases: cases.to_vec() }], solutions);
        plan.retain(|plan, task| {
            let case = plan.case(task);
            case.skip.is_none() && plan.solutions[task.solution].expectation.bounds(case, TimeBound::Lower)
        });
        Some(Self { plan, results: Vec::new() })
    }

    /// Whether the plan makes every one of these runs anyway.
    pub fn are_part_of(&self, plan: &Plan) -> bool {
        let planned: HashSet<_> = plan.tasks.iter().map(|&task| RunKey::of(plan, task)).collect();
        self.plan.tasks.iter().all(|&task| planned.contains(&RunKey::of(&self.plan, task)))
    }

    /// Makes the runs. A submission that reaches the ceiling is given up, with a warning.
    pub fn run(
        &mut self,
        engine: &mut Engine,
        fresh: bool,
        note: &mut impl FnMut(Diagnostic),
    ) -> Result<(), Halt> {
        let plan = &self.plan;
        // What cannot be built is for the run itself to report, if it needs it.
        let built = BuiltPlan::build(engine, plan, Policy { fresh, ..Policy::default() }, &mut |_| {});
        let given_up: Vec<_> = plan.solutions.iter().map(|_| AtomicBool::new(false)).collect();
        let is_given_up = |solution: usize| given_up[solution].load(Ordering::Relaxed);
        let judge = |runner: &mut Runner, &task: &Task| -> Result<Vec<Judged>, Halt> {
            if is_given_up(task.solution) {
                return Ok(Vec::new());
            }
            let results = built.judge(runner, &[task])?;
            if results.iter().any(|judged| judged.record.verdict == Verdict::TimeLimit) {
                given_up[task.solution].store(true, Ordering::Relaxed);
            }
            Ok(results)
        };
        for results in parallel::map(&mut engine.runners, &plan.tasks, judge) {
            self.results.extend(results?);
        }
        self.results.retain(|judged| !is_given_up(judged.task.solution) && judged.record.time_ms.is_some());

        for (position, solution) in plan.solutions.iter().enumerate() {
            if is_given_up(position) {
                let message =
                    format!("this takes over {}, so the time limit does not allow for it", time(CEILING));
                let warning = Diagnostic::warning(message).help("if it should, give `--time-limit`");
                note(Diagnostic { file: solution.path.clone(), ..warning });
            }
        }
        Ok(())
    }

    /// The slowest run, and its time with its language's factor taken out.
    pub fn slowest(&self) -> Option<(&Record, Duration)> {
        let records = self.results.iter().map(|judged| &judged.record);
        records.map(|record| (record, CEILING.mul_f64(record.share_of_limit()))).max_by_key(|(_, time)| *time)
    }

    /// Each result that the plan's own run would repeat, now that the suite has its limit.
    pub fn into_results_for(self, plan: &Plan, suite: usize) -> KnownResults {
        let limits = plan.suites[suite].problem.limits;
        let mut results: HashMap<_, _> =
            self.results.into_iter().map(|judged| (RunKey::of(&self.plan, judged.task), judged)).collect();
        let mut known = KnownResults::new();
        for &task in &plan.tasks {
            let Some(judged) = results.remove(&RunKey::of(plan, task)) else { continue };
            let language_factor = judged.record.time_limit_ms / milliseconds(CEILING);
            let own = Limits { time: limits.time.mul_f64(language_factor), ..limits };
            let was_in_time = judged.record.charged_ms() <= Some(milliseconds(own.time))
                && judged.record.time_ms <= Some(milliseconds(own.wall()));
            if was_in_time {
                let record =
                    Record { time_limit_ms: milliseconds(own.time), index: task.index, ..judged.record };
                known.insert(task.index, Judged { task, record, ..judged });
            }
        }
        known
    }
}

/// What tells one run from another in any plan.
#[derive(PartialEq, Eq, Hash)]
struct RunKey {
    /// `None` for a solution that the user gave, which is held to no expectation even if it is a submission.
    submission: Option<PathBuf>,
    case: PathBuf,
}

impl RunKey {
    fn of(plan: &Plan, task: Task) -> Self {
        let solution = &plan.solutions[task.solution];
        let submission = if solution.expectation.0.is_empty() { None } else { solution.path.clone() };
        Self { submission, case: plan.case(task).file.to_path_buf() }
    }
}
