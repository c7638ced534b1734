//! Text shrinks to what one would find by hand, in few runs.

use std::collections::HashSet;

use super::*;

type TokenLines<'a> = [Vec<&'a str>];
type Check = fn(&TokenLines) -> bool;

/// Stands for a validator, and a solution with a bug.
struct Bug {
    is_valid: Check,
    shows: Check,
    smallest: String,
    tried: HashSet<String>,
}

impl TextProbe for Bug {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
    ) -> Result<Option<usize>, Halted> {
        for (position, text) in candidates.enumerate() {
            self.tried.insert(text.clone());
            let lines: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
            let is_filled = lines.len() > 1 && lines.iter().all(|line| !line.is_empty());
            if is_filled && (self.is_valid)(&lines) && (self.shows)(&lines) {
                self.smallest = text;
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn smallest(&self) -> &str {
        &self.smallest
    }
}

/// The smallest text, and how many runs that takes.
fn shrunk(start: &str, is_valid: Check, shows: Check) -> (String, usize) {
    let mut bug = Bug { is_valid, shows, smallest: start.to_owned(), tried: HashSet::new() };
    assert_eq!(shrink_text(&mut bug), Ok(()));
    (bug.smallest, bug.tried.len())
}

fn counts(token: &str, count: usize) -> bool {
    count > 0 && token.parse() == Ok(count)
}

fn is_array(lines: &TokenLines) -> bool {
    lines.len() == 2 && counts(lines[0][0], lines[1].len())
}

fn has_big_number(lines: &TokenLines) -> bool {
    lines[1..].concat().iter().any(|token| token.parse().is_ok_and(|number: i64| number > 40))
}

#[test]
fn text_shrinks_together_with_its_counts() {
    #[rustfmt::skip]
    let rows: [(&str, Check, Check, &str); 6] = [
        ("5\n3 9 77 4 1\n", is_array, has_big_number, "1\n41\n"),
        ("4\n1 2\n3 4\n5 66\n7 8\n", |l| counts(l[0][0], l.len() - 1) && l[1..].iter().all(|l| l.len() == 2), has_big_number, "1\n0 41\n"),
        ("3\n1 2 3\n4 55 6\n", |l| l.len() == 3 && is_array(&l[..2]) && counts(l[0][0], l[2].len()), has_big_number, "1\n0\n41\n"),
        (
            "3\n2\n1 2\n3\n4 99 6\n1\n7\n",
            |l| l.len() % 2 == 1 && counts(l[0][0], l.len() / 2) && l[1..].chunks(2).all(is_array),
            has_big_number,
            "1\n1\n41\n",
        ),
        (
            "3\n.#.\n..#\n#..\n",
            |l| counts(l[0][0], l.len() - 1) && l[1..].iter().all(|row| counts(l[0][0], row[0].len())),
            |l| l.concat().concat().contains('#'),
            "1\n#\n",
        ),
        ("6\nxqzzky\n", |l| counts(l[0][0], l[1][0].len()), |l| l[1][0].as_bytes().windows(2).any(|w| w[0] == w[1]), "2\naa\n"),
    ];
    for (start, is_valid, shows, expected) in rows {
        let (smallest, runs) = shrunk(start, is_valid, shows);
        assert_eq!(smallest, expected);
        assert!(runs <= 400, "{runs} runs for {start}");
    }
}

#[test]
fn a_long_array_of_large_numbers_shrinks_in_few_runs() {
    let numbers: Vec<_> = (0..2000).map(|n| (1_000_000 + n % 1999 * 7919).to_string()).collect();
    let ends_as_it_starts: Check = |l| l[1].len() > 1 && l[1][0] == l[1][l[1].len() - 1] && has_big_number(l);
    let (smallest, runs) = shrunk(&format!("2000\n{}\n", numbers.join(" ")), is_array, ends_as_it_starts);
    assert!(smallest.len() <= "3\n0 41 0\n".len() && runs <= 400, "{runs} runs for {smallest}");
}
