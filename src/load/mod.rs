//! From disk to the model: settings, case files, pairs of files, packages and solutions.

mod case_file;
mod catalog;
mod document;
mod found;
mod litter;
mod mend;
mod options;
mod packages;
mod pair;
mod route;
mod search;
mod settings;
mod solutions;
mod suites;
mod target;
mod walk;

pub use catalog::Catalog;
pub use litter::is_passed_over;
pub use options::{CheckerChoice, Options, parse_tool};
pub use pair::PairPattern;
pub use settings::{FILE_NAME as SETTINGS_FILE, Settings};
pub use solutions::{SolutionPath, drop_modules, find_solutions};
pub use suites::{Loaded, Request, load};
pub use target::Target;
