//! Puts together the command that starts a compiler or a program.
//!
//! In the sandbox a process has only what it is given, so a command is more than its words: it
//! carries its environment, and the paths that it may read and write.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, mem};

use super::sandbox::Sandbox;
use super::toolchain::Toolchain;
use crate::process::{Access, Command};

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// What some toolchains read, beyond the system's programs and libraries.
const SYSTEM: [&str; 6] = [
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/os-release",
    "/etc/ssl/openssl.cnf",
    "/usr/lib32",
    "/usr/local/share",
];

/// A command in the making.
#[derive(Debug, Clone, Default)]
pub struct Launch {
    program: PathBuf,
    args: Vec<OsString>,
    env: BTreeMap<OsString, OsString>,
    /// Searched before the rest of `PATH`.
    tools: Vec<PathBuf>,
    read: Vec<PathBuf>,
    list: Vec<PathBuf>,
    write: Vec<PathBuf>,
    forks: bool,
}

impl Launch {
    pub fn new(program: &Path) -> Self {
        Self { program: program.to_owned(), ..Self::default() }
    }

    /// Starts the toolchain's own program.
    pub fn of(toolchain: &Toolchain) -> Self {
        Self::new(&toolchain.program).using(toolchain)
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Lets the program start this toolchain.
    pub fn using(mut self, toolchain: &Toolchain) -> Self {
        self.env.extend(toolchain.env.iter().map(|(name, value)| (name.into(), value.into())));
        self.tools.extend(toolchain.program.parent().map(Path::to_owned));
        self.reading(&toolchain.read)
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.env.insert(name.into(), value.as_ref().to_owned());
        self
    }

    pub fn reading(mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.read.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    /// Lets the program see the names in a folder, and not the contents.
    pub fn listing(mut self, folder: &Path) -> Self {
        self.list.push(folder.to_owned());
        self
    }

    pub fn writing(mut self, folder: &Path) -> Self {
        self.write.push(folder.to_owned());
        self
    }

    /// Says that the program is a fork server.
    pub fn forking(self) -> Self {
        // The server then looks its libraries' functions up once, and not each fork for itself.
        Self { forks: true, ..self }.env("LD_BIND_NOW", "1")
    }

    /// Starts in this folder and not in a scratch one. The shell gets every word as an argument, never as code.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        let program = mem::replace(&mut self.program, "/bin/sh".into());
        let shell = ["-c".into(), r#"cd "$0" && exec "$@""#.into(), folder.into(), program.into()];
        self.args.splice(..0, shell);
        self
    }

    /// Without a sandbox the program has the judge's environment too.
    pub fn command(self, sandbox: Option<&Sandbox>) -> Command {
        let mut env: BTreeMap<OsString, OsString> = match sandbox {
            Some(_) => [("PATH".into(), SYSTEM_PATH.join(":").into())].into(),
            None => env::vars_os().collect(),
        };
        env.insert("LC_ALL".into(), "C.UTF-8".into());
        env.extend(self.env);
        let path = env.entry("PATH".into()).or_default();
        if let Ok(with_tools) = env::join_paths(self.tools.into_iter().chain(env::split_paths(path))) {
            *path = with_tools;
        }
        let access = sandbox.map(|sandbox| Access {
            read: SYSTEM.iter().map(PathBuf::from).chain(self.read).collect(),
            list: self.list,
            write: self.write,
            deny: sandbox.hidden(),
        });
        Command {
            program: self.program,
            args: self.args,
            env: env.into_iter().collect(),
            access,
            forks: self.forks,
        }
    }
}

/// One argument made of a flag and a path, which need not be UTF-8.
pub fn path_flag(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}
