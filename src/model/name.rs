//! How problem names are matched and spelled.

use heck::ToSnakeCase;

/// What two spellings of one name share: letter case, `_`, `-` and spaces make no difference.
pub fn name_key(name: &str) -> String {
    let is_separator = |c: &char| matches!(c, '_' | '-') || c.is_whitespace();
    name.chars().filter(|c| !is_separator(c)).flat_map(char::to_lowercase).collect()
}

/// A name as it stands in a path or in Rust: letters, digits and `_` only.
pub fn snake_case(name: &str) -> String {
    name.to_snake_case()
}

/// A title as a name of modest length: `A. Vasya's Sum` is `a_vasyas_sum`.
pub fn slug(text: &str) -> String {
    const MOST_BYTES: usize = 48;
    let words = snake_case(&text.replace(['\'', '’'], "").to_lowercase());
    words[..words.floor_char_boundary(MOST_BYTES)].trim_end_matches('_').to_owned()
}

/// Whether a name is like `a`, `F2` or `Ex`, which any contest may have.
pub fn is_letter(name: &str) -> bool {
    matches!(name_key(name).as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex")
}

/// Whether a file or a folder of this name may belong to any problem.
pub fn is_common_name(name: &str) -> bool {
    const COMMON_NAMES: [&str; 12] = [
        "cases",
        "examples",
        "main",
        "sol",
        "solution",
        "solutions",
        "src",
        "submissions",
        "target",
        "task",
        "test",
        "tests",
    ];
    COMMON_NAMES.contains(&name_key(name).as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_match() {
        assert_eq!(snake_case("FoxAndGo3"), "fox_and_go3");
        assert_eq!(snake_case("../A. Two Sum"), "a_two_sum");
        assert_eq!(name_key("Fox-and_GO 3"), name_key("FoxAndGo3"));
    }
}
