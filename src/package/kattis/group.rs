//! The settings of a group of cases or of one case: `testdata.yaml`, `test_group.yaml` and `NAME.yaml`.
//!
//! Settings are inherited key by key on the way down `data/`. Cases whose settings have an error are skipped,
//! and never judged with the wrong ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::layout::name_of;
use super::manifest::Manifest;
use super::scoring::{self, ScoreSettings};
use super::unsupported::ONLY_OUTPUT;
use super::validators::Validators;
use super::version::Version;
use super::yaml::{Yaml, YamlField, YamlNode, YamlReader};
use crate::check::ValidatorFlags;
use crate::diag::Diagnostic;
use crate::model::{TestGroup, Tool};

const LEGACY_FILE: &str = "testdata.yaml";
const CURRENT_FILE: &str = "test_group.yaml";
const MISSPELT_FILES: [&str; 4] = ["testdata.yml", "test_group.yml", "testgroup.yaml", "test_data.yaml"];

const LEGACY: &[&str] = &["input_validator_flags", "output_validator_flags", "on_reject", "grading"];
#[rustfmt::skip]
const CURRENT: &[&str] = &[
    "args", "input_validator_args", "output_validator_args", "input_visualizer_args", "output_visualizer_args",
    "static_validator_args", "static_validation_score", "full_feedback", "hint", "description",
];

/// What a case inherits, key by key, from the nearest file that has the key.
#[derive(Debug, Clone, Default)]
pub struct GroupSettings {
    /// By the validator's path; one that is not here gets no arguments.
    input_args: BTreeMap<PathBuf, Vec<String>>,
    output_args: Vec<String>,
    solution_args: Vec<String>,
    pub scoring: ScoreSettings,
    /// Why its cases cannot be judged.
    pub skip: Option<String>,
}

/// What a group's settings are read against.
#[derive(Clone, Copy)]
pub struct GroupContext<'a> {
    pub manifest: &'a Manifest,
    pub validators: &'a Validators,
}

impl GroupSettings {
    /// These settings, with those of a folder's own file laid over them.
    pub fn for_folder(
        &self,
        folder: &Path,
        context: GroupContext,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut settings = self.clone();
        settings.scoring.own = Default::default();
        let only_name = match context.manifest.version {
            Version::Legacy => Some(LEGACY_FILE),
            Version::Draft => None,
            Version::Current => Some(CURRENT_FILE),
        };
        for name in [LEGACY_FILE, CURRENT_FILE] {
            let right_name = only_name.filter(|&only| only != name);
            settings.overlay(&folder.join(name), right_name, context, diagnostics);
        }
        for file in MISSPELT_FILES.map(|name| folder.join(name)).iter().filter(|file| file.exists()) {
            let unread = Diagnostic::error("these settings are not read").in_file(file);
            let help = "a group's file is `test_group.yaml`, or in a legacy package `testdata.yaml`";
            diagnostics.push(unread.help(help));
        }
        settings
    }

    /// These settings, with those of a case's own file laid over them.
    pub fn for_case(&self, file: &Path, context: GroupContext, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut settings = self.clone();
        settings.overlay(file, None, context, diagnostics);
        settings
    }

    pub fn test_group(&self, name: String, context: GroupContext) -> TestGroup {
        let checker_args = [&context.manifest.validator_flags[..], &self.output_args].concat();
        let (validator_args, solution_args) = (self.input_args.clone(), self.solution_args.clone());
        TestGroup { name, checker_args, validator_args, solution_args, ..TestGroup::default() }
    }

    /// `right_name` is what the file should be called, if it has the other version's name.
    fn overlay(
        &mut self,
        file: &Path,
        right_name: Option<&str>,
        context: GroupContext,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        if file.symlink_metadata().is_err() {
            return;
        }
        self.scoring.own.has_file = true;
        if let Some((mut reader, root)) =
            YamlReader::open_with(file, &context.manifest.constants, diagnostics)
        {
            match right_name {
                Some(name) if !matches!(root.value, Yaml::Null) => {
                    let message = format!("in this package's version of the format, this file is `{name}`");
                    reader.report(&root, Diagnostic::error(message).help("its cases are skipped"));
                }
                _ => self.read(&mut reader, &root, context),
            }
            if !reader.has_failed {
                return;
            }
        }
        self.skip = Some("its settings have an error".into());
    }

    fn read(&mut self, reader: &mut YamlReader, root: &YamlNode, context: GroupContext) {
        let known: &[_] = match context.manifest.version {
            Version::Legacy => &[LEGACY, scoring::LEGACY_KEYS],
            Version::Draft => &[LEGACY, CURRENT, scoring::LEGACY_KEYS, scoring::CURRENT_KEYS],
            Version::Current => &[CURRENT, scoring::CURRENT_KEYS],
        };
        let fields = reader.known_fields(root, known);
        for field in &fields {
            self.read_field(reader, field, context);
        }
        if let Some(flags) = fields.iter().find(|field| field.name == "grader_flags") {
            self.scoring.warn_of_unknown_flags(reader, flags.value);
        }
    }

