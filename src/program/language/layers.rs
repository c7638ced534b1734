//! One language's entry, put together from the files that have one.
//!
//! The files lie in different folders, and a path in an entry starts at its own file's. So the entries are
//! not merged ahead: each key is looked up, and comes with its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::model::LanguageSettings;

/// The `[languages]` entries of one file.
pub struct LanguageLayer<'a> {
    pub entries: &'a BTreeMap<String, LanguageSettings>,
    /// The absolute path that its paths are relative to.
    pub folder: PathBuf,
}

pub struct LayeredEntry<'a> {
    pub name: &'a str,
    /// The strongest is the last.
    pub layers: &'a [LanguageLayer<'a>],
}

impl<'a> LayeredEntry<'a> {
    /// The value of one key, from the strongest layer that has it.
    pub fn get<T>(&self, key: impl Fn(&LanguageSettings) -> &Option<T>) -> Option<&'a T> {
        self.get_with_folder(key).map(|(value, _)| value)
    }

    /// The same, with the folder that paths in it are relative to.
    pub fn get_with_folder<T>(
        &self,
        key: impl Fn(&LanguageSettings) -> &Option<T>,
    ) -> Option<(&'a T, &'a Path)> {
        let mut strongest_first = self.layers.iter().rev();
        strongest_first.find_map(|layer| Some((key(layer.entries.get(self.name)?).as_ref()?, &*layer.folder)))
    }
}
