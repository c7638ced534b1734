//! What a statement says of the answers that it accepts: how close, in which case, and whether there are several.
//!
//! These are told from stock phrases. A tolerance or a forgiven case lets more answers pass, so each is set only
//! where the sentence leaves no doubt; a sentence that may mean one gets a warning instead.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::sections::Sections;
use super::titles::Title;
use crate::diag::Diagnostic;
use crate::import::page::{Page, PageBlock};
use crate::import::prose::Sample;
use crate::import::statement::{Acceptance, needs_a_checker};

pub fn read(
    page: &Page,
    sections: &Sections,
    samples: &[Sample],
    warnings: &mut Vec<Diagnostic>,
) -> Acceptance {
    let sentences = |titles: &[Title]| -> Vec<Sentence> {
        titles.iter().flat_map(|title| sections.blocks(*title)).flat_map(Sentence::all_of).collect()
    };
    let of_output = sentences(&[Title::Output]);
    let of_task = sentences(&[Title::Output, Title::Legend, Title::Notes]);
    let mut warn = |warning: Diagnostic, sentence: &Sentence| warnings.push(page.point(warning, sentence.at));

    let tolerance = tolerance(&of_task, samples, &mut warn);
    let ignore_case = ignores_case(&of_output, samples, &mut warn);
    let choice = (of_output.iter().find(|sentence| sentence.leaves_output_open()))
        .or_else(|| of_task.iter().find(|sentence| sentence.leaves_answer_open()));
    if let Some(sentence) = choice {
        warn(needs_a_checker(), sentence);
    }
    Acceptance { tolerance, ignore_case, order: None, several_answers: choice.is_some() }
}

struct Sentence {
    /// In lower case, and without the marks of maths and code.
    text: String,
    /// Where its block starts.
    at: usize,
}

fn phrases(patterns: &[&str]) -> Regex {
    Regex::new(&patterns.join("|").replace(r"\b", r"(?-u:\b)").replace(r"\w", "[a-z']")).expect("valid")
}

impl Sentence {
    fn all_of(block: &PageBlock) -> Vec<Self> {
        let text = block.text.to_lowercase().replace('$', "").replace('`', " ");
        let text =
            text.split_whitespace().collect::<Vec<_>>().join(" ").replace("i. e. ", "").replace("i.e. ", "");
        let sentences = text.split_inclusive(". ").flat_map(|sentence| sentence.split_inclusive('。'));
        sentences.map(|sentence| Self { text: sentence.to_owned(), at: block.at }).collect()
    }

    /// Whether it says that any of several answers will do, in words that cannot be a part of the story.
    fn leaves_answer_open(&self) -> bool {
        static OPEN: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(print|output|printing|construct|task is to find) (out )?(the )?(any|an arbitrary|arbitrary|either (one|of))\b",
                r"\b(multiple|several|many|more than one)\b.*\b(print|output|find) (just |only )?one\b( of them|[. ]*$)",
                r"\bif there (are|is) (multiple|several|many|more than one)\b.*\b(print|output|find)\b.*\bany\b",
                r"\bif\b.*\b(multiple|several|many|more than one) (\w+ ){0,2}(answers|solutions)\b.*\bany\b",
                r"\bany\b.*\b(will|would) (also )?be (accepted|(considered|judged|regarded)( as)? (correct|valid))",
                r"\b(do not|don't|need not) (have to |need to )?(minimi[sz]e|maximi[sz]e)",
                r"\bnot (required|necessary) to (minimi[sz]e|maximi[sz]e)",
                "(どれ|いずれ|どちら)を出力しても",
            ])
        });
        OPEN.is_match(&self.text) && !self.forgives_case() && !self.speaks_of_error()
    }

    /// The same for words that mean it only in the Output section.
    fn leaves_output_open(&self) -> bool {
        static OPEN: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(print|output|printed|listed)\b.*\bin (any|an arbitrary|arbitrary) order\b",
                r"\border\b.*\b(doesn't matter|does not matter|is not important|is irrelevant)",
                r"\b(print|output)\b.*[—:] any (valid|suitable|possible|correct|such)\b",
                r"\b(choose|pick|select|find|report) any\b",
                r"\bany (one )?of (them|these|those) (is|are|will) (acceptable|accepted|allowed|fine|do|considered)",
                r"\baccepts? any\b",
                r"\bcontaining any (valid|suitable|possible|correct|such)\b",
            ])
        });
        OPEN.is_match(&self.text)
    }

    fn forgives_case(&self) -> bool {
        static FORGIVEN: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(can|may|free to|allowed to) (be )?(print|output|display|write)(ed)?\b.*\bin (any|either|arbitrary|an arbitrary) (letter )?(case|register)\b",
                r"\b(print|output)\b.*\bin any register\b",
                r"\b(letters?|characters?)\b.*\bin (either )?(lower|upper)[ -]?(case)? or (in )?(upper|lower)[ -]?case",
                r"\bcase[- ]insensitive",
                r"\bnot case[- ]sensitive",
                "大文字と?小文字を区別し(ない|ません)",
            ])
        });
        FORGIVEN.is_match(&self.text)
    }

    fn speaks_of_error(&self) -> bool {
        static ERROR: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(absolute|relative)(ly)?\b.*\b(errors?|precision|accuracy|tolerance)\b",
                r"\b(precision|accuracy) (of|at least|up to|not less)",
                r"\bwith (an |the )?(error|precision|accuracy)\b",
                r"\b(answer|output)\b.*\bdiffers?\b.*\b(correct|jury|right|judge)",
                "誤差",
            ])
        });
        ERROR.is_match(&self.text)
    }

    /// Each number below 1 that is written as `10^{-6}`, `1e-6` or `0.000001`. A multiple of a power is `None`.
    fn small_numbers(&self) -> Vec<Option<f64>> {
        static SMALL: LazyLock<Regex> = LazyLock::new(|| {
            let power = r"(?<factor>cdot|times|[·×*])?10\^[{(]?[-−](?<exponent>[0-9]+)";
            Regex::new(&format!(r"{power}|(?<number>[0-9.]+e-[0-9]+|[0-9]*\.0[0-9]*)")).expect("valid")
        });
        let squeezed = self.text.replace(' ', "").replace(r"\,", "");
        let value = |found: regex::Captures| match (found.name("factor"), found.name("exponent")) {
            (Some(_), _) => None,
            (None, Some(exponent)) => format!("1e-{}", exponent.as_str()).parse().ok(),
            (None, None) => found["number"].parse().ok().filter(|number| *number > 0.0 && *number < 1.0),
        };
        SMALL.captures_iter(&squeezed).map(value).collect()
    }
}

