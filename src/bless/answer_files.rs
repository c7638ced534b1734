//! Blessing answers that have files of their own.
//!
//! Such a file may be saved during the run, be shared by several cases, or be no answer at all. So the cases
//! are surveyed before and after the run, and a file is written only if both surveys agree.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::diag::Diagnostic;
use crate::edit::{self, FileVersion};
use crate::model::{Case, Input, Slot, Suite, Text};
use crate::paths;

pub struct AnswerFiles {
    before: Survey,
    /// By the file's real path.
    proposals: BTreeMap<PathBuf, Proposal>,
}

/// The new answer for one file.
struct Proposal {
    /// As its first case spells it.
    path: PathBuf,
    /// It waits on disk, since a run's answers may not fit in memory.
    answer: TempPath,
    version: FileVersion,
    /// How many cases gave exactly this answer.
    cases: usize,
}

/// What the cases use each file for, by its real path.
#[derive(Default)]
struct Survey {
    answers: HashMap<PathBuf, AnswerFile>,
    /// Inputs, case files and programs.
    others: HashSet<PathBuf>,
}

#[derive(PartialEq, Eq)]
struct AnswerFile {
    version: FileVersion,
    /// The input of each case that it answers.
    inputs: Vec<FileVersion>,
}

impl AnswerFiles {
    pub fn new(suites: &[Suite]) -> Self {
        Self { before: Survey::of(suites), proposals: BTreeMap::new() }
    }

    pub fn add(&mut self, path: &Path, answer: &[u8]) -> io::Result<()> {
        let real = paths::absolute(path);
        let version = FileVersion::of_bytes(answer);
        if let Some(proposal) = self.proposals.get_mut(&real) {
            proposal.cases += usize::from(proposal.version == version);
            return Ok(());
        }
        let mut file = NamedTempFile::new()?;
        file.write_all(answer)?;
        self.proposals.insert(
            real,
            Proposal { path: path.to_owned(), answer: file.into_temp_path(), version, cases: 1 },
        );
        Ok(())
    }

    /// For each file, how many cases it answers now, or why it was left alone.
    pub fn write(self, suites: &[Suite], solutions: &[PathBuf]) -> Vec<Result<usize, Diagnostic>> {
        let mut after = Survey::of(suites);
        after.others.extend(solutions.iter().map(|solution| paths::absolute(solution)));
        self.proposals.iter().map(|(real, proposal)| self.write_one(real, proposal, &after)).collect()
    }

    fn write_one(&self, real: &Path, proposal: &Proposal, after: &Survey) -> Result<usize, Diagnostic> {
        let refusal = |cause: &str, help: &str| {
            Err(Diagnostic::error(format!("not blessed: {cause}")).in_file(&proposal.path).help(help))
        };
        let file = match self.before.answers.get(real) {
            Some(file) if after.answers.get(real) == Some(file) => file,
            _ => return refusal("this answer or its case changed while it was being judged", "run again"),
        };
        if after.others.contains(real) || paths::is_program(real) {
            return refusal("this file is an input or a program", "give the case another answer file");
        }
        if proposal.cases < file.inputs.len() {
            let cause =
                format!("{} cases share this file, and not all gave one new answer", file.inputs.len());
            return refusal(&cause, "give each case an answer file of its own");
        }
        let answer = std::fs::read(&proposal.answer)
            .map_err(|cause| Diagnostic::unreadable(&proposal.answer, cause))?;
        if may_be_source(real, &answer) {
            return refusal(
                "this file may be source code",
                "if it is an answer, delete it or name it `.ans`",
            );
        }
        edit::set_text(&proposal.path, file.version, &answer)?;
        Ok(proposal.cases)
    }
}

impl Survey {
    fn of(suites: &[Suite]) -> Self {
        let mut survey = Self::default();
        let mut others = HashSet::<&Path>::new();
        for Suite { problem, cases } in suites {
            others.extend(problem.programs());
            for case in cases {
                others.insert(&case.file);
                if let Input::Text(text) = &case.input {
                    others.extend(text.path());
                }
                survey.add_answer(case);
            }
        }
        survey.others = others.into_iter().map(paths::absolute).collect();
        survey
    }

    fn add_answer(&mut self, case: &Case) {
        let (Some(Slot::File(path)), Input::Text(input)) = (case.slot.as_deref(), &case.input) else {
            return;
        };
        let input = match input {
            Text::Held(bytes) => FileVersion::of_bytes(bytes),
            Text::File(path) | Text::RawFile(path) => FileVersion::of(path),
        };
        let new = || AnswerFile { version: FileVersion::of(path), inputs: Vec::new() };
        self.answers.entry(paths::absolute(path)).or_insert_with(new).inputs.push(input);
    }
}

/// `.sol` and `.exp` end the names of programs as well as of answers. Such a file is taken for an answer only if it
/// is numbered as tests are, and has none of a program's punctuation that the new answer lacks.
fn may_be_source(file: &Path, new_answer: &[u8]) -> bool {
    if !["sol", "exp"].iter().any(|extension| paths::has_extension(file, extension)) {
        return false;
    }
    let Ok(old) = std::fs::read(file) else { return false };
    let is_numbered =
        file.file_stem().is_some_and(|stem| stem.as_encoded_bytes().iter().any(u8::is_ascii_digit));
    !is_numbered || b"(){}[];=#\"".iter().any(|mark| old.contains(mark) && !new_answer.contains(mark))
}
