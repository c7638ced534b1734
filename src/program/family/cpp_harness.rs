//! The judge's own code in a C or C++ program.
//!
//! A class is called by a header that follows the user's code, since only there can it see the
//! method's types. All that no solution changes is in object files, which are compiled once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::wanted;
use crate::model::Signature;
use crate::process::FORK_SERVER_C;
use crate::program::build::{Build, write};
use crate::program::cache::Key;
use crate::program::class::Class;
use crate::program::language::Family;
use crate::program::launch::Launch;
use crate::program::source::{SourceFile, Sources, words};
use crate::program::toolchain::Toolchain;
use crate::program::{BuildError, TypeNames};

const VALUES: &str = include_str!("../harness/values.hpp");
const METHOD: &str = include_str!("../harness/method.hpp");
const LEETCODE: &str = include_str!("../harness/leetcode.hpp");
/// All that the header is made of, for a key of the cache.
pub const PARTS: [&str; 3] = [VALUES, METHOD, LEETCODE];
const RUNTIME: &str = include_str!("../harness/runtime.c");
const HEADER_NAME: &str = "casejudge-harness.hpp";

/// Has the linker start the harness, whether or not there is a `main`.
pub const ENTRY_FLAG: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };

/// Writes the header into `folder`, and returns the lines that draw it in.
pub fn attach(class: Class, source: &SourceFile, folder: &Path) -> Result<String, BuildError> {
    let methods = class.methods(Family::Cpp, source);
    let mut code = [VALUES, if class.is_leetcodes { LEETCODE } else { "" }].concat();
    code += &format!("namespace casejudge {{\ntypedef ::{} Solution;\n", class.name);
    let mut callers = Vec::new();
    for (position, (name, method)) in methods.iter().enumerate() {
        code += &format!("namespace method_{position} {{\n{}{METHOD}}}\n", definitions(name, method));
        callers.push(format!("method_{position}::call"));
    }
    let call = if class.signature.is_class() {
        let (kinds, types) = (kinds(class.signature), types(class.signature));
        format!("call_in_turn<Solution>(List<{kinds}>(), List<{types}>(), {{{}}})", callers.join(", "))
    } else {
        format!("call_once({})", callers[0])
    };
    code += &format!("typedef casejudge_int I;\nextern \"C\" void casejudge_call() {{ {call}; }}\n}}\n");

    // A macro may rename the class or a method; every other word must mean what it says.
    let is_users = |word: &&str| *word == class.name || methods.iter().any(|(name, _)| name == word);
    let own_words = identifiers(&code).into_iter().filter(|word| !is_users(word));
    let undefined: String = own_words.map(|word| format!("#undef {word}\n")).collect();
    let header =
        format!("#pragma GCC system_header\n#undef typedef\ntypedef int casejudge_int;\n{undefined}{code}");
    write(&folder.join(HEADER_NAME), header)?;
    // The empty namespace is an error at the end of the user's own file if a brace is still open.
    Ok(format!("\n\nnamespace casejudge {{}}\n#include \"{HEADER_NAME}\"\n"))
}

/// The macros that `method.hpp` reads.
fn definitions(name: &str, method: &Signature) -> String {
    let kind = TypeNames::HARNESS_KINDS.spell(method.own_answer_type());
    let answer = match method.mutates {
        Some(position) => format!("Changed<{position}, {kind}>"),
        None => kind,
    };
    format!(
        "#undef CASEJUDGE_METHOD\n#define CASEJUDGE_METHOD {name}\n\
         #undef CASEJUDGE_ANSWER\n#define CASEJUDGE_ANSWER {answer}\n\
         #undef CASEJUDGE_KINDS\n#define CASEJUDGE_KINDS {}\n\
         #undef CASEJUDGE_TYPES\n#define CASEJUDGE_TYPES(I) {}\n",
        kinds(method),
        types(method),
    )
}

fn kinds(method: &Signature) -> String {
    let kinds: Vec<_> = method.params.iter().map(|param| TypeNames::HARNESS_KINDS.spell(&param.ty)).collect();
    kinds.join(", ")
}

/// The declared types of its parameters, with `I` for `int`.
fn types(method: &Signature) -> String {
    let types = method.params.iter().map(|param| format!("{}&", TypeNames::CPP_IN_HARNESS.spell(&param.ty)));
    types.collect::<Vec<_>>().join(", ")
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
        let callee = if class.signature.is_class() {
            class.name.to_owned()
        } else {
            format!("{}::{}", class.name, class.signature.method)
        };
        format!("cannot call `{callee}`: {}", error.replace("casejudge::Solution", class.name))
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
