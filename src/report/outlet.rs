//! Where a report goes. It is opened before the work starts, so that a bad path costs no run and an old
//! report cannot be taken for this one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::{csv, html, junit};
use crate::diag::Diagnostic;
use crate::model::Report;
use crate::paths;

#[derive(Debug, Clone, Copy)]
pub enum Format {
    Json,
    Junit,
    Csv,
    Html,
}

/// An open file, device or pipe. It is written in place, never replaced.
pub struct Outlet {
    format: Format,
    path: PathBuf,
    out: Box<dyn Write>,
}

impl Outlet {
    pub fn is_stdout(path: &Path) -> bool {
        path == Path::new("-") || path == Path::new("/dev/stdout")
    }

    /// Whether the path holds something that is neither named nor starts like a report.
    pub fn would_destroy(path: &Path) -> bool {
        const EXTENSIONS: [&str; 5] = ["json", "xml", "csv", "html", "htm"];
        const STARTS: [&str; 4] = ["{\n  \"version\"", "<?xml", "\u{feff}solution,", "<!doctype html"];
        let real = paths::absolute(path);
        if Self::is_stdout(path)
            || path.starts_with("/dev")
            || !real.is_file()
            || EXTENSIONS.iter().any(|kind| paths::has_extension(&real, kind))
        {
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

    pub fn open(format: Format, path: &Path) -> Result<Self, Diagnostic> {
        let create = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create(path)
        };
        let out: Box<dyn Write> = match Self::is_stdout(path) {
            true => Box::new(io::stdout()),
            false => Box::new(create().map_err(|cause| unwritable(path, &cause))?),
        };
        Ok(Self { format, path: path.to_owned(), out })
    }

    pub fn write(&mut self, report: &Report) -> Result<(), Diagnostic> {
        let mut out = BufWriter::with_capacity(1 << 16, &mut self.out);
        let written = match self.format {
            Format::Json => write_json(report, &mut out),
            Format::Junit => junit::write(report, &mut out),
            Format::Html => html::write(report, &mut out),
            Format::Csv => csv::write(report, &mut out),
        };
        written.and_then(|()| out.flush()).map_err(|cause| unwritable(&self.path, &cause))
    }
}

fn write_json(report: &Report, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, report)?;
    writeln!(out)
}

fn unwritable(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write the report: {cause}")).in_file(path)
}
