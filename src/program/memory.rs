//! Writes the memory limit into a command: for `{memory}`, and for the sizes of a runtime.
//!
//! A program is built once, before its limits are known, so its command holds marks in their place.
//! Each mark has a NUL in it, which no path, argument or variable can have.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use bytesize::{GIB, MIB};

use crate::model::Limits;
use crate::process::Command;

/// Within an argument or a value: the limit in MiB.
pub const MEBIBYTES: &str = "\0memory\0";
/// Likewise: a little less, for a collector that counts all of its runtime's memory.
pub const SOFT_LIMIT_MIB: &str = "\0soft limit\0";
/// Likewise: what the limit leaves for PyPy's heap.
pub const PYPY_HEAP_MIB: &str = "\0pypy heap\0";
/// Likewise: what it leaves for Node's old generation.
pub const OLD_GENERATION_MIB: &str = "\0old generation\0";
/// Likewise: one half of a young generation.
pub const SEMI_SPACE_MIB: &str = "\0semi-space\0";
/// Likewise: the stack.
pub const STACK_KIB: &str = "\0stack\0";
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
    let sizes = RuntimeSizes::within(limits.memory.unwrap_or(UNLIMITED));
    let sizes_own_heap = command.args.iter().any(|arg| arg.as_bytes().starts_with(b"-Xm"));
    let mut filled = Command { args: Vec::new(), ..command.clone() };
    for arg in &command.args {
        if arg != JVM_FLAGS {
            filled.args.push(with_numbers(arg, &sizes));
        } else if sizes_own_heap {
            filled.args.push(sizes.stack_flag().into());
        } else {
            filled.args.push(sizes.stack_flag().into());
            filled.args.extend(sizes.heap_flags().map(OsString::from));
        }
    }
    for (_, value) in &mut filled.env {
        *value = if value == JVM_DEFAULTS { sizes.defaults().into() } else { with_numbers(value, &sizes) };
    }
    Cow::Owned(filled)
}

fn with_numbers(word: &OsStr, sizes: &RuntimeSizes) -> OsString {
    let mut filled = word.as_bytes().to_vec();
    for (mark, number) in sizes.by_mark() {
        while let Some(at) = memchr::memmem::find(&filled, mark.as_bytes()) {
            filled.splice(at..at + mark.len(), number.to_string().into_bytes());
        }
    }
    OsString::from_vec(filled)
}

/// In MiB. Left to itself, a runtime sizes its heap by the machine, and its garbage alone breaks the limit.
struct RuntimeSizes {
    limit: u64,
    stack: u64,
    heap: u64,
    young_generation: u64,
}

impl RuntimeSizes {
    fn within(memory: u64) -> Self {
        /// What a JVM holds beside its heap.
        const OVERHEAD: u64 = 40;
        let memory = memory / MIB;
        Self {
            limit: memory,
            stack: memory.clamp(1, 1024),
            heap: memory.saturating_sub(OVERHEAD).max(16),
            // One large array must fit in the old generation, so the young one is small.
            young_generation: (memory / 16).clamp(4, 128),
        }
    }

    fn by_mark(&self) -> [(&'static str, u64); 6] {
        /// What each holds beside the heap that it counts.
        const NODE: u64 = 48;
        const PYPY: u64 = 80;
        // Node's young generation is two semi-spaces, and as much as a third for large objects.
        let semi_space = self.young_generation / 2;
        [
            (MEBIBYTES, self.limit),
            (SOFT_LIMIT_MIB, self.limit - self.limit / 8),
            (OLD_GENERATION_MIB, self.limit.saturating_sub(NODE + 3 * semi_space).max(16)),
            (PYPY_HEAP_MIB, self.limit.saturating_sub(PYPY).max(16)),
            (SEMI_SPACE_MIB, semi_space),
            (STACK_KIB, self.stack * 1024),
        ]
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
        let Self { stack, heap, young_generation, .. } = self;
        format!("-Xss{stack}m -XX:ErgoHeapSizeLimit={heap}m -XX:MaxRAMPercentage=100 -Xmn{young_generation}m")
    }
}
