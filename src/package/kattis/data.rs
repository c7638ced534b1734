//! `data/`: the cases that are judged, and those that test the validators.

use std::path::{Path, PathBuf};

use super::group::{Group, Rules, SKIPPED};
use super::layout::{entries, name_of};
use super::manifest::Version;
use super::yaml::unsupported;
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Purpose, Slot, Specimen, Text};
use crate::paths::{self, MAX_DEPTH, has_extension};
use crate::text::require_regular;

const FOLDERS: [(&str, Purpose); 5] = [
    ("sample", Purpose::Judged),
    ("secret", Purpose::Judged),
    ("invalid_input", Purpose::InvalidInput),
    ("invalid_output", Purpose::InvalidOutput),
    ("valid_output", Purpose::ValidOutput),
];

pub fn read(data: &Path, rules: Rules, blessing: bool, faults: &mut Vec<Diagnostic>) -> Vec<Specimen> {
    let top = Group::default().enter(data, rules, faults);
    let mut search = Search { data, rules, blessing, faults, trail: Vec::new(), found: Vec::new() };
    for path in entries(data, search.faults) {
        let name = name_of(&path);
        match FOLDERS.into_iter().find(|(known, _)| path.ends_with(known)) {
            Some((_, purpose)) => search.folder(&path, purpose, &top),
            None if path.is_dir() || has_extension(&path, "in") => {
                let stray =
                    Diagnostic::error(format!("`{name}` is no group of the format, so it is not judged"));
                search.faults.push(stray.in_file(&path).suggest(&name, FOLDERS.map(|(known, _)| known)));
            }
            None => {}
        }
    }
    search.found
}

struct Search<'a> {
    data: &'a Path,
    rules: Rules<'a>,
    blessing: bool,
    faults: &'a mut Vec<Diagnostic>,
    /// The real path of each folder on the way down.
    trail: Vec<PathBuf>,
    found: Vec<Specimen>,
}

impl Search<'_> {
    fn folder(&mut self, folder: &Path, purpose: Purpose, outer: &Group) {
        let real = paths::absolute(folder);
        if self.trail.iter().any(|above| above.starts_with(&real)) {
            return self.fail(folder, "this link loops back to a folder above it".into());
        }
        if self.trail.len() == MAX_DEPTH {
            return self.fail(folder, format!("folders nest more than {MAX_DEPTH} deep"));
        }
        self.trail.push(real);
        let group = outer.enter(folder, self.rules, self.faults);
        for path in entries(folder, self.faults) {
            let has_input = || sibling(&path, "in").is_some();
            if has_extension(&path, "files") && has_input() {
                self.faults.push(unsupported("a case's own files are", SKIPPED).in_file(&path));
            } else if path.is_dir() {
                self.folder(&path, purpose, &group);
            } else if has_extension(&path, "in") {
                match self.specimen(&path, purpose, &group) {
                    Ok(specimen) => self.found.push(specimen),
                    Err(fault) => self.faults.push(fault),
                }
            } else if has_extension(&path, "ans") && !has_input() {
                self.fail(&path, format!("this answer has no input file `{}.in`", name_of(&path)));
            } else if let Err(cause) = path.metadata() {
                self.faults.push(Diagnostic::unreadable(&path, cause));
            }
        }
        self.trail.pop();
    }

    fn specimen(&mut self, input: &Path, purpose: Purpose, group: &Group) -> Result<Specimen, Diagnostic> {
        let manifest = self.rules.manifest;
        let (answer, output) = (sibling(input, "ans"), sibling(input, "out"));
        let (needs_answer, needs_output) = match purpose {
            Purpose::Judged => (!manifest.is_interactive && !self.blessing, false),
            Purpose::InvalidInput => (false, false),
            Purpose::InvalidOutput | Purpose::ValidOutput => (true, true),
        };
        for (is_needed, file, extension) in [(needs_answer, &answer, "ans"), (needs_output, &output, "out")] {
            if is_needed && file.is_none() {
                let missing = format!("this input has no file `{}.{extension}`", name_of(input));
                return Err(Diagnostic::error(missing).in_file(input));
            }
        }
        for path in [input].into_iter().chain(answer.as_deref()).chain(output.as_deref()) {
            require_regular(path).map_err(|cause| Diagnostic::unreadable(path, cause))?;
        }

        let Group { input_args, output_args, skip } = group.for_case(input, self.rules, self.faults);
        let name = input.strip_prefix(self.data).unwrap_or(input).with_extension("");
        let is_shown = name.starts_with("sample")
            && manifest.version != Version::Legacy
            && ["ans.statement", "interaction"].iter().all(|instead| sibling(input, instead).is_none());
        let output = output.or(answer.clone().filter(|_| is_shown));
        let slot = Slot::File(answer.clone().unwrap_or_else(|| input.with_extension("ans")));
        let case = Case {
            name: Some(name.to_string_lossy().into_owned()),
            skip: skip.or(sibling(input, "files").map(|_| "it has files of its own".into())),
            checker_args: [manifest.validator_flags.clone(), output_args].concat(),
            slot: self.blessing.then(|| Box::new(slot)),
            ..Case::new(
                input.into(),
                Input::Text(Text::RawFile(input.into())),
                answer.map(|path| Answer::Text(Text::RawFile(path))),
            )
        };
        let has_output = !manifest.is_interactive && purpose != Purpose::InvalidInput;
        Ok(Specimen { case, purpose, input_args, output: output.filter(|_| has_output) })
    }

    fn fail(&mut self, path: &Path, message: String) {
        self.faults.push(Diagnostic::error(message).in_file(path));
    }
}

/// The same case's file with another extension.
fn sibling(file: &Path, extension: &str) -> Option<PathBuf> {
    let spellings = [extension, &extension.to_uppercase()].map(|spelling| file.with_extension(spelling));
    spellings.into_iter().find(|path| path.symlink_metadata().is_ok())
}
