//! What each sentence of a function's statement claims about its arguments.
//!
//! All of the Constraints section restricts them. The task mostly tells what to return, so a sentence of it counts only
//! where it makes a promise, or brings in an argument with a word such as "sorted".

use super::demands::{Demand, DemandReader, DemandedKey};
use super::mentions::instances;
use super::slots::{Holder, Holders};
use crate::import::english::{self, CallFact, GraphProperty, InputFact};
use crate::import::maths::{Expression, Infix, Operation, Variable};
use crate::import::tokens::{PlainNames, ProseToken, tokenize_code};
use crate::model::{Signature, Type};
use crate::schema::{CALL, CALLS, Shape};

/// How a sentence of the task begins that brings in arguments, and where that part of it ends.
const GIVING: &str = "given / you be also? given / you have / there be|exist / we have|be / consider";
const ASKING: &str = "return|determine|find|check|compute|calculate|write|convert|implement|design";

/// Words that restrict an argument, each with the rules that would have to say so.
const RESTRICTIONS: &[(&str, &[&str])] = &[
    ("distinct / no duplicate / without duplicate", &["distinct", "permutation", "simple", "search_tree"]),
    ("sorted|increasing|decreasing", &["sorted", "search_tree"]),
    ("permutation", &["permutation", "distinct"]),
    ("a|rooted|undirected|weighted|directed|family tree / tree rooted|structure", &["tree("]),
    ("with|have the follow two|three? property", &[]),
    ("acyclic|dag", &["dag(", "tree(", "forest("]),
    ("connected undirected|weighted|graph|, / a connected", &["connected(", "tree("]),
    (
        "valid|balanced|disjoint|rotated|palindromic|perfect|convex|mountain|traversal|prime / non overlapping",
        &["prime("],
    ),
];

/// The kinds of binary tree that have a rule.
const BINARY_TREES: &[(&str, Operation)] = &[
    ("search tree / bst", Operation::SearchTree),
    ("complete binary? tree / be complete", Operation::CompleteTree),
    ("full binary? tree / have either? 0 or 2 children", Operation::FullTree),
];

#[derive(Debug, Clone, Default)]
pub struct CallClaim {
    pub sentence: String,
    pub demands: Vec<Demand>,
    /// These need the ranges of the edges' ends, and so wait for all demands.
    pub graph: Vec<GraphProperty>,
    /// Whether those are all that the sentence says.
    pub is_whole: bool,
    /// For each restricting word that was not read, the words of which the description should have one.
    pub awaited: Vec<&'static [&'static str]>,
}

pub struct ClaimReader<'a> {
    pub signature: &'a Signature,
    pub reader: DemandReader<'a>,
    /// The statement's own names for things.
    pub names: &'a [String],
}

