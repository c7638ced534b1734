//! What an entry of `[problems.X.expect]` declares: verdicts, a score, or both.

use toml::de::DeValue;

use crate::diag::Diagnostic;
use crate::load::document::{Reported, TomlNode, TomlReader};
use crate::model::{Demand, Expectation, Problem, SCORE_TOLERANCE, Verdict, WantedScore, parse_points};

/// The problem's groups must have been read.
pub fn read(reader: &mut TomlReader, node: &TomlNode, problem: &Problem) -> Result<Expectation, Reported> {
    let DeValue::Table(table) = node.get_ref() else {
        return read_verdicts(reader, node).map(Expectation::any_of);
    };
    reader.only(table, "key", &["score", "verdict"])?;
    let verdicts = reader.optional(table, "verdict", read_verdicts);
    let score = reader.optional(table, "score", |reader, node| read_score(reader, node, problem));
    match (verdicts?, score?) {
        (Some(verdicts), None) => Ok(Expectation::any_of(verdicts)),
        (None, Some(wanted)) => Ok(Expectation(vec![Demand::of_score(wanted)])),
        (Some(verdicts), Some(wanted)) => {
            let mut expectation = Expectation::any_of(verdicts);
            let permitted = expectation.0[0].permitted.clone();
            expectation.0.push(Demand { permitted, ..Demand::of_score(wanted) });
            Ok(expectation)
        }
        (None, None) => Err(reader.fail(node.span(), "expected a `score` or a `verdict`")),
    }
}

fn read_verdicts(reader: &mut TomlReader, node: &TomlNode) -> Result<Vec<Verdict>, Reported> {
    let declarable =
        Verdict::ALL.into_iter().filter(|v| !matches!(v, Verdict::Skipped | Verdict::JudgeError));
    let mut verdicts = Vec::new();
    for code in reader.strings(node)? {
        let Some(verdict) = declarable.clone().find(|verdict| code.parse() == Ok(*verdict)) else {
            let unknown =
                Diagnostic::error(format!("`{code}` is no verdict that a solution can be meant to get"));
            return Err(reader.report(node.span(), unknown.suggest(&code, declarable.map(Verdict::code))));
        };
        verdicts.push(verdict);
    }
    if verdicts.is_empty() {
        return Err(reader.fail(node.span(), "expected at least one verdict"));
    }
    Ok(verdicts)
}

fn read_score(reader: &mut TomlReader, node: &TomlNode, problem: &Problem) -> Result<WantedScore, Reported> {
    let (least, most) = match node.get_ref().as_array().map(|items| &items[..]) {
        None => (node, node),
        Some([least, most]) => (least, most),
        Some(_) => return Err(reader.fail(node.span(), "expected a score, or `[least, most]`")),
    };
    let (least, most) = (reader.parsed(least, parse_points)?, reader.parsed(most, parse_points)?);
    if least > most {
        return Err(reader.fail(node.span(), "the least score comes first"));
    }
    if let Some(max) = problem.scoring.as_ref().and_then(|scoring| scoring.whole.max)
        && least > max + SCORE_TOLERANCE
    {
        // It is still judged, and misses its score.
        reader.report(node.span(), Diagnostic::warning(format!("the groups are worth only {max} in all")));
    }
    Ok(WantedScore::Between(least, most))
}
