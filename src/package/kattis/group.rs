//! The settings of a group of cases or of one case: `testdata.yaml`, `test_group.yaml` and `NAME.yaml`.

use std::path::Path;

use super::layout::name_of;
use super::manifest::{Manifest, ONLY_VERDICTS, Version};
use super::validators::Validators;
use super::yaml::{Field, Node, Reader, Value};
use crate::diag::Diagnostic;
use crate::model::ValidatorFlags;

pub const SKIPPED: &str = "the cases that need this are skipped";

const LEGACY: &[&str] = &["input_validator_flags", "output_validator_flags", "on_reject", "grading"];
#[rustfmt::skip]
const CURRENT: &[&str] = &[
    "args", "input_validator_args", "output_validator_args", "input_visualizer_args", "output_visualizer_args",
    "static_validator_args", "static_validation_score", "full_feedback", "hint", "description",
];
#[rustfmt::skip]
const SCORING: &[&str] = &[
    "grader_flags", "accept_score", "reject_score", "range", "scoring", "max_score", "score_aggregation",
    "require_pass",
];

/// What a case inherits, key by key, from the nearest file that has the key.
#[derive(Debug, Clone, Default)]
pub struct Group {
    /// For each input validator in turn; one that has none here gets no arguments.
    pub input_args: Vec<Vec<String>>,
    pub output_args: Vec<String>,
    /// Why its cases cannot be judged.
    pub skip: Option<String>,
}

/// What a group's settings are read against.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub manifest: &'a Manifest,
    pub validators: &'a Validators,
}

impl Group {
    /// These settings, with those of a folder's own file laid over them.
    pub fn enter(&self, folder: &Path, rules: Rules, faults: &mut Vec<Diagnostic>) -> Self {
        let mut group = self.clone();
        let names = [("testdata.yaml", Version::Current), ("test_group.yaml", Version::Legacy)];
        for ((name, foreign_to), (other, _)) in names.into_iter().zip(names.into_iter().rev()) {
            let misnamed = (rules.manifest.version == foreign_to).then_some(other);
            group.overlay(&folder.join(name), misnamed, rules, faults);
        }
        let slips = ["testdata.yml", "test_group.yml", "testgroup.yaml", "test_data.yaml"]
            .map(|name| folder.join(name));
        for slip in slips.iter().filter(|slip| slip.exists()) {
            let unread = Diagnostic::error("these settings are not read").in_file(slip);
            faults.push(
                unread.help("a group's file is `test_group.yaml`, or in a legacy package `testdata.yaml`"),
            );
        }
        group
    }

    /// These settings, with those of a case's own file laid over them.
    pub fn for_case(&self, input: &Path, rules: Rules, faults: &mut Vec<Diagnostic>) -> Self {
        let mut group = self.clone();
        group.overlay(&input.with_extension("yaml"), None, rules, faults);
        group
    }

    /// `misnamed` is what the file should be called, if it has the other version's name.
    fn overlay(&mut self, file: &Path, misnamed: Option<&str>, rules: Rules, faults: &mut Vec<Diagnostic>) {
        if file.symlink_metadata().is_err() {
            return;
        }
        let is_sound = Reader::open(file, faults).is_some_and(|(mut reader, root)| {
            match misnamed {
                Some(name) if !matches!(root.value, Value::Null) => {
                    let message = format!("in this package's version of the format, this file is `{name}`");
                    reader.report(&root, Diagnostic::error(message).help(SKIPPED));
                }
                _ => self.read(&mut reader, &root, rules),
            }
            !reader.has_failed
        });
        if !is_sound {
            self.skip = Some("its settings have an error".into());
        }
    }

    fn read(&mut self, reader: &mut Reader, root: &Node, rules: Rules) {
        let known: &[_] = match rules.manifest.version {
            Version::Legacy => &[LEGACY, SCORING],
            Version::Draft => &[LEGACY, CURRENT, SCORING],
            Version::Current => &[CURRENT, SCORING],
        };
        for field in reader.known_fields(root, known) {
            self.read_field(reader, &field, rules);
        }
    }