impl ClaimReader<'_> {
    fn holders(&self) -> &Holders {
        self.reader.holders
    }

    pub fn tokens(&self, sentence: &str, plain_names: PlainNames) -> Vec<ProseToken> {
        english::paraphrased(&tokenize_code(sentence, self.names, plain_names))
    }

    /// The first reading of the sentence's plain words with which it is understood whole.
    pub fn of_constraint(&self, sentence: &str) -> CallClaim {
        let readings = [PlainNames::UnlessAfterThe, PlainNames::Always, PlainNames::Never];
        let mut claims = readings.into_iter().map(|names| self.read(&self.tokens(sentence, names)));
        let first = claims.next().unwrap_or_default();
        let claim = if first.is_whole { first } else { claims.find(|claim| claim.is_whole).unwrap_or(first) };
        CallClaim { sentence: sentence.to_owned(), ..claim }
    }

    fn read(&self, tokens: &[ProseToken]) -> CallClaim {
        let known = english::read_calls(tokens).and_then(|facts| self.of_calls(&facts));
        if let Some(demands) = known.or_else(|| self.of_shape_alone(tokens)) {
            return CallClaim { demands, is_whole: true, ..CallClaim::default() };
        }
        let reading = english::read_constraint(tokens);
        let mut claim = self.of_facts(&reading.facts);
        claim.is_whole &= reading.is_whole && reading.query_types.is_empty();
        // On standard input these words only lay out a line. Here they are about the spaces in a string.
        claim.is_whole &= !english::mentions(tokens, "separated");
        claim.is_whole |= reading.facts.is_empty() && english::is_freedom(tokens);
        claim
    }

    /// A sentence that says no more than the types and the columns do, or that names a kind of binary tree.
    fn of_shape_alone(&self, tokens: &[ProseToken]) -> Option<Vec<Demand>> {
        const TREE: &str = "it? be? guaranteed? that? the? @|tree|input|each? tree|vertex? will? be|have|denote either? a? valid? \
            binary|complete|full? binary|search? tree|bst|0? or? 2? children? .?";
        if english::is_all_of(tokens, "@ [ @ ] [? @? ]? be either? true|false or true|false .?") {
            return Some(Vec::new());
        }
        if let [array, ..] = tokens
            && self.holders().named(&array.text).is_some_and(|holder| holder.ty.is_none())
            && english::is_all_of(tokens, r"@ [ @ ] = [|( @|_|{|}|,* ]|) .?")
        {
            return Some(Vec::new());
        }
        let is_of_tree = english::is_all_of(tokens, TREE);
        Some(self.binary_trees(tokens)).filter(|demands| is_of_tree && !demands.is_empty())
    }

    fn binary_trees(&self, tokens: &[ProseToken]) -> Vec<Demand> {
        let trees: Vec<&Holder> =
            self.holders().0.iter().filter(|it| it.ty == Some(Type::TreeNode)).collect();
        let kinds = BINARY_TREES.iter().filter(|(words, _)| english::mentions(tokens, words));
        let rules =
            kinds.flat_map(|(_, kind)| trees.iter().map(|tree| Expression::name(&tree.name).apply(*kind)));
        rules.map(Demand::Rule).collect()
    }

    fn of_facts(&self, facts: &[InputFact]) -> CallClaim {
        let mut claim = CallClaim { is_whole: true, ..CallClaim::default() };
        let (domains, facts): (Vec<&InputFact>, Vec<&InputFact>) =
            facts.iter().partition(|fact| self.is_domain(fact));
        if !domains.iter().filter_map(|domain| domain.expr()).all(|domain| self.leaves_all(domain)) {
            return CallClaim::default();
        }
        for fact in facts {
            if let InputFact::Graph(property) = fact {
                claim.graph.push(*property);
                continue;
            }
            let instances = instances(fact, self.holders()).unwrap_or_default();
            claim.is_whole &= !instances.is_empty();
            for instance in &instances {
                match self.reader.demands(instance) {
                    Some(demands) => claim.demands.extend(demands),
                    None => claim.is_whole = false,
                }
            }
            claim.demands.extend(instances.iter().filter_map(InputFact::expr).flat_map(even_rows));
        }
        claim
    }

    /// Whether a fact only says where a subscript runs.
    fn is_domain(&self, fact: &InputFact) -> bool {
        let InputFact::Holds(condition @ Expression::Binary(_, sides)) = fact else { return false };
        let is_subscript = |side: &Expression| {
            side.split_offset()
                .0
                .as_name()
                .is_some_and(|name| matches!(name, "i" | "j") && self.holders().named(name).is_none())
        };
        sides.iter().any(is_subscript) && condition.variables().iter().all(|it| it.indices.is_empty())
    }

    /// Whether a subscript's bound is only the start or the end of its array.
    fn leaves_all(&self, domain: &Expression) -> bool {
        let Expression::Binary(operator, sides) = domain else { return false };
        let is_end = |side: &Expression| {
            matches!(side, Expression::Call(Operation::Length, _))
                || matches!(side.as_name(), Some("n" | "m"))
        };
        match (operator, &sides[0], sides[1].split_offset()) {
            (Infix::AtMost, Expression::Int(0), _) => true,
            (Infix::Less, _, (end, 0)) | (Infix::AtMost, _, (end, -1)) => is_end(end),
            (Infix::Unequal, one, (other, 0)) => one.as_name().is_some() && other.as_name().is_some(),
            _ => false,
        }
    }

    fn of_calls(&self, facts: &[CallFact]) -> Option<Vec<Demand>> {
        let all = &self.signature.methods;
        let own = |name: &String| {
            all.iter().find(|it| it.method.eq_ignore_ascii_case(name)).map(|it| it.method.clone())
        };
        let mut rules = Vec::new();
        for fact in facts {
            match fact {
                CallFact::Count { methods, conditions } => {
                    let methods: Vec<String> = methods.iter().map(own).collect::<Option<_>>()?;
                    let are_all = all.iter().all(|method| methods.contains(&method.method));
                    let count = |method| {
                        Expression::Call(
                            Operation::Count,
                            vec![Expression::name(CALL), Expression::Text(method)],
                        )
                    };
                    let counted = Expression::join(Infix::Add, methods.into_iter().map(count));
                    let length = self.holders().named(CALLS)?.slot(0);
                    let subject = if are_all { length } else { counted.unwrap_or(length) };
                    rules.extend(conditions.iter().map(|it| it.replace(&Expression::SUBJECT, &subject)));
                }
                // With any third method, more than the first call would matter.
                CallFact::After { methods, first } if methods.len() + 1 == all.len() => {
                    let call = Variable { name: CALL.to_owned(), indices: vec![Expression::Int(0)] };
                    rules
                        .push(Expression::Variable(call).binary(Infix::Equal, Expression::Text(own(first)?)));
                }
                CallFact::After { .. } => return None,
            }
        }
        Some(rules.into_iter().map(Demand::Rule).collect())
    }

    /// What a sentence of the task claims, and the sizes that it gives arguments in passing.
    pub fn of_task(&self, sentence: &str) -> (Option<CallClaim>, Vec<(String, Vec<Expression>)>) {
        let tokens = self.tokens(sentence, PlainNames::UnlessAfterThe);
        if english::is_guarantee(&tokens)
            || english::mentions(&tokens, "input|case|test case? be|will be? generated")
        {
            return (Some(self.of_constraint(sentence)), Vec::new());
        }
        let end = tokens.iter().position(|token| token.is(ASKING)).unwrap_or(tokens.len());
        let tokens = &tokens[..end];
        let parameters: Vec<String> =
            self.holders().0.iter().map(|holder| holder.symbol.name.clone()).collect();
        let mut given = english::read_arguments(tokens, &parameters);
        if !english::starts_with(tokens, GIVING) && !english::mentions(tokens, "you be also? given") {
            return (None, given.sizes);
        }
        let mut claim = CallClaim { sentence: sentence.to_owned(), ..self.of_facts(&given.facts) };
        claim.demands.extend(self.binary_trees(tokens));
        if self.holders().0.iter().any(Holder::has_nodes) {
            given.rest.retain(|token| !token.is("tree"));
            claim.demands.extend(self.sorted_lists(&given.rest));
        } else {
            claim.graph.extend(english::graph_words(&given.rest));
        }
        let restricts = |(words, _): &&(&str, _)| english::mentions(&given.rest, words);
        claim.awaited = RESTRICTIONS.iter().filter(restricts).map(|(_, rules)| *rules).collect();
        (Some(claim), given.sizes)
    }

    /// "the head of a sorted linked list"
    fn sorted_lists(&self, tokens: &[ProseToken]) -> Vec<Demand> {
        if !english::mentions(tokens, "sorted singly? linked? list") {
            return Vec::new();
        }
        let lists = self.holders().0.iter().filter(|it| it.ty == Some(Type::ListNode));
        let sorted = |list: &Holder| InputFact::Holds(Expression::name(&list.name).apply(Operation::Sorted));
        lists.filter_map(|list| self.reader.demands(&sorted(list))).flatten().collect()
    }
}

/// Whoever writes `grid[0].length` takes the rows to be equally long.
fn even_rows(condition: &Expression) -> Vec<Demand> {
    let measured = condition.parts().into_iter().filter_map(|part| match part {
        Expression::Call(Operation::Length, measured) => measured.first()?.as_variable(),
        _ => None,
    });
    let key = DemandedKey::Shape(Shape::Rectangular);
    let first_rows = measured.filter(|row| row.indices == [Expression::Int(0)]);
    first_rows.map(|row| Demand::Key { holder: row.name.clone(), depth: 0, key: key.clone() }).collect()
}
