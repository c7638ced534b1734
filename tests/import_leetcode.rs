//! `judge import` of a LeetCode statement with its solution, and then `judge` and `judge stress`.

mod support;

use support::{Project, have};

const HTML: &str = r#"Given the <code>root</code> of a binary search tree of lamps, return <em>the dimmest</em>.
<p><strong class="example">Example 1:</strong></p>
<pre><strong>Input:</strong> root = [4,2,null,null,3]
<strong>Output:</strong> 2
<strong>Explanation:</strong> It costs $2, not $3.</pre>
<p><strong class="example">Example 2:</strong></p>
<div class="example-block"><p><strong>Input:</strong> <span>root = [7]</span></p><p><strong>Output:</strong> 7</p></div>
<p><strong>Constraints:</strong></p>
<ul><li>The number of nodes in the tree is in the range <code>[1, 10<sup>2</sup>]</code>.</li>
<li><code>0 &lt;= Node.val &lt;= 10<sup>9</sup></code></li></ul>
<p><strong>Follow up:</strong> Can you assume less?</p>"#;

const MARKDOWN: &str = "Given the `root` of a binary search tree of lamps, return _the dimmest_.

**Example 1:**

**Input:** root = \\[4,2,null,null,3\\]
**Output:** 2
**Explanation:** It costs $2, not $3.

**Example 2:**

```
Input: root = [7]
Output: 7
```

**Constraints:**

* The number of nodes in the tree is in the range `[1, 10<sup>2</sup>]`.
* `0 <= Node.val <= 10^9`
";

const COPY: &str = "Given the root of a binary search tree of lamps, return the dimmest.\r
Example 1:\r
Input: root = [4,2,null,null,3]\r
Output: 2\r
Explanation: It costs $2, not $3.\r
Example 2:\r
Input: root = [7]\r
Output: 7\r
Constraints:\r
The number of nodes in the tree is in the range [1, 102].\r
0 <= Node.val <= 109\r
";

fn solution(step: &str) -> String {
    let head = "class Solution:\n    def dimmest(self, root: Optional[TreeNode]) -> int:\n";
    format!("{head}        {step} root.left:\n            root = root.left\n        return root.val\n")
}

fn imported(page: &str) -> Project {
    let project =
        Project::with(&[("page", page), ("right.py", &solution("while")), ("wrong.py", &solution("if"))]);
    project.judge("import page -s wrong.py").exits(0).says("long dimmest(TreeNode root), 2 examples");
    project
}

#[test]
fn html_markdown_and_a_copy_give_the_same_files() {
    let files = |page| {
        let project = imported(page);
        [project.read("judge.toml"), project.read("cases/dimmest/examples.toml")]
    };
    let [table, examples] = files(HTML);
    assert!(table.contains("root = { length = [1, 100], each = { range = [0, 1_000_000_000] } }"), "{table}");
    assert!(table.contains(r#"rules = ["search_tree(root)"]"#) && !table.contains("unread"), "{table}");
    assert!(examples.contains("It costs $2, not $3."), "{examples}");
    for page in [MARKDOWN, COPY] {
        assert_eq!(files(page), [table.clone(), examples.clone()]);
    }
}

#[test]
fn stress_finds_the_least_tree_on_which_an_imported_solution_fails() {
    if !have(&["python3"]) {
        return;
    }
    let project = imported(HTML);
    project.judge("").exits(0);
    project.judge("stress dimmest --reference right.py --seed 1").exits(1);
    let found = project.read("cases/dimmest/found.toml");
    assert!(found.contains(r#"[2, 1, "null", 0]"#), "{found}");
}

#[test]
fn a_refusal_writes_nothing() {
    let project = Project::with(&[("page", HTML), ("s.py", &solution("if").replace("TreeNode", "Node"))]);
    project.judge("import page").exits(2).says("needs a solution or a stub");
    project.judge("import page -s s.py").exits(2).says("the type `Node` is not supported");
    assert!(!project.path("judge.toml").exists() && !project.path("cases").exists());
}
