//! Guesses what each value may be: its type and range from the tokens, and then ties and rules by trying them.
//!
//! The schema itself says whether the samples keep a proposal. But a few values keep many by chance, and a rule that
//! is not real hides bugs, so each is proposed only where there are enough values to bear it out.

use std::collections::BTreeSet;

use super::Guess;
use super::columns::{SUB_TESTS, SampleColumn, SampleColumns};
use super::sketch::{SketchCount, SubTests};
use crate::schema::Value;

/// How many values must keep each kind of rule before it is believed.
const ENOUGH_FOR_A_BOUND: usize = 3;
const ENOUGH_FOR_A_PERMUTATION: usize = 5;
const ENOUGH_FOR_AN_ORDER: usize = 9;
const ENOUGH_FOR_A_SET: usize = 6;

/// A guess that the samples keep, and that is narrowed one proposal at a time.
struct Narrowing<'a> {
    guess: Guess,
    columns: &'a SampleColumns<'a>,
    texts: &'a [&'a str],
}

pub fn describe(columns: &SampleColumns, texts: &[&str]) -> Option<Guess> {
    let params =
        columns.all.iter().map(|column| (column.name.clone(), table(column, &plain_keys(column, columns))));
    let mut guess = Guess { format: columns.format(), params: params.collect(), rules: Vec::new() };
    let most_sub_tests = round_up(columns.most_sub_tests as u64);
    match columns.sketch.sub_tests {
        SubTests::One => {}
        SubTests::Counted => {
            guess.params.insert(0, (SUB_TESTS.into(), format!("{{ range = [1, {most_sub_tests}] }}")))
        }
        SubTests::UntilEnd | SubTests::UntilZeros(_) => {
            guess.rules.push(format!("1 <= count({}) <= {most_sub_tests}", columns.all.first()?.name));
        }
    }
    guess.schema_if_kept_by(texts)?;

    let mut narrowing = Narrowing { guess, columns, texts };
    for (position, column) in columns.all.iter().enumerate() {
        let earlier = &columns.all[..position];
        if narrowing.tie_length(column, earlier) || integers(column).is_none() {
            narrowing.count_marks(column);
        } else if column.is_count {
            // The length of a list of things is often at most the number of things.
            if column.rounds.is_some() {
                narrowing.bound_by_a_count(column, earlier);
            }
        } else {
            let bound = narrowing.bound_by_a_count(column, earlier);
            narrowing.relate_to_neighbour(column, earlier.last(), bound);
            narrowing.order(column, bound.is_some());
        }
    }
    Some(narrowing.guess)
}

impl<'a> Narrowing<'a> {
    /// Text is often as long as an earlier number says. Long runs of digits are text if they are.
    fn tie_length(&mut self, column: &SampleColumn, earlier: &[SampleColumn]) -> bool {
        if column.is_count || integers(column).is_some() && column.tokens.iter().all(|token| token.len() < 3)
        {
            return false;
        }
        // A grid's width is the number that does not count its rows.
        let mut lengths: Vec<_> = numbers_in_scope(column, earlier).collect();
        lengths.sort_by_key(|number| number.is_count);
        let chars = alphabet(&column.tokens);
        lengths
            .iter()
            .any(|number| self.try_keys(column, &format!("length = \"{}\", chars = {chars}", number.name)))
    }

    /// A letter that every grid has exactly once is a start or a goal.
    fn count_marks(&mut self, column: &SampleColumn) {
        let marks: BTreeSet<_> = column.tokens.concat().chars().collect();
        if column.rounds.is_some() && column.array.is_none() && marks.contains(&'.') {
            for mark in marks.into_iter().filter(char::is_ascii_alphabetic) {
                self.try_rule(format!("count({}, \"{mark}\") == 1", column.name));
            }
        }
    }

