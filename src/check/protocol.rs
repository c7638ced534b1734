//! What a tool's run means under the protocol that it was called with: testlib's, CMS's or Kattis's.
//!
//! Only the outcomes that a protocol defines count. Any other is the tool's own failure, and says nothing
//! about the solution.

use super::{Decision, ToolFiles, cms, failed, rejected, testlib};
use crate::model::{Execution, Protocol, Status};
use crate::text::cut_middle;

const KATTIS_ACCEPTS: Status = Status::Exited(42);
const KATTIS_REJECTS: Status = Status::Exited(43);

/// How many bytes are shown of a checker's message, and of a validator's.
const CHECKER_MESSAGE: usize = 2000;
const VALIDATOR_MESSAGE: usize = 1000;

/// The decision of a checker or an interactor (`role`) that kept its limits.
pub fn decide(role: &str, run: &Execution, files: &ToolFiles) -> Decision {
    let message = message(run, files);
    match (files.protocol, run.status) {
        (Protocol::Testlib, _) => testlib::decide(role, run, message),
        (Protocol::Cms, _) => cms::decide(role, run, message),
        (Protocol::Kattis, KATTIS_ACCEPTS) if files.has_next_pass() => Decision::NextPass,
        (Protocol::Kattis, KATTIS_REJECTS) if files.has_next_pass() => {
            failed(role, run.status, " (it wrote nextpass.in, so it must exit with 42)", message)
        }
        (Protocol::Kattis, KATTIS_ACCEPTS) => Decision::Accept(message),
        (Protocol::Kattis, KATTIS_REJECTS) => rejected(role, message),
        (Protocol::Kattis, Status::Exited(0)) => {
            failed(role, run.status, " (it must exit with 42 or 43)", message)
        }
        (Protocol::Kattis, _) => failed(role, run.status, "", message),
    }
}

/// What a validator that kept its limits has against an input, worded to follow the validator's name.
pub fn input_objection(protocol: Protocol, run: &Execution) -> Option<String> {
    match (protocol, run.status) {
        (_, KATTIS_ACCEPTS) | (Protocol::Testlib, Status::Exited(0)) => None,
        (Protocol::Kattis, Status::Exited(0)) => Some("exits with 0, and only 42 accepts an input".into()),
        (_, status) => {
            let said = match [&run.stderr[..], &run.stdout].map(<[u8]>::trim_ascii) {
                [[], []] => status.to_string(),
                [[], said] | [said, _] => cut_middle(said, VALIDATOR_MESSAGE),
            };
            Some(format!("rejects this input: {said}"))
        }
    }
}

/// A feedback file if the program wrote one, else both of its streams.
fn message(run: &Execution, files: &ToolFiles) -> Option<String> {
    let said = match files.judge_message().or_else(|| files.team_message()) {
        Some(feedback) => feedback,
        None => [run.stdout.trim_ascii(), run.stderr.trim_ascii()].join(&b'\n'),
    };
    match said.trim_ascii() {
        [] => None,
        said => Some(cut_middle(said, CHECKER_MESSAGE)),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::check::tests::run;
    use crate::model::Output;

    fn initial(protocol: Protocol, status: Status) -> char {
        let run = Execution { status, ..Execution::default() };
        match decide("checker", &run, &ToolFiles::new(protocol, b"", b"").unwrap()) {
            Decision::Accept(_) | Decision::AcceptFor(..) | Decision::NextPass => 'A',
            Decision::Reject(_) => 'W',
            Decision::Scored(..) => 'S',
            Decision::Broken(_) => 'J',
        }
    }

    #[test]
    fn only_the_protocols_own_codes_are_a_verdict() {
        let initials =
            |protocol| [0, 1, 2, 3, 4, 7, 8, 42, 43].map(|code| initial(protocol, Status::Exited(code)));
        assert_eq!(String::from_iter(initials(Protocol::Testlib)), "AWWJWJWJJ");
        assert_eq!(String::from_iter(initials(Protocol::Kattis)), "JJJJJJJAW");
        assert_eq!(String::from_iter(initials(Protocol::Cms)), "JJJJJJJJJ");
        assert_eq!(initial(Protocol::Testlib, Status::Signalled(1)), 'J');
    }

    #[test]
    fn each_protocol_gets_the_right_bytes_in_the_right_place() {
        let contents = |files: &ToolFiles| {
            Vec::from_iter(files.args().iter().map(|path| fs::read_to_string(path).unwrap_or_default()))
        };
        let testlib = ToolFiles::new(Protocol::Testlib, b"in", b"ans").unwrap();
        assert_eq!(testlib.provide_output(b"out").unwrap(), b"");
        assert_eq!(contents(&testlib), ["in", "out", "ans"]);
        assert_eq!(testlib.log().unwrap(), b"out");

        let kattis = ToolFiles::new(Protocol::Kattis, b"in", b"ans").unwrap();
        assert_eq!(kattis.provide_output(b"out").unwrap(), b"out");
        assert_eq!(contents(&kattis), ["in", "ans", ""]);
        let run = Execution { status: Status::Exited(43), ..Execution::default() };
        assert_eq!(decide("checker", &run, &kattis), Decision::reject("the checker rejected it"));
        fs::write(kattis.path("feedback/judgemessage.txt"), "too small\n").unwrap();
        assert_eq!(decide("checker", &run, &kattis), Decision::reject("too small"));
    }

    #[test]
    fn a_message_on_standard_output_is_kept() {
        let files = ToolFiles::new(Protocol::Testlib, b"", b"").unwrap();
        let mut run =
            Execution { status: Status::Exited(1), stdout: Output::new("too big\n"), ..Execution::default() };
        assert_eq!(decide("checker", &run, &files), Decision::reject("too big"));
        run.stderr = "by 3\n".into();
        assert_eq!(decide("checker", &run, &files), Decision::reject("too big\nby 3"));
    }

    #[test]
    fn a_kattis_validator_speaks_through_its_feedback_folder() {
        let files = ToolFiles::new(Protocol::Kattis, b"first", b"").unwrap();
        let exiting = |code| decide("checker", &run(code, "", ""), &files);
        fs::write(files.path("feedback/nextpass.in"), "second").unwrap();
        assert_eq!(exiting(42), Decision::NextPass);
        assert!(matches!(exiting(43), Decision::Broken(_)));
        assert_eq!(files.start_next_pass().unwrap(), b"second");
        assert_eq!(fs::read(files.path("input")).unwrap(), b"second");
        fs::write(files.path("feedback/teammessage.txt"), "well done").unwrap();
        assert_eq!(exiting(42), Decision::Accept(Some("well done".into())));
    }

    #[test]
    fn an_input_is_legal_only_by_its_protocols_code() {
        let accepts = |protocol, code| input_objection(protocol, &run(code, "", "")).is_none();
        assert_eq!([0, 1, 42, 43].map(|code| accepts(Protocol::Testlib, code)), [true, false, true, false]);
        assert_eq!([0, 1, 42, 43].map(|code| accepts(Protocol::Kattis, code)), [false, false, true, false]);
    }
}
