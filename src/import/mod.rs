//! A problem's statement to the model.

mod literal;

pub use literal::parse as parse_literal;
