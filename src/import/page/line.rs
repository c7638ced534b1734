//! The text of one block, with all of its maths between single `$` signs.
//!
//! Maths comes as elements, and also as text between `$`, `$$`, `$$$` or `\(` and `\)`. A formula in text may be
//! spread over several nodes, so text waits here until something else follows it.

use std::mem::take;

use super::maths;

#[derive(Debug, Default)]
pub struct BlockText {
    written: String,
    /// Text that has not been searched for maths yet.
    waiting: String,
    ends_with_maths: bool,
}

impl BlockText {
    /// Adds text that may hold maths.
    pub fn push_text(&mut self, text: &str) {
        self.waiting.push_str(text);
    }

    /// Adds text in which a dollar is a dollar.
    pub fn push_literal(&mut self, text: &str) {
        self.flush();
        self.write_literal(text);
    }

    pub fn push_maths(&mut self, tex: &str) {
        self.flush();
        self.write_maths(tex);
    }

    /// Adds a superscript or a subscript that stands outside any formula, as in `10<sup>9</sup>`.
    pub fn push_script(&mut self, mark: char, tex: &str) {
        let base_start = self.waiting.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len();
        let base = self.waiting.split_off(base_start);
        self.push_maths(&format!("{base}{mark}{{{}}}", tex.trim()));
    }

    pub fn finish(mut self) -> String {
        self.flush();
        self.written
    }

    fn flush(&mut self) {
        let waiting = take(&mut self.waiting);
        let mut delimiters = vec![("$$$$$$", "$$$$$$"), ("$$$", "$$$"), (r"\(", r"\)"), (r"\[", r"\]")];
        // Codeforces triples its dollars so that a single one is only a dollar.
        if waiting.matches("$$$").count() < 2 {
            delimiters.extend([("$$", "$$"), ("$", "$")]);
        }
        let mut rest = waiting.as_str();
        while let Some(at) = rest.find(['$', '\\']) {
            self.write_literal(&rest[..at]);
            rest = &rest[at..];
            let Some(position) = delimiters.iter().position(|(open, _)| rest.starts_with(open)) else {
                let escaped = rest.strip_prefix('\\').filter(|after| after.starts_with('$')).unwrap_or(rest);
                self.write_literal(&escaped[..1]);
                rest = &escaped[1..];
                continue;
            };
            let (open, close) = delimiters[position];
            match split_at_close(&rest[open.len()..], close) {
                Some((tex, after)) => {
                    self.write_maths(tex);
                    rest = after;
                }
                // No later one is closed either, and searching for each would take quadratic time.
                None => drop(delimiters.remove(position)),
            }
        }
        self.write_literal(rest);
    }

    fn write_literal(&mut self, text: &str) {
        if !text.is_empty() {
            self.written.push_str(&text.replace('$', r"\$"));
            self.ends_with_maths = false;
        }
    }

    /// A formula that touches the one before joins it, since `$a$$b$` could be read in two ways.
    fn write_maths(&mut self, tex: &str) {
        let tex = tex.split_whitespace().collect::<Vec<_>>().join(" ");
        // What is left of a last `\ ` would escape the closing dollar.
        let tex = tex.trim_end_matches(['\\', ' ']).replace(r"\$", "$").replace('$', r"\$");
        if tex.is_empty() {
            return;
        }
        if self.ends_with_maths {
            self.written.pop();
        } else {
            self.written.push('$');
        }
        maths::append(&mut self.written, &tex);
        self.written.push('$');
        self.ends_with_maths = true;
    }
}

/// A formula up to its closing delimiter, and what follows that.
fn split_at_close<'a>(text: &'a str, close: &str) -> Option<(&'a str, &'a str)> {
    let is_escaped = |at: usize| text[..at].ends_with('\\') && !text[..at].ends_with(r"\\");
    let (at, _) = text.match_indices(close).find(|&(at, _)| !is_escaped(at))?;
    Some((&text[..at], &text[at + close.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_delimiter_becomes_one_dollar() {
        for (written, normal) in [
            (r"an $$$n$$$ for $5 and $$$$$$x \le 1$$$$$$", r"an $n$ for \$5 and $x \le 1$"),
            (r"\(a_i\) and \[b\] and $$ c $$ and $d$", r"$a_i$ and $b$ and $c$ and $d$"),
            (r"$a\ldots$$b$", r"$a\ldots b$"),
            (r"\$1 or $\$2$ or 3$", r"\$1 or $\$2$ or 3\$"),
            (r"a \ b \( c", r"a \ b \( c"),
        ] {
            let mut line = BlockText::default();
            line.push_text(written);
            assert_eq!(line.finish(), normal);
        }
    }
}
