//! Giving the `l` of one query and the `l` of another the same name again, where the same holds of both.

use super::constraint::FieldConstraint;
use super::input::TypedInput;
use crate::import::maths::Expression;

pub fn share_names(input: &mut TypedInput, constraints: &mut [FieldConstraint]) {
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

fn is_about(constraint: &FieldConstraint, name: &str) -> bool {
    match constraint {
        FieldConstraint::Rule(rule) => rule.variables().iter().any(|variable| variable.name == name),
        FieldConstraint::Is(own, _) => own == name,
    }
}

fn renamed(constraint: &FieldConstraint, names: &[(String, String)]) -> FieldConstraint {
    names.iter().fold(constraint.clone(), |constraint, (old, new)| match constraint {
        FieldConstraint::Rule(rule) => {
            FieldConstraint::Rule(rule.replace(&Expression::name(old), &Expression::name(new)))
        }
        FieldConstraint::Is(name, quality) if name == *old => FieldConstraint::Is(new.clone(), quality),
        other => other,
    })
}
