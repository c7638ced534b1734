//! The score that a Kattis validator writes beside its verdict, in `score.txt` or `score_multiplier.txt`.
//!
//! The formats say exactly when each file may be written. One that breaks those rules is the validator's
//! failure, since any reading of it would be a guess.

use super::{Decision, Score, ToolFiles};
use crate::model::{Credit, SCORE_TOLERANCE};
use crate::text::cut_bytes;

const SCORE: &str = "score.txt";
const MULTIPLIER: &str = "score_multiplier.txt";

/// The decision, with the score that was written for a case of so many points.
pub fn with_written_score(
    role: &str,
    decision: Decision,
    files: &ToolFiles,
    credit: Credit,
    points: f64,
) -> Decision {
    if credit == Credit::Ignored || !matches!(decision, Decision::Accept(_) | Decision::Reject(_)) {
        return decision;
    }
    let scored = written_score(files).and_then(|written| apply(decision, written, credit, points));
    scored.unwrap_or_else(|fault| Decision::Broken(format!("the {role} {fault}")))
}

fn written_score(files: &ToolFiles) -> Result<Option<Score>, String> {
    let number = |name: &str, text: &[u8]| {
        let number = str::from_utf8(text).ok().and_then(|text| text.trim().parse::<f64>().ok());
        let unreadable =
            || format!("wrote `{}` in {name}, which is no number", cut_bytes(text.trim_ascii(), 100));
        number.filter(|number| number.is_finite()).ok_or_else(unreadable)
    };
    match (files.feedback(SCORE), files.feedback(MULTIPLIER)) {
        (None, None) => Ok(None),
        (Some(text), None) => Ok(Some(Score::Points(number(SCORE, &text)?))),
        (None, Some(text)) => match number(MULTIPLIER, &text)? {
            share @ 0.0..=1.0 => Ok(Some(Score::Share(share))),
            other => Err(format!("wrote {other} in {MULTIPLIER}, which is not from 0 to 1")),
        },
        (Some(_), Some(_)) => Err(format!("wrote both {SCORE} and {MULTIPLIER}")),
    }
}

/// The error is worded to follow the program's role.
fn apply(
    decision: Decision,
    written: Option<Score>,
    credit: Credit,
    points: f64,
) -> Result<Decision, String> {
    let (said, score) = match (decision, written) {
        (Decision::Accept(said), Some(score)) => (said, score),
        (Decision::Accept(_), None) if credit.requires_score() => {
            return Err(format!("accepted, but wrote no {SCORE}"));
        }
        // Only 2025-09 forbids this, and legacy validators do write a 0.
        (_, Some(_)) if !matches!(credit, Credit::Partial | Credit::Legacy { .. }) => {
            return Err("rejected, and yet wrote a score".into());
        }
        (decision, _) => return Ok(decision),
    };
    let earned = match (credit, score) {
        (Credit::Forbidden, _) => return Err("wrote a score for a case that only passes or fails".into()),
        (Credit::Legacy { .. }, Score::Points(earned)) => earned,
        (_, Score::Points(earned)) if earned < 0.0 => {
            return Err(format!("wrote the negative score {earned}"));
        }
        (Credit::Partial, _) => return Ok(Decision::Scored(score, said)),
        (Credit::Bounded, Score::Share(share)) => share * points,
        (Credit::Bounded, Score::Points(earned)) if earned > points + SCORE_TOLERANCE => {
            return Err(format!("wrote the score {earned} for a case that is worth {points}"));
        }
        (Credit::Bounded, Score::Points(earned)) => earned.min(points),
        (_, Score::Points(earned)) => earned,
        (_, Score::Share(_) | Score::Percent(_)) => {
            return Err(format!("wrote {MULTIPLIER} for a case with no greatest score"));
        }
    };
    Ok(Decision::AcceptFor(earned, said))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::model::Protocol;

    /// What a case of 10 points comes to: its score, or the verdict's initial.
    fn outcome(accepts: bool, written: &[(&str, &str)], credit: Credit) -> String {
        let files = ToolFiles::new(Protocol::Kattis, b"", b"").unwrap();
        for (name, text) in written {
            fs::write(files.path("feedback").join(name), text).unwrap();
        }
        let decision = if accepts { Decision::Accept(None) } else { Decision::reject("") };
        match with_written_score("checker", decision, &files, credit, 10.0) {
            Decision::Accept(_) | Decision::NextPass => "A".into(),
            Decision::AcceptFor(earned, _) => earned.to_string(),
            Decision::Scored(score, _) => format!("{}%", score.share(10.0) * 100.0),
            Decision::Reject(_) => "W".into(),
            Decision::Broken(_) => "J".into(),
        }
    }

    #[test]
    fn each_kind_of_credit_takes_only_its_own_files() {
        use Credit::*;
        let legacy = |is_required| Legacy { is_required };
        let credits = [Ignored, Partial, Forbidden, Bounded, Unbounded, legacy(true), legacy(false)];
        for (accepts, written, outcomes) in [
            (true, &[][..], "A A A A J J A"),
            (false, &[], "W W W W W W W"),
            (true, &[(SCORE, "2.5\n")], "A 25% J 2.5 2.5 2.5 2.5"),
            (true, &[(SCORE, "0")], "A 0% J 0 0 0 0"),
            (true, &[(SCORE, "10.0000015")], "A 100.00001499999999% J 10 10.0000015 10.0000015 10.0000015"),
            (true, &[(SCORE, "2e1")], "A 200% J J 20 20 20"),
            (true, &[(SCORE, "-1")], "A J J J J -1 -1"),
            (false, &[(SCORE, "1")], "W W J J J W W"),
            (true, &[(MULTIPLIER, "0.5")], "A 50% J 5 J J J"),
            (true, &[(MULTIPLIER, "1.5")], "A J J J J J J"),
            (true, &[(MULTIPLIER, "1"), (SCORE, "10")], "A J J J J J J"),
            (true, &[(SCORE, "")], "A J J J J J J"),
            (true, &[(SCORE, "nan")], "A J J J J J J"),
        ] {
            assert_eq!(
                credits.map(|credit| outcome(accepts, written, credit)).join(" "),
                outcomes,
                "{written:?}"
            );
        }
    }
}
