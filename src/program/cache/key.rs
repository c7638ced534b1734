//! Names for what the cache holds, made from everything that went into it.
//!
//! Nothing in the cache is ever updated: whatever would change a build changes its name instead.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Raised whenever the judge starts to keep something else under the same inputs.
const LAYOUT: &str = "2";

/// A digest of a sequence of parts.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn new(purpose: &str) -> Self {
        Self(blake3::Hasher::new()).with(env!("CARGO_PKG_VERSION")).with(LAYOUT).with(purpose)
    }

    pub fn with(self, part: impl AsRef<OsStr>) -> Self {
        self.with_bytes(part.as_ref().as_bytes())
    }

    pub fn with_all(self, parts: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        parts.into_iter().fold(self, Self::with).with("\0")
    }

    pub fn with_bytes(mut self, part: &[u8]) -> Self {
        self.0.update(&part.len().to_le_bytes()).update(part);
        self
    }

    /// Adds what any change to these files would change, without reading them.
    pub fn with_stamps(self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        paths.into_iter().fold(self, |key, path| {
            let stamp = fs::metadata(&path).map(|file| {
                let times = [file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()];
                format!("{} {} {times:?}", file.ino(), file.len())
            });
            key.with(path.as_ref()).with(stamp.unwrap_or_default())
        })
    }

    pub fn name(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}
