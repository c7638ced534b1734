//! The two ways of calling a checker or an interactor: testlib's and Kattis's.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

use tempfile::TempDir;

use super::Decision;
use crate::model::{Execution, Protocol, Status};
use crate::text::{self, cut_middle};

const MESSAGE_LIMIT: usize = 2000;

/// The files of one call, in a folder that no solution can read.
pub struct Files {
    folder: TempDir,
    pub protocol: Protocol,
}

impl Files {
    pub fn new(protocol: Protocol, input: &[u8], answer: &[u8]) -> io::Result<Self> {
        let files = Self { folder: TempDir::with_prefix("casejudge-check-")?, protocol };
        fs::write(files.path("input"), input)?;
        fs::write(files.path("answer"), answer)?;
        if protocol == Protocol::Kattis {
            fs::create_dir(files.path("feedback"))?;
        }
        Ok(files)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The same for a checker and an interactor: what the one reads as output, the other writes as its log.
    pub fn args(&self) -> Vec<OsString> {
        let names = match self.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Kattis => ["input", "answer", "feedback/"],
        };
        names.map(|name| self.path(name).into()).into()
    }

    /// Puts the solution's output where the checker looks for it, and returns the checker's standard input.
    pub fn offer<'a>(&self, output: &'a [u8]) -> io::Result<&'a [u8]> {
        match self.protocol {
            Protocol::Testlib => fs::write(self.path("output"), output).map(|()| &[][..]),
            Protocol::Kattis => Ok(output),
        }
    }

    /// What a testlib interactor wrote for the checker.
    pub fn log(&self) -> Vec<u8> {
        fs::read(self.path("output")).unwrap_or_default()
    }

    fn feedback(&self) -> Option<Vec<u8>> {
        let read = |name| text::read_bytes(&self.path(name), text::MAX_FILE_SIZE).ok();
        ["feedback/judgemessage.txt", "feedback/teammessage.txt"]
            .into_iter()
            .filter_map(read)
            .find(|m| !m.is_empty())
    }
}

/// Reads the word of a checker or an interactor (`role`) that kept its limits.
pub fn decide(role: &str, run: &Execution, files: &Files) -> Decision {
    let said = files.feedback().unwrap_or_else(|| run.stderr.clone());
    let said = Some(cut_middle(said.trim_ascii(), MESSAGE_LIMIT)).filter(|said| !said.is_empty());
    match (files.protocol, run.status) {
        (Protocol::Testlib, Status::Exited(0)) | (Protocol::Kattis, Status::Exited(42)) => {
            Decision::Accept(said)
        }
        (Protocol::Testlib, Status::Exited(1 | 2 | 4 | 8)) | (Protocol::Kattis, Status::Exited(43))
            if files.protocol == Protocol::Kattis || !shows_uncaught_exception(&run.stderr) =>
        {
            Decision::reject(said.unwrap_or_else(|| format!("the {role} rejected it")))
        }
        (protocol, status) => {
            let hint = match (protocol, status) {
                (Protocol::Testlib, Status::Exited(42 | 43)) => {
                    " (for a Kattis program, set `protocol = \"kattis\"`)"
                }
                (Protocol::Kattis, Status::Exited(0)) => " (it must exit with 42 or 43)",
                _ => "",
            };
            let said = said.map(|said| format!(": {said}")).unwrap_or_default();
            Decision::Broken(format!("the {role} failed with {status}{hint}{said}"))
        }
    }
}

/// Python, Java and Node.js exit with 1 when they throw, just as testlib does to reject.
fn shows_uncaught_exception(stderr: &[u8]) -> bool {
    const OPENINGS: [&[u8]; 4] =
        [b"Traceback (most recent call last):", b"Exception in thread \"", b"SyntaxError: ", b"Node.js v"];
    stderr.split(|&byte| byte == b'\n').any(|line| OPENINGS.iter().any(|opening| line.starts_with(opening)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(protocol: Protocol, status: Status, stderr: &str) -> char {
        let run = Execution { status, stderr: stderr.into(), ..Execution::default() };
        match decide("checker", &run, &Files::new(protocol, b"", b"").unwrap()) {
            Decision::Accept(_) => 'A',
            Decision::Reject(_) => 'W',
            Decision::Broken(_) => 'J',
        }
    }

    #[test]
    fn only_the_protocols_own_codes_are_a_verdict() {
        let words =
            |protocol| [0, 1, 2, 3, 4, 7, 8, 42, 43].map(|code| word(protocol, Status::Exited(code), ""));
        assert_eq!(String::from_iter(words(Protocol::Testlib)), "AWWJWJWJJ");
        assert_eq!(String::from_iter(words(Protocol::Kattis)), "JJJJJJJAW");
        assert_eq!(word(Protocol::Testlib, Status::Signalled(1), ""), 'J');
    }

    #[test]
    fn each_protocol_gets_the_right_bytes_in_the_right_place() {
        let contents = |files: &Files| {
            Vec::from_iter(files.args().iter().map(|path| fs::read_to_string(path).unwrap_or_default()))
        };
        let testlib = Files::new(Protocol::Testlib, b"in", b"ans").unwrap();
        assert_eq!(testlib.offer(b"out").unwrap(), b"");
        assert_eq!(
            (contents(&testlib), testlib.log()),
            (["in", "out", "ans"].map(String::from).into(), b"out".into())
        );

        let kattis = Files::new(Protocol::Kattis, b"in", b"ans").unwrap();
        assert_eq!(kattis.offer(b"out").unwrap(), b"out");
        assert_eq!(contents(&kattis), ["in", "ans", ""]);
        let run = Execution { status: Status::Exited(43), ..Execution::default() };
        assert_eq!(decide("checker", &run, &kattis), Decision::reject("the checker rejected it"));
        fs::write(kattis.path("feedback/judgemessage.txt"), "too small\n").unwrap();
        assert_eq!(decide("checker", &run, &kattis), Decision::reject("too small"));
    }

    #[test]
    fn an_exception_is_not_a_rejection() {
        assert_eq!(
            word(Protocol::Testlib, Status::Exited(1), "x\nTraceback (most recent call last):\n"),
            'J'
        );
        assert_eq!(
            word(Protocol::Testlib, Status::Exited(1), "got `Traceback (most recent call last):`"),
            'W'
        );
    }
}
