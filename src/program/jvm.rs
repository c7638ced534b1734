//! The flags that every JVM gets, for Java and for any added language that runs on one.
//!
//! They fit the JVM to the limits and the sandbox, and change nothing that a program computes.

use super::build::Build;
use super::launch::Launch;
use super::memory;

const ALWAYS: [&str; 6] = [
    // One set of flags serves every version.
    "-XX:+IgnoreUnrecognizedVMOptions",
    // Standard output is the answer, so the JVM's own messages stay out of it.
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    // The sandbox shows neither the machine's control groups nor `/tmp`.
    "-XX:-UseContainerSupport",
    "-XX:-UsePerfData",
    "-Djava.io.tmpdir=.",
];

/// The default collector has threads of its own, whose time and memory a solution would pay for.
const SERIAL_COLLECTOR: &str = "-XX:+UseSerialGC";

/// The flags for a JVM that runs a program. They go before the user's own, which therefore win.
pub fn flags_for_run(own: &[String]) -> Vec<&'static str> {
    let mut flags = vec![memory::JVM_FLAGS];
    flags.extend(ALWAYS);
    // A JVM refuses to start with two collectors.
    if !own.iter().any(|flag| flag.starts_with("-XX:+Use") && flag.ends_with("GC")) {
        flags.push(SERIAL_COLLECTOR);
    }
    flags
}

/// The flags for a JVM that does a step of a build, and is gone in a second.
pub fn flags_for_build() -> Vec<&'static str> {
    [&ALWAYS[..], &[SERIAL_COLLECTOR, "-XX:TieredStopAtLevel=1", "-Xss64m", "-Xmx1g"]].concat()
}

/// Sizes any JVM that the program goes on to start, as the scripts `kotlin` and `scala` do.
pub fn size_descendants(launch: Launch, build: &Build) -> Launch {
    // A JVM announces this variable on standard error, which is a tool's message.
    if build.is_tool { launch } else { launch.env("JDK_JAVA_OPTIONS", memory::JVM_DEFAULTS) }
}
