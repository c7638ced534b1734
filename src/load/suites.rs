//! From PATHs to suites: every case that was found, grouped by its problem.
//!
//! Files are read on all cores and joined in the walk's order. A bad file or case adds a diagnostic and stops
//! nothing else, so one run shows every mistake.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::case_file::{self, Contents};
use super::catalog::Catalog;
use super::found::{FileKind, FoundFile};
use super::pair::{LeftOut, PairOutcome, Pairing};
use super::route::Router;
use super::search::{self, CaseSearch};
use super::settings::Settings;
use super::solutions::SolutionPath;
use super::target::Target;
use super::{groups, packages};
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Mode, Suite, name_key};
use crate::package::{Location, PackageChecks};
use crate::{parallel, paths, text};

/// What to load.
pub struct Request<'a> {
    pub targets: &'a [Target],
    /// Given solutions; with any, cases need not name a known problem.
    pub submissions: &'a [SolutionPath],
    /// Cases may lack their answers.
    pub blessing: bool,
    pub jobs: usize,
}

#[derive(Debug, Default)]
pub struct Loaded {
    /// In the order in which their first cases were found.
    pub suites: Vec<Suite>,
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that holds a case or an answer, also those of bad or unwanted cases.
    pub files: Vec<PathBuf>,
    /// Whether cases were left out because only lines, or parts of a problem, were given.
    pub is_narrowed: bool,
    /// For each suite that is a package, with its position among the suites.
    pub packages: Vec<(usize, PackageChecks)>,
}

/// What one file gave.
#[expect(clippy::large_enum_variant, reason = "nearly every file gives the large one")]
enum Read<'a> {
    Cases(Contents<'a>),
    LeftOut(LeftOut),
}

pub fn load(request: &Request, settings: &Settings, catalog: &Catalog) -> Loaded {
    let mut loaded = load_targets(request, settings, catalog);
    for suite in &mut loaded.suites {
        if suite.problem.manifest.is_some() || !(suite.problem.is_scored() || suite.problem.asks_for_tests())
        {
            continue;
        }
        let unseen = groups::unseen_targets(suite, request.targets, &settings.root);
        let targets = &[request.targets, &unseen].concat();
        let whole = if unseen.is_empty() {
            None
        } else {
            Some(load_targets(&Request { targets, ..*request }, settings, catalog))
        };
        let own = whole
            .iter()
            .flat_map(|whole| &whole.suites)
            .find(|other| other.problem.name == suite.problem.name);
        let all_cases = &own.unwrap_or(suite).cases;
        loaded.is_narrowed |= all_cases.len() > suite.cases.len();
        let diagnostics = whole.as_ref().map_or(&loaded.diagnostics, |whole| &whole.diagnostics);
        let mut scoring = groups::counted_scoring(&suite.problem, all_cases, diagnostics);
        loaded.diagnostics.extend(groups::unmade_tests(&suite.problem, all_cases, &mut scoring));
        if suite.problem.is_scored() {
            suite.problem.scoring = Some(scoring);
        }
    }
    loaded
}

fn load_targets(request: &Request, settings: &Settings, catalog: &Catalog) -> Loaded {
    let solution_names = request.submissions.iter().flat_map(SolutionPath::names).map(name_key).collect();
    let router = Router { catalog, solution_names };
    let search = CaseSearch::new(request.targets, settings, &router);
    let mut loaded = Loaded {
        is_narrowed: search.is_partial(request.targets, settings, &router),
        files: search.pairing.test_files(),
        diagnostics: search.diagnostics,
        ..Loaded::default()
    };
    loaded.read_files(&search.files, request.jobs, |file| {
        read(file, &router, &search.pairing, request.blessing)
    });
    for suite in &mut loaded.suites {
        groups::assign(suite, &mut loaded.diagnostics);
    }
    for package in &search.packages {
        loaded.add_package(package, request, settings, catalog);
    }
    if loaded.suites.is_empty() && !loaded.diagnostics.iter().any(Diagnostic::is_error) {
        let folders = request.targets.iter().map(|target| &target.path).filter(|path| path.is_dir());
        loaded.diagnostics.extend(folders.map(|folder| search::nothing_found_in(folder)));
    }
    loaded
}

fn read<'a>(file: &FoundFile, router: &Router<'a>, pairing: &Pairing, blessing: bool) -> Read<'a> {
    let mut contents = Contents::default();
    if file.kind == FileKind::CaseFile {
        contents = case_file::read(file, router, blessing);
    } else {
        let problem = router.by_place(file);
        match pairing.read(file, &problem, blessing) {
            PairOutcome::Case(case) => contents.cases = vec![*case],
            PairOutcome::Error(error) => contents.diagnostics.push(error),
            PairOutcome::LeftOut(reason) => return Read::LeftOut(reason),
        }
        contents.problem = Some(problem);
    }
    keep_lines(file, &mut contents);
    warn_of_unmarked_utf16(&mut contents);
    Read::Cases(contents)
}

