//! Where a paragraph's sentences end. Each is then understood, or quoted as unread, by itself.

const ABBREVIATIONS: &[&str] = &["i.e", "i. e", " i", "(i", "e.g", "e. g", " e", "etc", "Mr", "resp", ".."];

pub fn split_sentences(paragraph: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    // The `$` or backtick that will end the formula or code that we are in.
    let mut closer = None;
    for (at, c) in paragraph.char_indices() {
        let (before, after) = (&paragraph[start..at], &paragraph[at + c.len_utf8()..]);
        match c {
            '$' if before.ends_with('\\') => {}
            '$' | '`' if closer.is_none() => closer = Some(c),
            _ if closer == Some(c) => closer = None,
            '(' if closer != Some('`') && !after.starts_with(['\'', '"']) => depth += 1,
            ')' if closer != Some('`') => depth = depth.saturating_sub(1),
            '.' if closer.is_none() && depth == 0 && is_end(before, after) => {
                sentences.push(paragraph[start..=at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    sentences.push(paragraph[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// Whether the full stop between these texts ends a sentence. Parentheses after it still belong to it.
fn is_end(before: &str, after: &str) -> bool {
    let is_spaced = after.starts_with(' ') || after.starts_with(|c: char| c.is_ascii_uppercase());
    let goes_on = ["($", "$("].iter().any(|start| after.trim_start().starts_with(start));
    is_spaced && !goes_on && !ABBREVIATIONS.iter().any(|it| before.ends_with(it))
}
