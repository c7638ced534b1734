//! The keys of `params`, each as a kind on the node that it speaks of.

use super::SchemaBuilder;
use crate::schema::error::{Mistake, Origin};
use crate::schema::expr::{Number, Term, Unresolved};
use crate::schema::kinds::{
    Alphabet, Bounded, Decimals, Distinct, Grid, Listed, MAX_DECIMALS, Pattern, RangeSubject, Scalar, Sorted,
    Tuples,
};
use crate::schema::node::{ExactCount, NodeForm, NodeId, ROOT, element_of};
use crate::schema::{Bounds, Constraint, Shape, Type, Value};

impl SchemaBuilder {
    pub(super) fn add_param(&mut self, name: &str, constraint: &Constraint) -> Result<(), Mistake> {
        let added = self.resolver(ROOT).field(name).and_then(|field| self.constrain(field, constraint));
        added.map_err(|error| Mistake::unresolved(Origin::Param(name.to_owned()), 0, "", error))
    }

    fn constrain(&mut self, node: NodeId, constraint: &Constraint) -> Result<(), Unresolved> {
        self.refuse_misplaced_keys(node, constraint)?;
        if let Some(decimals) = constraint.decimals {
            if decimals > MAX_DECIMALS {
                return Err(unfit(format!("a number has at most {MAX_DECIMALS} `decimals`")));
            }
            self.nodes[node].form = NodeForm::Scalar(Scalar::Real { decimals: Some(decimals) });
            if !self.is_text {
                self.kinds.push(Box::new(Decimals { node, most: decimals }));
            }
        }
        if let Some(bounds) = &constraint.range {
            self.bound(node, RangeSubject::Value, bounds)?;
        }
        if let Some(bounds) = &constraint.length {
            self.bound(node, RangeSubject::Length, bounds)?;
        }
        if let Some(chars) = &constraint.chars {
            self.refuse_white_space(node, "chars", chars.as_slice().iter().copied())?;
            self.kinds.push(Box::new(Alphabet { node: self.nodes.leaf(node), chars: chars.clone() }));
        }
        if let Some(values) = &constraint.one_of {
            self.list(node, values)?;
        }
        if let Some(pattern) = &constraint.pattern {
            self.kinds
                .push(Box::new(Pattern::new(node, pattern, |c| self.may_stand(c, node)).map_err(unfit)?));
        }
        for (counted, bounds) in &constraint.counts {
            self.bound(node, RangeSubject::Occurrences(*counted), bounds)?;
        }
        if let Some(order) = constraint.sorted {
            self.kinds.push(Box::new(Sorted { tuples: Tuples::elements_of(node), order }));
        }
        if constraint.distinct {
            self.kinds.push(Box::new(Distinct(Tuples::elements_of(node))));
        }
        if let Some((shape, row)) = constraint.grid_shape().zip(self.row_of_grid(node)) {
            self.shape(row, shape, constraint.diagonal.as_ref())?;
        }
        match &constraint.each {
            Some(each) => self.constrain(element_of(node), each),
            None => Ok(()),
        }
    }

    fn refuse_misplaced_keys(&self, node: NodeId, constraint: &Constraint) -> Result<(), Unresolved> {
        let form = self.nodes[node].form;
        let is_number = matches!(form, NodeForm::Scalar(Scalar::Integer { .. } | Scalar::Real { .. }));
        let is_sequence = self.nodes[node].is_sequence();
        let holds_characters = self.nodes[self.nodes.leaf(node)].is_character();
        let is_grid = self.row_of_grid(node).is_some();
        // The elements of a row of columns have no one type, and those of a tree no order of their own.
        let is_rows = form == NodeForm::Repeat;
        let is_listable =
            !is_rows && self.nodes.levels(node).all(|level| self.nodes.depths_of(level).is_none());
        let keys = [
            ("columns", !constraint.columns.is_empty(), is_rows),
            ("one_of", constraint.one_of.is_some(), is_listable),
            ("range", constraint.range.is_some(), is_number),
            (
                "decimals",
                constraint.decimals.is_some(),
                matches!(form, NodeForm::Scalar(Scalar::Real { .. })),
            ),
            ("length", constraint.length.is_some(), is_sequence),
            ("chars", constraint.chars.is_some(), holds_characters),
            ("pattern", constraint.pattern.is_some(), matches!(form, NodeForm::Text { .. })),
            ("line", constraint.line, form == NodeForm::Text { is_line: true }),
            ("counts", !constraint.counts.is_empty(), holds_characters && is_sequence),
            ("distinct", constraint.distinct, is_sequence && !is_rows),
            ("sorted", constraint.sorted.is_some(), is_sequence && !is_rows),
            ("shape", constraint.shape.is_some(), is_grid),
            ("diagonal", constraint.diagonal.is_some(), is_grid),
            ("each", constraint.each.is_some(), form == NodeForm::Array),
        ];
        let Some((key, ..)) = keys.into_iter().find(|(_, is_given, applies)| *is_given && !applies) else {
            return Ok(());
        };
        let mend = match key {
            "range" | "decimals" | "pattern" if form == NodeForm::Array => {
                format!("; use `each = {{ {key} = … }}`")
            }
            "distinct" | "sorted" if self.is_text => {
                format!("; use the rule `{key}({})`", self.nodes[node].name)
            }
            "columns" => "; it is for a parameter that is an array of arrays".to_owned(),
            _ if is_rows => "; say it of their names, in `params` or `rules`".to_owned(),
            "line" => "; it is for text that ends a line of a `format`".to_owned(),
            _ => String::new(),
        };
        let what = match form {
            NodeForm::Repeat => "rows of named values".to_owned(),
            _ if !self.is_text => format!("`{}`", self.type_of(node)),
            NodeForm::Scalar(scalar) => scalar.noun(),
            NodeForm::Text { .. } => "text".to_owned(),
            NodeForm::Array => "an array".to_owned(),
        };
        Err(unfit(format!("`{key}` does not apply to {what}{mend}")))
    }