    /// Indexes, vertices and `k` are at most some count. Gives its name.
    fn bound_by_a_count(&mut self, column: &SampleColumn, earlier: &'a [SampleColumn]) -> Option<&'a str> {
        let values = integers(column)?;
        let is_alone = column.array.is_none() && column.rounds.is_none();
        let low = values.iter().min().copied().filter(|least| *least >= 0)?.min(1);
        if !is_alone && values.len() < ENOUGH_FOR_A_BOUND {
            return None;
        }
        let is_parent_array = matches!(column.array, Some(SketchCount::OneLess(_))) && low == 1;
        if is_parent_array && self.try_keys(column, "range = [1, \"i + 1\"]") {
            return None;
        }
        if few_values(&values).is_some() {
            return None;
        }
        // The number of vertices may count nothing, and then it stands first.
        let is_first_of_several = |number: &SampleColumn| {
            !is_alone
                && number.slot.place == 0
                && earlier.iter().any(|other| other.slot.line == number.slot.line && other.is_count)
        };
        let mut counts =
            numbers_in_scope(column, earlier).filter(|number| number.is_count || is_first_of_several(number));
        counts
            .find(|count| self.try_keys(column, &format!("range = [{low}, \"{}\"]", count.name)))
            .map(|count| &*count.name)
    }

    /// Two numbers side by side may be the ends of an edge or of an interval.
    fn relate_to_neighbour(
        &mut self,
        right: &SampleColumn,
        left: Option<&SampleColumn>,
        bound: Option<&str>,
    ) {
        let is_beside = |left: &&SampleColumn| {
            left.slot.line == right.slot.line
                && left.query == right.query
                && !left.is_count
                && integers(left).is_some()
        };
        let Some(left) = left.filter(is_beside) else { return };
        if right.array.is_some() || right.tokens.len() < ENOUGH_FOR_A_BOUND {
            return;
        }
        let (u, v) = (&left.name, &right.name);
        if let (Some(n), Some(rounds), 1, None) = (bound, right.rounds, right.slot.place, right.query) {
            if matches!(rounds, SketchCount::OneLess(_)) && self.try_rule(format!("tree({n}, {u}, {v})")) {
                return;
            }
            if self.columns.spell_count(rounds) != n && self.try_rule(format!("simple({u}, {v})")) {
                self.try_rule(format!("connected({n}, {u}, {v})"));
            }
        }
        if few_values(&integers(left).unwrap_or_default()).is_none() && !self.try_rule(format!("{u} < {v}")) {
            self.try_rule(format!("{u} <= {v}"));
        }
    }

    /// A list may be a permutation, sorted, or free of repeats.
    fn order(&mut self, column: &SampleColumn, is_bounded_by_a_count: bool) {
        let name = &column.name;
        let is_whole_line = column.slot.place == 0
            && self.columns.all.iter().filter(|other| other.slot.line == column.slot.line).count() == 1;
        if column.array.is_none() && (column.rounds.is_none() || !is_whole_line) {
            return;
        }
        let seen = column.tokens.len();
        if seen >= ENOUGH_FOR_A_PERMUTATION && self.try_rule(format!("permutation({name})")) {
            return;
        }
        let is_sorted = seen >= ENOUGH_FOR_AN_ORDER && self.try_rule(format!("sorted({name})"));
        // Numbers from a wide range differ by chance.
        if is_sorted || is_bounded_by_a_count && seen >= ENOUGH_FOR_AN_ORDER {
            self.try_rule(format!("distinct({name})"));
        }
    }

    fn try_keys(&mut self, column: &SampleColumn, keys: &str) -> bool {
        let mut narrower = self.guess.clone();
        for (_, own) in narrower.params.iter_mut().filter(|(name, _)| *name == column.name) {
            *own = table(column, keys);
        }
        self.take_if_kept(narrower)
    }

    fn try_rule(&mut self, rule: String) -> bool {
        let mut narrower = self.guess.clone();
        narrower.rules.push(rule);
        self.take_if_kept(narrower)
    }

    fn take_if_kept(&mut self, narrower: Guess) -> bool {
        let is_kept = narrower.schema_if_kept_by(self.texts).is_some();
        if is_kept {
            self.guess = narrower;
        }
        is_kept
    }
}

/// The earlier single integers that have a value wherever this column has one.
fn numbers_in_scope<'c, 'a>(
    column: &SampleColumn,
    earlier: &'c [SampleColumn<'a>],
) -> impl Iterator<Item = &'c SampleColumn<'a>> + use<'c, 'a> {
    let line = column.slot.line;
    earlier.iter().filter(move |other| {
        let is_in_scope = other.rounds.is_none() || other.slot.line == line && other.query.is_none();
        is_in_scope && other.array.is_none() && integers(other).is_some()
    })
}

fn table(column: &SampleColumn, keys: &str) -> String {
    if column.array.is_some() { format!("{{ each = {{ {keys} }} }}") } else { format!("{{ {keys} }}") }
}

