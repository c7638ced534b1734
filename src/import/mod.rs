//! A problem's statement to the model.

mod bullets;
mod decode;
mod definition;
mod example;
mod examples;
mod html;
mod literal;
mod markdown;
mod page;
mod repair;
mod spelling;
mod statement;
mod stub;
mod words;

pub use decode::decode;
pub use literal::parse as parse_literal;
pub use statement::{Statement, read_statement};
pub use stub::Language;
