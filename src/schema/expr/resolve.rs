//! Turns the names of a formula into nodes, for one place in a description.
//!
//! That place is the formula's *home*: a sequence, for each row of which the formula has a value. A bound's home is
//! where its subject stands. A rule's home is the innermost sequence that holds its names.

use std::collections::BTreeMap;

use super::{Aggregate, Expr, Fold, Number, Operator, Reference, Term, TextTerm, UnaryOperator};
use crate::schema::CALL;
use crate::schema::node::{NodeForm, NodeId, Nodes, ROOT, element_of};

const FUNCTIONS: [&str; 9] = ["abs", "count", "gcd", "len", "max", "min", "prime", "sum", "total"];

/// What the names of a description stand for.
#[derive(Debug, Default)]
pub struct Names {
    pub fields: BTreeMap<String, NodeId>,
    /// The `j` of `repeat j in n`, with its repeat.
    pub rounds: BTreeMap<String, NodeId>,
    /// What `call` may be, where the input is a sequence of calls.
    pub methods: Vec<String>,
}

/// A part of a formula that means nothing where it stands.
#[derive(Debug)]
pub struct Unresolved {
    /// The word to point at.
    pub word: String,
    pub message: String,
    /// The words that may have been meant.
    pub known: Vec<String>,
}

impl Unresolved {
    pub fn new(word: &str, message: impl Into<String>) -> Self {
        Self { word: word.to_owned(), message: message.into(), known: Vec::new() }
    }
}

/// What a part of a formula stands for.
#[derive(Debug, Clone)]
pub enum Operand {
    Number(Term),
    Text(TextTerm),
}

#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub nodes: &'a Nodes,
    names: &'a Names,
    pub home: NodeId,
    /// The sequence in which `i` is the position.
    counted: NodeId,
    /// Whether an array's name stands for each of its elements, as it does in a rule.
    spreads_arrays: bool,
    is_in_aggregate: bool,
}

impl<'a> Resolver<'a> {
    /// For a count or a bound of something that stands in this sequence.
    pub fn at(nodes: &'a Nodes, names: &'a Names, home: NodeId) -> Self {
        Self { nodes, names, home, counted: home, spreads_arrays: false, is_in_aggregate: false }
    }

    pub fn moved_to(self, home: NodeId) -> Self {
        Self::at(self.nodes, self.names, home)
    }

    /// For a formula that finds its own home.
    pub fn for_rule(self, expr: &Expr) -> Result<Self, Unresolved> {
        let (mut home, mut indexed) = (ROOT, None);
        self.survey(expr, &mut home, &mut indexed)?;
        // In `a[i] < a[i + 1]`, nothing but `i` says what the rule runs over.
        if let Some(indexed) = indexed.filter(|indexed| self.nodes.encloses(home, *indexed)) {
            home = indexed;
        }
        let counted = indexed.filter(|indexed| self.nodes.encloses(*indexed, home)).unwrap_or(home);
        Ok(Self { home, counted, spreads_arrays: true, ..self })
    }

    /// Finds the deepest sequence that the formula's names stand in, and the first that it indexes by `i`.
    fn survey(&self, expr: &Expr, home: &mut NodeId, indexed: &mut Option<NodeId>) -> Result<(), Unresolved> {
        let sequence = match expr {
            Expr::Param(name) if self.is_position(name) => {
                self.names.rounds.get(name).copied().unwrap_or(ROOT)
            }
            Expr::Param(name) => self.nodes[self.nodes.innermost_element(self.field(name)?)].scope,
            Expr::Length(name) => self.nodes[self.measured(name)?].scope,
            Expr::Element(name) => return self.survey(&indexed_by_i(name), home, indexed),
            Expr::Indexed(name, indices) => {
                let (_, sequences) = self.indexed_sequences(name, indices.len())?;
                if let Some(at) = indices.iter().position(|index| self.mentions_i(index)) {
                    indexed.get_or_insert(sequences[at]);
                }
                self.nodes[sequences[0]].scope
            }
            Expr::Call(name, args) if let Some(aggregate) = self.aggregate(name, args)? => {
                *home = self.nodes.deeper(*home, aggregate.within);
                return Ok(());
            }
            Expr::Number(_) | Expr::Text(_) | Expr::Call(..) | Expr::Binary(..) => ROOT,
        };
        *home = self.nodes.deeper(*home, sequence);
        expr.parts().iter().try_for_each(|part| self.survey(part, home, indexed))
    }

