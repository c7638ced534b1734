//! `--bless`: writing a solution's answers into its cases.
//!
//! Blessing replaces what the user had, so it writes only where it is certain: for a legal input, and to a
//! place that is still as it was read. Answers are collected during the run and written after it.

mod answer_files;
mod legality;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::answer_files::AnswerFiles;
pub use self::legality::drop_illegal_inputs;
use crate::diag::Diagnostic;
use crate::edit;
use crate::model::{Answer, Case, Output, Slot, Suite, Value};
use crate::text::counted;

/// The answers that a run has blessed so far.
pub struct Blessings {
    case_files: BTreeMap<Arc<Path>, NewAnswers>,
    answer_files: AnswerFiles,
}

/// The answers for one case file, which is then written once.
struct NewAnswers {
    /// The hash of the file's text as it was judged.
    stamp: blake3::Hash,
    /// Each with the position of its case.
    answers: Vec<(usize, Value)>,
}

impl Blessings {
    /// `suites` are all the cases in the run's files, chosen or not, as they are before it starts.
    pub fn new(suites: &[Suite]) -> Self {
        Self { case_files: BTreeMap::new(), answer_files: AnswerFiles::new(suites) }
    }

    pub fn add(&mut self, case: &Case, answer: Answer<Output>) -> Result<(), Diagnostic> {
        let refusal =
            |cause: &str| Diagnostic::error(format!("cannot bless this case: {cause}")).in_file(&case.file);
        match (case.slot.as_deref(), answer) {
            (Some(Slot::File(path)), Answer::Text(bytes)) => {
                self.answer_files.add(path, &bytes).map_err(|cause| refusal(&cause.to_string()))
            }
            (Some(&Slot::Key { position, stamp }), answer) => {
                let Some(value) = answer.into_value() else {
                    return Err(refusal("its answer is not UTF-8; use `expected_file`"));
                };
                let file = self.case_files.entry(Arc::clone(&case.file));
                file.or_insert(NewAnswers { stamp, answers: Vec::new() }).answers.push((position, value));
                Ok(())
            }
            _ => Err(refusal("it has no place for an answer")),
        }
    }

    /// Writes the answers, and says what was and was not written. `suites` are the cases as they are now,
    /// and `solutions` those that the user gave.
    pub fn write(self, suites: &[Suite], solutions: &[PathBuf]) -> Vec<Diagnostic> {
        let mut outcomes = self.answer_files.write(suites, solutions);
        for (file, NewAnswers { stamp, answers }) in self.case_files {
            outcomes.push(edit::set_expected(&file, stamp, &answers).map(|()| answers.len()));
        }
        let written: usize = outcomes.iter().flatten().sum();
        let mut diagnostics: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
        if written > 0 {
            diagnostics.push(Diagnostic::note(format!("blessed {}", counted(written, "case"))));
        }
        diagnostics
    }
}
