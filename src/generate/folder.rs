//! Brings a problem's folder of cases up to date with what its groups ask for.
//!
//! A test's two files go together. If either is the user's, the other is never made to disagree with it, and an old
//! answer is removed before its input changes. So at no moment, a kill included, does an input have a wrong answer.

use std::collections::HashSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::maker::{TestMaker, about_test, line_of};
use super::planned::{InputOrigin, PlannedTest, SEED, folder_named, plan_group};
use super::progress::{MakingEvent, Tell};
use crate::diag::Diagnostic;
use crate::edit::{FileVersion, GeneratedFiles, Provenance, SeenFile};
use crate::engine::{Engine, Halt, input_bytes};
use crate::model::{Case, Output, Problem, Slot, snake_case};
use crate::process::{self, Runner};
use crate::{parallel, paths};

/// What is broken for so many tests is broken for all, and each failure may take a whole time limit.
const MOST_FAILURES: usize = 5;

pub struct TestFolder<'a> {
    pub path: PathBuf,
    pub counts: TestCounts,
    pub(super) problem: &'a Problem,
    pub(super) files: GeneratedFiles,
    maker: &'a TestMaker<'a>,
    /// The inputs that have been seen to, whatever became of them.
    done: HashSet<PathBuf>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TestCounts {
    pub made: usize,
    /// Only the answer is new.
    pub answered: usize,
    pub unchanged: usize,
    pub removed: usize,
    /// Left as the user has them.
    pub kept: usize,
    pub failed: usize,
}

enum TestOutcome {
    /// With a warning if it is not what it was the last time.
    Made(Option<Diagnostic>),
    Answered,
    Unchanged,
    /// This file is the user's, and is not what would be made.
    Kept(PathBuf),
}

impl<'a> TestFolder<'a> {
    /// The problem's own folder below `cases`.
    pub fn open(cases: &Path, problem: &'a Problem, maker: &'a TestMaker) -> Result<Self, Diagnostic> {
        let path = folder_named(cases, &problem.name, &snake_case(&problem.name));
        let files = GeneratedFiles::open(&path)?;
        Ok(Self { path, counts: TestCounts::default(), problem, files, maker, done: HashSet::new() })
    }

    /// Makes the tests that the groups ask for, and removes those that they asked for once.
    pub fn make_planned(&mut self, engine: &mut Engine, tell: Tell) -> Result<(), Halt> {
        let (mut tests, mut has_failed) = (Vec::new(), false);
        let mut tell_and_note = |event: MakingEvent| {
            has_failed |= matches!(&event, MakingEvent::Diagnostic(diagnostic) if diagnostic.is_error());
            tell(event);
        };
        for group in &self.problem.groups {
            let folder = (self.path.as_path(), &self.files);
            tests.extend(plan_group(engine, self.maker, self.problem, group, folder, &mut tell_and_note)?);
        }
        // A slip in a validator must not empty a group.
        if !has_failed {
            self.remove_unplanned(&tests)?;
        }
        tell(MakingEvent::Step("making tests", Some(tests.len())));
        self.for_each(engine, &tests, |test| &test.input.path, Self::update, tell)
    }

    /// Answers the user's own inputs that have no answer, or one that was made here. Theirs are `cases` as
    /// they are loaded for blessing.
    pub fn answer_written(&mut self, engine: &mut Engine, cases: &[Case], tell: Tell) -> Result<(), Halt> {
        let mut unanswered = Vec::new();
        for case in cases {
            if let Some(Slot::File(answer)) = case.slot.as_deref()
                && let (Some(answer), Some(input)) = (self.within(answer), self.within(&case.file))
                && case.lines.is_none()
                && !self.done.contains(&input)
                && (case.expected.is_none() || self.files.has_made(&answer))
            {
                unanswered.push((case, input, answer));
            }
        }
        tell(MakingEvent::Step("answering inputs", Some(unanswered.len())));
        let answer = |this: &Self, runner: &mut Runner, (case, _, answer): &(&Case, PathBuf, PathBuf)| {
            this.update_answer(runner, case, &this.files.look_at(answer))
        };
        self.for_each(engine, &unanswered, |(_, input, _)| input, answer, tell)
    }

    pub fn close(self) -> Result<TestCounts, Diagnostic> {
        self.files.close().map(|()| self.counts)
    }

