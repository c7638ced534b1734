//! The names that course platforms give to what students hand in.
//!
//! Each platform is one pattern, with these groups: the student's `name`, the platform's `id` for them, the `file`'s
//! own name, the number or the time of its `upload`, and a mark on `late` work.

use std::sync::LazyLock;

use regex::Regex;

const MOODLE: &str = r"^(?<name>.+)_(?<id>\d+)_assignsubmission_[a-z]+(?:_(?<file>.*))?$";
/// A `_` may be the assignment's or the student's. Taken for the student's, it cannot make one of two.
const BLACKBOARD: &str = r"^.+?_(?<name>.+)_attempt_(?<upload>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$";
/// No number starts with a zero, which tells `sum_2024_01_s01.py` from one of these.
const CANVAS: &str = r"^(?<name>.+?)_(?<late>LATE_|late_)?(?<id>[1-9]\d*)_(?:(?<upload>[1-9]\d*)_(?<file>.+)|(?:text|link)\.html)$";
const CANVAS_ANONYMOUS: &str =
    r"^(?<late>LATE_)?(?<name>anon_[[:alnum:]]+)_(?:(?<upload>\d+)_(?<file>.+)|(?:text|link)\.html)$";

/// A name such as `lab_3_20231001_s01.py` only looks like Canvas's.
const ASSIGNMENT: &str =
    r"(?i)^(lab|hw|homework|assignment|task|ex|exercise|problem|project|week|ps|pset)[\d_]*$";

/// Who handed something in.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Owner {
    pub name: String,
    /// Two students may have one name.
    pub id: Option<String>,
}

/// What the name of an entry of an export says.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct ExportedName {
    pub owner: Owner,
    /// `None` for a folder that holds the student's files.
    pub file: Option<String>,
    /// Greater for a later one, in natural order.
    pub upload: String,
    pub is_late: bool,
    /// Whether the platform adds `-1` to the name of a file that is handed in again.
    pub numbers_files: bool,
}

impl ExportedName {
    pub fn parse(entry: &str) -> Option<Self> {
        static PATTERNS: LazyLock<[(Regex, bool); 4]> = LazyLock::new(|| {
            [(MOODLE, false), (BLACKBOARD, false), (CANVAS_ANONYMOUS, true), (CANVAS, true)]
                .map(|(pattern, numbers_files)| (Regex::new(pattern).unwrap(), numbers_files))
        });
        static IS_AN_ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(ASSIGNMENT).unwrap());
        let (found, numbers_files) = PATTERNS
            .iter()
            .find_map(|(pattern, numbers_files)| Some((pattern.captures(entry)?, *numbers_files)))?;
        let part =
            |name| found.name(name).map(|part| part.as_str().to_owned()).filter(|part| !part.is_empty());
        Some(Self {
            owner: Owner {
                name: part("name").filter(|name| !IS_AN_ASSIGNMENT.is_match(name))?,
                id: part("id"),
            },
            file: part("file").filter(|file| !file.chars().all(|character| character == '.')),
            upload: part("upload").unwrap_or_default(),
            is_late: part("late").is_some(),
            numbers_files,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(entry: &str) -> Option<String> {
        let ExportedName { owner, file, is_late, .. } = ExportedName::parse(entry)?;
        let late = if is_late { " late" } else { "" };
        Some(format!("{}|{}|{}{late}", owner.name, owner.id.unwrap_or_default(), file.unwrap_or_default()))
    }

    #[test]
    fn each_platforms_names_come_apart() {
        for (entry, parts) in [
            ("Student A_71_assignsubmission_file_", "Student A|71|"),
            ("Student A_71_assignsubmission_file", "Student A|71|"),
            ("Student A_71_assignsubmission_file_hw_1_2_a.py", "Student A|71|hw_1_2_a.py"),
            ("Student A_71_assignsubmission_file_..", "Student A|71|"),
            ("studenta_LATE_101_9002_hw_1_2_a.py", "studenta|101|hw_1_2_a.py late"),
            ("student_a_101_text.html", "student_a|101|"),
            ("LATE_anon_x7Yz2_9002_a.py", "anon_x7Yz2||a.py late"),
            ("Lab 1_s_01_attempt_2025-01-31-02-51-33_my_sum.c", "s_01||my_sum.c"),
        ] {
            assert_eq!(parsed(entry).as_deref(), Some(parts), "{entry}");
        }
    }

    #[test]
    fn a_plain_name_is_no_exports() {
        for entry in ["s01", "s_01.py", "sum_2024_01_s01.py", "group_1_2.zip", "lab_3_20231001_s01.py"] {
            assert_eq!(parsed(entry), None, "{entry}");
        }
    }
}
