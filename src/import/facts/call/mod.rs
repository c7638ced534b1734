//! From what a statement says about a function's arguments, or a class's calls, to `params`, `rules` and `unread`.
//!
//! The signature does here what the format does for standard input: it gives the names their meaning, as [`slots`]. Each
//! sentence makes one of the [`claims`], whose facts become [`demands`]. Those that the examples keep are solved for
//! their [`equations`] and their ranges, and written as [`keys`].

mod claims;
mod columns;
mod demands;
mod equations;
mod keys;
mod mentions;
mod slots;

use std::sync::LazyLock;

use regex::Regex;

use claims::{CallClaim, ClaimReader};
use demands::{Demand, DemandReader};
use keys::SolvedDemands;
use slots::Holders;

use super::graph::{DIRECTED, GivenGraph, UNDIRECTED};
use crate::import::english::{self, GraphProperty};
use crate::import::maths::{Expression, Infix};
use crate::import::statement::StatedInput;
use crate::import::tokens::{PlainNames, ProseToken, tokenize_code};
use crate::model::{Signature, Value};
use crate::schema::{CALLS, Description, Schema};

/// More than any real statement has. Each is checked against all examples.
const MAX_SENTENCES: usize = 100;

/// The sentences of a statement, with code between backticks and scripts as `^{…}` and `_{…}`.
pub struct CallProse<'a> {
    pub task: Vec<&'a str>,
    pub constraints: Vec<&'a str>,
}

pub struct DescribedCall {
    pub description: StatedInput,
    /// The parameters whose values may not fit in 32 bits, by their names in the signature.
    pub wide: Vec<String>,
}

/// The examples must be of the signature's types.
pub fn describe(prose: &CallProse, signature: &Signature, examples: &[Vec<Value>]) -> DescribedCall {
    let task = &prose.task[..prose.task.len().min(MAX_SENTENCES)];
    let (constraints, beyond) = prose.constraints.split_at(prose.constraints.len().min(MAX_SENTENCES));
    let all = [task, constraints].concat();
    let names = names(signature, &all);
    let sentences: Vec<Vec<ProseToken>> =
        all.iter().map(|text| tokenize_code(text, &names, PlainNames::Always)).collect();
    let holders = Holders::new(signature, &columns::find(signature, &sentences, examples));
    let counts_from_one = all.iter().any(|sentence| sentence.contains("1-indexed"));
    let reader =
        ClaimReader { signature, reader: DemandReader { holders: &holders, counts_from_one }, names: &names };

    let mut claims: Vec<CallClaim> =
        constraints.iter().map(|sentence| reader.of_constraint(sentence)).collect();
    let mut sizes = Vec::new();
    for sentence in task {
        let (claim, given) = reader.of_task(sentence);
        claims.extend(claim);
        sizes.extend(given);
    }
    let mut draft = CallDraft { signature, holders: &holders, examples, demands: Vec::new() };
    draft.add_claims(&mut claims);
    draft.add_sizes(&sizes);
    draft.bound_calls();
    let plain: Vec<Vec<ProseToken>> =
        all.iter().map(|text| tokenize_code(text, &[], PlainNames::Never)).collect();
    let mentions = |pattern| plain.iter().any(|tokens| english::mentions(tokens, pattern));
    draft.add_graphs(&mut claims, mentions(DIRECTED) && !mentions(UNDIRECTED), mentions("tree"));
    draft.finish(&claims, beyond)
}

/// The parameters, the methods, the names in rows such as `[from, to]`, and those that stand for sizes.
fn names(signature: &Signature, sentences: &[&str]) -> Vec<String> {
    static ROW: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\] ?==? ?[\[(]([^\[\]()]*)[\])]|([A-Za-z0-9]+) ==").expect("valid"));
    let callees = std::iter::once(signature).chain(&signature.methods);
    let mut names: Vec<String> =
        callees.flat_map(|callee| &callee.params).map(|param| param.name.clone()).collect();
    names.extend(signature.methods.iter().map(|method| method.method.clone()));
    for found in sentences.iter().flat_map(|sentence| ROW.captures_iter(sentence)) {
        let listed = found.get(1).or(found.get(2)).map_or("", |listed| listed.as_str()).split(',');
        names.extend(listed.filter_map(|name| name.trim().split("_{").next()).map(str::to_owned));
    }
    names.retain(|name| name != "length" || signature.position(name).is_some());
    names
}

/// A description as it grows. It takes demands only if it stays well formed and every example keeps it.
struct CallDraft<'a> {
    signature: &'a Signature,
    holders: &'a Holders,
    examples: &'a [Vec<Value>],
    demands: Vec<Demand>,
}

