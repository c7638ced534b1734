//! Large inputs under a rule that is only a yes or a no, and that chance would never satisfy.
//!
//! A blank input of the draft's shape is often legal. The draft's leaves are then copied into it,
//! as many at a time as the rule will take.

use std::slice;

use fastrand::Rng;

use super::Space;
use crate::model::Value;
use crate::stress::tree;

/// The rule is asked about at most this many leaves in all, for one input.
const MOST_WORK: usize = 1 << 21;

/// A legal input that has the draft's shape and much of its content.
pub fn toward(space: &Space, draft: &[Value], rng: &mut Rng) -> Option<Vec<Value>> {
    let wanted = tree::leaves(draft);
    let mut args = blank(space, draft)?;
    let mut leaves = tree::leaves(&args);
    if leaves.len() != wanted.len() {
        return Some(args);
    }
    let mut pending: Vec<_> = (0..leaves.len()).filter(|&at| leaves[at] != wanted[at]).collect();
    rng.shuffle(&mut pending);
    // Equal leaves go together, so that those which the rule does not mind pass in a few steps.
    let salt = rng.u8(..);
    pending.sort_by_cached_key(|&at| tree::fingerprint(&[wanted[at].clone(), Value::Int(salt.into())]));

    let (mut rest, mut stride) = (&pending[..], 1);
    for _ in 0..MOST_WORK / leaves.len().max(1) {
        let (batch, after) = rest.split_at(stride.min(rest.len()));
        if batch.is_empty() {
            break;
        }
        let old: Vec<_> =
            batch.iter().map(|&at| std::mem::replace(&mut leaves[at], wanted[at].clone())).collect();
        let grown = tree::with_leaves(&args, &leaves);
        if space.is_legal(&grown) {
            (args, rest, stride) = (grown, after, stride + stride / 2 + usize::from(rng.u8(..4) == 0));
        } else {
            batch.iter().zip(old).for_each(|(&at, leaf)| leaves[at] = leaf);
            (rest, stride) = if stride == 1 { (after, 1) } else { (rest, stride / 2) };
        }
    }
    Some(args)
}

/// The draft with all leaves of each array alike, if some such filling is legal.
fn blank(space: &Space, draft: &[Value]) -> Option<Vec<Value>> {
    const FILLINGS: usize = 4;
    (0..FILLINGS).find_map(|filling| {
        let fill = |(arg, param): (&Value, &super::Param)| {
            let mut blank = |leaf: &Value| match leaf {
                Value::Char(c) => Value::Char(*param.alphabet.get(filling).unwrap_or(c)),
                Value::Int(_) => Value::Int(filling as i64),
                Value::Double(_) => Value::Double(filling as f64),
                _ => Value::Bool(filling % 2 == 1),
            };
            if param.levels.len() == 1 {
                arg.clone()
            } else {
                tree::map_leaves(slice::from_ref(arg), &mut blank).remove(0)
            }
        };
        space.settle(draft.iter().zip(&space.params).map(fill).collect())
    })
}
