//! Solutions that test `ONLINE_JUDGE`.
//!
//! Many sites define that name, and the usual template reads a local file or includes a debugging header wherever it
//! is missing. Such a solution fails here for a reason that its output does not show.

use super::language::Language;
use super::source::Sources;
use crate::model::Define;

/// What a program makes of the name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum OnlineJudge {
    #[default]
    NotTested,
    Defined,
    Undefined,
    /// It is undefined, in a language that `-D` does not reach.
    Unset,
}

impl OnlineJudge {
    pub fn of(sources: &Sources, language: &Language) -> Self {
        let define = Define::online_judge();
        if !sources.all().any(|source| source.has_word(&define.name)) {
            Self::NotTested
        } else if language.defines(&define.name) {
            Self::Defined
        } else if language.with_defines(std::slice::from_ref(&define)).defines(&define.name) {
            Self::Undefined
        } else {
            Self::Unset
        }
    }

    pub fn hint(self) -> Option<&'static str> {
        match self {
            Self::NotTested | Self::Defined => None,
            Self::Undefined => {
                Some("it tests ONLINE_JUDGE, which is not defined here; try `-D ONLINE_JUDGE`")
            }
            Self::Unset => Some(
                "it tests ONLINE_JUDGE, which is not set here; `env` in [languages] passes a variable on",
            ),
        }
    }
}
