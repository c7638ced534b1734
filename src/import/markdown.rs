//! A statement kept as text, without the marks of Markdown or of a source file's comment.

use std::sync::LazyLock;

use regex::Regex;

use super::html::push_decoded;
use super::page::{Page, lines};
use super::words::{self, SIGNATURE};
use crate::diag::Source;

pub fn render(source: &Source) -> Page<'_> {
    let text = &source.text;
    let margin = margin(text);
    let unmargined = || {
        lines(text, 0..text.len()).map(|(start, line)| {
            let content = margin.and_then(|margin| line.trim_start().strip_prefix(margin)).unwrap_or(line);
            (start + line.len() - content.len(), content)
        })
    };
    let is_markdown = unmargined().any(|(_, line)| is_marked_up(line));
    let mut page = Page::new(source);
    let mut in_code = false;
    for (start, line) in unmargined() {
        let is_fence = line.trim_start().strip_prefix("```").is_some_and(|rest| !rest.contains('`'));
        if is_fence {
            in_code = !in_code;
        } else if is_markdown && !in_code {
            push_unmarked(&mut page, line, start);
        } else {
            page.push(line, start);
        }
        page.push("\n", start + line.len());
    }
    page
}

/// What starts each line of a statement that is kept in a comment or a quotation.
fn margin(text: &str) -> Option<&'static str> {
    let mut lines = text.lines().map(str::trim_start);
    lines.find_map(|line| {
        let margin = ["//", "#", "*", ">"].into_iter().find(|margin| line.starts_with(margin))?;
        let heading = &line[margin.len()..];
        let is_nested = |line: &str| line.trim_start().strip_prefix(margin).is_some_and(is_signature);
        let is_definition = words::heading(heading) == Some(words::Heading::Definition);
        is_definition.then(|| text.lines().any(is_nested).then_some(margin))
    })?
}

fn is_signature(line: &str) -> bool {
    words::after(SIGNATURE, words::unbulleted(line)).is_some()
}

/// Whether this is a heading or the signature's line, with Markdown's marks on it.
fn is_marked_up(line: &str) -> bool {
    let line = line.trim_start();
    let bare = line.trim_start_matches(['#', '*', '_', '-', '|', ' ']);
    (line.starts_with(['#', '*', '_']) && words::heading(line).is_some())
        || (is_signature(bare) && line.contains(['`', '*', '|']))
}

fn push_unmarked(page: &mut Page, line: &str, start: usize) {
    // Quoted text comes first, since `"*.*"` is a value and not emphasis.
    static INLINE: LazyLock<Regex> = LazyLock::new(|| {
        let marks = [
            r#"(?<kept>'\\?.'|"(?:\\.|[^"\\])*"?)"#,
            r"^ *(?:#+|>) |`+|</?(?:c|code|pre|tt|b|strong|i|em|p)>|</sup>",
            r"(?-u:\B)\*\*?(?<starred>[^* ][^*]*)\*\*?",
            r"(?-u:\b)__?(?<underlined>[^_ ][^_]*)__?(?-u:\b)",
            r"\\(?<escaped>[[:punct:]]|$)",
            r"<br ?/?>|<sup>|\|",
        ];
        Regex::new(&marks.join("|")).expect("valid")
    });
    let is_rule = line.len() >= 3 && line.chars().all(|c| "-=*_|: ".contains(c)) && line.trim() != "-";
    if is_rule {
        return;
    }
    let is_table = line.trim_start().starts_with('|');
    let mut at = 0;
    for found in INLINE.captures_iter(line) {
        let mark = found.get_match();
        push_decoded(page, &line[at..mark.start()], start + at);
        let shown = match (found.iter().skip(1).flatten().next(), mark.as_str()) {
            (Some(content), _) => content.as_str(),
            (_, "<sup>") => "^",
            (_, "|") if is_table => "\t",
            (_, "|") => "|",
            (_, tag) if tag.starts_with("<br") => "\n",
            _ => "",
        };
        if shown != mark.as_str() {
            page.cut();
        }
        page.push(shown, start + mark.start());
        at = mark.end();
    }
    push_decoded(page, &line[at..], start + at);
}
