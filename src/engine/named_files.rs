//! Running a solution that reads and writes named files in place of its standard streams.
//!
//! The stream that a file replaces carries nothing, as on the contest's judge. So a solution that forgot its
//! files fails here too.

use super::verdict::Failure;
use crate::diag::Diagnostic;
use crate::model::{Execution, Interface, NamedFiles, Output, OutputFile, Problem, Verdict};
use crate::process::{Job, RunError, Runner, WorkingFile};

/// Runs the job with its standard input moved to the input file, and its reply taken from the output file.
pub fn run(runner: &mut Runner, job: Job, names: &NamedFiles) -> Result<Execution, RunError> {
    // A program may come with files of its own, but neither of these may be there beforehand.
    let is_named = |file: &WorkingFile| {
        [&names.input, &names.output].into_iter().flatten().any(|name| file.name.starts_with(name))
    };
    let mut files: Vec<_> = job.files.iter().filter(|file| !is_named(file)).cloned().collect();
    let mut stdin = job.stdin;
    if let Some(name) = &names.input {
        files.push(WorkingFile { name: name.into(), bytes: stdin.to_vec() });
        stdin = &[];
    }
    runner.run(&Job { files: &files, stdin, output_file: names.output.as_deref(), ..job })
}

/// The answer of a run that ended well. No file is no answer, even where an empty one would be right.
pub fn text_answer(run: &Execution, names: &NamedFiles) -> Result<Output, Failure> {
    let name = names.output.as_deref().unwrap_or_default();
    let message = match run.output_file {
        None | Some(OutputFile::Written) => return Ok(run.text_answer().clone()),
        Some(OutputFile::Missing) if run.stdout.is_empty() => format!("wrote no `{name}`"),
        Some(OutputFile::Missing) => format!("wrote no `{name}`, and its standard output is not the answer"),
        Some(OutputFile::Unusable) => format!("`{name}` is a link, or no ordinary file that can be read"),
    };
    Err(Failure::new(Verdict::WrongAnswer, message))
}

/// A warning for a problem that has no use for the files that its settings name.
pub fn unused(problem: &Problem) -> Option<Diagnostic> {
    if problem.named_files.is_empty() || problem.interface == Interface::Stdio {
        return None;
    }
    let message = format!("`io` does not apply to {}, which has a signature or an interactor", problem.name);
    Some(Diagnostic::warning(message).help("give that problem `io = \":\"`"))
}
