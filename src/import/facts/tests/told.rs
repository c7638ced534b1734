//! Formats that are told in prose.

use super::{constraints_of, format_of};

#[test]
fn test_cases_with_a_tree_and_a_bound_on_their_sum() {
    let outline = r"
        Each test has several test cases. The first line contains their number $t$ ($1 \le t \le 10\,000$).
        The first line of a test case contains two integers $n$ and $k$ ($1 \le k < n \le 2 \cdot 10^5$) — the number of distinct towns, and the budget.
        The second line contains $n$ distinct integers $w_1, w_2, \ldots, w_n$ ($|w_i| \le 10^9$).
        Each of the next $n - 1$ lines contains two integers $u$, $v$ ($1 \le u, v \le n$; $u \ne v$). These edges form a tree.
        It's guaranteed that the sum of $n$ over all test cases doesn't exceed $2 \cdot 10^5$.
        sample:
        1
        2 1
        -4 4
        1 2";
    assert_eq!(format_of(outline).unwrap(), "t; repeat t { n k; w[n]; repeat n - 1 { u v } }");
    let expected = [
        "t = { range = [1, 10000] }",
        "n = { range = [2, 200_000] }",
        r#"k = { range = [1, "n - 1"] }"#,
        "w = { each = { range = [-1_000_000_000, 1_000_000_000] } }",
        r#"u = { range = [1, "n"] }"#,
        r#"v = { range = [1, "n"] }"#,
        "distinct(w)",
        "sum(n) <= 200000",
        "tree(n, u, v)",
    ];
    assert_eq!(constraints_of(outline), expected);
}

#[test]
fn many_wordings_of_a_line() {
    let rows = [
        (
            "Then $n$ lines follow. The $i$-th of them contains two integers $x_i$ and $y_i$.",
            "1 2\n3 4",
            "repeat n { x y }",
        ),
        ("After that, there are $n$ lines. Each line has a string.", "ab\nc", "repeat n { s }"),
        ("The next $n$ lines each contain $n$ characters.", ".#\n##", "repeat n { s }"),
        ("The next $n$ lines each contain $n$ integers.", "1 2\n3 4", "repeat n { a[n] }"),
        ("Then $n$ lines describe the picture.", ".#\n##", "repeat n { s }"),
        ("Then follow $n$ integers $b_1, \\dots, b_n$.", "1\n2", "repeat n { b }"),
        ("In the second line, $n + 1$ numbers $b_i$ are given.", "1 2 3", "b[n + 1]"),
        (
            "Each of the next $n$ lines starts with an integer $k$, followed by $k$ integers $c_j$.",
            "1 5\n0",
            "repeat n { k c[k] }",
        ),
        (
            "The next line contains three integers $a$ ($1 \\le a$), $b$ ($b \\le 5$) and $c$.",
            "1 2 3",
            "a b c",
        ),
        (
            "Then there are $n$ lines. Each is either \"1 $p$ $x$\" or \"2 $p$\".",
            "1 1 5\n2 1",
            "repeat n { either { 1 p x; 2 p } }",
        ),
        (
            "Then $n$ lines follow:\n* `add x` — adds;\n* `pop` — removes.",
            "add 5\npop",
            r#"repeat n { either { "add" x; "pop" } }"#,
        ),
    ];
    for (sentence, lines, format) in rows {
        let outline = format!("The first line contains an integer $n$.\n{sentence}\nsample:\n2\n{lines}");
        assert_eq!(format_of(&outline), Some(format!("n; {format}")), "{sentence}");
    }
}

#[test]
fn a_constraints_section_speaks_of_every_line_with_the_name() {
    let outline = r"
        legend:
        You are given a tree of $n$ nodes.
        input:
        The first line has two integers $n$ and $q$: the number of nodes and of questions.
        Then there are $n-1$ lines. Each line has two integers $a$ and $b$: the ends of an edge.
        Last, there are $q$ lines. Each line has two integers $a$ and $b$: how far apart are they?
        constraints:
        * $1 \le n, q \le 100$
        * $1 \le a,b \le n$
        sample:
        2 1
        1 2
        2 2";
    let constraints = constraints_of(outline);
    assert_eq!(
        constraints[4..],
        [r#"a_2 = { range = [1, "n"] }"#, r#"b_2 = { range = [1, "n"] }"#, "tree(n, a, b)"]
    );
}

#[test]
fn a_length_may_have_a_name_that_is_not_in_the_input() {
    let outline = r"
        The only line has a string of length $n$ that consists of characters a–z.
        constraints:
        * $1 \le n \le 10^6$
        sample:
        abc";
    assert_eq!(constraints_of(outline), [r#"s = { length = [1, 1_000_000], chars = "a-z" }"#]);
}

#[test]
fn a_length_and_an_alphabet_that_are_only_implied() {
    let outline = r"
        The first line contains an integer $n$ ($1 \le n \le 50$).
        The second line contains a string $s$. A letter `L` is a step to the left, and `R` one to the right.
        sample:
        3
        LRL";
    assert_eq!(constraints_of(outline)[1..], [r#"s = { length = "n", chars = "LR" }"#]);
}

#[test]
fn a_value_is_named_by_its_constraint() {
    let outline = r"
        The first line contains an integer $n$ ($1 \le n \le 50$).
        The second line contains $n$ integers — the heights ($1 \le h_i \le 9$).
        sample:
        2
        3 4";
    assert_eq!(constraints_of(outline)[1..], ["h = { each = { range = [1, 9] } }"]);
}
