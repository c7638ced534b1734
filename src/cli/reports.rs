//! The flags that ask for reports, which `run` and `merge` share.

use std::path::{Path, PathBuf};

use crate::diag::Diagnostic;
use crate::report::{Console, ReportFormat, Reporter};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reports (`-` is standard output)")]
pub struct Reports {
    /// Write every result as JSON
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "PATH")]
    junit: Option<PathBuf>,
    /// Write the gradebook: a row for each solution or student
    #[arg(long, value_name = "PATH")]
    csv: Option<PathBuf>,
    /// Write one page with the matrix, each failure and the times
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    /// Write a page for each student, with only their own work
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write Gradescope's results.json, for one student's work
    #[arg(long, value_name = "PATH")]
    gradescope: Option<PathBuf>,
}

impl Reports {
    pub fn open<'a>(&self, console: &'a Console) -> Result<Reporter<'a>, Diagnostic> {
        Reporter::open(console, &self.paths(), self.feedback.as_deref())
    }

    /// The files and the folder that are written.
    pub fn places(&self) -> Vec<&Path> {
        self.paths().into_iter().map(|(_, path)| path).chain(self.feedback.as_deref()).collect()
    }

    pub fn has_pages(&self) -> bool {
        self.html.is_some() || self.feedback.is_some()
    }

    /// Each report file that was asked for, and where it goes.
    pub fn paths(&self) -> Vec<(ReportFormat, &Path)> {
        let all = [
            (ReportFormat::Json, &self.json),
            (ReportFormat::Junit, &self.junit),
            (ReportFormat::Csv, &self.csv),
            (ReportFormat::Html, &self.html),
            (ReportFormat::Gradescope, &self.gradescope),
        ];
        all.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect()
    }
}
