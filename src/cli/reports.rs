//! The report flags, and the end of a run: the summary and each report.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::context::Context;
use crate::diag::Diagnostic;
use crate::engine::Tally;
use crate::model::{Exit, Fault};
use crate::paths;
use crate::report::{Format, Outlet, summarise};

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

/// A tally that shows its errors as they come, and ends in the reports.
pub struct Ledger<'a> {
    pub tally: Tally,
    context: &'a Context<'a>,
    outlets: Vec<Outlet>,
}

impl Reports {
    pub fn paths(&self) -> impl Iterator<Item = (Format, &Path)> {
        let all = [
            (Format::Json, &self.json),
            (Format::Junit, &self.junit),
            (Format::Csv, &self.csv),
            (Format::Html, &self.html),
        ];
        all.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?)))
    }

    pub fn open<'a>(&self, context: &'a Context) -> Result<Ledger<'a>, Diagnostic> {
        let mut taken = HashSet::new();
        for (_, path) in self.paths() {
            let refuse = |message| Err(Diagnostic::error(message).in_file(path).help("choose another path"));
            if Outlet::would_destroy(path) {
                return refuse("a report would overwrite this file, which is no report");
            }
            if path != Path::new("/dev/null")
                && !taken.insert((!Outlet::is_stdout(path)).then(|| paths::absolute(path)))
            {
                return refuse("two reports cannot go to one place");
            }
        }
        if taken.contains(&None) {
            context.console.leave_stdout_alone();
        }
        let outlets =
            self.paths().map(|(format, path)| Outlet::open(format, path)).collect::<Result<_, _>>()?;
        Ok(Ledger { tally: Tally::default(), context, outlets })
    }
}

impl Ledger<'_> {
    pub fn note(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.context.console.diagnose(&diagnostic);
            self.tally.note(&diagnostic);
        }
    }

    pub fn close(self, wall: Duration) -> Exit {
        let console = &self.context.console;
        let (mut report, mut exit) = self.tally.finish(wall);
        let (mut written, mut faults) = (Vec::new(), Vec::new());
        for mut outlet in self.outlets {
            match outlet.write(&report) {
                Ok(()) => written.push(outlet),
                Err(fault) => faults.push(fault),
            }
        }
        if !faults.is_empty() {
            faults.iter().for_each(|fault| console.diagnose(fault));
            exit = exit.max(Exit::Untrusted);
            report.errors.extend(faults.iter().map(Fault::from));
            (report.summary.errors, report.summary.exit_code) = (report.errors.len(), exit.code());
            // The other reports must not show a pass.
            let failed_again = written.into_iter().filter_map(|outlet| outlet.rewrite(&report).err());
            failed_again.for_each(|fault| console.diagnose(&fault));
        }
        summarise(console, &report);
        exit
    }
}