impl Loaded {
    fn read_files<'a>(
        &mut self,
        files: &[FoundFile],
        jobs: usize,
        read: impl Fn(&FoundFile) -> Read<'a> + Sync,
    ) {
        let (mut positions, mut named, mut waiting) = (HashMap::new(), Vec::new(), Vec::new());
        let mut files_in_order = files.iter();
        parallel::for_each(
            &mut vec![(); jobs],
            files,
            |(), file| read(file),
            |mut read| {
                let Some(file) = files_in_order.next() else { return ControlFlow::Break(()) };
                if let Read::Cases(contents) = &mut read {
                    named.append(&mut contents.named_files);
                }
                match read {
                    Read::Cases(contents) if file.kind == FileKind::CaseFile && waiting.is_empty() => {
                        self.add_contents(file, contents, &mut positions);
                    }
                    // Any later case file may name this one. What follows it waits too, to keep the order.
                    _ => waiting.push((file, read)),
                }
                ControlFlow::Continue(())
            },
        );

        // A file that a case names is a part of that case, and of no second one.
        if !named.is_empty() {
            let named: HashSet<_> = named.iter().map(|path| paths::absolute(path)).collect();
            waiting.retain(|(file, _)| {
                file.kind == FileKind::CaseFile || !named.contains(&paths::absolute(&file.path))
            });
        }
        let mut left_out = Vec::new();
        for (file, read) in waiting {
            match read {
                Read::Cases(contents) => self.add_contents(file, contents, &mut positions),
                Read::LeftOut(reason) => left_out.push((file.path.as_path(), reason)),
            }
        }
        self.diagnostics.extend(LeftOut::warnings(&left_out));
        self.files.append(&mut named);
    }

    /// `positions` finds a problem's suite by the key of its name.
    fn add_contents(
        &mut self,
        file: &FoundFile,
        mut contents: Contents,
        positions: &mut HashMap<String, usize>,
    ) {
        self.is_narrowed |= !file.lines.is_empty();
        self.files.push(file.path.clone());
        self.diagnostics.append(&mut contents.diagnostics);
        let Some(problem) = contents.problem else { return };
        if contents.cases.is_empty() {
            return;
        }
        let position = *positions.entry(name_key(&problem.name)).or_insert(self.suites.len());
        match self.suites.get_mut(position) {
            Some(suite) => suite.cases.append(&mut contents.cases),
            None => self.suites.push(Suite { problem: problem.into_owned(), cases: contents.cases }),
        }
    }

    fn add_package(
        &mut self,
        location: &Location,
        request: &Request,
        settings: &Settings,
        catalog: &Catalog,
    ) {
        self.files.extend(location.private_paths());
        let read = packages::read(
            location,
            &self.suites,
            settings,
            catalog,
            request.blessing,
            &mut self.diagnostics,
        );
        if let Some(package) = read {
            self.is_narrowed |= package.is_narrowed;
            self.packages.push((self.suites.len(), package.checks));
            self.suites.push(package.suite);
        }
    }
}

/// Where only `FILE:LINE` was given, drops the file's other cases.
fn keep_lines(file: &FoundFile, contents: &mut Contents) {
    if file.lines.is_empty() {
        return;
    }
    let is_on = |case: &Case, line: &usize| case.lines.as_ref().is_none_or(|lines| lines.contains(line));
    for line in &file.lines {
        if contents.cases.iter().any(|case| is_on(case, line)) {
            continue;
        }
        let mut error = Diagnostic::error(format!("no sound case is on line {line}")).in_file(&file.path);
        let nearest = contents.cases.iter().filter_map(Case::line).min_by_key(|start| start.abs_diff(*line));
        error.help = nearest.map(|start| format!("one starts on line {start}"));
        contents.diagnostics.push(error);
    }
    contents.cases.retain(|case| file.lines.iter().any(|line| is_on(case, line)));
}

/// Such a file may as well be binary data, so it keeps its bytes. If it is text, this says why its case fails.
fn warn_of_unmarked_utf16(contents: &mut Contents) {
    if contents.problem.as_ref().is_none_or(|problem| problem.comparison.mode == Mode::Exact) {
        return;
    }
    for path in contents.cases.iter().flat_map(data_files) {
        if text::looks_like_unmarked_utf16(&paths::first_bytes(path)) {
            let message = "this file has no byte-order mark and is used as it is, though it may be UTF-16";
            let warning = Diagnostic::warning(message).help("if it is text, save it as UTF-8");
            contents.diagnostics.push(warning.in_file(path));
        }
    }
}

fn data_files(case: &Case) -> impl Iterator<Item = &Path> {
    let input = if let Input::Text(text) = &case.input { text.path() } else { None };
    let answer = if let Some(Answer::Text(text)) = &case.expected { text.path() } else { None };
    input.into_iter().chain(answer)
}
