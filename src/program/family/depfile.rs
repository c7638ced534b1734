//! Reads the list of files that a compiler says it read.
//!
//! It covers what the judge's own search cannot see, such as system headers and names that macros make.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{fs, mem};

/// The files in a depfile, but for those in the cache, which the build's key already covers.
pub fn inputs(depfile: &Path, cache: &Path) -> Vec<PathBuf> {
    let mut inputs = BTreeSet::new();
    for mut path in paths(&fs::read(depfile).unwrap_or_default()) {
        // A path in the cache may be a link to one outside it.
        if path.starts_with(cache) {
            path = path.canonicalize().unwrap_or(path);
        }
        if path.is_absolute() && !path.starts_with(cache) {
            inputs.insert(path);
        }
    }
    inputs.into_iter().collect()
}

/// Every word of a makefile but the targets.
fn paths(text: &[u8]) -> Vec<PathBuf> {
    let (mut paths, mut word) = (Vec::new(), Vec::new());
    let mut bytes = text.iter().copied().chain([b'\n']).peekable();
    while let Some(byte) = bytes.next() {
        match (byte, bytes.peek()) {
            (b'\\', Some(b' ' | b'#')) | (b'$', Some(b'$')) => word.extend(bytes.next()),
            (b'\\', Some(b'\n')) => {}
            (b' ' | b'\n', _) if word.is_empty() || word.ends_with(b":") => word.clear(),
            (b' ' | b'\n', _) => paths.push(OsString::from_vec(mem::take(&mut word)).into()),
            _ => word.push(byte),
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_undone() {
        let text = b"/out\\ put: /a\\ b.h \\\n /c$$\\#.h /d:e.h\n\n/a\\ b.h:\n";
        assert_eq!(paths(text), ["/a b.h", "/c$#.h", "/d:e.h"].map(PathBuf::from));
    }
}
