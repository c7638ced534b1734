//! A binary tree as an input holds it: its values from left to right, each with its depth.
//!
//! Any numbers at all are the depths of some tree: the least is the root, and the same goes for each side of it. So
//! whatever drops, moves or changes elements leaves a tree, and a search tree is one whose values are sorted.

use super::binary_tree::{BinaryNode, BinaryTree};

/// The position of each node's children, and that of the root. Of equal depths, the first is the ancestor.
pub fn links(depths: &[i64]) -> (Vec<[Option<usize>; 2]>, Option<usize>) {
    let mut children = vec![[None; 2]; depths.len()];
    let mut right_spine: Vec<usize> = Vec::new();
    for (node, depth) in depths.iter().enumerate() {
        while let Some(deeper) = right_spine.pop_if(|last| depths[*last] > *depth) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = right_spine.last() {
            children[parent][1] = Some(node);
        }
        right_spine.push(node);
    }
    (children, right_spine.first().copied())
}

/// The true depths of the tree that these numbers stand for.
pub fn exact(depths: &[i64]) -> Vec<i64> {
    let (children, root) = links(depths);
    let mut exact = vec![0; depths.len()];
    let mut waiting = Vec::from_iter(root);
    while let Some(node) = waiting.pop() {
        for child in children[node].into_iter().flatten() {
            exact[child] = exact[node] + 1;
            waiting.push(child);
        }
    }
    exact
}

impl BinaryTree {
    pub(super) fn from_in_order(values: &[i64], depths: &[i64]) -> Self {
        let (children, Some(root)) = links(depths) else { return Self::default() };
        // The root and the leftmost node change places.
        let moved = |node: usize| {
            if node == root {
                0
            } else if node == 0 {
                root
            } else {
                node
            }
        };
        let node = |at: usize| BinaryNode {
            value: values[at],
            children: children[at].map(|child| child.map(moved)),
        };
        Self { nodes: (0..values.len()).map(moved).map(node).collect() }
    }

    /// Each value with its depth.
    pub(super) fn in_order(&self) -> Vec<(i64, i64)> {
        let (mut listed, mut ancestors) = (Vec::new(), Vec::new());
        let mut next = self.nodes.first().map(|root| (root, 0));
        let child = |(node, depth): (&BinaryNode, i64), side: usize| {
            Some((&self.nodes[node.children[side]?], depth + 1))
        };
        loop {
            while let Some(node) = next {
                ancestors.push(node);
                next = child(node, 0);
            }
            let Some((node, depth)) = ancestors.pop() else { return listed };
            listed.push((node.value, depth));
            next = child((node, depth), 1);
        }
    }
}
