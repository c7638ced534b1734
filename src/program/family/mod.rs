//! How each family of languages is built and started.
//!
//! A language's commands are data. A family is the code around them that data cannot express: the
//! harness that calls a class, the warm path, and the reading of the compiler's messages.

mod cargo;
mod cpp_harness;
mod cpp_prelude;
mod depfile;
mod executable;
mod go;
mod java;
mod java_prelude;
mod javascript;
mod kotlin;
mod make;
mod native;
mod other;
mod pch;
mod python;
mod rust;
mod rust_harness;
mod startup;
mod wanted;

pub use executable::{executable, scripted, student_script};
pub use make::made;

use super::build::Build;
use super::language::{Family, Language};
use super::source::Sources;
use super::{BuildError, Program};

/// The exit code by which a harness says that the class or its method is not as wanted.
const WRONG_SHAPE: i32 = 3;

pub fn build(build: &mut Build, language: &Language, sources: Sources) -> Result<Program, BuildError> {
    if !matches!(language.family, Family::Cpp | Family::Java | Family::Python | Family::Rust) {
        build.class = None;
    }
    build.class = build.class.map(|class| class.as_in(language.family, &sources.main));
    let main_file = sources.main.real.clone();
    let mut program = match language.family {
        Family::C | Family::Cpp => native::build(build, language, &sources),
        Family::Java => java::build(build, language, &sources),
        Family::Python => python::build(build, language, &sources),
        Family::Rust => match cargo::build(build, language, &sources)? {
            Some(program) => Ok(program),
            None => rust::build(build, language, sources),
        },
        Family::Go => go::build(build, language, &sources),
        Family::JavaScript => javascript::build(build, language, &sources),
        Family::Kotlin => kotlin::build(build, language, &sources),
        Family::Other => other::build(build, language, &sources),
    }?;
    program.source = Some(main_file);
    program.has_harness = build.class.is_some();
    program.is_leetcodes = build.is_leetcodes();
    Ok(program)
}
