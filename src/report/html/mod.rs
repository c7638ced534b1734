//! The report as one page that needs nothing else: no library, no network.

mod data;
mod names;
mod texts;

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use crate::model::Report;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = concat!(include_str!("base.css"), include_str!("page.css"));
/// One module, in which each file may use the names of those before it.
const SCRIPT: &str = concat!(
    include_str!("shared.js"),
    include_str!("view.js"),
    include_str!("search.js"),
    include_str!("matrix.js"),
    include_str!("scores.js"),
    include_str!("cases.js"),
    include_str!("times.js"),
    include_str!("results.js"),
    include_str!("page.js"),
);

pub fn write(report: &Report, mut out: impl Write) -> io::Result<()> {
    let nonce = format!("{:032x}", fastrand::u128(..));
    let page = PAGE.replace("{{nonce}}", &nonce).replace("{{style}}", STYLE).replace("{{script}}", SCRIPT);
    let (before, after) = page.split_once("{{data}}").expect("the page has a place for its data");
    out.write_all(before.as_bytes())?;
    data::PageData::of(report).serialize(&mut Serializer::with_formatter(&mut out, InScript))?;
    out.write_all(after.as_bytes())
}

/// JSON with no `<`, which alone can end a script element or open a comment in it.
struct InScript;

impl Formatter for InScript {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        out.write_all(text.replace('<', r"\u003c").as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn users_text_reaches_the_page_as_exact_and_visible_text() {
        let hostile = "</script><!-- {{style}} \x1b\u{202e}";
        let report = json!({
            "version": 1,
            "summary": { "total": 1, "passed": 0, "failed": 1, "skipped": 0, "errors": 1, "unmet": 0,
                "wall_ms": 1.0, "exit_code": 2 },
            "results": [{ "problem": hostile, "solution": hostile, "author": hostile, "file": hostile,
                "verdict": "RE", "expected": i64::MAX, "stderr": hostile, "allowed": false, "points": 1.0,
                "time_limit_ms": 1000.0, "index": 0, "detail": { "input": [hostile], "rerun": hostile } }],
            "errors": [{ "message": hostile }],
            "expectations": [],
        });
        let mut page = Vec::new();
        write(&serde_json::from_value(report).unwrap(), &mut page).unwrap();
        let page = String::from_utf8(page).unwrap();
        assert!(!page.contains("<!--") && !page.contains(['\x1b', '\u{202e}']));

        let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once('<').unwrap().0;
        let data: Value = serde_json::from_str(data).unwrap();
        let text = |field: &str| &data["texts"][data["results"][0][field].as_u64().unwrap() as usize];
        assert_eq!(text("stderr"), r"</script><!-- {{style}} \x1b\u{202e}");
        assert_eq!(text("expected"), "9223372036854775807");
    }
}
