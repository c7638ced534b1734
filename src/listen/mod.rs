//! Taking tasks from the Competitive Companion browser extension, which posts them to a port on localhost.
//!
//! The extension gives up after half a second, so the server answers first, and the saving is done afterwards.

mod contest;
mod http;
mod name;
mod save;
mod server;
mod source;
mod task;

pub use save::{SavedTask, save};
pub use server::{Post, Server};
pub use source::{NewSource, SavedSource};
pub use task::ContestTask;
