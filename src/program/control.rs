//! Tells a solution that does not compile from a toolchain that compiles nothing.
//!
//! A missing linker, a misspelt flag or a `-std` that is too old for the harness all fail as a
//! syntax error does. So after a failure the judge builds a control: a program that is known to be
//! sound, with the same commands. A control is cached like any build, so it costs time only once.

use super::build::Build;
use super::class::Class;
use super::language::Language;
use super::source::{SourceFile, Sources};
use super::{BuildError, family};
use crate::model::Signature;

/// What every `control_class` is called, and has.
const CLASS: &str = "Control";
const SIGNATURE: &str = "int same(int n)";

/// The error for a program that the compiler refused with these messages.
pub fn assign_blame(build: &mut Build, language: &Language, messages: String) -> BuildError {
    match toolchain_failure(build, language, &messages) {
        Some(cause) => BuildError::Setup(cause),
        None => BuildError::Compile(messages),
    }
}

fn toolchain_failure(build: &mut Build, language: &Language, messages: &str) -> Option<String> {
    let built_in = language.built_in?;
    let signature: Signature = SIGNATURE.parse().ok()?;
    let mut class_failure = None;
    if let (Some(_), Some(code)) = (build.class, built_in.control_class) {
        let class = Class::new(CLASS, &signature);
        class_failure = Some(failure_of(build, language, code, Some(class))?);
    }
    let (name, compiler) = (&language.name, language.compiler());
    match (failure_of(build, language, built_in.control_program, None), class_failure) {
        // Flags may rightly refuse an empty program, as when they link a grader to it. Its messages then differ.
        (Some(failure), _) if share_a_cause(&failure, messages) => Some(format!(
            "`{compiler}` cannot build even an empty program; check its install, and [languages.{name}]\n{failure}"
        )),
        (None, Some(failure)) => Some(format!(
            "`{compiler}` cannot build the harness that calls a class; check [languages.{name}] for a \
             standard that is too old (C++ needs `-std=c++11` or later)\n{}",
            failure.lines().next().unwrap_or_default()
        )),
        _ => None,
    }
}

/// The compiler's messages, if it refuses this code.
fn failure_of(build: &mut Build, language: &Language, code: &str, class: Option<Class>) -> Option<String> {
    let folder = build.shared.cache.root().join("control");
    let path = folder.join(CLASS).with_extension(language.extensions.first()?);
    let main = SourceFile { real: path.clone(), path, bytes: code.into(), is_grader: false };
    match family::build(&mut build.for_control(class), language, Sources::new(folder, main)) {
        Err(BuildError::Compile(messages)) => {
            Some(messages.replace(&format!("{}/", build.shared.cache.root().join("control").display()), ""))
        }
        _ => None,
    }
}

/// Whether two failures have a cause in common.
fn share_a_cause(control: &str, solution: &str) -> bool {
    let has_words = |line: &&str| line.contains(char::is_alphabetic);
    let causes: Vec<_> = control.lines().filter(has_words).map(cause_of).collect();
    solution.lines().any(|line| causes.contains(&cause_of(line)))
}

/// A line less the place at its start: a missing system header is reported wherever it is included.
fn cause_of(line: &str) -> &str {
    line.split_once(" error: ").map_or(line, |(_, cause)| cause)
}
