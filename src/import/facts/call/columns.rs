//! Arrays whose rows are a few values with a meaning each, as in `edges[i] = [u_i, v_i, w_i]`.

use crate::import::maths::{Expression, Variable, variable};
use crate::import::tokens::{ProseToken, TokenCursor, parse};
use crate::model::{Signature, Type, Value};
use crate::schema::is_plain_name;

/// A wider row is a row of a grid.
const MAX_COLUMNS: usize = 8;

#[derive(Debug, Clone)]
pub struct Columns {
    pub array: String,
    pub columns: Vec<Column>,
}

#[derive(Debug, Clone)]
pub struct Column {
    /// One that nothing else in the description has.
    pub name: String,
    pub symbol: Variable,
}

/// Of each parameter whose rows the statement spells out in one way only, or picks from by number, if the examples agree.
pub fn find(signature: &Signature, sentences: &[Vec<ProseToken>], examples: &[Vec<Value>]) -> Vec<Columns> {
    let mut taken: Vec<String> =
        signature.layout().fields().into_iter().map(|(name, _)| name.clone()).collect();
    let mut found = Vec::new();
    for (at, param) in signature.params.iter().enumerate() {
        let cell = param.ty.item().and_then(Type::item);
        let rows = examples.iter().flat_map(|args| argument(signature, args, at).elements().into_owned());
        let widths: Vec<Option<usize>> = rows.map(|row| row.length()).collect();
        let (Some(Type::Int | Type::Long | Type::Double | Type::String | Type::Char), Some(symbols)) =
            (cell, symbols(&param.name, sentences, widths.first().copied().flatten()))
        else {
            continue;
        };
        if widths.iter().any(|width| *width != Some(symbols.len()))
            || !(2..=MAX_COLUMNS).contains(&symbols.len())
        {
            continue;
        }
        let mut columns = Vec::new();
        for (position, symbol) in symbols.into_iter().enumerate() {
            let names = [
                symbol.name.clone(),
                format!("{}_{}", param.name, symbol.name),
                format!("{}_{position}", param.name),
            ];
            let name = names
                .into_iter()
                .find(|name| is_plain_name(name) && !taken.contains(name))
                .unwrap_or_default();
            taken.push(name.clone());
            columns.push(Column { name, symbol });
        }
        found.push(Columns { array: param.name.clone(), columns });
    }
    found
}

/// A function's argument, or a constructor's.
fn argument(signature: &Signature, args: &[Value], at: usize) -> Value {
    if signature.is_class() { args[1].elements()[0].elements()[at].clone() } else { args[at].clone() }
}

fn symbols(array: &str, sentences: &[Vec<ProseToken>], width: Option<usize>) -> Option<Vec<Variable>> {
    let mut spellings = everywhere(sentences, |cursor| spelled_row(cursor, array));
    if spellings.is_empty() {
        // `points[i][0]` and `points[i].length == 2`, with no names.
        let width = width?;
        let is_stated = everywhere(sentences, |cursor| stated_width(cursor, array)).contains(&width);
        let is_picked = !everywhere(sentences, |cursor| picked_column(cursor, array)).is_empty();
        let unnamed = |position: usize| Variable { name: position.to_string(), indices: Vec::new() };
        return (is_stated && is_picked).then(|| (0..width).map(unnamed).collect());
    }
    let first = spellings.swap_remove(0)?;
    let is_alike =
        |other: &Option<Vec<Variable>>| other.as_ref().is_some_and(|other| other.len() == first.len());
    spellings.iter().all(is_alike).then_some(first)
}

/// What a rule gives at each place of each sentence.
fn everywhere<T>(sentences: &[Vec<ProseToken>], rule: impl Fn(&mut TokenCursor) -> Option<T>) -> Vec<T> {
    let places = sentences.iter().flat_map(|tokens| (0..tokens.len()).map(move |at| &tokens[at..]));
    places.filter_map(|tokens| parse(tokens, &rule)).collect()
}

/// Takes `array[i]`, and gives any further subscripts.
fn row_of(cursor: &mut TokenCursor, array: &str) -> Option<Vec<Expression>> {
    cursor.peek().filter(|token| token.text == array)?;
    let row = variable(cursor)?;
    row.indices.first()?.as_name()?;
    Some(row.indices[1..].to_vec())
}

/// The names in `array[i] = [a, b]`. The inner `None` is for a row that holds something else, as `[1, l, r]` does.
fn spelled_row(cursor: &mut TokenCursor, array: &str) -> Option<Option<Vec<Variable>>> {
    row_of(cursor, array).filter(Vec::is_empty)?;
    cursor.eat("= [|(")?;
    Some(cursor.between(",?", "]|)", |cursor| cursor.list(",", variable)))
}

fn stated_width(cursor: &mut TokenCursor, array: &str) -> Option<usize> {
    row_of(cursor, array).filter(Vec::is_empty)?;
    cursor.eat(".length =")?;
    cursor.take_any()?.text.parse().ok()
}

fn picked_column(cursor: &mut TokenCursor, array: &str) -> Option<i128> {
    row_of(cursor, array)?.first()?.as_int()
}
