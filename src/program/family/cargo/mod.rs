//! A binary of the user's own Cargo project, built by cargo with its dependencies.
//!
//! Cargo is confined as any compiler is, so no `include_str!` or build script can read an answer. It builds in
//! the judge's cache, where the dependencies are kept between edits.

mod project;

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytesize::GIB;
use serde::Deserialize;
use walkdir::WalkDir;

use self::project::{CargoBinary, CargoProject, cargo_home, manifest_for, nearest_manifest};
use super::{depfile, other};
use crate::model::{Execution, Limits};
use crate::program::build::{Build, COMPILE_LIMITS, messages_of};
use crate::program::cache::Key;
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::source::{Sources, make_executable};
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program};

/// The first build compiles every dependency.
const LIMITS: Limits = Limits { time: Duration::from_secs(1200), memory: Some(8 * GIB), ..COMPILE_LIMITS };
/// More at once would break the limit on processes, on a machine with many cores.
const JOBS: &str = "--jobs=4";

/// `None` for a file that `rustc` builds by itself.
pub fn build(
    build: &mut Build,
    language: &Language,
    sources: &Sources,
) -> Result<Option<Program>, BuildError> {
    // A harness is appended to a copy of the file, and a `build` of the user's own wins.
    if !build.is_own || build.class.is_some() || sources.is_folder || !language.has_built_in_build() {
        return Ok(None);
    }
    let Some(manifest) = manifest_for(&sources.main.real) else { return Ok(None) };
    build.shared.log.add_sources([&manifest]);
    let cargo = Cargo::find(build, language)?;
    let members = CargoProject::ask(cargo.beside(&manifest), &["--no-deps"], build.runner)?;
    let Some(binary) = members.binary_at(&sources.main.real) else { return Ok(None) };

    let key = build.key(language, &cargo.rustc, sources).with(&cargo.linker.identity);
    let key = key.with(&binary.manifest).with(&binary.name);
    let compile = CargoCompile { cargo, binary, language, sources };
    let folder = build.cached(&key, |build, out| compile.to(build, out))?;
    let launch = other::start(build, language, sources, Some(&folder))?;
    Ok(Some(build.program(Some(language), launch)))
}

/// What to add to the messages of `rustc`, if it missed a crate that a Cargo project around the file may have.
pub fn advice_on_missing_crate(build: &Build, sources: &Sources, messages: &str) -> Option<&'static str> {
    let misses_a_crate = ["error[E0432]", "error[E0463]"].iter().any(|code| messages.contains(code));
    if !misses_a_crate || !build.is_own || build.class.is_some() {
        return None;
    }
    nearest_manifest(&sources.main.real)?;
    Some(
        "Cargo gives its dependencies only to a project's binaries: move this file to src/bin, or name it in a [[bin]] table.",
    )
}

struct Cargo {
    program: PathBuf,
    rustc: Arc<Toolchain>,
    linker: Arc<Toolchain>,
}

impl Cargo {
    fn find(build: &mut Build, language: &Language) -> Result<Self, BuildError> {
        let rustc = build.toolchain(language.compiler(), ToolchainKind::Rust)?;
        // The one beside the real compiler is no shim of rustup's.
        let mut program = rustc.program.with_file_name("cargo");
        if !program.is_file() {
            program = build.toolchain("cargo", ToolchainKind::Unknown)?.program.clone();
        }
        Ok(Self { program, rustc, linker: build.toolchain("cc", ToolchainKind::C)? })
    }

    /// Cargo finds its project and its settings from the folder that it starts in.
    fn beside(&self, manifest: &Path) -> Launch {
        let mut launch = Launch::new(&self.program)
            .reading([&self.program])
            .using(&self.rustc)
            .using(&self.linker)
            .env("RUSTC", &self.rustc.program)
            // A compiler cache cannot work in the sandbox.
            .env("RUSTC_WRAPPER", "")
            .env("CARGO_TERM_COLOR", "never");
        if let Some(home) = cargo_home() {
            launch = launch.env("CARGO_HOME", home);
        }
        launch.in_folder(manifest.parent().unwrap_or(manifest))
    }
}

struct CargoCompile<'a> {
    cargo: Cargo,
    binary: CargoBinary,
    language: &'a Language,
    sources: &'a Sources,
}

