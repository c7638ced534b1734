//! The grammar of a chain of signs: "1 <= a < b <= 50", "1 <= N, M <= 100".
//!
//! A comma in a chain may join two names that share their bounds, or part two chains. To take one for the other
//! gives each name half of its range, so a comma that could be either leaves the bullet unread.

use super::fact::{Fact, ParamMeasure, Subject};
use super::parser::{SentenceParser, require};
use super::quantity::{Inequality, SIGNS, StatedRange};
use crate::schema::Expr;

fn is_number(term: &Expr) -> bool {
    matches!(term, Expr::Number(_))
}

impl SentenceParser<'_> {
    pub fn inequalities(&mut self) -> Option<Vec<Fact>> {
        let mut links = vec![self.link()?];
        let mut signs = Vec::new();
        while let Some(sign) = self.choose(SIGNS) {
            signs.push(sign);
            links.push(self.link()?);
        }
        require(!signs.is_empty() && has_one_reading(&links, &signs))?;
        // "1 <= N and M <= 100" may be meant of both, too.
        let is_half_open = links.len() == 2 && is_number(&links[0][0]);
        require(!(is_half_open && self.sees_name_after_and()))?;

        let mut facts = Vec::new();
        for (pair, sign) in links.windows(2).zip(signs) {
            for left in &pair[0] {
                for right in &pair[1] {
                    facts.extend(self.compared(left, sign, right)?);
                }
            }
        }
        Some(facts)
    }

    /// What stands between two signs: a number, or names with commas between them.
    fn link(&mut self) -> Option<Vec<Expr>> {
        let mut terms = vec![self.sum()?];
        while !is_number(&terms[0])
            && let Some(term) = self.after(", and?", Self::listed_name)
        {
            terms.push(term);
        }
        Some(terms)
    }

    /// A name that goes on a list, and does not start a clause in words.
    fn listed_name(&mut self) -> Option<Expr> {
        let term = self.sum().filter(|term| !is_number(term))?;
        require(self.is_done() || self.sees(",|.|;|and|for|<=|>=|<|>|="))?;
        Some(term)
    }

    fn sees_name_after_and(mut self) -> bool {
        self.after("and", Self::listed_name).is_some() && self.sees("<=|<")
    }

    fn compared(&self, left: &Expr, (relation, step): Inequality, right: &Expr) -> Option<Vec<Fact>> {
        let (subject, end) = if is_number(left) {
            (right, ((relation.flipped(), -step), left.clone()))
        } else {
            (left, ((relation, step), right.clone()))
        };
        let measure = ParamMeasure::named(subject, self.signature);
        let subject = measure.map_or_else(|| Subject::Formula(subject.clone()), Subject::Measure);
        StatedRange(vec![end]).holds(&[subject], self.signature)
    }
}

/// A list within a chain is surely one only between a number and a last bound: "a <= b, c <= d" may be two chains.
fn has_one_reading(links: &[Vec<Expr>], signs: &[Inequality]) -> bool {
    match (links, signs) {
        ([first, _, _], [(before, _), (after, _)]) if is_number(&first[0]) && before == after => true,
        _ => links[1..links.len() - 1].iter().all(|link| link.len() == 1),
    }
}
