//! Giving the `l` of one query and the `l` of another the same name again, where the same holds of both.

use super::constraint::Constraint;
use super::input::Input;
use crate::import::maths::Expr;

pub fn share_names(input: &mut Input, constraints: &mut [Constraint]) {
    let fields = input.fields();
    // Each field of a branch, with the first that has its symbol in that `either`.
    let twin = |id: usize| {
        let either = |id: usize| fields[id].branch().and(fields[id].blocks.last().map(|block| block.id));
        let is_twin = |&other: &usize| {
            let is_alike = fields[other].symbol == fields[id].symbol && input.kinds[other] == input.kinds[id];
            is_alike && fields[other].shape == fields[id].shape && either(other) == either(id)
        };
        Some((id, (0..id).find(is_twin).filter(|&other| fields[other].branch() != fields[id].branch())?))
    };
    let twins: Vec<(usize, usize)> = (0..fields.len()).filter_map(twin).collect();
    let names = |twins: &[(usize, usize)]| -> Vec<(String, String)> {
        twins.iter().map(|&(id, first)| (fields[id].name.clone(), fields[first].name.clone())).collect()
    };
    let all_shared = names(&twins);
    let said_of = |id: usize| {
        let own = constraints.iter().filter(|constraint| is_about(constraint, &fields[id].name));
        let mut said: Vec<String> = own.map(|it| format!("{:?}", renamed(it, &all_shared))).collect();
        said.sort();
        said.dedup();
        said
    };
    let shared: Vec<(usize, usize)> =
        twins.into_iter().filter(|&(id, first)| said_of(id) == said_of(first)).collect();
    let shared_names = names(&shared);
    for constraint in constraints {
        *constraint = renamed(constraint, &shared_names);
    }
    for (&(id, _), (_, name)) in shared.iter().zip(shared_names) {
        input.format.fields[id].name = name;
    }
}

fn is_about(constraint: &Constraint, name: &str) -> bool {
    match constraint {
        Constraint::Rule(rule) => rule.variables().iter().any(|variable| variable.name == name),
        Constraint::Is(own, _) => own == name,
    }
}

fn renamed(constraint: &Constraint, names: &[(String, String)]) -> Constraint {
    names.iter().fold(constraint.clone(), |constraint, (old, new)| match constraint {
        Constraint::Rule(rule) => Constraint::Rule(rule.replace(&Expr::name(old), &Expr::name(new))),
        Constraint::Is(name, quality) if name == *old => Constraint::Is(new.clone(), quality),
        other => other,
    })
}