/// The keys that say a column's type and range, by its own tokens alone.
fn plain_keys(column: &SampleColumn, columns: &SampleColumns) -> String {
    if let Some(values) = integers(column) {
        let (low, high) =
            if column.is_count { count_range(column, &values, columns) } else { range(&values) };
        return format!("range = [{low}, {high}]");
    }
    if let Some((values, decimals)) = reals(column) {
        let (low, high) = range(&values);
        return format!("range = [{low}, {high}], decimals = {decimals}");
    }
    let tokens = &column.tokens;
    let lengths: BTreeSet<_> = tokens.iter().map(|token| token.chars().count()).collect();
    let longest = lengths.last().copied().unwrap_or(1);
    let words: BTreeSet<_> = tokens.iter().collect();
    let are_words = tokens.iter().all(|token| token.chars().all(char::is_alphabetic));
    if are_words && longest > 1 && tokens.len() >= ENOUGH_FOR_A_SET && 2 * words.len() <= tokens.len() {
        return format!(
            "one_of = {}",
            Value::Array(words.iter().map(|word| Value::Str(word.to_string())).collect())
        );
    }
    let most = round_up(longest as u64);
    if tokens.iter().all(|token| !token.starts_with('0') && token.bytes().all(|byte| byte.is_ascii_digit()))
        && alphabet(tokens).len() > 4
    {
        return format!("pattern = \"[1-9][0-9]{{0,{}}}\"", most - 1);
    }
    let has_one_length = lengths.len() == 1 && (longest == 1 || tokens.len() >= ENOUGH_FOR_A_BOUND);
    let length = if has_one_length { longest.to_string() } else { format!("[1, {most}]") };
    format!("length = {length}, chars = {}", alphabet(tokens))
}

/// The column's values, if all are integers as those are usually written. Long runs of 0 and 1 are text.
fn integers(column: &SampleColumn) -> Option<Vec<i64>> {
    let is_binary = |token: &&str| token.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    let is_no_power_of_ten = |token: &&str| token.len() > 3 && token.matches('1').count() > 1;
    if !column.is_count && column.tokens.iter().all(is_binary) && column.tokens.iter().any(is_no_power_of_ten)
    {
        return None;
    }
    let integer = |token: &&str| token.parse().ok().filter(|number: &i64| number.to_string() == *token);
    column.tokens.iter().map(integer).collect()
}

/// The column's values, rounded away from zero, and their most decimals, if all are real numbers.
fn reals(column: &SampleColumn) -> Option<(Vec<i64>, usize)> {
    let decimals = column.tokens.iter().filter_map(|token| Some(token.split_once('.')?.1.len())).max()?;
    let whole = |token: &&str| {
        let real = token.parse::<f64>().ok().filter(|real| real.abs() < 1e15)?;
        Some((real.abs().ceil() * real.signum()) as i64)
    };
    let mut values = column.tokens.iter().map(whole).collect::<Option<Vec<_>>>()?;
    values.push(0);
    Some((values, decimals.max(1)))
}

/// From 1, from 0, or as far below as above, to the next power of ten.
fn range(values: &[i64]) -> (i64, i64) {
    if let Some(ends) = few_values(values) {
        return ends;
    }
    let furthest = values.iter().map(|value| value.unsigned_abs()).max().unwrap_or(0);
    let high = i64::try_from(round_up(furthest)).unwrap_or(i64::MAX);
    match values.iter().min() {
        Some(..-1) => (-high, high),
        Some(&least) => (least.min(1), high),
        None => (1, high),
    }
}

/// The ends of what can only be flags or the kinds of a query: many values, and all of them tiny.
fn few_values(values: &[i64]) -> Option<(i64, i64)> {
    let (least, most) = (*values.iter().min()?, *values.iter().max()?);
    if values.len() >= ENOUGH_FOR_A_SET && least >= -1 && most <= 2 && least < most {
        Some((least, most))
    } else {
        None
    }
}

fn count_range(column: &SampleColumn, values: &[i64], columns: &SampleColumns) -> (i64, i64) {
    let is_used_as =
        |form: fn(_) -> SketchCount| columns.sketch.counts().any(|count| count == form(column.slot));
    let (least, most) =
        (values.iter().copied().min().unwrap_or(1), values.iter().copied().max().unwrap_or(1));
    let low = least.min(if is_used_as(SketchCount::OneLess) { 2 } else { 1 });
    (
        low,
        if is_used_as(SketchCount::PowerOfTwo) { most.max(4) } else { round_up(most.unsigned_abs()) as i64 },
    )
}

/// The least power of ten that is at least this, and at least 10.
fn round_up(number: u64) -> u64 {
    10_u64.saturating_pow(number.saturating_sub(1).max(1).ilog10() + 1)
}

/// A `chars` value: the characters seen, and the whole of a class where it shows several.
fn alphabet(tokens: &[&str]) -> String {
    const ENOUGH_FOR_A_CLASS: usize = 5;
    let mut seen: BTreeSet<_> = tokens.iter().flat_map(|token| token.chars()).collect();
    let mut chars = String::new();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if seen.range(class.clone()).count() >= ENOUGH_FOR_A_CLASS {
            chars.extend([*class.start(), '-', *class.end()]);
            seen.retain(|character| !class.contains(character));
        }
    }
    // A dash is itself only at an end.
    let has_dash = seen.remove(&'-');
    chars.extend(seen);
    if has_dash {
        chars.push('-');
    }
    Value::Str(chars).to_string()
}
