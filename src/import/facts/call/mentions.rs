//! A fact once for each way in which its symbols can mean the arguments.
//!
//! `Node.val` is the values of each list and tree, and `edges[i][j]` is each column. In what comes out, a variable has
//! its holder's name, and a column is an array of its own: both `u_i` and `edges[i][0]` are `u[i]`.

use super::slots::{Holder, Holders, Level};
use crate::import::english::InputFact;
use crate::import::maths::{Expression, Referent, Variable};
use crate::import::tokens::NODES;

const MAX_INSTANCES: usize = 64;

pub fn instances(fact: &InputFact, holders: &Holders) -> Option<Vec<InputFact>> {
    let mut mentions = Vec::new();
    collect(fact.expr()?, &mut mentions);
    let mut readings: Vec<Vec<(&Expression, Variable)>> = vec![Vec::new()];
    for mention in mentions {
        let meanings = meanings(mention, holders);
        if meanings.is_empty() && mention.as_variable().is_some() {
            continue;
        }
        let extended = readings.iter().flat_map(|reading| {
            let beside: Vec<&Variable> =
                meanings.iter().filter(|it| stands_beside(it, reading, holders)).collect();
            let fitting = if meanings.len() == 1 { vec![&meanings[0]] } else { beside };
            fitting
                .into_iter()
                .map(move |meaning| [reading.as_slice(), &[(mention, meaning.clone())]].concat())
        });
        readings = extended.take(MAX_INSTANCES + 1).collect();
        if readings.is_empty() || readings.len() > MAX_INSTANCES {
            return None;
        }
    }
    Some(readings.iter().map(|reading| fact.map(|expr| substituted(expr, reading))).collect())
}

fn collect<'a>(expr: &'a Expression, mentions: &mut Vec<&'a Expression>) {
    match expr {
        Expression::Variable(_) | Expression::Noun(_) if mentions.contains(&expr) => {}
        Expression::Variable(_) | Expression::Noun(_) => mentions.push(expr),
        _ => expr.children().iter().for_each(|child| collect(child, mentions)),
    }
}

fn substituted(expr: &Expression, reading: &[(&Expression, Variable)]) -> Expression {
    match reading.iter().find(|(mention, _)| *mention == expr) {
        Some((_, meaning)) => Expression::Variable(meaning.clone()),
        None => expr.map(|child| substituted(child, reading)),
    }
}

/// Two arrays may both have a `u` and a `v`, and then `u != v` is about each array by itself.
fn stands_beside(meaning: &Variable, reading: &[(&Expression, Variable)], holders: &Holders) -> bool {
    let array = |it: &Variable| holders.named(&it.name).filter(|it| holders.is_column(it))?.parent;
    let mut others = reading.iter().filter_map(|(_, other)| array(other));
    array(meaning).is_none_or(|own| others.all(|other| other == own))
}

fn meanings(mention: &Expression, holders: &Holders) -> Vec<Variable> {
    let whole = |holder: &Holder| Variable { name: holder.name.clone(), indices: Vec::new() };
    let with = |level: fn(&Level) -> bool| -> Vec<Variable> {
        let has_level = |holder: &&Holder| holder.levels().iter().any(level);
        holders.0.iter().filter(has_level).map(whole).collect()
    };
    let only = |all: Vec<Variable>| if all.len() == 1 { all } else { Vec::new() };
    match mention {
        Expression::Variable(variable) => of_variable(variable, holders),
        Expression::Noun(Referent::AllTexts) => with(|level| *level == Level::Text),
        Expression::Noun(Referent::Text) => only(with(|level| *level == Level::Text)),
        Expression::Noun(Referent::Values) => only(with(|level| matches!(level, Level::Array | Level::Rows))),
        _ => Vec::new(),
    }
}

fn of_variable(mention: &Variable, holders: &Holders) -> Vec<Variable> {
    let called = |holder: &Holder, indices: &[Expression]| Variable {
        name: holder.name.clone(),
        indices: indices.to_vec(),
    };
    let (columns, parameters): (Vec<&Holder>, Vec<&Holder>) =
        holders.0.iter().partition(|it| holders.is_column(it));
    let mut meanings = Vec::new();
    for holder in parameters.iter().filter(|holder| holder.symbol.name == mention.name) {
        let own_columns = holders.id(&holder.name).map(|id| holders.children(id)).unwrap_or_default();
        match &mention.indices[..] {
            [row, column, rest @ ..] if holder.ty.is_none() => {
                let picked = own_columns
                    .iter()
                    .zip(0..)
                    .filter(|(_, at)| column.as_int().map_or(column.as_name().is_some(), |it| it == *at));
                meanings.extend(
                    picked.map(|(column, _)| called(column, &[std::slice::from_ref(row), rest].concat())),
                );
            }
            // The parameter `k` is not the column `k_i`.
            [_, ..] if holder.levels().len() == 1 && holder.ty.is_some() => {}
            indices => meanings.push(called(holder, indices)),
        }
    }
    if meanings.is_empty() {
        meanings = of_column(mention, &columns);
    }
    if meanings.is_empty() && [NODES, "tree", "list"].contains(&mention.name.as_str()) {
        for holder in parameters.iter().filter(|holder| holder.has_nodes()) {
            // In an array of lists, the nodes lie one level further down.
            let outer = (2..holder.levels().len()).map(|_| Expression::name("j"));
            meanings.push(called(holder, &outer.chain(mention.indices.iter().cloned()).collect::<Vec<_>>()));
        }
    }
    meanings
}

/// Those with the same subscript, or else all of that name.
fn of_column(mention: &Variable, columns: &[&Holder]) -> Vec<Variable> {
    let mut namesakes: Vec<&&Holder> = columns.iter().filter(|it| it.symbol.name == mention.name).collect();
    if namesakes.iter().any(|column| column.symbol == *mention) {
        namesakes.retain(|column| column.symbol == *mention);
    }
    let meaning = |column: &&Holder| {
        let has_row = !mention.indices.is_empty() && !column.symbol.indices.is_empty();
        let row = if has_row { Vec::new() } else { vec![Expression::name("i")] };
        Variable { name: column.name.clone(), indices: [row, mention.indices.clone()].concat() }
    };
    namesakes.into_iter().map(meaning).collect()
}
