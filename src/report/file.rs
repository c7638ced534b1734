//! The file, device or pipe that a report goes to.
//!
//! It is opened before the work starts, so that a bad path costs no run and an old report cannot be taken for
//! this one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::feedback::gradescope;
use super::{csv, html, junit};
use crate::diag::Diagnostic;
use crate::model::Report;
use crate::paths;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReportFormat {
    Json,
    Junit,
    Csv,
    Html,
    Gradescope,
}

/// An open file, device or pipe. It is written in place, never replaced.
pub struct ReportFile {
    pub format: ReportFormat,
    path: PathBuf,
    out: Box<dyn Write>,
}

impl ReportFile {
    pub fn is_stdout(path: &Path) -> bool {
        path == Path::new("-") || path == Path::new("/dev/stdout")
    }

    /// Whether the path holds something that is neither named nor starts like a report.
    pub fn would_destroy(path: &Path) -> bool {
        const EXTENSIONS: [&str; 5] = ["json", "xml", "csv", "html", "htm"];
        const STARTS: [&str; 5] =
            ["{\n  \"version\"", "<?xml", "\u{feff}solution,", "<!doctype html", gradescope::START];
        let real = paths::absolute(path);
        let is_a_regular_file = !Self::is_stdout(path) && !path.starts_with("/dev") && real.is_file();
        let is_named_like_a_report = EXTENSIONS.iter().any(|kind| paths::has_extension(&real, kind));
        if !is_a_regular_file || is_named_like_a_report {
            return false;
        }
        let mut start = Vec::new();
        let _ = File::open(real).and_then(|file| file.take(32).read_to_end(&mut start));
        !start.is_empty() && !STARTS.iter().any(|known| start.starts_with(known.as_bytes()))
    }

    /// Writes a file anew. What went into a pipe cannot be taken back.
    pub fn rewrite(self, report: &Report) -> Result<(), Diagnostic> {
        let is_a_file = !Self::is_stdout(&self.path) && self.path.is_file();
        if is_a_file { Self::open(self.format, &self.path)?.write(report) } else { Ok(()) }
    }

    pub fn open(format: ReportFormat, path: &Path) -> Result<Self, Diagnostic> {
        let out: Box<dyn Write> = if Self::is_stdout(path) {
            Box::new(io::stdout())
        } else {
            Box::new(create_with_folders(path).map_err(|cause| unwritable(path, &cause))?)
        };
        Ok(Self { format, path: path.to_owned(), out })
    }

    pub fn write(&mut self, report: &Report) -> Result<(), Diagnostic> {
        let mut out = BufWriter::with_capacity(1 << 16, &mut self.out);
        let written = match self.format {
            ReportFormat::Json => write_json(report, &mut out),
            ReportFormat::Junit => junit::write(report, &mut out),
            ReportFormat::Html => html::write(report, &mut out),
            ReportFormat::Gradescope => gradescope::write(report, &mut out),
            ReportFormat::Csv => csv::write(report, &mut out),
        };
        written.and_then(|()| out.flush()).map_err(|cause| unwritable(&self.path, &cause))
    }
}

fn create_with_folders(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create(path)
}

fn write_json(report: &Report, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, report)?;
    writeln!(out)
}

pub fn unwritable(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write the report: {cause}")).in_file(path)
}
