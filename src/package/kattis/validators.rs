//! Finding a package's input and output validators.

use std::path::{Path, PathBuf};

use super::layout::entries;
use super::manifest::{Manifest, NOT_JUDGED, Version};
use super::yaml::unsupported;
use crate::diag::Diagnostic;
use crate::model::Tool;
use crate::paths::has_extension;

pub struct Validators {
    pub input: Vec<Tool>,
    /// With none, the default validator judges.
    pub output: Vec<Tool>,
}

impl Validators {
    /// `None` if it is not certain which program judges the output.
    pub fn find(root: &Path, manifest: &Manifest, faults: &mut Vec<Diagnostic>) -> Option<Self> {
        let mut programs = |name: &str| {
            let mut found = entries(&root.join(name), faults);
            found.retain(|path| !is_prose(path));
            found
        };
        let input = [programs("input_validators"), programs("input_format_validators")].concat();
        let (several, parts) = (programs("output_validators"), programs("output_validator"));
        let output = output_validators(root, manifest, several, parts);
        let output = output.map_err(|fault| faults.push(fault.help(NOT_JUDGED))).ok()?;
        let tools =
            |paths: Vec<PathBuf>| paths.into_iter().filter(|path| !is_header(path)).map(Tool::from).collect();
        Some(Self { input: tools(input), output: tools(output) })
    }
}

/// `several` is what `output_validators/` holds, and `parts` what `output_validator/` does.
fn output_validators(
    root: &Path,
    manifest: &Manifest,
    several: Vec<PathBuf>,
    parts: Vec<PathBuf>,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let fault = |message: &str, name: &str| Err(Diagnostic::error(message).in_file(&root.join(name)));
    let is_legacy = manifest.version == Version::Legacy;
    let found = match &parts[..] {
        [_, ..] if is_legacy => {
            return fault("a legacy package has `output_validators/`", "output_validator");
        }
        _ if !several.is_empty() && (manifest.version == Version::Current || !parts.is_empty()) => {
            return fault("a 2025-09 package has only `output_validator/`", "output_validators");
        }
        [] => several,
        [only] if only.is_dir() => parts,
        _ => vec![root.join("output_validator")],
    };
    match found.iter().filter(|path| !is_header(path)).count() {
        0 if manifest.is_custom => {
            fault("this problem needs an output validator, and has none", "problem.yaml")
        }
        1.. if is_legacy && !manifest.is_custom => {
            fault("there is an output validator, but no `validation: custom`", "problem.yaml")
        }
        2.. if manifest.is_interactive => {
            fault("an interactive problem has one validator", "output_validators")
        }
        _ => Ok(found),
    }
}

/// Why an input validator cannot be run.
pub fn refusal(tool: &Tool) -> Option<Diagnostic> {
    let kinds = [("ctd", "Checktestdata"), ("viva", "VIVA")];
    let (extension, name) = kinds.into_iter().find(|(extension, _)| has_extension(&tool.path, extension))?;
    let what = format!("{name} (`.{extension}`) validators are");
    Some(unsupported(&what, "only validators that are programs are run").in_file(&tool.path))
}

/// Notes for people, which packages keep beside their programs.
pub fn is_prose(path: &Path) -> bool {
    let is_readme = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    has_extension(path, "md") || (is_readme && crate::model::language_code(path).is_none())
}

pub fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx", "inc"].iter().any(|extension| has_extension(path, extension))
}
