//! Works out which values a node may take, given those that are drawn already.
//!
//! Each node that is not drawn yet has a *domain*, an interval that holds all its legal values. A condition narrows
//! the domains of its names by one another: `h * w <= 100` with `w` at least 4 leaves `h` at most 25. A value that
//! is drawn from the narrowed domain leaves room for the rest, so nothing has to be drawn and thrown away.

use super::interval::{Infeasible, Interval};
use super::inverse;
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::expr::{Aggregate, Fold, Number, Operator, Reference, Term, Undefined};
use crate::schema::node::{NodeId, Nodes, ROOT};

/// Long chains need a few passes; conditions that chase each other, as `a < b < a`, would need very many.
const MAX_PASSES: usize = 6;

pub struct Propagator<'a> {
    pub cursor: RowCursor<'a>,
    nodes: &'a Nodes,
    /// For each node, an interval that holds its values in any row of any input.
    hulls: &'a [Interval],
    is_drawn: &'a [bool],
    /// The node that is solved for. It is taken to have a value, so its branch is taken and its scope has rows.
    subject: NodeId,
    /// The subject's cells, as far as they are chosen.
    pub cells: Vec<i64>,
    /// The innermost sequence whose row the cursor stands on. Rows further in are any rows.
    pub fixed: NodeId,
    pub domains: Vec<Interval>,
    /// An aggregate that is solved for in the subject's place, with its domain.
    pub total: Option<(&'a Aggregate, Interval)>,
    has_narrowed: bool,
}

impl<'a> Propagator<'a> {
    pub fn new(cursor: RowCursor<'a>, hulls: &'a [Interval], is_drawn: &'a [bool], subject: NodeId) -> Self {
        let (nodes, domains) = (cursor.nodes, hulls.to_vec());
        let (cells, fixed) = (Vec::new(), ROOT);
        Self {
            cursor,
            nodes,
            hulls,
            is_drawn,
            subject,
            cells,
            fixed,
            domains,
            total: None,
            has_narrowed: false,
        }
    }

    /// Narrows the domains until the conditions have nothing more to say.
    pub fn propagate(&mut self, conditions: &[Condition]) -> Result<(), Infeasible> {
        for pass in 0..MAX_PASSES {
            self.has_narrowed = false;
            for at in 0..conditions.len() {
                // Going back and forth carries a bound along a whole chain.
                let Condition { home, term, .. } =
                    &conditions[if pass % 2 == 0 { at } else { conditions.len() - 1 - at }];
                if self.has_rows(*home) {
                    self.require(term, Interval::TRUE)?;
                }
            }
            if !self.has_narrowed {
                break;
            }
        }
        Ok(())
    }

    /// Narrows the domains so that the term lies in the target, unless it has no value here.
    pub fn require(&mut self, term: &Term, target: Interval) -> Result<(), Infeasible> {
        match self.span(term) {
            Some(span) => self.narrow(term, span, target),
            None => Ok(()),
        }
    }

    /// What the term can come to; `None` where it may have no value, so that nothing can be asked of it.
    pub fn span(&self, term: &Term) -> Option<Interval> {
        self.span_under(term, None)
    }

    /// With `Some(outer)`, for any row of the sequences within `outer`, and not for the current ones.
    fn span_under(&self, term: &Term, any_under: Option<NodeId>) -> Option<Interval> {
        let is_any_row = |sequence| any_under.is_some_and(|outer| !self.nodes.encloses(sequence, outer));
        Some(match term {
            Term::Constant(number) => Interval::point(*number),
            Term::Value(reference) if is_any_row(self.nodes.base_of(reference)) => {
                // Within the rows that are being drawn, domains speak of the current one alone.
                let is_general = any_under.is_some_and(|outer| self.nodes.encloses(self.scope(), outer));
                (if is_general { &self.domains } else { self.hulls })[reference.node]
            }
            Term::Value(reference) => self.value(reference)?,
            Term::Position(sequence) if self.is_fixed(*sequence) && !is_any_row(*sequence) => {
                Interval::point(self.cursor.position(*sequence).into())
            }
            Term::Position(sequence) => {
                let length = self.span_under(&Term::value(*sequence), any_under)?;
                Interval::whole(Number::ZERO, (length.high - Number::ONE).max(Number::ZERO))
            }
            Term::Unary(function, operand) => self.span_under(operand, any_under)?.unary(*function),
            Term::Binary(operator, sides) => self
                .span_under(&sides[0], any_under)?
                .binary(*operator, self.span_under(&sides[1], any_under)?),
            Term::Aggregate(aggregate) if is_any_row(aggregate.within) => {
                self.estimate(aggregate, any_under?)?
            }
            Term::Aggregate(aggregate) => match self.total {
                Some((sought, domain)) if *sought == **aggregate => domain,
                _ if self.is_fixed(aggregate.within) && self.is_settled(term) => self.exactly(term)?,
                _ => self.estimate(aggregate, aggregate.within)?,
            },
            Term::Order(_) if any_under.is_none() && self.is_settled(term) && self.sees_all_of(term) => {
                self.exactly(term)?
            }
            Term::Order(_) => Interval::whole(-Number::ONE, Number::ONE),
        })
    }

