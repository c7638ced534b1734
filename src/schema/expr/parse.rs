//! Reads a formula. Operators bind as in Python, with `^` for a power, and comparisons chain as they do there.

use std::ops::Range;
use std::str::FromStr;

use super::{Binding, Expr, Number, OPERATORS, Operator};

/// The words that cannot be the names of a format.
pub const KEYWORDS: [&str; 6] = ["repeat", "either", "in", "and", "or", "not"];

/// Whether a formula can use this as a name, with no other meaning lost.
pub fn is_plain_name(word: &str) -> bool {
    let is_identifier = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_identifier && word != "i" && !KEYWORDS.contains(&word)
}

/// Limits how deep the parser, and everything that walks a formula, recurses.
const MAX_TOKENS: usize = 300;

/// Why some text is no formula.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// The bytes at fault.
    pub span: Range<usize>,
    pub message: String,
}

impl FromStr for Expr {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let mut parser = FormulaParser { text, position: 0, tokens: 0 };
        let expr = parser.formula(Binding::Or)?;
        if parser.peek().is_empty() { Ok(expr) } else { Err(parser.expected("an operator")) }
    }
}

struct FormulaParser<'a> {
    text: &'a str,
    position: usize,
    tokens: usize,
}

impl<'a> FormulaParser<'a> {
    /// A formula whose operators bind at least so tightly.
    fn formula(&mut self, loosest: Binding) -> Result<Expr, SyntaxError> {
        let mut left = self.operand()?;
        while let Some((operator, binding)) = self.operator().filter(|(_, binding)| *binding >= loosest) {
            left = if binding == Binding::Comparison {
                self.comparisons(left)?
            } else {
                self.take()?;
                Expr::binary(operator, left, self.formula(binding.of_operands()[1])?)
            };
        }
        Ok(left)
    }

    /// `a < b <= c` is `a < b and b <= c`.
    fn comparisons(&mut self, mut left: Expr) -> Result<Expr, SyntaxError> {
        let mut links = Vec::new();
        while let Some((operator, Binding::Comparison)) = self.operator() {
            if !links.is_empty() {
                // The middle is written once, but stands twice.
                self.tokens += left.size();
            }
            self.take()?;
            let right = self.formula(Binding::Sum)?;
            links.push(Expr::binary(operator, left, right.clone()));
            left = right;
        }
        Ok(links.into_iter().reduce(|all, link| Expr::binary(Operator::And, all, link)).unwrap_or(left))
    }

    fn operator(&self) -> Option<(Operator, Binding)> {
        let token = self.peek();
        let row =
            OPERATORS.iter().find(|(_, symbol, binding)| *symbol == token && *binding != Binding::Call)?;
        Some((row.0, row.2))
    }

    fn operand(&mut self) -> Result<Expr, SyntaxError> {
        let (token, span) = (self.peek(), self.span());
        let starts_operand = |c: char| is_word_part(c) || "(-\"'".contains(c);
        if !token.starts_with(starts_operand) {
            return Err(self.expected("a number or a name"));
        }
        self.take()?;
        let error = |message: &str| SyntaxError { span, message: message.to_owned() };
        match token.as_bytes() {
            b"(" => {
                let inner = self.formula(Binding::Or)?;
                self.expect(")")?;
                Ok(inner)
            }
            b"-" => Ok(match self.formula(Binding::Sign)? {
                Expr::Number(Number::Int(n)) => Expr::Number(Number::Int(-n)),
                Expr::Number(Number::Float(x)) => Expr::Number(Number::Float(-x)),
                other => Expr::binary(Operator::Subtract, Expr::Number(Number::ZERO), other),
            }),
            // A signature's parameter may have this name.
            b"not" if self.peek().starts_with(|c| is_word_part(c) || c == '(') => {
                Ok(Expr::Call("not".into(), vec![self.formula(Binding::Not)?]))
            }
            [b'"', .., b'"'] | [b'\'', .., b'\''] => Ok(Expr::Text(token[1..token.len() - 1].to_owned())),
            [b'"' | b'\'', ..] => Err(error("this text has no closing quote")),
            [b'0'..=b'9' | b'.', ..] => match (token.parse(), token.parse::<f64>()) {
                (Ok(n), _) => Ok(Expr::Number(Number::Int(n))),
                (_, Ok(x)) if x.is_finite() => Ok(Expr::Number(Number::Float(x))),
                _ => Err(error(&format!("`{token}` is not a number; a product is written `2 * n`"))),
            },
            _ if self.peek() == "(" => self.call(token),
            _ => self.indices(token),
        }
    }

