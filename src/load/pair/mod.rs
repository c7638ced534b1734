//! Cases that are a pair of files, an input and its answer, named as sites and courses name them.
//!
//! [`name`] reads a name, [`listing`] finds the files that could be paired, and [`rule`] pairs them, unless a
//! [`pattern`] does. From that each file has a [`role`]. This module makes cases of the inputs, and
//! [`left_out`] names whatever looks like a test and is not judged, since that must not look like a pass.

mod left_out;
mod listing;
mod name;
mod pattern;
mod role;
mod rule;

use std::collections::{HashMap, HashSet};
use std::env;
use std::path::{Path, PathBuf};

pub use self::left_out::LeftOut;
use self::listing::PassesOver;
use self::name::{Meaning, Name};
pub use self::pattern::PairPattern;
use self::role::{Certainty, Role};
use super::found::{FileKind, FoundFile};
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Interface, Problem, Slot, Text};
use crate::paths::{self, has_extension};
use crate::text::require_regular;

/// The role of every file in the folders where the walk found data.
#[derive(Default)]
pub struct Pairing {
    current_folder: PathBuf,
    /// By absolute path.
    roles: HashMap<PathBuf, Role>,
    /// The folders that have a case file or a `.in` file in or below them.
    folders_with_cases: HashSet<PathBuf>,
    /// Files that might be an answer which the rule did not pair, by their [labels](Name::label).
    spare_files: HashMap<String, Vec<PathBuf>>,
    /// For each folder, a file there that is named as an answer and has no input.
    spare_answers: HashMap<PathBuf, PathBuf>,
    /// The folders whose subfolders have been searched for spare files.
    searched_parents: HashSet<PathBuf>,
}

/// What becomes of a file that is no case file.
pub enum PairOutcome {
    Case(Box<Case>),
    Error(Diagnostic),
    LeftOut(LeftOut),
}

