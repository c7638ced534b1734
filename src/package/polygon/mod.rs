//! Polygon's problem packages, which Codeforces and many olympiads use.
//!
//! `problem.xml` lists everything, so no folder is searched. A standard package lacks its generated inputs and all
//! of its answers. Those become cases all the same, with a note of how each is made.

mod groups;
mod solutions;
mod testset;
mod tools;
mod xml;

use std::path::Path;
use std::sync::Arc;

use self::testset::Testset;
use self::tools::Tools;
use self::xml::{Element, XmlFile};
use super::{Package, PackageChecks, PackageFormat, ReadRequest};
use crate::diag::{Diagnostic, Source};
use crate::model::{
    Checker, Define, Interface, Limits, NamedFiles, Problem, Suite, UnshippedTests, parse_duration,
    parse_size,
};
use crate::text;

pub(super) const FORMAT: PackageFormat = PackageFormat {
    manifest: "problem.xml",
    is_manifest,
    cases: "tests",
    new_cases: "tests",
    may_lack_cases: true,
    submissions: "solutions",
    submission_depth: 1,
    private_folders: &["tests", "pretests", "solutions", "files", "check.cpp"],
    read,
};

const NOT_JUDGED: &str = "this package is not judged";

/// Other programs have a `problem.xml` too. One that is cut short is still Polygon's, and gets its error.
fn is_manifest(file: &Path) -> bool {
    text::read(file).is_ok_and(|file| {
        file.text.contains("<problem")
            && ["<judging", "short-name="].iter().any(|sign| file.text.contains(sign))
    })
}

fn read(request: &ReadRequest, diagnostics: &mut Vec<Diagnostic>) -> Option<Package> {
    let package = Source::read(request.manifest, diagnostics)
        .and_then(|source| read_source(source, request.root, diagnostics));
    package.map_err(|error| diagnostics.push(error)).ok()
}

/// `root` is the package's folder.
pub fn read_source(
    source: Source,
    root: &Path,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Package, Diagnostic> {
    let xml = XmlFile::parse(source, root)?;
    let judging = xml.child(&xml.top, "judging")?;
    refuse_unsupported(&xml, judging)?;
    let element = main_testset(&xml, judging, diagnostics)?;
    let tools = Tools::read(&xml, judging, diagnostics)?;
    let mut testset = Testset::read(&xml, element, &tools, diagnostics)?;
    let scoring = groups::scoring(&xml, element, &mut testset.cases)?;

    let mut checks = PackageChecks { tool_tests: tools.tests(&xml, &testset)?, ..PackageChecks::default() };
    let (main, declared_solutions) = solutions::read(&xml, &testset, &mut checks)?;
    let unshipped = match &main {
        _ if testset.unshipped.is_empty() => None,
        Some(main) => {
            Some(Arc::new(UnshippedTests { answered_by: main.clone(), generators: testset.unshipped }))
        }
        None => {
            let error =
                "some answers are not in the package, and no solution with the tag `main` can make them";
            return Err(xml.error(element, error).help(NOT_JUDGED));
        }
    };
    let problem = Problem {
        manifest: Some(xml.source.path.clone()),
        named_files: if tools.interactor.is_some() {
            NamedFiles::default()
        } else {
            named_files(&xml, judging)?
        },
        interface: tools.interactor.map_or(Interface::Stdio, Interface::Interactive),
        checker: tools.checker.map_or(Checker::Compare, |checker| Checker::Programs(vec![checker])),
        validators: tools.validators,
        graders: tools.graders,
        limits: limits(&xml, element)?,
        default_group: testset.last_group,
        defines: vec![Define { name: "ONLINE_JUDGE".into(), value: None }],
        reference: main,
        declared_solutions,
        unshipped,
        scoring,
        ..Problem::default()
    };
    Ok(Package { suite: Suite { problem, cases: testset.cases }, is_narrowed: false, checks })
}

/// What would give other verdicts or scores than Polygon's.
fn refuse_unsupported(xml: &XmlFile, judging: &Element) -> Result<(), Diagnostic> {
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(xml
            .error(judging, "running a solution twice on a test is not supported")
            .help(NOT_JUDGED));
    }
    match xml.top.at("assets/scorer").chain(xml.top.at("assets/strategy")).next() {
        Some(own) => Err(xml
            .error(own, format!("a {} of the package's own is not supported", own.name))
            .help(NOT_JUDGED)),
        None => Ok(()),
    }
}

/// The one named `tests`, of which `pretests` are usually a part.
fn main_testset<'x>(
    xml: &XmlFile,
    judging: &'x Element,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<&'x Element, Diagnostic> {
    let named = judging.at("testset").find(|testset| testset.attribute("name") == Some("tests"));
    let main = named.map_or_else(|| xml.child(judging, "testset"), Ok)?;
    for other in judging.at("testset").filter(|other| other.span != main.span) {
        let [name, judged] = [other, main].map(|testset| testset.attribute("name").unwrap_or_default());
        let warning = Diagnostic::warning(format!("the testset `{name}` is not judged; only `{judged}` is"));
        diagnostics.push(warning.at(&xml.source, other.span.clone()));
    }
    Ok(main)
}

fn limits(xml: &XmlFile, testset: &Element) -> Result<Limits, Diagnostic> {
    let (time, memory) = (xml.child(testset, "time-limit")?, xml.child(testset, "memory-limit")?);
    let time = parse_duration(&format!("{}ms", time.text()))
        .map_err(|_| xml.error(time, "expected a time limit in milliseconds"))?;
    let memory = parse_size(&format!("{}B", memory.text()))
        .map_err(|_| xml.error(memory, "expected a memory limit in bytes"))?;
    Ok(Limits { time, memory: Some(memory), ..Limits::default() })
}

fn named_files(xml: &XmlFile, judging: &Element) -> Result<NamedFiles, Diagnostic> {
    let name =
        |key: &str, stream: &str| judging.attribute(key).filter(|name| *name != stream).unwrap_or_default();
    let both = format!("{}:{}", name("input-file", "stdin"), name("output-file", "stdout"));
    both.parse().map_err(|cause: String| xml.error(judging, cause))
}
