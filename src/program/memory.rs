//! Writes the memory limit into a command: for `{memory}`, and for the sizes of a JVM.
//!
//! A program is built once, before its limits are known, so its command holds marks in their place.
//! Each mark has a NUL in it, which no path, argument or variable can have.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use bytesize::{GIB, MIB};

use crate::model::Limits;
use crate::process::Command;

/// Within an argument: the limit in MiB.
pub const MEBIBYTES: &str = "\0memory\0";
/// A whole argument of `java`: the flags that size its stack and its heap.
pub const JVM_FLAGS: &str = "\0jvm flags\0";
/// A variable's whole value: such flags for a `java` that some script starts.
pub const JVM_DEFAULTS: &str = "\0jvm defaults\0";

/// What a runtime is told where there is no limit.
const UNLIMITED: u64 = 4 * GIB;

/// The command with its marks filled in.
pub fn fill_in<'a>(command: &'a Command, limits: &Limits) -> Cow<'a, Command> {
    let mut words = command.args.iter().chain(command.env.iter().map(|(_, value)| value));
    if !words.any(|word| word.as_bytes().contains(&0)) {
        return Cow::Borrowed(command);
    }
    let memory = limits.memory.unwrap_or(UNLIMITED);
    let sizes = JvmSizes::within(memory);
    let sizes_own_heap = command.args.iter().any(|arg| arg.as_bytes().starts_with(b"-Xm"));
    let mut filled = Command { args: Vec::new(), ..command.clone() };
    for arg in &command.args {
        if arg != JVM_FLAGS {
            filled.args.push(with_mebibytes(arg, memory));
        } else if sizes_own_heap {
            filled.args.push(sizes.stack_flag().into());
        } else {
            filled.args.push(sizes.stack_flag().into());
            filled.args.extend(sizes.heap_flags().map(OsString::from));
        }
    }
    for (_, value) in &mut filled.env {
        if value == JVM_DEFAULTS {
            *value = sizes.defaults().into();
        }
    }
    Cow::Owned(filled)
}

fn with_mebibytes(arg: &OsStr, memory: u64) -> OsString {
    let mut filled = OsString::new();
    let mut rest = arg.as_bytes();
    while let Some(at) = memchr::memmem::find(rest, MEBIBYTES.as_bytes()) {
        filled.push(OsStr::from_bytes(&rest[..at]));
        filled.push((memory / MIB).to_string());
        rest = &rest[at + MEBIBYTES.len()..];
    }
    filled.push(OsStr::from_bytes(rest));
    filled
}

/// In MiB. Left to itself, a JVM sizes its heap by the machine, and its garbage alone breaks the limit.
struct JvmSizes {
    stack: u64,
    heap: u64,
    young_generation: u64,
}

impl JvmSizes {
    fn within(memory: u64) -> Self {
        /// What a JVM holds beside its heap.
        const OVERHEAD: u64 = 40;
        let memory = memory / MIB;
        Self {
            stack: memory.clamp(1, 1024),
            heap: memory.saturating_sub(OVERHEAD).max(16),
            // One large array must fit in the old generation, so the young one is small.
            young_generation: (memory / 16).clamp(4, 128),
        }
    }

    fn stack_flag(&self) -> String {
        format!("-Xss{}m", self.stack)
    }

    fn heap_flags(&self) -> [String; 3] {
        let initial = (self.heap / 2).min(1024);
        [format!("-Xmx{}m", self.heap), format!("-Xms{initial}m"), format!("-Xmn{}m", self.young_generation)]
    }

    /// A script's own flags are unknown, so these are only such as give way to any other.
    fn defaults(&self) -> String {
        let Self { stack, heap, young_generation } = self;
        format!("-Xss{stack}m -XX:ErgoHeapSizeLimit={heap}m -XX:MaxRAMPercentage=100 -Xmn{young_generation}m")
    }
}