    pub fn number(&self, expr: &Expr) -> Result<Term, Unresolved> {
        match self.operand(expr)? {
            Operand::Number(term) => Ok(term),
            Operand::Text(_) => {
                Err(Unresolved::new(&first_word(expr), format!("`{expr}` is text, not a number")))
            }
        }
    }

    pub fn operand(&self, expr: &Expr) -> Result<Operand, Unresolved> {
        let term = match expr {
            Expr::Number(number) => Term::Constant(*number),
            Expr::Text(text) => return Ok(Operand::Text(TextTerm::Literal(text.clone()))),
            Expr::Param(name) if self.is_position(name) => self.position(name)?,
            Expr::Param(_) | Expr::Element(_) | Expr::Indexed(..) => {
                let reference = self.reference(expr)?;
                match self.nodes[reference.node].form {
                    NodeForm::Scalar(_) => Term::Value(reference),
                    NodeForm::Text { .. } => return Ok(Operand::Text(TextTerm::Value(reference))),
                    NodeForm::Array | NodeForm::Repeat => {
                        return Err(Unresolved::new(
                            &first_word(expr),
                            format!("`{expr}` is an array, not a number"),
                        ));
                    }
                }
            }
            Expr::Length(name) => self.length(self.visible(name, self.measured(name)?, Vec::new())?, expr)?,
            Expr::Call(name, args) => self.call(name, args)?,
            Expr::Binary(operator, sides) if operator.is_comparison() => self.comparison(*operator, sides)?,
            Expr::Binary(operator, sides) => {
                Term::binary(*operator, self.number(&sides[0])?, self.number(&sides[1])?)
            }
        };
        Ok(Operand::Number(term))
    }

    fn comparison(&self, operator: Operator, sides: &[Expr; 2]) -> Result<Term, Unresolved> {
        let (left, right) = (self.operand(&sides[0])?, self.operand(&sides[1])?);
        if let (Operand::Text(left), Operand::Text(right)) = (&left, &right) {
            let order = Term::Order(Box::new([left.clone(), right.clone()]));
            return Ok(Term::binary(operator, order, Term::Constant(Number::ZERO)));
        }
        let is_character = |operand: &Operand| matches!(operand, Operand::Number(Term::Value(value)) if self.nodes[value.node].is_character());
        let number = |expr: &Expr, other: &Operand| match expr {
            Expr::Text(text)
                if is_character(other)
                    && let Ok(c) = text.parse::<char>() =>
            {
                Ok(Term::constant(c as i64))
            }
            Expr::Text(text) if self.is_call(other) => self.method(text),
            _ => self.number(expr),
        };
        match (&left, &right) {
            (Operand::Number(left), Operand::Number(right)) => {
                Ok(Term::binary(operator, left.clone(), right.clone()))
            }
            _ => Ok(Term::binary(operator, number(&sides[0], &right)?, number(&sides[1], &left)?)),
        }
    }

    fn is_call(&self, operand: &Operand) -> bool {
        let is_selector =
            matches!(operand, Operand::Number(Term::Value(value)) if self.nodes[value.node].name == CALL);
        is_selector && !self.names.methods.is_empty()
    }

    /// What `call` holds where this method is called.
    fn method(&self, name: &str) -> Result<Term, Unresolved> {
        match self.names.methods.iter().position(|method| method == name) {
            Some(position) => Ok(Term::constant(position + 1)),
            None => Err(Unresolved {
                known: self.names.methods.clone(),
                ..Unresolved::new(name, format!("unknown method `{name}`"))
            }),
        }
    }

