//! Which files a sandboxed program may touch, as a Landlock ruleset.
//!
//! Landlock needs no privilege and no namespace, so the sandbox works in a container and in CI.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope,
};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::Errno;

use crate::process::Access;

/// The first version that keeps signals inside. What later ones add, the system-call filter stops.
const WANTED: ABI = ABI::V6;

/// The system's programs and libraries, and what runtimes ask about the machine. Landlock keeps a
/// program from the environment, memory and open files of processes outside, whatever `/proc` lists.
const SYSTEM: [&str; 23] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm/transparent_hugepage",
];

pub fn gap() -> Option<&'static str> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION) } {
        ..=0 => {
            Some("this kernel has no Landlock, so programs can read and write files and signal processes")
        }
        1..=2 => {
            Some("before Linux 6.2, programs can empty the files that they may read, and signal processes")
        }
        3..=5 => Some("before Linux 6.12, programs can signal your other processes"),
        _ => None,
    }
}

/// The rules for a program, or `None` where the kernel has no Landlock.
pub fn file_rules(program: &Path, access: &Access, scratch: &Path) -> io::Result<Option<OwnedFd>> {
    let all = AccessFs::from_all(WANTED);
    let ruleset = Ruleset::default().handle_access(all).and_then(|it| it.scope(Scope::from_all(WANTED)));
    let mut rules = FileRules(ruleset.and_then(Ruleset::create).map_err(io::Error::other)?);

    let given = access.read.iter().map(PathBuf::as_path);
    let readable = SYSTEM.iter().map(Path::new).chain([program]).chain(given);
    for path in readable.map(|path| path.canonicalize().unwrap_or(path.to_owned())).collect::<BTreeSet<_>>() {
        rules.allow_reading(&path, &access.deny)?;
    }
    for tree in &access.list {
        rules.allow(tree, AccessFs::ReadDir.into())?;
    }
    let writing = all & !(AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::IoctlDev);
    for path in access.write.iter().map(PathBuf::as_path).chain([scratch, Path::new("/dev/null")]) {
        rules.allow(path, writing)?;
    }
    Ok(rules.0.into())
}

struct FileRules(RulesetCreated);

impl FileRules {
    /// Landlock can only allow, so a tree with something denied in it is allowed entry by entry.
    fn allow_reading(&mut self, path: &Path, deny: &BTreeSet<PathBuf>) -> io::Result<()> {
        // Paths sort by component, so whatever lies below one comes right after it.
        let next_denied = deny.range::<Path, _>((Excluded(path), Unbounded)).next();
        if !next_denied.is_some_and(|denied| denied.starts_with(path)) {
            return self.allow(path, AccessFs::from_read(WANTED));
        }
        self.allow(path, AccessFs::ReadDir.into())?;
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            // A link needs no rule: what counts is where it leads.
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) && !deny.contains(&entry.path()) {
                self.allow_reading(&entry.path(), deny)?;
            }
        }
        Ok(())
    }

    fn allow(&mut self, path: &Path, mut rights: BitFlags<AccessFs>) -> io::Result<()> {
        let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => file,
            Err(error @ (Errno::MFILE | Errno::NFILE | Errno::NOMEM)) => return Err(error.into()),
            Err(_) => return Ok(()),
        };
        if FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode) != FileType::Directory {
            rights &= AccessFs::from_file(WANTED);
        }
        if !rights.is_empty() {
            (&mut self.0).add_rule(PathBeneath::new(file, rights)).map_err(io::Error::other)?;
        }
        Ok(())
    }
}
