//! Chooses, for each problem, the file that a student's program starts from.
//!
//! The choice goes by names and outlines alone. To run every candidate and keep the best would reward a student for
//! handing in guesses. Wherever there was a real choice, a note names it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use super::files::StudentFiles;
use super::naming::{ProblemNames, split_copy_number};
use super::outline::MainFunction;
use super::parts::{self, Assembly};
use super::sources::{self, StudentSource, used_by};
use super::{Student, clutter};
use crate::model::{Problem, StudentFile, StudentProgram, name_key, snake_case};
use crate::paths;
use crate::program::Languages;
use crate::text::listed;

/// What a program's first file is often called, where it is not `main`.
const USUAL_NAMES: [&str; 5] = ["solution", "sol", "app", "program", "driver"];

/// What one student is judged on.
#[derive(Debug)]
pub struct Choices {
    /// One for each assigned problem.
    pub programs: Vec<Option<StudentProgram>>,
    pub notes: Vec<String>,
    pub has_refusal: bool,
}

/// `known` names the `assigned` problems in their order, and then any others that a file may be meant for.
pub fn choose(
    student: &Student,
    assigned: &[&Problem],
    known: &ProblemNames,
    languages: &Languages,
) -> Choices {
    let mut work = student.work.clone();
    if work.has_numbered_names {
        sources::restore_first_names(&mut work, known);
    }
    let mut sources = sources::read(&work, languages).unwrap_or_else(|note| {
        work.refuse(note);
        Vec::new()
    });
    sources::link(&mut sources);
    let makefile_stems = parts::stems_in_makefiles(&work);
    let mut chooser = Chooser {
        student: &student.name,
        work: &work,
        sources,
        makefile_stems,
        assigned,
        known,
        notes: Vec::new(),
    };
    let programs = chooser.programs();
    Choices { programs, notes: [&work.notes[..], &chooser.notes].concat(), has_refusal: work.has_refusal }
}

struct Chooser<'a> {
    student: &'a str,
    work: &'a StudentFiles,
    sources: Vec<StudentSource>,
    /// The stems of the sources and objects that a Makefile lists.
    makefile_stems: HashSet<String>,
    assigned: &'a [&'a Problem],
    known: &'a ProblemNames,
    notes: Vec<String>,
}

