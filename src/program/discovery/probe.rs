//! Asks a toolchain where it really lives, and what it needs to read.
//!
//! Installs differ too much to be guessed from a path: a distribution's, conda's, a virtual environment,
//! a version manager's. Each toolchain knows its own layout, and has some way to tell it.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use walkdir::WalkDir;

use super::install::{install_of, runtime_settings};
use crate::model::Limits;
use crate::process::{Job, Runner};
use crate::program::BuildError;
use crate::program::launch::Launch;
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::text::{cut_bytes, lossless};

const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: None, output: 1 << 20 };
/// Every Java since version 9 has this file in its home.
const JAVA_MODULES: &str = "lib/modules";

pub fn examine(found: &Path, kind: ToolchainKind, runner: &mut Runner) -> Result<Toolchain, BuildError> {
    let mut probe = ToolchainProbe { program: found, runner };
    let mut toolchain = match kind {
        ToolchainKind::C => probe.compiler("c", "libgcc_s.so.1")?,
        ToolchainKind::Cpp => probe.compiler("c++", "libstdc++.so")?,
        ToolchainKind::Java => probe.java()?,
        ToolchainKind::Python => probe.python()?,
        ToolchainKind::Rust => probe.rust()?,
        ToolchainKind::Go => probe.go()?,
        ToolchainKind::Node => probe.node()?,
        ToolchainKind::Kotlin => kotlin_around(found).unwrap_or_else(|| unknown(found)),
        ToolchainKind::Unknown => unknown(found),
    };
    toolchain.read.extend(install_of(&toolchain.program));
    toolchain.read = toolchain.read.iter().filter_map(|path| path.canonicalize().ok()).collect();
    toolchain.read.sort();
    toolchain.read.dedup_by(|inner, outer| inner.starts_with(outer));
    Ok(toolchain)
}

fn unknown(program: &Path) -> Toolchain {
    Toolchain { program: program.to_owned(), read: runtime_settings(), ..Toolchain::default() }
}

struct ToolchainProbe<'a> {
    program: &'a Path,
    runner: &'a mut Runner,
}

