//! The user's own program for making inputs.
//!
//! It is given each run's seed and size as arguments, so that a search with it can be replayed like any other.

use super::schedule::InputRequest;
use crate::diag::Diagnostic;
use crate::engine::{BuiltTool, Failure, Halt, failure_of};
use crate::model::{Input, Interface, Output, Problem, Signature, Text, Tool, Value};
use crate::process::Runner;
use crate::program::Builder;
use crate::text::{counted, cut_middle};

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";

pub struct Generator<'a> {
    problem: &'a Problem,
    built: BuiltTool<'a>,
}

impl<'a> Generator<'a> {
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &'a Problem,
        tool: &'a Tool,
    ) -> Result<Self, Halt> {
        Ok(Self { problem, built: BuiltTool::build(builder, runner, tool, "generator")? })
    }

    pub fn generate(&self, runner: &mut Runner, request: InputRequest) -> Result<Input, Halt> {
        let args = arguments(&self.built.tool.args, request);
        let error = |cause: String| self.built.error(&format!("was given `{}`, and {cause}", args.join(" ")));
        let limits = self.problem.tool_limits();
        let run = self.built.ask(runner, &args, &[], limits)?;
        if let Some(Failure { message: cause, .. }) = failure_of(&run, &limits) {
            let said = cut_middle(run.stderr.trim_ascii(), 1000);
            return Err(error(if said.is_empty() { cause } else { format!("{cause}:\n{said}") }));
        }
        self.read(run.stdout).map_err(error)
    }

    /// A warning if its line asks for the size but not for the seed.
    pub fn missing_seed(&self) -> Option<Diagnostic> {
        let tool = self.built.tool;
        if !lacks_seed(tool) {
            return None;
        }
        let message = format!("the generator's line has `{SIZE}` but no `{SEED}`, so it is given no seed");
        Some(Diagnostic::warning(message).in_file(&tool.path).help(seeding_help(tool)))
    }

    fn read(&self, printed: Output) -> Result<Input, String> {
        let text = str::from_utf8(&printed).map_err(|_| "printed text that is not UTF-8")?;
        let illegal = |violation| format!("printed an illegal input: {violation}");
        match &self.problem.interface {
            Interface::Call(signature) => {
                let args = parse_args(text, signature)?;
                self.problem.check(&args).map_err(illegal)?;
                Ok(Input::Args(args))
            }
            Interface::Stdio | Interface::Interactive(_) => {
                self.problem.check_text(&printed).map_err(illegal)?;
                Ok(Input::Text(Text::Held(printed)))
            }
        }
    }
}

/// How to make a generator give another input for each run, and the same in a replay.
pub fn seeding_help(generator: &Tool) -> String {
    if lacks_seed(generator) {
        format!(
            "add `{SEED}` to its line, and seed it from that: else each size gives one input, or none can be replayed"
        )
    } else if mentions(generator, SEED) {
        format!("it should seed itself from the argument where `{SEED}` stands")
    } else {
        "it should seed itself from the first of the two arguments that are added to its line".into()
    }
}

fn lacks_seed(generator: &Tool) -> bool {
    mentions(generator, SIZE) && !mentions(generator, SEED)
}

fn mentions(generator: &Tool, placeholder: &str) -> bool {
    generator.args.iter().any(|arg| arg.contains(placeholder))
}

/// The seed and the size go where they are asked for, or else last.
fn arguments(given: &[String], InputRequest { seed, size }: InputRequest) -> Vec<String> {
    let (seed, size) = (seed.to_string(), size.to_string());
    let filled: Vec<_> = given.iter().map(|arg| arg.replace(SEED, &seed).replace(SIZE, &size)).collect();
    if filled == given { [filled, vec![seed, size]].concat() } else { filled }
}

fn parse_args(text: &str, signature: &Signature) -> Result<Vec<Value>, String> {
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>();
    let values = values.map_err(|cause| format!("did not print one JSON value a line: {cause}"))?;
    if values.len() != signature.names().count() {
        return Err(format!("printed {} for `{signature}`", counted(values.len(), "value")));
    }
    let mut args = Vec::new();
    for (name, value) in signature.names().zip(values) {
        let ty = signature.input_type(&args).map_err(|cause| format!("printed wrong calls: {cause}"))?;
        args.push(value.coerce(&ty).map_err(|cause| format!("printed a wrong `{name}`: {cause}"))?);
    }
    Ok(args)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_and_the_size_fill_their_places_or_go_last() {
        let filled = |given: &[&str]| {
            arguments(
                &Vec::from_iter(given.iter().map(|arg| arg.to_string())),
                InputRequest { seed: 7, size: 3 },
            )
        };
        assert_eq!(filled(&["--tree"]), ["--tree", "7", "3"]);
        assert_eq!(filled(&["-n={size}", "{seed}"]), ["-n=3", "7"]);
        assert_eq!(filled(&["{seed}"]), ["7"]);
    }
}
