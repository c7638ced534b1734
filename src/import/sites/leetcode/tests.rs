//! Statements in the site's manner, each cut down to what its test is about.

use crate::diag::Source;
use crate::import::{StatedInterface, Statement, read_statement};

fn read(page: &str, file: &str, code: &str) -> Result<Statement, String> {
    let solution = Source::new(file, code.to_owned());
    read_statement(&Source::new("page", page.to_owned()), Some(&solution)).map_err(|error| error.message)
}

/// A page with one example, and a constraint for each part between semicolons.
fn page(task: &str, input: &str, output: &str, constraints: &str) -> String {
    let items: String = constraints.split_terminator("; ").map(|item| format!("- {item}\n")).collect();
    format!(
        "{task}\n\n**Example 1:**\n\n```\nInput: {input}\nOutput: {output}\n```\n\n**Constraints:**\n\n{items}"
    )
}

fn java(method: &str) -> String {
    format!("class Solution {{ public {method} {{ }} }}")
}

/// Its params, rules and unread sentences, on one line.
fn summary(statement: Statement) -> String {
    let description = statement.description;
    let params = description.params.iter().map(|(name, table)| format!("{name} = {table}"));
    let unread = description.unread.iter().map(|sentence| format!("unread: {sentence}"));
    params.chain(description.rules).chain(unread).collect::<Vec<_>>().join("; ")
}