    fn exactly(&self, term: &Term) -> Option<Interval> {
        match term.evaluate(&self.cursor) {
            Ok(number) => Some(Interval::point(number)),
            Err(Undefined::Arithmetic) => Some(Interval::ALL),
            Err(Undefined::Absent | Undefined::OutOfRange) => None,
        }
    }

    fn value(&self, reference: &Reference) -> Option<Interval> {
        let (node, scope) = (reference.node, self.nodes[reference.node].scope);
        if reference.indices.is_empty() {
            if !self.is_in_branch(node) {
                return None;
            }
            let is_known = self.is_drawn[node] && self.is_fixed(scope);
            return Some(if is_known {
                Interval::point(self.cursor.number(node, self.cursor.row(scope)))
            } else {
                self.domains[node]
            });
        }
        let any_row = if scope == self.scope() { self.hulls[node] } else { self.domains[node] };
        let Ok(row) = self.locate(scope, &reference.indices)? else { return Some(any_row) };
        if self.nodes[node].guard.is_some_and(|guard| !self.is_drawn[guard.selector])
            || !self.cursor.is_in_branch(node, row)
        {
            return None;
        }
        Some(match self.cells.get(row) {
            _ if self.is_drawn[node] => Interval::point(self.cursor.number(node, row)),
            _ if node != self.subject => any_row,
            _ if self.fixed == scope && row == self.cursor.row(scope) => self.domains[node],
            Some(&cell) => Interval::point(self.number(cell)),
            None => any_row,
        })
    }

    /// The number that a cell of the subject stands for.
    pub fn number(&self, cell: i64) -> Number {
        self.nodes[self.subject].scalar().map_or(cell.into(), |scalar| scalar.number(cell))
    }

    /// The row that some indices pick; `None` if there is no such row.
    fn locate(&self, sequence: NodeId, indices: &[Term]) -> Option<Result<usize, Unsettled>> {
        let Some((last, outer)) = indices.split_last() else {
            return Some(if self.is_fixed(sequence) {
                Ok(self.cursor.row(sequence))
            } else {
                Err(Unsettled)
            });
        };
        match (self.locate(self.nodes[sequence].scope, outer)?, self.span(last)?.as_point()) {
            (Ok(group), Some(position)) if self.is_drawn[sequence] => {
                self.cursor.instance.rows(sequence, group).nth(position.whole()?.try_into().ok()?).map(Ok)
            }
            _ => Some(Err(Unsettled)),
        }
    }

    /// For an aggregate of values that are not all drawn.
    fn estimate(&self, aggregate: &Aggregate, outer: NodeId) -> Option<Interval> {
        let mut each = self.span_under(&aggregate.term, Some(outer))?;
        let rows = self.span_under(&self.row_count(aggregate), Some(outer))?;
        if aggregate.fold != Fold::Sum {
            return if rows.low >= Number::ONE { Some(each) } else { None };
        }
        if self.may_skip_rows(aggregate) {
            each = each.join(Interval::FALSE);
        }
        Some(rows.binary(Operator::Multiply, each))
    }

    /// How many rows an aggregate folds, as if all groups of a sequence were equally long.
    fn row_count(&self, aggregate: &Aggregate) -> Term {
        let sequences = self.nodes.around(aggregate.over).take_while(|outer| *outer != aggregate.within);
        sequences.map(Term::value).reduce(|rows, groups| rows * groups).unwrap_or(Term::constant(1_i64))
    }

    fn may_skip_rows(&self, aggregate: &Aggregate) -> bool {
        let is_optional =
            |node: NodeId| self.nodes[node].guard.is_some() && self.nodes[node].scope != aggregate.within;
        self.nodes.around(aggregate.over).any(is_optional)
            || aggregate.term.walk().iter().any(|term| match term {
                Term::Value(reference) => is_optional(reference.node) || !reference.indices.is_empty(),
                _ => false,
            })
    }

