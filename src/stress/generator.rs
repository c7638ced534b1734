//! The user's own program for making inputs.

use super::schedule::Ticket;
use crate::engine::{BuiltTool, Halt, failure_of};
use crate::model::{Input, Interface, Output, Problem, Signature, Text, Tool, Value};
use crate::process::Runner;
use crate::program::Builder;
use crate::text::{counted, cut_middle};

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

    pub fn generate(&self, runner: &mut Runner, ticket: Ticket) -> Result<Input, Halt> {
        let words = arguments(&self.built.tool.args, ticket);
        let fault =
            |cause: String| self.built.error(&format!("was given `{}`, and {cause}", words.join(" ")));
        let limits = self.problem.tool_limits();
        let run = self.built.ask(runner, &words, &[], limits)?;
        if let Some((_, cause)) = failure_of(&run, &limits) {
            let said = cut_middle(run.stderr.trim_ascii(), 1000);
            return Err(fault(if said.is_empty() { cause } else { format!("{cause}:\n{said}") }));
        }
        self.read(run.stdout).map_err(fault)
    }

    fn read(&self, printed: Output) -> Result<Input, String> {
        let text = str::from_utf8(&printed).map_err(|_| "printed text that is not UTF-8")?;
        let Interface::Call(signature) = &self.problem.interface else {
            return Ok(Input::Text(Text::Held(printed)));
        };
        let args = parse_args(text, signature)?;
        self.problem
            .check(&args)
            .map_err(|broken| format!("printed an illegal input: {}", broken.message))?;
        Ok(Input::Args(args))
    }
}

/// The seed and the size go where they are asked for, or else last.
fn arguments(given: &[String], Ticket { seed, size }: Ticket) -> Vec<String> {
    let (seed, size) = (seed.to_string(), size.to_string());
    let filled: Vec<_> =
        given.iter().map(|arg| arg.replace("{seed}", &seed).replace("{size}", &size)).collect();
    if filled == given { [filled, vec![seed, size]].concat() } else { filled }
}

fn parse_args(text: &str, signature: &Signature) -> Result<Vec<Value>, String> {
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>();
    let values = values.map_err(|cause| format!("did not print one JSON value a line: {cause}"))?;
    if values.len() != signature.params.len() {
        return Err(format!("printed {} for `{signature}`", counted(values.len(), "value")));
    }
    let typed = values.into_iter().zip(&signature.params).map(|(value, param)| {
        value.coerce(&param.ty).map_err(|cause| format!("printed a wrong `{}`: {cause}", param.name))
    });
    typed.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_and_the_size_fill_their_places_or_go_last() {
        let words = |given: &[&str]| {
            arguments(&Vec::from_iter(given.iter().map(|arg| arg.to_string())), Ticket { seed: 7, size: 3 })
        };
        assert_eq!(words(&["--tree"]), ["--tree", "7", "3"]);
        assert_eq!(words(&["-n={size}", "{seed}"]), ["-n=3", "7"]);
        assert_eq!(words(&["{seed}"]), ["7"]);
    }
}
