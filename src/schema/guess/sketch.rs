//! The sketch of a format: its lines, and what counts them, before any value has a name or a type.
//!
//! Thousands of sketches are tried for one guess, so they have a reader of their own. Unlike a schema's, it minds
//! where lines end, which is most of what a sample tells about its format.

/// The tokens of each line that has any.
pub struct SampleLines<'a> {
    pub lines: Vec<Vec<&'a str>>,
}

#[derive(Debug, Clone)]
pub struct Sketch {
    pub sub_tests: SubTests,
    /// Those of one sub-test.
    pub blocks: Vec<SketchBlock>,
}

/// How often a sketch's blocks stand in an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SubTests {
    One,
    /// As often as a first line says.
    Counted,
    UntilEnd,
    /// Until a last line of so many zeros.
    UntilZeros(usize),
}

/// One line, or some that are repeated.
#[derive(Debug, Clone)]
pub struct SketchBlock {
    pub rounds: Option<SketchCount>,
    pub lines: Vec<SketchLine>,
}

#[derive(Debug, Clone, Copy)]
pub struct SketchLine {
    /// Its position among all lines of the sketch.
    pub id: usize,
    pub shape: LineShape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineShape {
    /// So many single values, and perhaps an array after them.
    Values { singles: usize, array: Option<SketchCount> },
    /// A first token that tells how many values follow.
    Query,
}

/// A single value, by its line and its place there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ValueSlot {
    pub line: usize,
    pub place: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SketchCount {
    Fixed(usize),
    Exactly(ValueSlot),
    OneLess(ValueSlot),
    OneMore(ValueSlot),
    Twice(ValueSlot),
    PowerOfTwo(ValueSlot),
}

/// How far a sample has been read.
#[derive(Clone)]
pub struct SketchReader<'s, 'a> {
    pub rest: &'s [Vec<&'a str>],
    /// What each line of the sketch last read.
    latest: Vec<&'s [&'a str]>,
}

impl<'a> SampleLines<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        Self { lines: lines.filter(|tokens| !tokens.is_empty()).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

impl Sketch {
    pub fn lines(&self) -> impl Iterator<Item = &SketchLine> {
        self.blocks.iter().flat_map(|block| &block.lines)
    }

    pub fn counts(&self) -> impl Iterator<Item = SketchCount> {
        self.blocks.iter().flat_map(SketchBlock::counts)
    }

    /// Shows `visit` each line with its tokens. `None` unless the sketch reads the sample to its very end.
    pub fn read<'s, 'a>(
        &self,
        sample: &'s SampleLines<'a>,
        visit: &mut impl FnMut(&SketchLine, &'s [&'a str]),
    ) -> Option<()> {
        let (mut reader, count) = SketchReader::start(sample, self.sub_tests)?;
        let mut done = 0;
        while count.map_or(!reader.rest.is_empty(), |count| done < count) {
            let lines_before = reader.rest.len();
            self.blocks.iter().try_for_each(|block| reader.read_block(block, visit))?;
            if reader.rest.len() == lines_before {
                return None;
            }
            done += 1;
        }
        if reader.rest.is_empty() { Some(()) } else { None }
    }
}

impl SketchBlock {
    pub fn counts(&self) -> impl Iterator<Item = SketchCount> {
        let arrays = self.lines.iter().filter_map(|line| match line.shape {
            LineShape::Values { array, .. } => array,
            LineShape::Query => None,
        });
        self.rounds.into_iter().chain(arrays)
    }
}

impl SketchCount {
    pub fn slot(self) -> Option<ValueSlot> {
        match self {
            Self::Fixed(_) => None,
            Self::Exactly(slot)
            | Self::OneLess(slot)
            | Self::OneMore(slot)
            | Self::Twice(slot)
            | Self::PowerOfTwo(slot) => Some(slot),
        }
    }
}

impl<'s, 'a> SketchReader<'s, 'a> {
    /// A reader at the first sub-test, and how many there are if that is known.
    pub fn start(sample: &'s SampleLines<'a>, sub_tests: SubTests) -> Option<(Self, Option<usize>)> {
        let lines = &sample.lines[..];
        let (rest, count) = match (sub_tests, lines) {
            (SubTests::One, _) => (lines, Some(1)),
            (SubTests::UntilEnd, _) => (lines, None),
            (SubTests::Counted, [first, rest @ ..]) if first.len() == 1 => {
                (rest, Some(first[0].parse().ok()?))
            }
            (SubTests::UntilZeros(zeros), [rest @ .., last]) if *last == vec!["0"; zeros] => (rest, None),
            _ => return None,
        };
        Some((Self { rest, latest: Vec::new() }, count))
    }

    pub fn read_block(
        &mut self,
        block: &SketchBlock,
        visit: &mut impl FnMut(&SketchLine, &'s [&'a str]),
    ) -> Option<()> {
        let rounds = block.rounds.map_or(Some(1), |count| self.evaluate(count))?;
        if block.rounds.is_some() && rounds > self.rest.len() {
            return None;
        }
        for _ in 0..rounds {
            for line in &block.lines {
                visit(line, self.read_line(line)?);
            }
        }
        Some(())
    }

    fn read_line(&mut self, line: &SketchLine) -> Option<&'s [&'a str]> {
        let tokens = self.rest.first().map_or(&[][..], Vec::as_slice);
        self.latest.resize(self.latest.len().max(line.id + 1), &[]);
        self.latest[line.id] = tokens;
        let wanted = match line.shape {
            LineShape::Query => tokens.len().max(1),
            LineShape::Values { singles, array: None } => singles,
            LineShape::Values { singles, array: Some(count) } => {
                singles.checked_add(self.evaluate(count)?)?
            }
        };
        // The line of an empty array is blank, and so is not among a sample's.
        if wanted == 0 {
            return Some(&[]);
        }
        if tokens.len() != wanted {
            return None;
        }
        self.rest = &self.rest[1..];
        Some(tokens)
    }

    pub fn evaluate(&self, count: SketchCount) -> Option<usize> {
        let value = |slot: ValueSlot| self.latest.get(slot.line)?.get(slot.place)?.parse::<usize>().ok();
        match count {
            SketchCount::Fixed(count) => Some(count),
            SketchCount::Exactly(slot) => value(slot),
            SketchCount::OneLess(slot) => value(slot)?.checked_sub(1),
            SketchCount::OneMore(slot) => value(slot)?.checked_add(1),
            SketchCount::Twice(slot) => value(slot)?.checked_mul(2),
            SketchCount::PowerOfTwo(slot) => 2_usize.checked_pow(value(slot)?.try_into().ok()?),
        }
    }
}