    fn call(&self, name: &str, args: &[Expr]) -> Result<Term, Unresolved> {
        if let Some(aggregate) = self.aggregate(name, args)? {
            if !self.nodes.encloses(aggregate.within, self.home) {
                return Err(Unresolved::new(
                    name,
                    format!("this `{name}` has a value for each round of another `repeat`"),
                ));
            }
            return Ok(Term::Aggregate(Box::new(aggregate)));
        }
        let function = match (name, args) {
            ("abs", [_]) => UnaryOperator::Abs,
            ("not", [_]) => UnaryOperator::Not,
            ("prime", [_]) => UnaryOperator::Prime,
            ("len", [measured @ (Expr::Element(_) | Expr::Indexed(..))]) => {
                return self.length(self.reference(measured)?, measured);
            }
            _ if FUNCTIONS.contains(&name) => {
                return Err(Unresolved::new(name, format!("`{name}` does not take these arguments")));
            }
            _ => {
                let known = FUNCTIONS.map(String::from).to_vec();
                return Err(Unresolved {
                    known,
                    ..Unresolved::new(name, format!("unknown function `{name}`"))
                });
            }
        };
        Ok(Term::Unary(function, Box::new(self.number(&args[0])?)))
    }

    /// `None` for a function that is no aggregate.
    fn aggregate(&self, name: &str, args: &[Expr]) -> Result<Option<Aggregate>, Unresolved> {
        let (fold, first) = match (name, args) {
            ("sum" | "total" | "count", [first]) | ("count", [first, _]) => (Fold::Sum, first),
            ("min", [first]) => (Fold::Min, first),
            ("max", [first]) => (Fold::Max, first),
            _ => return Ok(None),
        };
        let inner = Self { is_in_aggregate: true, ..*self }.for_rule(first)?;
        let mut over = inner.home;
        let mut within = self.nodes[self.nodes.field_of(over)].scope;
        let term = match (name, args) {
            ("count", [Expr::Param(counted), Expr::Text(text)])
                if let Ok(c) = text.parse::<char>()
                    && let Operand::Text(TextTerm::Value(whole)) =
                        inner.operand(&Expr::Param(counted.clone()))? =>
            {
                over = whole.node;
                Term::binary(Operator::Equal, Term::value(element_of(over)), Term::constant(c as i64))
            }
            ("count", [counted, wanted]) => {
                inner.comparison(Operator::Equal, &[counted.clone(), wanted.clone()])?
            }
            ("count", [Expr::Param(counted)]) => {
                self.nodes.presence(self.nodes.innermost_element(self.field(counted)?))
            }
            ("count", [condition]) if !condition.is_condition() => {
                return Err(Unresolved::new(
                    name,
                    "`count` takes a name, a condition, or a name and a value",
                ));
            }
            _ => inner.number(first)?,
        };
        if name == "total" {
            within = ROOT;
        }
        Ok(Some(match term {
            Term::Aggregate(sums) if fold == Fold::Sum && sums.fold == Fold::Sum && sums.within == over => {
                Aggregate { within, ..*sums }
            }
            term => Aggregate { fold, term, over, within },
        }))
    }

    fn length(&self, reference: Reference, expr: &Expr) -> Result<Term, Unresolved> {
        match self.nodes[reference.node].form {
            NodeForm::Scalar(_) => {
                Err(Unresolved::new(&first_word(expr), format!("`{}` has no length", first_word(expr))))
            }
            _ => Ok(Term::Value(reference)),
        }
    }

    /// What `len(name)` measures. In `sum(len(words))` that is each word.
    fn measured(&self, name: &str) -> Result<NodeId, Unresolved> {
        let field = self.field(name)?;
        let element = self.nodes.innermost_element(field);
        let is_text = matches!(self.nodes[element].form, NodeForm::Text { .. });
        Ok(if self.is_in_aggregate && is_text { element } else { field })
    }

