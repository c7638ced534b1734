//! Where a search's inputs come from: the problem's generator, its description, or else a guess at one.
//!
//! The rest of the search only asks for an input of some seed and size, and for smaller ones that are like it.

use super::generator::Generator;
use super::measure::{text_of, written_length};
use super::reducer::Reducer;
use super::save::is_find;
use super::schedule::InputRequest;
use super::text_shrinker::shrink_text;
use crate::diag::Diagnostic;
use crate::edit::{self, NewProblem};
use crate::engine::{Engine, Halt, input_bytes};
use crate::model::{Case, Input, Interface, Problem, Text, Value};
use crate::process::Runner;
use crate::schema::{
    Constants, Guess, Halted, Instance, MAX_CHARS, MAX_ROWS, Probe, Schema, Space, Violation,
};
use crate::text::{counted, cut};

/// How many bytes of the problem's cases are read, the smallest first, to mutate them and to guess from them.
const MOST_SAMPLE_BYTES: u64 = 1 << 20;

pub struct InputSupply<'a> {
    problem: &'a Problem,
    maker: InputMaker<'a>,
}

enum InputMaker<'a> {
    /// With the guess that it stands on, if the problem has no description.
    Drawn(Space, Option<Guess>),
    /// With the space to shrink in, where that is known to hold only legal inputs.
    Generated(Box<Generator<'a>>, Option<Space>),
}

/// Lets a space's shrinker try its candidates on the reducer.
struct InstanceProbe<'p, 'a, 'r> {
    schema: &'p Schema,
    reducer: &'p mut Reducer<'a, 'r>,
}

impl<'a> InputSupply<'a> {
    /// `cases` are the problem's own.
    pub fn build(
        engine: &mut Engine,
        problem: &'a Problem,
        cases: &[Case],
        constants: Constants,
    ) -> Result<Self, Halt> {
        let samples = samples(problem, cases);
        let described =
            problem.schema.as_ref().and_then(|schema| problem.space(&instances(schema, &samples)));
        let maker = if let Some(tool) = &problem.generator {
            let is_exact = |space: &Space| space.guesses().is_empty() && problem.unread.is_empty();
            let space =
                described.and_then(Result::ok).filter(|space| has_validator(problem) || is_exact(space));
            let generator = Generator::build(&engine.builder, &mut engine.runners[0], problem, tool)?;
            InputMaker::Generated(generator.into(), space)
        } else if let Some(space) = described {
            let space = space.map_err(|obstacle| no_legal_input(problem, &obstacle))?;
            InputMaker::Drawn(space.with_constants(constants), None)
        } else {
            let texts: Vec<_> = samples.iter().map(text_of).collect();
            let (guess, schema) =
                Guess::from_samples(&texts).ok_or_else(|| no_format(problem, texts.len()))?;
            let space = Space::new(&schema, None, &instances(&schema, &samples));
            let space = space.map_err(|obstacle| no_legal_input(problem, &obstacle))?;
            InputMaker::Drawn(space.with_constants(constants), Some(guess))
        };
        Ok(Self { problem, maker })
    }

