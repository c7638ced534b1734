//! The TeX of a formula, from whichever markup a page keeps it in.
//!
//! A page as the server sends it has the author's TeX in an element of its own. One that a browser saved has
//! what KaTeX or MathJax made of it: glyphs laid out for the eye, in which `10^5` reads `105`. Those are never
//! read. Beside them both libraries keep the source, or else MathML for screen readers.

use super::tree::{PageElement, PageNode};

/// Stands for a picture, which may be a formula. No reader of constraints knows this command.
pub const PICTURE: &str = r"\picture";

/// Marks what cannot be read with certainty. No reader of constraints knows this command either.
pub fn ambiguous(text: &str) -> String {
    format!(r"\ambiguous{{{text}}}")
}

/// The element's TeX, if it is a formula.
pub fn tex_of(element: &PageElement) -> Option<String> {
    if is_mathjax_source(element) {
        return Some(element.text());
    }
    if is_rendered(element) {
        return Some(rendered_tex(element));
    }
    let is_source = element.name == "var" || element.has_class("math");
    if !is_source && !element.has_class("tex-span") {
        return None;
    }
    if element.descendants().any(|inner| is_rendered(inner) || is_mathjax_source(inner)) {
        return None;
    }
    if is_source {
        return Some(without_delimiters(&with_scripts(element, str::to_owned)).to_owned());
    }
    Some(with_scripts(element, from_unicode))
}

/// MathJax 2 keeps a formula's source in a script, after what it rendered.
pub fn is_mathjax_source(element: &PageElement) -> bool {
    element.name == "script" && element.attribute("type").is_some_and(|kind| kind.starts_with("math/tex"))
}

/// Whether this is what a maths library made of a formula.
pub fn is_rendered(element: &PageElement) -> bool {
    let is_library_class =
        |class: &str| ["katex", "MJXc-display"].contains(&class) || class.starts_with("MathJax");
    matches!(element.name.as_str(), "math" | "mjx-container") || element.classes().any(is_library_class)
}

fn rendered_tex(element: &PageElement) -> String {
    let is_tex = |inner: &&PageElement| inner.attribute("encoding") == Some("application/x-tex");
    if let Some(annotation) = element.descendants().find(is_tex) {
        return annotation.text();
    }
    if element.name == "math" {
        return from_mathml(element);
    }
    element.find("math").map_or_else(|| ambiguous(element.text().trim()), from_mathml)
}

fn without_delimiters(tex: &str) -> &str {
    let tex = tex.trim();
    let pairs = [(r"\(", r"\)"), (r"\[", r"\]"), ("$$", "$$"), ("$", "$")];
    pairs.iter().find_map(|(open, close)| tex.strip_prefix(open)?.strip_suffix(close)).unwrap_or(tex)
}

/// The element's text, with `<sup>` and `<sub>` as TeX writes them.
fn with_scripts(element: &PageElement, spell: fn(&str) -> String) -> String {
    let mut tex = String::new();
    for child in &element.children {
        let piece = match child {
            PageNode::Text { text, .. } => spell(text),
            PageNode::Element(inner) => match inner.name.as_str() {
                "sup" => format!("^{{{}}}", with_scripts(inner, spell).trim()),
                "sub" => format!("_{{{}}}", with_scripts(inner, spell).trim()),
                "img" => PICTURE.to_owned(),
                _ => with_scripts(inner, spell),
            },
        };
        append(&mut tex, &piece);
    }
    tex
}

/// Appends TeX to TeX, keeping a letter from running into a command before it.
pub fn append(tex: &mut String, more: &str) {
    const LONGEST_COMMAND: usize = 20;
    let letters = tex.bytes().rev().take(LONGEST_COMMAND).take_while(u8::is_ascii_alphabetic).count();
    let ends_with_command = letters > 0 && tex[..tex.len() - letters].ends_with('\\');
    if ends_with_command && more.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        tex.push(' ');
    }
    tex.push_str(more);
}

/// The TeX for a formula's characters as they are shown.
pub fn from_unicode(text: &str) -> String {
    let mut tex = String::new();
    let mut previous = ' ';
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let groups_digits = previous.is_ascii_digit() && chars.peek().is_some_and(char::is_ascii_digit);
        match command_for(c) {
            Some(command) => append(&mut tex, command),
            None if c.is_whitespace() && groups_digits => tex.push_str(r"\,"),
            None if c.is_whitespace() => tex.push(' '),
            None => append(&mut tex, c.encode_utf8(&mut [0; 4])),
        }
        previous = c;
    }
    tex
}

fn command_for(c: char) -> Option<&'static str> {
    let command = match c {
        '≤' | '≦' | '⩽' => r"\le",
        '≥' | '≧' | '⩾' => r"\ge",
        '≠' => r"\ne",
        '·' | '⋅' => r"\cdot",
        '×' => r"\times",
        '−' | '–' => "-",
        '∗' => "*",
        '∣' => "|",
        '′' => "'",
        '…' => r"\ldots",
        '⋯' => r"\cdots",
        '⋮' => r"\vdots",
        '∑' => r"\sum",
        '∈' => r"\in",
        '{' => r"\{",
        '}' => r"\}",
        '$' => r"\$",
        '\\' => r"\backslash",
        // Marks that take no room: a zero-width space, and MathML's invisible operators.
        '\u{200b}' | '\u{2061}'..='\u{2064}' => "",
        _ => return None,
    };
    Some(command)
}

fn from_mathml(element: &PageElement) -> String {
    let parts: Vec<_> = element.child_elements().map(from_mathml).collect();
    let is_word = |text: &str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    match (element.name.as_str(), parts.as_slice()) {
        ("mtext", []) if !element.text().trim().is_empty() => format!(r"\text{{{}}}", element.text()),
        ("mi" | "mo", []) if is_word(&element.text()) => format!(r"\mathrm{{{}}}", element.text()),
        ("mi" | "mn" | "mo" | "mtext", []) => from_unicode(&element.text()),
        ("mspace", []) => r"\,".to_owned(),
        ("msup", [base, raised]) => format!("{base}^{{{raised}}}"),
        ("msub" | "munder", [base, lowered]) => format!("{base}_{{{lowered}}}"),
        ("msubsup" | "munderover", [base, lowered, raised]) => format!("{base}_{{{lowered}}}^{{{raised}}}"),
        ("mfrac", [above, below]) if element.attributes.is_empty() => format!(r"\frac{{{above}}}{{{below}}}"),
        ("math" | "mrow" | "mstyle" | "mpadded" | "semantics" | "mi" | "mo", _) => joined(&parts),
        _ => ambiguous(&joined(&parts)),
    }
}

fn joined(parts: &[String]) -> String {
    let mut tex = String::new();
    for part in parts {
        append(&mut tex, part);
    }
    tex
}
