//! What a task says of the answers that it accepts: how close, in which order, and whether there are several.
//!
//! A forgiven order lets more answers pass, so it is set only where a sentence about the answer says so.

use std::sync::LazyLock;

use regex::Regex;

use crate::diag::Diagnostic;
use crate::import::statement::{Acceptance, needs_a_checker};
use crate::model::{Signature, Type};

/// What the site allows a real number, unless the statement says otherwise.
const TOLERANCE: f64 = 1e-5;

fn phrases(patterns: &[&str]) -> Regex {
    Regex::new(&patterns.join("|").replace(r"\b", r"(?-u:\b)")).expect("valid")
}

pub struct TaskWords {
    sentences: Vec<String>,
    /// Of the examples. They mostly tell of one input, so only a few phrases count in them.
    explanations: Vec<String>,
}

impl TaskWords {
    pub fn new(sentences: &[&str], explanations: &[&str]) -> Self {
        let plain = |texts: &[&str]| texts.iter().map(|text| text.to_lowercase().replace('`', "")).collect();
        Self { sentences: plain(sentences), explanations: plain(explanations) }
    }

    fn say(&self, pattern: &Regex) -> bool {
        self.sentences.iter().any(|sentence| pattern.is_match(sentence))
    }

    fn explain(&self, pattern: &Regex) -> bool {
        self.explanations.iter().any(|sentence| pattern.is_match(sentence))
    }

