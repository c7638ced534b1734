//! Loading for `judge check`, which validates an input before it has an answer.
//!
//! A run refuses such an input, and so would never tell whether it is worth answering.

use std::collections::HashSet;
use std::path::Path;

use super::Loaded;
use crate::diag::Diagnostic;
use crate::model::{Case, Suite};
use crate::text::counted;

impl Loaded {
    /// Adds the cases that were refused only for their missing answers. Each stays an error, unless it is a file
    /// that `judge generate` can answer.
    pub fn with_unanswered(self, load_for_blessing: impl FnOnce() -> Self) -> Self {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let refused: HashSet<_> = errors.filter_map(|error| error.file.clone()).collect();
        if refused.is_empty() {
            return self;
        }
        let mut loaded = Self { diagnostics: self.diagnostics, ..load_for_blessing() };
        for Suite { problem, cases } in &mut loaded.suites {
            let needs_answer = problem.interface.needs_answer();
            let lacks_answer = |case: &Case| needs_answer && case.expected.is_none() && case.skip.is_none();
            cases.retain(|case| !lacks_answer(case) || refused.contains(&*case.file));

            let waiting = cases.iter().filter(|case| lacks_answer(case) && case.lines.is_none());
            let waiting: HashSet<&Path> = waiting.map(|case| &*case.file).collect();
            if problem.reference.is_some() && problem.manifest.is_none() && !waiting.is_empty() {
                loaded
                    .diagnostics
                    .retain(|error| error.file.as_deref().is_none_or(|file| !waiting.contains(file)));
                let (inputs, name) = (counted(waiting.len(), "input"), &problem.name);
                let verb = if waiting.len() == 1 { "has" } else { "have" };
                let warning = Diagnostic::warning(format!("{inputs} of {name} {verb} no answer yet"));
                loaded
                    .diagnostics
                    .push(warning.help(format!("`judge generate {name}` has the reference answer them")));
            }
        }
        loaded
    }
}
