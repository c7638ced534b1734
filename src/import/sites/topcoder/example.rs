//! One example: its arguments, a label such as `Returns:`, and its answer.
//!
//! Each value is read as the type that the signature gives it, so line breaks and separators need not be trusted.

use std::ops::Range;

use super::literal::{Flaw, LiteralCursor, is_comma, is_quote};
use super::words::{self, Words, is_bullet, is_colon, is_name_char};
use crate::model::{Param, Signature, Type, Value};

/// An argument or an answer, and the bytes that it was read from.
#[derive(Debug)]
pub struct Spanned {
    pub value: Value,
    pub span: Range<usize>,
    /// What follows it by a setter's slip, as in `{1, 2}}`. Such slips are in the originals.
    pub litter: Range<usize>,
}

impl Spanned {
    fn read(cursor: &mut LiteralCursor, ty: &Type, name: &str) -> Result<Self, Flaw> {
        let start = cursor.at;
        let value = cursor.value(ty).map_err(|flaw| cannot_read(name, flaw))?;
        let end = cursor.at;
        if matches!(ty, Type::Array(_)) {
            cursor.take_while(|c| matches!(c, '}' | '`'));
        }
        Ok(Self { value, span: start..end, litter: end..cursor.at })
    }
}

fn cannot_read(name: &str, flaw: Flaw) -> Flaw {
    Flaw { message: format!("cannot read {name}: {}", flaw.message), ..flaw }
}

/// An example as it is written.
#[derive(Debug)]
pub struct Written<'a> {
    pub args: Vec<Spanned>,
    pub answer: Spanned,
    /// What stands before the answer, if that is no word that we know.
    pub foreign_label: Option<&'a str>,
    pub span: Range<usize>,
}

/// Reads the arguments, each of which may follow its name.
pub fn arguments(cursor: &mut LiteralCursor, params: &[Param]) -> Result<Vec<Spanned>, Flaw> {
    skip_layout(cursor);
    take_label(cursor, words::INPUT);
    let mut values = Vec::new();
    for param in params {
        if !values.is_empty() {
            cursor.take(is_comma);
        }
        skip_layout(cursor);
        if cursor.rest().strip_prefix(&param.name).is_some_and(|rest| !rest.starts_with(is_name_char)) {
            cursor.at += param.name.len();
            cursor.skip_space();
            cursor.take(|c| is_colon(c) || c == '=');
            cursor.skip_space();
        }
        values.push(Spanned::read(cursor, &param.ty, &format!("`{}`", param.name))?);
    }
    Ok(values)
}

pub fn read<'a>(mut cursor: LiteralCursor<'a>, signature: &Signature) -> Result<Written<'a>, Flaw> {
    let start = cursor.at;
    let args = arguments(&mut cursor, &signature.params)?;
    let foreign_label = answer_label(&mut cursor, &signature.method)?;
    let answer = Spanned::read(&mut cursor, &signature.returns, "the answer")?;
    cursor.take(|c| ".;。".contains(c));
    if !ends_answer(cursor, &answer.value) {
        return Err(cannot_read("the answer", cursor.expected("the end of the line")));
    }
    Ok(Written { args, answer, foreign_label, span: start..cursor.at })
}

/// Steps over white space, spacers, and bullets at the starts of lines.
fn skip_layout(cursor: &mut LiteralCursor) {
    while cursor.take_while(char::is_whitespace).contains('\n') {
        let (mut spacer, mut bullet) = (*cursor, *cursor);
        if words::is_spacer(spacer.take_while(|c| c != '\n' && !c.is_ascii_alphanumeric()))
            && spacer.rest().starts_with('\n')
        {
            *cursor = spacer;
        } else if bullet.take(is_bullet).is_some() && bullet.take(|c| c == ' ' || c == '\t').is_some() {
            *cursor = bullet;
        }
    }
}

fn take_label(cursor: &mut LiteralCursor, label: Words) -> bool {
    let Some(rest) = words::after(label, cursor.rest()).filter(|rest| !rest.starts_with(is_name_char)) else {
        return false;
    };
    cursor.at = cursor.text.len() - rest.trim_start_matches(' ').len();
    cursor.take(is_colon);
    true
}

/// Steps over `Returns:` or `count would return:`, or else over a translation of it, which it gives back.
fn answer_label<'a>(cursor: &mut LiteralCursor<'a>, method: &str) -> Result<Option<&'a str>, Flaw> {
    const LONGEST: usize = 40;
    cursor.take(|c| is_comma(c) || c == '.');
    skip_layout(cursor);
    let start = *cursor;
    for lead in [&["the method", "method", method][..], &["would", "should", "will"]] {
        if let Some(rest) = words::after(lead, cursor.rest()).filter(|rest| rest.starts_with(' ')) {
            cursor.at = cursor.text.len() - rest.trim_start().len();
        }
    }
    if take_label(cursor, words::RETURNS) {
        // Greed has both `output` and `Returns`.
        cursor.skip_space();
        take_label(cursor, words::RETURNS);
        cursor.skip_space();
        return Ok(None);
    }
    *cursor = start;
    let label = cursor.take_while(|c| c.is_alphabetic() || c == ' ' || c == '\u{a0}');
    if label.is_empty() || label.len() > LONGEST || cursor.take(is_colon).is_none() {
        return Err(start.expected("`Returns:` after the last argument"));
    }
    cursor.skip_space();
    Ok(Some(label))
}

/// Whether what follows an answer on its line is surely no part of it, as `000` is of `1 000`.
fn ends_answer(mut cursor: LiteralCursor, answer: &Value) -> bool {
    const REACH: usize = 400;
    let is_spaced = !cursor.take_while(|c| c.is_whitespace() && c != '\n').is_empty();
    let rest = cursor.rest();
    let line = rest[..rest.floor_char_boundary(REACH)].lines().next().unwrap_or_default();
    let starts_prose = line.starts_with(|c: char| c.is_alphabetic() && !c.is_ascii_lowercase());
    match answer {
        _ if line.is_empty() => true,
        Value::Array(_) => starts_prose || line.starts_with('{'),
        Value::Str(_) | Value::Char(_) => starts_prose && !line.contains(is_quote),
        _ => (is_spaced && starts_prose) || line.starts_with(['{', '"']),
    }
}
