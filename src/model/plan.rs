//! What a run will judge, in the order in which it is reported.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::{
    Case, DeclaredSolution, Expectation, Problem, Record, Scorings, StudentProgram, Suite, Workload,
};

/// One solution to be judged on one problem.
#[derive(Debug, Clone)]
pub struct PlannedSolution {
    /// A position among the plan's suites.
    pub suite: usize,
    /// `None` for the built-in solver.
    pub path: Option<PathBuf>,
    /// The path as the user gave it, or `built-in`.
    pub label: Arc<str>,
    pub author: Arc<str>,
    pub expectation: Expectation,
    /// It was found in a folder of solutions, and so is taken to be someone else's.
    pub is_from_a_folder: bool,
    /// A student's files. `path` is then what the main one is called, and need not exist.
    pub student_program: Option<Arc<StudentProgram>>,
}

impl PlannedSolution {
    pub fn new(suite: usize, path: Option<PathBuf>) -> Self {
        let label: Arc<str> =
            path.as_ref().map_or(Record::BUILT_IN.into(), |path| path.to_string_lossy().into());
        Self {
            suite,
            path,
            author: Arc::clone(&label),
            label,
            expectation: Expectation::default(),
            is_from_a_folder: false,
            student_program: None,
        }
    }

    pub fn of_student(suite: usize, student: &Arc<str>, program: StudentProgram) -> Self {
        let path = program.main.shown.clone();
        Self {
            author: Arc::clone(student),
            is_from_a_folder: true,
            student_program: Some(Arc::new(program)),
            ..Self::new(suite, Some(path))
        }
    }

    pub fn declared(suite: usize, declared: &DeclaredSolution) -> Self {
        Self { expectation: declared.expectation.clone(), ..Self::new(suite, Some(declared.path.clone())) }
    }
}

/// One case for one solution, by their positions.
#[derive(Debug, Clone, Copy)]
pub struct Task {
    /// Its position in the whole run.
    pub index: usize,
    pub solution: usize,
    pub case: usize,
}

#[derive(Debug)]
pub struct Plan {
    pub suites: Vec<Suite>,
    /// Those of one suite stand together.
    pub solutions: Vec<PlannedSolution>,
    pub tasks: Vec<Task>,
}

impl Plan {
    /// Every case of each solution's suite.
    pub fn new(suites: Vec<Suite>, solutions: Vec<PlannedSolution>) -> Self {
        let cases = |(solution, PlannedSolution { suite, .. }): (usize, &PlannedSolution)| {
            (0..suites[*suite].cases.len()).map(move |case| (solution, case))
        };
        let pairs = solutions.iter().enumerate().flat_map(cases);
        let tasks =
            pairs.enumerate().map(|(index, (solution, case))| Task { index, solution, case }).collect();
        Self { suites, solutions, tasks }
    }

    pub fn problem(&self, solution: usize) -> &Problem {
        &self.suites[self.solutions[solution].suite].problem
    }

    pub fn case(&self, task: Task) -> &Case {
        &self.suites[self.solutions[task.solution].suite].cases[task.case]
    }

    /// Whether any case will run.
    pub fn has_work(&self) -> bool {
        self.tasks.iter().any(|&task| self.case(task).skip.is_none())
    }

    /// Whether any solution is a program, and not a built-in solver.
    pub fn has_programs(&self) -> bool {
        self.solutions.iter().any(|solution| solution.path.is_some())
    }

    pub fn scorings(&self) -> Scorings {
        let problems = self.suites.iter().map(|suite| &suite.problem);
        problems
            .filter_map(|problem| Some((problem.name.clone(), problem.scoring.as_ref()?.whole.clone())))
            .collect()
    }

    /// What each solution has to do, leaving out those that have nothing.
    pub fn workloads(&self) -> Vec<Workload> {
        let idle = |solution: &PlannedSolution| Workload {
            problem: self.suites[solution.suite].problem.name.as_str().into(),
            solution: Arc::clone(&solution.label),
            author: Arc::clone(&solution.author),
            cases: 0,
            points: 0.0,
        };
        let mut workloads: Vec<_> = self.solutions.iter().map(idle).collect();
        for &task in &self.tasks {
            let case = self.case(task);
            if case.skip.is_none() {
                workloads[task.solution].cases += 1;
                workloads[task.solution].points += case.points;
            }
        }
        workloads.retain(|workload| workload.cases > 0);
        workloads
    }

    /// Keeps the tasks that are wanted, as a run of their own.
    pub fn retain(&mut self, wanted: impl Fn(&Self, Task) -> bool) {
        let kept = self.tasks.iter().filter(|&&task| wanted(self, task));
        self.tasks = kept.enumerate().map(|(index, &task)| Task { index, ..task }).collect();
    }
}

/// The `K`th of `N` parts of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
}

impl Shard {
    /// Tasks are dealt out like cards, so slow neighbours land on different machines.
    pub fn holds(self, index: usize) -> bool {
        index % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts =
            text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        match parts {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected `K/N` with K from 1 to N, such as `2/4`".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
