//! `problem.xml` as a tree whose elements know their places, so that an error can point at one.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::diag::{Diagnostic, Source};

/// Polygon's own go seven deep.
const MAX_DEPTH: usize = 32;

pub struct XmlFile {
    pub source: Source,
    pub top: Element,
    /// The folder that its paths start from.
    pub root: PathBuf,
}

#[derive(Default)]
pub struct Element {
    pub name: String,
    /// Of its opening tag.
    pub span: Range<usize>,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
    text: String,
}

impl XmlFile {
    pub fn parse(source: Source, root: &Path) -> Result<Self, Diagnostic> {
        let top = parse(&source.text).map_err(|(at, cause)| {
            Diagnostic::error(format!("this is not sound XML: {cause}")).at(&source, at..at + 1)
        })?;
        Ok(Self { source, top, root: root.to_owned() })
    }

    pub fn error(&self, element: &Element, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&self.source, element.span.clone())
    }

    pub fn child<'e>(&self, parent: &'e Element, name: &str) -> Result<&'e Element, Diagnostic> {
        parent.at(name).next().ok_or_else(|| self.error(parent, format!("this has no `<{name}>`")))
    }

    pub fn attribute<'e>(&self, element: &'e Element, name: &str) -> Result<&'e str, Diagnostic> {
        element.attribute(name).ok_or_else(|| self.error(element, format!("this has no `{name}`")))
    }

    /// A path that the element gives, which must lie in the package.
    pub fn path(&self, element: &Element, text: &str) -> Result<PathBuf, Diagnostic> {
        let path = PathBuf::from(text.replace('\\', "/"));
        let steps = || path.components().filter(|step| *step != Component::CurDir);
        if steps().next().is_none() || !steps().all(|step| matches!(step, Component::Normal(_))) {
            return Err(self.error(element, format!("`{text}` is no path within the package")));
        }
        Ok(self.root.join(PathBuf::from_iter(steps())))
    }

    /// The source file of a checker, a solution or the like. Its binary is for Windows.
    pub fn source_of(&self, program: &Element) -> Result<PathBuf, Diagnostic> {
        let source = self.child(program, "source")?;
        self.path(source, self.attribute(source, "path")?)
    }

    /// The file of one test, by a pattern of its testset such as `tests/%02d.a`.
    pub fn numbered_path(
        &self,
        testset: &Element,
        pattern: &str,
        number: usize,
    ) -> Result<PathBuf, Diagnostic> {
        let pattern = self.child(testset, pattern)?;
        let fill_in = || {
            let (before, rest) = pattern.text().split_once('%')?;
            let (width, after) = rest.split_once('d')?;
            let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
            Some(format!("{before}{number:0width$}{after}", width = width.into()))
        };
        let text =
            fill_in().ok_or_else(|| self.error(pattern, "expected a path with a place such as `%02d`"))?;
        self.path(pattern, &text)
    }
}

impl Element {
    /// The elements at a path below it, such as `assets/checker`.
    pub fn at(&self, path: &str) -> std::vec::IntoIter<&Self> {
        let mut found = vec![self];
        for name in path.split('/') {
            found = found
                .into_iter()
                .flat_map(|parent| &parent.children)
                .filter(|child| child.name == name)
                .collect();
        }
        found.into_iter()
    }

    /// An empty one counts as absent.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        if value.is_empty() { None } else { Some(value) }
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    fn new(tag: &BytesStart, span: Range<usize>) -> Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(Self { name: tag.name().0.to_owned(), span, attributes, ..Self::default() })
    }
}

/// The outermost element, or where the text is wrong and how.
fn parse(text: &str) -> Result<Element, (usize, String)> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let event =
            reader.read_event().map_err(|cause| (reader.error_position() as usize, cause.to_string()))?;
        match event {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err((start, format!("elements nest more than {MAX_DEPTH} deep")));
            }
            Event::Start(tag) => {
                let span = start..reader.buffer_position() as usize;
                open.push(Element::new(&tag, span).map_err(|cause| (start, cause.to_string()))?);
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(closed), Some(parent)) => parent.children.push(closed),
                (Some(top), None) => return Ok(top),
                (None, _) => return Err((start, "nothing is open here".into())),
            },
            Event::Text(words) if let Some(element) = open.last_mut() => {
                element.text += &words.xml10_content()
            }
            Event::Eof => return Err((start, "it ends before its last element is closed".into())),
            _ => {}
        }
    }
}
