//! Where a search's inputs come from: the problem's description, or its generator.
//!
//! The rest of the search only asks for an input of some seed and size, and for smaller ones that are like it.

use super::generator::Generator;
use super::reduce::Reducer;
use super::save::is_find;
use super::schedule::InputRequest;
use super::text_shrinker::shrink_text;
use crate::diag::Diagnostic;
use crate::engine::{Halt, input_bytes};
use crate::model::{Case, Input, Interface, Problem};
use crate::process::Runner;
use crate::program::Builder;
use crate::schema::{Halted, Instance, MAX_CHARS, MAX_ROWS, Probe, Schema, Space};
use crate::text::{counted, cut};

pub struct InputSupply<'a> {
    problem: &'a Problem,
    maker: InputMaker<'a>,
}

enum InputMaker<'a> {
    Drawn(Space),
    /// With the space to shrink in, where that is known to hold only legal inputs.
    Generated(Box<Generator<'a>>, Option<Space>),
}

impl<'a> InputSupply<'a> {
    /// `cases` are the problem's own. Earlier finds among them are not used, or a find would change its own replay.
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &'a Problem,
        cases: &[Case],
    ) -> Result<Self, Halt> {
        let known: Vec<_> = cases
            .iter()
            .filter(|case| !is_find(case))
            .filter_map(|case| instance_of(&case.input, problem))
            .collect();
        let space = problem.space(&known);
        let name = &problem.name;
        let maker = match (&problem.generator, space) {
            (Some(tool), space) => {
                let is_exact = |space: &Space| space.guesses().is_empty() && problem.unread.is_empty();
                let space =
                    space.and_then(Result::ok).filter(|space| has_validator(problem) || is_exact(space));
                InputMaker::Generated(Generator::build(builder, runner, problem, tool)?.into(), space)
            }
            (None, Some(Ok(space))) => InputMaker::Drawn(space),
            (None, Some(Err(obstacle))) => {
                let none =
                    Diagnostic::error(format!("found no legal input for {name}; in one attempt, {obstacle}"));
                let mend = "check its `params` and `rules`, or add a case to start from";
                return Err(none.help(mend).into());
            }
            (None, None) => {
                let none = Diagnostic::error(format!("{name} reads standard input, so it needs a generator"));
                return Err(none.help("give `--generator`, or set its `generator` in judge.toml").into());
            }
        };
        Ok(Self { problem, maker })
    }

    pub fn input(&self, runner: &mut Runner, request: InputRequest) -> Result<Input, Halt> {
        match &self.maker {
            InputMaker::Drawn(space) => {
                Ok(Input::of(space.schema(), &space.draw(request.seed.into(), request.size)))
            }
            InputMaker::Generated(generator, _) => generator.generate(runner, request),
        }
    }

    pub fn is_generated(&self) -> bool {
        matches!(self.maker, InputMaker::Generated(..))
    }

    /// Whether an input can be edited, and the result be told to be legal.
    pub fn can_edit(&self) -> bool {
        !matches!(self.maker, InputMaker::Generated(_, None)) || has_validator(self.problem)
    }

    /// Offers the reducer smaller and smaller edits of its input.
    pub(super) fn shrink(&self, reducer: &mut Reducer) -> Result<(), Halted> {
        let space = match &self.maker {
            InputMaker::Drawn(space) => Some(space),
            InputMaker::Generated(_, space) => space.as_ref(),
        };
        match (space.zip(instance_of(reducer.input(), self.problem)), reducer.input()) {
            (Some((space, start)), _) => {
                let is_over = reducer.stop_test();
                space.shrink(start, &mut InstanceProbe { reducer, schema: space.schema() }, &is_over)
            }
            (None, Input::Text(_)) if has_validator(self.problem) => shrink_text(reducer),
            _ => Ok(()),
        }
    }

    /// Why an input that was drawn may be illegal, if it may.
    pub fn doubt(&self) -> Option<&'static str> {
        let InputMaker::Drawn(space) = &self.maker else { return None };
        if has_validator(self.problem) {
            None
        } else if !self.problem.unread.is_empty() {
            Some("the sentences in `unread` were not applied")
        } else if !space.guesses().is_empty() {
            Some("some of its constraints were guessed")
        } else {
            None
        }
    }

    /// Whether text is drawn from a description that is known to be incomplete.
    pub fn doubts_text(&self) -> bool {
        self.doubt().is_some() && self.problem.interface == Interface::Stdio
    }

    /// How the inputs may differ from the legal ones.
    pub fn caveats(&self) -> Vec<Diagnostic> {
        let problem = self.problem;
        let space = match &self.maker {
            InputMaker::Drawn(space) => space,
            InputMaker::Generated(generator, _) => return Vec::from_iter(generator.missing_seed()),
        };
        let mut caveats = Vec::new();
        if !problem.unread.is_empty() && !has_validator(problem) {
            let (count, sentences) = (counted(problem.unread.len(), "constraint"), listed(&problem.unread));
            let risk = format!("inputs may break {count} that `import` did not understand:{sentences}");
            caveats.push(
                Diagnostic::warning(risk).help("state them in `rules`, or give the problem a `validator`"),
            );
        }
        if !space.guesses().is_empty() {
            let guess = |(name, keys): &(String, _)| format!("{name} = {keys}");
            let guesses = listed(&Vec::from_iter(space.guesses().iter().map(guess)));
            let guessed =
                Diagnostic::warning(format!("some constraints are missing, so these are guesses:{guesses}"));
            caveats.push(
                guessed.help(format!("state them under `[problems.{}.params]` in judge.toml", problem.name)),
            );
        }
        for name in space.capped() {
            let capped = format!(
                "`{name}` gets at most {MAX_ROWS} elements or {MAX_CHARS} characters, though it may have more"
            );
            caveats.push(Diagnostic::warning(capped).help("larger inputs need a `generator`"));
        }
        caveats
    }
}

/// Hands the reducer instances as the inputs that they stand for.
struct InstanceProbe<'p, 'a, 'r> {
    reducer: &'p mut Reducer<'a, 'r>,
    schema: &'p Schema,
}

impl Probe for InstanceProbe<'_, '_, '_> {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Instance>,
    ) -> Result<Option<usize>, Halted> {
        self.reducer.first_failing(&mut candidates.map(|instance| Input::of(self.schema, &instance)))
    }
}

/// `None` if the problem has no schema, or its format cannot read the input.
fn instance_of(input: &Input, problem: &Problem) -> Option<Instance> {
    let schema = problem.schema.as_ref()?;
    match input {
        Input::Args(args) => Some(schema.instance_of(args)),
        Input::Text(_) => schema.read(&input_bytes(input, problem).ok()?).ok(),
    }
}

fn has_validator(problem: &Problem) -> bool {
    !problem.validators.is_empty()
}

fn listed(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  {}", cut(line, 300))).collect()
}
