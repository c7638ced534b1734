//! Reads the list of files that a compiler says it read.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{fs, mem};

/// The files in a depfile, but for those in the cache, which the build's key already covers.
pub fn inputs(depfile: &Path, cache: &Path) -> Vec<PathBuf> {
    let is_outside = |path: &PathBuf| !path.starts_with(cache);
    // A path in the cache may be a link to one outside it.
    let resolve = |path: PathBuf| {
        if is_outside(&path) { Some(path) } else { path.canonicalize().ok().filter(is_outside) }
    };
    let paths = paths(&fs::read(depfile).unwrap_or_default()).into_iter().filter(|path| path.is_absolute());
    paths.filter_map(resolve).collect::<BTreeSet<_>>().into_iter().collect()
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
