//! A local judge for programming contests.

mod diag;
mod model;
mod text;
