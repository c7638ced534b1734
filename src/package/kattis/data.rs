//! Reading `data/`: the cases that are judged, and the files that test the validators.
//!
//! A file that looks like part of a case and is not used is an error, since a case that is left out could be
//! the one that a wrong solution fails.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::group::{GroupContext, GroupSettings};
use super::layout::{entries, name_of};
use super::scoring::{CaseFolder, FolderEntry};
use super::version::Version;
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Slot, TestGroup, Text, ToolExpectation, ToolTest};
use crate::paths::{self, MAX_DEPTH, has_extension};
use crate::text::require_regular;

/// What the cases in a folder of `data/` are for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Judged,
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

const FOLDERS: [(&str, Purpose); 5] = [
    ("sample", Purpose::Judged),
    ("secret", Purpose::Judged),
    ("invalid_input", Purpose::InvalidInput),
    ("invalid_output", Purpose::InvalidOutput),
    ("valid_output", Purpose::ValidOutput),
];

#[derive(Default)]
pub struct Data {
    pub cases: Vec<Case>,
    pub tool_tests: Vec<ToolTest>,
    /// The group of the last case. Where groups differ, the last is by custom the one with the widest bounds.
    pub last_group: Arc<TestGroup>,
    /// `data/`, with the folders of the judged cases.
    pub tree: CaseFolder,
}

impl Data {
    pub fn read(
        root: &Path,
        context: GroupContext,
        blessing: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let settings = GroupSettings::default().for_folder(root, context, diagnostics);
        let mut walk =
            DataWalk { root, context, blessing, diagnostics, trail: Vec::new(), data: Self::default() };
        let mut judged = Vec::new();
        for path in entries(root, walk.diagnostics) {
            match FOLDERS.into_iter().find(|(known, _)| path.ends_with(known)) {
                Some((_, purpose)) => {
                    let entry = walk.add_folder(&path, purpose, &settings);
                    if purpose == Purpose::Judged {
                        judged.push(entry);
                    }
                }
                None if path.is_dir() || has_extension(&path, "in") => {
                    let name = name_of(&path);
                    let stray =
                        Diagnostic::error(format!("`{name}` is no group of the format, so it is not judged"));
                    walk.diagnostics
                        .push(stray.in_file(&path).suggest(&name, FOLDERS.map(|(known, _)| known)));
                }
                None => {}
            }
        }
        let tree = CaseFolder {
            path: root.into(),
            name: String::new(),
            settings: settings.scoring,
            entries: judged,
        };
        Self { tree, ..walk.data }
    }
}

struct DataWalk<'a> {
    root: &'a Path,
    context: GroupContext<'a>,
    blessing: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The real path of each folder on the way down.
    trail: Vec<PathBuf>,
    data: Data,
}

/// A folder of cases, and what they have in common.
struct DataFolder {
    purpose: Purpose,
    settings: GroupSettings,
    group: Arc<TestGroup>,
    /// What it holds, by name in lower case.
    files: HashMap<String, Vec<PathBuf>>,
}