    /// Why no answer can be compared with an example's, if that is so.
    pub fn own_judge(&self, has_calls: bool) -> Option<&'static str> {
        static CUSTOM: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"^custom (judge|testing)",
                r"^the judge will test",
                r"\breturn (the|its) new length\b",
            ])
        });
        static RANDOM: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(returns?|picks?|generates?|chooses?) an? (uniform(ly)? )?random\b",
                r"\brandomly (picks?|shuffles?)\b",
            ])
        });
        if self.say(&CUSTOM) {
            Some("this problem has a judge of its own")
        } else if has_calls && self.say(&RANDOM) {
            Some("this problem's answers are random, so it has a judge of its own")
        } else {
            None
        }
    }

    pub fn acceptance(&self, signature: &Signature, warnings: &mut Vec<Diagnostic>) -> Acceptance {
        static SEVERAL: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(return|returns|output|print) (just )?(any|either)\b( [^o]| one| of|\.)",
                r"\b(multiple|several|many|more than one)\b.*\b(answers?|solutions?|results?)\b.*\bany\b",
                r"\bany\b.*\b(answer|solution|of them)\b.*\b(will|would) be (accepted|considered (correct|valid))",
            ])
        });
        static ALSO_RIGHT: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\balso (be )?(an? )?(valid|correct|acceptable|accepted) (answer|output)",
                r"\balso be accepted\b",
            ])
        });
        static OF_ERROR: LazyLock<Regex> = LazyLock::new(|| phrases(&[r"\b(error|within)\b"]));
        let has_reals = signature.answer_types().any(|ty| ty.has(&Type::Double));
        let order = self.order(signature, warnings);
        let leaves_choice =
            |sentence: &String| SEVERAL.is_match(sentence) && !(has_reals && OF_ERROR.is_match(sentence));
        // Under a free order, an example's other answer is most likely the same in another order.
        let several_answers = self.sentences.iter().any(leaves_choice)
            || (order.is_none() && !has_reals && self.explain(&ALSO_RIGHT));
        if several_answers {
            warnings.push(needs_a_checker());
        }
        Acceptance {
            tolerance: if has_reals { Some(self.stated_tolerance().unwrap_or(TOLERANCE)) } else { None },
            order,
            several_answers,
            ..Acceptance::default()
        }
    }

    fn stated_tolerance(&self) -> Option<f64> {
        static WITHIN: LazyLock<Regex> =
            LazyLock::new(|| phrases(&[r"\b(?:within|error)\b.*?\b10\^?\{?-([0-9]{1,2})\b"]));
        let exponent = self.sentences.iter().find_map(|sentence| WITHIN.captures(sentence))?;
        format!("1e-{}", &exponent[1]).parse().ok()
    }

    fn order(&self, signature: &Signature, warnings: &mut Vec<Diagnostic>) -> Option<&'static str> {
        static FREE: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(return|returns|returned|answer|output)\b.*\bin (any|an arbitrary|arbitrary|any arbitrary) order\b",
                r"\border\b.*\b(answer|output|result|returned)\b.*\b(does not|doesn't) matter",
            ])
        });
        static FREE_IN_EXAMPLE: LazyLock<Regex> =
            LazyLock::new(|| phrases(&[r"\border of the (answer|output)\b.*\b(does not|doesn't) matter"]));
        // These are about the steps that lead to the answer.
        static OF_STEPS: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(after|by|if you|can) (appl|perform|concatenat|rearrang|remov|us|process|visit|choos)[a-z]*\b.*\border\b",
            ])
        });
        static INNER: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[r"\b(in|within|of) (the lists|each (list|row|array))\b.*\bin any order\b"])
        });
        static SETS: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(return|find|group)\b.*\b(subsets|combinations|triplets|quadruplets|anagrams|groups)\b",
                r"\bgroup (all|the)\b",
            ])
        });
        static SEQUENCES: LazyLock<Regex> = LazyLock::new(|| {
            phrases(&[
                r"\b(permutations?|paths?|pairs?|sorted|increasing|ascending)\b",
                r"\b(combinations?|groups?) \[",
                r"\b(keep|preserv|maintain)[a-z]*\b.*\border\b",
                r"\b(same|relative|original) order\b|\border (of the input|in which|they|that they)\b",
            ])
        });
        static ALL: LazyLock<Regex> =
            LazyLock::new(|| phrases(&[r"\b(return|generate|find) (a list of |an array of )?all\b"]));
        static ORDER: LazyLock<Regex> = LazyLock::new(|| phrases(&[r"\b(order|sorted|ordered)\b"]));
        let items: Vec<&Type> = signature.answer_types().filter_map(Type::item).collect();
        if items.is_empty() {
            return None;
        }
        if self.say(&INNER) && items.iter().any(|item| item.item().is_some()) {
            let warning =
                Diagnostic::warning("only each inner list may be in any order, which `order` cannot say");
            warnings
                .push(warning.help("set the problem's `checker` in judge.toml; until then, order matters"));
            return None;
        }
        let frees_order = |sentence: &String| FREE.is_match(sentence) && !OF_STEPS.is_match(sentence);
        if !self.sentences.iter().any(frees_order) && !self.explain(&FREE_IN_EXAMPLE) {
            if self.say(&ALL) && !self.say(&ORDER) {
                let warning = Diagnostic::warning(
                    "the statement does not say in which order the answer's elements come",
                );
                warnings.push(warning.help("if any will do, set `order = \"any\"` in judge.toml"));
            }
            return None;
        }
        let are_sets =
            items.iter().all(|item| item.item().is_some()) && self.say(&SETS) && !self.say(&SEQUENCES);
        if !are_sets {
            return Some("any");
        }
        let note = Diagnostic::note("took each inner list of the answer for a set, in any order too");
        warnings.push(note.help("if its order matters, set `order = \"any\"` in judge.toml"));
        Some("any-nested")
    }

    /// The argument that a method with no result changes, where the task names one.
    pub fn changed<'a>(&self, signature: &'a Signature) -> Option<&'a str> {
        let is_changed = |name: &&str| {
            let name = name.to_lowercase();
            let wordings =
                [format!("modify {name} in"), format!("inside the array {name}"), format!("{name} in-place")];
            self.sentences.iter().any(|sentence| wordings.iter().any(|wording| sentence.contains(wording)))
        };
        signature
            .params
            .iter()
            .filter(|param| param.ty.element().is_some())
            .map(|param| param.name.as_str())
            .find(is_changed)
    }
}
