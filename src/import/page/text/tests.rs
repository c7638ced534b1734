//! Copied lines, and the TeX that they are restored to.

use std::collections::BTreeSet;

use super::*;

fn restored(text: &str) -> String {
    CopiedProse::new(text).restore(text, &mut Guesses::Allowed(BTreeSet::new())).join("\n")
}

fn assert_restores(rows: &[(&str, &str)]) {
    for (copied, tex) in rows {
        assert_eq!(restored(copied), *tex, "{copied:?}");
    }
}

#[test]
#[rustfmt::skip]
fn a_flat_formula_gets_its_scripts_back() {
    assert_restores(&[
        ("integers n\n (1≤n≤2⋅105\n).", r"integers $n$ ($1\le n\le 2\cdot 10^{5}$)."),
        ("a1,a2,…,an−1 (0≤ai<230)", r"$a_{1},a_{2},\ldots,a_{n-1}$ ($0\le a_{i}<2^{30}$)"),
        ("cells 0≤ci,j≤1018, and the i-th has ci,1.", r"cells $0\le c_{i,j}\le 10^{18}$, and the $i$-th has $c_{i,1}$."),
        ("a, b (1\u{2009}≤\u{2009}b\u{2009}≤\u{2009}100\u{2009}000) in a row", r"$a$, $b$ ($1\le b\le 100\,000$) in a row"),
        ("an error of 10−6.", r"an error of $10^{-6}$."),
        ("1≤𝑥𝑖≤1000", r"$1\le x_{i}\le 1000$"),
        ("1 <= n <= 10^9 and 1 ≤ m ≤ 10⁵", r"$1\le n\le 10^{9}$ and $1\le m\le 10^{5}$"),
    ]);
}

#[test]
fn what_has_two_likely_readings_is_marked() {
    for (copied, doubtful) in [
        ("1≤k≤2n", "2"),
        ("1≤k≤n2", "n2"),
        ("1≤k≤250", "250"),
        ("1≤k≤10100", "10100"),
        ("1≤m≤n(n−1)2", "2"),
        ("ai≤ai+1", "ai+1"),
        ("1≤n≤10^9, 1≤k≤105", "105"),
        ("1≤k≤10\n9\nThat is all.", "1≤k≤109"),
        ("nn (1≤n≤91≤n≤9) and 1≤k≤1091≤k≤1", "1≤k≤1091≤k≤1"),
    ] {
        let tex = restored(copied);
        assert!(tex.contains(&format!(r"\ambiguous{{{doubtful}}}")), "{copied:?}: {tex}");
    }
}

#[test]
#[rustfmt::skip]
fn a_repeated_formula_is_read_once() {
    assert_restores(&[
        ("nn and 33 (1≤n≤1051≤n≤105), the ii-th", r"$n$ and $3$ ($1\le n\le 10^{5}$), the $i$-th"),
        ("nnn with 1≤n≤1051 \\le n \\le 10^51≤n≤105.", r"$n$ with $1 \le n \le 10^5$."),
        ("1\n≤\nn\n≤\n105\n1≤n≤105\nn\nn is odd.", "$1\\le n\\le 105$\n$n$ is odd."),
        ("1\n≤\nn\n≤\n1\n0\n5\n1≤n≤10\n5\n1\n≤\nk\n1≤k", "$1\\le n\\le 10^{5}$\n$1\\le k$"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_formula_that_is_broken_over_lines_is_joined() {
    assert_restores(&[
        ("between \n1 and \n10 \n5\n  for \nA \ni\n\u{200b}\n .", r"between $1$ and $10^{5}$ for $A_{i}$."),
        ("1\n≤\nN\n≤\n10\n1\n≤\nH\ni\n≤\n10\n9\nN\n is odd.", "$1\\le N\\le 10$\n$1\\le H_{i}\\le 10^{9}$\n$N$ is odd."),
    ]);
}

#[test]
#[rustfmt::skip]
fn typed_lists_and_wrapped_lines_are_whole() {
    assert_restores(&[
        ("- 1 <= n <= 5\n  * 2 <= k\n    3 <= m", "$1\\le n\\le 5$\n$2\\le k$\n$3\\le m$"),
        ("The only line of the whole input has just one integer, 1 <= n <= 2\n* 10^5.", r"The only line of the whole input has just one integer, $1\le n\le 2*10^{5}$."),
    ]);
}

#[test]
#[rustfmt::skip]
fn text_beside_a_doubled_formula_is_not_taken_for_a_part_of_it() {
    assert_restores(&[
        ("N\nN is between \nK\nK and \n200\n \n000\n200 000.", r"$N$ is between $K$ and $200\,000$."),
        ("S\nS is Up, X, or ..\nT\nT consists of English letters and #.", "$S$ is `Up`, `X`, or `.`.\n$T$ consists of English letters and `#`."),
        ("a\na\n:\nb\nb", "$a$\n:\n$b$"),
    ]);
}

#[test]
fn a_power_is_not_guessed_where_it_would_not_be_reported() {
    let text = "modulo 109+7";
    assert_eq!(
        CopiedProse::new(text).restore(text, &mut Guesses::Forbidden),
        [r"modulo $\ambiguous{109}+7$"]
    );
}
