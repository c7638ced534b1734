//! A `<testset>`'s tests as cases, and how those are made that the package does not ship.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tools::Tools;
use super::xml::{Element, XmlFile};
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, GeneratorCall, Input, Slot, TestGroup, Text, Tool};
use crate::paths;

/// The name of the group of tests that name none.
pub const UNGROUPED: &str = "ungrouped";

pub struct Testset {
    pub name: String,
    /// Those of `problem.xml` come first, in its order.
    pub cases: Vec<Case>,
    pub unshipped: BTreeMap<PathBuf, Option<GeneratorCall>>,
    /// It usually has the fewest constraints.
    pub last_group: Arc<TestGroup>,
}

impl Testset {
    pub fn read(
        xml: &XmlFile,
        element: &Element,
        tools: &Tools,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let name = element.attribute("name").unwrap_or("tests");
        let mut testset = Self {
            name: name.into(),
            cases: Vec::new(),
            unshipped: BTreeMap::new(),
            last_group: Arc::default(),
        };
        let mut groups = HashMap::new();
        for (test, number) in listed_tests(xml, element)?.into_iter().zip(1..) {
            let group = groups
                .entry(test.attribute("group"))
                .or_insert_with_key(|group| Arc::new(tools.group(name, *group)));
            testset.last_group = Arc::clone(group);
            let input = xml.numbered_path(element, "input-path-pattern", number)?;
            let answer = xml.numbered_path(element, "answer-path-pattern", number)?;
            let mut case = Case { group: Some(Arc::clone(group)), ..case_of(&input, &answer) };
            case.is_hidden = test.attribute("sample") != Some("true");
            if !input.exists() {
                // A generator may print other numbers here than on Windows, so a shipped answer would not fit.
                testset.unshipped.insert(input.clone(), Some(generator_call(xml, test, &input, tools)?));
            } else if answer.exists() {
                case.slot = Some(Box::new(Slot::File(answer)));
            } else {
                testset.unshipped.insert(input, None);
            }
            testset.cases.push(case);
        }
        testset.add_unlisted_pairs(&xml.root.join("tests"), diagnostics);
        Ok(testset)
    }

    /// `stress` and `add` save such pairs. They are judged, but earn no points.
    fn add_unlisted_pairs(&mut self, folder: &Path, diagnostics: &mut Vec<Diagnostic>) {
        let group = Arc::new(TestGroup { name: String::new(), ..(*self.last_group).clone() });
        let mut inputs: Vec<_> =
            paths::files_of(folder).filter(|file| paths::has_extension(file, "in")).collect();
        inputs.retain(|input| !self.cases.iter().any(|case| *case.file == **input));
        for input in inputs {
            let answer = input.with_extension("ans");
            if answer.exists() {
                self.cases.push(Case { group: Some(Arc::clone(&group)), ..case_of(&input, &answer) });
            } else {
                let lone = "not judged: `problem.xml` does not list this input, and it has no `.ans`";
                diagnostics.push(Diagnostic::warning(lone).in_file(&input));
            }
        }
    }
}

/// The `<test>`s of a testset, which must be as many as it says.
pub fn listed_tests<'x>(xml: &XmlFile, testset: &'x Element) -> Result<Vec<&'x Element>, Diagnostic> {
    let tests: Vec<_> = testset.at("tests/test").collect();
    match testset.at("test-count").next() {
        Some(count) if count.text().parse() != Ok(tests.len()) => {
            Err(xml
                .error(count, format!("this says `{}`, but `<tests>` lists {}", count.text(), tests.len())))
        }
        _ => Ok(tests),
    }
}

/// Polygon writes its files with Windows line ends, which are undone on reading.
pub fn case_of(input: &Path, answer: &Path) -> Case {
    let expected = Answer::Text(Text::File(answer.into()));
    let name = input.file_name().map(|name| name.to_string_lossy().into_owned());
    Case {
        name,
        is_hidden: true,
        ..Case::new(input.into(), Input::Text(Text::File(input.into())), Some(expected))
    }
}

fn generator_call(
    xml: &XmlFile,
    test: &Element,
    input: &Path,
    tools: &Tools,
) -> Result<GeneratorCall, Diagnostic> {
    let Some(command) = test.attribute("cmd") else {
        let missing = format!("`{}` is missing, and no generator makes it", input.display());
        return Err(xml.error(test, missing).help(super::NOT_JUDGED));
    };
    let words = split_as_windows(command);
    let Some((name, args)) = words.split_first() else { return Err(xml.error(test, "this `cmd` is empty")) };
    let is_named = |path: &&PathBuf| [path.file_stem(), path.file_name()].contains(&Some(name.as_ref()));
    let Some(path) = tools.executables.iter().find(is_named) else {
        let known = tools.executables.iter().filter_map(|path| path.file_stem()?.to_str());
        return Err(xml.error(test, format!("the package has no generator `{name}`")).suggest(name, known));
    };
    let file = test.attribute("from-file");
    if file.is_some_and(|file| Path::new(file).file_name() != Some(file.as_ref())) {
        return Err(xml.error(test, "`from-file` must be a file's bare name"));
    }
    Ok(GeneratorCall {
        tool: Tool { args: args.to_vec(), ..path.clone().into() },
        file: file.map(String::from),
    })
}

/// Only double quotes join words there. testlib seeds itself from the arguments, so each must come out the same.
fn split_as_windows(command: &str) -> Vec<String> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
    for character in command.chars() {
        if character == '"' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else if character.is_whitespace() && !is_quoted {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_double_quotes_join_a_commands_words() {
        assert_eq!(split_as_windows(r#" gen  #.' -s="a b" "" \d"#), ["gen", "#.'", "-s=a b", "", r"\d"]);
    }
}
