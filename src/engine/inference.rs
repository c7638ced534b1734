//! Timing a package's own submissions, to infer its time limit.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::cast::Cast;
use super::schedule::{Engine, Event, Policy};
use super::solution::Halt;
use crate::diag::Diagnostic;
use crate::model::{
    Limits, Package, Plan, PlannedSolution, Problem, Record, Suite, Task, TimeBound, Verdict, milliseconds,
};
use crate::parallel;
use crate::process::{self, Runner};
use crate::text::time;

/// The time limit while there is none yet.
const CEILING: Duration = Duration::from_secs(20);

/// The runs that a package's time limit must leave room for.
pub struct Trial {
    pub plan: Plan,
    results: Vec<(Task, Record)>,
}

impl Trial {
    pub fn new(problem: &Problem, package: &Package) -> Self {
        let entries = problem
            .declared_solutions
            .iter()
            .map(|declared| PlannedSolution::declared(0, declared))
            .collect();
        let problem = Problem { limits: Limits { time: CEILING, ..problem.limits }, ..problem.clone() };
        let mut plan = Plan::new(vec![Suite { problem, cases: package.cases.clone() }], entries);
        plan.retain(|plan, task| {
            let case = plan.case(task);
            case.skip.is_none() && plan.solutions[task.solution].expectation.bounds(case, TimeBound::Lower)
        });
        Self { plan, results: Vec::new() }
    }

    /// Whether the plan makes every one of these runs anyway.
    pub fn is_part_of(&self, plan: &Plan) -> bool {
        let runs: HashSet<_> = plan.tasks.iter().map(|&task| run_of(plan, task)).collect();
        self.plan.tasks.iter().all(|&task| runs.contains(&run_of(&self.plan, task)))
    }

    /// Makes the runs. A submission that reaches the ceiling is given up, with a warning.
    pub fn run(
        &mut self,
        engine: &mut Engine,
        policy: Policy,
        mut tell: impl FnMut(Event),
    ) -> Result<(), Halt> {
        let plan = &self.plan;
        // What cannot be built is for the run itself to report, if it needs it.
        let cast = Cast::build(engine, plan, policy, &mut |_| {});
        let endless = Mutex::new(HashSet::new());
        let is_endless = |task: &Task| endless.lock().is_ok_and(|entries| entries.contains(&task.solution));
        let judge = |runner: &mut Runner, task: &Task| {
            let judged = (!is_endless(task)).then(|| cast.judge(runner, plan, &[*task], policy))??.pop()?;
            if judged.record.verdict == Verdict::TimeLimit {
                endless.lock().ok()?.insert(task.solution);
            }
            Some((*task, judged.record))
        };
        self.results = parallel::map(&mut engine.runners, &plan.tasks, judge).into_iter().flatten().collect();
        self.results.retain(|(task, record)| !is_endless(task) && record.time_ms.is_some());
        let mut given_up = Vec::from_iter(endless.into_inner().unwrap_or_default());
        given_up.sort_unstable();
        for path in given_up.into_iter().filter_map(|entry| plan.solutions[entry].path.as_ref()) {
            let warning =
                format!("this takes over {}, so the time limit does not allow for it", time(CEILING));
            tell(Event::Diagnostic(
                Diagnostic::warning(warning).in_file(path).help("if it should, give `--time-limit`"),
            ));
        }
        process::interrupted().map_or(Ok(()), |_| Err(Halt::Interrupted))
    }

    /// The slowest run, and its time with its language's factor taken out.
    pub fn slowest(&self) -> Option<(&Record, Duration)> {
        let timed = self.results.iter().map(|(_, record)| (record, CEILING.mul_f64(record.share_of_limit())));
        timed.max_by_key(|(_, time)| *time)
    }

    /// Gives the plan each result that its own run would repeat, now that the suite has its limit.
    pub fn hand_over(self, plan: &mut Plan, suite: usize) {
        let limits = plan.suites[suite].problem.limits;
        let mut results: HashMap<_, _> =
            self.results.into_iter().map(|(task, record)| (run_of(&self.plan, task), record)).collect();
        for task in plan.tasks.clone() {
            let Some(record) = results.remove(&run_of(plan, task)) else { continue };
            let factor = record.time_limit_ms / milliseconds(CEILING);
            let own = Limits { time: limits.time.mul_f64(factor), ..limits };
            if record.charged_ms() <= Some(milliseconds(own.time))
                && record.time_ms <= Some(milliseconds(own.wall()))
            {
                let record = Record { time_limit_ms: milliseconds(own.time), index: task.index, ..record };
                plan.known.insert(task.index, record);
            }
        }
    }
}

/// What tells one run from another in any plan. A solution that the user gave is held to no expectation.
fn run_of(plan: &Plan, task: Task) -> (Option<PathBuf>, PathBuf) {
    let entry = &plan.solutions[task.solution];
    (entry.path.clone().filter(|_| !entry.expectation.0.is_empty()), plan.case(task).file.to_path_buf())
}
