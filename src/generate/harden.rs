//! Adds a test against each solution that is declared to be wrong, and that the tests so far let pass.
//!
//! The search is `stress`'s, within one group at a time. It starts from the last group, which usually has the
//! fewest constraints, and stops once the solution gets what is declared. A find cannot be made again from the
//! settings, so it is the user's own input from then on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::folder::TestFolder;
use super::planned::{SEED, folder_named, narrowed_to, seed_of};
use super::progress::{MakingEvent, Tell};
use crate::diag::Diagnostic;
use crate::engine::{Engine, Event, Halt, KnownResults, Policy, input_bytes};
use crate::model::Verdict::{Accepted, CompileError, MemoryLimit, TimeLimit, WrongAnswer};
use crate::model::{
    DeclaredSolution, Plan, PlannedSolution, Problem, Record, SCORE_TOLERANCE, Suite, TestGroup, Verdict,
    WantedScore, slug,
};
use crate::stress::{
    self, Aim, Blame, FailingRun, Finding, InputSupply, Oracle, Schedule, Search, StressSetup,
};
use crate::{process, score};

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// The time is looked at only between batches, so that it decides whether an input is found, and never which.
const BATCH: u64 = 25;

pub struct Hardening<'a, 'f> {
    pub folder: &'a mut TestFolder<'f>,
    /// The problem with its cases as they are on disk now, loaded for blessing.
    pub load: &'a dyn Fn() -> Option<Suite>,
    /// For one solution in one group.
    pub search_time: Duration,
}

/// How a solution does better than is declared.
struct Surplus {
    /// The failures that would bring it nearer.
    verdicts: Vec<Verdict>,
    /// The groups in which one would.
    groups: Vec<Arc<TestGroup>>,
}

/// Whether the solution is declared to fail a case, or to miss points.
pub fn is_declared_wrong(solution: &DeclaredSolution) -> bool {
    solution
        .expectation
        .0
        .iter()
        .any(|demand| demand.score.is_some() || !failures_among(&demand.required).is_empty())
}

impl Hardening<'_, '_> {
    /// The solutions that still do better than is declared.
    pub fn run(&mut self, engine: &mut Engine, tell: Tell) -> Result<Vec<PathBuf>, Halt> {
        let mut undefeated = Vec::new();
        for solution in
            self.folder.problem.declared_solutions.iter().filter(|solution| is_declared_wrong(solution))
        {
            if !self.defeat(engine, solution, tell)? {
                undefeated.push(solution.path.clone());
            }
        }
        Ok(undefeated)
    }

