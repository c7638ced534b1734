//! A case that is a pair of files: `NAME.in` with `NAME.ans`, else `NAME.out`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::walk::Found;
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Interface, Problem, Slot, Text};
use crate::paths::has_extension;
use crate::text::require_regular;

/// The answer files that the walk met, by their paths in lower case.
pub struct Answers(HashMap<String, PathBuf>);

impl Answers {
    pub fn new(files: &[PathBuf]) -> Self {
        Self(files.iter().map(|path| (lower_case(path), path.clone())).collect())
    }

    fn of(&self, input: &Path) -> Option<PathBuf> {
        [["ans", "ANS", "Ans"], ["out", "OUT", "Out"]].into_iter().find_map(|extensions| {
            let spellings = extensions.map(|extension| input.with_extension(extension));
            let in_any_case = || self.0.get(&lower_case(&spellings[0])).cloned();
            spellings.iter().find(|path| path.symlink_metadata().is_ok()).cloned().or_else(in_any_case)
        })
    }
}

/// A warning for each `.ans` file that no case uses: its input may be misnamed.
pub fn orphans(answers: &[PathBuf], found: &[Found], named: &[PathBuf]) -> Vec<Diagnostic> {
    let files = found.iter().map(|file| &file.path).chain(named);
    let used: HashSet<_> = files.map(|path| lower_case(&path.with_extension("ans"))).collect();
    let is_named = |path: &Path| named.iter().any(|named| named.file_name() == path.file_name());
    let unused = answers
        .iter()
        .filter(|path| has_extension(path, "ans") && !used.contains(&lower_case(path)) && !is_named(path));
    unused
        .map(|path| Diagnostic::warning("this answer has no input, and is not judged").in_file(path))
        .collect()
}

fn lower_case(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

pub fn read(input: &Path, problem: &Problem, answers: &Answers, blessing: bool) -> Result<Case, Diagnostic> {
    let fault = |message: String, help: &str| Err(Diagnostic::error(message).in_file(input).help(help));
    if let Interface::Call(_) = problem.interface {
        return fault(
            format!("{} takes arguments, not standard input", problem.name),
            "write its cases in TOML",
        );
    }
    let answer = answers.of(input);
    let wanted = answer.clone().unwrap_or_else(|| input.with_extension("ans"));
    if answer.is_none() && !blessing && problem.interface.needs_answer() {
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
