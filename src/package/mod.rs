//! Problem packages: folders that hold a problem's cases, tools and submissions in another judge's format.
//!
//! A format's reader turns such a folder into a plain [`Suite`], so nothing outside this module knows one
//! format from another. To add a format, write its reader and list it in `FORMATS`.

mod kattis;
mod location;
mod polygon;
mod unread;

use std::path::{Path, PathBuf};

pub use self::kattis::language_code;
pub use self::location::{Location, is_root, root_around, submission_at};
#[cfg(any(test, fuzzing))]
pub use self::polygon::read_source as read_polygon;
pub use self::unread::{unread_format_around, unread_manifest};
use crate::diag::Diagnostic;
use crate::model::{Suite, ToolTest};

const FORMATS: [&PackageFormat; 2] = [&kattis::FORMAT, &polygon::FORMAT];

/// How a format's packages are recognised, laid out and read.
#[derive(Debug)]
struct PackageFormat {
    /// The file that makes a folder a package, in lower case.
    manifest: &'static str,
    /// Whether a file of that name is this format's.
    is_manifest: fn(&Path) -> bool,
    /// The folder that holds the cases.
    cases: &'static str,
    /// Where `stress` and `add` save cases.
    new_cases: &'static str,
    /// Whether a case's file may be missing, and be made when it is needed.
    may_lack_cases: bool,
    /// The folder that holds the submissions.
    submissions: &'static str,
    /// How many levels below that folder each submission lies.
    submission_depth: usize,
    /// The folders that a solution must not read.
    private_folders: &'static [&'static str],
    read: ReadPackage,
}

/// Reads a whole package, and adds what is wrong with it to the diagnostics. `None` if no verdict on it
/// could be trusted.
type ReadPackage = fn(&ReadRequest, &mut Vec<Diagnostic>) -> Option<Package>;

/// What a format's reader is asked to read.
struct ReadRequest<'a> {
    root: &'a Path,
    manifest: &'a Path,
    /// Whether cases may lack their answers.
    blessing: bool,
    /// The files and folders of cases that the user named. The reader reads all cases nevertheless.
    parts: &'a [PathBuf],
}

impl ReadRequest<'_> {
    /// Whether the user asked for the case at this path.
    fn wants(&self, case: &Path) -> bool {
        self.parts.iter().any(|part| case.starts_with(part))
    }
}

/// A package that has been read.
#[derive(Debug)]
pub struct Package {
    /// Its problem, which the caller names, and the cases that were asked for.
    pub suite: Suite,
    /// Whether it has other cases than those.
    pub is_narrowed: bool,
    pub checks: PackageChecks,
}

/// What matters only when the package itself is under test, and not to a run of somebody's solution.
#[derive(Debug, Default)]
pub struct PackageChecks {
    /// What is wrong with its own submissions.
    pub submission_diagnostics: Vec<Diagnostic>,
    /// An error for each submission that cannot be judged here, which `--skip-unrunnable` makes a warning.
    pub unrunnable: Vec<Diagnostic>,
    /// What is wrong with its validators, as far as that shows without running them.
    pub validator_diagnostics: Vec<Diagnostic>,
    pub tool_tests: Vec<ToolTest>,
}
