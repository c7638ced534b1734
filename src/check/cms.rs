//! The decision of a checker that is called as CMS calls it, and prints a share of the case's score.
//!
//! It exits with 0 whatever it found, so only the share can accept.

use super::{Decision, Score, failed, testlib};
use crate::model::Execution;

/// `message` is what the program said, as it is to be shown.
pub(super) fn decide(role: &str, run: &Execution, message: Option<String>) -> Decision {
    match (testlib::printed_number(&run.stdout), testlib::reported_points(run)) {
        (Some(share), _) if run.status.is_success() && share <= 1.0 => {
            Decision::Scored(Score::Share(share), message)
        }
        (None, Some(points)) => Decision::Scored(Score::Points(points), message),
        _ if run.status.is_success() => {
            let said = message.map(|message| format!(": {message}")).unwrap_or_default();
            Decision::Broken(format!("the {role} must print a score from 0 to 1 on its first line{said}"))
        }
        _ => failed(role, run.status, "", message),
    }
}
