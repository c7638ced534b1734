//! Writes a text of a wanted length that a regular expression matches.
//!
//! Each piece of the expression knows how short and how long it can be, so the length is shared out from the top down.

use std::ops::RangeInclusive;

use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use crate::schema::draw::{Sampler, Scale};

/// A part of a regular expression, with only the characters that are worth drawing.
#[derive(Debug)]
pub struct PatternPiece {
    pub lengths: RangeInclusive<usize>,
    form: PieceForm,
}

#[derive(Debug)]
enum PieceForm {
    /// In ascending order.
    OneOf(Vec<char>),
    Sequence(Vec<PatternPiece>),
    Alternatives(Vec<PatternPiece>),
    Repeated(Box<PatternPiece>, RangeInclusive<usize>),
}

/// Which characters of a class one text prefers. For digits, the ends give 1000 and 9999.
#[derive(Debug, Clone, Copy)]
pub enum Taste {
    Any,
    First,
    Last,
    Ends,
    FirstFew,
}

impl Taste {
    pub fn choose(sampler: &mut Sampler) -> Self {
        sampler.pick(&[
            Self::Any,
            Self::Any,
            Self::Any,
            Self::Any,
            Self::First,
            Self::Last,
            Self::Ends,
            Self::FirstFew,
        ])
    }
}

impl PatternPiece {
    /// `None` if it matches nothing that is made of such characters.
    pub fn of(hir: &Hir, may_stand: &impl Fn(char) -> bool) -> Option<Self> {
        let one_of = |chars: Vec<char>| if chars.is_empty() { None } else { Some(PieceForm::OneOf(chars)) };
        let form = match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => PieceForm::Sequence(Vec::new()),
            HirKind::Capture(capture) => return Self::of(&capture.sub, may_stand),
            HirKind::Class(class) => one_of(drawable(class, may_stand))?,
            HirKind::Literal(literal) => {
                let single = |c: char| {
                    if may_stand(c) {
                        Some(Self { lengths: 1..=1, form: PieceForm::OneOf(vec![c]) })
                    } else {
                        None
                    }
                };
                PieceForm::Sequence(
                    String::from_utf8_lossy(&literal.0).chars().map(single).collect::<Option<_>>()?,
                )
            }
            HirKind::Concat(parts) => PieceForm::Sequence(
                parts.iter().map(|part| Self::of(part, may_stand)).collect::<Option<_>>()?,
            ),
            HirKind::Alternation(parts) => {
                let possible: Vec<_> = parts.iter().filter_map(|part| Self::of(part, may_stand)).collect();
                possible.first()?;
                PieceForm::Alternatives(possible)
            }
            HirKind::Repetition(Repetition { min, max, sub, .. }) => match Self::of(sub, may_stand) {
                Some(sub) => PieceForm::Repeated(
                    Box::new(sub),
                    *min as usize..=max.map_or(usize::MAX, |max| max as usize),
                ),
                None if *min == 0 => return Self::of(&Hir::empty(), may_stand),
                None => return None,
            },
        };
        Some(Self { lengths: lengths(hir), form })
    }

    pub fn characters(&self) -> Vec<char> {
        match &self.form {
            PieceForm::OneOf(chars) => chars.clone(),
            PieceForm::Sequence(parts) | PieceForm::Alternatives(parts) => {
                parts.iter().flat_map(Self::characters).collect()
            }
            PieceForm::Repeated(sub, _) => sub.characters(),
        }
    }

    /// A match of this length, or of one near it where there is none, as for `(ab)*`. It keeps to the alphabet if it can.
    pub fn text(&self, length: usize, taste: Taste, alphabet: &Scale, sampler: &mut Sampler) -> String {
        const ATTEMPTS: usize = 4;
        let mut writer = TextWriter { text: String::new(), taste, alphabet, sampler };
        for _ in 0..ATTEMPTS {
            writer.text.clear();
            if writer.write(self, length) == length {
                break;
            }
        }
        writer.text
    }
}

/// The printable ASCII characters of a class, or else its first few. `.` and `\d` hold many more, which no judge means.
fn drawable(class: &Class, may_stand: &impl Fn(char) -> bool) -> Vec<char> {
    let ranges: Vec<_> = match class {
        Class::Unicode(class) => class.iter().map(|range| range.start()..=range.end()).collect(),
        Class::Bytes(class) => {
            class.iter().map(|range| char::from(range.start())..=char::from(range.end())).collect()
        }
    };
    let mut chars: Vec<_> =
        ranges.into_iter().flatten().filter(|c| !c.is_control() && may_stand(*c)).take(256).collect();
    // A class that is this large was not written out, so its other characters are in it by the way.
    if chars.len() == 256 && chars[0].is_ascii() {
        chars.retain(char::is_ascii);
    }
    chars
}