impl Chooser<'_> {
    fn programs(&mut self) -> Vec<Option<StudentProgram>> {
        let problems = 0..self.assigned.len();
        if self.sources.iter().all(|source| source.language.is_none()) {
            let scripts: Vec<_> = problems.map(|problem| self.script_for(problem)).collect();
            self.note_what_is_missing(&scripts);
            return scripts;
        }
        self.route();
        let mut mains: Vec<_> = problems.clone().map(|problem| self.best(problem, Some(problem))).collect();
        // What is left over can only be for the one problem that has nothing.
        if let [problem] = Vec::from_iter(problems.clone().filter(|&problem| mains[problem].is_none()))[..]
            && self.unrouted().next().is_some()
            && let Some(main) = self.best(problem, None)
        {
            self.notes.push(format!(
                "took `{}` for {}",
                self.sources[main].name(),
                self.assigned[problem].name
            ));
            self.sources[main].problem = Some(problem);
            mains[problem] = Some(main);
        }
        let assemble = |(main, problem): (&Option<usize>, &&Problem)| {
            Some(Assembly::new(self.work, &self.sources, (*main)?, problem).program(&mut self.notes))
        };
        let programs: Vec<_> = mains.iter().zip(self.assigned).map(assemble).collect();
        self.note_what_is_missing(&programs);
        programs
    }

    /// Gives each source its problem: by its name, by the method that it has, or by the sources that it uses.
    fn route(&mut self) {
        let is_assigned = |problem: &usize| *problem < self.assigned.len();
        for source in &mut self.sources {
            let name = &source.file.name;
            let has_its_method = |&problem: &usize| has_method(source, self.assigned[problem]);
            source.problem = (self.known.exactly_in(name, self.student))
                .or_else(|| self.known.among_words_of(name, self.student).filter(is_assigned))
                .or_else(|| the_only((0..self.assigned.len()).filter(has_its_method)));
            // A problem may be called PrimeTest, or CopyList.
            if self.known.exactly(&paths::stem(name)).is_some() {
                source.is_test &= clutter::is_test(&name.with_file_name("_"));
                source.is_old &= clutter::is_old(&name.with_file_name("_"));
            }
        }
        let inherited = |source: &StudentSource| match self.assigned {
            [_] => Some(0),
            _ => {
                let named = source.uses.iter().filter_map(|&used| self.sources[used].problem);
                the_only(named.collect::<BTreeSet<_>>())
            }
        };
        let problems: Vec<_> =
            self.sources.iter().map(|source| source.problem.or_else(|| inherited(source))).collect();
        for (source, problem) in self.sources.iter_mut().zip(problems) {
            source.problem = problem;
        }
    }

    /// The programs that are for no known problem.
    fn unrouted(&self) -> impl Iterator<Item = &StudentSource> {
        self.sources.iter().filter(|source| source.problem.is_none() && source.can_start() && !source.is_test)
    }

    /// The likeliest main file for a problem, among the sources that are `routed` so.
    fn best(&mut self, problem: usize, routed: Option<usize>) -> Option<usize> {
        let is_the_graders = |source: &StudentSource| {
            self.assigned[problem]
                .graders
                .files()
                .any(|file| file.file_name() == source.file.name.file_name())
        };
        let is_a_candidate = |&position: &usize| {
            let source = &self.sources[position];
            source.problem == routed && source.language.is_some() && !is_the_graders(source)
        };
        let candidates = (0..self.sources.len()).filter(is_a_candidate);
        let mut ranked: Vec<_> =
            candidates.map(|position| (self.rank(position, problem), position)).collect();
        ranked.sort();
        let (rank, best) = *ranked.first()?;

        let used = used_by(&self.sources, best);
        let is_a_rival = |(other, position): &&(Rank, usize)| {
            (other.is_test, other.fit) == (rank.is_test, rank.fit)
                && rank.fit != Fit::None
                && !used.contains(position)
                && other.main.0 != MainFunction::Conditional
        };
        let rivals: Vec<_> =
            ranked.iter().filter(is_a_rival).map(|&(_, rival)| self.sources[rival].name()).collect();
        let name = self.sources[best].name();
        if !rivals.is_empty() {
            self.notes.push(format!("chose `{name}` over {}", listed(rivals.into_iter())));
        } else if rank.is_test {
            self.notes.push(format!("took `{name}`, though it is named like a test"));
        }
        Some(best)
    }

    fn rank(&self, position: usize, problem: usize) -> Rank {
        let source = &self.sources[position];
        let stem = paths::stem(&source.file.name);
        let (first_name, copy_number) = split_copy_number(&stem);
        let fit = fit(source, self.assigned[problem]);
        let is_the_problems = self.known.exactly(&stem) == Some(problem);
        let is_main = name_key(first_name) == "main";
        let is_apt = USUAL_NAMES.contains(&&*name_key(first_name))
            || self.known.among_words_of(stem.as_ref(), self.student) == Some(problem);
        // An editor starts each project with a `main` that greets the world, and it is often left there.
        let reads_input = fit == Fit::Full
            && used_by(&self.sources, position).iter().any(|&used| self.sources[used].outline.reads_input);
        let is_used = source.is_used && is_a_whole_program(self.assigned[problem]);
        let promise = match (is_main, reads_input) {
            _ if is_the_problems && (reads_input || !is_used) => Promise::Named,
            (true, true) => Promise::Named,
            (false, true) if is_apt => Promise::AptAndReading,
            (false, true) => Promise::Reading,
            (true, false) => Promise::Main,
            (false, false) if is_apt => Promise::Apt,
            (false, false) => Promise::None,
        };
        Rank {
            is_test: source.is_test,
            fit,
            is_old: source.is_old,
            is_not_in_makefile: !(source.is_c() && self.makefile_stems.contains(&stem)),
            promise,
            is_used,
            is_called_otherwise: !is_the_problems,
            main: Reverse(source.outline.main),
            copy_number: Reverse(copy_number),
            depth: source.file.name.iter().count(),
        }
    }

    /// With no source file at all, a script with a `#!` line will do.
    fn script_for(&self, problem: usize) -> Option<StudentProgram> {
        let is_for_it = |file: &&StudentFile| match self.known.exactly_in(&file.name, self.student) {
            Some(named) => named == problem,
            None => self.assigned.len() == 1,
        };
        let files = self.work.files.iter().filter(is_for_it);
        let script = the_only(files.filter(|file| paths::first_bytes(&file.location).starts_with(b"#!")))?;
        Some(StudentProgram::of_one_file(self.work.folder.clone(), script.clone()))
    }

    fn note_what_is_missing(&mut self, programs: &[Option<StudentProgram>]) {
        let missing = self.assigned.iter().zip(programs).filter(|(_, program)| program.is_none());
        let missing: Vec<_> = missing.map(|(problem, _)| problem.name.as_str()).collect();
        let names = self.work.files.iter().map(|file| &file.name).chain(&self.work.passed_over);
        let names: Vec<_> = names.map(|name| name.to_string_lossy().into_owned()).collect();
        let has_sources = self.sources.iter().any(|source| source.language.is_some());
        let note = if missing.is_empty() {
            return;
        } else if has_sources || missing.len() < programs.len() {
            let unrouted: Vec<_> = self.unrouted().map(StudentSource::name).collect();
            match (missing.join(", "), listed(unrouted.into_iter())) {
                (missing, unrouted) if unrouted.is_empty() => format!("nothing for {missing}"),
                (missing, unrouted) => format!("nothing for {missing}: no problem is named by {unrouted}"),
            }
        } else if self.work.is_absent {
            "nothing was handed in".to_owned()
        } else if self.work.has_refusal {
            return;
        } else if names.is_empty() {
            "nothing to judge: no file was handed in".to_owned()
        } else {
            format!(
                "nothing to judge: no source file in a known language, only {}",
                listed(names.into_iter())
            )
        };
        self.notes.push(note);
    }
}

