//! The flags that ask for reports, which `run` and `merge` share.

use std::path::{Path, PathBuf};

use crate::report::ReportFormat;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reports (`-` is standard output)")]
pub struct Reports {
    /// Write every result as JSON
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "PATH")]
    junit: Option<PathBuf>,
    /// Write the gradebook: a row for each solution
    #[arg(long, value_name = "PATH")]
    csv: Option<PathBuf>,
    /// Write one self-contained page: the matrix, each failure, and times against the limit
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
}

impl Reports {
    /// Each report that was asked for, and where it goes.
    pub fn paths(&self) -> Vec<(ReportFormat, &Path)> {
        let all = [
            (ReportFormat::Json, &self.json),
            (ReportFormat::Junit, &self.junit),
            (ReportFormat::Csv, &self.csv),
            (ReportFormat::Html, &self.html),
        ];
        all.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect()
    }
}
