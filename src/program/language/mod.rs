//! Languages as data: the built-in ones, changed and added to by `[languages]`.
//!
//! A built-in language is only a set of defaults for an entry, so a user can replace any part of it.
//! An entry is checked here, once, so that a mistake in it is never taken for a solution's.

mod built_in;
mod defines;
mod flags;
mod layers;
mod template;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use built_in::BUILT_IN;
pub use built_in::{BuiltInLanguage, Family, KNOWN_PROGRAMS};
pub use flags::folders_in;
pub use layers::LanguageLayer;
use layers::LayeredEntry;
pub use template::{Template, expand};

use crate::paths;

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
    /// The names of the judge's own variables that a build and a run get.
    pub env: Vec<String>,
    pub time_factor: f64,
    /// The file that a new solution starts as.
    pub template_file: Option<PathBuf>,
    /// The defaults that it started from.
    pub built_in: Option<&'static BuiltInLanguage>,
}

impl Language {
    /// The error reads on from the name of the entry.
    fn new(entry: &LayeredEntry) -> Result<Self, String> {
        let built_in = defaults_for(entry);
        let extensions = match (entry.get(|keys| &keys.extensions), built_in) {
            (Some(own), _) => own.iter().map(|text| text.trim_start_matches('.').to_lowercase()).collect(),
            (None, Some(built_in)) => built_in.extensions.iter().map(|&text| text.to_owned()).collect(),
            (None, None) => return Err(missing_key("extensions")),
        };
        let (build, run) = commands(entry, built_in)?;
        check_placeholders(build.as_ref(), &run)?;
        let time_factor = entry.get(|keys| &keys.time_factor).copied().unwrap_or(1.0);
        if !(0.01..=100.0).contains(&time_factor) {
            return Err("`time_factor` must be from 0.01 to 100".into());
        }
        let family = match built_in {
            Some(built_in) if suits_family(built_in.family, build.as_ref(), &run) => built_in.family,
            _ => Family::Other,
        };
        let mut flags = match entry.get_with_folder(|keys| &keys.flags) {
            // To Python, `-I` means something else.
            Some((own, _)) if family == Family::Python => own.clone(),
            Some((own, folder)) => flags::with_absolute_paths(own.iter().cloned(), folder),
            None => Vec::new(),
        };
        flags.extend(flags::from_environment(family));
        let name = entry.name.to_owned();
        let template_file =
            entry.get_with_folder(|keys| &keys.template).map(|(text, folder)| paths::beside(folder, text));
        let env = entry.get(|keys| &keys.env).cloned().unwrap_or_default();
        Ok(Self { name, family, extensions, build, run, flags, env, time_factor, template_file, built_in })
    }

    pub fn has_extension_of(&self, path: &Path) -> bool {
        extension(path).is_some_and(|extension| self.extensions.contains(&extension))
    }

    /// Whether its `build` command is the one that the judge came with.
    pub fn has_built_in_build(&self) -> bool {
        let own = self.build.as_ref().map(Template::to_string);
        self.built_in.is_some_and(|built_in| built_in.build == own.as_deref())
    }

    /// See [`BuiltInLanguage::is_later_addition`].
    pub fn is_later_addition(&self) -> bool {
        self.built_in.is_some_and(|built_in| built_in.is_later_addition)
    }

    /// The program that the build command starts.
    pub fn compiler(&self) -> &str {
        &self.build.as_ref().unwrap_or(&self.run).program
    }

    fn describe(&self) -> String {
        let mut parts = Vec::new();
        if let Some(build) = &self.build {
            parts.push(format!("build `{build}`"));
        }
        parts.push(format!("run `{}`", self.run));
        if !self.flags.is_empty() {
            parts.push(format!("flags `{}`", self.flags.join(" ")));
        }
        if !self.env.is_empty() {
            parts.push(format!("env `{}`", self.env.join(" ")));
        }
        if self.time_factor != 1.0 {
            parts.push(format!("time factor {}", self.time_factor));
        }
        let extensions: Vec<_> = self.extensions.iter().map(|extension| format!(".{extension}")).collect();
        format!("{} ({}): {}", self.name, extensions.join(" "), parts.join(", "))
    }
}

/// The built-in language that the entry changes, unless the entry is a whole language that takes its place.
fn defaults_for(entry: &LayeredEntry) -> Option<&'static BuiltInLanguage> {
    let built_in = BUILT_IN.iter().find(|language| language.name == entry.name)?;
    let has_a_command = entry.get(|keys| &keys.build).or(entry.get(|keys| &keys.run)).is_some();
    let is_whole = has_a_command && entry.get(|keys| &keys.extensions).is_some();
    if built_in.is_later_addition && is_whole { None } else { Some(built_in) }
}

/// The `build` and `run` commands: the entry's own, else the built-in ones.
fn commands(
    entry: &LayeredEntry,
    built_in: Option<&BuiltInLanguage>,
) -> Result<(Option<Template>, Template), String> {
    let parse = |key: &str, line: &str, folder: &Path| {
        Template::parse(line, folder).map_err(|cause| format!("`{key}` {cause}"))
    };
    // No default command has a path in it.
    let no_folder = Path::new("");
    let build =
        match (entry.get_with_folder(|keys| &keys.build), built_in.and_then(|built_in| built_in.build)) {
            (Some((line, folder)), _) => Some(parse("build", line, folder)?),
            (None, Some(line)) => Some(parse("build", line, no_folder)?),
            (None, None) => None,
        };
    let run = match (entry.get_with_folder(|keys| &keys.run), built_in) {
        (Some((line, folder)), _) => parse("run", line, folder)?,
        (None, Some(built_in)) => parse("run", built_in.run, no_folder)?,
        (None, None) if build.is_some() => parse("run", "{out}", no_folder)?,
        (None, None) => return Err(missing_key("run")),
    };
    Ok((build, run))
}