    pub(super) fn bound(
        &mut self,
        node: NodeId,
        measure: RangeSubject,
        bounds: &Bounds,
    ) -> Result<(), Unresolved> {
        let range = Bounded::new(node, measure, bounds, self.resolver(self.nodes[node].scope))?;
        let node = &mut self.nodes[node];
        match (measure, range.low()) {
            (RangeSubject::Value, Term::Constant(low)) if node.first_label.is_none() => {
                node.first_label = low.whole().and_then(|low| low.try_into().ok());
            }
            (RangeSubject::Length, low) if bounds.low == bounds.high && node.count.is_none() => {
                node.count = Some(ExactCount { term: low.clone(), text: bounds.low.to_string() });
            }
            _ => {}
        }
        self.kinds.push(Box::new(range));
        Ok(())
    }

    fn list(&mut self, node: NodeId, values: &[Value]) -> Result<(), Unresolved> {
        if values.is_empty() {
            return Err(unfit("`one_of` needs at least one value"));
        }
        let ty = self.type_of(node);
        let values: Vec<_> =
            values.iter().map(|value| value.clone().coerce(&ty)).collect::<Result<_, _>>().map_err(unfit)?;
        for value in &values {
            if let Value::Str(text) = value {
                self.refuse_white_space(node, "one_of", text.chars())?;
            }
        }
        self.kinds.push(Box::new(Listed { node, values }));
        Ok(())
    }

    fn shape(&mut self, row: NodeId, shape: Shape, diagonal: Option<&Value>) -> Result<(), Unresolved> {
        let cell = self.type_of(element_of(row));
        let diagonal = diagonal.map(|value| value.clone().coerce(&cell)).transpose().map_err(unfit)?;
        if shape >= Shape::Square && self.nodes[row].count.is_none() {
            let height = Term::value(self.nodes[row].scope);
            self.nodes[row].count = Some(ExactCount { term: height, text: "the number of rows".into() });
        }
        self.kinds.push(Box::new(Grid { row, shape, diagonal }));
        Ok(())
    }

    /// In an array of sequences, its element. In a format, a sequence within a `repeat` is itself a row.
    fn row_of_grid(&self, node: NodeId) -> Option<NodeId> {
        let this = &self.nodes[node];
        if this.form == NodeForm::Array && self.nodes[element_of(node)].is_sequence() {
            return Some(element_of(node));
        }
        let is_in_repeat = this.scope != ROOT && self.nodes[this.scope].form == NodeForm::Repeat;
        if this.is_sequence() && is_in_repeat && this.guard.is_none() { Some(node) } else { None }
    }

    /// A token cannot hold white space, nor a line its own end.
    fn may_stand(&self, c: char, node: NodeId) -> bool {
        let is_line = self.nodes[self.nodes.innermost_element(node)].form == NodeForm::Text { is_line: true };
        !self.is_text || !matches!(c, '\n' | '\r') && (is_line || !matches!(c, ' ' | '\t'..='\r'))
    }

    fn refuse_white_space(
        &self,
        node: NodeId,
        key: &str,
        mut chars: impl Iterator<Item = char>,
    ) -> Result<(), Unresolved> {
        match chars.find(|c| !self.may_stand(*c, node)) {
            Some(' ' | '\t') => {
                Err(unfit(format!("`{key}` has a space, which no token holds; add `line = true`")))
            }
            Some(_) => Err(unfit(format!("`{key}` has a line break, which no text of a format holds"))),
            None => Ok(()),
        }
    }

    /// An empty token could not be read back, unless its exact `length` says that it is empty.
    pub(super) fn forbid_empty_tokens(&mut self) {
        let some = Bounds::between(Number::ONE, Number::INFINITY);
        for node in self.nodes.ids() {
            if self.is_text
                && self.nodes[node].form == (NodeForm::Text { is_line: false })
                && self.nodes[node].count.is_none()
            {
                self.bound(node, RangeSubject::Length, &some).expect("constants name nothing");
            }
        }
    }

    fn type_of(&self, node: NodeId) -> Type {
        match self.nodes[node].form {
            NodeForm::Scalar(Scalar::Integer { is_short: true }) => Type::Int,
            NodeForm::Scalar(Scalar::Integer { is_short: false }) => Type::Long,
            NodeForm::Scalar(Scalar::Real { .. }) => Type::Double,
            NodeForm::Scalar(Scalar::Character) => Type::Char,
            NodeForm::Scalar(Scalar::Boolean) => Type::Boolean,
            NodeForm::Text { .. } => Type::String,
            NodeForm::Array if self.nodes.depths_of(node).is_some() => Type::TreeNode,
            NodeForm::Array | NodeForm::Repeat => self.type_of(element_of(node)).array(),
        }
    }
}

fn unfit(message: impl Into<String>) -> Unresolved {
    Unresolved::new("", message)
}
