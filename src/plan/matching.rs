//! Which problem a source file solves, when the user names only the file.
//!
//! The settings are asked first, then the file's name, and then its letter in the latest contest. A solution that
//! met another problem's examples might pass them, so whatever is in doubt is left for the user to choose.

use std::fs;
use std::path::{Path, PathBuf};

use super::slow::without_slow_suffix;
use crate::diag::Diagnostic;
use crate::load::is_passed_over;
use crate::model::{ContestEntry, Problem, is_common_name, is_letter, name_key, snake_case};
use crate::text::listed;
use crate::workspace::Workspace;
use crate::{package, paths};

/// The problem of a source file.
pub struct ProblemMatch {
    pub name: String,
    /// Its package or its folder of cases, unless the settings declare it.
    pub folder: Option<PathBuf>,
    /// Whether nothing speaks for it but that there is no other.
    pub is_only_choice: bool,
    /// Says which was taken, where the user may have another problem of the same letter in mind.
    pub note: Option<Diagnostic>,
}

/// Why a source file has no problem. The error lists the choices.
pub enum Unmatched {
    Nothing(Diagnostic),
    InDoubt(Diagnostic),
}

pub fn problem_of(source: &Path, workspace: &Workspace) -> Result<ProblemMatch, Unmatched> {
    let matcher = Matcher::new(source, workspace);
    if let Some(candidate) = matcher.by_settings()? {
        return Ok(matcher.take(candidate));
    }
    if let Some(root) = package_around(source) {
        return Ok(in_folder(root));
    }
    if let Some(candidate) = matcher.by_path()? {
        return Ok(matcher.take(candidate));
    }
    matcher.only_choice()
}

/// The folders in which a source file's cases may be: the one beside it, and the project's.
pub fn case_folders(source: &Path, workspace: &Workspace) -> Vec<PathBuf> {
    let mut folders = vec![source.with_file_name("cases"), workspace.cases_folder()];
    folders.retain(|folder| folder.is_dir());
    folders.dedup_by_key(|folder| paths::absolute(folder));
    folders
}

/// A problem that the file may solve.
struct Candidate<'a> {
    name: String,
    /// `None` for a folder of cases that nothing declares.
    declared: Option<&'a Problem>,
    folder: Option<PathBuf>,
}

impl Candidate<'_> {
    fn entry(&self) -> Option<&ContestEntry> {
        Some(&self.declared?.contest_entry)
    }

    /// The one that it was given, or else the one that its name starts with. A received task was given any that it has.
    fn letter(&self) -> Option<String> {
        match self.entry() {
            Some(entry) if entry.letter.is_some() || entry.received.is_some() => entry.letter.clone(),
            _ => snake_case(&self.name).split('_').next().filter(|word| is_letter(word)).map(str::to_owned),
        }
    }

    /// `a_two_sum` answers to `two_sum` as well.
    fn has_title(&self, key: &str) -> bool {
        self.letter().is_some_and(|letter| name_key(&self.name).strip_prefix(&letter) == Some(key))
    }

    fn solution(&self) -> Option<&Path> {
        self.declared?.solution.as_deref()
    }

    fn is_offered(&self) -> bool {
        self.declared.is_none_or(|problem| !problem.is_unused_built_in)
    }
}

/// No candidate fits, one does, or it is in doubt.
type Outcome<'m> = Result<Option<&'m Candidate<'m>>, Unmatched>;

struct Matcher<'a> {
    source: &'a Path,
    /// The file's name with no extension. `c_slow.py` goes by `c`.
    stem: String,
    candidates: Vec<Candidate<'a>>,
    cases_folder: Option<PathBuf>,
    root: PathBuf,
    latest: Option<&'a ContestEntry>,
}

