//! A page's markup as a tree of elements.
//!
//! HTML and Markdown both become this tree, so a site's reader is written once for the two. The tree is
//! built from start and end tags with only as much of a browser's forgiveness as statements need.

/// Elements deeper than this get no children of their own, so that walking the tree cannot overflow the stack.
const MAX_DEPTH: usize = 200;

/// Elements that have no end tag.
const VOID: [&str; 13] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];

/// Elements whose end tag may be left out before the next one of their kind.
const SELF_ENDING: [&str; 8] = ["p", "li", "dt", "dd", "tr", "td", "th", "option"];

/// Elements that start and end a line.
#[rustfmt::skip]
const BLOCKS: [&str; 31] = [
    "article", "aside", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt", "figure", "footer",
    "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "ol", "p", "pre", "section",
    "summary", "table", "tr", "ul",
];

#[derive(Debug)]
pub enum PageNode {
    Element(PageElement),
    /// Text with its character references decoded, and the byte of the source at which it starts.
    Text {
        text: String,
        at: usize,
    },
}

#[derive(Debug, Default)]
pub struct PageElement {
    /// In lower case.
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<PageNode>,
    /// The byte of the source at which it starts.
    pub at: usize,
}

impl PageElement {
    pub fn new(name: &str, at: usize) -> Self {
        Self { name: name.to_owned(), at, ..Self::default() }
    }

    pub fn with(mut self, attribute: &str, value: &str) -> Self {
        self.attributes.push((attribute.to_owned(), value.to_owned()));
        self
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.classes().any(|own| own == class)
    }

    pub fn is_block(&self) -> bool {
        BLOCKS.contains(&self.name.as_str())
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.name.as_bytes(), [b'h', b'1'..=b'6'])
    }

    pub fn child_elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            PageNode::Element(element) => Some(element),
            PageNode::Text { .. } => None,
        })
    }

    /// All elements inside this one, in the order of their start tags.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut open = vec![self.children.iter()];
        std::iter::from_fn(move || {
            loop {
                match open.last_mut()?.next() {
                    Some(PageNode::Element(element)) => {
                        open.push(element.children.iter());
                        return Some(element);
                    }
                    Some(PageNode::Text { .. }) => {}
                    None => drop(open.pop()),
                }
            }
        })
    }

    pub fn find(&self, name: &str) -> Option<&Self> {
        self.descendants().find(|element| element.name == name)
    }

    pub fn find_class(&self, class: &str) -> Option<&Self> {
        self.descendants().find(|element| element.has_class(class))
    }

    /// All the text inside, with nothing for the tags.
    pub fn text(&self) -> String {
        let texts = self.children.iter().map(|child| match child {
            PageNode::Element(element) => element.text(),
            PageNode::Text { text, .. } => text.clone(),
        });
        texts.collect()
    }
}

/// Builds a tree from tags and text in the order of the source.
pub struct TreeBuilder {
    root: PageElement,
    /// The elements that have not ended yet, outermost first.
    open: Vec<PageElement>,
}

impl TreeBuilder {
    pub fn new() -> Self {
        Self { root: PageElement::new("html", 0), open: Vec::new() }
    }

    pub fn start(&mut self, element: PageElement) {
        let follows_its_kind = self.open.last().is_some_and(|open| open.name == element.name);
        if follows_its_kind && SELF_ENDING.contains(&element.name.as_str()) {
            self.end_innermost();
        }
        if VOID.contains(&element.name.as_str()) || self.open.len() >= MAX_DEPTH {
            self.add_empty(element);
        } else {
            self.open.push(element);
        }
    }

    /// Ends the innermost element of this name, and all that are open inside it. As in a browser, an inline
    /// element's end tag does not end a block. An end tag that ends nothing leaves an empty element.
    pub fn end(&mut self, name: &str, at: usize) {
        let unmatched = PageElement::new(name, at);
        let is_match_or_limit =
            |open: &PageElement| open.name == name || (!unmatched.is_block() && open.is_block());
        match self.open.iter().rposition(is_match_or_limit) {
            Some(depth) if self.open[depth].name == name => self.end_down_to(depth),
            _ => self.add_empty(unmatched),
        }
    }

    pub fn add_empty(&mut self, element: PageElement) {
        self.add(PageNode::Element(element));
    }

    pub fn add_text(&mut self, text: &str, at: usize) {
        self.add(PageNode::Text { text: text.to_owned(), at });
    }

    pub fn finish(mut self) -> PageElement {
        self.end_down_to(0);
        self.root
    }

    fn add(&mut self, node: PageNode) {
        self.open.last_mut().unwrap_or(&mut self.root).children.push(node);
    }

    fn end_innermost(&mut self) {
        if let Some(element) = self.open.pop() {
            self.add(PageNode::Element(element));
        }
    }

    fn end_down_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.end_innermost();
        }
    }
}
