//! Finding a package's input and output validators, and its grader.
//!
//! The two versions of the format keep them in different folders. A package that mixes the two is refused,
//! because judging with the wrong validator, or with the default one, gives verdicts that look sound.

use std::path::{Path, PathBuf};

use super::layout::{entries, is_prose};
use super::manifest::Manifest;
use super::unsupported::{NOT_JUDGED, unsupported};
use super::version::Version;
use crate::diag::Diagnostic;
use crate::model::{Protocol, Tool, WorkingFolder};
use crate::paths::{has_extension, is_header};

pub struct Validators {
    /// Those that cannot be run too, since a group may name them.
    pub input: Vec<Tool>,
    /// With none, the default validator judges.
    pub output: Vec<Tool>,
    /// What `graders/` holds.
    pub graders: Vec<Tool>,
}

impl Validators {
    /// `None` if it is not certain which program judges the output.
    pub fn find(root: &Path, manifest: &Manifest, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        let mut programs = |name: &str| {
            let mut found = entries(&root.join(name), diagnostics);
            found.retain(|path| !is_prose(path));
            found
        };
        let input = [programs("input_validators"), programs("input_format_validators")].concat();
        let (several, parts) = (programs("output_validators"), programs("output_validator"));
        let graders = programs("graders");
        if let Some(grader) = graders.first()
            && (!manifest.is_scored || manifest.version == Version::Current)
        {
            let unused = Diagnostic::error("this grader is not used").in_file(grader);
            diagnostics.push(unused.help("only a legacy scoring problem has one"));
        }
        let output = match output_validators(root, manifest, several, parts) {
            Ok(output) => output,
            Err(error) => {
                diagnostics.push(error.help(NOT_JUDGED));
                return None;
            }
        };
        // The legacy format does not say where an output validator runs.
        let output_folder = if manifest.version == Version::Legacy {
            WorkingFolder::Empty
        } else {
            WorkingFolder::SolutionFiles
        };
        Some(Self {
            input: tools(input, WorkingFolder::OwnFiles, manifest),
            output: tools(output, output_folder, manifest),
            graders: tools(graders, WorkingFolder::Empty, manifest),
        })
    }

    pub fn runnable_input(&self) -> impl Iterator<Item = &Tool> {
        self.input.iter().filter(|tool| unrunnable(tool).is_none())
    }

    /// Why inputs are not validated as the format asks.
    pub fn input_diagnostics(&self, manifest_file: &Path) -> Vec<Diagnostic> {
        if self.input.is_empty() {
            return vec![Diagnostic::warning("this package has no input validator").in_file(manifest_file)];
        }
        self.input.iter().filter_map(unrunnable).collect()
    }
}

fn tools(paths: Vec<PathBuf>, working_folder: WorkingFolder, manifest: &Manifest) -> Vec<Tool> {
    let limits = Some(manifest.limits.validator);
    let tool = |path: PathBuf| Tool {
        protocol: Protocol::Kattis,
        limits,
        working_folder,
        constants: manifest.constants.clone(),
        ..path.into()
    };
    paths.into_iter().filter(|path| !is_header(path)).map(tool).collect()
}

/// `several` is what `output_validators/` holds, and `parts` what `output_validator/` does.
fn output_validators(
    root: &Path,
    manifest: &Manifest,
    several: Vec<PathBuf>,
    parts: Vec<PathBuf>,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let error = |message: &str, name: &str| Err(Diagnostic::error(message).in_file(&root.join(name)));
    let is_legacy = manifest.version == Version::Legacy;
    // DOMjudge adds passes to the legacy format, and takes the later folder with them.
    if is_legacy && !parts.is_empty() && !manifest.is_multi_pass {
        return error("a legacy package has `output_validators/`", "output_validator");
    }
    if !several.is_empty() && (manifest.version == Version::Current || !parts.is_empty()) {
        return error("a 2025-09 package has only `output_validator/`", "output_validators");
    }
    let found = match &parts[..] {
        [] => several,
        [only] if only.is_dir() => parts,
        _ => vec![root.join("output_validator")],
    };
    match found.iter().filter(|path| !is_header(path)).count() {
        0 if manifest.is_custom => {
            error("this problem needs an output validator, and has none", "problem.yaml")
        }
        1.. if is_legacy && !manifest.is_custom => {
            error("there is an output validator, but no `validation: custom`", "problem.yaml")
        }
        2.. if manifest.is_interactive || manifest.is_multi_pass => {
            error("an interactive or multi-pass problem has one validator", "output_validators")
        }
        _ => Ok(found),
    }
}

/// Why an input validator cannot be run.
fn unrunnable(tool: &Tool) -> Option<Diagnostic> {
    let kinds = [("ctd", "Checktestdata"), ("viva", "VIVA")];
    let (extension, name) = kinds.into_iter().find(|(extension, _)| has_extension(&tool.path, extension))?;
    let what = format!("{name} (`.{extension}`) validators are");
    Some(unsupported(&what, "only validators that are programs are run").in_file(&tool.path))
}
