//! A run's reporting from start to end: errors as they come, then the report files and the summary.
//!
//! Everything goes through one [`Tally`], so the terminal, the files and the exit code cannot disagree.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use super::console::Console;
use super::feedback::{FeedbackFolder, gradescope};
use super::file::{ReportFile, ReportFormat};
use super::summary::summarise;
use super::tally::Tally;
use crate::diag::Diagnostic;
use crate::model::{Exit, Report, ReportedError};
use crate::paths;

pub struct Reporter<'a> {
    pub tally: Tally,
    console: &'a Console,
    files: Vec<ReportFile>,
    feedback: Option<FeedbackFolder>,
}

impl<'a> Reporter<'a> {
    /// Opens the report files, once it is certain that none of them takes a user's file or another's place.
    pub fn open(
        console: &'a Console,
        reports: &[(ReportFormat, &Path)],
        feedback: Option<&Path>,
    ) -> Result<Self, Diagnostic> {
        let mut places = HashSet::new();
        for &(_, path) in reports {
            let refuse = |message| Err(Diagnostic::error(message).in_file(path).help("choose another path"));
            if ReportFile::would_destroy(path) {
                return refuse("a report would overwrite this file, which is no report");
            }
            let place = if ReportFile::is_stdout(path) { "-".into() } else { paths::absolute(path) };
            if path != Path::new("/dev/null") && !places.insert(place) {
                return refuse("two reports cannot go to one place");
            }
        }
        if reports.iter().any(|(_, path)| ReportFile::is_stdout(path)) {
            console.leave_stdout_alone();
        }
        let files = reports.iter().map(|&(format, path)| ReportFile::open(format, path));
        let feedback = feedback.map(FeedbackFolder::open).transpose()?;
        Ok(Self { tally: Tally::default(), console, files: files.collect::<Result<_, _>>()?, feedback })
    }

    /// Refuses a report that does not suit what the tally says is planned.
    pub fn check_plan(&self) -> Result<(), Diagnostic> {
        let problems = self.tally.planned.iter().map(|work| &*work.problem);
        if self.files.iter().any(|file| file.format == ReportFormat::Gradescope)
            && !gradescope::is_one_students(self.tally.class.as_ref(), problems)
        {
            let error = Diagnostic::error("`--gradescope` takes one student's work, and this run has more");
            return Err(error.help("give that with `--student`"));
        }
        Ok(())
    }

    /// Shows each diagnostic, and counts the errors among them.
    pub fn note(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.console.diagnose(&diagnostic);
            self.tally.note(&diagnostic);
        }
    }

    /// Writes the reports and the summary of a run that took this long.
    pub fn finish(self, wall: Duration) -> Exit {
        let (mut report, mut exit) = self.tally.finish(wall);
        let mut written = Vec::new();
        let mut errors = self.feedback.map(|folder| folder.write(&report)).unwrap_or_default();
        for mut file in self.files {
            match file.write(&report) {
                Ok(()) => written.push(file),
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            // The reports that were written must not show a pass.
            exit = exit.max(Exit::Untrusted);
            add_errors(&mut report, &errors, exit);
            errors.extend(written.into_iter().filter_map(|file| file.rewrite(&report).err()));
        }
        for error in &errors {
            self.console.diagnose(error);
        }
        summarise(self.console, &report);
        exit
    }
}

fn add_errors(report: &mut Report, errors: &[Diagnostic], exit: Exit) {
    report.errors.extend(errors.iter().map(ReportedError::from));
    report.summary.errors = report.errors.len();
    report.summary.exit_code = exit.code();
}