    fn call(&mut self, name: &str) -> Result<Expr, SyntaxError> {
        self.expect("(")?;
        let mut args = vec![self.formula(Binding::Or)?];
        while self.peek() == "," {
            self.take()?;
            args.push(self.formula(Binding::Or)?);
        }
        self.expect(")")?;
        let operator = OPERATORS.iter().find(|row| row.1 == name && row.2 == Binding::Call);
        Ok(match (operator, &args[..]) {
            (Some(&(operator, ..)), [first, others @ ..]) if !others.is_empty() => {
                others.iter().fold(first.clone(), |left, right| Expr::binary(operator, left, right.clone()))
            }
            (_, [Expr::Param(array)]) if name == "len" => Expr::Length(array.clone()),
            _ => Expr::Call(name.to_owned(), args),
        })
    }

    fn indices(&mut self, name: &str) -> Result<Expr, SyntaxError> {
        let mut indices = Vec::new();
        while self.peek() == "[" {
            self.take()?;
            indices.push(self.formula(Binding::Or)?);
            self.expect("]")?;
        }
        Ok(match &indices[..] {
            [] => Expr::Param(name.to_owned()),
            [Expr::Param(index)] if index == "i" => Expr::Element(name.to_owned()),
            _ => Expr::Indexed(name.to_owned(), indices),
        })
    }

    /// The bytes of the next token; none at the end.
    fn span(&self) -> Range<usize> {
        let rest = self.text[self.position..].trim_start();
        let start = self.text.len() - rest.len();
        start..start + token_length(rest)
    }

    fn peek(&self) -> &'a str {
        &self.text[self.span()]
    }

    fn take(&mut self) -> Result<(), SyntaxError> {
        self.tokens += 1;
        if self.tokens > MAX_TOKENS {
            let message = format!("a formula has at most {MAX_TOKENS} names, numbers and signs");
            return Err(SyntaxError { span: self.span(), message });
        }
        self.position = self.span().end;
        Ok(())
    }

    fn expect(&mut self, token: &str) -> Result<(), SyntaxError> {
        if self.peek() == token { self.take() } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, wanted: &str) -> SyntaxError {
        let meant = match self.peek() {
            "=" => Some("=="),
            "≤" | "≦" => Some("<="),
            "≥" | "≧" => Some(">="),
            "≠" => Some("!="),
            "×" | "·" => Some("*"),
            "&" => Some("and"),
            "|" => Some("or"),
            "!" => Some("not"),
            _ => None,
        };
        let message = match (self.peek(), meant) {
            ("", _) => format!("expected {wanted}, but the formula ends"),
            (found, None) => format!("expected {wanted}, found `{found}`"),
            (found, Some(meant)) => format!("expected {wanted}, found `{found}`; did you mean `{meant}`?"),
        };
        SyntaxError { span: self.span(), message }
    }
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.')
}

fn token_length(text: &str) -> usize {
    let word_length = |text: &str| text.find(|c| !is_word_part(c)).unwrap_or(text.len());
    match text.chars().next() {
        None => 0,
        Some(quote @ ('"' | '\'')) => text[1..].find(quote).map_or(1, |inside| inside + 2),
        Some('<' | '>' | '=' | '!') if text[1..].starts_with('=') => 2,
        Some(first) if is_word_part(first) => {
            let (word, rest) = text.split_at(word_length(text));
            let is_mantissa = first.is_ascii_digit() && word.ends_with('e');
            match rest.strip_prefix(['-', '+']) {
                Some(exponent) if is_mantissa => word.len() + 1 + word_length(exponent),
                _ => word.len(),
            }
        }
        Some(other) => other.len_utf8(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_reads_back() {
        for text in [
            "n * (n - 1) / 2",
            "10 - (n - len(a))",
            "max(a[i], -3) + i",
            "1e-7 * 0.0 + n / 2",
            "(-2) ^ 2 ^ n % 3",
            "not (x == 0 and y == 0) or s[i + 1] != \"#\"",
            "(a < b) + sum(abs(g[0][j])) == 1",
        ] {
            assert_eq!(text.parse::<Expr>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn comparisons_chain() {
        assert_eq!("1 <= l < r".parse::<Expr>(), "1 <= l and l < r".parse());
    }

    #[test]
    fn a_broken_formula_is_refused_at_its_place() {
        let nested = format!("{}a{}", "1 < (".repeat(40), ") < 2".repeat(40));
        for text in ["", "n +", "(n", "n m", "1x", "a[0", "'a", &"(".repeat(100_000), &nested] {
            assert!(text.parse::<Expr>().is_err(), "{text}");
        }
        let error = "n % 2 = 0".parse::<Expr>().unwrap_err();
        assert_eq!((error.span, error.message.ends_with("did you mean `==`?")), (6..7, true));
    }
}
