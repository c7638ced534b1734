//! The whole `judge` command line for one's own Rust functions:
//!
//! ```sh
//! cargo run --example own_problems -- examples/own_problems/cases
//! ```

mod problems;

fn main() -> std::process::ExitCode {
    problems::judge().main()
}
