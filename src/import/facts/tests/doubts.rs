//! What must be left unread, since a wrong bound would have `stress` blame a right solution.

use super::{ARRAY, EDGES, TEXT, added_by, constraints_of, describe};

#[test]
fn a_sentence_that_is_half_understood_gives_nothing_wrong() {
    let rows = [
        (ARRAY, r"$1 \le K \le 9$, unless the moon is full."),
        (ARRAY, r"$1 \le K \le 9$ or $K$ is special."),
        (ARRAY, r"$1 \le K \le 9$, provided that the moon is full."),
        (ARRAY, r"$1 \le K \le 9$, but a leap year adds one."),
        (ARRAY, r"$1 \le K \le 9$, for the red lanterns."),
        (ARRAY, r"$K \le 9 \oplus N$"),
        (ARRAY, r"$K \le \ambiguous{105}$"),
        (ARRAY, r"$K \le \sqrt{N}$"),
        (ARRAY, r"$K \le Z$"),
        (ARRAY, r"$K$ is between $1$ and $9$ (exclusive)."),
        (ARRAY, r"$A_i \le 9$ ($2 \le i \le N$)"),
        (ARRAY, r"$A_i \le 9$ ($1 \le i \le K$)"),
        (ARRAY, r"$A_1 + \dots + A_K \le 9$"),
        (ARRAY, r"$A_i + A_j \ne 9$"),
        (ARRAY, r"$A_0 = 0$"),
        (ARRAY, r"$K \in \{0, 2, \ldots, 8\}$"),
        (TEXT, "$S$ is a palindrome."),
        (TEXT, "$S$ consists of lowercase English letters other than `z`."),
        (EDGES, "The graph is planar."),
        (EDGES, "The graph is not connected."),
    ];
    for (outline, constraint) in rows {
        assert_eq!(added_by(constraint, outline), [format!("? {constraint}")]);
    }
}

#[test]
fn what_comes_before_an_and_is_still_given() {
    let constraint = r"$1 \le K \le 9$, and $K$ is a lucky number.";
    assert_eq!(added_by(constraint, ARRAY), ["K = { range = [1, 9] }".to_owned(), format!("? {constraint}")]);
}

#[test]
fn a_constraint_that_a_sample_breaks_is_unread() {
    assert_eq!(added_by(r"$5 \le K \le 9$", ARRAY), [r"? $5 \le K \le 9$"]);
}

#[test]
fn what_is_assumed_is_told() {
    let assumed =
        |legend: &str, outline: &str| describe(&format!("legend:\n{legend}\ninput:{outline}")).assumed;
    assert_eq!(
        assumed("Each is `a`, `b` or `c`.", TEXT),
        ["`S` has `N` characters", "`S` has no characters but `abc`"]
    );
    assert_eq!(assumed("Sort the permutation.", ARRAY), ["`A` is a permutation"]);
    let roads = EDGES.replace("$N$ $M$", "$N$").replace("_M", "_{N-1}").replace("3 2\n", "3\n");
    assert_eq!(assumed("Walk along the roads.", &roads), ["the edges form a tree"]);
    assert_eq!(assumed("You are given a tree.", &roads), [""; 0]);
}

#[test]
fn each_missing_bound_is_named() {
    assert_eq!(
        describe(&format!("{TEXT}\nconstraints:\n* $1 \\le N$, $|S| \\ge 2$")).unread,
        ["No upper bound was found for `N`.", "No alphabet was found for `S`."]
    );
}

#[test]
fn guarantees_count_wherever_they_stand_and_explanations_do_not() {
    let outline = r"
        legend:
        Find the least $x$ with $x \ge n$. It is guaranteed that the answer exists.
        input:
        The first line contains an integer $n$ ($1 \le n \le 9$) — the number of different colours.
        The second line contains $n$ integers $c_i$ ($0 \le c_i \le 9$). Zero means white. They may be equal.
        No two neighbours add up to ten.
        sample:
        2
        0 3";
    assert_eq!(
        describe(outline).unread,
        ["It is guaranteed that the answer exists.", "No two neighbours add up to ten."]
    );
}

#[test]
fn the_bounds_of_a_subtask_are_not_those_of_the_problem() {
    let outline = r"
        The only line contains an integer $n$ ($1 \le n \le 1000$).
        In the first subtask:
        * $n \le 5$
        For 30 points:
        * $n \le 7$
        sample:
        2";
    assert_eq!(constraints_of(outline), ["n = { range = [1, 1000] }", r"? $n \le 5$", r"? $n \le 7$"]);
}

#[test]
fn without_a_format_the_constraints_are_unread() {
    let description = describe("A drawing of a cat.\nconstraints:\n* $1 \\le n \\le 9$\nsample:\n=^.^=");
    assert_eq!((description.format, description.params.len()), (None, 0));
    assert_eq!(description.unread, [r"$1 \le n \le 9$"]);
}

#[test]
fn text_that_is_built_to_be_slow_is_only_unread() {
    let nested = |open: &str, close: &str| format!("${}N{} \\le 9$", open.repeat(150), close.repeat(150));
    let sums = r"\sum_{i=1}^{i+i+i}".repeat(20);
    for constraint in [
        nested("(1,", ""),
        nested("|", ""),
        nested("a_{", "}"),
        nested(r"\frac", ""),
        format!("${sums} i < 1$"),
    ] {
        assert_eq!(added_by(&constraint, ARRAY), [format!("? {constraint}")]);
    }
}
