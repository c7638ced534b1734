//! Asks a tool where it really lives and what it needs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use serde::Deserialize;
use walkdir::WalkDir;

use crate::model::Limits;
use crate::process::{Job, Runner};
use crate::program::BuildError;
use crate::program::launch::Launch;
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::text::{cut_bytes, lossless};

const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: None, output: 1 << 20 };

pub fn examine(found: &Path, kind: ToolchainKind, runner: &mut Runner) -> Result<Toolchain, BuildError> {
    let mut probe = Probe { program: found, runner };
    let mut toolchain = match kind {
        ToolchainKind::C => probe.compiler("c", "libgcc_s.so.1")?,
        ToolchainKind::Cpp => probe.compiler("c++", "libstdc++.so")?,
        ToolchainKind::Java => probe.java()?,
        ToolchainKind::Python => probe.python()?,
        ToolchainKind::Rust => probe.rust()?,
        ToolchainKind::Unknown => {
            Toolchain { program: found.to_owned(), read: runtime_settings(), ..Toolchain::default() }
        }
    };
    toolchain.read.extend(install_of(&toolchain.program));
    toolchain.read = toolchain.read.iter().filter_map(|path| path.canonicalize().ok()).collect();
    toolchain.read.sort();
    toolchain.read.dedup_by(|inner, outer| inner.starts_with(outer));
    Ok(toolchain)
}

struct Probe<'a> {
    program: &'a Path,
    runner: &'a mut Runner,
}

impl Probe<'_> {
    /// Standard output and error. The tool runs as it would in the user's shell, so a shim chooses alike.
    fn ask(&mut self, args: &[&str]) -> Result<(String, String), BuildError> {
        let mut launch = Launch::new(self.program).args(args);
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

    /// The file that the compiler names when asked, if it has one.
    fn file(&mut self, question: &str) -> Option<PathBuf> {
        let answer = self.ask(&[question]).ok()?.0;
        which::which(&answer).ok().or_else(|| Some(PathBuf::from(answer)).filter(|path| path.is_absolute()))
    }

    fn compiler(&mut self, language: &str, runtime_library: &str) -> Result<Toolchain, BuildError> {
        let (_, report) = self.ask(&["-v", "-E", "-x", language, "/dev/null"])?;
        let mut toolchain = Toolchain { program: self.program.to_owned(), ..Toolchain::default() };
        toolchain.is_clang = report.contains("clang version");
        // The indented lines are the compiler proper's command, and then the folders of headers.
        let indented =
            report.lines().filter_map(|line| shlex::split(line.strip_prefix(' ')?)?.into_iter().next());
        toolchain.key_files = indented.map(PathBuf::from).filter(|path| path.is_absolute()).collect();
        toolchain.read.clone_from(&toolchain.key_files);
        let driver = report.lines().find_map(|line| line.strip_prefix("COLLECT_GCC=")).map(Path::new);
        toolchain.read.extend(
            driver.into_iter().chain(toolchain.key_files.first().map(PathBuf::as_path)).flat_map(install_of),
        );
        for name in ["libc.so", runtime_library] {
            let Some(library) = self.file(&format!("-print-file-name={name}")) else { continue };
            let Some(folder) = library.canonicalize().ok().and_then(|real| Some(real.parent()?.to_owned()))
            else {
                continue;
            };
            let is_the_systems =
                ["/lib", "/lib64", "/usr/lib", "/usr/lib64"].iter().any(|system| folder.starts_with(system));
            if name == runtime_library && !is_the_systems {
                toolchain.library_folder = Some(folder.clone());
            }
            toolchain.read.push(folder);
            toolchain.key_files.push(library);
        }
        Ok(toolchain)
    }

    fn java(&mut self) -> Result<Toolchain, BuildError> {
        let is_compiler =
            self.program.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"javac"));
        let beside =
            self.program.canonicalize().ok().and_then(|real| Some(real.parent()?.parent()?.to_owned()));
        let home = match beside.filter(|home| home.join("lib/modules").is_file()) {
            Some(home) => home,
            None => {
                let question =
                    if is_compiler { "-J-XshowSettings:properties" } else { "-XshowSettings:properties" };
                let (_, report) = self.ask(&[question, "-version"])?;
                let home = report
                    .lines()
                    .find_map(|line| line.trim().strip_prefix("java.home = "))
                    .map(PathBuf::from);
                let home = home.filter(|home| home.join("lib/modules").is_file());
                home.ok_or_else(|| BuildError::Setup("it is too old".into()))?
            }
        };
        // Distributions keep a JDK's settings elsewhere, and link to them.
        let entries = ["conf", "lib"].iter().flat_map(|folder| WalkDir::new(home.join(folder))).flatten();
        let links = entries.filter(|entry| entry.path_is_symlink()).map(walkdir::DirEntry::into_path);
        Ok(Toolchain {
            program: home.join(if is_compiler { "bin/javac" } else { "bin/java" }),
            read: links.chain([home.clone()]).collect(),
            key_files: vec![home.join("lib/modules")],
            ..Toolchain::default()
        })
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
        Ok(Toolchain {
            read: report
                .path
                .iter()
                .cloned()
                .chain(in_prefixes("lib"))
                .chain(in_prefixes("pyvenv.cfg"))
                .collect(),
            env: vec![("PYTHONUSERBASE".into(), report.user_base)],
            key_files: report.path.iter().cloned().chain(in_prefixes("pyvenv.cfg")).collect(),
            program: report.executable,
            ..Toolchain::default()
        })
    }

    fn rust(&mut self) -> Result<Toolchain, BuildError> {
        let sysroot = PathBuf::from(self.ask(&["--print", "sysroot"])?.0);
        let program = Some(sysroot.join("bin/rustc")).filter(|real| real.is_file());
        Ok(Toolchain {
            program: program.unwrap_or_else(|| self.program.to_owned()),
            read: vec![sysroot.join("lib")],
            key_files: vec![sysroot.join("lib")],
            ..Toolchain::default()
        })
    }
}

/// Where distributions keep the settings of runtimes that an unknown tool may stand on.
fn runtime_settings() -> Vec<PathBuf> {
    const RUNTIMES: [&str; 7] = ["java", "python", "perl", "php", "mono", "fpc", "ghc"];
    let is_runtime =
        |name: &OsStr| RUNTIMES.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()));
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries.filter(|entry| is_runtime(&entry.file_name())).map(|entry| entry.path()).collect()
}

/// A program and the folders that were installed with it.
///
/// That is all of a prefix such as `/opt/go`, but only the usual parts of one that holds other things too.
fn install_of(program: &Path) -> Vec<PathBuf> {
    const PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "include", "sysroot"];
    let (home, here) = (env::home_dir().unwrap_or_default(), env::current_dir().unwrap_or_default());
    let is_shared = |prefix: &Path| {
        let is_hidden = prefix.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        is_hidden
            || prefix.components().count() <= 2
            || prefix == "/usr/local"
            || home.starts_with(prefix)
            || here.starts_with(prefix)
    };
    let Ok(real) = fs::canonicalize(program) else { return Vec::new() };
    let mut paths = vec![real.clone()];
    let bins = [program, &real].into_iter().filter_map(Path::parent);
    for prefix in bins.filter(|bin| bin.file_name() == Some(OsStr::new("bin"))).filter_map(Path::parent) {
        if is_shared(prefix) {
            paths.extend(PARTS.map(|part| prefix.join(part)));
        } else {
            paths.push(prefix.to_owned());
        }
    }
    paths
}
