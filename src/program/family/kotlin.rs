//! Kotlin: compiled to a jar by a script that needs a JVM, and then run as any jar is.

use super::other;
use crate::program::build::Build;
use crate::program::language::Language;
use crate::program::source::Sources;
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program, jvm};

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let kotlinc = build.toolchain(language.compiler(), ToolchainKind::Kotlin)?;
    let folder = other::compile(build, language, &kotlinc, sources, |build, launch, _| {
        let java = build.toolchain("java", ToolchainKind::Java)?;
        let launch = launch.using(&java).reading(language.class_path());
        Ok(launch.env("JAVACMD", &java.program).env("JAVA_OPTS", jvm::flags_for_build().join(" ")))
    })?;
    other::program(build, language, sources, Some(&folder))
}
