//! What a task may be called. A name is letters, digits and `_`, so it can lead nowhere.

use regex::Regex;

use super::ContestTask;
use crate::model::{is_common_name, is_letter, slug, snake_case};

impl ContestTask {
    /// The names that it may take, best first: its title, that with its contest, and that with a hash.
    pub fn names(&self) -> Vec<String> {
        let mut title = slug(&self.name);
        if title.is_empty() {
            title = "task".into();
        }
        let group = self.group.as_deref().unwrap_or_default();
        let contest = slug(group.split_once(" - ").map_or(group, |(_judge, contest)| contest));
        let in_contest = snake_case(&format!("{title}_{contest}"));
        let unique = format!("{in_contest}_{}", &blake3::hash(self.origin().as_bytes()).to_hex()[..8]);
        // Files and folders go to the problem that they are named after, and these are named after none.
        let is_telling = |name: &String| !is_letter(name) && !is_common_name(name);
        [title, in_contest, unique].into_iter().filter(is_telling).collect()
    }

    /// Its letter in its contest: from its title, or else from the end of its address.
    pub fn letter(&self) -> Option<String> {
        let title = self.name.trim();
        let opening = Regex::new(r"^(?:Problem |Task )?([A-Z][0-9]?|Ex)(?:$|[.:)]| [-–—] )").ok()?;
        if let Some(found) = opening.captures(title) {
            return Some(found[1].to_owned());
        }
        // USACO numbers its problems, and DMOJ calls the same `P1`.
        if let Some(found) = Regex::new(r"^Problem ([0-9])(?:[.:]| - )").ok()?.captures(title) {
            return Some(format!("P{}", &found[1]));
        }
        let ending = Regex::new(r"[/#](?:problem|task)s?/([A-Z][0-9]?)/?(?:$|\?)").ok()?;
        Some(ending.captures(self.url.as_ref()?)?[1].to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_read_as_each_site_writes_it() {
        for (name, url, letter) in [
            ("C. Train and Queries", "", Some("C")),
            ("E2. Hard Version", "", Some("E2")),
            ("Ex - Last One", "", Some("Ex")),
            ("A: Leapfrog: Ch. 1", "", Some("A")),
            ("Problem B - Alien Numbers", "", Some("B")),
            ("Problem 1. Out of Sorts", "", Some("P1")),
            ("Thieves and Prisons", "https://example.com/241/task/B", Some("B")),
            ("A plus B", "", None),
            ("A + B Problem", "", None),
            ("A/B", "https://example.com/problem/1008", None),
            ("K-based Numbers", "https://example.com/problems/BUS", None),
        ] {
            let task = serde_json::json!({ "name": name, "url": url, "tests": [] });
            assert_eq!(
                serde_json::from_value::<ContestTask>(task).unwrap().letter().as_deref(),
                letter,
                "{name}"
            );
        }
    }
}
