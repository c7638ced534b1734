//! The three steps of making one test: the generator's input, the validators' word on it, the reference's answer.
//!
//! Each step also has a hash of all that its result depends on, so that a caller can tell when to leave it out.
//! Every program runs on its plain path, since what it prints is kept.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytesize::MIB;

use crate::diag::Diagnostic;
use crate::edit::FileVersion;
use crate::engine::{BuiltSolution, BuiltTool, Engine, Evaluation, Evaluator, Halt, Validator, failure_of};
use crate::model::{
    Answer, Case, Checker, GeneratorCall, Input, Limits, Output, OutputFile, PlannedSolution, Problem,
    TestGroup, Text, Tool, Verdict,
};
use crate::parallel;
use crate::process::Runner;
use crate::program::Builder;
use crate::text::cut_middle;

/// A generator or a reference is not being tested, so only one that is broken should meet its limits.
const LEAST_TIME: Duration = Duration::from_secs(30);
const LEAST_OUTPUT: u64 = 256 * MIB;

/// What a [`TestMaker`] is built from, and borrows.
pub struct MakerSetup {
    /// With the limits of a generator or a reference.
    problem: Problem,
    /// One for each program.
    generators: Vec<Tool>,
    reference: Option<PathBuf>,
}

pub struct TestMaker<'a> {
    problem: &'a Problem,
    generators: BTreeMap<&'a Path, (BuiltTool<'a>, blake3::Hash)>,
    validator: Option<Validator<'a>>,
    validator_digest: Option<blake3::Hash>,
    reference: Option<BuiltReference<'a>>,
}

struct BuiltReference<'a> {
    path: &'a Path,
    solution: BuiltSolution,
    evaluator: Evaluator<'a>,
    /// Of the reference, and of all else that its answers depend on.
    digest: String,
}