#[test]
fn constraints_become_a_description() {
    #[rustfmt::skip]
    let rows = [
        ("int[] a, int k", "a = [1,2], k = 1", "Given a sorted array `a` of length `n`, return 0.",
         "`1 <= k <= n <= 10^4`; `0 <= a[i] < 2^5`",
         r#"a = { length = [1, 10000], sorted = "ascending", each = { range = [0, 31] } }; k = { range = [1, "len(a)"] }"#),
        ("int[][] g", "g = [[0,1]]", "",
         "`m == g.length`; `n == g[i].length`; `1 <= m, n <= 99`; `m * n <= 500`; `g[i][j]` is either `0` or `1`.",
         r#"g = { length = [1, 99], shape = "rectangular", each = { length = [1, 99], each = { range = [0, 1] } } }; len(g) * len(g[i]) <= 500"#),
        ("int n, int[][] e", "n = 2, e = [[0,1]]", "There is a tree in which `e[i] = [u, v]` is an edge.",
         "`2 <= n <= 99`; `e.length == n - 1`; `0 <= u, v < n`; `e` represents a valid tree.",
         r#"n = { range = [2, 99] }; e = { columns = ["u", "v"], length = "n - 1" }; u = { range = [0, "n - 1"] }; v = { range = [0, "n - 1"] }; tree(n, u, v)"#),
        ("TreeNode root", "root = [2,1]", "Given the `root` of a binary search tree, return 0.",
         "The number of nodes in the tree is in the range `[0, 50]`.; `-99 <= Node.val <= 99`",
         "root = { length = [0, 50], each = { range = [-99, 99] } }; search_tree(root)"),
        ("String[] words", r#"words = ["ab"]"#, "",
         "`1 <= words.length, words[i].length <= 9`; `words[i]` consists of digits or lowercase English letters.; All the words in `words` are unique.",
         r#"words = { length = [1, 9], chars = "0-9a-z", distinct = true, each = { length = [1, 9] } }"#),
        ("int k", "k = 1", "You are given an integer `k` with the following two properties:", "`1 <= k <= 9`",
         "k = { range = [1, 9] }; unread: You are given an integer `k` with the following two properties:"),
        // An example breaks the first, the second is about some elements only, and the third is a promise.
        ("int[] a", "a = [5,1]", "It is guaranteed that the walk ends.",
         "`a.length == 3`; `a[i] <= 4` for `i != 0`; `1 <= a.length <= 9`; `0 <= a[i] <= 9`",
         "a = { length = [1, 9], each = { range = [0, 9] } }; unread: `a.length == 3`; unread: `a[i] <= 4` for `i != 0`; unread: It is guaranteed that the walk ends."),
    ];
    for (params, input, task, constraints, expected) in rows {
        let statement =
            read(&page(task, input, "0", constraints), "s.java", &java(&format!("int f({params})")));
        assert_eq!(summary(statement.unwrap()), expected);
    }
}

#[test]
fn each_language_gives_the_signature_under_the_statements_names() {
    let page = page("", r#"lampRow = [["a"]], k = 1"#, "[1]", "`1 <= k <= 10^10`");
    for (file, code) in [
        (
            "s.py",
            "class Solution:\n  def help(self, a, b): pass\n  def litLamps(self, lampRow: List[List[str]],\n    k: int) -> List[int]:\n",
        ),
        (
            "s.py",
            "class Solution(object):\n  def litLamps(self, lampRow, k):\n    '''\n    :type lampRow: List[List[str]]\n    :type k: int\n    :rtype: List[int]\n",
        ),
        (
            "s.cpp",
            "/* struct A { int f(int a, int b) {} }; */ class Solution {\npublic:\n vector<long long> litLamps(const vector<vector<char>> &g, long long k) {}\n};",
        ),
        (
            "s.java",
            "class Solution { int[] seen = {1}; @Override public long[] litLamps(char[][] lampRow, long k) { return '}'; } }",
        ),
        (
            "s.cpp",
            "struct Solution { auto litLamps(vector<vector<char>> g, long long k) const -> vector<long long> {} };",
        ),
        ("s.rs", "impl Solution { pub fn lit_lamps(mut lamp_row: Vec<Vec<char>>, k: i64) -> Vec<i64> {} }"),
    ] {
        let StatedInterface::Call(signature) = read(&page, file, code).unwrap().interface else { panic!() };
        assert_eq!(signature.to_string(), "long[] litLamps(char[][] lampRow, long k)", "{code}");
    }
}

#[test]
fn a_copy_gets_its_powers_back_with_a_warning() {
    let copy = "7. Lit Lamps\nEasy\nCount them.\nExample 1:\nInput: n = 1, k = 2\nOutput: 0\nConstraints:\n1 <= n <= 105\n\
                0 <= k <= 231 - 1\nn + k <= 220\nSeen this question in a real interview before?\nYes";
    let statement = read(copy, "s.java", &java("int f(int n, int k)")).unwrap();
    assert_eq!((statement.name.as_deref(), statement.warnings.len()), (Some("lit_lamps"), 2));
    let expected =
        r"n = { range = [1, 100_000] }; k = { range = [0, 2_147_483_647] }; unread: n + k <= \ambiguous 220";
    assert_eq!(summary(statement), expected);
}

#[test]
fn a_class_has_the_methods_that_the_statement_specifies() {
    let limits =
        "`1 <= size <= 9`; `0 <= x < size`; At most `500` calls will be made to `light` and `count`.";
    let page = page("Write `int count()` too.", "\n[\"Row\", \"light\"]\n[[2], [1]]", "[null, null]", limits);
    let code = "class Row { Row(int size) {} void light(int x) {} int count() {} void grow(Node n) {} private long count(int a) {} }";
    let expected =
        r#"size = { range = [1, 9] }; calls = { length = [1, 500] }; x = { range = [0, "size - 1"] }"#;
    assert_eq!(summary(read(&page, "s.java", code).unwrap()), expected);
}

#[test]
fn order_is_forgiven_only_where_the_answers_own_is() {
    for (task, order, several_answers) in [
        ("You may return the answer in any order.", Some("any"), false),
        ("Return all subsets. Return the answer in any order.", Some("any-nested"), false),
        ("Return all permutations of the subsets in any order.", Some("any"), false),
        ("Return all combinations `[x, y]` in any order.", Some("any"), false),
        ("Return the groups in any order. Each must keep the order of the input.", Some("any"), false),
        ("Any answer with an error less than 10^-5 will be accepted.", None, false),
        ("Return the rows after applying the swaps in any order.", None, false),
        ("The numbers in the lists may be returned in any order.", None, false),
        ("If there are several answers, return any of them.", None, true),
    ] {
        let acceptance = read(&page(task, "n = 1", "[[0.5]]", ""), "s.java", &java("double[][] f(int n)"))
            .unwrap()
            .acceptance;
        assert_eq!(
            (acceptance.order, acceptance.several_answers, acceptance.tolerance),
            (order, several_answers, Some(1e-5)),
            "{task}"
        );
    }
}

#[test]
fn an_explanation_may_tell_what_else_is_accepted() {
    for (explanation, order, several_answers) in [
        ("The order of the output does not matter.", Some("any"), false),
        ("`[2]` is also a valid answer.", None, true),
        ("Lighting them in any order gives this answer. Lamp 2 is also valid.", None, false),
    ] {
        let page = page("", "n = 1", &format!("[1]\nExplanation: {explanation}"), "");
        let acceptance = read(&page, "s.java", &java("int[] f(int n)")).unwrap().acceptance;
        assert_eq!((acceptance.order, acceptance.several_answers), (order, several_answers), "{explanation}");
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (task, input, output, method, cause) in [
        ("", "Lamps table:\n+----+\n| id |", "+----+", "int f(int n)", "SQL"),
        ("", "root = [1]", "1", "int f(Node root)", "the type `Node`"),
        ("Custom Judge:", "a = [1]", "1", "int f(int[] a)", "a judge of its own"),
        (
            "Shorten it in place, and return the new length.",
            "a = [1]",
            "1",
            "int f(int[] a)",
            "a judge of its own",
        ),
        ("", "head = [1], pos = 0", "true", "boolean f(ListNode head)", "gives `head` and `pos`"),
        ("", "a = [1]", "1, a = [1]", "int f(int[] a)", "not one value"),
        ("", "a = [1.5]", "1", "int f(int[] a)", "does not fit"),
    ] {
        let refusal = read(&page(task, input, output, ""), "s.java", &java(method)).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
