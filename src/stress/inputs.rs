//! Where a search's inputs come from: the problem's description, or its generator.
//!
//! The rest of the search only asks for an input of some seed and size, and for smaller ones that are like it.

use super::generator::Generator;
use super::reduce::Reducer;
use super::save::is_find;
use super::schedule::InputRequest;
use super::shrink::{Halted, Probe, shrink_args};
use super::space::{MAX_ELEMENTS, Space};
use super::text_shrinker::shrink_text;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::model::{Case, Input, Interface, Problem, Value};
use crate::process::Runner;
use crate::program::Builder;
use crate::text::{counted, cut};

pub struct InputSupply<'a> {
    problem: &'a Problem,
    maker: InputMaker<'a>,
}

enum InputMaker<'a> {
    Drawn(Space<'a>),
    /// With the space to shrink in, where that is known to hold only legal inputs.
    Generated(Box<Generator<'a>>, Option<Space<'a>>),
}

impl<'a> InputSupply<'a> {
    /// `cases` are the problem's own. Earlier finds among them are not used, or a find would change its own replay.
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &'a Problem,
        cases: &[Case],
    ) -> Result<Self, Halt> {
        let known: Vec<_> =
            cases.iter().filter(|case| !is_find(case)).map(|case| case.input.args()).collect();
        let space = Space::of(problem, &known);
        let name = &problem.name;
        let maker = match (&problem.generator, space) {
            (Some(tool), space) => {
                let is_exact = |space: &Space| space.assumed.is_empty() && problem.unread.is_empty();
                let space =
                    space.and_then(Result::ok).filter(|space| has_validator(problem) || is_exact(space));
                InputMaker::Generated(Generator::build(builder, runner, problem, tool)?.into(), space)
            }
            (None, Some(Ok(space))) => InputMaker::Drawn(space),
            (None, Some(Err(obstacle))) => {
                let none =
                    Diagnostic::error(format!("found no legal input for {name}; in one attempt, {obstacle}"));
                let mend = format!(
                    "check its `params`, or add a case to start from; a parameter gets at most {MAX_ELEMENTS} elements"
                );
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
            InputMaker::Drawn(space) => Ok(Input::Args(space.draw(request))),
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
        match (reducer.input().clone(), space) {
            (Input::Args(args), Some(space)) => shrink_args(space, args, reducer),
            (Input::Text(_), _) if has_validator(self.problem) => shrink_text(reducer),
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
        } else if !space.assumed.is_empty() {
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
        if !space.assumed.is_empty() {
            let guess = |name: &String| format!("{name} = {}", space.constraints.0[name]);
            let guesses = listed(&Vec::from_iter(space.assumed.iter().map(guess)));
            let guessed =
                Diagnostic::warning(format!("some constraints are missing, so these are guesses:{guesses}"));
            caveats.push(
                guessed.help(format!("state them under `[problems.{}.params]` in judge.toml", problem.name)),
            );
        }
        for (name, _) in space.signature.names().zip(&space.params).filter(|(_, param)| param.is_capped) {
            let capped = format!("`{name}` gets at most {MAX_ELEMENTS} elements, though it may have more");
            caveats.push(Diagnostic::warning(capped).help("larger inputs need a `generator`"));
        }
        caveats
    }
}

impl Probe<[Value]> for Reducer<'_, '_> {
    fn fails(&mut self, args: &[Value]) -> bool {
        self.first_failing(&mut std::iter::once(Input::Args(args.to_vec()))) == Ok(Some(0))
    }

    fn proceed(&self) -> Result<(), Halted> {
        self.check_time()
    }
}

fn has_validator(problem: &Problem) -> bool {
    !problem.validators.is_empty()
}

fn listed(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  {}", cut(line, 300))).collect()
}
