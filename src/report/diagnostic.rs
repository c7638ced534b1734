//! A diagnostic drawn in the manner of rustc: the message, the line that it points into, and the likely mend.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diag::{Diagnostic, Severity};
use crate::text::{printable, printable_lines};

pub fn render(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let group = Group::with_title(level.primary_title(printable_lines(&diagnostic.message)));
    let file = diagnostic.file.as_ref().map(|file| printable(&file.to_string_lossy()).into_owned());
    if let (None, Some(help)) = (&file, &diagnostic.help) {
        return Renderer::styled()
            .render(&[group, Group::with_title(Level::HELP.secondary_title(printable_lines(help)))]);
    }
    let help = diagnostic.help.as_ref().map(|help| Level::HELP.message(printable_lines(help)));
    let Some((file, place)) = file.as_ref().zip(diagnostic.place.as_ref()) else {
        return Renderer::styled().render(&[group.elements(file.map(Origin::path)).elements(help)]);
    };
    // Escaping changes lengths, so the marked part is escaped by itself.
    let (excerpt, marked) = (&place.excerpt, &place.marked);
    let parts =
        [&excerpt[..marked.start], &excerpt[marked.clone()], &excerpt[marked.end..]].map(printable_lines);
    let marked = AnnotationKind::Primary.span(parts[0].len()..parts[0].len() + parts[1].len());
    let snippet = Snippet::source(parts.concat()).path(file).line_start(place.line).annotation(marked);
    let rendered = Renderer::styled().render(&[group.element(snippet).elements(help)]);
    // The renderer counts its column in the excerpt, not in the file's line.
    let origin = |column: usize| format!("{file}:{}:{column}", place.line);
    rendered.replacen(&origin(parts[0].chars().count() + 1), &origin(place.column), 1) + "\n"
}
