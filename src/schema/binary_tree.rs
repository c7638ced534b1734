//! A binary tree, to and from the array that LeetCode writes for it.
//!
//! The array lists the root, and then the two children of each node in turn, with `null` for a gap. A tree may be a
//! path of 100,000 nodes, so nodes refer to each other by position and nothing here recurses.

use std::collections::VecDeque;

use super::Value;

/// A binary tree of integers. Its root, if it has one, is the first node.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BinaryTree {
    pub nodes: Vec<BinaryNode>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BinaryNode {
    pub value: i64,
    /// The positions of the left child and of the right one.
    pub children: [Option<usize>; 2],
}

impl BinaryTree {
    /// The nodes are in the array's order. Whatever is no integer is a gap.
    pub fn from_level_order(items: &[Value]) -> Result<Self, String> {
        let mut nodes: Vec<BinaryNode> = Vec::new();
        for (position, item) in items.iter().enumerate() {
            let Value::Int(value) = *item else { continue };
            if let Some(slot) = position.checked_sub(1) {
                let child = nodes.len();
                let Some(parent) = nodes.get_mut(slot / 2) else {
                    return Err(format!("the {value} at [{position}] of this tree has no parent"));
                };
                parent.children[slot % 2] = Some(child);
            }
            nodes.push(BinaryNode { value, children: [None; 2] });
        }
        Ok(Self { nodes })
    }

    /// The nodes that the root reaches, with no gap at the end.
    pub fn level_order(&self) -> Value {
        let mut items = Vec::new();
        let mut waiting = VecDeque::from([self.nodes.first()]);
        while let Some(slot) = waiting.pop_front() {
            let Some(node) = slot else {
                items.push(Value::Null);
                continue;
            };
            items.push(Value::Int(node.value));
            waiting.extend(node.children.map(|child| child.map(|child| &self.nodes[child])));
        }
        while items.last() == Some(&Value::Null) {
            items.pop();
        }
        Value::Array(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(json: &str) -> Result<BinaryTree, String> {
        BinaryTree::from_level_order(&serde_json::from_str::<Vec<Value>>(json).unwrap())
    }

    #[test]
    fn a_gap_has_no_children_in_the_array() {
        let children: Vec<_> = tree("[1,null,2,3]").unwrap().nodes.iter().map(|node| node.children).collect();
        assert_eq!(children, [[None, Some(1)], [Some(2), None], [None, None]]);
    }

    #[test]
    fn one_tree_has_one_array() {
        for (written, canonical) in
            [("[1,null,2,3,null,null]", "[1,null,2,3]"), ("[null]", "[]"), ("[]", "[]")]
        {
            assert_eq!(tree(written).unwrap().level_order().to_json(), canonical);
        }
    }

    #[test]
    fn a_node_needs_a_parent() {
        assert_eq!(tree("[1,null,null,2]").unwrap_err(), "the 2 at [3] of this tree has no parent");
        assert!(tree("[null,1]").is_err());
    }
}
