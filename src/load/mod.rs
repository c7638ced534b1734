//! From disk to the model: everything that the user wrote or downloaded, read and checked before anything runs.
//!
//! [`settings`] reads `judge.toml`, and [`catalog`] makes problems of it. [`search`] finds the files under each
//! PATH, through [`walk`]. [`route`] says which problem each belongs to, [`case_file`], [`pair`] and [`packages`]
//! read them, and [`suites`] joins the results. No mistake stops the loading: each becomes a diagnostic, and all
//! that is sound still runs.

mod case_file;
mod catalog;
mod document;
mod excerpt;
mod found;
mod groups;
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
mod unanswered;
mod walk;

pub use catalog::Catalog;
pub use litter::is_passed_over;
pub use options::{CheckerChoice, Options, parse_tool};
pub use pair::PairPattern;
pub use settings::{FILE_NAME as SETTINGS_FILE, Settings};
pub use solutions::{SolutionPath, drop_modules, find_solutions};
pub use suites::{Loaded, Request, load};
pub use target::Target;
