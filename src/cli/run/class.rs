//! The flags that make a run grade a class.

use std::path::{Path, PathBuf};

use crate::cli::reports::Reports;
use crate::cli::scope::Scope;
use crate::diag::Diagnostic;
use crate::model::Problem;
use crate::students::{Class, ClassRequest};
use crate::workspace::Workspace;
use crate::{paths, plan};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "A class")]
pub struct ClassFlags {
    /// Grade each folder, archive or set of files in DIR as one student's work
    #[arg(long, value_name = "DIR", conflicts_with_all = ["solution", "bless"])]
    class: Option<PathBuf>,
    /// A table of the students who should be there
    #[arg(long, value_name = "FILE.csv", requires = "class", conflicts_with_all = ["solution", "bless"])]
    roster: Option<PathBuf>,
    /// Only this student; without --class, the path of one student's work
    #[arg(long, value_name = "NAME|PATH", conflicts_with_all = ["solution", "bless"])]
    student: Option<PathBuf>,
}

impl ClassFlags {
    /// Where the students' work is.
    pub fn work(&self) -> Option<&Path> {
        self.class.as_deref().or(self.student.as_deref())
    }

    /// What the run reads for the class, and no solution may.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.work().into_iter().chain(self.roster.as_deref())
    }

    pub fn refuse_to_overwrite_roster(&self, reports: &Reports) -> Result<(), Diagnostic> {
        let Some(roster) = &self.roster else { return Ok(()) };
        if reports.places().into_iter().any(|place| paths::absolute(place) == paths::absolute(roster)) {
            let error = Diagnostic::error("a report would overwrite the roster").in_file(roster);
            return Err(error.help("choose another path"));
        }
        Ok(())
    }

    /// `None` if the run has no class.
    pub fn read(
        &self,
        scope: &Scope,
        reports: &Reports,
        workspace: &Workspace,
        jobs: usize,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Option<Class>, Diagnostic> {
        let Some(work) = self.work() else { return Ok(None) };
        if let Some(source) = scope.sources.first() {
            return Err(Diagnostic::error("a solution cannot be judged beside a class").in_file(source));
        }
        let cases: Vec<_> = scope.targets.iter().map(|target| paths::absolute(&target.path)).collect();
        if cases.contains(&paths::absolute(work)) {
            let error = Diagnostic::error("the students' work cannot be the cases too").in_file(work);
            return Err(error.help("keep each in a folder of its own"));
        }
        let programs = workspace.catalog.problems().iter().flat_map(Problem::programs);
        let own = programs.chain(reports.places()).chain(self.roster.as_deref()).map(paths::absolute);
        let request = ClassRequest {
            class: self.class.as_deref(),
            student: self.student.as_deref(),
            roster: self.roster.as_deref(),
            teachers_paths: own
                .chain(cases.iter().flat_map(|path| path.ancestors()).map(PathBuf::from))
                .collect(),
        };
        plan::read_class(&request, &scope.targets, workspace, jobs, warnings).map(Some)
    }

    /// The flags that grade one student again.
    pub fn to_args(&self, student: &str) -> Vec<String> {
        let student = if self.class.is_some() { Some(Path::new(student)) } else { self.student.as_deref() };
        let flags =
            [("class", self.class.as_deref()), ("roster", self.roster.as_deref()), ("student", student)];
        let words = |(flag, value): (&str, Option<&Path>)| {
            let value = value?.to_string_lossy().into_owned();
            Some(if value.starts_with('-') {
                vec![format!("--{flag}={value}")]
            } else {
                vec![format!("--{flag}"), value]
            })
        };
        flags.into_iter().filter_map(words).flatten().collect()
    }
}