impl CallDraft<'_> {
    fn solved(&self) -> SolvedDemands<'_> {
        SolvedDemands::new(&self.demands, self.holders)
    }

    /// Takes all of the demands or none, and tells which.
    fn add(&mut self, demands: &[Demand]) -> bool {
        let known = self.demands.len();
        self.demands.extend_from_slice(demands);
        let is_sound = demands.is_empty() || self.accepts_examples(&self.solved().write().description);
        if !is_sound {
            self.demands.truncate(known);
        }
        is_sound
    }

    fn add_rules(&mut self, rules: Vec<Expression>) -> bool {
        self.add(&rules.into_iter().map(Demand::Rule).collect::<Vec<_>>())
    }

    fn accepts_examples(&self, description: &StatedInput) -> bool {
        let params: String =
            description.params.iter().map(|(name, table)| format!("{name} = {table}\n")).collect();
        let Ok(params) = toml::from_str(&params) else { return false };
        let description = Description {
            layout: self.signature.layout(),
            params: vec![params],
            rules: description.rules.clone(),
        };
        Schema::new(description)
            .is_ok_and(|schema| self.examples.iter().all(|args| schema.check_args(args).is_ok()))
    }

    /// Nearly always they fit together. Else equations go first, so that a bound on `n` is tried with its meaning.
    fn add_claims(&mut self, claims: &mut [CallClaim]) {
        if self.add(&claims.iter().flat_map(|claim| claim.demands.clone()).collect::<Vec<_>>()) {
            return;
        }
        let is_equation =
            |demand: &Demand| matches!(demand, Demand::Rule(rule) if rule.sides(Infix::Equal).is_some());
        let mut order: Vec<&mut CallClaim> = claims.iter_mut().collect();
        order.sort_by_key(|claim| !claim.demands.iter().any(is_equation));
        for claim in order {
            claim.is_whole &= self.add(&claim.demands);
        }
    }

    /// The task's "of length `n`" explains only a name that the constraints do not.
    fn add_sizes(&mut self, sizes: &[(String, Vec<Expression>)]) {
        let is_unexplained = |size: &Expression| self.solved().is_unexplained(size);
        let mut rules = Vec::new();
        for (name, sizes) in sizes {
            let Some(holder) = self.holders.named(name) else { continue };
            let lengths = (0..)
                .zip(holder.levels())
                .filter(|(_, level)| level.has_length())
                .map(|(depth, _)| holder.slot(depth));
            let equations =
                lengths.zip(sizes).map(|(length, size)| length.binary(Infix::Equal, size.clone()));
            if sizes.len() == 1 || sizes.iter().any(is_unexplained) {
                rules.push(equations.collect());
            }
        }
        for equations in rules {
            self.add_rules(equations);
        }
    }

    /// Where the calls to each method are bounded, so are all calls.
    fn bound_calls(&mut self) {
        let Some(calls) = self.holders.named(CALLS) else { return };
        let limit = |method: &Signature| {
            let name = Expression::Text(method.method.clone());
            self.demands.iter().enumerate().find_map(|(at, demand)| match demand {
                Demand::Rule(rule) => {
                    let [counts, most] = rule.sides(Infix::AtMost)?;
                    counts.parts().contains(&&name).then_some((at, most.as_int()?))
                }
                Demand::Key { .. } => None,
            })
        };
        let limits: Option<std::collections::BTreeMap<usize, i128>> =
            self.signature.methods.iter().map(limit).collect();
        if let Some(limits) = limits {
            self.add_rules(vec![calls.slot(0).binary(Infix::AtMost, Expression::Int(limits.values().sum()))]);
        }
    }

    /// The edges are known by their ranges, so this comes after the other demands.
    fn add_graphs(&mut self, claims: &mut [CallClaim], is_directed: bool, speaks_of_tree: bool) {
        let graph = {
            let solved = self.solved();
            GivenGraph::find(&solved.input, &solved.ranges(), is_directed)
        };
        if speaks_of_tree {
            self.add_rules(graph.trees());
        }
        for claim in claims {
            // "No repeated edges" has a name in `rules` only where there are no loops either.
            claim.graph.sort_by_key(|property| *property != GraphProperty::NoLoops);
            for property in &claim.graph {
                let is_added =
                    graph.rules(*property).is_some_and(|rules| !rules.is_empty() && self.add_rules(rules));
                claim.is_whole &= is_added;
            }
        }
    }

    fn finish(&self, claims: &[CallClaim], beyond: &[&str]) -> DescribedCall {
        let solved = self.solved();
        let written = solved.write();
        let said = format!("{:?} {:?}", written.description.params, written.description.rules);
        let is_read = |claim: &&CallClaim| {
            let is_lost =
                |demand: &Demand| matches!(demand, Demand::Rule(rule) if solved.is_unexplained(rule));
            let is_said = |words: &&[&str]| words.iter().any(|word| said.contains(word));
            claim.is_whole && !claim.demands.iter().any(is_lost) && claim.awaited.iter().all(is_said)
        };
        let mut unread: Vec<String> =
            claims.iter().filter(|claim| !is_read(claim)).map(|it| it.sentence.clone()).collect();
        unread.dedup();
        unread.extend(beyond.iter().map(|sentence| (*sentence).to_owned()));
        unread.extend(written.description.unread.iter().cloned());
        let parameter = |name: &String| {
            let holder = self.holders.named(name)?;
            let whole = if self.holders.is_column(holder) { &self.holders.0[holder.parent?] } else { holder };
            Some(whole.symbol.name.clone())
        };
        DescribedCall {
            wide: written.wide.iter().filter_map(parameter).collect(),
            description: StatedInput { unread, ..written.description },
        }
    }
}
