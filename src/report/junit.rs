//! The JUnit XML report.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::failure::describe_failure;
use crate::model::{Record, Report, Verdict};
use crate::text::{printable, printable_lines};

/// A test case. Its texts are raw: control characters, which XML 1.0 forbids, are spelled out on writing.
struct Test {
    name: String,
    class: String,
    file: Option<String>,
    line: Option<usize>,
    seconds: f64,
    outcome: Option<Outcome>,
}

struct Outcome {
    /// `failure`, `error` or `skipped`.
    element: &'static str,
    kind: &'static str,
    message: String,
    text: String,
}

pub fn write(report: &Report, out: impl Write) -> io::Result<()> {
    let by_problem = report.results.chunk_by(|a, b| a.problem == b.problem);
    let mut suites: Vec<_> =
        by_problem.map(|records| (&*records[0].problem, Vec::from_iter(records.iter().map(test)))).collect();
    let others = run_faults(report);
    suites.extend((!others.is_empty()).then_some(("casejudge", others)));

    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let totals = counts("casejudge", suites.iter().flat_map(|(_, tests)| tests));
    xml.create_element("testsuites").with_attributes(borrowed(&totals)).write_inner_content(|xml| {
        for (name, tests) in &suites {
            let suite =
                xml.create_element("testsuite").with_attributes(borrowed(&counts(name, tests.iter())));
            suite.write_inner_content(|xml| tests.iter().try_for_each(|test| write_test(xml, test)))?;
        }
        Ok(())
    })?;
    xml.get_mut().write_all(b"\n")
}

fn test(record: &Record) -> Test {
    let element = match record.verdict {
        Verdict::Skipped => Some("skipped"),
        Verdict::JudgeError => Some("error"),
        _ => record.is_failure().then_some("failure"),
    };
    let plain = || anstream::adapter::strip_str(&describe_failure(record)).to_string();
    Test {
        name: record
            .name
            .as_ref()
            .map_or_else(|| record.place(), |name| format!("{name} ({})", record.place())),
        class: format!("{}.{}", record.problem, record.solution),
        file: Some(record.file.clone()),
        line: record.line,
        seconds: record.time_ms.unwrap_or(0.0) / 1000.0,
        outcome: element.map(|element| Outcome {
            element,
            kind: record.verdict.code(),
            message: record.message.as_deref().unwrap_or_default().to_owned(),
            text: if record.is_failure() { plain() } else { String::new() },
        }),
    }
}

/// Whatever fails the run besides its cases: a reader that sees only this file must not show green.
fn run_faults(report: &Report) -> Vec<Test> {
    let fault = |element, kind, file: Option<String>, line, message: String| Test {
        name: message.lines().next().unwrap_or_default().to_owned(),
        class: "casejudge".into(),
        file,
        line,
        seconds: 0.0,
        outcome: Some(Outcome { element, kind, text: message.clone(), message }),
    };
    let errors = report
        .errors
        .iter()
        .map(|error| fault("error", "error", error.file.clone(), error.line, error.message.clone()));
    let unmet = report.unmet().map(|unmet| fault("failure", "unmet", None, None, unmet.to_string()));
    let cut_short = report
        .is_interrupted()
        .then(|| fault("error", "error", None, None, "the run was interrupted".into()));
    errors.chain(unmet).chain(cut_short).collect()
}

fn counts<'a>(name: &str, tests: impl Iterator<Item = &'a Test> + Clone) -> Vec<(&'static str, String)> {
    let with = |element| {
        tests.clone().filter(|test| test.outcome.as_ref().is_some_and(|o| o.element == element)).count()
    };
    vec![
        ("name", printable(name).into_owned()),
        ("tests", tests.clone().count().to_string()),
        ("failures", with("failure").to_string()),
        ("errors", with("error").to_string()),
        ("skipped", with("skipped").to_string()),
        ("time", format!("{:.6}", tests.fold(0.0, |sum, test| sum + test.seconds))),
    ]
}

fn write_test(xml: &mut Writer<impl Write>, test: &Test) -> io::Result<()> {
    let mut attributes = vec![
        ("name", printable(&test.name).into_owned()),
        ("classname", printable(&test.class).into_owned()),
        ("time", format!("{:.6}", test.seconds)),
    ];
    attributes.extend(test.file.as_ref().map(|file| ("file", printable(file).into_owned())));
    attributes.extend(test.line.map(|line| ("line", line.to_string())));
    let element = xml.create_element("testcase").with_attributes(borrowed(&attributes));
    let Some(outcome) = &test.outcome else { return element.write_empty().map(drop) };
    let written = element.write_inner_content(|xml| {
        let kind = (outcome.element != "skipped").then_some(("type", outcome.kind));
        let message = printable(&outcome.message);
        let inner =
            xml.create_element(outcome.element).with_attributes(kind).with_attribute(("message", &*message));
        inner.write_text_content(BytesText::new(&printable_lines(&outcome.text))).map(drop)
    });
    written.map(drop)
}

fn borrowed<'a>(attributes: &'a [(&'static str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(key, value)| (*key, value.as_str()))
}
