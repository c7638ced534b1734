//! One spelling for the words and symbols that mean the same, so that a pattern need name only that one.

/// Each row's first word stands for the others.
#[rustfmt::skip]
const WORDS: &[&[&str]] = &[
    &["a", "an"],
    &["be", "is", "are", "being", "was", "were"],
    &["will", "must", "shall", "should"],
    &["do", "does"],
    &["have", "has", "having"],
    &["contain", "containing", "include"],
    &["consist", "consisting", "composed", "comprised"],
    &["follow", "following"],
    &["describe", "describing"],
    &["denote", "denoting", "represent", "representing", "indicate", "indicating", "mean", "meaning"],
    &["satisfy", "satisfies", "satisfying"],
    &["exceed", "exceeding"],
    &["form", "forming"],
    &["connect", "connecting", "join"],
    &["appear", "occur"],
    &["guaranteed", "guarantee", "guranteed", "garanteed"],
    &["each", "every"],
    &["this", "these", "those"],
    &["its", "their"],
    &["distinct", "different", "unique"],
    &["same", "identical"],
    &["greater", "larger", "bigger", "more", "longer"],
    &["less", "smaller", "fewer", "shorter"],
    &["character", "char", "symbol"],
    &["element", "entry", "entries"],
    &["english", "latin"],
    &["lowercase", "small"],
    &["uppercase", "capital"],
    &["vertex", "vertices", "vertexes", "node"],
    &["city", "cities"],
    &["property", "properties"],
    &["query", "queries"],
    &["index", "indices", "indexes"],
    &["zero", "zeroes"],
    &["parenthesis", "parentheses"],
    &["case", "testcase"],
    &["increasing", "ascending"],
    &["decreasing", "descending"],
    &["undirected", "bidirectional"],
    &["always"],
    &["besides"],
    &["inclusive", "inclusively"],
    &["respectively", "correspondingly", "accordingly"],
];

/// The same for symbols and TeX commands. Patterns use `|`, `?`, `*` and `/` themselves.
#[rustfmt::skip]
const SYMBOLS: &[&[&str]] = &[
    &["<=", "≤", "≦", "⩽", r"\le", r"\leq", r"\leqq", r"\leqslant"],
    &[">=", "≥", "≧", "⩾", r"\ge", r"\geq", r"\geqq", r"\geqslant"],
    &["<", "＜", r"\lt"],
    &[">", "＞", r"\gt"],
    &["=", "=="],
    &["!=", "≠", r"\ne", r"\neq"],
    &["×", "*", "·", "⋅", r"\times", r"\cdot", r"\ast"],
    &["÷", "/", r"\div"],
    &["-", "−", "–"],
    &["‖", "|", r"\vert", r"\lvert", r"\rvert", r"\mid"],
    &["...", "..", "....", "…", "⋯", "⋮", "‥", r"\dots", r"\ldots", r"\cdots", r"\vdots", r"\ddots", r"\dotsc", r"\dotsb"],
    &["∈", r"\in"],
    &["≡", r"\equiv"],
    &["⇒", r"\Rightarrow", r"\implies", r"\Longrightarrow"],
    &["∑", "Σ", r"\sum", r"\Sigma"],
    &["⌊", r"\lfloor"],
    &["⌋", r"\rfloor"],
    &["⌈", r"\lceil"],
    &["⌉", r"\rceil"],
    &[r"\{", r"\lbrace"],
    &[r"\}", r"\rbrace"],
    &["[", r"\lbrack"],
    &["]", r"\rbrack"],
    &["(", "（"],
    &[")", "）"],
    &[",", "，"],
    &[r"\frac", r"\dfrac", r"\tfrac"],
    &["mod", "%", r"\%", r"\mod", r"\bmod"],
    &["\"", "“", "”", "«", "»", "'", "‘", "’"],
];

/// The word in lower case and in the singular, or its synonym.
pub fn of_word(word: &str) -> String {
    let word = word.to_lowercase();
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u', 'i']));
    let stem = stem.unwrap_or(&word);
    let row = WORDS.iter().find(|row| row.iter().any(|it| *it == word || *it == stem));
    row.map_or(stem, |row| row[0]).to_owned()
}

pub fn of_symbol(symbol: &str) -> &str {
    SYMBOLS.iter().find(|row| row.contains(&symbol)).map_or(symbol, |row| row[0])
}
