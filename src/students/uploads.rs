//! Which of a student's entries count, where a file was handed in more than once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::archive;
use super::entries::Entry;
use super::naming::split_copy_number;
use crate::paths;

/// An entry that counts, and where it goes among the student's files.
pub struct Upload<'a> {
    pub entry: &'a Entry,
    pub name: PathBuf,
}

/// The last upload of each file, under the name of the first. A note names each one that took another's place.
pub fn last_uploads<'a>(entries: &'a [Entry], notes: &mut Vec<String>) -> Vec<Upload<'a>> {
    let own_name = |entry: &Entry| entry.name.file.clone().unwrap_or_else(|| entry.file_name());
    let mut in_order: Vec<_> = entries.iter().map(|entry| (entry, own_name(entry))).collect();
    in_order.sort_by(|(a, a_name), (b, b_name)| {
        let by_platform = paths::natural_order(a.name.upload.as_ref(), b.name.upload.as_ref());
        by_platform.then(first_name(a_name).1.cmp(&first_name(b_name).1))
    });

    let (mut uploads, mut positions) = (Vec::<Upload>::new(), HashMap::<String, usize>::new());
    for (entry, name) in in_order {
        match positions.get(&name).or_else(|| positions.get(&first_name(&name).0)) {
            Some(&position) => {
                let earlier = std::mem::replace(&mut uploads[position].entry, entry);
                notes.push(format!("chose `{}` over `{}`", entry.file_name(), earlier.file_name()));
            }
            None => {
                positions.insert(name.clone(), uploads.len());
                uploads.push(Upload { entry, name: name.into() });
            }
        }
    }
    if let [Upload { entry, name }] = &mut uploads[..]
        && entry.name.file.is_none()
        && (entry.location.is_dir() || archive::is_archive(&entry.location))
    {
        name.clear();
    }
    uploads
}

/// A file's name less the number that a later copy has, and that number.
pub fn first_name(file: &str) -> (String, u32) {
    let stem = paths::stem(Path::new(file));
    let (first_stem, number) = split_copy_number(&stem);
    (file.replacen(&stem, first_stem, 1), number)
}
