//! Languages as data: the built-in entries, changed and added to by `[languages]`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::{env, fs, iter};

use crate::model::LanguageSettings;

/// What the judge knows of a language beyond its commands: its harness and its warm paths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    C,
    Cpp,
    Java,
    Python,
    Rust,
    Other,
}

struct BuiltIn {
    name: &'static str,
    family: Family,
    extensions: &'static [&'static str],
    build: Option<&'static str>,
    run: &'static str,
}

const BUILT_IN: [BuiltIn; 5] = [
    BuiltIn {
        name: "c",
        family: Family::C,
        extensions: &["c"],
        build: Some("gcc -O2 -std=gnu17 -pthread -o {out} {source} -lm"),
        run: "{out}",
    },
    BuiltIn {
        name: "cpp",
        family: Family::Cpp,
        extensions: &["cpp", "cc", "cxx", "c++"],
        build: Some("g++ -O2 -std=gnu++17 -pthread -o {out} {source}"),
        run: "{out}",
    },
    BuiltIn {
        name: "java",
        family: Family::Java,
        extensions: &["java"],
        build: Some("javac -encoding UTF-8 -proc:none -XDstringConcat=inline -d {out} {source}"),
        run: "java -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp {out} {main}",
    },
    BuiltIn {
        name: "python",
        family: Family::Python,
        extensions: &["py", "py3"],
        build: None,
        run: "python3 -B {source}",
    },
    BuiltIn {
        name: "rust",
        family: Family::Rust,
        extensions: &["rs"],
        build: Some("rustc --edition=2021 -Copt-level=3 -o {out} {source}"),
        run: "{out}",
    },
];

/// Flags that name a folder of headers.
const INCLUDE_FLAGS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];

/// A command line with placeholders, already split into words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template {
    pub program: String,
    pub args: Vec<String>,
}

impl Template {
    fn parse(line: &str, root: &Path) -> Result<Self, &'static str> {
        let mut words = shlex::split(line).ok_or("has a quote that is never closed")?.into_iter();
        let mut program = words.next().ok_or("is empty")?;
        if program.starts_with("./{") {
            program.drain(..2);
        } else if program.contains('/') && !program.contains('{') {
            program = root.join(program).to_string_lossy().into_owned();
        }
        Ok(Self { program, args: anchor(words, root) })
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        iter::once(&self.program).chain(&self.args).map(String::as_str)
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.words().any(|word| word.contains(placeholder))
    }

    /// Whether the program is called this, with or without a folder or a version.
    fn runs(&self, name: &str) -> bool {
        self.program.rsplit('/').next().is_some_and(|file| file.starts_with(name))
    }
}

/// Fills in placeholders. One with several values repeats the word that holds it.
pub fn expand(words: &[String], values: &[(&str, &[&OsStr])]) -> Vec<OsString> {
    fn fill(word: &str, values: &[(&str, &[&OsStr])]) -> Vec<OsString> {
        let found = values.iter().filter_map(|(name, values)| Some((word.find(name)?, name.len(), values)));
        let Some((at, length, choices)) = found.min_by_key(|(at, ..)| *at) else { return vec![word.into()] };
        let (head, tails) = (OsStr::new(&word[..at]), fill(&word[at + length..], values));
        let join = |choice| tails.iter().map(move |tail| OsString::from_iter([head, choice, tail]));
        choices.iter().copied().flat_map(join).collect()
    }
    words.iter().flat_map(|word| fill(word, values)).collect()
}

/// Makes the paths in flags absolute, because a compiler does not run in the user's folder.
fn anchor(words: impl IntoIterator<Item = String>, root: &Path) -> Vec<String> {
    let mut words = words.into_iter();
    let mut anchored = Vec::new();
    while let Some(word) = words.next() {
        let split =
            INCLUDE_FLAGS.iter().chain(&["-L"]).find_map(|flag| Some((flag, word.strip_prefix(flag)?)));
        match split {
            Some((flag, rest)) if !word.contains('{') => {
                let folder = if rest.is_empty() { words.next().unwrap_or_default() } else { rest.to_owned() };
                anchored.push(format!("{flag}{}", root.join(folder).display()));
            }
            _ if anchored.last().is_some_and(|last| last == "-include") && root.join(&word).is_file() => {
                anchored.push(root.join(word).display().to_string());
            }
            _ if anchored.last().is_some_and(|last| last == "-cp") && !word.contains('{') => {
                let entries: Vec<_> =
                    word.split(':').map(|entry| root.join(entry).display().to_string()).collect();
                anchored.push(entries.join(":"));
            }
            _ => anchored.push(word),
        }
    }
    anchored
}

