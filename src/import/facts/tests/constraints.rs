//! Sentences that are understood, and what each becomes.

use super::{ARRAY, EDGES, TEXT, added_by, constraints_of};

fn assert_adds(outline: &str, rows: &[(&str, &[&str])]) {
    for (constraint, expected) in rows {
        assert_eq!(added_by(constraint, outline), *expected, "{constraint}");
    }
}

#[test]
fn numbers_in_every_spelling() {
    let spellings =
        [r"2 \times 10^5", r"2\cdot10^{5}", "200,000", r"200\,000", r"200 \ 000", "2*10^5", r"0.2 × 10^6"];
    for spelling in spellings {
        assert_eq!(
            added_by(&format!("$1 ≦ N ≦ {spelling}$"), ARRAY),
            ["N = { range = [1, 200_000] }"],
            "{spelling}"
        );
    }
    assert_eq!(added_by("$0 < N < 10^18$", ARRAY), ["N = { range = [1, 999_999_999_999_999_999] }"]);
}

#[test]
fn chains_and_lists() {
    let n = "N = { range = [1, 9] }";
    assert_adds(
        ARRAY,
        &[
            (r"$1 \le N, K \le 9$", &[n, "K = { range = [1, 9] }"]),
            (r"$1 \le N \le 9, 0 \le K \le 5$", &[n, "K = { range = [0, 5] }"]),
            (r"$9 \ge N \ge K \ge 1$", &[n, r#"K = { range = [1, "N"] }"#]),
            (r"$N$ is an odd integer between $1$ and $9$, inclusive.", &[n, "N % 2 != 0"]),
            (
                r"$1 \le K \le \min(5, \frac{N(N-1)}{2})$",
                &[r#"K = { range = [1, "min(5, N * (N - 1) / 2)"] }"#],
            ),
            (r"$K \in \{2, 5\}$", &["K = { one_of = [2, 5] }"]),
            (r"$K = 1$ or $2$", &["K = { range = [1, 2] }"]),
            (r"$1 \le N, K$ and $NK \le 9$", &[n, "K = { range = [1, 9] }", "N * K <= 9"]),
            (r"If $N = 1$, then $K = 1$.", &["N != 1 or K == 1"]),
            (r"$K \equiv 0 \mod 2$", &["K % 2 == 0"]),
            (r"$K$ is a prime.", &["prime(K)"]),
            (r"$K$ is always even.", &["K % 2 == 0"]),
            (r"$N$ and $K$ are distinct, and neither of them is $0$.", &["N != K", "N != 0", "K != 0"]),
        ],
    );
}

#[test]
fn a_fraction_is_not_rounded_the_wrong_way() {
    assert_adds(ARRAY, &[(r"$\frac{N}{2} \le K$", &["N <= 2 * K"]), (r"$\frac{N}{2} < K$", &["N < 2 * K"])]);
}

#[test]
fn arrays() {
    let a = "A = { each = { range = [1, 9] } }";
    assert_adds(
        ARRAY,
        &[
            (r"$1 \le A_i \le 9 \ (1 \le i \le N)$", &[a]),
            (r"For each $i$, $1 \le A_i \le 9$.", &[a]),
            (r"$1 \le A_i \le i$", &[r#"A = { each = { range = [1, "i + 1"] } }"#]),
            (r"$1 \le A_1 < A_2 < \cdots < A_N \le 9$", &[a, "sorted(A)", "distinct(A)"]),
            (r"$1 = A_1 \le \cdots \le A_N \le 9$", &[a, "sorted(A)", "A[0] == 1"]),
            (r"$A_{i-1} \le A_i$ for all $2 \le i \le N$", &["sorted(A)"]),
            (r"$A_i \ne A_j$ if $i \ne j$", &["distinct(A)"]),
            (r"$A_1, \ldots, A_N$ are pairwise different.", &["distinct(A)"]),
            (r"$A_i \ne A_{i+1}$ ($1 \le i < N$)", &["A[i] != A[i + 1]"]),
            (r"$1 \le N$, $1 \le A_i$, $\sum A_i \le 9$", &["N = { range = [1, 9] }", a, "sum(A) <= 9"]),
            (r"$A_N = 3$", &["A[N - 1] == 3"]),
            (r"$A_1 + A_2 + \dots + A_N \le 50$", &["sum(A) <= 50"]),
            (r"$\sum_{i=1}^{N} A_i$ is even.", &["sum(A) % 2 == 0"]),
            (r"At least one of $A_i$ is even.", &["1 <= count(A % 2 == 0)"]),
            (
                r"$A$ is a permutation of $(1, 2, \dots, N)$, and $1 \le N \le 9$.",
                &["N = { range = [1, 9] }", r#"A = { each = { range = [1, "N"] } }"#, "permutation(A)"],
            ),
        ],
    );
}

#[test]
fn texts() {
    assert_adds(
        TEXT,
        &[
            (
                "$S$ is a string of length $N$ consisting of lowercase English letters.",
                &[r#"S = { length = "N", chars = "a-z" }"#],
            ),
            (
                "$|S| = N$ and each character of $S$ is `a`, `b`, or `c`.",
                &[r#"S = { length = "N", chars = "abc" }"#],
            ),
            (
                "The length of $S$ is at most $9$, and $S$ consists of digits, `?` and the letters from `a` to `f`.",
                &[r#"S = { length = [1, 9], chars = "0-9?a-f" }"#],
            ),
            (
                "$|S| = 4$ and $S$ consists of the letters `0`, `a`, `b` and `c`.",
                &[r#"S = { length = 4, chars = "0abc" }"#],
            ),
            ("$S$ is `abca` or `none`.", &[r#"S = { one_of = ["abca", "none"] }"#]),
            ("$S$ contains at least two `a`s.", &[r#"2 <= count(S, "a")"#]),
            ("The last character of $S$ is `a`.", &[r#"S[len(S) - 1] == "a""#]),
        ],
    );
}

#[test]
fn two_texts_of_one_length() {
    let outline = "| S\n| T\nconstraints:\n* $1 \\le |S|, |T| \\le 9$\nsample:\nab\ncd";
    let rule: &[&str] = &["len(S) == len(T)"];
    assert_adds(
        outline,
        &[("The lengths of $S$ and $T$ are equal.", rule), ("$S$ and $T$ have the same length.", rule)],
    );
}

#[test]
fn graphs() {
    assert_adds(
        EDGES,
        &[
            ("The given graph is simple and connected.", &["connected(N, u, v)", "simple(u, v)"]),
            ("There are no self-loops or multi-edges.", &["simple(u, v)"]),
            (
                "There is at most one road between two towns, and no road connects a town to itself.",
                &["simple(u, v)"],
            ),
            (r"$u_i < v_i$ and $(u_i, v_i) \ne (u_j, v_j)$ for $i \ne j$", &["u < v", "simple(u, v)"]),
            ("One can get from any town to any other town.", &["connected(N, u, v)"]),
            ("The graph is a directed acyclic graph.", &["dag(N, u, v)"]),
        ],
    );
}

#[test]
fn reals_and_long_numbers() {
    let one_value = |constraint: &str, sample: &str| {
        constraints_of(&format!("| $X$\nconstraints:\n* {constraint}\nsample:\n{sample}"))
    };
    assert_eq!(
        one_value(r"$0 \le X < 9.5$, and $X$ has at most three digits after the decimal point.", "2"),
        ["X = { range = [0, 9.5], decimals = 3 }", "X < 9.5"]
    );
    assert_eq!(one_value(r"$1 \le X < 10^{100}$", "7"), [r#"X = { pattern = "[1-9][0-9]{0,99}" }"#]);
    assert_eq!(
        one_value(r"$0 \le X \le 10^{20}$", "7"),
        [r#"X = { pattern = "0|[1-9][0-9]{0,19}|10{20}" }"#]
    );
}

#[test]
fn a_permutation_may_be_of_words() {
    let outline = "| $A$ $B$\nconstraints:\n* $A, B$ are a permutation of `up`, `down`.\nsample:\ndown up";
    let words = r#"{ one_of = ["up", "down"] }"#;
    assert_eq!(
        constraints_of(outline),
        [format!("A = {words}"), format!("B = {words}"), "A != B".to_owned()]
    );
}

#[test]
fn a_sequence_of_zeros_and_ones_is_text() {
    let outline = "| $S$\nconstraints:\n* $S$ is a $01$-sequence of length $3$.\nsample:\n101";
    assert_eq!(constraints_of(outline), [r#"S = { length = 3, chars = "01" }"#]);
}
