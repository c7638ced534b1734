//! The superscripts that a copy has lost: `1 <= n <= 105` was `10^5`.
//!
//! Each guess is reported. A number with two likely readings is marked, so that its sentence stays unread.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// What stands before a number in doubt. No rule of the grammar takes it.
const DOUBT: &str = r"\ambiguous ";
const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// With `10⁵` as `10^{5}`, and the same for tags that a converter to Markdown left within code.
pub fn with_scripts_marked(text: &str) -> String {
    static RUN: LazyLock<Regex> = LazyLock::new(|| Regex::new("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+").expect("valid"));
    let lowered =
        |c: char| ('0'..='9').zip(RAISED).find(|(_, raised)| *raised == c).map_or('-', |(digit, _)| digit);
    let text = RUN.replace_all(text, |run: &Captures| {
        format!("^{{{}}}", run[0].chars().map(lowered).collect::<String>())
    });
    text.replace("<sup>", "^{").replace("<sub>", "_{").replace("</sup>", "}").replace("</sub>", "}")
}

/// Adds what it guesses to `guesses`, each as it was written and as it is read.
pub fn restored(text: &str, guesses: &mut BTreeSet<(String, String)>) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?<before>[A-Za-z0-9_.]*?)(?<digits>[0-9]+)(?<less> ?- ?1(?-u:\b))?").expect("valid")
    });
    let restore = |found: &Captures| {
        let (digits, less) = (&found["digits"], found.name("less").map_or("", |less| less.as_str()));
        let exponent =
            |base: &str| digits.strip_prefix(base).filter(|rest| !rest.starts_with('0'))?.parse::<u32>().ok();
        let power = match (exponent("10"), exponent("2")) {
            _ if !found["before"].is_empty() => return found[0].to_owned(),
            (Some(exponent @ 2..=18), _) => format!("10^{{{exponent}}}"),
            (_, Some(exponent @ (31 | 32 | 53 | 63))) => format!("2^{{{exponent}}}"),
            (_, Some(exponent @ 10..=64)) if !less.is_empty() => format!("2^{{{exponent}}}"),
            (_, Some(10..=30)) => return format!("{DOUBT}{}", &found[0]),
            _ => return found[0].to_owned(),
        };
        guesses.insert((digits.to_owned(), power.replace(['{', '}'], "")));
        power + less
    };
    NUMBER.replace_all(text, restore).into_owned()
}
