//! Where a report goes. It is opened before the work starts, so that a bad path costs no run and an old
//! report cannot be taken for this one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{csv, html, junit};
use crate::diag::Diagnostic;
use crate::model::Report;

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

    pub fn write(self, report: &Report) -> Result<(), Diagnostic> {
        let mut out = BufWriter::with_capacity(1 << 16, self.out);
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