    fn read_field(
        &mut self,
        reader: &mut YamlReader,
        field: &YamlField,
        context: GroupContext,
    ) -> Option<()> {
        let YamlField { name, key, value } = field;
        match name.as_str() {
            "input_validator_flags" | "input_validator_args" => {
                self.input_args = input_args(reader, value, &context.validators.input)?;
            }
            "output_validator_flags" | "output_validator_args" => {
                self.output_args = output_args(reader, value, context)?;
            }
            "args" => self.solution_args = reader.words(value)?,
            "static_validator_args" | "static_validation_score" => {
                reader.unsupported(key, "static validation is", ONLY_OUTPUT);
            }
            "on_reject" => self.scoring.read_field(reader, field)?,
            "grading" if !context.manifest.is_scored && reader.text(value)? == "default" => {}
            name if name == "grading" || scoring::is_key(name) => {
                if context.manifest.is_scored {
                    return self.scoring.read_field(reader, field);
                }
                let unused =
                    Diagnostic::error(format!("`{name}` is for scoring, and this problem is pass-fail"));
                reader.report_apart(key, unused.help("give problem.yaml `type: scoring`"));
            }
            _ => {}
        }
        Some(())
    }
}

/// The arguments for each validator that a map names: `{name: a, flags: b}`, or `{a: [b]}`.
fn args_by_name(
    reader: &mut YamlReader,
    node: &YamlNode,
    tools: &[Tool],
) -> Option<Vec<(PathBuf, Vec<String>)>> {
    let fields = reader.fields(node);
    let find = |name| fields.iter().find(|field| field.name == name).map(|field| field.value);
    let pairs = match find("name") {
        Some(name) if matches!(name.value, Yaml::Text(_)) => {
            reader.known_fields(node, &[&["name", "flags"]]);
            vec![(name, find("flags"))]
        }
        _ => fields.iter().map(|field| (field.key, Some(field.value))).collect(),
    };
    let mut all = Vec::new();
    for (name, args) in pairs {
        let path = tool_named(reader, name, tools)?.path.clone();
        let args = match args {
            Some(args) => reader.words(args)?,
            None => Vec::new(),
        };
        all.push((path, args));
    }
    Some(all)
}

/// A validator may be named with its file's extension or without.
fn tool_named<'t>(reader: &mut YamlReader, node: &YamlNode, tools: &'t [Tool]) -> Option<&'t Tool> {
    let name = reader.text(node)?;
    let known: Vec<_> = tools.iter().map(|tool| name_of(&tool.path)).collect();
    let position = known.iter().position(|own| *own == name || *own == name_of(Path::new(&name)));
    if position.is_none() {
        let unknown = Diagnostic::error(format!("there is no validator `{name}`"));
        reader.report(node, unknown.suggest(&name, known.iter().map(String::as_str)));
    }
    Some(&tools[position?])
}

fn input_args(
    reader: &mut YamlReader,
    node: &YamlNode,
    tools: &[Tool],
) -> Option<BTreeMap<PathBuf, Vec<String>>> {
    if matches!(node.value, Yaml::Map(_)) {
        return args_by_name(reader, node, tools).map(BTreeMap::from_iter);
    }
    let args = reader.words(node)?;
    Some(tools.iter().map(|tool| (tool.path.clone(), args.clone())).collect())
}

fn output_args(reader: &mut YamlReader, node: &YamlNode, context: GroupContext) -> Option<Vec<String>> {
    let (tools, version) = (&context.validators.output, context.manifest.version);
    let is_a_tool = |name: &str| tools.iter().any(|tool| name_of(&tool.path) == name);
    let args = match &node.value {
        Yaml::Map(_) => args_by_name(reader, node, tools)?.into_iter().flat_map(|(_, args)| args).collect(),
        Yaml::Text(name) if version == Version::Legacy && is_a_tool(name) => Vec::new(),
        _ if tools.is_empty() => return default_validator_args(reader, node, version),
        _ => return reader.words(node),
    };
    if tools.len() > 1 {
        return reader.fail(node, "choosing among output validators is not supported");
    }
    Some(args)
}

fn default_validator_args(reader: &mut YamlReader, node: &YamlNode, version: Version) -> Option<Vec<String>> {
    let args = reader.words(node)?;
    if let Err(cause) = ValidatorFlags::parse(&args) {
        return reader.fail(node, cause.to_string());
    }
    let count = |flag: &str| args.iter().filter(|arg| *arg == flag || *arg == "float_tolerance").count();
    let is_repeated = count("float_absolute_tolerance") > 1 || count("float_relative_tolerance") > 1;
    if is_repeated && version != Version::Legacy {
        return reader.fail(node, "a tolerance is given twice");
    }
    Some(args)
}
