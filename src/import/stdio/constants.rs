//! The numbers and words that a statement's task mentions.
//!
//! "A multiple of 400" and "the string `ACE`" are no constraints, yet a solution is most likely wrong just there. They
//! are kept in the problem's table, so that `stress` draws them even if the solution forgot the case altogether.

use crate::import::prose::{Block, Prose};
use crate::model::Value;
use crate::text::{numbers_in, quoted_words};

const MOST_OF_EACH: usize = 12;

/// Those of the legend, less what is drawn anyway: small numbers and single characters.
pub fn read(prose: &Prose) -> Vec<Value> {
    let task = prose.legend.iter().map(Block::text).filter(|text| !text.starts_with("Score"));
    let legend = task.collect::<Vec<_>>().join("\n").replace("\\,", "");
    constants_in(&legend, |word| prose.samples.iter().any(|sample| sample.output.trim() == word))
}

pub fn constants_in(legend: &str, is_in_answers: impl Fn(&str) -> bool) -> Vec<Value> {
    let numbers = numbers_in(legend).into_iter().filter(|number| *number > 10).map(Value::Int);
    let words = quoted_words(legend)
        .into_iter()
        .filter(|word| word.len() > 1 && !word.contains('$') && !is_in_answers(word));
    numbers.take(MOST_OF_EACH).chain(words.take(MOST_OF_EACH).map(|word| Value::Str(word.into()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::prose::Sample;

    #[test]
    fn thresholds_and_special_words_are_kept_and_answers_are_not() {
        let task = "Print `Yes` if $S$ is `ACE` or `x`, and $N$ is a multiple of $4$ or of $100\\,000$, but not $2^{31}$.";
        let samples = vec![Sample { input: "ACE 4\n".into(), output: "Yes\n".into() }];
        let prose = Prose {
            legend: ["Score : $200$ points", task].map(|text| Block::Paragraph(text.into())).into(),
            samples,
            ..Prose::default()
        };
        assert_eq!(Value::Array(read(&prose)).to_string(), r#"[100000, 2147483648, "ACE"]"#);
    }
}
