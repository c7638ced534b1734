//! An HTML statement as the text that a browser shows.

use std::sync::LazyLock;

use html_escape::decode_html_entities;
use regex::Regex;

use super::page::Page;
use crate::diag::Source;

/// Tags that start and end a line.
const BLOCKS: [&str; 17] = [
    "p", "div", "pre", "table", "tr", "ul", "ol", "li", "dt", "dd", "hr", "h1", "h2", "h3", "h4", "h5", "h6",
];

pub fn is_html(text: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?im-u)^[ \t]*<(!doctype html|html|body)\b|signature:?</(td|th|dt|span)>")
            .expect("valid")
    });
    SIGNS.is_match(text) || (text.trim_start().starts_with('<') && text.trim_end().ends_with('>'))
}

pub fn render(source: &Source) -> Page<'_> {
    // Raw text and comments that are never closed run to the end, which keeps the search linear.
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let hidden =
            ["script", "style", "title"].map(|name| format!(r"<(?i-u:{name}\b).*?(?:</(?i-u:{name})>|$)"));
        let tag = r"<(?<end>/)?(?<name>[a-zA-Z][a-zA-Z0-9:-]*)(?<rest>[ \t\n/][^<>]*)?>";
        Regex::new(&format!(r"(?s)<!--.*?(?:-->|$)|<[!?][^<>]*>|{}|{tag}", hidden.join("|"))).expect("valid")
    });
    let mut browser = Browser { page: Page::new(source), in_pre: false, lists: Vec::new() };
    let mut at = 0;
    for markup in MARKUP.captures_iter(&source.text) {
        let span = markup.get_match().range();
        browser.text(&source.text[at..span.start], at);
        browser.page.cut();
        if let Some(name) = markup.name("name") {
            let name = name.as_str().to_ascii_lowercase();
            if BLOCKS.contains(&name.as_str()) && !browser.page.text.ends_with('\n') {
                browser.page.push("\n", span.start);
            }
            match markup.name("end") {
                None => browser.open(&name, markup.name("rest").map_or("", |rest| rest.as_str()), span.start),
                Some(_) => browser.close(&name, span.start),
            }
        }
        at = span.end;
    }
    browser.text(&source.text[at..], at);
    browser.page
}

struct Browser<'a> {
    page: Page<'a>,
    in_pre: bool,
    /// The lists that are open, with the next number of each ordered one.
    lists: Vec<Option<usize>>,
}

impl Browser<'_> {
    fn open(&mut self, name: &str, attributes: &str, at: usize) {
        match name {
            "br" => self.page.push("\n", at),
            "td" | "th" => self.page.push("\t", at),
            "sup" => self.page.push("^", at),
            "sub" => self.page.push("[", at),
            "pre" => self.in_pre = true,
            "ul" => self.lists.push(None),
            "ol" => self.lists.push(Some(first_number(attributes).unwrap_or(1))),
            "li" => match self.lists.as_mut_slice() {
                [Some(number)] => {
                    self.page.push(&format!("{number}) "), at);
                    *number = number.saturating_add(1);
                }
                [] | [None] => self.page.push("• ", at),
                _ => self.page.push("◦ ", at),
            },
            _ => {}
        }
    }

    fn close(&mut self, name: &str, at: usize) {
        match name {
            "sub" => self.page.push("]", at),
            "pre" => self.in_pre = false,
            "ul" | "ol" => drop(self.lists.pop()),
            _ => {}
        }
    }

    /// Unlike in a browser, spaces within a line stay: plug-ins put strings outside `<pre>`.
    fn text(&mut self, text: &str, mut at: usize) {
        for (index, line) in text.split('\n').enumerate() {
            let mut shown = line;
            if index > 0 && self.in_pre {
                self.page.push("\n", at - 1);
            } else if index > 0 {
                shown = line.trim_ascii_start();
                self.page.cut();
                if !self.page.text.ends_with([' ', '\t', '\n']) {
                    self.page.push(" ", at - 1);
                }
            }
            push_decoded(&mut self.page, shown, at + line.len() - shown.len());
            at += line.len() + 1;
        }
    }
}

/// Appends text with its character references decoded, each as a piece so that columns stay true.
pub fn push_decoded(page: &mut Page, text: &str, mut at: usize) {
    for piece in text.split_inclusive(';') {
        page.push(&decode_html_entities(piece).replace('\u{a0}', " "), at);
        at += piece.len();
    }
}

fn first_number(attributes: &str) -> Option<usize> {
    let (_, value) = attributes.split_once("start=")?;
    value.trim_start_matches(['"', '\'']).split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
