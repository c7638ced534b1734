//! A case that is a pair of files: `NAME.in` with `NAME.ans`, else `NAME.out`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Problem, Slot, Text};
use crate::text::ReadError;

/// The answer files that the walk met, by their paths in lower case.
pub struct Answers(HashMap<String, PathBuf>);

impl Answers {
    pub fn new(files: &[PathBuf]) -> Self {
        Self(files.iter().map(|path| (lower_case(path), path.clone())).collect())
    }

    fn of(&self, input: &Path) -> Option<PathBuf> {
        ["ans", "out"].into_iter().find_map(|extension| {
            let spellings = [extension.to_owned(), extension.to_uppercase()].map(|e| input.with_extension(e));
            let in_any_case = || self.0.get(&lower_case(&spellings[0])).cloned();
            spellings.iter().find(|path| path.symlink_metadata().is_ok()).cloned().or_else(in_any_case)
        })
    }
}

fn lower_case(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

pub fn read(input: &Path, problem: &Problem, answers: &Answers, blessing: bool) -> Result<Case, Diagnostic> {
    let fault = |message: String, help: &str| Err(Diagnostic::error(message).in_file(input).help(help));
    if problem.signature.is_some() {
        return fault(
            format!("{} takes arguments, not standard input", problem.name),
            "write its cases in TOML",
        );
    }
    let answer = answers.of(input);
    let wanted = answer.clone().unwrap_or_else(|| input.with_extension("ans"));
    if answer.is_none() && !blessing && problem.interactor.is_none() {
        return fault(
            format!("this input has no answer file `{}`", wanted.display()),
            "add it, or run with `--bless`",
        );
    }
    for path in [input].into_iter().chain(answer.as_deref()) {
        require_regular(path).map_err(|cause| Diagnostic::unreadable(path, cause))?;
    }
    Ok(Case {
        name: input.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
        slot: blessing.then(|| Box::new(Slot::File(wanted))),
        ..Case::new(
            input.into(),
            Input::Text(Text::File(input.into())),
            answer.map(|path| Answer::Text(Text::File(path))),
        )
    })
}

pub fn require_regular(path: &Path) -> Result<(), ReadError> {
    if path.metadata()?.is_file() { Ok(()) } else { Err(ReadError::NotRegular) }
}