    fn defeat(&mut self, engine: &mut Engine, solution: &DeclaredSolution, tell: Tell) -> Result<bool, Halt> {
        let mut searched: Vec<Arc<TestGroup>> = Vec::new();
        'judging: while let Some(Surplus { verdicts, groups }) = self.surplus(engine, solution, tell)? {
            for group in groups.into_iter().rev() {
                if searched.iter().any(|earlier| earlier.name == group.name) {
                    continue;
                }
                tell(MakingEvent::Step(&format!("searching against {}", solution.path.display()), None));
                let found = self.search_group(engine, &solution.path, &group, &verdicts, tell)?;
                searched.push(Arc::clone(&group));
                if let Some(finding) = found {
                    self.save(engine, &finding, &solution.path, &group, tell)?;
                    continue 'judging;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    /// Judges the solution on the tests so far.
    fn surplus(
        &self,
        engine: &mut Engine,
        solution: &DeclaredSolution,
        tell: Tell,
    ) -> Result<Option<Surplus>, Halt> {
        let problem = self.folder.problem;
        let suite = (self.load)().unwrap_or_else(|| Suite { problem: problem.clone(), cases: Vec::new() });
        let plan = Plan::new(vec![suite], vec![PlannedSolution::declared(0, solution)]);
        let records = judge(engine, &plan, tell)?;
        let mut groups = problem.groups.clone();
        if groups.is_empty() {
            groups.push(Arc::clone(&problem.default_group));
        }
        for demand in &solution.expectation.0 {
            let required = failures_among(&demand.required);
            if !required.is_empty() && !records.iter().any(|record| demand.required.contains(&record.verdict))
            {
                return Ok(Some(Surplus { verdicts: required, groups }));
            }
            let Some(declared) = &demand.score else { continue };
            let mut no_grader = |_: score::GraderCall| Err(Vec::new());
            let run = score::score_run(
                &plan.scorings(),
                plan.workloads().iter(),
                &records,
                &mut [],
                &mut no_grader,
            );
            if let Some(got) = run.scores.first()
                && exceeds(got.score, declared.wanted)
            {
                groups
                    .retain(|group| !got.groups.iter().any(|got| got.name == group.name && got.score == 0.0));
                return Ok(Some(Surplus { verdicts: failures_among(&demand.permitted), groups }));
            }
        }
        Ok(None)
    }

    /// Inputs come from the description, and from each generator that takes a seed.
    fn search_group(
        &self,
        engine: &mut Engine,
        solution: &Path,
        group: &Arc<TestGroup>,
        verdicts: &[Verdict],
        tell: Tell,
    ) -> Result<Option<Finding>, Halt> {
        let problem = self.folder.problem;
        let mut generators = Vec::from_iter(problem.schema.as_ref().map(|_| None));
        for tool in group.generate.iter().filter(|tool| tool.args.iter().any(|arg| arg.contains(SEED))) {
            if !generators.contains(&Some(tool)) {
                generators.push(Some(tool));
            }
        }
        if problem.groups.is_empty() {
            generators.extend(problem.generator.as_ref().map(Some));
        }
        if generators.is_empty() {
            let place = if group.name.is_empty() { &problem.name } else { &group.name };
            let warning = Diagnostic::warning(format!("`{place}` has no inputs to search among"));
            let help = format!("give the problem a `format`, or a group a generator with `{SEED}`");
            tell(MakingEvent::Diagnostic(warning.help(help)));
        }
        for generator in &generators {
            let (solution, generator) = (Some(solution.to_owned()), generator.cloned());
            let setup = StressSetup::new(
                Problem { solution, generator, ..narrowed_to(problem, group) },
                &[],
                &[],
                None,
            );
            let time = self.search_time / generators.len() as u32;
            if let Some(finding) = search(engine, &setup, verdicts, time)? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    fn save(
        &mut self,
        engine: &mut Engine,
        finding: &Finding,
        solution: &Path,
        group: &TestGroup,
        tell: Tell,
    ) -> Result<(), Halt> {
        let TestFolder { problem, path: own, .. } = &*self.folder;
        let folder =
            if problem.groups.is_empty() { own.clone() } else { folder_named(own, &group.name, &group.name) };
        let stem = slug(&solution.file_stem().unwrap_or_default().to_string_lossy());
        let mut names = (1..).map(|number| folder.join(format!("against-{stem}-{number:02}.in")));
        let is_free =
            |input: &PathBuf| ["in", "ans", "out"].iter().all(|end| !input.with_extension(end).exists());
        let file = names.find(is_free).expect("there is no last number");

        let input = input_bytes(&finding.case.input, problem)
            .map_err(|cause| Diagnostic::error(cause.to_string()))?;
        self.folder.files.create_for_user(&file, &input)?;
        tell(MakingEvent::Defeated { solution, verdict: finding.evaluation.verdict, by: &file });
        let cases = (self.load)().map(|suite| suite.cases).unwrap_or_default();
        self.folder.answer_written(engine, &cases, tell)
    }
}

fn failures_among(verdicts: &[Verdict]) -> Vec<Verdict> {
    verdicts.iter().copied().filter(|verdict| !matches!(verdict, Accepted | CompileError)).collect()
}

fn exceeds(score: f64, wanted: WantedScore) -> bool {
    match wanted {
        WantedScore::Between(_, most) => score > most + SCORE_TOLERANCE,
        WantedScore::Below(limit) => score >= limit - SCORE_TOLERANCE,
        WantedScore::AcceptedShortOf(_) => false,
    }
}

/// The plan's results. A solution that cannot be judged is an error, since no input would tell anything of it.
fn judge(engine: &mut Engine, plan: &Plan, tell: Tell) -> Result<Vec<Record>, Halt> {
    tell(MakingEvent::Step(&format!("judging {}", plan.solutions[0].label), Some(plan.tasks.len())));
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    engine.run(plan, &KnownResults::new(), Policy::default(), |event| match event {
        Event::Judged(judged) => {
            tell(MakingEvent::Advanced);
            records.push(judged.record);
        }
        Event::Diagnostic(error) if error.is_error() => errors.push(error),
        _ => {}
    });
    let is_unjudged =
        |record: &&Record| !record.allowed && matches!(record.verdict, CompileError | Verdict::JudgeError);
    if let Some(Record { solution, verdict, message, .. }) = records.iter().find(is_unjudged) {
        errors.push(Diagnostic::error(format!(
            "{solution} gets {verdict}: {}",
            message.as_deref().unwrap_or_default()
        )));
    }
    match process::interrupted() {
        Some(_) => Err(Halt::Interrupted),
        None if errors.is_empty() => Ok(records),
        None => Err(Halt::Errors(errors)),
    }
}

/// An input on which the setup's solution gets one of the verdicts.
fn search(
    engine: &mut Engine,
    setup: &StressSetup,
    verdicts: &[Verdict],
    time: Duration,
) -> Result<Option<Finding>, Halt> {
    let problem = &setup.problem;
    let sources = problem.solution.iter().chain(&problem.reference).map(PathBuf::as_path);
    let supply = InputSupply::build(engine, problem, &[], stress::constants(problem, sources))?;
    let oracle = Oracle::build(engine, setup)?;
    let mut workers: Vec<_> = engine.runners.iter_mut().map(|runner| oracle.worker(runner)).collect();

    let (seed, deadline) = (seed_of(&problem.default_group.name), Instant::now() + time);
    let mut searches: Vec<_> = aims_for(verdicts).iter().map(|&aim| (Schedule { seed, aim }, 0)).collect();
    while Instant::now() < deadline {
        for (schedule, next) in &mut searches {
            let runs = *next..*next + BATCH;
            let search =
                Search { oracle: &oracle, supply: &supply, schedule: *schedule, runs, deadline: None };
            let failing = search.run(&mut workers, |_| {}).1?;
            if process::interrupted().is_some() {
                return Err(Halt::Interrupted);
            }
            *next = failing.as_ref().map_or(*next + BATCH, |failing| failing.run + 1);
            let Some(failing @ FailingRun { finding, .. }) = &failing else { continue };
            if finding.blame != Blame::Solution {
                return Err(finding.conclusion().err().unwrap_or_else(|| finding.no_answer()).into());
            }
            match finding.evaluation.verdict {
                verdict if !verdicts.contains(&verdict) => {}
                // One that only just breaks the limit would pass on another day.
                TimeLimit
                    if oracle.judge_with_more_time(workers[0].runner, &finding.case.input)?.is_none() => {}
                // A smaller input than a generator's might leave the group's constraints, which only it knows.
                verdict if supply.is_generated() || matches!(verdict, TimeLimit | MemoryLimit) => {
                    return Ok(Some(finding.clone()));
                }
                _ => {
                    let reduced =
                        stress::reduce(&oracle, &supply, &mut workers, failing, SHRINK_TIME, &|_| {});
                    return Ok(Some(reduced.finding));
                }
            }
        }
    }
    Ok(None)
}

fn aims_for(verdicts: &[Verdict]) -> &'static [Aim] {
    match verdicts {
        [WrongAnswer] => &[Aim::Answers],
        [TimeLimit] | [MemoryLimit] => &[Aim::Limits],
        _ => &[Aim::Answers, Aim::Limits],
    }
}
