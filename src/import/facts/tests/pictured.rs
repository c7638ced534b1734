//! Formats that are drawn in a preformatted block.

use super::{constraints_of, format_of};

#[test]
fn dots_make_arrays_and_repeated_lines() {
    let rows = [
        (r"| $N$ // | $A_1$ $A_2$ $\ldots$ $A_{N-1}$ $A_N$", "2 // 5 6", "N; A[N]"),
        (r"| $N$ // | $A_0 \ A_1 \ ... \ A_N$", "1 // 5 6", "N; A[N + 1]"),
        (r"| $N$ // | $P_2$ … $P_N$", "3 // 1 1", "N; P[N - 1]"),
        (r"| $N$ // | $V_1$ $\cdots$ $V_{2N}$", "1 // 5 6", "N; V[2 * N]"),
        (r"| $N$ // | $V_1$ $\cdots$ $V_{2^N}$", "1 // 5 6", "N; V[2 ^ N]"),
        (r"| N // | a_1 b_1 // | : // | a_{N-1} b_{N-1}", "2 // 1 2", "N; repeat N - 1 { a b }"),
        (r"| $X_1$ $Y_1$ // | $X_2$ $Y_2$", "1 2 // 3 4", "X1 Y1; X2 Y2"),
        (
            r"| $N$ // | $L_1$ $a_{1,1}$ $\dots$ $a_{1,L_1}$ // | $\vdots$ // | $L_N$ $a_{N,1}$ $\dots$ $a_{N,L_N}$",
            "2 // 1 7 // 2 8 9",
            "N; repeat N { L a[L] }",
        ),
        (
            r"| $M$ // | $C_1$ // | $b_{1,1}$ $\dots$ $b_{1,C_1}$ // | $\vdots$ // | $C_M$ // | $b_{M,1}$ $\dots$ $b_{M,C_M}$",
            "2 // 0 //  // 2 // 8 9",
            "M; repeat M { C; b[C] }",
        ),
        (
            r"| $N$ // | $D_{1,2}$ $\dots$ $D_{1,N}$ // | $\vdots$ // | $D_{N-1,N}$",
            "3 // 4 5 // 6",
            "N; repeat N - 1 { D[N - i - 1] }",
        ),
    ];
    for (picture, sample, format) in rows {
        let outline = format!("{picture} // sample: // {sample}").replace(" // ", "\n");
        assert_eq!(format_of(&outline).as_deref(), Some(format), "{picture}");
    }
}

#[test]
fn the_samples_tell_a_grid_of_characters_from_one_of_numbers() {
    let grid = |rows: &str| {
        format!("| H W\n| c_{{11}} ... c_{{1W}}\n| :\n| c_{{H1}} ... c_{{HW}}\nsample:\n2 3\n{rows}")
    };
    assert_eq!(format_of(&grid("1 0 1\n0 0 1")).unwrap(), "H W; repeat H { c[W] }");
    assert_eq!(format_of(&grid("101\n001")).unwrap(), "H W; repeat H { c }");
}

#[test]
fn a_format_that_one_sample_breaks_is_none() {
    let picture = "| $N$\n| $A_1$ $\\ldots$ $A_N$\nsample:\n2\n5 6\n";
    for broken in ["3\n5 6", "1\n5 6", "2 5 6", "2\n5 6\n7", "99999999999\n5"] {
        assert_eq!(format_of(&format!("{picture}sample:\n{broken}")), None, "{broken}");
    }
}

#[test]
fn a_later_block_spells_out_a_test_case() {
    let outline = r"
        | $T$
        | $\mathrm{case}_1$
        | $\vdots$
        | $\mathrm{case}_T$
        Every case looks like this:
        | $N$
        | $S$
        constraints:
        * $1 \le T, N \le 100$
        * $S$ is a string of length $N$ consisting of `0` and `1`.
        * The sum of $N$ over all test cases is at most $500$.
        sample:
        1
        2
        10";
    assert_eq!(format_of(outline).unwrap(), "T; repeat T { N; S }");
    assert_eq!(constraints_of(outline)[2..], [r#"S = { length = "N", chars = "01" }"#, "sum(N) <= 500"]);
}

#[test]
fn queries_share_a_name_only_where_the_same_holds_of_it() {
    let outline = r"
        | $Q$
        | $\text{query}_1$
        | $\vdots$
        | $\text{query}_Q$
        A query has one of two forms.
        | $1$ $p$ $x$

        | $2$ $p$ $x$
        constraints:
        * $1 \le p \le Q \le 50$
        * For each query of the first type:
        ** $0 \le x \le 7$
        * In a type-$2$ query, $1 \le x \le Q$.
        * There is at least one query of the second kind.
        sample:
        2
        1 1 0
        2 2 2";
    assert_eq!(format_of(outline).unwrap(), "Q; repeat Q { either kind { 1 p x; 2 p x_2 } }");
    let expected = [
        "Q = { range = [1, 50] }",
        r#"p = { range = [1, "Q"] }"#,
        "x = { range = [0, 7] }",
        r#"x_2 = { range = [1, "Q"] }"#,
        "1 <= count(kind, 2)",
    ];
    assert_eq!(constraints_of(outline), expected);
}

#[test]
fn the_forms_of_a_query_may_be_listed_in_the_story() {
    let outline = r"
        legend:
        * `1 p x`: light lantern $p$ with oil $x$.
        * The lanterns start at `0`.
        * Type 2 is given as `2 k`. Print `-1` if there is none.
        input:
        | $Q$
        | $\text{query}_1$
        | $\vdots$
        | $\text{query}_Q$
        sample:
        2
        1 1 0
        2 2";
    assert_eq!(format_of(outline).unwrap(), "Q; repeat Q { either { 1 p x; 2 k } }");
}
