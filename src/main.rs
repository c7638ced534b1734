//! The `judge` command.

fn main() -> std::process::ExitCode {
    casejudge::Judge::with_built_ins().main()
}
