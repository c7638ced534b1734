//! What cargo says of the project that a Rust file is a binary of, and which of its files a build may read.
//!
//! Cargo is asked outside the sandbox, since it may have to unpack a crate or write `Cargo.lock`. To answer, it
//! runs none of the project's code.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use crate::model::Limits;
use crate::paths;
use crate::process::{Job, Runner};
use crate::program::BuildError;
use crate::program::build::{COMPILE_LIMITS, messages_of};
use crate::program::launch::Launch;
use crate::program::sandbox::Sandbox;

const MANIFEST: &str = "Cargo.toml";
const LIMITS: Limits = Limits { time: Duration::from_secs(60), ..COMPILE_LIMITS };
/// How many entries of one package's folder are looked at.
const MAX_ENTRIES: usize = 200_000;

/// The output of `cargo metadata`.
#[derive(Deserialize)]
pub struct CargoProject {
    pub workspace_root: PathBuf,
    packages: Vec<CargoPackage>,
}

#[derive(Deserialize)]
struct CargoPackage {
    id: String,
    manifest_path: PathBuf,
    /// `None` for one of the user's own, as opposed to one that was fetched.
    source: Option<String>,
    targets: Vec<CargoTarget>,
}

#[derive(Deserialize)]
struct CargoTarget {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

/// One binary of a Cargo project.
pub struct CargoBinary {
    pub manifest: PathBuf,
    pub name: String,
}

pub fn nearest_manifest(file: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).map(|folder| folder.join(MANIFEST)).find(|manifest| manifest.is_file())
}

/// The nearest manifest, if the file lies where cargo looks for binaries or the manifest names it.
///
/// This spares a loose file the question to cargo, and any fault of a project that it merely lies in.
pub fn manifest_for(file: &Path) -> Option<PathBuf> {
    let manifest = nearest_manifest(file)?;
    let below = file.strip_prefix(manifest.parent()?).ok()?;
    let is_named =
        || fs::read_to_string(&manifest).is_ok_and(|text| text.contains(&*below.to_string_lossy()));
    if below.starts_with("src") || is_named() { Some(manifest) } else { None }
}

impl CargoProject {
    /// With `--no-deps` among the flags it has only the workspace's own packages, and needs nothing fetched.
    pub fn ask(cargo: Launch, flags: &[&str], runner: &mut Runner) -> Result<Self, BuildError> {
        let launch = cargo.args(["metadata", "--offline", "--format-version=1"]).args(flags);
        let run = runner.run(&Job::new(&launch.command(None), &[], LIMITS))?;
        if run.stopped.is_some() || !run.status.is_success() {
            return Err(BuildError::Setup(format!(
                "cargo cannot read this project offline; if a dependency is missing, run `cargo fetch` there\n{}",
                messages_of(&run)
            )));
        }
        serde_json::from_slice(&run.stdout)
            .map_err(|error| BuildError::Setup(format!("`cargo metadata` is not understood: {error}")))
    }

    /// The binary whose main file has this canonical path.
    pub fn binary_at(&self, file: &Path) -> Option<CargoBinary> {
        let is_wanted =
            |target: &&CargoTarget| target.kind == ["bin"] && paths::absolute(&target.src_path) == file;
        self.packages.iter().find_map(|package| {
            let target = package.targets.iter().find(is_wanted)?;
            Some(CargoBinary { manifest: package.manifest_path.clone(), name: target.name.clone() })
        })
    }

    /// The folders of the user's own packages.
    pub fn own_folders(&self) -> impl Iterator<Item = &Path> {
        self.own_packages().filter_map(|package| package.manifest_path.parent())
    }

    /// The flags that choose the user's own packages.
    pub fn own_package_flags(&self) -> impl Iterator<Item = String> {
        self.own_packages().map(|package| format!("--package={}", package.id))
    }

    /// The canonical paths of the binaries' main files.
    pub fn binary_files(&self) -> BTreeSet<PathBuf> {
        let binaries =
            self.own_packages().flat_map(|package| &package.targets).filter(|target| target.kind == ["bin"]);
        binaries.map(|target| paths::absolute(&target.src_path)).collect()
    }

    fn own_packages(&self) -> impl Iterator<Item = &CargoPackage> {
        self.packages.iter().filter(|package| package.source.is_none())
    }

    /// The folders that hold the fetched packages: cargo's own, or one of vendored crates.
    pub fn fetched_folders(&self) -> BTreeSet<PathBuf> {
        let fetched = self.packages.iter().filter(|package| package.source.is_some());
        let around = fetched.filter_map(|package| package.manifest_path.ancestors().nth(2));
        let in_home =
            cargo_home().into_iter().flat_map(|home| ["registry", "git"].map(|name| home.join(name)));
        around.map(Path::to_owned).chain(in_home).collect()
    }

    /// The manifests, the lock file and the settings that shape a build. Most of them do not exist.
    pub fn settings(&self) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::from([self.workspace_root.join("Cargo.lock")]);
        files.extend(self.own_folders().map(|folder| folder.join("build.rs")));
        for folder in self.own_folders().flat_map(Path::ancestors) {
            files.extend([MANIFEST, ".cargo/config.toml", ".cargo/config"].map(|name| folder.join(name)));
        }
        files.extend(
            cargo_home().iter().flat_map(|home| ["config.toml", "config"].map(|name| home.join(name))),
        );
        files
    }

    /// The canonical paths of the code in the user's own packages, less the secrets. Cases often lie among it.
    pub fn own_sources(&self, sandbox: Option<&Sandbox>) -> BTreeSet<PathBuf> {
        // Many a library takes its documentation from its README.
        let is_source = |path: &Path| paths::has_extension(path, "rs") || path.ends_with("README.md");
        let is_litter = |entry: &DirEntry| {
            entry.depth() > 0
                && (paths::is_litter(entry.file_name())
                    || (entry.depth() == 1 && entry.file_name() == "target"))
        };
        let mut sources = BTreeSet::new();
        for folder in self.own_folders() {
            let walk =
                WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|entry| !is_litter(entry));
            let named = walk.flatten().take(MAX_ENTRIES).filter(|entry| is_source(entry.path()));
            sources.extend(named.filter_map(|entry| entry.path().canonicalize().ok()));
        }
        let is_secret = |path: &Path| sandbox.is_some_and(|sandbox| sandbox.hides(path, Path::new("/")));
        sources.retain(|path| is_source(path) && path.is_file() && !is_secret(path));
        sources
    }
}

pub fn cargo_home() -> Option<PathBuf> {
    match env::var_os("CARGO_HOME") {
        Some(home) if !home.is_empty() => Some(paths::absolute(home.as_ref())),
        _ => Some(env::home_dir()?.join(".cargo")),
    }
}
