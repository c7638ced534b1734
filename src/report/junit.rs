//! The JUnit XML report, which CI servers show as a tree of tests.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::failure::describe_failure;
use crate::model::{Record, Report, Verdict};
use crate::text::{printable, printable_lines};

/// The name of the whole report, and of the suite for what belongs to no case.
const JUDGE: &str = "casejudge";

struct TestSuite<'a> {
    name: &'a str,
    tests: Vec<TestCase>,
}

/// Its texts are raw: control characters, which XML 1.0 forbids, are spelled out on writing.
struct TestCase {
    name: String,
    class: String,
    file: Option<String>,
    line: Option<usize>,
    seconds: f64,
    /// `None` for a pass.
    remark: Option<Remark>,
}

/// The element inside a test that did not pass.
struct Remark {
    element: RemarkTag,
    kind: &'static str,
    message: String,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RemarkTag {
    Failure,
    Error,
    Skipped,
}

pub fn write(report: &Report, out: impl Write) -> io::Result<()> {
    let mut suites = Vec::new();
    for records in report.results.chunk_by(|a, b| a.problem == b.problem) {
        let tests = records.iter().map(TestCase::of_record).collect();
        suites.push(TestSuite { name: &records[0].problem, tests });
    }
    let tests = failures_of_the_run(report);
    if !tests.is_empty() {
        suites.push(TestSuite { name: JUDGE, tests });
    }

    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let totals = counts(JUDGE, suites.iter().flat_map(|suite| &suite.tests));
    let root = xml.create_element("testsuites").with_attributes(borrowed(&totals));
    root.write_inner_content(|xml| suites.iter().try_for_each(|suite| suite.write(xml)))?;
    xml.get_mut().write_all(b"\n")
}

/// Whatever fails the run besides its cases: a reader that sees only this file must not show green.
fn failures_of_the_run(report: &Report) -> Vec<TestCase> {
    let mut tests = Vec::new();
    for error in &report.errors {
        let test = TestCase::of_the_run(RemarkTag::Error, "error", &error.message);
        tests.push(TestCase { file: error.file.clone(), line: error.line, ..test });
    }
    for unmet in report.unmet() {
        tests.push(TestCase::of_the_run(RemarkTag::Failure, "unmet", &unmet.to_string()));
    }
    for student in report.incomplete() {
        tests.push(TestCase::of_the_run(RemarkTag::Failure, "incomplete", &student.to_string()));
    }
    if report.is_interrupted() {
        tests.push(TestCase::of_the_run(RemarkTag::Error, "error", "the run was interrupted"));
    }
    tests
}

/// Jenkins reads a class name as `package.class`, split at the last dot. That dot has to be the one after
/// the problem, or `Sum.a.py` and `Sum.b.py` would be two packages, each with a class `py`.
fn class_name(record: &Record) -> String {
    format!("{}.{}", record.problem, record.solution.replace('.', "_"))
}

impl TestSuite<'_> {
    fn write(&self, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let attributes = counts(self.name, self.tests.iter());
        let element = xml.create_element("testsuite").with_attributes(borrowed(&attributes));
        element.write_inner_content(|xml| self.tests.iter().try_for_each(|test| test.write(xml)))?;
        Ok(())
    }
}

impl TestCase {
    fn of_record(record: &Record) -> Self {
        let name = match &record.name {
            Some(name) => format!("{name} ({})", record.place()),
            None => record.place(),
        };
        Self {
            name,
            class: class_name(record),
            file: Some(record.file.clone()),
            line: record.line,
            seconds: record.time_ms.unwrap_or(0.0) / 1000.0,
            remark: Remark::of_record(record),
        }
    }

    fn of_the_run(element: RemarkTag, kind: &'static str, message: &str) -> Self {
        Self {
            name: message.lines().next().unwrap_or_default().to_owned(),
            class: JUDGE.into(),
            file: None,
            line: None,
            seconds: 0.0,
            remark: Some(Remark { element, kind, message: message.to_owned(), text: message.to_owned() }),
        }
    }

    fn has(&self, element: RemarkTag) -> bool {
        self.remark.as_ref().is_some_and(|remark| remark.element == element)
    }

    fn write(&self, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let mut attributes = vec![
            ("name", printable(&self.name).into_owned()),
            ("classname", printable(&self.class).into_owned()),
            ("time", format!("{:.6}", self.seconds)),
        ];
        attributes.extend(self.file.as_ref().map(|file| ("file", printable(file).into_owned())));
        attributes.extend(self.line.map(|line| ("line", line.to_string())));
        let element = xml.create_element("testcase").with_attributes(borrowed(&attributes));
        match &self.remark {
            Some(remark) => element.write_inner_content(|xml| remark.write(xml))?,
            None => element.write_empty()?,
        };
        Ok(())
    }
}

impl Remark {
    fn of_record(record: &Record) -> Option<Self> {
        let described = || anstream::adapter::strip_str(&describe_failure(record)).to_string();
        let (element, text) = match record.verdict {
            Verdict::Skipped => (RemarkTag::Skipped, String::new()),
            Verdict::JudgeError => (RemarkTag::Error, described()),
            _ if record.is_failure() => (RemarkTag::Failure, described()),
            _ => return None,
        };
        let message = record.message.as_deref().unwrap_or_default().to_owned();
        Some(Self { element, kind: record.verdict.code(), message, text })
    }

    fn write(&self, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let element = match self.element {
            RemarkTag::Failure => xml.create_element("failure").with_attribute(("type", self.kind)),
            RemarkTag::Error => xml.create_element("error").with_attribute(("type", self.kind)),
            RemarkTag::Skipped => xml.create_element("skipped"),
        };
        let element = element.with_attribute(("message", &*printable(&self.message)));
        element.write_text_content(BytesText::new(&printable_lines(&self.text)))?;
        Ok(())
    }
}

fn counts<'a>(name: &str, tests: impl Iterator<Item = &'a TestCase> + Clone) -> Vec<(&'static str, String)> {
    let with = |element| tests.clone().filter(|test| test.has(element)).count().to_string();
    let seconds = tests.clone().fold(0.0, |sum, test| sum + test.seconds);
    vec![
        ("name", printable(name).into_owned()),
        ("tests", tests.clone().count().to_string()),
        ("failures", with(RemarkTag::Failure)),
        ("errors", with(RemarkTag::Error)),
        ("skipped", with(RemarkTag::Skipped)),
        ("time", format!("{seconds:.6}")),
    ]
}

fn borrowed<'a>(attributes: &'a [(&'static str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(key, value)| (*key, value.as_str()))
}
