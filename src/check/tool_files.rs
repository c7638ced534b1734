//! The files through which a checker or an interactor gets a case and reports on it.
//!
//! Each call has a new folder, which no solution can read, so nothing is left over from the last case.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

use tempfile::TempDir;

use crate::model::Protocol;
use crate::text;

const NEXT_PASS: &str = "feedback/nextpass.in";

/// The files of one call, or of all the passes of one case.
pub struct ToolFiles {
    folder: TempDir,
    pub(super) protocol: Protocol,
}

impl ToolFiles {
    pub fn new(protocol: Protocol, input: &[u8], answer: &[u8]) -> io::Result<Self> {
        let files = Self { folder: TempDir::with_prefix("casejudge-check-")?, protocol };
        fs::write(files.path("input"), input)?;
        fs::write(files.path("answer"), answer)?;
        if protocol == Protocol::Kattis {
            fs::create_dir(files.path("feedback"))?;
        }
        Ok(files)
    }

    /// The same for a checker and an interactor: what the one reads as output, the other writes as its log.
    pub fn args(&self) -> Vec<OsString> {
        let names = match self.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Cms => ["input", "answer", "output"],
            Protocol::Kattis => ["input", "answer", "feedback/"],
        };
        names.map(|name| self.path(name).into()).into()
    }

    /// Puts the solution's output where the checker looks for it, and returns the checker's standard input.
    pub fn provide_output<'a>(&self, output: &'a [u8]) -> io::Result<&'a [u8]> {
        match self.protocol {
            Protocol::Testlib | Protocol::Cms => {
                fs::write(self.path("output"), output)?;
                Ok(&[])
            }
            Protocol::Kattis => Ok(output),
        }
    }

    /// What an interactor wrote to be judged after the dialogue; `None` if its protocol has no such log.
    pub fn log(&self) -> Option<Vec<u8>> {
        match self.protocol {
            Protocol::Testlib | Protocol::Cms => Some(fs::read(self.path("output")).unwrap_or_default()),
            Protocol::Kattis => None,
        }
    }

    pub(super) fn has_next_pass(&self) -> bool {
        self.path(NEXT_PASS).exists()
    }

    /// Makes what the program wrote for the next pass its input, and returns that. Its other feedback stays.
    pub fn start_next_pass(&self) -> io::Result<Vec<u8>> {
        let input = text::read_bytes(&self.path(NEXT_PASS), u32::MAX.into()).map_err(io::Error::other)?;
        fs::remove_file(self.path(NEXT_PASS))?;
        fs::write(self.path("input"), &input)?;
        Ok(input)
    }

    /// What the program wrote for the jury, whole.
    pub fn judge_message(&self) -> Option<Vec<u8>> {
        self.feedback("judgemessage.txt").filter(|message| !message.is_empty())
    }

    pub(super) fn team_message(&self) -> Option<Vec<u8>> {
        self.feedback("teammessage.txt").filter(|message| !message.is_empty())
    }

    /// A file in the feedback folder, which only a Kattis program has.
    pub(super) fn feedback(&self, name: &str) -> Option<Vec<u8>> {
        match self.protocol {
            Protocol::Testlib | Protocol::Cms => None,
            Protocol::Kattis => text::read_bytes(&self.path("feedback").join(name), text::MAX_FILE_SIZE).ok(),
        }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
