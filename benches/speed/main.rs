//! Every speed and memory target, each beside its baseline: `cargo bench`, or `cargo bench -- SECTION`.

mod checking;
mod floor;
mod generating;
mod loading;
mod measure;
mod running;
mod scaling;
mod stress;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use measure::Table;

type Section = (&'static str, fn(&mut Table));

const SECTIONS: [Section; 6] = [
    ("running", running::rows),
    ("stress", stress::rows),
    ("loading", loading::rows),
    ("checking", checking::rows),
    ("generating", generating::rows),
    ("scaling", scaling::rows),
];

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut table = Table::default();
    for (name, rows) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            table.heading(name);
            rows(&mut table);
        }
    }
    if table.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
