//! A problem's statement to the model.

mod bullets;
mod definition;
mod example;
mod examples;
mod html;
mod literal;
mod markdown;
mod page;
mod repair;
mod sentences;
mod source;
mod spelling;
mod statement;
mod stub;
mod words;

pub use literal::parse as parse_literal;
pub use sentences::understand;
pub use source::read_source;
pub use statement::{Statement, read_statement};
pub use stub::Language;
