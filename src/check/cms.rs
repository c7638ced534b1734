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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::tests::run;
    use crate::model::Status;

    fn decision(code: i32, stdout: &str, stderr: &str) -> Decision {
        decide("checker", &run(code, stdout, stderr), None)
    }

    #[test]
    fn a_share_counts_only_from_a_checker_that_ended_well() {
        assert_eq!(decision(0, "1.0\n", "translate:success"), Decision::Scored(Score::Share(1.0), None));
        assert_eq!(decision(0, "0.25\n", ""), Decision::Scored(Score::Share(0.25), None));
        assert_eq!(decision(7, "", "points 3\n"), Decision::Scored(Score::Points(3.0), None));
        assert_eq!(decision(1, "1.0\n", ""), failed("checker", Status::Exited(1), "", None));
    }

    #[test]
    fn anything_but_a_share_is_the_checkers_fault() {
        let fault = Decision::Broken("the checker must print a score from 0 to 1 on its first line".into());
        for stdout in ["", "OK", "1.5", "-1", "nan"] {
            assert_eq!(decision(0, stdout, ""), fault, "{stdout}");
        }
    }
}
