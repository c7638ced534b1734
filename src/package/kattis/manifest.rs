//! Reading `problem.yaml`: the version of the format, the kind of problem, and its limits.
//!
//! An unknown key is an error, but the package is still judged. An unknown version or kind stops it, since
//! every verdict would then be a guess.

use std::path::Path;

use super::constants;
use super::limits::PackageLimits;
use super::unsupported::NOT_JUDGED;
use super::version::Version;
use super::yaml::{YamlField, YamlNode, YamlReader};
use crate::check::ValidatorFlags;
use crate::diag::Diagnostic;
use crate::model::Constants;

/// Keys that have no bearing on a verdict. Packages mix those of the two versions.
#[rustfmt::skip]
const DESCRIPTIVE: &[&str] = &[
    "name", "uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner",
    "embargo_until", "keywords",
];
const SHARED: &[&str] = &["problem_format_version", "type", "limits"];
const LEGACY: &[&str] = &["validation", "validator_flags", "grading", "scoring"];
const CURRENT: &[&str] = &["languages", "allow_file_writing", "constants"];

pub struct Manifest {
    pub version: Version,
    pub limits: PackageLimits,
    pub is_interactive: bool,
    pub is_scored: bool,
    pub is_multi_pass: bool,
    /// Whether a legacy package says that its validator scores each case that it accepts.
    pub validator_gives_scores: bool,
    /// Whether the lowest score is the best.
    pub minimises: bool,
    /// Whether a legacy package says that it has output validators.
    pub is_custom: bool,
    pub validator_flags: Vec<String>,
    /// The codes of the languages that a submission may be in; with none, any will do.
    pub languages: Vec<String>,
    pub constants: Constants,
}

impl Manifest {
    /// `None` if no verdict could be trusted.
    pub fn read(file: &Path, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        let (mut reader, root) = YamlReader::open(file, diagnostics)?;
        let version = Version::read(&mut reader, &root)?;
        let mut manifest = Self {
            version,
            limits: PackageLimits::usual(version),
            is_interactive: false,
            is_scored: false,
            is_multi_pass: false,
            validator_gives_scores: false,
            minimises: false,
            is_custom: false,
            validator_flags: Vec::new(),
            languages: Vec::new(),
            constants: Constants::default(),
        };
        let own = if version == Version::Legacy { LEGACY } else { CURRENT };
        let fields = reader.known_fields(&root, &[SHARED, own, DESCRIPTIVE]);
        let mut is_sound = true;
        for field in &fields {
            is_sound &= manifest.read_field(&mut reader, field).is_some();
        }
        if let Some(field) = fields.iter().find(|field| field.name == "validator_flags")
            && !manifest.is_custom
            && let Err(cause) = ValidatorFlags::parse(&manifest.validator_flags)
        {
            return reader.fail(field.value, cause.to_string());
        }
        if is_sound { Some(manifest) } else { None }
    }

    fn read_field(
        &mut self,
        reader: &mut YamlReader,
        YamlField { name, value, .. }: &YamlField,
    ) -> Option<()> {
        match name.as_str() {
            "type" => self.read_kinds(
                reader,
                value,
                &["pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"],
            )?,
            "validation" => {
                self.read_kinds(reader, value, &["default", "custom", "interactive", "score", "multi-pass"])?
            }
            "validator_flags" => self.validator_flags = reader.words(value)?,
            "limits" => self.limits.read(reader, value, self.version),
            "languages" => {
                let codes = reader.words(value)?;
                self.languages = if codes == ["all"] { Vec::new() } else { codes };
            }
            "grading" | "scoring" => self.read_grading(reader, value)?,
            "constants" => self.constants = constants::read(reader, value)?,
            _ => {}
        }
        Some(())
    }

    fn read_grading(&mut self, reader: &mut YamlReader, node: &YamlNode) -> Option<()> {
        for field in reader.known_fields(node, &[&["objective", "show_test_data_groups"]]) {
            if field.name == "objective" {
                self.minimises = reader.choice(field.value, &[("max", false), ("min", true)])?;
            }
        }
        Some(())
    }

    fn read_kinds(&mut self, reader: &mut YamlReader, node: &YamlNode, known: &[&str]) -> Option<()> {
        for word in reader.words(node)? {
            match word.to_lowercase().as_str() {
                kind if !known.contains(&kind) => {
                    let unknown = Diagnostic::error(format!("unknown kind of problem `{word}`"));
                    reader.report(node, unknown.suggest(kind, known.iter().copied()));
                    return None;
                }
                "custom" => self.is_custom = true,
                "interactive" => {
                    self.is_interactive = true;
                    self.is_custom = true;
                }
                "multi-pass" => {
                    self.is_multi_pass = true;
                    self.is_custom = true;
                }
                "scoring" => self.is_scored = true,
                "score" => {
                    self.is_scored = true;
                    self.validator_gives_scores = true;
                    self.is_custom = true;
                }
                "submit-answer" => {
                    reader.unsupported(node, "submit-answer problems are", NOT_JUDGED);
                    return None;
                }
                _ => {}
            }
        }
        Some(())
    }
}
