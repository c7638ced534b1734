//! Takes tasks from the Competitive Companion browser extension.

mod http;
mod name;
mod server;
mod task;

pub use server::{Post, Server};
pub use task::Task;