impl CargoCompile<'_> {
    /// Returns the files that shaped the build.
    fn to(&self, build: &mut Build, out: &Path) -> Result<Vec<PathBuf>, BuildError> {
        let project = CargoProject::ask(self.cargo.beside(&self.binary.manifest), &[], build.runner)?;
        let (own_sources, settings) = (project.own_sources(build.sandbox), project.settings());
        let key = Key::new("cargo").with(&project.workspace_root).with(&self.cargo.rustc.identity);
        let key = key.with(format!("confined: {}", build.sandbox.is_some()));
        let (kept, _lock) = build.toolchain_cache(&key)?;
        let target = kept.join("target");
        let cargo = self.cargo_in(&project, &target).reading(&own_sources).reading(&settings).writing(&kept);

        // Cargo goes by modification times, and would miss an older copy of a library, or a save during its build.
        let libraries =
            Key::new("libraries").with_stamps(own_sources.difference(&project.binary_files())).name();
        if build.shared.cache.recall::<String>(&key).as_ref() != Some(&libraries) {
            forget_own_packages(build, cargo.clone(), &project, &target)?;
            build.shared.cache.remember(&key, &libraries);
        }
        let launch = cargo.args(self.arguments());
        let mut run = build.compile_within(LIMITS, launch.clone())?;
        while !run.status.is_success() && make_build_scripts_executable(&target) {
            run = build.compile_within(LIMITS, launch.clone())?;
        }
        let executable = executable_of(&run, &target);
        // Standard output holds only cargo's JSON.
        let run = Execution { stdout: Default::default(), ..run };
        let Some(executable) = executable else {
            // Nothing says which of them the failed build has read.
            build.shared.log.add_sources(own_sources.iter().chain(&settings));
            return Err(build.rejection(&messages_of(&run), &self.sources.folder, self.sources));
        };
        build.keep_warnings(&run, &self.sources.folder, self.sources, out)?;
        move_out(&executable, &out.join(other::PROGRAM))?;
        let mut inputs = depfile::inputs(&executable.with_added_extension("d"), build.shared.cache.root());
        inputs.extend(settings);
        Ok(inputs)
    }

    /// Cargo, with what it needs to see of the project beyond its code and its settings.
    fn cargo_in(&self, project: &CargoProject, target: &Path) -> Launch {
        let mut launch = self
            .cargo
            .beside(&self.binary.manifest)
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_BUILD_BUILD_DIR", target);
        for folder in project.own_folders().chain([&*project.workspace_root]) {
            launch = launch.listing(folder);
        }
        launch
            .reading(project.fetched_folders())
            .reading(self.sources.originals())
            .reading(self.language.libraries())
    }

    /// The flags after `--` reach only the binary, so that a new one rebuilds no dependency.
    fn arguments(&self) -> Vec<String> {
        let mut flags = self.language.flags.clone();
        if let Some(at) = flags.iter().position(|flag| flag.starts_with("--edition")) {
            // The manifest names the edition, and rustc refuses a second one.
            let words = if flags[at] == "--edition" { 2 } else { 1 };
            flags.drain(at..flags.len().min(at + words));
        }
        if !self.language.asks_for_warnings() {
            flags.insert(0, "-Awarnings".into());
        }
        let command =
            ["rustc", "--release", "--frozen", "--quiet", JOBS, "--message-format=json-render-diagnostics"];
        let chosen = [format!("--bin={}", self.binary.name), "--".into()];
        command.map(String::from).into_iter().chain(chosen).chain(flags).collect()
    }
}

/// Removes what was built of the user's own packages, and keeps the fetched ones if it can.
fn forget_own_packages(
    build: &mut Build,
    cargo: Launch,
    project: &CargoProject,
    target: &Path,
) -> Result<(), BuildError> {
    let clean = cargo.args(["clean", "--release", "--frozen"]).args(project.own_package_flags());
    if target.exists() && !build.compile(clean)?.status.is_success() {
        fs::remove_dir_all(target).map_err(BuildError::unwritable)?;
    }
    Ok(())
}

/// In the sandbox GNU's linker cannot mark what it made as executable. Says whether any script lacked the mark.
fn make_build_scripts_executable(target: &Path) -> bool {
    let mut made_any = false;
    for entry in WalkDir::new(target).into_iter().flatten() {
        let is_script =
            entry.file_type().is_file() && entry.file_name().as_encoded_bytes().starts_with(b"build-script-");
        if is_script && entry.metadata().is_ok_and(|file| file.mode() & 0o100 == 0) {
            made_any |= make_executable(entry.path()).is_ok();
        }
    }
    made_any
}

/// The binary that a successful build says it made, unless that is a link to somewhere else.
fn executable_of(run: &Execution, target: &Path) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Artifact {
        executable: PathBuf,
    }
    if !run.status.is_success() {
        return None;
    }
    let mut lines = run.stdout.rsplit(|&byte| byte == b'\n');
    let artifact: Artifact = lines.find_map(|line| serde_json::from_slice(line).ok())?;
    artifact.executable.canonicalize().ok().filter(|real| real.starts_with(target) && real.is_file())
}

/// Leaves no copy behind, since the project's next build may read all that is there, and this may be the reference.
fn move_out(executable: &Path, program: &Path) -> Result<(), BuildError> {
    fs::copy(executable, program).map_err(BuildError::unwritable)?;
    let inode = fs::metadata(executable).map_err(BuildError::unwritable)?.ino();
    for entry in WalkDir::new(executable.parent().unwrap_or(executable)).into_iter().flatten() {
        if entry.metadata().is_ok_and(|file| file.ino() == inode) {
            fs::remove_file(entry.path()).map_err(BuildError::unwritable)?;
        }
    }
    Ok(())
}
