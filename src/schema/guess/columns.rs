//! Gives each value of a sketch a name, gathers what the samples have there, and writes the format.

use std::collections::{BTreeMap, BTreeSet};

use super::sketch::{
    LineShape, SampleLines, Sketch, SketchBlock, SketchCount, SketchLine, SubTests, ValueSlot,
};
use crate::schema::Value;

/// The name of the number of sub-tests.
pub const SUB_TESTS: &str = "t";
const MOST_KINDS_OF_QUERY: usize = 8;

/// A sketch, with all that the samples have for each of its values.
pub struct SampleColumns<'a> {
    pub sketch: &'a Sketch,
    /// In the order of the format.
    pub all: Vec<SampleColumn<'a>>,
    /// The most sub-tests that a sample has.
    pub most_sub_tests: usize,
    /// Each line of queries, with how many values follow each first token.
    queries: BTreeMap<(usize, &'a str), usize>,
}

pub struct SampleColumn<'a> {
    pub name: String,
    pub slot: ValueSlot,
    /// The first token of the queries that have this value.
    pub query: Option<&'a str>,
    /// Its count, if it is an array.
    pub array: Option<SketchCount>,
    /// The count of the repeat that it stands in, if any.
    pub rounds: Option<SketchCount>,
    /// Whether it counts an array or a repeat.
    pub is_count: bool,
    pub tokens: Vec<&'a str>,
}

impl<'a> SampleColumns<'a> {
    /// `None` if a sample does not fit, or leaves some value of the sketch unseen.
    pub fn read(sketch: &'a Sketch, samples: &'a [SampleLines<'a>]) -> Option<Self> {
        let mut by_line = vec![Vec::new(); sketch.lines().count()];
        let mut most_sub_tests = 0;
        for sample in samples {
            let before = by_line[0].len();
            sketch.read(sample, &mut |line, tokens| by_line[line.id].push(tokens))?;
            most_sub_tests = most_sub_tests.max(by_line[0].len() - before);
        }
        let mut columns = Self { sketch, all: Vec::new(), most_sub_tests, queries: BTreeMap::new() };
        for block in &sketch.blocks {
            for line in &block.lines {
                columns.add_line(block, line, &by_line[line.id])?;
            }
        }
        if columns
            .all
            .iter()
            .any(|column| column.tokens.is_empty() || mixes_numbers_and_words(&column.tokens))
        {
            return None;
        }
        columns.choose_names();
        Some(columns)
    }

    fn add_line(&mut self, block: &SketchBlock, line: &SketchLine, rows: &[&'a [&'a str]]) -> Option<()> {
        let sketch = self.sketch;
        let column = |place, query, array, tokens| {
            let slot = ValueSlot { line: line.id, place };
            let is_count = sketch.counts().any(|count| count.slot() == Some(slot));
            SampleColumn { name: String::new(), slot, query, array, rounds: block.rounds, is_count, tokens }
        };
        match line.shape {
            LineShape::Values { singles, array } => {
                for place in 0..singles {
                    self.all.push(column(place, None, None, rows.iter().map(|row| row[place]).collect()));
                }
                if array.is_some() {
                    let elements = rows.iter().flat_map(|row| &row[singles..]).copied().collect();
                    self.all.push(column(singles, None, array, elements));
                }
            }
            LineShape::Query => {
                for (kind, values) in kinds_of_query(rows)? {
                    self.queries.insert((line.id, kind), values);
                    for place in 1..=values {
                        let tokens = rows.iter().filter(|row| row[0] == kind).map(|row| row[place]).collect();
                        self.all.push(column(place, Some(kind), None, tokens));
                    }
                }
            }
        }
        Some(())
    }

    /// Names as statements do: `n` and `m` count, `a` is an array, `s` a word, and `x` anything else.
    fn choose_names(&mut self) {
        let mut taken = BTreeSet::new();
        for (position, column) in self.all.iter_mut().enumerate() {
            let letters = if column.is_count {
                "nmqkp"
            } else if column.array.is_some() {
                "abcde"
            } else if column.tokens.iter().any(|token| token.parse::<f64>().is_err()) {
                "sgh"
            } else {
                "xyzwuvlr"
            };
            let free = letters.chars().find(|letter| taken.insert(*letter));
            column.name = free.map_or_else(|| format!("{}{position}", &letters[..1]), String::from);
        }
    }

