//! A class's part of a plan: each student's program for each problem, and the list of everyone who is graded.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::routing::takes_any_solution;
use crate::diag::{Diagnostic, Severity};
use crate::load::{SolutionPath, Target};
use crate::model::{
    AssignedProblem, ClassList, ListedStudent, PlannedSolution, StudentProgram, Suite, is_common_name,
    round_points,
};
use crate::students::{self, Choices, Class, ClassRequest, ProblemNames};
use crate::text::listed;
use crate::workspace::Workspace;
use crate::{parallel, paths, program};

/// Reads the class. It comes before the cases, since its files' names may tell which folders are problems.
pub fn read_class(
    request: &ClassRequest,
    targets: &[Target],
    workspace: &Workspace,
    jobs: usize,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Class, Diagnostic> {
    let given = targets.iter().map(|target| paths::absolute(&target.path));
    let folders: Vec<_> = given.filter(|path| path.is_dir()).chain(subfolders(targets)).collect();
    let declared = workspace.catalog.in_use().map(|problem| problem.name.as_str());
    let problems = ProblemNames::new(declared.chain(names_of(&folders)));
    Class::read(request, &problems, &workspace.languages, jobs, warnings)
}

/// What stands for the students' solutions while the cases are loaded. A folder of cases that a solution is named after
/// is a problem of its own. One student's `small.py` must not change the problems of all, so most have to agree.
pub fn stand_ins(class: &Class, targets: &[Target], workspace: &Workspace) -> Vec<SolutionPath> {
    let folders = subfolders(targets);
    let are_problems = class.mostly_names(&ProblemNames::new(names_of(&folders)), &workspace.languages);
    let names = names_of(&folders).filter(|_| are_problems).chain(["any student"]);
    names.map(|name| SolutionPath { path: format!("{name}.solution").into(), folder: None }).collect()
}

fn subfolders(targets: &[Target]) -> Vec<PathBuf> {
    let entries = targets.iter().filter_map(|target| target.path.read_dir().ok()).flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}

fn names_of(folders: &[PathBuf]) -> impl Iterator<Item = &str> {
    folders.iter().filter_map(|folder| folder.file_name()?.to_str()).filter(|name| !is_common_name(name))
}

/// The students' solutions to the chosen suites, and the list of the class.
pub fn assign(
    class: &Class,
    suites: &[Suite],
    chosen: &[usize],
    workspace: &Workspace,
    jobs: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<PlannedSolution>, ClassList) {
    let assigned: Vec<_> = chosen.iter().map(|&suite| &suites[suite].problem).collect();
    let mut others: Vec<_> = suites.iter().map(|suite| &suite.problem).collect();
    if !assigned.iter().all(|problem| takes_any_solution(problem)) {
        others.extend(workspace.catalog.in_use());
    }
    let known =
        ProblemNames::new(assigned.iter().copied().chain(others).map(|problem| problem.name.as_str()));
    let choose =
        |(): &mut (), student: &_| students::choose(student, &assigned, &known, &workspace.languages);
    let mut choices = parallel::map(&mut vec![(); jobs], &class.students, choose);
    diagnostics.extend(drop_unrunnable(&mut choices, workspace));

    let problems: Vec<_> = chosen.iter().map(|&suite| assigned_problem(&suites[suite])).collect();
    let (mut solutions, mut students) = (Vec::new(), Vec::new());
    for (student, Choices { programs, notes, has_refusal }) in class.students.iter().zip(choices) {
        let mut missing = Vec::new();
        for ((program, &suite), problem) in programs.into_iter().zip(chosen).zip(&problems) {
            match program {
                Some(program) => solutions.push(PlannedSolution::of_student(suite, &student.name, program)),
                None => missing.push(Arc::clone(&problem.name)),
            }
        }
        students.push(ListedStudent {
            name: Arc::clone(&student.name),
            missing,
            refused: has_refusal,
            notes,
        });
    }
    solutions.sort_by_key(|solution| solution.suite);
    (solutions, ClassList { problems, students })
}

fn assigned_problem(Suite { problem, cases }: &Suite) -> AssignedProblem {
    let counted = || cases.iter().filter(|case| case.skip.is_none());
    let max_points = match &problem.scoring {
        Some(scoring) => scoring.whole.max,
        None => Some(counted().map(|case| case.points).sum()),
    };
    AssignedProblem {
        name: problem.name.as_str().into(),
        max_points: max_points.map(round_points),
        cases: counted().count(),
    }
}

/// Takes out each program whose compiler is not installed. A few students may have picked a language that the course
/// does not use. If most have, the machine is to blame, and that is an error.
fn drop_unrunnable(choices: &mut [Choices], workspace: &Workspace) -> Vec<Diagnostic> {
    let (is_alone, mut is_unusual) = (choices.len() == 1, true);
    let total = choices.iter().flat_map(|choices| choices.programs.iter().flatten()).count();
    let mut lacking = BTreeMap::<&str, usize>::new();
    for Choices { programs, notes, .. } in choices {
        for slot in programs {
            let Some(program) = slot else { continue };
            let Some(tool) = missing_tool(program, workspace) else { continue };
            notes.push(format!("`{}` is not judged: `{tool}` is not installed", program.main.name.display()));
            is_unusual &= workspace.languages.is_later_addition(&program.main.name);
            *lacking.entry(tool).or_default() += 1;
            *slot = None;
        }
    }
    // One student is no majority, unless the language is one that any course may use.
    let is_the_machines = 2 * lacking.values().sum::<usize>() > total && !(is_alone && is_unusual);
    let severity = if is_the_machines { Severity::Error } else { Severity::Warning };
    let diagnostic = |(tool, count)| {
        let message = format!("`{tool}` is not installed, so {count} of the {total} programs got no points");
        Diagnostic { severity, ..Diagnostic::error(message) }
    };
    lacking.into_iter().map(diagnostic).collect()
}

fn missing_tool<'a>(program: &StudentProgram, workspace: &'a Workspace) -> Option<&'a str> {
    let lacks_make = program.makefile.is_some() && !program::is_installed("make");
    if lacks_make {
        Some("make")
    } else {
        program::missing_toolchain(&workspace.languages, &program.main.name)
    }
}

/// For a folder of solutions: a note on the folders and archives in it that gave none, which may be students'.
pub fn left_out_of(folder: &Path, judged: &[&Path]) -> Option<Diagnostic> {
    let entries = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let mut left_out: Vec<_> = entries.filter(|entry| students::may_be_a_students(entry)).collect();
    let judged: HashSet<_> = judged.iter().flat_map(|path| path.ancestors()).collect();
    left_out.retain(|entry| !judged.contains(entry.as_path()));
    left_out.sort();
    if left_out.is_empty() {
        return None;
    }
    let names =
        left_out.iter().map(|entry| entry.file_name().unwrap_or_default().to_string_lossy().into_owned());
    let note = Diagnostic::note(format!("nothing in {} is judged", listed(names))).in_file(folder);
    Some(note.help("if these are students, `--class` in place of `--solution` gives each of them one row"))
}