    /// Narrows the names of a term, which can come to `span`, so that it lies in the target.
    fn narrow(&mut self, term: &Term, span: Interval, target: Interval) -> Result<(), Infeasible> {
        let target = span.meet(target).ok_or(Infeasible)?;
        if target == span {
            return Ok(());
        }
        match term {
            Term::Value(reference) if reference.indices.is_empty() => {
                self.domains[reference.node] = target;
                self.has_narrowed = true;
            }
            Term::Unary(function, operand) => {
                if let Some(span) = self.span(operand) {
                    self.narrow(operand, span, inverse::of_unary(*function, span, target)?)?;
                }
            }
            Term::Binary(operator, sides) => {
                if let Some((left, right)) = self.span(&sides[0]).zip(self.span(&sides[1])) {
                    let [left_target, right_target] = inverse::of_binary(*operator, [left, right], target)?;
                    self.narrow(&sides[0], left, left_target)?;
                    // The left side may have narrowed a name that both share.
                    self.require(&sides[1], right_target)?;
                }
            }
            Term::Aggregate(aggregate) => match &mut self.total {
                Some((sought, domain)) if **sought == **aggregate => {
                    (*domain, self.has_narrowed) = (target, true)
                }
                _ => self.narrow_aggregate(aggregate, target)?,
            },
            Term::Constant(_) | Term::Value(_) | Term::Position(_) | Term::Order(_) => {}
        }
        Ok(())
    }

    /// Narrows how many rows there are, and what any one of them may hold. Sharing out a sum is left to `totals`.
    fn narrow_aggregate(&mut self, aggregate: &Aggregate, target: Interval) -> Result<(), Infeasible> {
        let (rows, within) = (self.row_count(aggregate), Some(aggregate.within));
        let (Some(mut each), Some(count)) =
            (self.span_under(&aggregate.term, within), self.span_under(&rows, within))
        else {
            return Ok(());
        };
        if self.may_skip_rows(aggregate) {
            each = each.join(Interval::FALSE);
        }
        let one_row = match aggregate.fold {
            Fold::Min => Interval::at_least(target.low),
            Fold::Max => Interval::at_most(target.high),
            Fold::Sum => {
                let others =
                    Interval::whole(count.low.max(Number::ONE) - Number::ONE, count.high - Number::ONE);
                // Groups may differ in length, so one of them is bounded only where there is no other.
                if self.nodes.encloses(self.scope(), aggregate.within) {
                    self.require(&rows, rows_for(target, each))?;
                }
                target.binary(Operator::Subtract, others.binary(Operator::Multiply, each))
            }
        };
        if self.has_rows(aggregate.over) { self.require(&aggregate.term, one_row) } else { Ok(()) }
    }

    /// The sequence in whose rows the unknown lies.
    fn scope(&self) -> NodeId {
        self.total.map_or(self.nodes[self.subject].scope, |(aggregate, _)| aggregate.within)
    }

    fn is_fixed(&self, sequence: NodeId) -> bool {
        self.nodes.encloses(sequence, self.fixed)
    }

    fn is_settled(&self, term: &Term) -> bool {
        let is_drawn = |node: NodeId| self.is_drawn[node];
        term.nodes().into_iter().all(is_drawn)
    }

    /// Whether the cursor stands on the rows from which a comparison of texts starts.
    fn sees_all_of(&self, term: &Term) -> bool {
        let Term::Order(texts) = term else { return true };
        texts.iter().filter_map(|text| text.reference()).all(|text| self.is_fixed(self.nodes.base_of(text)))
    }

    /// Whether the sequence surely has rows here. A condition on rows that may not exist asks nothing yet.
    fn has_rows(&self, sequence: NodeId) -> bool {
        self.nodes.encloses(sequence, self.scope())
            || self.has_rows(self.nodes[sequence].scope)
                && self.span(&Term::value(sequence)).is_some_and(|length| length.low >= Number::ONE)
    }

    /// Whether the node's branch is surely taken.
    fn is_in_branch(&self, node: NodeId) -> bool {
        let Some(guard) = self.nodes[node].guard else { return true };
        let scope = self.nodes[node].scope;
        if self.is_drawn[guard.selector] && self.is_fixed(scope) {
            return self.cursor.is_in_branch(node, self.cursor.row(scope));
        }
        let mut own = self.nodes.around(self.subject).filter_map(|outer| self.nodes[outer].guard);
        let taken = self.domains[guard.selector].as_point().map(Number::floor);
        own.any(|own| own.selector == guard.selector && own.branches & !guard.branches == 0)
            || taken.is_some_and(|taken| (0..64).contains(&taken) && guard.branches >> taken & 1 == 1)
                && self.is_in_branch(guard.selector)
    }
}

/// How many terms, each in some interval, can add up to a sum in the target.
fn rows_for(target: Interval, each: Interval) -> Interval {
    if each.low <= Number::ZERO && each.high > Number::ZERO && target.low > Number::ZERO {
        return Interval::at_least(target.over(Interval::point(each.high), true).low);
    }
    // The mean of integers need not be one.
    target.over(Interval { is_whole: false, ..each }, true)
}

/// Which row is meant depends on something that is not drawn yet.
struct Unsettled;
