//! Finds the sketches that read all samples, the plainest first.
//!
//! Small samples fit many sketches: `3` and `1 2 3` may be a count and an array, or four numbers. So every part of an
//! sketch has a cost, which is low for what contests often do, and sketches grow by a block at a time in the
//! order of their costs. One that cannot read the start of every sample grows no further.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::sketch::{
    LineShape, SampleLines, Sketch, SketchBlock, SketchCount, SketchLine, SketchReader, SubTests, ValueSlot,
};

const MOST_BLOCKS: usize = 9;
/// More values than this on a line are an array.
const MOST_SINGLES: usize = 8;

/// Each way in which samples may hold sub-tests, with its cost.
pub fn starts(samples: &[SampleLines]) -> [(SubTests, u32); 4] {
    let zeros = samples[0].lines.last().map_or(1, Vec::len);
    [(SubTests::One, 0), (SubTests::Counted, 13), (SubTests::UntilZeros(zeros), 12), (SubTests::UntilEnd, 90)]
}

/// Those that read all samples, among the `most_steps` cheapest that grow from these starts.
pub fn sketches<'s>(
    samples: &'s [SampleLines<'s>],
    starts: &[(SubTests, u32)],
    most_steps: usize,
) -> impl Iterator<Item = Sketch> + use<'s> {
    // The queue holds costs, each with a position in `known`.
    let (mut known, mut queue) = (Vec::new(), BinaryHeap::new());
    for &(sub_tests, cost) in starts {
        queue.push(Reverse((cost, known.len())));
        known.push(Sketch { sub_tests, blocks: Vec::new() });
    }
    let steps = std::iter::from_fn(move || {
        let Reverse((cost, position)) = queue.pop()?;
        let sketch = known[position].clone();
        for block in next_blocks(&sketch, samples) {
            queue.push(Reverse((cost + block_cost(&sketch, &block), known.len())));
            known.push(Sketch { blocks: [&sketch.blocks[..], &[block]].concat(), ..sketch });
        }
        Some(sketch)
    });
    let reads_all =
        |sketch: &Sketch| samples.iter().all(|sample| sketch.read(sample, &mut |_, _| ()).is_some());
    steps.take(most_steps).filter(reads_all)
}

/// The blocks that can follow this sketch in the first sub-test of every sample.
fn next_blocks(sketch: &Sketch, samples: &[SampleLines]) -> Vec<SketchBlock> {
    let read_so_far = |sample| {
        let (mut reader, _) = SketchReader::start(sample, sketch.sub_tests)?;
        sketch.blocks.iter().try_for_each(|block| reader.read_block(block, &mut |_, _| ()))?;
        Some(reader)
    };
    let Some(readers) = samples.iter().map(read_so_far).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    if sketch.blocks.len() >= MOST_BLOCKS || readers.iter().all(|reader| reader.rest.is_empty()) {
        return Vec::new();
    }
    let mut blocks = possible_blocks(sketch, &readers);
    blocks.retain(|block| {
        readers.iter().all(|reader| reader.clone().read_block(block, &mut |_, _| ()).is_some())
    });
    blocks
}

fn possible_blocks(sketch: &Sketch, readers: &[SketchReader]) -> Vec<SketchBlock> {
    let id = sketch.lines().count();
    let mut counts = counts_in_scope(sketch);
    counts.retain(|count| readers.iter().all(|reader| reader.evaluate(*count).is_some()));
    let shapes = line_shapes(id, &counts, readers);

    let line = |shape: LineShape| SketchLine { id, shape };
    let mut blocks: Vec<_> =
        shapes.iter().map(|shape| SketchBlock { rounds: None, lines: vec![line(*shape)] }).collect();
    let mut rows: Vec<_> = shapes.iter().chain([&LineShape::Query]).map(|shape| vec![line(*shape)]).collect();
    // A list whose length has a line of its own.
    for singles in 1..=3 {
        for place in 0..singles {
            let list = LineShape::Values {
                singles: 0,
                array: Some(SketchCount::Exactly(ValueSlot { line: id, place })),
            };
            rows.push(vec![
                line(LineShape::Values { singles, array: None }),
                SketchLine { id: id + 1, shape: list },
            ]);
        }
    }
    // A board of a fixed size. One sample alone would fit this whatever it is, unless it looks like a board.
    let rest = readers[0].rest;
    let is_board = id == 0 && rest.iter().all(|line| line.concat().len() == rest[0].concat().len());
    if rest.len() >= 3 && (readers.len() > 1 || is_board) {
        counts.push(SketchCount::Fixed(rest.len()));
    }
    for count in counts {
        blocks.extend(rows.iter().map(|lines| SketchBlock { rounds: Some(count), lines: lines.clone() }));
    }
    blocks
}