/// How one language is built and run.
#[derive(Debug, Clone)]
pub struct Language {
    pub name: String,
    pub family: Family,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    pub build: Option<Template>,
    pub run: Template,
    pub flags: Vec<String>,
    pub time_factor: f64,
}

impl Language {
    fn new(name: &str, settings: &LanguageSettings, root: &Path) -> Result<Self, String> {
        let base = BUILT_IN.iter().find(|entry| entry.name == name);
        let missing = |key: &str| {
            format!("needs `{key}`, as it is none of the built-in languages (c, cpp, java, python, rust)")
        };
        let template =
            |key: &str, line| Template::parse(line, root).map_err(|fault| format!("`{key}` {fault}"));
        let extensions: Vec<_> = match (&settings.extensions, base) {
            (Some(own), _) => own.iter().map(|text| text.trim_start_matches('.').to_lowercase()).collect(),
            (None, Some(base)) => base.extensions.iter().map(|&text| text.to_owned()).collect(),
            (None, None) => return Err(missing("extensions")),
        };
        let build = settings.build.as_deref().or(base.and_then(|base| base.build));
        let build = build.map(|line| template("build", line)).transpose()?;
        let run = settings.run.as_deref().or(base.map(|base| base.run)).or(build.as_ref().map(|_| "{out}"));
        let run = template("run", run.ok_or_else(|| missing("run"))?)?;
        if !build.as_ref().unwrap_or(&run).mentions("{source}") {
            return Err(format!(
                "`{}` never names `{{source}}`",
                if build.is_some() { "build" } else { "run" }
            ));
        }
        if build.is_none() && run.mentions("{out}") {
            return Err("`run` names `{out}`, but there is no `build` to make it".into());
        }
        let time_factor = settings.time_factor.unwrap_or(1.0);
        if !(0.01..=100.0).contains(&time_factor) {
            return Err("`time_factor` must be from 0.01 to 100".into());
        }
        let builds_with = |name| build.as_ref().is_some_and(|build| build.runs(name));
        // A harness is of no use to a command that starts some other kind of tool.
        let family = match base.map(|base| base.family) {
            Some(Family::Java) if builds_with("javac") && run.mentions("{main}") => Family::Java,
            Some(Family::Python) if build.is_none() && (run.runs("python") || run.runs("pypy")) => {
                Family::Python
            }
            Some(Family::Rust) if builds_with("rustc") => Family::Rust,
            Some(family @ (Family::C | Family::Cpp)) => family,
            _ => Family::Other,
        };
        let mut flags = match family {
            Family::Python => settings.flags.clone(),
            _ => anchor(settings.flags.iter().cloned(), root),
        };
        flags.extend(inherited_include_flags(family));
        Ok(Self { name: name.to_owned(), family, extensions, build, run, flags, time_factor })
    }

    pub fn has_extension_of(&self, path: &Path) -> bool {
        extension(path).is_some_and(|extension| self.extensions.contains(&extension))
    }

    /// The program that the build command starts.
    pub fn compiler(&self) -> &str {
        &self.build.as_ref().unwrap_or(&self.run).program
    }

    /// The arguments of the build command, and then the flags.
    pub fn build_words(&self) -> Vec<String> {
        self.build.iter().flat_map(|build| &build.args).chain(&self.flags).cloned().collect()
    }

    /// The folders that the flags add to the search for included files.
    pub fn include_dirs(&self) -> Vec<PathBuf> {
        self.folders_after(&INCLUDE_FLAGS)
    }

    /// The libraries in the folders that the flags add to the linker's search.
    pub fn libraries(&self) -> Vec<PathBuf> {
        let entries = self.folders_after(&["-L"]).into_iter().flat_map(fs::read_dir).flatten().flatten();
        let is_library =
            |path: &PathBuf| extension(path).is_some_and(|text| ["a", "so", "rlib"].contains(&text.as_str()));
        entries.map(|entry| entry.path()).filter(is_library).collect()
    }

    fn folders_after(&self, flags: &[&str]) -> Vec<PathBuf> {
        let folder = |word: &String| flags.iter().find_map(|flag| word.strip_prefix(flag)).map(PathBuf::from);
        self.build_words().iter().filter_map(folder).filter(|path| path.is_absolute()).collect()
    }

    fn describe(&self) -> String {
        let line = |words: Vec<&str>| words.join(" ");
        let extensions: Vec<_> = self.extensions.iter().map(|extension| format!(".{extension}")).collect();
        let mut parts = Vec::from_iter(
            self.build.iter().map(|build| format!("build `{}`", line(build.words().collect()))),
        );
        parts.push(format!("run `{}`", line(self.run.words().collect())));
        if !self.flags.is_empty() {
            parts.push(format!("flags `{}`", self.flags.join(" ")));
        }
        if self.time_factor != 1.0 {
            parts.push(format!("time factor {}", self.time_factor));
        }
        format!("{} ({}): {}", self.name, extensions.join(" "), parts.join(", "))
    }
}

