//! An input on which something went wrong, and who is to blame for it.
//!
//! Only a failure of the solution says anything about the solution. The blame therefore decides what is
//! shrunk, whether an answer is saved, and how the command exits.

use std::sync::Arc;

use crate::diag::Diagnostic;
use crate::engine::{Evaluation, RecordContext};
use crate::model::{Case, Exit, Limits, PlannedSolution, Problem, Record, Status, Verdict};

#[derive(Debug, Clone)]
pub struct Finding {
    /// With the answer that the failing run was held to, if there was one.
    pub case: Case,
    /// The program whose run failed, and the limits of that run.
    pub program: PlannedSolution,
    pub limits: Limits,
    pub evaluation: Evaluation,
    pub blame: Blame,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Blame {
    Solution,
    /// The program is a reference, and it crashed, broke a limit or was rejected by the checker.
    Reference,
    /// The program is a reference whose answer differs from that of this other one. Either may be wrong.
    Disagreement(Arc<str>),
    /// The checker or the interactor failed on the solution's run.
    Tool,
}

impl Finding {
    pub fn record(&self, problem: &Problem) -> Record {
        self.evaluation.record(&RecordContext {
            problem,
            solution: &self.program,
            case: &self.case,
            limits: self.limits,
        })
    }

    /// Whether this is what a search looks for, as opposed to trouble that ends one.
    pub fn is_worth_shrinking(&self) -> bool {
        matches!(self.blame, Blame::Solution | Blame::Disagreement(_))
    }

    /// Whether the same program fails in the same way, so that a smaller input still shows the same bug.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.blame == other.blame
            && self.evaluation.verdict == other.evaluation.verdict
            && self.crash() == other.crash()
    }

    fn crash(&self) -> Option<Status> {
        match &self.evaluation.run {
            Some(run) if self.evaluation.verdict == Verdict::RuntimeError => Some(run.status),
            _ => None,
        }
    }

    /// The error for a reference's failure on one of the problem's own cases.
    pub fn distrust(&self) -> Diagnostic {
        let reference = &self.program.label;
        Diagnostic::error(format!("the reference, {reference}, failed one of the problem's own cases"))
            .help("its answers cannot be trusted; mend it, or the case")
    }

    /// The error for a reference's failure on an input that was to be saved with its answer.
    pub fn no_answer(&self) -> Diagnostic {
        let reference = &self.program.label;
        Diagnostic::error(match &self.blame {
            Blame::Disagreement(other) => {
                format!("{other} and {reference} disagree, so there is no answer to save")
            }
            _ => format!("the reference, {reference}, gave no answer to save"),
        })
    }

    /// How a search that ended with this exits, or why it cannot be trusted.
    pub fn conclusion(&self) -> Result<Exit, Diagnostic> {
        let program = &self.program.label;
        match self.blame {
            Blame::Solution | Blame::Disagreement(_) => Ok(Exit::Failed),
            Blame::Reference if self.evaluation.verdict == Verdict::JudgeError => Err(Diagnostic::error(
                format!("the reference, {program}, could not be checked on this input"),
            )),
            Blame::Reference => {
                Err(Diagnostic::error(format!("the reference, {program}, failed on this input"))
                    .help("mend it; if the input is illegal, say so with `params`, `rules` or a `validator`"))
            }
            Blame::Tool => Err(Diagnostic::error("this input could not be judged")),
        }
    }
}