    fn read_field(&mut self, reader: &mut Reader, field: &Field, rules: Rules) -> Option<()> {
        let Field { name, key, value } = field;
        match name.as_str() {
            "input_validator_flags" | "input_validator_args" => {
                self.input_args = input_args(reader, value, rules.validators)?;
            }
            "output_validator_flags" | "output_validator_args" => {
                self.output_args = output_args(reader, value, rules)?;
            }
            "args" if !reader.words(value)?.is_empty() => {
                reader.unsupported(key, "arguments for a submission are", SKIPPED);
                self.skip = Some("it passes arguments to the submission".into());
            }
            "static_validator_args" | "static_validation_score" => {
                reader.unsupported(key, "static validation is", "only the submissions' output is judged");
            }
            "grading" if reader.text(value)? != "default" => {
                reader.unsupported(value, "custom graders are", ONLY_VERDICTS);
            }
            // A scoring problem has been named as such already.
            name if SCORING.contains(&name) && !rules.manifest.is_scored => {
                reader.unsupported(key, &format!("`{name}` is for scoring, which is"), ONLY_VERDICTS);
            }
            _ => {}
        }
        Some(())
    }
}

/// The arguments for each validator that a map names: `{name: a, flags: b}`, or `{a: [b]}`.
fn by_name(reader: &mut Reader, node: &Node, known: &[String]) -> Option<Vec<(usize, Vec<String>)>> {
    let fields = reader.fields(node);
    let find = |name| fields.iter().find(|field| field.name == name).map(|field| field.value);
    let pairs = match find("name").filter(|name| matches!(name.value, Value::Text(_))) {
        Some(name) => {
            reader.known_fields(node, &[&["name", "flags"]]);
            vec![(name, find("flags"))]
        }
        None => fields.iter().map(|field| (field.key, Some(field.value))).collect(),
    };
    let resolve = |(name_node, args): (&Node, Option<&Node>)| {
        let name = reader.text(name_node)?;
        let Some(position) = known.iter().position(|own| *own == name || *own == name_of(Path::new(&name)))
        else {
            let unknown = Diagnostic::error(format!("there is no validator `{name}`"));
            reader.report(name_node, unknown.suggest(&name, known.iter().map(String::as_str)));
            return None;
        };
        Some((position, args.map_or(Some(Vec::new()), |args| reader.words(args))?))
    };
    pairs.into_iter().map(resolve).collect()
}

fn input_args(reader: &mut Reader, node: &Node, validators: &Validators) -> Option<Vec<Vec<String>>> {
    let names: Vec<_> = validators.input.iter().map(|tool| name_of(&tool.path)).collect();
    if !matches!(node.value, Value::Map(_)) {
        return Some(vec![reader.words(node)?; names.len()]);
    }
    let mut all = vec![Vec::new(); names.len()];
    for (position, args) in by_name(reader, node, &names)? {
        all[position] = args;
    }
    Some(all)
}

fn output_args(
    reader: &mut Reader,
    node: &Node,
    Rules { manifest, validators }: Rules,
) -> Option<Vec<String>> {
    let names: Vec<_> = validators.output.iter().map(|tool| name_of(&tool.path)).collect();
    let (is_choice, args) = match &node.value {
        Value::Map(_) => {
            (true, by_name(reader, node, &names)?.into_iter().flat_map(|(_, args)| args).collect())
        }
        Value::Text(name) if manifest.version == Version::Legacy && names.contains(name) => {
            (true, Vec::new())
        }
        _ => (false, reader.words(node)?),
    };
    if is_choice && names.len() > 1 {
        return reader.fail(node, "choosing among output validators is not supported");
    }
    if !names.is_empty() {
        return Some(args);
    }
    let count = |flag: &str| args.iter().filter(|arg| *arg == flag || *arg == "float_tolerance").count();
    let is_repeated = count("float_absolute_tolerance") > 1 || count("float_relative_tolerance") > 1;
    match ValidatorFlags::parse(&args) {
        Err(cause) => reader.fail(node, cause),
        Ok(_) if is_repeated && manifest.version != Version::Legacy => {
            reader.fail(node, "a tolerance is given twice")
        }
        Ok(_) => Some(args),
    }
}
