//! A package's checker, interactor, validators, generators and graders, and the tests that it has for them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::testset::{Testset, UNGROUPED, case_of, listed_tests};
use super::xml::{Element, XmlFile};
use crate::diag::Diagnostic;
use crate::model::{Case, Credit, Graders, TestGroup, Tool, ToolExpectation, ToolTest};
use crate::package::language_code;
use crate::paths;

pub struct Tools {
    pub checker: Option<Tool>,
    pub interactor: Option<Tool>,
    pub validators: Vec<Tool>,
    /// The generators are among these.
    pub executables: Vec<PathBuf>,
    pub graders: Graders,
}

impl Tools {
    pub fn read(
        xml: &XmlFile,
        judging: &Element,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let gives_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
        let tool =
            |element: &Element| xml.source_of(element).map(|path| Tool { gives_percent, ..path.into() });
        let checker = xml.top.at("assets/checker").next();
        if let Some(checker) = checker
            && let Some(other) = checker.attribute("type").filter(|kind| *kind != "testlib")
        {
            let unsupported = xml.error(checker, format!("a checker of the type `{other}` is not supported"));
            return Err(unsupported.help(super::NOT_JUDGED));
        }
        let executables =
            xml.top.at("files/executables/executable").map(|executable| xml.source_of(executable));
        Ok(Self {
            checker: checker.map(tool).transpose()?,
            interactor: xml.top.at("assets/interactor").next().map(tool).transpose()?,
            validators: validators(xml).map(tool).collect::<Result<_, _>>()?,
            executables: executables.collect::<Result<_, _>>()?,
            graders: graders(xml, diagnostics)?,
        })
    }

    /// A validator is told the testset and the group, since their constraints may differ.
    pub fn group(&self, testset: &str, name: Option<&str>) -> TestGroup {
        let mut args = vec!["--testset".to_owned(), testset.to_owned()];
        args.extend(name.into_iter().flat_map(|name| ["--group".to_owned(), name.to_owned()]));
        let validator_args = self.validators.iter().map(|tool| (tool.path.clone(), args.clone())).collect();
        TestGroup {
            name: name.unwrap_or(UNGROUPED).into(),
            validator_args,
            credit: Credit::Partial,
            ..TestGroup::default()
        }
    }

    /// What `judge check` holds them to. An input that is generated is validated when it is made.
    pub fn tests(&self, xml: &XmlFile, testset: &Testset) -> Result<Vec<ToolTest>, Diagnostic> {
        let shipped = testset.cases.iter().filter(|case| case.file.exists());
        let mut tests: Vec<_> = shipped
            .map(|case| ToolTest { case: case.clone(), expectation: ToolExpectation::LegalInput })
            .collect();
        for own in validators(xml).flat_map(|validator| validator.at("testset")) {
            for (test, number) in listed_tests(xml, own)?.into_iter().zip(1..) {
                let input = xml.numbered_path(own, "input-path-pattern", number)?;
                let group =
                    self.group(test.attribute("testset").unwrap_or(&testset.name), test.attribute("group"));
                let expectation = match test.attribute("verdict") {
                    Some("invalid") => ToolExpectation::IllegalInput,
                    _ => ToolExpectation::LegalInput,
                };
                let case = Case { group: Some(Arc::new(group)), expected: None, ..case_of(&input, &input) };
                tests.push(ToolTest { case, expectation });
            }
        }
        for own in xml.top.at("assets/checker/testset") {
            for (test, number) in listed_tests(xml, own)?.into_iter().zip(1..) {
                let file = |pattern| xml.numbered_path(own, pattern, number);
                let expectation = match test.attribute("verdict") {
                    Some("ok") => ToolExpectation::AcceptedOutput,
                    Some("wrong-answer" | "presentation-error") => ToolExpectation::RejectedOutput,
                    // That it crashes on a bad answer of the jury's says nothing about a solution's verdict.
                    _ => continue,
                };
                let case = case_of(&file("input-path-pattern")?, &file("answer-path-pattern")?);
                tests.push(ToolTest { case, expectation: expectation(file("output-path-pattern")?) });
            }
        }
        Ok(tests)
    }
}

/// Older packages have one, with no list around it.
fn validators(xml: &XmlFile) -> impl Iterator<Item = &Element> {
    xml.top.at("assets/validators/validator").chain(xml.top.at("assets/validator"))
}

/// The resources that are compiled with a solution. One in a language that has none reads its input itself.
fn graders(xml: &XmlFile, diagnostics: &mut Vec<Diagnostic>) -> Result<Graders, Diagnostic> {
    let mut graders = Graders { are_optional: true, ..Graders::default() };
    let has = |file: &Element, path: &str, name: &str| {
        file.at(path).any(|item| item.attribute("name") == Some(name))
    };
    for file in xml.top.at("files/resources/file").filter(|file| has(file, "assets/asset", "solution")) {
        let path = xml.path(file, xml.attribute(file, "path")?)?;
        let is_only_for_the_run = has(file, "stages/stage", "run") && !has(file, "stages/stage", "compile");
        let languages = languages_of(&path);
        if languages.is_empty() || is_only_for_the_run {
            let warning = Diagnostic::warning("solutions are built and run without this file");
            let help = "only sources and headers in C, C++, Java and Python are given to them";
            diagnostics.push(warning.at(&xml.source, file.span.clone()).help(help));
            continue;
        }
        for language in languages {
            graders.by_language.entry((*language).into()).or_default().push(path.clone());
        }
    }
    for files in graders.by_language.values_mut() {
        // Python starts from the first.
        files.sort_by_key(|file| !file.ends_with("main.py"));
    }
    Ok(graders)
}

fn languages_of(resource: &Path) -> &'static [&'static str] {
    match language_code(resource) {
        _ if paths::is_header(resource) => &["c", "cpp"],
        Some("c") => &["c"],
        Some("cpp") => &["cpp"],
        Some("java") => &["java"],
        Some("python3") => &["python"],
        _ => &[],
    }
}