impl ToolchainProbe<'_> {
    /// Standard output and error. The program runs as it would in the user's shell, so a shim chooses alike.
    fn ask(&mut self, args: &[&str]) -> Result<(String, String), BuildError> {
        // Go would else download the version that a `go.mod` asks for.
        let mut launch = Launch::new(self.program).args(args).env("GOTOOLCHAIN", "local");
        if let Ok(here) = env::current_dir() {
            launch = launch.in_folder(&here);
        }
        // With no HOME, rustup and its like look in the account's own, not in a scratch folder.
        if let Some(home) = env::home_dir() {
            launch = launch.env("HOME", home);
        }
        let run = self.runner.run(&Job::new(&launch.command(None), &[], LIMITS))?;
        if run.stopped.is_some() || !run.status.is_success() {
            return Err(BuildError::Setup(format!(
                "{}: {}",
                run.status,
                cut_bytes(run.stderr.trim_ascii(), 1000)
            )));
        }
        Ok((lossless(&run.stdout).trim().to_owned(), lossless(&run.stderr).into_owned()))
    }

    fn compiler(&mut self, language: &str, runtime_library: &str) -> Result<Toolchain, BuildError> {
        let (_, report) = self.ask(&["-v", "-E", "-x", language, "/dev/null"])?;
        // The indented lines are the compiler proper's command, and then the folders of headers.
        let indented = report.lines().filter_map(|line| line.strip_prefix(' '));
        let first_words = indented.filter_map(|line| shlex::split(line)?.into_iter().next());
        let parts: Vec<_> = first_words.map(PathBuf::from).filter(|path| path.is_absolute()).collect();
        let mut toolchain = Toolchain {
            program: self.program.to_owned(),
            is_clang: report.contains("clang version"),
            read: parts.clone(),
            ..Toolchain::default()
        };
        if let Some(driver) = report.lines().find_map(|line| line.strip_prefix("COLLECT_GCC=")) {
            toolchain.read.extend(install_of(driver.as_ref()));
        }
        if let Some(compiler_proper) = parts.first() {
            toolchain.read.extend(install_of(compiler_proper));
        }
        toolchain.key_files = parts;

        for name in ["libc.so", runtime_library] {
            let Some(library) = self.library(name) else { continue };
            let folder = library.parent().unwrap_or(&library).to_owned();
            let is_on_loaders_path =
                ["/lib", "/lib64", "/usr/lib", "/usr/lib64"].iter().any(|system| folder.starts_with(system));
            if name == runtime_library && !is_on_loaders_path {
                toolchain.library_folder = Some(folder.clone());
            }
            toolchain.read.push(folder);
            toolchain.key_files.push(library);
        }
        Ok(toolchain)
    }

    /// The real path of the library that the compiler links with. For one that it lacks, it repeats the name.
    fn library(&mut self, name: &str) -> Option<PathBuf> {
        let (answer, _) = self.ask(&[&format!("-print-file-name={name}")]).ok()?;
        let path = Path::new(&answer);
        if path.is_absolute() { path.canonicalize().ok() } else { None }
    }

    fn java(&mut self) -> Result<Toolchain, BuildError> {
        let is_compiler =
            self.program.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"javac"));
        let home = match java_home_around(self.program) {
            Some(home) => home,
            None => self.ask_java_home(is_compiler)?,
        };
        // Distributions keep a JDK's settings elsewhere, and link to them.
        let entries = ["conf", "lib"].iter().flat_map(|folder| WalkDir::new(home.join(folder))).flatten();
        let links = entries.filter(|entry| entry.path_is_symlink()).map(walkdir::DirEntry::into_path);
        Ok(Toolchain {
            program: home.join(if is_compiler { "bin/javac" } else { "bin/java" }),
            read: links.chain([home.clone()]).collect(),
            key_files: vec![home.join(JAVA_MODULES)],
            ..Toolchain::default()
        })
    }

    fn ask_java_home(&mut self, is_compiler: bool) -> Result<PathBuf, BuildError> {
        let question = if is_compiler { "-J-XshowSettings:properties" } else { "-XshowSettings:properties" };
        let (_, report) = self.ask(&[question, "-version"])?;
        match report.lines().find_map(|line| line.trim().strip_prefix("java.home = ")) {
            Some(home) if Path::new(home).join(JAVA_MODULES).is_file() => Ok(home.into()),
            _ => Err(BuildError::Setup("it is too old".into())),
        }
    }

    fn python(&mut self) -> Result<Toolchain, BuildError> {
        #[derive(Deserialize)]
        struct Report {
            executable: PathBuf,
            prefixes: Vec<PathBuf>,
            path: Vec<PathBuf>,
            user_base: String,
        }
        let (report, _) = self.ask(&["-E", "-B", "-c", include_str!("../harness/probe.py")])?;
        let report: Report = serde_json::from_str(report.lines().last().unwrap_or_default())
            .map_err(|error| BuildError::Setup(format!("it gave no account of itself: {error}")))?;
        let in_prefixes = |name| report.prefixes.iter().map(move |prefix| prefix.join(name));
        let key_files: Vec<_> = report.path.iter().cloned().chain(in_prefixes("pyvenv.cfg")).collect();
        Ok(Toolchain {
            read: key_files.iter().cloned().chain(in_prefixes("lib")).collect(),
            key_files,
            env: vec![("PYTHONUSERBASE".into(), report.user_base)],
            program: report.executable,
            ..Toolchain::default()
        })
    }

    fn go(&mut self) -> Result<Toolchain, BuildError> {
        let root = PathBuf::from(self.ask(&["env", "GOROOT"])?.0);
        Ok(Toolchain {
            program: root.join("bin/go"),
            // Distributions keep these elsewhere, and link to them.
            read: vec![root.join("src"), root.join("pkg/include"), root.clone()],
            env: vec![("GOROOT".into(), root.to_string_lossy().into_owned())],
            key_files: vec![root.join("VERSION")],
            ..Toolchain::default()
        })
    }

    fn node(&mut self) -> Result<Toolchain, BuildError> {
        let (behind_shim, _) = self.ask(&["-p", "process.execPath"])?;
        Ok(Toolchain { program: behind_shim.into(), ..Toolchain::default() })
    }

    fn rust(&mut self) -> Result<Toolchain, BuildError> {
        let sysroot = PathBuf::from(self.ask(&["--print", "sysroot"])?.0);
        let behind_shim = sysroot.join("bin/rustc");
        Ok(Toolchain {
            program: if behind_shim.is_file() { behind_shim } else { self.program.to_owned() },
            read: vec![sysroot.join("lib")],
            key_files: vec![sysroot.join("lib")],
            ..Toolchain::default()
        })
    }
}

/// The compiler that a `kotlinc` belongs to, which takes seconds to answer any question. Conda and Homebrew keep it
/// in `libexec`, behind a script that needs their variables.
fn kotlin_around(program: &Path) -> Option<Toolchain> {
    const COMPILER: &str = "lib/kotlin-compiler.jar";
    let prefix = program.canonicalize().ok()?.parent()?.parent()?.to_owned();
    let homes = [prefix.join("libexec/kotlin"), prefix.join("libexec"), prefix];
    let home = homes.into_iter().find(|home| home.join(COMPILER).is_file())?;
    Some(Toolchain {
        program: home.join("bin/kotlinc"),
        key_files: vec![home.join(COMPILER)],
        read: vec![home],
        ..Toolchain::default()
    })
}

/// The JDK or JRE that a program lies in, if it is no shim.
fn java_home_around(program: &Path) -> Option<PathBuf> {
    let home = program.canonicalize().ok()?.parent()?.parent()?.to_owned();
    if home.join(JAVA_MODULES).is_file() { Some(home) } else { None }
}
