//! Making a failure fit on one screen.
//!
//! A flood of debugging output would scroll the verdict and the diff out of sight. So each line has a rank, which
//! says how much it tells, and the lines that tell least are left out until the rest fits.

use unicode_width::UnicodeWidthChar;

use super::style::{BOLD, DIM, paint};

/// The room that a failure may take.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub rows: usize,
    pub columns: usize,
}

/// Some lines of a failure that belong together, such as its input.
pub struct Section {
    heading: Option<String>,
    lines: Vec<Line>,
    is_fixed: bool,
}

struct Line {
    /// Indented and painted. It may hold a second line that is of no use alone.
    text: String,
    /// Higher ranks are left out first, and 0 never is.
    rank: usize,
}

/// Which lines of a text tell most.
#[derive(Clone, Copy)]
pub enum Keep {
    Start,
    End,
    BothEnds,
}

impl Keep {
    /// For each of so many lines: how many others are worth more.
    pub fn ranks(self, count: usize) -> impl Iterator<Item = usize> {
        (0..count).map(move |from_start| {
            let from_end = count - 1 - from_start;
            match self {
                Self::Start => from_start,
                Self::End => from_end,
                Self::BothEnds => (2 * from_start).saturating_sub(1).min(2 * from_end),
            }
        })
    }
}

impl Section {
    pub fn new(heading: Option<&str>, lines: Vec<String>, ranks: impl IntoIterator<Item = usize>) -> Self {
        let lines = lines.into_iter().zip(ranks).map(|(text, rank)| Line { text, rank }).collect();
        Self { heading: heading.map(str::to_owned), lines, is_fixed: false }
    }

    /// Lines that are always shown whole, since a place or a command is of no use in part.
    pub fn fixed(lines: Vec<String>) -> Self {
        Self { is_fixed: true, ..Self::new(None, lines, std::iter::repeat(0)) }
    }

    /// Makes it give way to the others: it keeps one line for so many of theirs.
    pub fn one_line_in(mut self, others: usize) -> Self {
        for line in &mut self.lines {
            line.rank *= others;
        }
        self
    }

    fn draw(&self, highest_rank: usize, widest: usize) -> Vec<String> {
        let mut drawn = Vec::new();
        let mut is_cut = false;
        for run in self.lines.chunk_by(|a, b| (a.rank <= highest_rank) == (b.rank <= highest_rank)) {
            if run[0].rank <= highest_rank {
                let lines = run.iter().flat_map(|line| line.text.split('\n'));
                drawn.extend(lines.map(|line| self.clip(line, widest, &mut is_cut)));
            } else if self.heading.is_some() {
                is_cut = true;
                drawn.push(format!("    {}", paint(DIM, "…")));
            } else {
                drawn.push(format!("  {}", paint(DIM, format!("… {MORE}"))));
            }
        }
        if let Some(heading) = &self.heading
            && !drawn.is_empty()
        {
            let more = if is_cut { format!(" {}", paint(DIM, MORE)) } else { String::new() };
            drawn.insert(0, format!("  {}{more}", paint(BOLD, heading)));
        }
        drawn
    }

    fn clip(&self, line: &str, widest: usize, is_cut: &mut bool) -> String {
        if self.is_fixed || width(line) <= widest {
            return line.to_owned();
        }
        *is_cut = true;
        let mut used = 0;
        let end = visible_characters(line).find(|&(_, character)| {
            used += columns_of(character);
            used >= widest
        });
        format!("{}{}…", &line[..end.map_or(line.len(), |(offset, _)| offset)], anstyle::Reset)
    }
}

const MORE: &str = "(-v shows more)";

/// The sections with as many of their lines as there is room for; with no `room`, all.
pub fn fit(sections: &[Section], room: Option<Room>) -> String {
    let draw = |highest_rank, widest| -> Vec<_> {
        sections.iter().flat_map(|section| section.draw(highest_rank, widest)).collect()
    };
    let Some(room) = room else { return draw(usize::MAX, usize::MAX).join("\n") };
    let fits = |lines: &[String]| {
        lines.iter().map(|line| width(line).div_ceil(room.columns).max(1)).sum::<usize>() <= room.rows
    };
    let mut ranks: Vec<_> =
        sections.iter().flat_map(|section| &section.lines).map(|line| line.rank).collect();
    ranks.sort_unstable();
    if ranks.len() <= room.rows && fits(&draw(usize::MAX, usize::MAX)) {
        return draw(usize::MAX, usize::MAX).join("\n");
    }
    ranks.truncate(room.rows);
    let mut attempts = ranks.iter().rev().map(|&rank| draw(rank, 2 * room.columns));
    attempts.find(|lines| fits(lines)).unwrap_or_else(|| draw(0, room.columns)).join("\n")
}

/// The columns that a painted line takes.
fn width(line: &str) -> usize {
    visible_characters(line).map(|(_, character)| columns_of(character)).sum()
}

fn columns_of(character: char) -> usize {
    const WIDEST_TAB: usize = 8;
    if character == '\t' { WIDEST_TAB } else { character.width().unwrap_or(0) }
}

/// The characters outside a line's colour codes, each of which runs from an escape to an `m`.
fn visible_characters(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_in_code = false;
    line.char_indices().filter(move |&(_, character)| {
        let is_visible = !is_in_code && character != '\x1b';
        is_in_code = !is_visible && character != 'm';
        is_visible
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: Option<Room> = Some(Room { rows: 6, columns: 30 });

    fn section(lines: Vec<String>, keep: Keep) -> Section {
        let ranks = keep.ranks(lines.len());
        Section::new(Some("log"), lines, ranks)
    }

    fn numbers(count: usize, keep: Keep) -> Section {
        section((1..=count).map(|number| number.to_string()).collect(), keep)
    }

    fn shown(section: Section, room: Option<Room>) -> String {
        let text = anstream::adapter::strip_str(&fit(&[section], room)).to_string();
        text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn what_fits_is_whole() {
        assert_eq!(shown(numbers(5, Keep::Start), ROOM), "log 1 2 3 4 5");
        assert_eq!(shown(numbers(7, Keep::Start), None), "log 1 2 3 4 5 6 7");
        assert_eq!(shown(numbers(0, Keep::Start), ROOM), "");
    }

    #[test]
    fn a_cut_keeps_the_lines_that_tell_most_and_is_marked() {
        assert_eq!(shown(numbers(99, Keep::Start), ROOM), "log (-v shows more) 1 2 3 4 …");
        assert_eq!(shown(numbers(99, Keep::End), ROOM), "log (-v shows more) … 96 97 98 99");
        assert_eq!(shown(numbers(99, Keep::BothEnds), ROOM), "log (-v shows more) 1 2 … 98 99");
    }

    #[test]
    fn a_long_line_counts_for_the_rows_that_it_wraps_to() {
        let long = section(vec![paint(BOLD, "水".repeat(500))], Keep::Start);
        assert_eq!(shown(long, ROOM), format!("log (-v shows more) {}…", "水".repeat(29)));
    }
}
