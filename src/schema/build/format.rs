//! The nodes of a format, and the steps by which its text is read and written.
//!
//! The branches of an `either` add no depth: their names stand in the sequence around it, guarded by a node that
//! holds the number of the branch. That is how branches can share a name, and `sum(k)` can run over all of them.

use super::SchemaBuilder;
use crate::schema::codec::{Branch, FormatStep, LineItem};
use crate::schema::error::{Mistake, Origin};
use crate::schema::expr::{Expr, Number, Operator, Term};
use crate::schema::format::{self, FormatStatement, Formula, LineEntry, Word, mistake};
use crate::schema::kinds::{FilledRounds, FormulaRule, RangeSubject, Scalar};
use crate::schema::node::{Guard, NodeForm, NodeId, ROOT};
use crate::schema::{Bounds, Constraint, Constraints, Value};

const MAX_NODES: usize = 256;
/// A guard has a bit for each.
const MAX_BRANCHES: usize = 63;

pub(super) fn lay_out(
    builder: &mut SchemaBuilder,
    text: &str,
    params: &[Constraints],
) -> Result<Vec<FormatStep>, Mistake> {
    let params = params.iter().cloned().fold(Constraints::default(), Constraints::or);
    FormatBuilder { builder, params }.block(
        &format::parse(text)?,
        StatementSite { scope: ROOT, guard: None },
        true,
    )
}

struct FormatBuilder<'a> {
    builder: &'a mut SchemaBuilder,
    /// These say which names are text, and which are real numbers.
    params: Constraints,
}

/// Where a statement stands.
#[derive(Clone, Copy)]
struct StatementSite {
    scope: NodeId,
    guard: Option<Guard>,
}

