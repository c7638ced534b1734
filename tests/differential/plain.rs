//! Compiles and runs a program as its author would in a shell, with none of the judge's code.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use regex::Regex;
use tempfile::TempDir;

use crate::support::have;

pub const TIME_LIMIT_SECONDS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
}

impl Language {
    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Go => "go",
            Self::Java => "java",
            Self::JavaScript => "js",
            Self::Kotlin => "kt",
            Self::Python => "py",
            Self::Rust => "rs",
        }
    }

    pub fn has_class_style(self) -> bool {
        matches!(self, Self::Cpp | Self::Java | Self::Python | Self::Rust)
    }

    /// Its compilers or interpreters, the usual one first, each with the settings that make the judge use it.
    fn programs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::C => {
                &[("gcc", ""), ("clang", "languages.c.build = 'clang -O2 -std=gnu17 -o {out} {source} -lm'")]
            }
            Self::Cpp => &[
                ("g++", ""),
                ("clang++", "languages.cpp.build = 'clang++ -O2 -std=gnu++17 -pthread -o {out} {source}'"),
            ],
            Self::Go => &[("go", "")],
            Self::Java => &[("javac", "")],
            Self::JavaScript => &[("node", "")],
            Self::Kotlin => &[("kotlinc", "")],
            Self::Python => &[("python3", ""), ("pypy3", "languages.python.run = 'pypy3 {source}'")],
            Self::Rust => &[("rustc", "")],
        }
    }
}

pub struct Toolchain {
    pub language: Language,
    program: &'static str,
    /// For `judge.toml`.
    pub settings: &'static str,
    /// The `PATH` on which it comes first.
    pub path: OsString,
}

impl Toolchain {
    /// The toolchain in `DIFFERENTIAL_BIN`, else the usual one if it is installed.
    pub fn find(language: Language) -> Option<Self> {
        let path = env::var_os("PATH").unwrap();
        let Some(bin) = env::var_os("DIFFERENTIAL_BIN").map(PathBuf::from) else {
            let (program, settings) = language.programs()[0];
            return if have(&[program]) { Some(Self { language, program, settings, path }) } else { None };
        };
        // PyPy comes with a `python3` too, so the usual program is the last resort.
        let installed = language.programs().iter().rfind(|(program, _)| bin.join(program).exists());
        let &(program, settings) = installed.expect("DIFFERENTIAL_BIN holds the language's toolchain");
        let path = env::join_paths([bin].into_iter().chain(env::split_paths(&path))).unwrap();
        Some(Self { language, program, settings, path })
    }

    /// `None` if it does not compile. A class comes with a driver, which calls it.
    pub fn build(&self, source: &str, driver: Option<&str>) -> Option<Built> {
        let folder = TempDir::new().unwrap();
        let save = |code: &str, default_name: &str| {
            let name = match self.language {
                Language::Java => java_class(code),
                _ => default_name.to_owned(),
            };
            fs::write(folder.path().join(format!("{name}.{}", self.language.extension())), code).unwrap();
            name
        };
        let main = match driver {
            None => save(source, "main"),
            Some(driver) if self.language == Language::Rust => save(&format!("{source}{driver}"), "main"),
            Some(driver) => {
                save(source, "Total");
                save(driver, "main")
            }
        };
        let program = self.program;
        let (build, run) = match self.language {
            Language::C => (format!("{program} -O2 -std=gnu17 main.c -o main -lm"), "./main".into()),
            Language::Cpp => {
                (format!("{program} -O2 -std=gnu++17 -pthread main.cpp -o main"), "./main".into())
            }
            // These flags only make the compiler itself start faster.
            Language::Java => (
                format!("{program} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC *.java"),
                format!("java -Xss64m {main}"),
            ),
            Language::Kotlin => (
                format!(
                    "{program} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC main.kt -include-runtime -d main.jar"
                ),
                "java -Xss64m -jar main.jar".into(),
            ),
            Language::Go => (format!("{program} build -o main main.go"), "./main".into()),
            Language::JavaScript => (format!("{program} --check main.js"), format!("{program} main.js")),
            Language::Python => (format!("{program} -m py_compile *.py"), format!("{program} main.py")),
            Language::Rust => (format!("{program} --edition=2021 -O main.rs"), "./main".into()),
        };
        let built = Built { folder, run, path: self.path.clone() };
        let mut compile = built.shell(&build);
        // Conda's `kotlinc` finds its compiler by this variable, which only an activated environment has.
        if let Some(prefix) = which::which_in(program, Some(&self.path), ".").unwrap().ancestors().nth(2) {
            compile.env("CONDA_PREFIX", prefix);
        }
        if compile.output().unwrap().status.success() { Some(built) } else { None }
    }
}

/// The class that a Java file must be named after: its public one, else `Main`.
fn java_class(source: &str) -> String {
    let declaration = Regex::new(r"(?m)^public class (\w+)").unwrap();
    declaration.captures(source).map_or("Main".into(), |found| found[1].to_owned())
}

pub struct Built {
    folder: TempDir,
    run: String,
    path: OsString,
}

impl Built {
    /// As `./main < input` does.
    pub fn run(&self, input: &str) -> Output {
        let file = self.folder.path().join("stdin");
        fs::write(&file, input).unwrap();
        let mut command = self.shell(&format!("ulimit -S -t {TIME_LIMIT_SECONDS}; exec {}", self.run));
        command.stdin(File::open(file).unwrap()).output().unwrap()
    }

    pub fn verdict(&self, input: &str, answer: &str) -> &'static str {
        let Output { status, stdout, .. } = self.run(input);
        if status.signal() == Some(libc::SIGXCPU) {
            "TLE"
        } else if !status.success() {
            "RE"
        } else if stdout.trim_ascii() == answer.as_bytes() {
            "AC"
        } else {
            "WA"
        }
    }

    fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.folder).env("PATH", &self.path);
        command
    }
}