    fn reference(&self, expr: &Expr) -> Result<Reference, Unresolved> {
        match expr {
            Expr::Element(name) => self.reference(&indexed_by_i(name)),
            Expr::Indexed(name, indices) => {
                let (node, sequences) = self.indexed_sequences(name, indices.len())?;
                let mut terms: Vec<_> =
                    indices.iter().map(|index| self.number(index)).collect::<Result<_, _>>()?;
                // An index that is the current position says nothing.
                let is_current = |(term, sequence): &(&Term, NodeId)| **term == Term::Position(*sequence);
                let current = terms.iter().zip(sequences).take_while(is_current).count();
                terms.drain(..current);
                self.visible(name, node, terms)
            }
            _ => {
                let name = first_word(expr);
                let field = self.field(&name)?;
                let node = if self.spreads_arrays { self.nodes.innermost_element(field) } else { field };
                self.visible(&name, node, Vec::new())
            }
        }
    }

    /// The reference, if it has one value for each row of the home.
    fn visible(&self, name: &str, node: NodeId, indices: Vec<Term>) -> Result<Reference, Unresolved> {
        let reference = Reference { node, indices };
        let base = self.nodes.base_of(&reference);
        if self.nodes.encloses(base, self.home) {
            return Ok(reference);
        }
        if self.spreads_arrays && reference.indices.is_empty() && self.nodes.are_parallel(base, self.counted)
        {
            return Ok(Reference { node, indices: vec![Term::Position(self.counted)] });
        }
        let message =
            format!("`{name}` has many values here; pick one with `{name}[…]`, or use `max({name})`");
        Err(Unresolved::new(name, message))
    }

    /// What so many indices reach, and the sequences that they index, the outermost first.
    ///
    /// Indices go into the value itself. Any more than it has room for pick the rounds of the repeats around it.
    fn indexed_sequences(&self, name: &str, count: usize) -> Result<(NodeId, Vec<NodeId>), Unresolved> {
        let node = self.nodes.levels(self.field(name)?).take(count + 1).last().unwrap_or(ROOT);
        let around = self.nodes.around(self.nodes[node].scope).filter(|sequence| *sequence != ROOT);
        let mut sequences: Vec<_> = around.take(count).collect();
        if sequences.len() < count {
            return Err(Unresolved::new(name, format!("`{name}` has too many indices")));
        }
        sequences.reverse();
        Ok((node, sequences))
    }

    pub fn field(&self, name: &str) -> Result<NodeId, Unresolved> {
        self.names.fields.get(name).copied().ok_or_else(|| Unresolved {
            known: self.names.fields.keys().cloned().collect(),
            ..Unresolved::new(name, format!("unknown name `{name}`"))
        })
    }

    fn is_position(&self, name: &str) -> bool {
        !self.names.fields.contains_key(name) && (name == "i" || self.names.rounds.contains_key(name))
    }

    fn mentions_i(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Param(name) => {
                name == "i" && self.is_position(name) && !self.names.rounds.contains_key(name)
            }
            _ => expr.parts().iter().any(|part| self.mentions_i(part)),
        }
    }

    fn position(&self, name: &str) -> Result<Term, Unresolved> {
        let sequence = self.names.rounds.get(name).copied().unwrap_or(self.counted);
        if sequence == ROOT || !self.nodes.encloses(sequence, self.home) {
            return Err(Unresolved::new(
                name,
                format!("`{name}` has a value only within an array or its `repeat`"),
            ));
        }
        Ok(Term::Position(sequence))
    }
}

impl Expr {
    /// Whether it is true or false, and not some number.
    pub fn is_condition(&self) -> bool {
        match self {
            Self::Binary(operator, _) => operator.is_logical(),
            Self::Call(name, _) => name == "not" || name == "prime",
            _ => false,
        }
    }
}

fn indexed_by_i(name: &str) -> Expr {
    Expr::Indexed(name.to_owned(), vec![Expr::Param("i".into())])
}

fn first_word(expr: &Expr) -> String {
    match expr {
        Expr::Param(word) | Expr::Length(word) | Expr::Element(word) | Expr::Text(word) => word.clone(),
        Expr::Indexed(word, _) | Expr::Call(word, _) => word.clone(),
        Expr::Number(_) | Expr::Binary(..) => String::new(),
    }
}