/// The fewest and the most characters that it matches.
pub fn lengths(hir: &Hir) -> RangeInclusive<usize> {
    let ends = |hir| lengths(hir).into_inner();
    let (least, most) = match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => (0, 0),
        HirKind::Class(_) => (1, 1),
        HirKind::Literal(literal) => {
            let length = String::from_utf8_lossy(&literal.0).chars().count();
            (length, length)
        }
        HirKind::Capture(capture) => ends(&capture.sub),
        HirKind::Repetition(Repetition { min, max, sub, .. }) => {
            let (least, most) = ends(sub);
            (
                least.saturating_mul(*min as usize),
                most.saturating_mul(max.map_or(usize::MAX, |max| max as usize)),
            )
        }
        HirKind::Concat(parts) => parts
            .iter()
            .map(ends)
            .fold((0, 0), |a: (usize, usize), b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1))),
        HirKind::Alternation(parts) => {
            parts.iter().map(ends).fold((usize::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)))
        }
    };
    least..=most
}

struct TextWriter<'w, 's> {
    text: String,
    taste: Taste,
    alphabet: &'w Scale,
    sampler: &'w mut Sampler<'s>,
}

impl TextWriter<'_, '_> {
    /// Gives how many characters it wrote.
    fn write(&mut self, piece: &PatternPiece, length: usize) -> usize {
        let length = length.clamp(*piece.lengths.start(), *piece.lengths.end());
        match &piece.form {
            PieceForm::OneOf(chars) => {
                let c = self.character(chars);
                self.text.push(c);
                1
            }
            PieceForm::Sequence(parts) => self.write_all(parts.iter(), length),
            PieceForm::Alternatives(parts) => {
                let fitting: Vec<_> = parts.iter().filter(|part| part.lengths.contains(&length)).collect();
                let any = &parts[self.sampler.rng.usize(..parts.len())];
                let part = self.sampler.rng.choice(fitting).unwrap_or(any);
                self.write(part, length)
            }
            PieceForm::Repeated(sub, times) => {
                let (shortest, longest) = ((*sub.lengths.start()).max(1), (*sub.lengths.end()).max(1));
                let most = (length / shortest).min(*times.end());
                let least = length.div_ceil(longest).min(most);
                let count = self.sampler.rng.usize(least..=most).max((*times.start()).min(length));
                self.write_all(std::iter::repeat_n(&**sub, count), length)
            }
        }
    }

    /// Each part takes a random share of the length that leaves the others no more and no less than they can take.
    fn write_all<'p>(
        &mut self,
        parts: impl ExactSizeIterator<Item = &'p PatternPiece> + Clone,
        length: usize,
    ) -> usize {
        let ends = |part: &PatternPiece| {
            (*part.lengths.start(), length.min(*part.lengths.end()).max(*part.lengths.start()))
        };
        let (mut least_after, mut most_after) =
            parts.clone().map(ends).fold((0, 0), |a: (usize, usize), b| (a.0 + b.0, a.1 + b.1));
        let (count, mut written) = (parts.len(), 0);
        for (at, part) in parts.enumerate() {
            let ((least, most), left) = (ends(part), length.saturating_sub(written));
            (least_after, most_after) = (least_after - least, most_after - most);
            let least = left.saturating_sub(most_after).clamp(least, most);
            let most = left.saturating_sub(least_after).clamp(least, most);
            // Among many parts, the first must not take it all.
            let fair = least + 2 * (most - least) / (count - at).max(2);
            let share = self.sampler.rng.usize(least..=fair.max(least + 1).min(most));
            written += self.write(part, share);
        }
        written
    }

    fn character(&mut self, chars: &[char]) -> char {
        let last = chars.len() - 1;
        let wish = match self.taste {
            Taste::Any => self.sampler.rng.usize(..=last),
            Taste::First => 0,
            Taste::Last => last,
            Taste::Ends => self.sampler.pick(&[0, last]),
            Taste::FirstFew => self.sampler.rng.usize(..=last.min(2)),
        };
        let is_in_alphabet = |c: &char| self.alphabet.cell(self.alphabet.position(*c as i64)) == *c as i64;
        chars[wish..].iter().chain(&chars[..wish]).copied().find(is_in_alphabet).unwrap_or(chars[wish])
    }
}
