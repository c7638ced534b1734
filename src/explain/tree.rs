//! A small binary tree, drawn as a tree.
//!
//! Nobody sees a tree in its array. Each node gets columns of its own, from left to right in the tree's order, so
//! no two can overlap whatever the shape:
//!
//! ```text
//! ┌─3─────┐
//! 9    ┌─20─┐
//!     15    7
//! ```

use crate::model::Value;
use crate::schema::BinaryTree;

const MOST_NODES: usize = 31;
const MOST_ROWS: usize = 10;
const MOST_COLUMNS: usize = 100;

/// A row for each level. There are none for a tree that is too large, or whose array says all.
pub fn draw_tree(level_order: &Value) -> Vec<String> {
    let tree = BinaryTree::from_level_order(&level_order.elements()).unwrap_or_default();
    if !(2..=MOST_NODES).contains(&tree.nodes.len()) {
        return Vec::new();
    }
    let mut drawing = TreeDrawing { tree: &tree, rows: Vec::new(), next_column: 0 };
    drawing.add(0, 0);
    if drawing.rows.len() > MOST_ROWS || drawing.next_column > MOST_COLUMNS {
        return Vec::new();
    }
    drawing.rows.into_iter().map(String::from_iter).collect()
}

struct TreeDrawing<'a> {
    tree: &'a BinaryTree,
    rows: Vec<Vec<char>>,
    next_column: usize,
}

impl TreeDrawing<'_> {
    /// Draws a subtree, and returns the column of the middle of its root.
    fn add(&mut self, position: usize, depth: usize) -> usize {
        let node = self.tree.nodes[position];
        let label = node.value.to_string();
        let left = node.children[0].map(|child| self.add(child, depth + 1));
        let (start, end) = (self.next_column, self.next_column + label.len());
        self.next_column = end + 1;
        let right = node.children[1].map(|child| self.add(child, depth + 1));

        self.rows.resize(self.rows.len().max(depth + 1), Vec::new());
        let row = &mut self.rows[depth];
        row.resize(left.unwrap_or(start), ' ');
        if left.is_some() {
            row.push('┌');
            row.resize(start, '─');
        }
        row.extend(label.chars());
        if let Some(right) = right {
            row.resize(right, '─');
            row.push('┐');
        }
        start + label.len() / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(json: &str) -> Vec<String> {
        draw_tree(&serde_json::from_str(json).unwrap())
    }

    #[test]
    fn a_child_hangs_on_its_own_side() {
        assert_eq!(drawn("[3,9,20,null,null,15,7]"), ["┌─3─────┐", "9    ┌─20─┐", "    15    7"]);
        assert_eq!(drawn("[1,null,2,3]"), ["1───┐", "  ┌─2", "  3"]);
    }

    #[test]
    fn a_lone_node_and_a_long_path_are_not_drawn() {
        assert!(drawn("[1]").is_empty());
        assert!(drawn(&format!("[1{}]", ",null,1".repeat(100_000))).is_empty());
    }
}