/// The programs are of different kinds, and are all built at the same time.
enum MakerPart<'a> {
    Generator(&'a Tool),
    Validator,
    Reference(&'a Path),
}

enum BuiltPart<'a> {
    Generator(Box<BuiltTool<'a>>),
    Validator(Option<Box<Validator<'a>>>),
    Reference(Box<BuiltReference<'a>>),
}

impl MakerSetup {
    pub fn new<'t>(
        problem: &Problem,
        generators: impl Iterator<Item = &'t Tool>,
        reference: Option<&Path>,
    ) -> Self {
        let usual = problem.tool_limits();
        let limits =
            Limits { time: usual.time.max(LEAST_TIME), output: usual.output.max(LEAST_OUTPUT), ..usual };
        let mut problem = Problem { limits, ..problem.clone() };
        if problem.interface.interactor().is_some() {
            // The checker would hold the interactor's log against the very answer that the log is to become.
            problem.checker = Checker::Compare;
        }
        let mut generators: Vec<_> = generators.cloned().collect();
        // Building a line that needs a shell is what refuses it.
        generators.sort_by_key(|tool| (tool.path.clone(), tool.shell_operator.is_none()));
        generators.dedup_by(|a, b| a.path == b.path);
        Self { problem, generators, reference: reference.map(Path::to_owned) }
    }

    /// Takes the reference's answers as they are, and builds no checker.
    pub fn without_checker(mut self) -> Self {
        self.problem.checker = Checker::Compare;
        self
    }
}

impl<'a> TestMaker<'a> {
    pub fn build(Engine { builder, runners }: &mut Engine, setup: &'a MakerSetup) -> Result<Self, Halt> {
        let problem = &setup.problem;
        let mut parts: Vec<_> = setup.reference.as_deref().map(MakerPart::Reference).into_iter().collect();
        parts.push(MakerPart::Validator);
        parts.extend(setup.generators.iter().map(MakerPart::Generator));

        let mut maker = Self {
            problem,
            generators: BTreeMap::new(),
            validator: None,
            validator_digest: None,
            reference: None,
        };
        for built in parallel::map(runners, &parts, |runner, part| part.build(builder, runner, problem)) {
            match built? {
                BuiltPart::Generator(built) => {
                    let digest = built.digest();
                    maker.generators.insert(&built.tool.path, (*built, digest));
                }
                BuiltPart::Validator(validator) => {
                    maker.validator_digest = validator.as_deref().map(Validator::digest);
                    maker.validator = validator.map(|validator| *validator);
                }
                BuiltPart::Reference(reference) => maker.reference = Some(*reference),
            }
        }
        Ok(maker)
    }

    pub(super) fn input(&self, runner: &mut Runner, call: &GeneratorCall) -> Result<Output, Halt> {
        let (generator, _) = &self.generators[call.tool.path.as_path()];
        let limits = self.problem.limits;
        let run = generator.run_plainly(runner, &call.tool.args, call.file.as_deref(), limits)?;
        let message = match (failure_of(&run, &limits), &call.file) {
            (Some(failure), _) => failure.message,
            (None, Some(file)) if run.output_file != Some(OutputFile::Written) => {
                format!("wrote no file `{file}`")
            }
            (None, _) => return Ok(run.text_answer().clone()),
        };
        Err(Diagnostic::error(with_stderr(format!("`{}` {message}", line_of(call)), &run.stderr)).into())
    }

    pub(super) fn input_hash(&self, call: &GeneratorCall) -> String {
        let (_, digest) = &self.generators[call.tool.path.as_path()];
        hash_of((digest, &call.tool.args, &call.file))
    }

    /// What the group's description, or else a validator, has against an input.
    pub(super) fn objection(
        &self,
        runner: &mut Runner,
        input: &Output,
        group: &Arc<TestGroup>,
    ) -> Result<Option<String>, Halt> {
        if let Some(schema) = self.problem.schema_of(group)
            && let Err(violation) = schema.check_text(input)
        {
            return Ok(Some(violation.to_string()));
        }
        self.validators_objection(runner, input, group)
    }

    pub(super) fn validators_objection(
        &self,
        runner: &mut Runner,
        input: &Output,
        group: &Arc<TestGroup>,
    ) -> Result<Option<String>, Halt> {
        let Some(validator) = &self.validator else { return Ok(None) };
        Ok(validator.objections(runner, &case_of(input, group))?.into_iter().next())
    }

    pub(super) fn validation_hash(&self, group: &TestGroup) -> String {
        let description = self.problem.schema_of(group).map(|schema| schema.description());
        hash_of((description, self.validator_digest, Vec::from_iter(group.validator_args.values())))
    }

    /// What the reference prints, which the checker must accept. In a dialogue it is what the interactor logs.
    pub(super) fn answer(
        &self,
        runner: &mut Runner,
        input: &Output,
        group: &Arc<TestGroup>,
    ) -> Result<Output, Halt> {
        let Some(BuiltReference { path, solution, evaluator, .. }) = &self.reference else {
            let missing =
                Diagnostic::error(format!("{} has no `reference` to answer this", self.problem.name));
            return Err(missing.into());
        };
        let case = case_of(input, group);
        let evaluation = evaluator.evaluate(runner, solution, &case)?;
        let answer = match (evaluation.verdict, &evaluation.actual) {
            (Verdict::Skipped, Some(Answer::Text(answer))) => answer.clone(),
            (Verdict::Accepted, _) => return Ok(evaluation.interactor_log.unwrap_or_default()),
            _ => return Err(failure_of_reference(path, "on this input", &evaluation)),
        };
        if !self.problem.checker.programs().is_empty() {
            let answered = Case { expected: Some(Answer::Text(Text::Held(answer.clone()))), ..case };
            let checked = evaluator.evaluate_answer(runner, &answered, Answer::Text(answer.clone()))?;
            if checked.verdict != Verdict::Accepted {
                return Err(failure_of_reference(path, "against its own answer", &checked));
            }
        }
        Ok(answer)
    }

    pub(super) fn answer_hash(&self, input: FileVersion) -> String {
        hash_of((self.reference.as_ref().map(|reference| &reference.digest), input))
    }
}

impl<'a> MakerPart<'a> {
    fn build(
        &self,
        builder: &Builder,
        runner: &mut Runner,
        problem: &'a Problem,
    ) -> Result<BuiltPart<'a>, Halt> {
        Ok(match *self {
            Self::Generator(tool) => {
                BuiltPart::Generator(BuiltTool::build(builder, runner, tool, "generator")?.into())
            }
            Self::Validator => {
                BuiltPart::Validator(Validator::build(builder, runner, problem)?.map(Box::new))
            }
            Self::Reference(path) => {
                BuiltPart::Reference(build_reference(builder, runner, problem, path)?.into())
            }
        })
    }
}

fn build_reference<'a>(
    builder: &Builder,
    runner: &mut Runner,
    problem: &'a Problem,
    path: &'a Path,
) -> Result<BuiltReference<'a>, Halt> {
    let solution =
        BuiltSolution::build(builder, runner, problem, &PlannedSolution::new(0, Some(path.into())))?;
    if let BuiltSolution::Uncompiled(messages) = &solution {
        return Err(Diagnostic::error(format!("the reference does not compile:\n{messages}"))
            .in_file(path)
            .into());
    }
    let mut evaluator = Evaluator::build(builder, runner, problem)?;
    evaluator.saves_answers = true;
    evaluator.takes_log_for_answer = true;
    let digest = hash_of((solution.digest(path), evaluator.interactor_digest(), &problem.named_files));
    Ok(BuiltReference { path, solution, evaluator, digest })
}

pub(super) fn hash_of(ingredients: impl Debug) -> String {
    blake3::hash(format!("{ingredients:?}").as_bytes()).to_hex()[..32].to_owned()
}

pub(super) fn line_of(call: &GeneratorCall) -> String {
    call.tool.line(&call.tool.path.to_string_lossy())
}

/// Gives this test's file to the errors that name none.
pub(super) fn about_test(file: &Path, halt: Halt) -> Vec<Diagnostic> {
    let mut errors = halt.into_diagnostics();
    for error in &mut errors {
        error.file.get_or_insert_with(|| file.to_owned());
    }
    errors
}

fn case_of(input: &Output, group: &Arc<TestGroup>) -> Case {
    let input = Input::Text(Text::Held(input.clone()));
    Case { group: Some(Arc::clone(group)), ..Case::new(Path::new("").into(), input, None) }
}

fn failure_of_reference(
    path: &Path,
    when: &str,
    Evaluation { verdict, message, run, .. }: &Evaluation,
) -> Halt {
    let cause = message.as_deref().unwrap_or_default();
    let message = format!("the reference, {}, gets {verdict} {when}: {cause}", path.display());
    Diagnostic::error(with_stderr(message, run.as_ref().map_or(&[], |run| &run.stderr))).into()
}

fn with_stderr(message: String, stderr: &[u8]) -> String {
    let said = cut_middle(stderr.trim_ascii(), 1000);
    if said.is_empty() { message } else { format!("{message}\n{said}") }
}