    pub fn input(&self, runner: &mut Runner, request: InputRequest) -> Result<Input, Halt> {
        match &self.maker {
            InputMaker::Drawn(space, _) => {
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
        self.space().is_some() || has_validator(self.problem)
    }

    /// Offers the reducer smaller and smaller edits of its input.
    pub(super) fn shrink(&self, reducer: &mut Reducer) -> Result<(), Halted> {
        if let Some(space) = self.space()
            && let Some(start) = instance_of(space.schema(), reducer.input())
        {
            let is_over = reducer.stop_test();
            return space.shrink(start, &mut InstanceProbe { schema: space.schema(), reducer }, &is_over);
        }
        match reducer.input() {
            Input::Text(_) if has_validator(self.problem) => shrink_text(reducer),
            Input::Text(_) | Input::Args(_) => Ok(()),
        }
    }

    /// What inputs are drawn from, if they are.
    pub fn into_space(self) -> Option<Space> {
        match self.maker {
            InputMaker::Drawn(space, _) => Some(space),
            InputMaker::Generated(..) => None,
        }
    }

    fn space(&self) -> Option<&Space> {
        match &self.maker {
            InputMaker::Drawn(space, _) => Some(space),
            InputMaker::Generated(_, space) => space.as_ref(),
        }
    }

    /// The table that the problem would have if its guessed description were written down.
    pub fn guess_as_toml(&self) -> Option<String> {
        let InputMaker::Drawn(_, Some(Guess { format, params, rules })) = &self.maker else { return None };
        let mut keys = vec![("format", Value::Str(format.clone()))];
        if !rules.is_empty() {
            keys.push(("rules", Value::Array(rules.iter().cloned().map(Value::Str).collect())));
        }
        let name = self.problem.name.clone();
        Some(edit::render_problem(&NewProblem { name, keys, params: params.clone(), unread: Vec::new() }))
    }

    /// Why an input that was drawn may be illegal, if it may.
    pub fn doubt(&self) -> Option<&'static str> {
        let InputMaker::Drawn(space, guess) = &self.maker else { return None };
        if has_validator(self.problem) {
            None
        } else if guess.is_some() {
            Some("its format and ranges were guessed from the cases")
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
            InputMaker::Drawn(space, _) => space,
            InputMaker::Generated(generator, _) => return Vec::from_iter(generator.missing_seed()),
        };
        let mut caveats = Vec::new();
        if !problem.unread.is_empty() && !has_validator(problem) {
            let (count, sentences) = (counted(problem.unread.len(), "constraint"), indented(&problem.unread));
            let risk = format!("inputs may break {count} that `import` did not understand:{sentences}");
            caveats.push(
                Diagnostic::warning(risk).help("state them in `rules`, or give the problem a `validator`"),
            );
        }
        if !space.guesses().is_empty() {
            let guesses: Vec<_> =
                space.guesses().iter().map(|(name, keys)| format!("{name} = {keys}")).collect();
            let guessed =
                format!("some constraints are missing, so these are guesses:{}", indented(&guesses));
            let mend = format!("state them under `[problems.{}.params]` in judge.toml", problem.name);
            caveats.push(Diagnostic::warning(guessed).help(mend));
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

impl Probe for InstanceProbe<'_, '_, '_> {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Instance>,
    ) -> Result<Option<usize>, Halted> {
        self.reducer.first_failing(&mut candidates.map(|instance| Input::of(self.schema, &instance)))
    }
}

/// The inputs of the smallest cases, read into memory. Finds are left out, or one would change its own replay, and
/// so are skipped cases, which may be illegal.
fn samples(problem: &Problem, cases: &[Case]) -> Vec<Input> {
    let usable = cases.iter().filter(|case| !is_find(case) && case.skip.is_none());
    let mut inputs: Vec<_> = usable.map(|case| (written_length(&case.input), &case.input)).collect();
    inputs.sort_by_key(|(length, _)| *length);
    let (mut samples, mut total) = (Vec::new(), 0);
    for (length, input) in inputs {
        total += length;
        if total > MOST_SAMPLE_BYTES {
            break;
        }
        match input {
            Input::Args(_) => samples.push(input.clone()),
            Input::Text(_) => {
                samples.extend(input_bytes(input, problem).map(|bytes| Input::Text(Text::Held(bytes))))
            }
        }
    }
    samples
}

fn instances(schema: &Schema, samples: &[Input]) -> Vec<Instance> {
    samples.iter().filter_map(|sample| instance_of(schema, sample)).collect()
}

fn instance_of(schema: &Schema, input: &Input) -> Option<Instance> {
    match input {
        Input::Args(args) => schema.instance_of(args).ok(),
        Input::Text(_) => schema.read(text_of(input).as_bytes()).ok(),
    }
}

fn no_legal_input(problem: &Problem, obstacle: &Violation) -> Diagnostic {
    Diagnostic::error(format!("found no legal input for {}; in one attempt, {obstacle}", problem.name))
        .help("check its `params` and `rules`, or add a case to start from")
}

fn no_format(problem: &Problem, samples: usize) -> Diagnostic {
    let why = if samples == 0 {
        "it has no case to guess one from"
    } else {
        "none could be guessed from its cases"
    };
    Diagnostic::error(format!(
        "{} reads standard input, so it needs a generator or a `format`, and {why}",
        problem.name
    ))
    .help("give `--generator`, set its `format` in judge.toml, or `judge import` its statement")
}

fn has_validator(problem: &Problem) -> bool {
    !problem.validators.is_empty()
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  {}", cut(line, 300))).collect()
}
