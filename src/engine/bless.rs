//! Taking a solution's answer for the right one.

use super::evaluation::Evaluation;
use super::evaluator::Evaluator;
use super::halt::Halt;
use crate::model::{Case, Verdict};
use crate::process::Runner;

/// Which cases take the solution's answer as their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Bless {
    /// Those that have no expected answer
    Missing,
    /// Also those whose expected answer differs
    All,
}

impl Evaluator<'_> {
    /// Judges the answer again as if it were the expected one, so that one which a checker rejects is not
    /// blessed. Only a run that ended well and kept its limits has an answer at all.
    pub(super) fn bless(
        &self,
        runner: &mut Runner,
        case: &Case,
        first: Evaluation,
        which: Bless,
    ) -> Result<Evaluation, Halt> {
        let answer = match (which, first.verdict, &first.actual) {
            (_, Verdict::Skipped, Some(answer)) | (Bless::All, Verdict::WrongAnswer, Some(answer)) => {
                answer.clone()
            }
            _ => return Ok(first),
        };
        let answered = Case { expected: Some(answer.clone().into()), ..case.clone() };
        let again = self.evaluate_answer(runner, &answered, answer)?;
        let is_blessed = again.verdict == Verdict::Accepted;
        Ok(Evaluation {
            verdict: again.verdict,
            score: again.score,
            message: if is_blessed { Some("blessed".into()) } else { again.message },
            expected: if is_blessed { again.expected } else { first.expected },
            is_blessed,
            ..first
        })
    }
}
