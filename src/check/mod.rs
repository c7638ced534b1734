//! Deciding whether an answer is right.
//!
//! The judge's own comparisons and the user's checker programs all end in one [`Decision`], so the engine
//! turns any of them into a verdict in the same way. Nothing here starts a process.

mod cms;
mod credit;
mod kattis;
mod number;
mod order;
mod protocol;
mod testlib;
mod text;
mod tool_files;
mod value;

pub use credit::with_written_score;
pub use kattis::{ValidatorFlags, compare_as_kattis};
pub use order::in_comparable_order;
pub use protocol::{decide, input_objection};
pub use testlib::prints_unread_text;
pub use text::{compare_text, lines_match};
pub use tool_files::ToolFiles;
pub use value::{compare_answers, values_match};

use crate::model::Status;

/// What a checker or an interactor makes of an answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Decision {
    /// With whatever a checker program said.
    Accept(Option<String>),
    /// Accepted, and worth so many points, as a Kattis validator can say.
    AcceptFor(f64, Option<String>),
    /// Right so far: a Kattis validator has written the input of another pass.
    NextPass,
    Reject(Mismatch),
    /// A score in place of a yes or a no, with whatever else the program said.
    Scored(Score, Option<String>),
    /// The checker itself failed.
    Broken(String),
}

/// Why an answer is wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub message: String,
    /// For text: the offsets of the first difference that matters, in the expected and in the actual.
    pub offsets: Option<(usize, usize)>,
}

/// How much of a case an answer has earned.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    /// A part of the whole, from 0 to 1, as a CMS checker prints it.
    Share(f64),
    /// So many of the case's points, as testlib's `quitp` gives them.
    Points(f64),
    /// The same, from a tool that counts to 100 on every case.
    Percent(f64),
}

impl Decision {
    pub fn reject(message: impl Into<String>) -> Self {
        Self::Reject(Mismatch { message: message.into(), offsets: None })
    }

    /// Whether it finds no fault with a case that is worth so many points.
    pub fn passes(&self, case_points: f64) -> bool {
        match self {
            Self::Accept(_) | Self::AcceptFor(..) | Self::NextPass => true,
            Self::Scored(score, _) => score.share(case_points) == 1.0,
            Self::Reject(_) | Self::Broken(_) => false,
        }
    }
}

impl Score {
    /// The part of a case that this is. Above 1, the checker counts on another scale than the case does.
    pub fn share(self, case_points: f64) -> f64 {
        match self {
            Self::Share(share) => share,
            Self::Percent(percent) => percent / 100.0,
            // No points are no pass, even on a case that is worth none.
            Self::Points(0.0) => 0.0,
            Self::Points(points) => points / case_points,
        }
    }
}

/// A tool's rejection, with its own message if it gave one.
fn rejected(role: &str, message: Option<String>) -> Decision {
    Decision::reject(message.unwrap_or_else(|| format!("the {role} rejected it")))
}

/// A tool's own failure, which says nothing about the solution.
fn failed(role: &str, status: Status, hint: &str, message: Option<String>) -> Decision {
    let said = message.map(|message| format!(": {message}")).unwrap_or_default();
    Decision::Broken(format!("the {role} failed with {status}{hint}{said}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Execution, Output};

    /// The run of a tool that printed this and exited.
    pub(super) fn run(code: i32, stdout: &str, stderr: &str) -> Execution {
        let (stdout, stderr) = (Output::new(stdout.to_owned()), stderr.into());
        Execution { status: Status::Exited(code), stdout, stderr, ..Execution::default() }
    }

    #[test]
    fn only_the_whole_of_a_score_passes() {
        use Score::*;
        let passes = |score| Decision::Scored(score, None).passes(4.0);
        assert_eq!([Share(1.0), Percent(100.0), Points(4.0)].map(passes), [true; 3]);
        assert_eq!([Share(0.9), Percent(1.0), Points(1.0), Points(5.0)].map(passes), [false; 4]);
        assert_eq!([Share(0.25), Percent(25.0), Points(1.0)].map(|score| score.share(4.0)), [0.25; 3]);
        assert_eq!(Points(0.0).share(0.0), 0.0);
    }
}