impl Pairing {
    /// `pattern_of` gives the `pairs` setting that holds for a file.
    pub fn new<'a>(
        found: &[FoundFile],
        pattern_of: impl Fn(&FoundFile) -> Option<&'a PairPattern>,
        passes_over: PassesOver,
    ) -> Self {
        let mut pairing = Self { current_folder: env::current_dir().unwrap_or_default(), ..Self::default() };
        let mut folders = HashSet::new();
        for file in found {
            if file.kind == FileKind::Data && folders.insert(file.folder()) {
                pairing.add_folder(file.folder(), pattern_of(file), passes_over);
            }
        }
        let with_cases = found.iter().filter(|file| is_always_a_case(file)).map(FoundFile::folder);
        for folder in with_cases.collect::<HashSet<_>>() {
            pairing.folders_with_cases.extend(folder.ancestors().map(Path::to_owned));
        }
        for files in pairing.spare_files.values_mut() {
            files.sort();
        }
        pairing
    }

    fn add_folder(&mut self, folder: &Path, pattern: Option<&PairPattern>, passes_over: PassesOver) {
        let folder = self.current_folder.join(folder);
        let roles = role::roles(&folder, listing::files_around(&folder, passes_over), pattern);
        for (path, role) in &roles {
            if matches!(role, Role::LoneAnswer | Role::Numbered | Role::Other) {
                self.add_spare(path);
            }
        }
        let has_answers = roles.values().any(|role| matches!(role, Role::Input { .. }));
        let lacks_answers = roles.values().any(|role| matches!(role, Role::LoneInput { .. }));
        if lacks_answers
            && !has_answers
            && self.searched_parents.insert(folder.parent().unwrap_or(&folder).to_owned())
        {
            for file in listing::answers_beside(&folder, passes_over) {
                self.add_spare(&file.path);
            }
        }
        self.roles.extend(roles);
    }

    fn add_spare(&mut self, path: &Path) {
        if paths::is_program(path) {
            return;
        }
        let name = Name::of(path);
        self.spare_files.entry(name.label()).or_default().push(path.to_owned());
        if let Some(folder) = path.parent()
            && name.words.last().is_some_and(|word| *word != Meaning::Input)
        {
            let first = self.spare_answers.entry(folder.to_owned()).or_insert_with(|| path.to_owned());
            *first = path.min(first).to_owned();
        }
    }

    fn role(&self, file: &FoundFile) -> &Role {
        self.roles.get(&self.current_folder.join(&file.path)).unwrap_or(&Role::Other)
    }

    /// Whether the file is an input that has its answer, or one that surely should.
    pub fn is_input(&self, file: &FoundFile) -> bool {
        matches!(self.role(file), Role::Input { .. } | Role::LoneInput { certainty: Certainty::Sure, .. })
            || (matches!(self.role(file), Role::ScratchInput { .. }) && !self.has_other_cases(file))
    }

    /// Whether the file's name makes it a part of a test at all.
    pub fn knows(&self, file: &FoundFile) -> bool {
        !matches!(self.role(file), Role::Numbered | Role::Other)
    }

    /// Whether [`Pairing::read`] has a case, an error or a warning for this file.
    pub fn is_worth_reading(&self, file: &FoundFile) -> bool {
        file.was_given || !matches!(self.role(file), Role::Answer { .. } | Role::OwnOutput | Role::Other)
    }

    pub fn has_input_like(&self, pattern: &PairPattern) -> bool {
        self.roles.keys().any(|path| pattern.answer_of(path).is_some())
    }

    /// Every answer, and every input that has one, whether or not it is judged in this run.
    pub fn test_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for (path, role) in &self.roles {
            match role {
                Role::Input { answer } | Role::ScratchInput { answer } | Role::OddInput { answer } => {
                    files.extend([path.clone(), answer.clone()]);
                }
                Role::OwnOutput | Role::LoneAnswer => files.push(path.clone()),
                Role::Answer { input } if !self.roles.contains_key(input) => files.push(path.clone()),
                Role::Other if has_extension(path, "out") && !paths::is_program(path) => {
                    files.push(path.clone())
                }
                _ => {}
            }
        }
        files
    }

    fn has_other_cases(&self, file: &FoundFile) -> bool {
        !file.was_given && self.folders_with_cases.contains(file.folder())
    }

    /// Reads a file as a case of the problem that its folder belongs to.
    pub fn read(&self, file: &FoundFile, problem: &Problem, blessing: bool) -> PairOutcome {
        let shown = |path: &Path| shown_like(path, &file.path);
        let needs_answer = problem.interface.needs_answer() && !blessing;
        let (answer, has_answer) = match self.role(file) {
            Role::ScratchInput { answer } if self.has_other_cases(file) => {
                return PairOutcome::LeftOut(LeftOut::Scratch { answer: shown(answer) });
            }
            Role::OddInput { answer } if !file.was_given => {
                return PairOutcome::LeftOut(LeftOut::OddExtension { answer: shown(answer) });
            }
            Role::Input { answer } | Role::ScratchInput { answer } | Role::OddInput { answer } => {
                (answer, true)
            }
            Role::LoneInput { answer, certainty } => {
                let is_sure = *certainty == Certainty::Sure || file.was_given;
                if !is_sure && (needs_answer || *certainty == Certainty::Doubtful) {
                    let help = self.how_to_answer(file, answer, *certainty == Certainty::Likely);
                    return PairOutcome::LeftOut(LeftOut::NoAnswer { help });
                }
                (answer, false)
            }
            Role::LoneAnswer if !file.was_given => return PairOutcome::LeftOut(LeftOut::NoInput),
            Role::Numbered if !file.was_given => return PairOutcome::LeftOut(LeftOut::Unpaired),
            _ => return PairOutcome::Error(self.not_an_input(file)),
        };

        let refusal = |message: String, help: String| {
            PairOutcome::Error(Diagnostic::error(message).in_file(&file.path).help(help))
        };
        if let Interface::Call(_) = problem.interface {
            if !is_always_a_case(file) && !file.was_given {
                return PairOutcome::LeftOut(LeftOut::TakesArguments);
            }
            let message = format!("{} takes arguments, not standard input", problem.name);
            return refusal(message, "write its cases in TOML".into());
        }
        if !has_answer && needs_answer {
            let message = format!("this input has no answer file `{}`", shown(answer).display());
            return refusal(message, self.how_to_answer(file, answer, true));
        }
        match case(&file.path, shown(answer), has_answer, blessing) {
            Ok(case) => PairOutcome::Case(Box::new(case)),
            Err(unreadable) => PairOutcome::Error(unreadable),
        }
    }

    /// Blessing would bury an answer that is already there, so it is advised only where none is in sight.
    fn how_to_answer(&self, file: &FoundFile, wanted: &Path, can_be_blessed: bool) -> String {
        let input = self.current_folder.join(&file.path);
        let wanted = shown_like(wanted, &file.path);
        let Some(spare) = self.answer_in_sight(&input) else {
            let or_bless = if can_be_blessed { ", or run with `--bless`" } else { " to make it a test" };
            return format!("add `{}`{or_bless}", wanted.display());
        };
        let or_pairs = match PairPattern::suggest(&input, spare) {
            Some(pattern) => format!(", or give `--pairs '{pattern}'`"),
            None => String::new(),
        };
        let spare = shown_like(spare, &file.path);
        format!("if `{}` is its answer, name it `{}`{or_pairs}", spare.display(), wanted.display())
    }

    fn answer_in_sight(&self, input: &Path) -> Option<&PathBuf> {
        let folder = input.parent()?;
        let namesakes = self.spare_files.get(&Name::of(input).label()).map_or(&[][..], Vec::as_slice);
        let first_below = |folder: &Path| {
            let first = namesakes.get(namesakes.partition_point(|path| path.as_path() < folder))?;
            first.starts_with(folder).then_some(first)
        };
        first_below(folder)
            .or_else(|| self.spare_answers.get(folder))
            .or_else(|| first_below(folder.parent()?))
    }

    fn not_an_input(&self, file: &FoundFile) -> Diagnostic {
        let help = match self.role(file) {
            Role::Answer { input } => {
                format!("it is an answer: give its input, `{}`", shown_like(input, &file.path).display())
            }
            Role::LoneAnswer | Role::OwnOutput => "it is named as an answer: give its input".into(),
            _ => "a solution goes after `--solution`".into(),
        };
        Diagnostic::error("this is neither a case file nor an input").in_file(&file.path).help(help)
    }
}

