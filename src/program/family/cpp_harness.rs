//! The judge's own code in a C or C++ program.
//!
//! A class is called by a header that follows the user's code, since only there can it see the
//! method's types. All that no solution changes is in object files, which are compiled once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::wanted;
use crate::process::FORK_SERVER_C;
use crate::program::build::{Build, Class, write};
use crate::program::cache::Key;
use crate::program::language::Family;
use crate::program::launch::Launch;
use crate::program::source::{Sources, words};
use crate::program::toolchain::Toolchain;
use crate::program::{BuildError, TypeNames};

pub const CALL: &str = include_str!("../harness/call.hpp");
const RUNTIME: &str = include_str!("../harness/runtime.c");
const HEADER_NAME: &str = "casejudge-harness.hpp";

/// Has the linker start the harness, whether or not there is a `main`.
pub const ENTRY_FLAG: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };

/// Writes the header into `folder`, and returns the lines that draw it in.
pub fn attach(class: Class, folder: &Path) -> Result<String, BuildError> {
    let Class { name, signature } = class;
    let kind = |ty| TypeNames::HARNESS_KINDS.spell(ty);
    let types = || signature.params.iter().map(|param| &param.ty);
    let kinds: Vec<_> = types().map(kind).collect();
    let declared: Vec<_> = types().map(|ty| format!("{}&", TypeNames::CPP_IN_HARNESS.spell(ty))).collect();
    let definitions = format!(
        "#define CASEJUDGE_RETURNS {}\n#define CASEJUDGE_KINDS {}\n#define CASEJUDGE_TYPES(I) {}\n",
        kind(&signature.returns),
        kinds.join(", "),
        declared.join(", "),
    );
    // A macro may rename the class or the method; every other word must mean what it says.
    let mut undefined = String::new();
    for word in identifiers(CALL).union(&identifiers(&definitions)) {
        if ![name, &signature.method].contains(word) {
            undefined += &format!("#undef {word}\n");
        }
    }
    let header = format!(
        "#pragma GCC system_header\n#undef typedef\ntypedef int casejudge_int;\n{undefined}{definitions}\
         #define CASEJUDGE_CLASS {name}\n#define CASEJUDGE_METHOD {}\n{CALL}",
        signature.method
    );
    write(&folder.join(HEADER_NAME), header)?;
    // The empty namespace is an error at the end of the user's own file if a brace is still open.
    Ok(format!("\n\nnamespace casejudge {{}}\n#include \"{HEADER_NAME}\"\n"))
}

/// The names and keywords in the harness's code, outside its comments and strings.
fn identifiers(code: &str) -> BTreeSet<&str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let unquoted = lines.flat_map(|line| line.split('"').step_by(2));
    let words = unquoted.flat_map(|text| words(text.as_bytes())).flat_map(str::from_utf8);
    words.filter(|word| word.starts_with(char::is_alphabetic)).collect()
}

/// If the user's code is sound and only the call to it is not, says what was wanted.
pub fn misfit(class: Class, sources: &Sources, messages: &str) -> Option<BuildError> {
    let first = messages.lines().find(|line| line.contains(" error: "))?;
    let (place, error) = first.split_once(" error: ")?;
    // A private method is blamed where it is declared.
    if !place.contains(HEADER_NAME)
        && !messages.lines().any(|line| line.contains(HEADER_NAME) && line.contains("within this context"))
    {
        return None;
    }
    let cause = if error.contains("does not name a type")
        || error.contains("no type named") && error.contains("global")
    {
        format!("there is no class `{}`", class.name)
    } else {
        format!(
            "cannot call `{}::{}`: {}",
            class.name,
            class.signature.method,
            error.replace("casejudge::Solution", class.name)
        )
    };
    Some(wanted::explain(Family::Cpp, class, sources, &cause))
}

/// Errors in the user's code breed more in the harness, which would only mislead.
pub fn users_part(messages: &str) -> &str {
    let (Some(first_error), Some(harness)) = (messages.find(" error: "), messages.find(HEADER_NAME)) else {
        return messages;
    };
    if harness < first_error {
        return messages;
    }
    let Some((before, _)) = messages[..harness].rsplit_once('\n') else { return messages };
    match before.rsplit_once('\n') {
        Some((rest, last_line)) if last_line.starts_with("In file included") => rest,
        _ => before,
    }
}

/// The object file of the harness's runtime.
pub fn runtime(build: &mut Build, compiler: &Toolchain, flags: &[String]) -> Result<PathBuf, BuildError> {
    let mode = if build.sanitize { "#define CASEJUDGE_SANITIZE\n" } else { "" };
    object_file(build, compiler, flags, &[mode, RUNTIME].concat())
}

/// The object file of the fork server, which does nothing in a program that is not started as one.
pub fn fork_server(build: &mut Build, compiler: &Toolchain, flags: &[String]) -> Result<PathBuf, BuildError> {
    object_file(build, compiler, flags, FORK_SERVER_C)
}

/// Compiles C code of the judge's own, to be linked into programs that are built with these flags.
fn object_file(
    build: &mut Build,
    compiler: &Toolchain,
    flags: &[String],
    source: &str,
) -> Result<PathBuf, BuildError> {
    let machine: Vec<_> = flags.iter().filter(|flag| ["-m32", "-m64"].contains(&flag.as_str())).collect();
    let key = Key::new("c object").with(&compiler.identity).with(source).with_all(&machine);
    let folder = build.cached(&key, |build, out| {
        let (file, object) = (out.join("casejudge.c"), out.join("casejudge.o"));
        write(&file, source)?;
        let launch = Launch::of(compiler).args(machine).args(["-O2", "-fPIC", "-c", "-x", "c"]).args([&file]);
        build.compile_harness(launch.args(["-o"]).args([&object]).writing(out))?;
        Ok(Vec::new())
    })?;
    Ok(folder.join("casejudge.o"))
}
