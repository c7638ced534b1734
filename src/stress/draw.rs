//! One input outside any search, for `judge draw`.
//!
//! A search passes over what the validator rejects and goes on to the next run. Here the next seeds stand in for that.

use super::inputs::InputSupply;
use super::schedule::InputRequest;
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt, Validator};
use crate::model::{Input, Problem};

const MOST_ATTEMPTS: u64 = 200;

/// An input that the problem's validators accept, always the same for one seed and size.
pub fn draw(
    Engine { builder, runners }: &mut Engine,
    supply: &InputSupply,
    problem: &Problem,
    seed: u64,
    size: u32,
) -> Result<Input, Halt> {
    let runner = &mut runners[0];
    let validator = Validator::build(builder, runner, problem)?;
    let mut objection = String::new();
    for attempt in 0..MOST_ATTEMPTS {
        // The step is large, so that neighbouring seeds do not end at the same input.
        let seed = seed.wrapping_add(attempt * 1_000_003);
        let input = supply.input(runner, InputRequest::new(seed, size))?;
        let Some(validator) = &validator else { return Ok(input) };
        match validator.objection(runner, &input)? {
            Some(latest) => objection = latest,
            None => return Ok(input),
        }
    }
    let message =
        format!("the validator rejected {MOST_ATTEMPTS} inputs in a row; the last time, {objection}");
    Err(Diagnostic::error(message)
        .help("make inputs that suit it with `params`, `rules` or a `generator`")
        .into())
}