    pub fn name(&self, slot: ValueSlot) -> &str {
        self.all.iter().find(|column| column.slot == slot).map_or("", |column| &column.name)
    }

    pub fn format(&self) -> String {
        let mut lines = Vec::new();
        for block in &self.sketch.blocks {
            let inner: Vec<_> = block.lines.iter().flat_map(|line| self.spell_line(line)).collect();
            match block.rounds {
                Some(count) => lines.extend(enclosed(&format!("repeat {}", self.spell_count(count)), inner)),
                None => lines.extend(inner),
            }
        }
        let lines = match self.sketch.sub_tests {
            SubTests::One => lines,
            SubTests::Counted => {
                [vec![SUB_TESTS.into()], enclosed(&format!("repeat {SUB_TESTS}"), lines)].concat()
            }
            SubTests::UntilEnd => enclosed("repeat", lines),
            SubTests::UntilZeros(zeros) => {
                [enclosed("repeat", lines), vec![vec!["0"; zeros].join(" ")]].concat()
            }
        };
        lines.join("\n") + "\n"
    }

    fn spell_line(&self, line: &SketchLine) -> Vec<String> {
        let values = |query: Option<&str>| {
            let own = self.all.iter().filter(|column| column.slot.line == line.id && column.query == query);
            let spelled = own.map(|column| match column.array {
                Some(count) => format!("{}[{}]", column.name, self.spell_count(count)),
                None => column.name.clone(),
            });
            spelled.collect::<Vec<_>>()
        };
        if line.shape != LineShape::Query {
            return vec![values(None).join(" ")];
        }
        let mut branches = Vec::new();
        for &(_, kind) in self.queries.keys().filter(|(id, _)| *id == line.id) {
            let literal = if kind.parse::<u8>().is_ok() {
                kind.to_owned()
            } else {
                Value::Str(kind.into()).to_string()
            };
            branches.push([vec![literal], values(Some(kind))].concat().join(" "));
        }
        enclosed("either", branches)
    }

    pub fn spell_count(&self, count: SketchCount) -> String {
        match count {
            SketchCount::Fixed(count) => count.to_string(),
            SketchCount::Exactly(slot) => self.name(slot).to_owned(),
            SketchCount::OneLess(slot) => format!("{} - 1", self.name(slot)),
            SketchCount::OneMore(slot) => format!("{} + 1", self.name(slot)),
            SketchCount::Twice(slot) => format!("2 * {}", self.name(slot)),
            SketchCount::PowerOfTwo(slot) => format!("2^{}", self.name(slot)),
        }
    }
}

/// How many values follow each first token. `None` unless a few small numbers or words each have one length.
fn kinds_of_query<'a>(rows: &[&'a [&'a str]]) -> Option<BTreeMap<&'a str, usize>> {
    let mut kinds = BTreeMap::new();
    for row in rows {
        let is_kind = row[0].parse::<i64>().map_or(true, |number| (0..10).contains(&number));
        if !is_kind || *kinds.entry(row[0]).or_insert(row.len() - 1) != row.len() - 1 {
            return None;
        }
    }
    let are_alike = !mixes_numbers_and_words(&Vec::from_iter(kinds.keys().copied()));
    if are_alike && (2..=MOST_KINDS_OF_QUERY).contains(&kinds.len()) { Some(kinds) } else { None }
}

/// That is the sign of a sketch that has slipped by a line. A lone symbol may stand among digits, as on a board.
fn mixes_numbers_and_words(tokens: &[&str]) -> bool {
    let is_word =
        |token: &&str| token.len() > 1 && !token.contains(|character: char| character.is_ascii_digit());
    tokens.iter().any(is_word) && tokens.iter().any(|token| token.parse::<i64>().is_ok())
}

fn enclosed(head: &str, lines: Vec<String>) -> Vec<String> {
    if let [line] = &lines[..] {
        return vec![format!("{head} {{ {line} }}")];
    }
    let inner = lines.into_iter().map(|line| format!("  {line}"));
    [format!("{head} {{")].into_iter().chain(inner).chain(["}".into()]).collect()
}
