//! What a call answered: to its harness, or else as JSON on standard output.
//!
//! An answer that is not of the declared type is a wrong one, and says what it is instead.

use super::verdict::Failure;
use crate::model::wire::{self, WireError};
use crate::model::{Execution, MethodCall, Signature, Type, Value, Verdict};
use crate::program::Program;
use crate::text::{cut, cut_bytes};

pub fn returned_value(
    program: &Program,
    run: &Execution,
    signature: &Signature,
    input: &[Value],
) -> Result<Value, Failure> {
    let ty = signature.answer_type(input);
    let message = if program.has_harness() {
        match wire::decode_reply(&run.reply, &ty) {
            Ok(value) => return Ok(value),
            Err(WireError::Malformed) => return Err(no_reply()),
            Err(WireError::Unfit(what)) => wrong_type(&ty, &what),
            Err(WireError::UnfitCall(position, what)) => {
                let Type::Tuple(results) = &*ty else { return Err(no_reply()) };
                format!("{}: {}", MethodCall::place(input, position), wrong_type(&results[position], &what))
            }
        }
    } else {
        let printed = serde_json::from_slice::<Value>(&run.stdout).ok();
        if let Some(value) = printed.and_then(|value| value.coerce(&ty).ok()) {
            return Ok(value);
        }
        wrong_type(&ty, &format!("the output `{}`", cut_bytes(run.stdout.trim_ascii(), 100)))
    };
    Err(Failure::new(Verdict::WrongAnswer, message))
}

pub fn no_reply() -> Failure {
    Failure::new(Verdict::RuntimeError, "ended without returning a value")
}

fn wrong_type(wanted: &Type, what: &str) -> String {
    let what = cut(what, 200);
    match wanted {
        Type::Tuple(_) => format!("expected {wanted}, with the result of each call, got {what}"),
        _ => format!("expected `{wanted}`, got {what}"),
    }
}