fn is_always_a_case(file: &FoundFile) -> bool {
    file.kind == FileKind::CaseFile || has_extension(&file.path, "in")
}

/// An absolute path, made relative if the path of the file that it goes with is.
fn shown_like(path: &Path, other: &Path) -> PathBuf {
    if other.is_absolute() { path.to_owned() } else { paths::from_current_folder(path) }
}

fn case(input: &Path, answer: PathBuf, has_answer: bool, blessing: bool) -> Result<Case, Diagnostic> {
    let regular_text = |path: &Path| match require_regular(path) {
        Ok(()) => Ok(Text::File(path.to_owned())),
        Err(cause) => Err(Diagnostic::unreadable(path, cause)),
    };
    let mut case = Case::new(input.into(), Input::Text(regular_text(input)?), None);
    // The number at the end of `task.in.1` is no extension.
    let is_numbered = input.extension().is_some_and(|extension| Name::of(extension.as_ref()).is_numbered());
    let name = if is_numbered { input.file_name() } else { input.file_stem() };
    case.name = name.map(|name| name.to_string_lossy().into_owned());
    if has_answer {
        case.expected = Some(Answer::Text(regular_text(&answer)?));
    } else if blessing && answer.symlink_metadata().is_ok() {
        let message =
            format!("cannot bless this input: `{}` is there, and is not its answer", answer.display());
        return Err(Diagnostic::error(message).in_file(input));
    }
    if blessing {
        case.slot = Some(Box::new(Slot::File(answer)));
    }
    Ok(case)
}