impl FormatBuilder<'_> {
    fn block(
        &mut self,
        statements: &[FormatStatement],
        site: StatementSite,
        ends_input: bool,
    ) -> Result<Vec<FormatStep>, Mistake> {
        let mut steps = Vec::new();
        for (position, statement) in statements.iter().enumerate() {
            let next = statements.get(position + 1);
            steps.push(match statement {
                FormatStatement::Line(entries) => self.line(entries, site)?,
                FormatStatement::Repeat { keyword, round, count, body } => {
                    let until = match count {
                        Some(_) => Vec::new(),
                        None => terminator(keyword, next, ends_input)?,
                    };
                    let name =
                        count.as_ref().map_or("repeat".into(), |count| format!("repeat {}", count.expr));
                    let node = self.add(&name, NodeForm::Repeat, keyword, site)?;
                    if let Some(count) = count {
                        self.count(node, count)?;
                    }
                    self.repeat(keyword, node, round.as_ref(), body, until)?
                }
                FormatStatement::Either { keyword, name, branches } => {
                    self.either(keyword, name.as_ref(), branches, site, ends_input && next.is_none())?
                }
            });
        }
        Ok(steps)
    }

    fn line(&mut self, entries: &[LineEntry], site: StatementSite) -> Result<FormatStep, Mistake> {
        let mut items = Vec::new();
        for (position, entry) in entries.iter().enumerate() {
            items.push(match entry {
                LineEntry::Literal(literal) => LineItem::Literal(literal.text.to_owned()),
                LineEntry::Field { name, count } => {
                    let node = self.field(name, count.as_ref(), site)?;
                    if self.builder.nodes[node].form == (NodeForm::Text { is_line: true })
                        && position + 1 < entries.len()
                    {
                        return Err(mistake(
                            &name.span,
                            format!("`{}` takes the rest of its line, so it must stand last", name.text),
                        ));
                    }
                    LineItem::Field(node)
                }
            });
        }
        Ok(FormatStep::Line(items))
    }

    fn field(
        &mut self,
        name: &Word,
        count: Option<&Formula>,
        site: StatementSite,
    ) -> Result<NodeId, Mistake> {
        if let Some(shared) = self.share(name, count, site)? {
            return Ok(shared);
        }
        let constraint = self.params.0.get(name.text).cloned().unwrap_or_default();
        let form = if count.is_some() { NodeForm::Array } else { form_of(&constraint) };
        let node = self.add(name.text, form, name, site)?;
        let nodes = &mut self.builder.nodes;
        let innermost = if form == NodeForm::Array {
            nodes.add(name.text, element_form(&constraint), node)
        } else {
            node
        };
        if nodes[innermost].is_sequence() {
            nodes.add(name.text, NodeForm::Scalar(Scalar::Character), innermost);
        }
        if let Some(count) = count {
            self.count(node, count)?;
        }
        self.declare(name)?;
        self.builder.names.fields.insert(name.text.to_owned(), node);
        Ok(node)
    }

    /// The node of this name in an earlier branch of the same `either`, now in this branch too.
    fn share(
        &mut self,
        name: &Word,
        count: Option<&Formula>,
        site: StatementSite,
    ) -> Result<Option<NodeId>, Mistake> {
        let Some(&node) = self.builder.names.fields.get(name.text) else { return Ok(None) };
        let earlier = &mut self.builder.nodes[node];
        let (Some(theirs), Some(ours)) = (&mut earlier.guard, site.guard) else { return Ok(None) };
        if theirs.selector != ours.selector || theirs.branches & ours.branches != 0 {
            return Ok(None);
        }
        theirs.branches |= ours.branches;
        if earlier.count.as_ref().map(|count| count.text.clone()) != count.map(|count| count.expr.to_string())
        {
            return Err(mistake(
                &name.span,
                format!("`{}` has another count in an earlier branch", name.text),
            ));
        }
        Ok(Some(node))
    }

    fn declare(&self, name: &Word) -> Result<(), Mistake> {
        let names = &self.builder.names;
        if names.fields.contains_key(name.text) || names.rounds.contains_key(name.text) {
            let twice = mistake(&name.span, format!("`{}` stands twice", name.text));
            return Err(twice.help("only the branches of one `either` may share a name"));
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: &str,
        form: NodeForm,
        word: &Word,
        site: StatementSite,
    ) -> Result<NodeId, Mistake> {
        let nodes = &mut self.builder.nodes;
        if nodes.len() > MAX_NODES {
            return Err(mistake(
                &word.span,
                format!("a format has at most {MAX_NODES} values, arrays and blocks"),
            ));
        }
        let node = nodes.add(name, form, site.scope);
        nodes[node].guard = site.guard;
        Ok(node)
    }

    /// A count can name only what has been read by then.
    fn count(&mut self, node: NodeId, Formula { source, expr }: &Formula) -> Result<(), Mistake> {
        let exactly = Bounds { low: expr.clone(), high: expr.clone() };
        self.builder.bound(node, RangeSubject::Length, &exactly).map_err(|mut error| {
            if error.message.starts_with("unknown name") {
                error.message = format!("nothing before this is named `{}`", error.word);
            }
            Mistake::unresolved(Origin::Format, source.span.start, source.text, error)
        })?;
        let nodes = &self.builder.nodes;
        let is_sure = |named: NodeId| {
            nodes[named].guard.is_none_or(|needed| {
                let mut own = nodes.around(node).filter_map(|outer| nodes[outer].guard);
                // A branch of an inner `either` lies within a branch of the outer one.
                own.any(|own| {
                    let mut outward = std::iter::successors(Some(own), |guard| nodes[guard.selector].guard);
                    outward.any(|own| own.selector == needed.selector && own.branches & !needed.branches == 0)
                })
            })
        };
        let mut named =
            nodes[node].count.iter().flat_map(|count| count.term.walk()).filter_map(Term::as_node);
        let has_aggregate = nodes[node].count.iter().any(|count| !count.term.aggregates().is_empty());
        if !has_aggregate && !named.all(is_sure) {
            return Err(mistake(&source.span, "this count names a value that only some branches have"));
        }
        let is_unfinished = |term: &&Term| match term {
            Term::Aggregate(aggregate) => {
                let mut folded = nodes.around(aggregate.over).take_while(|outer| *outer != aggregate.within);
                folded.any(|outer| nodes.encloses(outer, node))
            }
            _ => false,
        };
        if nodes[node].count.iter().any(|count| count.term.walk().iter().any(is_unfinished)) {
            return Err(mistake(&source.span, "this count runs over a `repeat` that is still being read"));
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        keyword: &Word,
        node: NodeId,
        round: Option<&Word>,
        body: &[FormatStatement],
        until: Vec<String>,
    ) -> Result<FormatStep, Mistake> {
        if let Some(round) = round {
            self.declare(round)?;
            self.builder.names.rounds.insert(round.text.to_owned(), node);
        }
        let body = self.block(body, StatementSite { scope: node, guard: None }, false)?;
        if until.is_empty() {
            let written = self.written_sequences(node, &body);
            if self.builder.nodes[node].count.is_none() && !written.contains(&node) {
                self.builder.kinds.push(Box::new(FilledRounds { repeat: node, written }));
            }
            return Ok(FormatStep::Repeat { node, body, until });
        }
        match self.likeness(&body, &until) {
            Likeness::Never => {}
            Likeness::Unless(rule) => {
                if let Ok(rule) = FormulaRule::new(&rule.to_string(), &rule, self.builder.resolver(ROOT)) {
                    self.builder.kinds.push(Box::new(rule));
                }
            }
            Likeness::Unclear => {
                let unclear = format!(
                    "a round must start with one value for each in `{}`, to be told from that line",
                    until.join(" ")
                );
                return Err(mistake(&keyword.span, unclear));
            }
        }
        Ok(FormatStep::Repeat { node, body, until })
    }

    /// Of a repeat and the sequences in it, those whose every row is written as something.
    fn written_sequences(&self, repeat: NodeId, body: &[FormatStep]) -> Vec<NodeId> {
        let of_item = |item: &LineItem| match item {
            LineItem::Field(node) if self.builder.nodes[*node].form == NodeForm::Array => *node,
            _ => repeat,
        };
        let of_step = |step: &FormatStep| match step {
            FormatStep::Line(items) => items.iter().map(of_item).collect(),
            FormatStep::Repeat { node, body, .. } => self.written_sequences(*node, body),
            FormatStep::Either { .. } => vec![repeat],
        };
        body.iter().flat_map(of_step).collect()
    }

    /// Whether a round could be read as the line that ends its repeat.
    fn likeness(&self, round: &[FormatStep], until: &[String]) -> Likeness {
        if let Some(FormatStep::Either { branches, .. }) = round.first() {
            let marks: Vec<_> = until.iter().cloned().map(Some).collect();
            let all_differ = branches.iter().all(|branch| are_told_apart(&branch.marks, &marks));
            return if all_differ { Likeness::Never } else { Likeness::Unclear };
        }
        // Reading forgives white space, so the values may stand on several lines.
        let lines = round.iter().map_while(|step| match step {
            FormatStep::Line(items) => Some(items),
            _ => None,
        });
        let mut items = lines.flatten();
        let mut differences = Vec::new();
        for (position, literal) in until.iter().enumerate() {
            let node = match items.next() {
                Some(LineItem::Literal(own)) if own == literal => continue,
                Some(LineItem::Literal(_)) => return Likeness::Never,
                Some(LineItem::Field(node)) => &self.builder.nodes[*node],
                None => return Likeness::Unclear,
            };
            let differs = |value| Expr::binary(Operator::Unequal, Expr::Param(node.name.clone()), value);
            match node.form {
                NodeForm::Scalar(scalar) => match scalar.parse(literal.as_bytes()) {
                    Some(cell) => differences.push(differs(Expr::Number(scalar.number(cell)))),
                    None => return Likeness::Never,
                },
                NodeForm::Text { is_line: false } => differences.push(differs(Expr::Text(literal.clone()))),
                NodeForm::Text { is_line: true } => {
                    differences.push(differs(Expr::Text(until[position..].join(" "))));
                    break;
                }
                NodeForm::Array | NodeForm::Repeat => return Likeness::Unclear,
            }
        }
        let rule = differences.into_iter().reduce(|any, next| Expr::binary(Operator::Or, any, next));
        rule.map_or(Likeness::Unclear, Likeness::Unless)
    }

    fn either(
        &mut self,
        keyword: &Word,
        name: Option<&Word>,
        blocks: &[Vec<FormatStatement>],
        site: StatementSite,
        ends_input: bool,
    ) -> Result<FormatStep, Mistake> {
        if blocks.len() > MAX_BRANCHES {
            return Err(mistake(&keyword.span, format!("an `either` has at most {MAX_BRANCHES} branches")));
        }
        let selector =
            self.add(name.unwrap_or(keyword).text, NodeForm::Scalar(Scalar::LONG), keyword, site)?;
        if let Some(name) = name {
            self.declare(name)?;
            self.builder.names.fields.insert(name.text.to_owned(), selector);
        }
        let numbers = Bounds::between(Number::ONE, blocks.len());
        self.builder.bound(selector, RangeSubject::Value, &numbers).expect("constants name nothing");
        let mut branches: Vec<Branch> = Vec::new();
        for (block, number) in blocks.iter().zip(1..) {
            let guard = Some(Guard { selector, branches: 1 << number });
            let steps = self.block(block, StatementSite { guard, ..site }, ends_input)?;
            let marks = self.marks(&steps);
            if let Some(other) = branches.iter().position(|other| !are_told_apart(&other.marks, &marks)) {
                let alike = mistake(
                    &keyword.span,
                    format!("nothing tells branch {number} from branch {}", other + 1),
                );
                return Err(alike.help("start each with a literal of its own, as in `1 x` and `2 l r`"));
            }
            branches.push(Branch { marks, steps });
        }
        let members = self.builder.nodes.children(site.scope).filter(|node| *node > selector).collect();
        Ok(FormatStep::Either { selector, branches, members })
    }

    /// The literals of a branch's first line, as far as their places are fixed.
    fn marks(&self, steps: &[FormatStep]) -> Vec<Option<String>> {
        let Some(FormatStep::Line(items)) = steps.first() else { return Vec::new() };
        let mark = |item: &LineItem| match item {
            LineItem::Literal(literal) => Some(Some(literal.clone())),
            LineItem::Field(node) if self.builder.nodes[*node].form == NodeForm::Array => None,
            LineItem::Field(_) => Some(None),
        };
        let mut marks: Vec<_> = items.iter().map_while(mark).collect();
        while marks.pop_if(|mark| mark.is_none()).is_some() {}
        marks
    }
}

fn are_told_apart(a: &[Option<String>], b: &[Option<String>]) -> bool {
    a.iter().zip(b).any(|marks| matches!(marks, (Some(a), Some(b)) if a != b))
}

/// Whether a round of a `repeat` could be taken for the line that ends it.
enum Likeness {
    Never,
    /// Not while this rule holds.
    Unless(Expr),
    Unclear,
}

/// The literal line that ends a `repeat` with no count; none if the input's end does.
fn terminator(
    keyword: &Word,
    next: Option<&FormatStatement>,
    ends_input: bool,
) -> Result<Vec<String>, Mistake> {
    let literal = |entry: &LineEntry| match entry {
        LineEntry::Literal(literal) => Some(literal.text.to_owned()),
        LineEntry::Field { .. } => None,
    };
    let literals = match next {
        Some(FormatStatement::Line(entries)) => entries.iter().map(literal).collect(),
        None if ends_input => Some(Vec::new()),
        _ => None,
    };
    literals.ok_or_else(|| {
        let endless = mistake(&keyword.span, "nothing ends this `repeat`");
        endless.help("give it a count, put it last, or follow it with a literal line such as `0 0`")
    })
}

/// What the keys make of a name that is no array.
fn form_of(constraint: &Constraint) -> NodeForm {
    let lists_text = constraint.one_of.iter().flatten().any(|value| matches!(value, Value::Str(_)));
    let is_text = constraint.chars.is_some()
        || constraint.pattern.is_some()
        || constraint.length.is_some()
        || !constraint.counts.is_empty()
        || constraint.line
        || lists_text;
    match constraint.decimals {
        _ if is_text => NodeForm::Text { is_line: constraint.line },
        Some(decimals) => NodeForm::Scalar(Scalar::Real { decimals: Some(decimals) }),
        None => NodeForm::Scalar(Scalar::LONG),
    }
}

fn element_form(array: &Constraint) -> NodeForm {
    match form_of(&array.each.as_deref().cloned().unwrap_or_default()) {
        NodeForm::Scalar(scalar) if array.chars.is_none() && array.counts.is_empty() => {
            NodeForm::Scalar(scalar)
        }
        _ => NodeForm::Text { is_line: false },
    }
}
