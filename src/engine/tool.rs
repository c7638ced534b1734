//! Building and calling a tool: a checker, an interactor, a generator or a validator.
//!
//! A tool is the problem's own program, so it runs without the sandbox, and its failure is never a solution's.
//! How it is called comes with the [`Tool`], and does not depend on where the problem was read from.

use std::ffi::OsString;
use std::io;

use super::data::input_bytes;
use super::halt::Halt;
use super::verdict::broken_limit;
use crate::check::{self, Decision, Score, ToolFiles};
use crate::diag::Diagnostic;
use crate::model::{
    Case, Execution, Limits, Output, Problem, Protocol, Status, Tool, Verdict, WorkingFolder,
};
use crate::process::{Command, Job, RunError, Runner, WorkingFile};
use crate::program::{BuildError, Builder, Confirmation, JudgedRun, Program, Recipe};

pub struct BuiltTool<'a> {
    pub tool: &'a Tool,
    /// What messages call it.
    role: &'static str,
    pub(super) program: Program,
}

/// A decision, with what the program that made it wrote for the jury.
pub(super) struct ToolDecision {
    pub decision: Decision,
    pub judge_message: Option<String>,
}

impl From<Decision> for ToolDecision {
    fn from(decision: Decision) -> Self {
        Self { decision, judge_message: None }
    }
}

/// The files and the arguments with which a checker or an interactor is called on a case.
pub(super) struct ToolCall {
    pub files: ToolFiles,
    pub args: Vec<OsString>,
    pub answer: Output,
}

/// One call of a tool, with whatever its caller read from the call's files.
pub(super) struct ToolRun<T> {
    pub run: Execution,
    pub result: T,
}

impl<T> JudgedRun for ToolRun<T> {
    /// Only as much as it takes to compare two calls: whether it accepted, rejected or broke.
    fn verdict(&self) -> Verdict {
        match self.run.status {
            _ if self.run.stopped.is_some() => Verdict::JudgeError,
            Status::Exited(0 | 42) => Verdict::Accepted,
            Status::Exited(_) => Verdict::WrongAnswer,
            Status::Signalled(_) => Verdict::JudgeError,
        }
    }

    fn execution(&self) -> Option<&Execution> {
        Some(&self.run)
    }
}

impl<'a> BuiltTool<'a> {
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        tool: &'a Tool,
        role: &'static str,
    ) -> Result<Self, Halt> {
        if let Some(operator) = tool.shell_operator {
            let error =
                Diagnostic::error(format!("the {role}'s line has a `{operator}`, but no shell runs it"));
            let mend =
                "its output is read as it is. Put a pipeline in a script, or quote what is an argument";
            return Err(error.in_file(&tool.path).help(mend).into());
        }
        let recipe = Recipe {
            trusted: true,
            working_folder: tool.working_folder,
            constants: Some(&tool.constants),
            ..Recipe::new(&tool.path)
        };
        let message = match builder.build(runner, &recipe) {
            Ok(program) => return Ok(Self { tool, role, program }),
            Err(BuildError::Interrupted) => return Err(Halt::Interrupted),
            Err(BuildError::Compile(messages)) => format!("the {role} does not compile:\n{messages}"),
            Err(BuildError::Setup(cause)) => format!("cannot build the {role}: {cause}"),
        };
        Err(Diagnostic::error(message).in_file(&tool.path).into())
    }

    /// Runs it with exactly these arguments, for a command that cannot go on without it.
    pub fn ask(
        &self,
        runner: &mut Runner,
        args: &[String],
        stdin: &[u8],
        limits: Limits,
    ) -> Result<Execution, Halt> {
        self.ask_among(runner, self.working_files(&[]), args, stdin, limits)
    }

    /// [`BuiltTool::ask`], with these files in its working folder.
    pub(super) fn ask_among(
        &self,
        runner: &mut Runner,
        files: &[WorkingFile],
        args: &[String],
        stdin: &[u8],
        limits: Limits,
    ) -> Result<Execution, Halt> {
        let args: Vec<_> = args.iter().map(OsString::from).collect();
        let attempt = |command: &Command| {
            let job = Job { args: &args, files, ..Job::new(command, stdin, limits) };
            Ok(ToolRun { run: runner.run(&job)?, result: () })
        };
        self.run_confirmed(&limits, attempt).map(|confirmed| confirmed.run).map_err(|error| self.halt(error))
    }

    /// [`BuiltTool::ask`] with no input and no warm path, for an output that is kept. That may be a file.
    pub fn run_plainly(
        &self,
        runner: &mut Runner,
        args: &[String],
        output_file: Option<&str>,
        limits: Limits,
    ) -> Result<Execution, Halt> {
        let args: Vec<_> = args.iter().map(OsString::from).collect();
        let command = self.program.plain_command(&limits);
        let job = Job {
            args: &args,
            files: self.working_files(&[]),
            output_file,
            ..Job::new(&command, &[], limits)
        };
        runner.run(&job).map_err(|error| self.halt(error))
    }

    fn halt(&self, error: RunError) -> Halt {
        match error {
            RunError::Interrupted => Halt::Interrupted,
            RunError::Failed(cause) => self.error(&format!("could not be run: {cause}")),
        }
    }

    /// Has `attempt` call the tool, and again on the plain path if a warm one did not accept.
    pub(super) fn run_confirmed<T>(
        &self,
        limits: &Limits,
        attempt: impl FnMut(&Command) -> Result<ToolRun<T>, RunError>,
    ) -> Result<ToolRun<T>, RunError> {
        Ok(self.program.run_confirmed(Confirmation::Failures, limits, attempt)?.result)
    }

    /// An error that says what the tool did.
    pub fn error(&self, did: &str) -> Halt {
        Diagnostic::error(format!("the {} {did}", self.role)).in_file(&self.tool.path).into()
    }

    pub(super) fn prepare_call(
        &self,
        problem: &Problem,
        case: &Case,
        answer: Output,
    ) -> io::Result<ToolCall> {
        let files = ToolFiles::new(self.tool.protocol, &input_bytes(&case.input, problem)?, &answer)?;
        let mut args = files.args();
        args.extend(self.tool.args.iter().map(OsString::from));
        // testlib would take a further argument for the name of a file to report in.
        if self.tool.protocol == Protocol::Kattis {
            args.extend(problem.group_of(case).checker_args.iter().map(OsString::from));
        }
        Ok(ToolCall { files, args, answer })
    }

    /// What it finds in its working folder while it judges the solution that has these files.
    pub(super) fn working_files<'f>(&'f self, solution_files: &'f [WorkingFile]) -> &'f [WorkingFile] {
        match self.tool.working_folder {
            WorkingFolder::Empty => &[],
            WorkingFolder::OwnFiles => self.program.files(),
            WorkingFolder::SolutionFiles => solution_files,
        }
    }

    /// What a checker's or an interactor's run decides of a case.
    pub(super) fn decision(
        &self,
        run: &Execution,
        limits: &Limits,
        files: &ToolFiles,
        case: &Case,
    ) -> ToolDecision {
        let decision = match broken_limit(run, limits) {
            Some(failure) => Decision::Broken(format!("the {} {}", self.role, failure.message)),
            None => match check::decide(self.role, run, files) {
                Decision::Scored(Score::Points(points), said) if self.tool.gives_percent => {
                    Decision::Scored(Score::Percent(points), said)
                }
                decision => decision,
            },
        };
        let decision = check::with_written_score(self.role, decision, files, case.credit(), case.points);
        let judge_message = files.judge_message().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        ToolDecision { decision, judge_message }
    }
}