fn line_shapes(id: usize, counts: &[SketchCount], readers: &[SketchReader]) -> Vec<LineShape> {
    let next_lengths: BTreeSet<_> =
        readers.iter().filter_map(|reader| Some(reader.rest.first()?.len())).collect();
    // The first sub-test may have none of the rows that later ones have, so the usual widths are always tried.
    let widths: BTreeSet<_> =
        next_lengths.iter().copied().chain(1..=3).filter(|width| *width <= MOST_SINGLES).collect();
    let own_counts =
        (1..=2).map(|singles| (singles, SketchCount::Exactly(ValueSlot { line: id, place: singles - 1 })));
    let fixed_counts =
        next_lengths.iter().filter(|length| **length > 4).map(|length| SketchCount::Fixed(*length));
    let arrays = counts.iter().copied().chain(fixed_counts).map(|count| (0, count)).chain(own_counts);
    let arrays = arrays.map(|(singles, count)| LineShape::Values { singles, array: Some(count) });
    widths.into_iter().map(|singles| LineShape::Values { singles, array: None }).chain(arrays).collect()
}

/// Every count that the single values outside repeats can give.
fn counts_in_scope(sketch: &Sketch) -> Vec<SketchCount> {
    let mut counts = Vec::new();
    for line in sketch.blocks.iter().filter(|block| block.rounds.is_none()).flat_map(|block| &block.lines) {
        let LineShape::Values { singles, .. } = line.shape else { continue };
        for slot in (0..singles).map(|place| ValueSlot { line: line.id, place }) {
            let forms = [
                SketchCount::Exactly,
                SketchCount::OneLess,
                SketchCount::OneMore,
                SketchCount::Twice,
                SketchCount::PowerOfTwo,
            ];
            counts.extend(forms.map(|form| form(slot)));
        }
    }
    counts
}

fn block_cost(sketch: &Sketch, block: &SketchBlock) -> u32 {
    let mut cost = match block.rounds {
        None => 0,
        Some(SketchCount::Fixed(_)) => 30,
        Some(_) => 6,
    };
    for line in &block.lines {
        cost += match line.shape {
            LineShape::Values { singles, array: None } => 10 + 4 * singles as u32,
            LineShape::Values { singles, array: Some(_) } => 16 + 4 * singles as u32,
            LineShape::Query => 38,
        };
    }
    // A number that counts nothing yet is the likelier count of what comes next.
    let mut used: Vec<_> = sketch.counts().filter_map(SketchCount::slot).collect();
    for count in block.counts() {
        cost += match count {
            SketchCount::Exactly(_) => 0,
            SketchCount::OneLess(_) => 4,
            SketchCount::Twice(_) => 9,
            SketchCount::OneMore(_) | SketchCount::Fixed(_) => 12,
            SketchCount::PowerOfTwo(_) => 14,
        };
        if let Some(slot) = count.slot() {
            cost += u32::from(used.contains(&slot));
            used.push(slot);
        }
    }
    cost + u32::from(counts_pairs_by_first_of_several(sketch, block))
        + u32::from(ignores_lone_number(sketch, block))
}

/// After `n m`, lines of two or three values are more often `m` edges than `n` points.
fn counts_pairs_by_first_of_several(sketch: &Sketch, block: &SketchBlock) -> bool {
    let Some(SketchCount::Exactly(ValueSlot { line, place: 0 })) = block.rounds else { return false };
    let singles = |line: &SketchLine| match line.shape {
        LineShape::Values { singles, array: None } => singles,
        _ => 0,
    };
    singles(&block.lines[0]) > 1 && sketch.lines().nth(line).is_some_and(|header| singles(header) > 1)
}

/// A number that stands alone just before a repeat is most likely its count.
fn ignores_lone_number(sketch: &Sketch, block: &SketchBlock) -> bool {
    let (Some(count), Some(SketchBlock { rounds: None, lines })) = (block.rounds, sketch.blocks.last())
    else {
        return false;
    };
    lines[0].shape == LineShape::Values { singles: 1, array: None }
        && count.slot().is_none_or(|slot| slot.line != lines[0].id)
}