impl<'a> Matcher<'a> {
    fn new(source: &'a Path, workspace: &'a Workspace) -> Self {
        let problems = workspace.catalog.problems();
        let declared = |problem: &'a Problem| Candidate {
            name: problem.name.clone(),
            declared: Some(problem),
            folder: None,
        };
        let mut candidates: Vec<_> = problems.iter().map(declared).collect();
        let cases_folder = case_folders(source, workspace).into_iter().next();
        for folder in cases_folder.iter().flat_map(|folder| subfolders(folder)) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if workspace.catalog.find(&name).is_none() {
                candidates.push(Candidate { name, declared: None, folder: Some(folder) });
            }
        }
        Self {
            source,
            stem: without_slow_suffix(source).unwrap_or_else(|| stem_of(source)),
            candidates,
            cases_folder,
            root: paths::absolute(&workspace.settings.root),
            latest: ContestEntry::latest(problems.iter().map(|problem| &problem.contest_entry)),
        }
    }

    /// The problem whose table names the file.
    fn by_settings(&self) -> Outcome<'_> {
        let mut owners =
            self.all(|candidate| candidate.declared.is_some_and(|problem| self.is_named_by(problem)));
        // The file of an earlier round was removed, and a task of this one was given its name.
        if owners.iter().any(|owner| self.is_in_latest_contest(owner)) {
            owners.retain(|owner| !self.is_superseded(owner));
        }
        let Some(owner) = self.at_most_one(owners)? else { return Ok(None) };
        // The file of an earlier round may have been written over for this one.
        if self.is_superseded(owner) && owner.letter() == Some(name_key(&self.stem)) {
            let mut rivals = self.with_letter(&self.stem);
            rivals.retain(|rival| self.is_in_latest_contest(rival) && rival.solution().is_none());
            rivals.push(owner);
            return self.at_most_one(rivals);
        }
        Ok(Some(owner))
    }

    fn is_named_by(&self, problem: &Problem) -> bool {
        let source = paths::absolute(self.source);
        let expected = problem.declared_solutions.iter().map(|declared| &declared.path);
        let mut programs = problem.solution.iter().chain(&problem.reference).chain(expected);
        let is_its_slow_twin = |solution: &PathBuf| {
            without_slow_suffix(self.source)
                .is_some_and(|stem| name_key(&stem) == name_key(&stem_of(solution)))
                && paths::absolute(solution).parent() == source.parent()
        };
        programs.any(|program| paths::absolute(program) == source)
            || problem.solution.iter().any(is_its_slow_twin)
    }

    /// The problem that the file or a folder around it is named after, by name or by letter.
    fn by_path(&self) -> Outcome<'_> {
        for name in [&stem_of(self.source), &self.stem] {
            if let Some(named) = self.by_name(name)? {
                return Ok(Some(named));
            }
        }
        let folders = self.folder_names();
        let mut of_folder = None;
        for name in &folders {
            of_folder = self.by_name(name)?;
            if of_folder.is_some() {
                break;
            }
        }
        // In `c/src/main.rs` the letter is `c`, but in `c/a.c` it is `a`.
        let telling_name = [&self.stem].into_iter().chain(&folders).find(|name| !is_common_name(name));
        let Some(letter) = telling_name.filter(|name| is_letter(name)) else { return Ok(of_folder) };
        match of_folder {
            Some(owner) if owner.letter() == Some(name_key(letter)) => Ok(Some(owner)),
            Some(owner) => self.at_most_one([owner].into_iter().chain(self.with_letter(letter)).collect()),
            None => self.by_letter(letter),
        }
    }

    /// The folders around the file, nearest first, as far up as the project's own.
    fn folder_names(&self) -> Vec<String> {
        let source = paths::absolute(self.source);
        let folders = source.ancestors().skip(1).take_while(|folder| Some(*folder) != self.root.parent());
        folders.filter_map(|folder| Some(folder.file_name()?.to_string_lossy().into_owned())).collect()
    }

    fn by_name(&self, name: &str) -> Outcome<'_> {
        let key = name_key(name);
        let named = self.all(|candidate| name_key(&candidate.name) == key);
        if named.is_empty() && !is_letter(name) && !is_common_name(name) {
            return self.at_most_one(self.all(|candidate| candidate.has_title(&key)));
        }
        self.at_most_one(named)
    }

    fn by_letter(&self, letter: &str) -> Outcome<'_> {
        let lettered = self.with_letter(letter);
        let Some(latest) = self.latest else { return self.at_most_one(lettered) };
        let current = self
            .all(|candidate| candidate.letter() == Some(name_key(letter)) && !self.is_superseded(candidate));
        if current.is_empty() && !lettered.is_empty() {
            let contest = latest.contest.as_deref().unwrap_or("the latest contest");
            let (letter, earlier) = (letter.to_uppercase(), names_of(&lettered));
            let message = format!("{contest} has no {letter} here; did you mean an earlier one, {earlier}?");
            return Err(Unmatched::InDoubt(Diagnostic::error(message).in_file(self.source)));
        }
        self.at_most_one(current)
    }

    fn with_letter(&self, letter: &str) -> Vec<&Candidate<'a>> {
        self.all(|candidate| candidate.letter() == Some(name_key(letter)))
    }

    fn is_in_latest_contest(&self, candidate: &Candidate) -> bool {
        candidate.entry().zip(self.latest).is_some_and(|(own, latest)| own.contest == latest.contest)
    }

    /// Whether it is known to be older than the latest contest.
    fn is_superseded(&self, candidate: &Candidate) -> bool {
        let Some((own, latest)) = candidate.entry().zip(self.latest) else { return false };
        own.contest != latest.contest && (own.received.is_some() || own.line < latest.line)
    }

    /// With one problem there is no other to mean, unless the file is named after some other.
    fn only_choice(&self) -> Result<ProblemMatch, Unmatched> {
        let offered = self.all(Candidate::is_offered);
        let could_be_any =
            is_common_name(&self.stem) || ["slow", "brute"].contains(&name_key(&self.stem).as_str());
        let found = match (&offered[..], &self.cases_folder) {
            ([], Some(folder)) => in_folder(folder.clone()),
            ([only], _) if could_be_any || (is_letter(&self.stem) && only.letter().is_none()) => {
                self.take(only)
            }
            _ => return Err(Unmatched::Nothing(self.no_match(&offered))),
        };
        Ok(ProblemMatch { is_only_choice: true, ..found })
    }

    fn no_match(&self, offered: &[&Candidate]) -> Diagnostic {
        let (current, earlier): (Vec<_>, Vec<_>) =
            offered.iter().partition(|candidate| !self.is_superseded(candidate));
        let message = match offered {
            [] => "there is no problem here for this solution".to_owned(),
            [only] => format!("this solution matches no problem; there is only `{}`", only.name),
            _ => format!(
                "this solution matches no problem; there are {}",
                names_of(&[current, earlier].concat())
            ),
        };
        Diagnostic::error(message).in_file(self.source)
    }

    fn all(&self, fits: impl Fn(&Candidate<'a>) -> bool) -> Vec<&Candidate<'a>> {
        self.candidates.iter().filter(|candidate| fits(candidate)).collect()
    }

    fn at_most_one<'m>(&self, found: Vec<&'m Candidate<'m>>) -> Outcome<'m> {
        if found.len() > 1 {
            let message = format!("this solution may be for any of {}", names_of(&found));
            return Err(Unmatched::InDoubt(Diagnostic::error(message).in_file(self.source)));
        }
        Ok(found.first().copied())
    }

    fn take(&self, candidate: &Candidate) -> ProblemMatch {
        let mut note = None;
        if let Some(contest) = candidate.entry().and_then(|entry| entry.contest.as_ref())
            && self.with_letter(&self.stem).len() > 1
            && (self.is_superseded(candidate) || candidate.solution().is_none())
        {
            let (source, name) = (self.source.display(), &candidate.name);
            note = Some(Diagnostic::note(format!("{source} is taken for {name}, of {contest}")));
        }
        ProblemMatch {
            name: candidate.name.clone(),
            folder: candidate.folder.clone(),
            is_only_choice: false,
            note,
        }
    }
}

fn in_folder(folder: PathBuf) -> ProblemMatch {
    let name = paths::absolute(&folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    ProblemMatch { name, folder: Some(folder), is_only_choice: false, note: None }
}

/// The package that the file lies in, or else the one that the user is in.
fn package_around(source: &Path) -> Option<PathBuf> {
    let source = paths::absolute(source);
    match source.ancestors().skip(1).find(|folder| package::is_root(folder)) {
        Some(root) if root == paths::absolute(Path::new(".")) => Some(".".into()),
        Some(root) => Some(paths::from_current_folder(root)),
        None => package::root_around(Path::new(".")),
    }
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<_> = entries.filter(|path| path.is_dir() && !is_passed_over(path)).collect();
    folders.sort_by(|a, b| paths::natural_order(a.as_os_str(), b.as_os_str()));
    folders
}

fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn names_of(candidates: &[&Candidate]) -> String {
    listed(candidates.iter().map(|candidate| candidate.name.clone()))
}
