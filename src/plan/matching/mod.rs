//! Which problem a source file solves, when the user names only the file.
//!
//! The settings are asked first, then the file's name, and then its letter in the latest contest. A solution that
//! met another problem's examples might pass them, so whatever is in doubt is left for the user to choose.

mod candidate;

use std::path::{Path, PathBuf};

use self::candidate::Candidate;
use super::slow::without_slow_suffix;
use crate::diag::Diagnostic;
use crate::model::{ContestEntry, is_common_name, is_letter, name_key};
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
        let cases_folder = case_folders(source, workspace).into_iter().next();
        Self {
            source,
            stem: without_slow_suffix(source).unwrap_or_else(|| paths::stem(source)),
            candidates: Candidate::all(&workspace.catalog, cases_folder.as_deref()),
            cases_folder,
            root: paths::absolute(&workspace.settings.root),
            latest: ContestEntry::latest(problems.iter().map(|problem| &problem.contest_entry)),
        }
    }

    /// The problem whose table names the file.
    fn by_settings(&self) -> Outcome<'_> {
        let mut owners = self.all(|candidate| candidate.has_program(self.source));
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

    /// The problem that the file or a folder around it is named after, by name or by letter.
    fn by_path(&self) -> Outcome<'_> {
        for name in [&paths::stem(self.source), &self.stem] {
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
        // Where each round has a folder of its own, a file in an earlier one's may well be for that.
        let is_solved_here = |candidate: &&Candidate| candidate.is_solved_beside(self.source);
        if current.iter().all(|candidate| candidate.solution().is_some() && !is_solved_here(candidate)) {
            let earlier = lettered.into_iter().filter(is_solved_here);
            return self.at_most_one(earlier.chain(current).collect());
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
            && (self.is_superseded(candidate) || !candidate.is_solved_by(self.source))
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

fn names_of(candidates: &[&Candidate]) -> String {
    listed(candidates.iter().map(|candidate| candidate.name.clone()))
}
