//! Which numbers are the same but for an offset: `N`, the length of `a`, the width of `grid`.
//!
//! A statement names a size in one bullet and bounds it in another, while a constraint can name only a parameter.

use super::arithmetic::{linear, shift, split, substitute};
use super::fact::{ParamMeasure, is_index};
use super::parser::require;
use crate::model::Signature;
use crate::schema::Expr;

/// In each set of tied numbers one leads, and the others are said in terms of it.
pub struct Aliases<'a> {
    signature: &'a Signature,
    /// Each follower, with its value.
    followers: Vec<(Expr, Expr)>,
}

impl<'a> Aliases<'a> {
    pub fn new(signature: &'a Signature) -> Self {
        Self { signature, followers: Vec::new() }
    }

    pub fn followers(&self) -> &[(Expr, Expr)] {
        &self.followers
    }

    /// The bound in terms of leaders alone.
    pub fn resolve(&self, bound: &Expr) -> Expr {
        substitute(bound, &|name| {
            self.followers.iter().find(|(follower, _)| follower == name).map(|(_, value)| value.clone())
        })
    }

    /// Records that two numbers are equal, if each is one name with an offset, and the two can be.
    pub fn tie(&mut self, a: &Expr, b: &Expr) -> Option<()> {
        let (a, b) = (self.resolve(a), self.resolve(b));
        let rank = |side: &Expr| self.rank(linear(side)?.0);
        let (leader, follower) = if rank(&a)? <= rank(&b)? { (a, b) } else { (b, a) };
        let (name, offset) = split(&follower);
        if name == split(&leader).0 {
            return require(leader == follower);
        }
        let value = shift(leader, -offset);
        for (_, older) in &mut self.followers {
            *older = substitute(older, &|part| if part == name { Some(value.clone()) } else { None });
        }
        self.followers.push((name.clone(), value));
        Some(())
    }

    /// The lowest leads: it is what a generator can draw first, and a constraint can name.
    fn rank(&self, name: &Expr) -> Option<(u8, usize)> {
        match ParamMeasure::named(name, self.signature) {
            Some(ParamMeasure::Value(place)) if place.depth == 0 => Some((0, place.param)),
            Some(ParamMeasure::Value(_)) => None,
            Some(ParamMeasure::Length(place)) => Some((if place.depth == 0 { 1 } else { 2 }, place.param)),
            _ if is_index(name, self.signature) => None,
            _ => Some((3, 0)),
        }
    }
}