impl DataWalk<'_> {
    fn add_folder(&mut self, path: &Path, purpose: Purpose, outer: &GroupSettings) -> FolderEntry {
        let real = paths::absolute(path);
        if self.trail.iter().any(|above| above.starts_with(&real)) {
            return self.lose(Diagnostic::error("this link loops back to a folder above it").in_file(path));
        }
        if self.trail.len() == MAX_DEPTH {
            return self
                .lose(Diagnostic::error(format!("folders nest more than {MAX_DEPTH} deep")).in_file(path));
        }
        let name = self.name_in_data(path);
        let settings = outer.for_folder(path, self.context, self.diagnostics);
        let group = Arc::new(settings.test_group(name.clone(), self.context));
        let paths = entries(path, self.diagnostics);
        let folder = DataFolder { purpose, settings, group, files: by_lower_case_name(&paths) };
        self.trail.push(real);
        let mut entries = Vec::new();
        for path in &paths {
            entries.extend(self.add_entry(path, &folder).unwrap_or_else(|error| Some(self.lose(error))));
        }
        self.trail.pop();
        FolderEntry::Folder(Box::new(CaseFolder {
            path: path.into(),
            name,
            settings: folder.settings.scoring,
            entries,
        }))
    }

    /// `None` for what is only a part of a case.
    fn add_entry(&mut self, path: &Path, folder: &DataFolder) -> Result<Option<FolderEntry>, Diagnostic> {
        let has_input = || folder.sibling(path, "in").is_some();
        if has_extension(path, "in") && !path.is_dir() {
            let position = self.data.cases.len();
            return self.add_case(path, folder).map(|()| Some(FolderEntry::Case(position)));
        }
        if has_extension(path, "files") && has_input() {
            if !path.is_dir() {
                return Err(
                    Diagnostic::error("a case's own files must be in a folder of this name").in_file(path)
                );
            }
        } else if path.is_dir() {
            return Ok(Some(self.add_folder(path, folder.purpose, &folder.settings)));
        } else if has_extension(path, "ans") && !has_input() {
            let message = format!("this answer has no input file `{}.in`", name_of(path));
            return Err(Diagnostic::error(message).in_file(path));
        }
        path.metadata().map(|_| None).map_err(|cause| Diagnostic::unreadable(path, cause))
    }

    fn add_case(&mut self, input: &Path, folder: &DataFolder) -> Result<(), Diagnostic> {
        let (answer, output) = (folder.sibling(input, "ans"), folder.sibling(input, "out"));
        self.require_files(input, answer, output, folder.purpose)?;
        let case = self.case(input, answer, folder);
        if case.skip.is_none() {
            let output = output.or_else(|| self.answer_in_statement(input, folder));
            for expectation in self.tool_expectations(folder.purpose, output) {
                self.data.tool_tests.push(ToolTest { case: case.clone(), expectation });
            }
        }
        if folder.purpose == Purpose::Judged {
            self.data.last_group = Arc::clone(&folder.group);
            self.data.cases.push(case);
        }
        Ok(())
    }

    fn require_files(
        &self,
        input: &Path,
        answer: Option<&Path>,
        output: Option<&Path>,
        purpose: Purpose,
    ) -> Result<(), Diagnostic> {
        let needs_output = matches!(purpose, Purpose::InvalidOutput | Purpose::ValidOutput);
        let needs_answer = match purpose {
            Purpose::Judged => !self.context.manifest.is_interactive && !self.blessing,
            _ => needs_output,
        };
        let missing = |extension: &str| {
            Diagnostic::error(format!("this input has no file `{}.{extension}`", name_of(input)))
                .in_file(input)
        };
        if needs_answer && answer.is_none() {
            return Err(missing("ans"));
        }
        if needs_output && output.is_none() {
            return Err(missing("out"));
        }
        for path in [Some(input), answer, output].into_iter().flatten() {
            require_regular(path).map_err(|cause| Diagnostic::unreadable(path, cause))?;
        }
        Ok(())
    }

    fn case(&mut self, input: &Path, answer: Option<&Path>, folder: &DataFolder) -> Case {
        let expected = answer.map(|path| Answer::Text(Text::RawFile(path.into())));
        let mut case = Case::new(input.into(), Input::Text(Text::RawFile(input.into())), expected);
        case.name = Some(self.name_in_data(&input.with_extension("")));
        case.is_hidden = !case.name.as_ref().is_some_and(|name| name.starts_with("sample/"));
        case.group = Some(Arc::clone(&folder.group));
        case.skip.clone_from(&folder.settings.skip);
        if let Some(file) = folder.sibling(input, "yaml") {
            let own = folder.settings.for_case(file, self.context, self.diagnostics);
            case.group = Some(Arc::new(own.test_group(folder.group.name.clone(), self.context)));
            case.skip = own.skip;
        }
        if let (Some(files), Some(group)) = (folder.sibling(input, "files"), &mut case.group) {
            Arc::make_mut(group).files = Some(files.into());
            if !files.is_dir() {
                case.skip = Some("its own files are in no folder".into());
            }
        }
        if self.blessing {
            let file = answer.map_or_else(|| input.with_extension("ans"), PathBuf::from);
            case.slot = Some(Box::new(Slot::File(file)));
        }
        case
    }

    /// A sample's answer, if the statement shows it as an output: it must then be a right one.
    fn answer_in_statement<'f>(&self, input: &Path, folder: &'f DataFolder) -> Option<&'f Path> {
        let is_shown = input.starts_with(self.root.join("sample"))
            && self.context.manifest.version != Version::Legacy
            && ["ans.statement", "interaction"]
                .iter()
                .all(|instead| folder.sibling(input, instead).is_none());
        if is_shown { folder.sibling(input, "ans") } else { None }
    }

    fn tool_expectations(&self, purpose: Purpose, output: Option<&Path>) -> Vec<ToolExpectation> {
        let of_output = match (purpose, output) {
            (Purpose::InvalidInput, _) => return vec![ToolExpectation::IllegalInput],
            // One file stands for neither a dialogue nor several passes.
            _ if self.context.manifest.is_interactive || self.context.manifest.is_multi_pass => None,
            (Purpose::InvalidOutput, Some(output)) => Some(ToolExpectation::RejectedOutput(output.into())),
            (_, Some(output)) => Some(ToolExpectation::AcceptedOutput(output.into())),
            (_, None) => None,
        };
        [ToolExpectation::LegalInput].into_iter().chain(of_output).collect()
    }

    fn name_in_data(&self, path: &Path) -> String {
        path.strip_prefix(self.root).unwrap_or(path).to_string_lossy().into_owned()
    }

    /// Reports what may have been a case.
    fn lose(&mut self, error: Diagnostic) -> FolderEntry {
        self.diagnostics.push(error);
        FolderEntry::Lost
    }
}

impl DataFolder {
    /// The same case's file with another extension: in lower case if there is one, or else in any.
    fn sibling(&self, file: &Path, extension: &str) -> Option<&Path> {
        let (stem, exact) = (file.file_stem()?.to_string_lossy(), file.with_extension(extension));
        let spellings = self.files.get(&file_name(&exact).to_lowercase())?;
        let of_this_case = || spellings.iter().find(|path| file_name(path).starts_with(&*stem));
        spellings.iter().find(|path| **path == exact).or_else(of_this_case).map(PathBuf::as_path)
    }
}

fn by_lower_case_name(paths: &[PathBuf]) -> HashMap<String, Vec<PathBuf>> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for path in paths {
        by_name.entry(file_name(path).to_lowercase()).or_default().push(path.clone());
    }
    by_name
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
