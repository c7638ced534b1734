//! A diagnostic in the manner of rustc.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diag::{Diagnostic, Severity};
use crate::text::{printable, printable_lines};

pub fn render(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(printable_lines(&diagnostic.message)));
    let file = diagnostic.file.as_ref().map(|file| printable(&file.to_string_lossy()).into_owned());
    match (file, &diagnostic.place) {
        (Some(file), Some(place)) => {
            // Escaping changes lengths, so the marked part is escaped by itself. The origin is given apart
            // from the snippet, whose own column would be wrong in an excerpt.
            let (excerpt, marked) = (&place.excerpt, &place.marked);
            let parts = [&excerpt[..marked.start], &excerpt[marked.clone()], &excerpt[marked.end..]]
                .map(printable_lines);
            let marked = AnnotationKind::Primary.span(parts[0].len()..parts[0].len() + parts[1].len());
            group = group
                .element(Origin::path(file).line(place.line).char_column(place.column))
                .element(Snippet::source(parts.concat()).line_start(place.line).annotation(marked));
        }
        (Some(file), None) => group = group.element(Origin::path(file)),
        (None, _) => {}
    }
    let help = diagnostic.help.as_ref().map(|help| Level::HELP.message(printable_lines(help)));
    let rendered = Renderer::styled().render(&[group.elements(help)]);
    if diagnostic.place.is_some() { rendered + "\n" } else { rendered }
}
