//! What a failure shows: its input, drawn, and a diff.
//!
//! An answer may have millions of lines, and a full diff of those would be slow and unreadable. So a diff starts
//! at the first difference that matters, and looks only a few hundred rows ahead.

mod answer;
mod inline;
mod input;
mod rows;
mod sub_test;
mod tree;

pub use answer::diff_answers;
pub use input::{draw_args, draw_text, spell_args};
pub use sub_test::differing_sub_test;

use self::inline::Row;
use self::rows::WINDOW;
use crate::model::{DiffLine, Value};

/// How many unchanged rows are shown around a change.
const CONTEXT: usize = 2;

/// A diff of two texts that starts at their first real difference, whose offsets in them are given.
/// Lines for which `forgiven` holds count as unchanged.
pub fn diff_text(
    expected: &[u8],
    actual: &[u8],
    offsets: Option<(usize, usize)>,
    forgiven: impl Fn(&[u8], &[u8]) -> bool,
) -> Vec<DiffLine> {
    let offsets = offsets.unwrap_or_else(|| {
        let shared = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
        (shared, shared)
    });
    let (expected, actual) = (LinesAround::at(expected, offsets.0), LinesAround::at(actual, offsets.1));
    let same = |at: usize| at > 0 && forgiven(expected.rest[at].text, actual.rest[at].text);
    rows::diff(&expected.before, &expected.rest, &actual.rest, same)
}

/// The lines around an offset.
struct LinesAround<'a> {
    before: Vec<Row<'a>>,
    rest: Vec<Row<'a>>,
}

impl<'a> LinesAround<'a> {
    fn at(text: &'a [u8], offset: usize) -> Self {
        let start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1);
        let number = memchr::memchr_iter(b'\n', &text[..start]).count() + 1;
        let split = |text: &'a [u8]| text.split_inclusive(|&byte| byte == b'\n');
        let row = |(text, number): (&'a [u8], usize)| Row { label: number.to_string(), text, focus: None };
        let mut before: Vec<_> =
            split(&text[..start]).rev().zip((1..number).rev()).take(CONTEXT).map(row).collect();
        before.reverse();
        let mut rest: Vec<_> = split(&text[start..]).zip(number..).take(WINDOW).map(row).collect();
        if let Some(first) = rest.first_mut() {
            first.focus = Some(offset - start);
        }
        Self { before, rest }
    }
}

/// A diff of two values: one row each if they are short, else one for each element.
fn diff_values(expected: &Value, actual: &Value, forgiven: impl Fn(&Value, &Value) -> bool) -> Vec<DiffLine> {
    let (Value::Array(expected), Value::Array(actual)) = (expected, actual) else {
        return diff_whole(expected, actual);
    };
    let is_short = |items: &[Value]| items.len() <= 12 && items.iter().all(|item| item.length().is_none());
    if (is_short(expected) && is_short(actual)) || expected.is_empty() || actual.is_empty() {
        return diff_whole(&Value::Array(expected.clone()), &Value::Array(actual.clone()));
    }
    let first = expected.iter().zip(actual).take_while(|(a, b)| forgiven(a, b)).count();
    let from = first.saturating_sub(CONTEXT);
    let spell = |items: &[Value]| Vec::from_iter(items[from..].iter().take(CONTEXT + WINDOW).map(spelled));
    let texts = [spell(expected), spell(actual)];
    let [old, new] = texts.each_ref().map(|texts| {
        let rows = texts.iter().zip(from..);
        Vec::from_iter(rows.map(|(text, index)| Row {
            label: format!("[{index}]"),
            text: text.as_bytes(),
            focus: None,
        }))
    });
    let (before, old) = old.split_at(first - from);
    rows::diff(before, old, &new[first - from..], |at| forgiven(&expected[first + at], &actual[first + at]))
}

fn diff_whole(expected: &Value, actual: &Value) -> Vec<DiffLine> {
    let texts = [expected, actual].map(spelled);
    let [old, new] =
        texts.each_ref().map(|text| [Row { label: String::new(), text: text.as_bytes(), focus: None }]);
    rows::diff(&[], &old, &new, |_| false)
}

fn spelled(value: &Value) -> String {
    format!("{value:#}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Side;

    /// Each row on a line, with what differs in ‹›.
    fn drawn(diff: &[DiffLine]) -> String {
        let row = |line: &DiffLine| {
            let sign = match line.side {
                Side::Both => ' ',
                Side::Expected => '-',
                Side::Actual => '+',
            };
            let spans =
                line.spans.iter().map(|s| if s.differs { format!("‹{}›", s.text) } else { s.text.clone() });
            format!("{sign}{}|{}\n", line.label, spans.collect::<String>())
        };
        diff.iter().map(row).collect()
    }

    fn of_text(expected: &str, actual: &str) -> String {
        drawn(&diff_text(expected.as_bytes(), actual.as_bytes(), None, |_, _| false))
    }

    fn of_values(expected: &str, actual: &str) -> String {
        let [expected, actual] = [expected, actual].map(|json| serde_json::from_str(json).unwrap());
        drawn(&diff_values(&expected, &actual, |a, b| a == b))
    }

    #[test]
    fn a_change_is_marked_down_to_the_character() {
        assert_eq!(
            of_text("a\nb\nc\n1 234\nd\n", "a\nb\nc\n1 274\nd\n"),
            " 2|b\n 3|c\n-4|1 2‹3›4\n+4|1 2‹7›4\n 5|d\n"
        );
        assert_eq!(of_values("[1, 20, 3]", "[1, 21, 3]"), "-|[1, 2‹0›, 3]\n+|[1, 2‹1›, 3]\n");
        assert_eq!(
            of_values(r#"["..", "x."]"#, r#"["..", "o."]"#),
            " [0]|\"..\"\n-[1]|\"‹x›.\"\n+[1]|\"‹o›.\"\n"
        );
    }

    #[test]
    fn invisible_differences_are_drawn() {
        assert_eq!(of_text("1\n", "1"), "-1|1‹↵›\n+1|1\n");
        assert_eq!(of_text("a b\n", "a\tb \r\n"), "-1|a‹·›b\n+1|a‹→›b‹·\\r›\n");
        assert_eq!(of_text("a\n", "a\x1b\u{200b}\n"), "-1|a\n+1|a‹\\x1b\\u{200b}›\n");
        assert_eq!(of_text("a\nb\n", "a\n\nb\n"), " 1|a\n+2|‹↵›\n 2|b\n");
    }

    #[test]
    fn a_huge_difference_is_short_and_starts_at_the_first() {
        let lines = |from: u32| (from..from + 400_000).map(|n| format!("{n}\n")).collect::<String>();
        let diff = of_text(&lines(1), &lines(1_000_000));
        assert!(diff.starts_with("-1|1\n") && diff.lines().count() < 30, "{diff}");

        let half = "x".repeat(5_000_000);
        let diff = of_text(&format!("{half}A{half}"), &format!("{half}B{half}"));
        assert!(diff.contains("x‹A›x") && diff.contains("x‹B›x") && diff.len() < 400, "{diff}");
    }
}
