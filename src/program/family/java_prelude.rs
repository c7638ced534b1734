//! What LeetCode gives a Java solution: its imports, its nodes, and JavaFX's `Pair`.
//!
//! The imports go on a line that is there already, so that none moves. The classes go where javac looks for any that
//! the solution does not define itself.

use std::fs;
use std::path::Path;

use crate::program::BuildError;
use crate::program::build::write;

const IMPORTS: &str = "import java.io.*; import java.math.*; import java.time.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.function.*; \
    import java.util.regex.*; import java.util.stream.*; import javafx.util.*; ";
const LIST_NODE: &str = include_str!("../harness/leetcode_java/ListNode.java");
const TREE_NODE: &str = include_str!("../harness/leetcode_java/TreeNode.java");
const PAIR: &str = include_str!("../harness/leetcode_java/Pair.java");
/// All of it, for a key of the cache.
pub const PARTS: [&str; 4] = [IMPORTS, LIST_NODE, TREE_NODE, PAIR];

/// Adds them to `main`, the staged copy of the solution, and below the root of the source path.
/// `package` is the solution's declaration of one, or else empty.
pub fn add(main: &Path, package: &[u8], source_path: &Path) -> Result<(), BuildError> {
    let code = fs::read(main).map_err(|error| BuildError::unreadable(main, error))?;
    let start = memchr::memmem::find(&code, package).unwrap_or_default() + package.len();
    write(main, [&code[..start], IMPORTS.as_bytes(), &code[start..]].concat())?;
    for (name, class) in [("ListNode.java", LIST_NODE), ("TreeNode.java", TREE_NODE)] {
        let file = main.with_file_name(name);
        if !file.exists() {
            write(&file, [package, class.as_bytes()].concat())?;
        }
    }
    let javafx = source_path.join("javafx/util");
    fs::create_dir_all(&javafx).map_err(BuildError::unwritable)?;
    write(&javafx.join("Pair.java"), PAIR)
}

/// The compiler's messages without the imports, in a line that it quotes and before the caret under it.
pub fn hidden(messages: &str) -> String {
    let mut shown = String::new();
    let mut follows_imports = false;
    for line in messages.split_inclusive('\n') {
        let indent = if follows_imports { line.len() - line.trim_start_matches(' ').len() } else { 0 };
        shown += &line[indent.min(IMPORTS.len())..].replace(IMPORTS, "");
        follows_imports = line.contains(IMPORTS);
    }
    shown
}
