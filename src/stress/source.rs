//! Where a problem's inputs come from: its constraints, or its generator.

use super::generator::Generator;
use super::schedule::Ticket;
use super::space::{MAX_ELEMENTS, Space};
use super::tree;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::model::{Input, Problem, Text, Value};
use crate::process::Runner;
use crate::program::Builder;
use crate::text::{counted, cut};

pub enum Source<'a> {
    Drawn(Space<'a>),
    /// With the space to shrink in, where it is known to hold only legal inputs.
    Generated(Box<Generator<'a>>, Option<Space<'a>>),
}

impl<'a> Source<'a> {
    /// `cases` are the arguments of the problem's own cases.
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &'a Problem,
        cases: &[&[Value]],
    ) -> Result<Self, Halt> {
        let name = &problem.name;
        match (&problem.generator, Space::of(problem, cases)) {
            (Some(tool), space) => {
                let is_exact = |space: &Space| space.assumed.is_empty() && problem.unread.is_empty();
                let space =
                    space.and_then(Result::ok).filter(|space| problem.validator.is_some() || is_exact(space));
                Ok(Self::Generated(Generator::build(builder, runner, problem, tool)?.into(), space))
            }
            (None, Some(Ok(space))) => Ok(Self::Drawn(space)),
            (None, Some(Err(obstacle))) => {
                let none =
                    Diagnostic::error(format!("found no legal input for {name}; in one attempt, {obstacle}"));
                let mend = format!(
                    "check its `params`, or add a case to start from; a parameter gets at most {MAX_ELEMENTS} elements"
                );
                Err(none.help(mend).into())
            }
            (None, None) => {
                let none = Diagnostic::error(format!("{name} reads standard input, so it needs a generator"));
                Err(none.help("give `--generator`, or set its `generator` in judge.toml").into())
            }
        }
    }

    pub fn input(&self, runner: &mut Runner, ticket: Ticket) -> Result<Input, Halt> {
        match self {
            Self::Drawn(space) => Ok(Input::Args(space.draw(ticket))),
            Self::Generated(generator, _) => generator.generate(runner, ticket),
        }
    }

    pub fn is_generated(&self) -> bool {
        matches!(self, Self::Generated(..))
    }

    /// How drawn inputs may differ from the legal ones.
    pub fn caveats(&self, problem: &Problem) -> Vec<Diagnostic> {
        let Self::Drawn(space) = self else { return Vec::new() };
        let list = |lines: Vec<String>| {
            lines.iter().map(|line| format!("\n  {}", cut(line, 300))).collect::<String>()
        };
        let mut caveats = Vec::new();
        if !problem.unread.is_empty() && problem.validator.is_none() {
            let (count, sentences) =
                (counted(problem.unread.len(), "constraint"), list(problem.unread.clone()));
            let risk = Diagnostic::warning(format!(
                "inputs may break {count} that `import` did not understand:{sentences}"
            ));
            caveats.push(risk.help("give the problem a `validator`"));
        }
        if !space.assumed.is_empty() {
            let guess = |name: &String| format!("{name} = {}", space.constraints.0[name]);
            let guesses = list(space.assumed.iter().map(guess).collect());
            let guessed =
                Diagnostic::warning(format!("some constraints are missing, so these are guesses:{guesses}"));
            caveats.push(
                guessed.help(format!("state them under `[problems.{}.params]` in judge.toml", problem.name)),
            );
        }
        for (name, _) in space.signature.names().zip(&space.params).filter(|(_, param)| param.is_capped) {
            let capped = Diagnostic::warning(format!(
                "`{name}` gets at most {MAX_ELEMENTS} elements, though it may have more"
            ));
            caveats.push(capped.help("larger inputs need a `generator`"));
        }
        caveats
    }
}

/// The text of an input that was generated or shrunk. Arguments have none.
pub fn text_of(input: &Input) -> &str {
    match input {
        Input::Text(Text::Held(bytes)) => str::from_utf8(bytes).unwrap_or_default(),
        _ => "",
    }
}

/// How large an input is, and what that counts: its numbers and characters, or its tokens.
pub fn size_of(input: &Input) -> (usize, &'static str) {
    match input {
        Input::Args(args) => (tree::size(args), "element"),
        Input::Text(_) => (text_of(input).split_ascii_whitespace().count(), "token"),
    }
}

pub fn fingerprint(input: &Input) -> u64 {
    match input {
        Input::Args(args) => tree::fingerprint(args),
        Input::Text(_) => tree::hash(text_of(input).as_bytes()),
    }
}