    /// The path as it is reached from this folder, if it lies there.
    fn within(&self, path: &Path) -> Option<PathBuf> {
        if path.starts_with(&self.path) {
            return Some(path.to_owned());
        }
        let real = paths::absolute(path.parent()?).join(path.file_name()?);
        Some(self.path.join(real.strip_prefix(paths::absolute(&self.path)).ok()?))
    }

    fn remove_unplanned(&mut self, tests: &[PlannedTest]) -> Result<(), Diagnostic> {
        let planned: HashSet<_> =
            tests.iter().flat_map(|test| [&test.input.path, &test.answer.path]).collect();
        let mut unplanned = self.files.paths();
        unplanned.retain(|path| !planned.contains(path) && path.exists());
        for path in unplanned.iter().filter(|path| paths::has_extension(path, "in")) {
            let [mut input, mut answer] =
                [path, &path.with_extension("ans")].map(|path| self.files.look_at(path));
            if !input.is_users() && !answer.is_users() {
                self.files.remove(&mut answer)?;
                self.files.remove(&mut input)?;
                self.counts.removed += 1;
            }
        }
        // The answers that were made for inputs which the user has since deleted.
        for path in unplanned.iter().filter(|path| paths::has_extension(path, "ans")) {
            if !path.with_extension("in").exists() && !path.with_extension("").exists() {
                let mut answer = self.files.look_at(path);
                if !answer.is_users() {
                    self.files.remove(&mut answer)?;
                }
            }
        }
        Ok(())
    }

