//! The same cases under `cargo test`. In `Cargo.toml` this is a `[[test]]` with `harness = false`.

mod problems;

fn main() -> std::process::ExitCode {
    problems::judge().test("examples/own_problems/cases")
}