/// How likely a file is to be the main one. The least is the likeliest, and earlier fields count first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_test: bool,
    fit: Fit,
    is_old: bool,
    is_not_in_makefile: bool,
    promise: Promise,
    is_used: bool,
    is_called_otherwise: bool,
    main: Reverse<MainFunction>,
    copy_number: Reverse<u32>,
    depth: usize,
}

/// Whether a file has what the problem's solutions are started by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Full,
    Partial,
    None,
}

/// What a file's name, and whether it reads any input, say for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Named,
    AptAndReading,
    Reading,
    Main,
    Apt,
    None,
}

/// Whether a solution has a `main` of its own, and is not called by a harness or a grader.
pub fn is_a_whole_program(problem: &Problem) -> bool {
    problem.interface.signature().is_none() && problem.graders.by_language.is_empty()
}

fn fit(source: &StudentSource, problem: &Problem) -> Fit {
    let has_main = source.outline.main == MainFunction::Present;
    match problem.interface.signature() {
        Some(signature) => {
            let is_the_class =
                |name: &String| [&problem.name, &signature.method].contains(&name) || name == "Solution";
            match has_method(source, problem) {
                true if source.outline.types.iter().any(is_the_class) => Fit::Full,
                true => Fit::Partial,
                false => Fit::None,
            }
        }
        None if is_a_whole_program(problem) && source.can_start() => Fit::Full,
        None if is_a_whole_program(problem) => Fit::None,
        None if has_main && source.is_c() => Fit::None,
        None => Fit::Full,
    }
}

fn has_method(source: &StudentSource, problem: &Problem) -> bool {
    let Some(signature) = problem.interface.signature() else { return false };
    [signature.method.clone(), snake_case(&signature.method)]
        .iter()
        .any(|name| source.outline.words.contains(name))
}

fn the_only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    match (items.next(), items.next()) {
        (only, None) => only,
        _ => None,
    }
}