    fn for_each<T: Sync>(
        &mut self,
        engine: &mut Engine,
        tests: &[T],
        input_of: impl Fn(&T) -> &PathBuf + Sync,
        update: impl Fn(&Self, &mut Runner, &T) -> Result<TestOutcome, Halt> + Sync,
        tell: Tell,
    ) -> Result<(), Halt> {
        let (mut counts, mut done) = (self.counts, Vec::new());
        let work = |runner: &mut Runner, test: &T| (input_of(test).clone(), update(self, runner, test));
        parallel::for_each(&mut engine.runners, tests, work, |(input, outcome)| {
            // An input of the user's that stands in a planned one's place may still want its answer.
            if !matches!(&outcome, Ok(TestOutcome::Kept(file)) if *file == input) {
                done.push(input.clone());
            }
            counts.add(&input, outcome, tell);
            tell(MakingEvent::Advanced);
            let must_stop = counts.failed >= MOST_FAILURES || process::interrupted().is_some();
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.counts = counts;
        self.done.extend(done);
        match process::interrupted() {
            Some(_) => Err(Halt::Interrupted),
            None if counts.failed < MOST_FAILURES => Ok(()),
            None => Err(Diagnostic::error(format!("stopped after {MOST_FAILURES} tests that failed")).into()),
        }
    }

    fn update(&self, runner: &mut Runner, test: &PlannedTest) -> Result<TestOutcome, Halt> {
        let PlannedTest { input, answer, group, .. } = test;
        let provenance =
            Provenance { made_from: test.input_hash.clone(), checked_by: self.maker.validation_hash(group) };
        if test.is_edited() {
            return Ok(TestOutcome::Kept(input.path.clone()));
        }
        if input.provenance.as_ref() == Some(&provenance)
            && answer.is_made_from(&self.maker.answer_hash(input.version))
        {
            return Ok(TestOutcome::Unchanged);
        }

        let bytes = self.input_of(runner, test)?;
        let version = FileVersion::of_bytes(&bytes);
        if input.is_users() && input.version != version {
            return Ok(TestOutcome::Kept(input.path.clone()));
        }
        self.require_legal(runner, test, &bytes)?;
        let made_from = self.maker.answer_hash(version);
        if answer.is_made_from(&made_from) {
            self.files.put(input, &bytes, provenance)?;
            return Ok(outcome_of(test, version, answer.version));
        }

        let (mut answer, answered) = (answer.clone(), self.maker.answer(runner, &bytes, group));
        if answer.is_users() {
            match answered {
                Ok(ref answered) if FileVersion::of_bytes(answered) == answer.version => {}
                Ok(_) => return Ok(TestOutcome::Kept(answer.path)),
                Err(halt) => return Err(halt),
            }
        } else if input.version != version {
            self.files.remove(&mut answer)?;
        }
        // An input on which the reference fails is written all the same, so that the user can try it.
        self.files.put(input, &bytes, provenance)?;
        let answered = answered?;
        self.files.put(&answer, &answered, Provenance { made_from, ..Provenance::default() })?;
        Ok(outcome_of(test, version, FileVersion::of_bytes(&answered)))
    }

    fn input_of(&self, runner: &mut Runner, test: &PlannedTest) -> Result<Output, Halt> {
        match &test.origin {
            InputOrigin::Generator(call) if test.needs_input() => self.maker.input(runner, call),
            InputOrigin::Drawn(Some((space, draw))) if test.needs_input() => Ok(draw.input(space)),
            _ => {
                let path = &test.input.path;
                Ok(Output::new(fs::read(path).map_err(|cause| Diagnostic::unreadable(path, cause))?))
            }
        }
    }

    /// A drawn input was held to the validators when it was chosen.
    fn require_legal(&self, runner: &mut Runner, test: &PlannedTest, input: &Output) -> Result<(), Halt> {
        let InputOrigin::Generator(call) = &test.origin else { return Ok(()) };
        let Some(objection) = self.maker.objection(runner, input, &test.group)? else { return Ok(()) };
        let (line, group) = (line_of(call), &test.group.name);
        Err(Diagnostic::error(format!(
            "`{line}` gives an input that is illegal in the group `{group}`: {objection}"
        ))
        .into())
    }

    fn update_answer(
        &self,
        runner: &mut Runner,
        case: &Case,
        answer: &SeenFile,
    ) -> Result<TestOutcome, Halt> {
        let input =
            input_bytes(&case.input, self.problem).map_err(|cause| Diagnostic::error(cause.to_string()))?;
        let made_from = self.maker.answer_hash(FileVersion::of_bytes(&input));
        if answer.is_users() {
            return Ok(TestOutcome::Kept(answer.path.clone()));
        }
        let group = Arc::clone(case.group.as_ref().unwrap_or(&self.problem.default_group));
        let answered = match self.maker.objection(runner, &input, &group)? {
            Some(objection) => Err(Diagnostic::error(format!("not answered: {objection}")).into()),
            None if answer.is_made_from(&made_from) => return Ok(TestOutcome::Unchanged),
            None => self.maker.answer(runner, &input, &group),
        };
        if matches!(answered, Err(Halt::Errors(_))) && !answer.is_made_from(&made_from) {
            // It may be the answer to what the input was before an edit.
            self.files.remove(&mut answer.clone())?;
        }
        let answered = answered?;
        self.files.put(answer, &answered, Provenance { made_from, ..Provenance::default() })?;
        Ok(if FileVersion::of_bytes(&answered) == answer.version {
            TestOutcome::Unchanged
        } else {
            TestOutcome::Answered
        })
    }
}

/// What became of a test whose files now have these versions.
fn outcome_of(test: &PlannedTest, input: FileVersion, answer: FileVersion) -> TestOutcome {
    if test.input.version == input {
        return if test.answer.version == answer { TestOutcome::Unchanged } else { TestOutcome::Answered };
    }
    let (InputOrigin::Generator(call), Some((last, provenance))) = (&test.origin, &test.input.last_made)
    else {
        return TestOutcome::Made(None);
    };
    if provenance.made_from != test.input_hash || *last == input {
        return TestOutcome::Made(None);
    }
    let warning =
        Diagnostic::warning(format!("`{}` gives another input than it did the last time", line_of(call)));
    TestOutcome::Made(Some(warning.help(format!("seed it from its arguments, where `{SEED}` may stand"))))
}

impl TestCounts {
    fn add(&mut self, input: &Path, outcome: Result<TestOutcome, Halt>, tell: Tell) {
        match outcome {
            Ok(TestOutcome::Made(warning)) => {
                self.made += 1;
                tell(MakingEvent::Wrote(input));
                warning.into_iter().for_each(|warning| tell(MakingEvent::Diagnostic(warning.in_file(input))));
            }
            Ok(TestOutcome::Answered) => {
                self.answered += 1;
                tell(MakingEvent::Wrote(input));
            }
            Ok(TestOutcome::Unchanged) => self.unchanged += 1,
            Ok(TestOutcome::Kept(file)) => {
                self.kept += 1;
                let kept =
                    Diagnostic::warning("kept: this file was written or edited by hand").in_file(&file);
                tell(MakingEvent::Diagnostic(kept.help("delete it to have it made")));
            }
            Err(Halt::Interrupted) => {}
            Err(halt) => {
                self.failed += 1;
                about_test(input, halt).into_iter().for_each(|error| tell(MakingEvent::Diagnostic(error)));
            }
        }
    }
}