/// The strictest tolerance that is stated, since a statement may ask one of each of several numbers.
fn tolerance(
    sentences: &[Sentence],
    samples: &[Sample],
    warn: &mut impl FnMut(Diagnostic, &Sentence),
) -> Option<f64> {
    let about_error: Vec<_> = sentences.iter().filter(|sentence| sentence.speaks_of_error()).collect();
    let numbers: Option<Vec<_>> = about_error.iter().flat_map(|sentence| sentence.small_numbers()).collect();
    let Some(tolerance) = numbers.unwrap_or_default().into_iter().reduce(f64::min) else {
        let is_real = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
        let has_real_answer = samples.iter().any(|sample| sample.output.split_whitespace().any(is_real));
        let is_rounded = sentences.iter().any(|sentence| sentence.text.contains("rounded"));
        if has_real_answer
            && !is_rounded
            && let Some(sentence) = about_error.first().copied().or(sentences.first())
        {
            let warning = Diagnostic::warning("an answer has real numbers, but no tolerance could be read");
            warn(
                warning.help("set the problem's `tolerance` in judge.toml, unless they must match exactly"),
                sentence,
            );
        }
        return None;
    };
    let mentions =
        |words: [&str; 3]| about_error.iter().any(|own| words.iter().any(|word| own.text.contains(word)));
    if !(mentions(["absolute", "絶対", "max"]) && mentions(["relative", "相対", "max"])) {
        let message = "the judge's `tolerance` is absolute or relative, whichever is wider; this statement may ask more";
        warn(Diagnostic::warning(message), about_error[0]);
    }
    Some(tolerance)
}

/// `ignore_case` holds for a whole answer, so it is right only if all its words are ones such as YES and NO.
fn ignores_case(
    sentences: &[Sentence],
    samples: &[Sample],
    warn: &mut impl FnMut(Diagnostic, &Sentence),
) -> bool {
    let Some(forgiving) = sentences.iter().find(|sentence| sentence.forgives_case()) else { return false };
    let words_of = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let stated: HashSet<_> = sentences.iter().flat_map(|sentence| words_of(&sentence.text)).collect();
    let is_stated = |word: &String| word.len() > 1 && stated.contains(word);
    if samples.iter().all(|sample| words_of(&sample.output).iter().all(is_stated)) {
        return true;
    }
    let warning =
        Diagnostic::warning("some words may be in any case here, but the answers hold other letters too");
    warn(warning.help("set `ignore_case` in judge.toml if the case of none of them matters"), forgiving);
    false
}
