//! Which sub-test of a multi-test input a wrong answer belongs to.
//!
//! An input may hold ten thousand, and the first lines of it say nothing about the one that failed. An answer has no
//! format, so this is told only where its shape leaves little doubt.

use std::ops::Range;

use super::input::draw_text;
use crate::model::SubTest;
use crate::schema::{Layout, Schema, guess_sub_tests};

/// `offset` is where the actual answer first departs from the expected one, in the latter.
pub fn differing_sub_test(
    schema: Option<&Schema>,
    input: &[u8],
    expected: &[u8],
    offset: usize,
) -> Option<SubTest> {
    let sub_tests = match schema {
        Some(schema) => described_sub_tests(schema, input)?,
        None => {
            // The answer's shape is the cheaper thing to ask.
            let text = str::from_utf8(input).ok()?;
            position_in_answer(expected, offset, text.lines().next()?.trim().parse().ok()?)?;
            guess_sub_tests(text)?
        }
    };
    let position = position_in_answer(expected, offset, sub_tests.len())?;
    let bytes = &input[sub_tests[position].clone()];
    let start = sub_tests[position].end - bytes.trim_ascii_start().len();
    let line = memchr::memchr_iter(b'\n', &input[..start]).count() + 1;
    Some(SubTest { number: position + 1, count: sub_tests.len(), line, input: draw_text(bytes.trim_ascii()) })
}

/// `n` and then `n` lines are the rows of one test, unless the count is called what one of tests or queries is.
fn described_sub_tests(schema: &Schema, input: &[u8]) -> Option<Vec<Range<usize>>> {
    let Layout::Format(format) = &schema.description().layout else { return None };
    let rounds = schema.rounds(input)?;
    let has_long_round = rounds.iter().any(|round| input[round.clone()].trim_ascii().contains(&b'\n'));
    let count_name = format.trim_start().to_ascii_lowercase();
    if has_long_round || count_name.starts_with(['t', 'q']) || count_name.starts_with("repeat") {
        Some(rounds)
    } else {
        None
    }
}

/// Which of so many sub-tests the byte at `offset` of an answer belongs to, counted from 0.
fn position_in_answer(answer: &[u8], offset: usize, count: usize) -> Option<usize> {
    let answer = answer.trim_ascii_end();
    // Output beyond the last answer is no sub-test's.
    if count < 2 || offset >= answer.len() {
        return None;
    }
    let lines: Vec<_> = answer.split(|byte| *byte == b'\n').collect();
    let line = memchr::memchr_iter(b'\n', &answer[..offset]).count();
    if lines.len() == count {
        return Some(line);
    }
    // Each answer opens with a word, as `Case #1:` and `YES` do, and goes on with numbers.
    let opens_with_word = |line: &&[u8]| line.first().is_some_and(u8::is_ascii_alphabetic);
    if opens_with_word(&lines[0]) && lines.iter().copied().filter(opens_with_word).count() == count {
        return Some(lines[..=line].iter().copied().filter(opens_with_word).count() - 1);
    }
    // Each answer has as many lines. Where some can be a lone `-1` or `NO`, that may be chance.
    let each = lines.len() / count;
    let is_refusal =
        |line: &&[u8]| line.trim_ascii() == b"-1" || line.trim_ascii().eq_ignore_ascii_case(b"no");
    if each == 2 && lines.len() == 2 * count && !lines.iter().any(is_refusal) {
        Some(line / each)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sub-test that the `!` in an answer stands in.
    fn position(answer: &str, count: usize) -> Option<usize> {
        position_in_answer(answer.replace('!', "").as_bytes(), answer.find('!').unwrap(), count)
    }

    #[test]
    fn a_sub_test_is_told_only_from_an_answer_of_a_plain_shape() {
        assert_eq!(position("1\n2 !3\n4\n", 3), Some(1));
        assert_eq!(position("YES\n1 2\nNO\nYES\n!3\n", 3), Some(2));
        assert_eq!(position("2\n1 2\n!1\n5\n", 2), Some(1));
        assert_eq!(position("2\n1 2\n!3 4\n-1\n", 2), None);
        assert_eq!(position("1\n!2\n3\n", 2), None);
        assert_eq!(position("1\n2\n!", 2), None);
        assert_eq!(position("!1\n", 1), None);
    }
}
