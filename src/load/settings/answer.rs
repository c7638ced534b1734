//! The keys that say what a call's answer is: `mutates` and `order`.
//!
//! A key that the signature gives no meaning to is an error, since its author counts on it to do something.

use toml::de::DeTable;

use super::setting;
use crate::load::document::TomlReader;
use crate::model::{AnswerOrder, Interface, Problem, Signature, Type};

/// Adds them to a problem whose signature, if it has one, is settled.
pub fn read(reader: &mut TomlReader, table: &DeTable, problem: &mut Problem) {
    if let Some(signature) = setting(reader, table, "mutates", |name| mutating(problem, name)) {
        problem.interface = Interface::Call(signature);
    }
    if let Some(order) = setting(reader, table, "order", |text| order(problem, text)) {
        problem.comparison.order = order;
    }
    problem.comparison.is_leetcodes = problem.interface.signature().is_some_and(|own| !own.is_topcoders());
}

fn mutating(problem: &Problem, name: &str) -> Result<Signature, String> {
    if problem.has_built_in {
        return Err(format!("{} is built in, and returns its answer", problem.name));
    }
    signature_for("mutates", problem)?.clone().mutating(name)
}

fn order(problem: &Problem, text: &str) -> Result<AnswerOrder, String> {
    let (order, needed) = match text {
        "exact" => return Ok(AnswerOrder::Exact),
        "any" => (AnswerOrder::Any, "an array or a list"),
        "any-nested" => (AnswerOrder::AnyNested, "an array of arrays"),
        _ => return Err("expected `exact`, `any` or `any-nested`".to_owned()),
    };
    let has_levels =
        |ty: &Type| (0..order.free_levels()).try_fold(ty, |ty, _| ty.sequence_element()).is_some();
    if signature_for("order", problem)?.answer_types().any(has_levels) {
        Ok(order)
    } else {
        Err(format!("`{text}` needs an answer that is {needed}"))
    }
}

fn signature_for<'a>(key: &str, problem: &'a Problem) -> Result<&'a Signature, String> {
    problem.interface.signature().ok_or_else(|| format!("`{key}` needs the problem's `signature`"))
}