/// The compiler never sees the judge's environment, so its search paths become flags.
fn inherited_include_flags(family: Family) -> Vec<String> {
    let variables: &[_] = match family {
        Family::C => &[("CPATH", "-I"), ("C_INCLUDE_PATH", "-isystem")],
        Family::Cpp => &[("CPATH", "-I"), ("CPLUS_INCLUDE_PATH", "-isystem")],
        _ => &[],
    };
    let mut flags = Vec::new();
    for (variable, flag) in variables {
        let folders = env::var_os(variable).unwrap_or_default();
        let folders = env::split_paths(&folders).filter_map(|folder| path::absolute(folder).ok());
        flags.extend(folders.map(|folder| format!("{flag}{}", folder.display())));
    }
    flags
}

/// A path's extension in lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

/// Every language of a run.
#[derive(Debug, Clone)]
pub struct Languages(Vec<Language>);

impl Languages {
    /// Paths in the settings are relative to `root`.
    pub fn new(settings: &BTreeMap<String, LanguageSettings>, root: &Path) -> Result<Self, String> {
        let root =
            path::absolute(root.join(".")).map_err(|error| format!("`{}`: {error}", root.display()))?;
        let built_in = BUILT_IN.iter().map(|entry| entry.name);
        let added =
            settings.keys().map(String::as_str).filter(|&name| built_in.clone().all(|known| known != name));
        let unchanged = LanguageSettings::default();
        let language = |name| {
            Language::new(name, settings.get(name).unwrap_or(&unchanged), &root)
                .map_err(|fault| format!("[languages.{name}] {fault}"))
        };
        built_in.clone().chain(added).map(language).collect::<Result<_, _>>().map(Self)
    }

    /// The language of a source file. An added language outranks a built-in one.
    pub(super) fn of(&self, path: &Path) -> Option<&Language> {
        let cpp = || self.0.iter().find(|language| language.family == Family::Cpp);
        let language = self.0.iter().rev().find(|language| language.has_extension_of(path))?;
        // As for gcc and Kattis, a capital `.C` is C++.
        if language.family == Family::C && path.extension() == Some("C".as_ref()) {
            cpp()
        } else {
            Some(language)
        }
    }

    pub fn recognises(&self, path: &Path) -> bool {
        self.of(path).is_some()
    }

    /// A line for each language: its extensions, commands and flags.
    pub fn describe(&self) -> Vec<String> {
        self.0.iter().map(Language::describe).collect()
    }

    pub fn include_dirs(&self) -> Vec<PathBuf> {
        self.0.iter().flat_map(Language::include_dirs).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, settings: LanguageSettings) -> Result<Languages, String> {
        Languages::new(&[(name.to_owned(), settings)].into(), Path::new("/project"))
    }

    #[test]
    fn a_placeholder_inside_a_path_is_left_alone() {
        let words = ["-o{out}".to_owned(), "{source}".to_owned()];
        let sources = ["a {out}.c".as_ref(), "b.c".as_ref()];
        let expanded = expand(&words, &[("{source}", &sources), ("{out}", &["x".as_ref()])]);
        assert_eq!(expanded, ["-ox", "a {out}.c", "b.c"]);
    }

    #[test]
    fn include_folders_are_relative_to_the_settings() {
        let flags = ["-Iinclude", "-isystem", "/opt/lib", "-DLOCAL"].map(String::from).into();
        let folders = with("cpp", LanguageSettings { flags, ..Default::default() }).unwrap().include_dirs();
        assert!(folders.contains(&"/project/include".into()) && folders.contains(&"/opt/lib".into()));
    }

    #[test]
    fn a_bad_entry_is_explained() {
        let entry = |build: Option<&str>, run: Option<&str>| LanguageSettings {
            extensions: Some(vec!["go".into()]),
            build: build.map(String::from),
            run: run.map(String::from),
            ..Default::default()
        };
        for (settings, cause) in [
            (LanguageSettings::default(), "needs `extensions`"),
            (entry(None, None), "needs `run`"),
            (entry(Some("go build '{source}"), None), "never closed"),
            (entry(Some("go build"), None), "never names `{source}`"),
            (entry(None, Some("{out} {source}")), "no `build`"),
            (
                LanguageSettings { time_factor: Some(f64::NAN), ..entry(None, Some("go {source}")) },
                "time_factor",
            ),
        ] {
            let error = with("go", settings).unwrap_err();
            assert!(error.starts_with("[languages.go]") && error.contains(cause), "{error}");
        }
    }
}
