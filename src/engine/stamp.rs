//! A hash that tells the shards of one run from those of any other.
//!
//! Shards run on different machines, perhaps from different checkouts. Merging reports that judged different
//! cases or solutions would give a result that no run had, so each carries a hash of all that it depends on.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use crate::model::{
    Answer, Case, Input, LanguageTables, Plan, PlannedSolution, Problem, Shard, ShardStamp,
    SubmissionSettings, TestGroup, Text, wire,
};
use crate::paths;

/// Stamps a shard of the whole plan, before any time limit is inferred: that may differ between machines.
pub fn stamp(plan: &Plan, languages: &LanguageTables, shard: Shard) -> ShardStamp {
    let run = fingerprint(plan, languages);
    ShardStamp {
        number: shard.number,
        count: shard.count,
        total: plan.tasks.len(),
        run,
        undivided: undivided(plan),
    }
}

/// The tasks of each solution that only one shard can score.
fn undivided(plan: &Plan) -> Vec<Range<usize>> {
    let by_solution = plan.tasks.chunk_by(|a, b| a.solution == b.solution);
    let graded = by_solution.filter(|tasks| plan.problem(tasks[0].solution).custom_grader().is_some());
    graded.map(|tasks| tasks[0].index..tasks[0].index + tasks.len()).collect()
}

/// A hash of all that decides the plan's verdicts. Contents count; where the checkout lies does not.
pub fn fingerprint(plan: &Plan, languages: &LanguageTables) -> String {
    let mut hash = PlanHasher::default();
    hash.bytes(format!("{languages:?}"));
    for suite in &plan.suites {
        hash.problem(&suite.problem);
        for case in &suite.cases {
            hash.case(case, &suite.problem);
        }
    }
    for solution in &plan.solutions {
        hash.solution(solution);
    }
    for task in &plan.tasks {
        hash.bytes([task.solution, task.case].map(|at| (at as u64).to_le_bytes()).concat());
    }
    hash.0.finalize().to_hex()[..32].to_owned()
}

#[derive(Default)]
struct PlanHasher(blake3::Hasher);

impl PlanHasher {
    fn problem(&mut self, problem: &Problem) {
        self.bytes(&problem.name);
        self.bytes(format!("{} {:?}", problem.named_files, problem.defines));
        self.bytes(format!("{:?} {:?} {:?}", problem.limits, problem.comparison, problem.source_rules));
        for tool in problem.checker.programs().iter().chain(problem.interface.interactor()) {
            self.bytes(format!("{:?} {:?} {:?}", tool.protocol, tool.args, tool.limits));
            self.files(&tool.path);
        }
        let SubmissionSettings { constants, entry_points, .. } = &problem.submission_settings;
        self.bytes(format!("{} {constants:?} {:?}", problem.extra_passes, entry_points.values()));
        if let Some(scoring) = &problem.scoring {
            self.bytes(format!("{:?}", scoring.whole));
        }
        if let Some(grader) = problem.custom_grader() {
            self.files(&grader.path);
        }
        if let Some(timing) = &problem.timing {
            let rule = (timing.headroom, timing.overrun, timing.demands_margins, timing.resolution);
            self.bytes(format!("{rule:?} {}", problem.infers_time_limit()));
        }
        if let Some(unshipped) = &problem.unshipped {
            self.files(&unshipped.answered_by);
            for call in unshipped.generators.values().flatten() {
                self.bytes(format!("{:?} {:?}", call.tool.args, call.file));
                self.files(&call.tool.path);
            }
        }
        for file in problem.graders.files() {
            self.files(file);
        }
        if let Some(folder) = &problem.include {
            self.files(folder);
        }
    }

    fn case(&mut self, case: &Case, problem: &Problem) {
        let TestGroup { name: group, checker_args, solution_args, files, credit, .. } =
            problem.group_of(case);
        self.bytes(format!("{:?} {:?} {}", case.name, case.skip, case.points));
        // A shard that showed a case which another hides would give it away.
        if case.is_hidden {
            self.bytes("hidden");
        }
        self.bytes(format!("{group:?} {checker_args:?} {solution_args:?} {credit:?}"));
        if let Some(folder) = files {
            self.files(folder);
        }
        match &case.input {
            Input::Args(args) => self.bytes(wire::encode_all(args)),
            Input::Text(text) => self.text(text),
        }
        match &case.expected {
            Some(Answer::Value(value)) => self.bytes(value.to_json()),
            Some(Answer::Text(text)) => self.text(text),
            None => self.bytes([]),
        }
    }

    fn solution(&mut self, solution: &PlannedSolution) {
        if let Some(program) = &solution.student_program {
            self.bytes(&*solution.author);
            let makefile = program.makefile.iter().map(|makefile| &makefile.file);
            program.files().chain(makefile).for_each(|file| self.files(&file.location));
        } else if let Some(path) = &solution.path {
            self.files(path);
        }
        for demand in &solution.expectation.0 {
            self.bytes(format!("{:?} {:?}", demand.permitted, demand.requirement()));
        }
    }

    fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update(&(bytes.as_ref().len() as u64).to_le_bytes()).update(bytes.as_ref());
    }

    fn text(&mut self, text: &Text) {
        match text {
            Text::Held(bytes) => self.bytes(&bytes[..]),
            Text::File(path) | Text::RawFile(path) => self.files(path),
        }
    }

    /// A file, or every file of a folder. One that cannot be read is an error when it is used.
    fn files(&mut self, path: &Path) {
        for file in paths::files_of(path) {
            let mut contents = blake3::Hasher::new();
            if let Ok(file) = File::open(file) {
                let _ = contents.update_reader(file);
            }
            self.bytes(contents.finalize().as_bytes());
        }
    }
}
