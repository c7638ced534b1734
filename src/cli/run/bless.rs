//! Writing blessed answers.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::diag::Diagnostic;
use crate::edit;
use crate::model::{Answer, Case, Output, Slot, Value};
use crate::text::counted;

/// Answers for case files are held back, so that each file is written once.
#[derive(Default)]
pub struct Blessings {
    by_file: BTreeMap<Arc<Path>, Pending>,
    written: usize,
}

/// The hash of a file's text as it was judged, and its answers by their cases' positions.
type Pending = (blake3::Hash, Vec<(usize, Value)>);

impl Blessings {
    pub fn add(&mut self, case: &Case, answer: Answer<Output>) -> Result<(), Diagnostic> {
        let refusal =
            |cause: &str| Diagnostic::error(format!("cannot bless this case: {cause}")).in_file(&case.file);
        match (case.slot.as_deref(), answer) {
            (Some(Slot::File(path)), Answer::Text(bytes)) => {
                edit::set_text(path, &bytes)?;
                self.written += 1;
            }
            (Some(&Slot::Key { position, stamp }), answer) => {
                let value = answer
                    .into_value()
                    .ok_or_else(|| refusal("its answer is not UTF-8; use `expected_file`"))?;
                self.by_file
                    .entry(Arc::clone(&case.file))
                    .or_insert((stamp, Vec::new()))
                    .1
                    .push((position, value));
            }
            _ => return Err(refusal("it has no place for an answer")),
        }
        Ok(())
    }

    /// Writes what was held back, and says what was and was not written.
    pub fn write(mut self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for (file, (stamp, answers)) in self.by_file {
            match edit::set_expected(&file, stamp, &answers) {
                Ok(()) => self.written += answers.len(),
                Err(fault) => diagnostics.push(fault),
            }
        }
        diagnostics.extend(
            (self.written > 0)
                .then(|| Diagnostic::note(format!("blessed {}", counted(self.written, "case")))),
        );
        diagnostics
    }
}