fn check_placeholders(build: Option<&Template>, run: &Template) -> Result<(), &'static str> {
    match build {
        Some(build) if !build.mentions("{source}") => Err("`build` never names `{source}`"),
        Some(build) if build.mentions("{memory}") => {
            Err("only `run` may name `{memory}`, since one build serves every limit")
        }
        None if !run.mentions("{source}") => Err("`run` never names `{source}`"),
        None if run.mentions("{out}") => Err("`run` names `{out}`, but there is no `build` to make it"),
        _ => Ok(()),
    }
}

/// A family's harness is of no use to commands that start some other kind of toolchain.
fn suits_family(family: Family, build: Option<&Template>, run: &Template) -> bool {
    let builds_with = |name| build.is_some_and(|build| build.starts(name));
    match family {
        Family::Java => builds_with("javac") && run.mentions("{main}"),
        Family::Python => build.is_none() && (run.starts("python") || run.starts("pypy")),
        Family::Go => builds_with("go") && build.is_some_and(|build| build.args[0] == "build"),
        Family::JavaScript => build.is_none() && run.starts("node"),
        Family::Kotlin => builds_with("kotlinc"),
        Family::Rust => builds_with("rustc"),
        Family::C | Family::Cpp | Family::Other => true,
    }
}

fn missing_key(key: &str) -> String {
    let names: Vec<_> = BUILT_IN.iter().map(|language| language.name).collect();
    format!("needs `{key}`, as it is none of the built-in languages ({})", names.join(", "))
}

/// A path's extension in lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

/// Every language of a run: the built-in ones, and then the added ones.
#[derive(Debug, Clone)]
pub struct Languages(Vec<Language>);

impl Languages {
    /// The strongest layer is the last.
    pub fn new(layers: &[LanguageLayer]) -> Result<Self, String> {
        let built_in = BUILT_IN.iter().map(|language| language.name);
        let entered = layers.iter().flat_map(|layer| layer.entries.keys()).map(String::as_str);
        let mut names: Vec<_> = built_in.chain(entered).collect();
        let mut seen = BTreeSet::new();
        names.retain(|&name| seen.insert(name));
        let mut languages = Vec::new();
        for name in names {
            let language = Language::new(&LayeredEntry { name, layers });
            languages.push(language.map_err(|cause| format!("[languages.{name}] {cause}"))?);
        }
        Ok(Self(languages))
    }

    /// The language of a source file. An added language outranks a built-in one.
    pub fn of(&self, path: &Path) -> Option<&Language> {
        let claimants = self.0.iter().filter(|language| language.has_extension_of(path));
        // Of equals, this takes the last.
        let language = claimants.max_by_key(|language| !language.is_later_addition())?;
        // As for gcc and Kattis, a capital `.C` is C++.
        if language.family == Family::C && path.extension() == Some("C".as_ref()) {
            return self.0.iter().find(|language| language.family == Family::Cpp);
        }
        Some(language)
    }

    /// The language that a user means by this word: its name, or one of its extensions.
    pub fn named(&self, word: &str) -> Option<&Language> {
        let by_name = self.0.iter().find(|language| language.name.eq_ignore_ascii_case(word));
        by_name.or_else(|| self.of(Path::new(&format!("a.{}", word.to_lowercase()))))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|language| language.name.as_str())
    }

    pub fn recognises(&self, path: &Path) -> bool {
        self.of(path).is_some()
    }

    /// Whether the file is in a language that the first release did not know, and no entry has replaced.
    pub fn is_later_addition(&self, path: &Path) -> bool {
        self.of(path).is_some_and(Language::is_later_addition)
    }

    /// A line for each language: its extensions, commands and flags.
    pub fn describe(&self) -> Vec<String> {
        self.0.iter().map(Language::describe).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::LanguageSettings;

    fn with(name: &str, settings: LanguageSettings) -> Result<Languages, String> {
        Languages::new(&[LanguageLayer {
            entries: &[(name.to_owned(), settings)].into(),
            folder: "/project".into(),
        }])
    }

    #[test]
    fn only_a_request_for_warnings_is_one() {
        let asks = |flag: &str| {
            let settings = LanguageSettings { flags: Some(vec![flag.into()]), ..Default::default() };
            with("c", settings).unwrap().of(Path::new("a.c")).unwrap().asks_for_warnings()
        };
        assert_eq!(
            ["-Wshadow", "-pedantic", "-Wl,-s", "-Wno-all", "-O3"].map(asks),
            [true, true, false, false, false]
        );
    }

    #[test]
    fn include_folders_are_relative_to_the_settings() {
        let flags = Some(["-Iinclude", "-isystem", "/opt/lib", "-DLOCAL"].map(String::from).into());
        let languages = with("cpp", LanguageSettings { flags, ..Default::default() }).unwrap();
        let folders = languages.of(Path::new("a.cpp")).unwrap().include_dirs();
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
            (entry(Some("go build -m{memory} {source}"), None), "only `run` may name `{memory}`"),
            (
                LanguageSettings { time_factor: Some(f64::NAN), ..entry(None, Some("go {source}")) },
                "time_factor",
            ),
        ] {
            let error = with("odin", settings).unwrap_err();
            assert!(error.starts_with("[languages.odin]") && error.contains(cause), "{error}");
        }
    }
}
