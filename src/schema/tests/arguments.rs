//! Binary trees, rows of named columns and sequences of calls, as values.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::descriptions::draws;
use super::shrinking::minimum;
use super::*;

fn complaint(schema: &Schema, toml: &str) -> String {
    schema.check_args(&arguments(schema, toml)).unwrap_err().message
}

fn tree_of(schema: &Schema, instance: &Instance) -> BinaryTree {
    BinaryTree::from_level_order(&schema.args(instance)[0].elements()).unwrap()
}

/// By the definition, with no use of the order in which an instance holds it.
fn is_search_tree(tree: &BinaryTree, node: Option<usize>, above: i64, below: i64) -> bool {
    let Some(BinaryNode { value, children }) = node.and_then(|node| tree.nodes.get(node)) else {
        return true;
    };
    (above + 1..below).contains(value)
        && is_search_tree(tree, children[0], above, *value)
        && is_search_tree(tree, children[1], *value, below)
}

fn height(tree: &BinaryTree, node: Option<usize>) -> usize {
    let node = node.and_then(|node| tree.nodes.get(node));
    node.map_or(0, |node| 1 + height(tree, node.children[0]).max(height(tree, node.children[1])))
}

fn trees(rule: &str) -> Vec<BinaryTree> {
    let schema = typed("TreeNode root", "root = { length = [0, 31], each.range = [-20, 20] }", rule).unwrap();
    let space = Space::new(&schema, None, &[]).unwrap();
    draws(&space, 300).iter().map(|instance| tree_of(&schema, instance)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_depths_are_a_tree_that_reads_back(depths in prop::collection::vec(0..6_i64, 0..20)) {
        let values: Vec<i64> = (0..depths.len() as i64).collect();
        let written = BinaryTree::from_in_order(&values, &depths).level_order();
        let read = BinaryTree::from_level_order(&written.elements()).unwrap();
        prop_assert!(is_search_tree(&read, Some(0), -1, 20));
        prop_assert_eq!(read.in_order(), values.into_iter().zip(in_order::exact(&depths)).collect::<Vec<_>>());
    }
}

#[test]
fn drawn_trees_keep_their_rule_and_come_in_every_shape() {
    let searched = trees("search_tree(root)");
    assert!(searched.iter().all(|tree| is_search_tree(tree, Some(0), -21, 21)));
    let heights: Vec<_> =
        searched.iter().filter(|tree| tree.nodes.len() == 31).map(|tree| height(tree, Some(0))).collect();
    assert!(heights.contains(&5) && heights.contains(&31), "{heights:?}");
    assert!(searched.iter().any(|tree| tree.nodes.is_empty()));

    let has_both_or_none = |node: &BinaryNode| node.children[0].is_some() == node.children[1].is_some();
    assert!(trees("full_tree(root)").iter().flat_map(|tree| &tree.nodes).all(has_both_or_none));
    assert!(
        trees("complete_tree(root)").iter().all(|tree| !tree.level_order().elements().contains(&Value::Null))
    );
}

#[test]
fn a_tree_that_breaks_its_rule_is_named() {
    for (rule, tree, message) in [
        ("search_tree(root)", "[[5, 2, 8, 1, 6]]", "must be a search tree, but 6 lies to the left of 5"),
        ("search_tree(root)", "[[5, 5]]", "but 5 lies to the left of 5"),
        ("full_tree(root)", "[[1, 2]]", "must be a full tree"),
        ("full_tree(root)", "[[1, 2, 'null', 3]]", "must be a full tree"),
        ("complete_tree(root)", "[[1, 'null', 2]]", "must be a complete tree"),
        ("len(root) <= 2", "[[1, 'null', 2, 'null', 3]]", "`len(root)` is 3"),
    ] {
        let complaint = complaint(&typed("TreeNode root", "", rule).unwrap(), tree);
        assert!(complaint.contains(message), "{rule}: {complaint}");
    }
    assert!(
        typed("int[] root", "", "search_tree(root)").unwrap_err()[0].message.contains("is no `TreeNode`")
    );
}

#[test]
fn a_path_of_many_nodes_overflows_no_stack() {
    let schema = typed("TreeNode root", "root.length = [0, 200000]", "search_tree(root)").unwrap();
    let rising: Vec<i64> = (0..200_000).collect();
    let args = [BinaryTree::from_in_order(&rising, &rising).level_order()];
    assert_eq!(schema.args(&schema.check_args(&args).unwrap()), args);
}

#[test]
fn a_tree_shrinks_to_the_part_that_fails() {
    let schema =
        typed("TreeNode root", "root = { length = [1, 200], each.range = [0, 999] }", "search_tree(root)")
            .unwrap();
    let has_a_bend = |instance: &Instance| {
        let tree = tree_of(&schema, instance);
        tree.nodes
            .iter()
            .filter_map(|node| node.children[0])
            .any(|left| tree.nodes[left].children[1].is_some())
    };
    let found = minimum(&Space::new(&schema, None, &[]).unwrap(), 600, has_a_bend);
    assert_eq!(schema.args(&found), arguments(&schema, "[[2, 0, 'null', 'null', 1]]"));
}

#[test]
fn columns_are_checked_by_name_and_by_number() {
    let params = "edges.columns = ['u', 'v']\nu.range = [0, 'n - 1']\nv.range = [0, 'n - 1']";
    let schema = typed("int n, int[][] edges", params, "tree(n, u, v)").unwrap();
    assert!(schema.check_args(&arguments(&schema, "[3, [[0, 1], [2, 1]]]")).is_ok());
    assert!(complaint(&schema, "[3, [[0, 1], [1, 0]]]").contains("closes a cycle"));
    assert!(complaint(&schema, "[3, [[0, 1], [1, 2, 7]]]").contains("`edges[1]` has 3 values"));
    for (fields, params, message) in [
        ("int[] a", "a.columns = ['x']", "`columns` does not apply to `int[]`"),
        ("int[][] a, int x", "a.columns = ['x', 'y']", "`x` is the name of two things"),
        ("int[][] a", "a.columns = ['x', 'or']", "`or` cannot be the name of a column"),
        ("int[][] a", "a = { columns = ['x', 'y'], distinct = true }", "`distinct` does not apply to rows"),
    ] {
        let mistakes = typed(fields, params, "").unwrap_err();
        assert!(mistakes[0].message.contains(message), "{}", mistakes[0]);
    }
}

#[test]
fn a_sequence_of_calls_shrinks_to_those_that_fail() {
    let schema = descriptions::store("");
    let reads_what_was_put = |instance: &Instance| {
        let args = schema.args(instance);
        let (names, arguments) = (args[0].elements(), args[1].elements());
        let keys = |method: &str| -> Vec<_> {
            let own = (0..names.len()).filter(|at| names[*at] == Value::Str(method.into()));
            own.map(|at| (at, arguments[at].elements()[0].clone())).collect()
        };
        keys("put").iter().any(|(put, key)| keys("get").iter().any(|(get, other)| put < get && key == other))
    };
    let found = minimum(&Space::new(&schema, None, &[]).unwrap(), 600, reads_what_was_put);
    assert_eq!(
        Value::Array(schema.args(&found)).to_string(),
        r#"[["Store", "put", "get"], [[1], [0, "a"], [0]]]"#
    );
}

#[test]
fn rules_name_methods() {
    let schema = descriptions::store("call[0] == 'put'; count(call, 'clear') <= 1");
    let calls = |names: &str, arguments: &str| {
        let value = |toml| Value::deserialize(toml::de::ValueDeserializer::parse(toml).unwrap()).unwrap();
        schema.check_args(&[value(names), value(arguments)]).map(drop).map_err(|violation| violation.message)
    };
    assert_eq!(calls("['Store', 'put', 'clear']", "[[3], [1, 'a'], []]"), Ok(()));
    assert!(calls("['Store', 'clear']", "[[3], []]").unwrap_err().contains("call[0] == 'put'"));
    assert!(
        calls("['Store', 'put', 'clear', 'clear']", "[[3], [1, 'a'], [], []]").unwrap_err().contains("is 2")
    );
    assert!(calls("['Store', 'put']", "[[3], [4, 'a']]").unwrap_err().contains("`key` is 4"));
}
