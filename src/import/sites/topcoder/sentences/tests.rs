//! Bullets, and the constraints that they give.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const PARAMS: &str = "int n, int k, double p, int[] a, int[] b, String s, String[] grid";

/// Reads bullets that stand between `|`s. Gives each constraint, then the position of each unread bullet.
fn read_with(params: &str, bullets: &str, examples: &[Vec<Value>]) -> String {
    let signature = format!("int f({params})").parse().unwrap();
    let bullets: Vec<_> = bullets.split(" | ").map(String::from).collect();
    let Understood { constraints, unread } = understand(&signature, &bullets, examples);
    let lines: Vec<_> = constraints.0.iter().map(|(name, rule)| format!("{name} = {rule}")).collect();
    let loaded = toml::from_str::<Constraints>(&lines.join("\n")).unwrap();
    assert!(signature.schema(loaded.clone()).is_ok(), "{bullets:?}");
    let written = |constraints: &Constraints| Vec::from_iter(constraints.0.values().map(ToString::to_string));
    assert_eq!(written(&loaded), written(&constraints), "{bullets:?}");
    let unread = bullets.iter().enumerate().filter(|(_, bullet)| unread.contains(bullet));
    let parts: Vec<_> = lines.into_iter().chain(unread.map(|(at, _)| format!("unread {at}"))).collect();
    parts.join("; ").replace('"', "'")
}

fn assert_reads(rows: &[(&str, &str)]) {
    for (bullets, expected) in rows {
        assert_eq!(read_with(PARAMS, bullets, &[]), *expected, "{bullets}");
    }
}

#[test]
#[rustfmt::skip]
fn ranges() {
    assert_reads(&[
        ("n is between -10^9 and 1,000,000,000 (10^9), inclusive.", "n = { range = [-1000000000, 1000000000] }"),
        ("n must be between 1 and 2^31 - 1 (2147483647)", "n = { range = [1, 2147483647] }"),
        ("n and k will each be a positive integer less than two million", "k = { range = [1, 1999999] }; n = { range = [1, 1999999] }"),
        ("n is between 0 and k(k-1)/2 (inclusive)", "n = { range = [0, 'k * (k - 1) / 2'] }"),
        ("For each i, a[i] < |s| holds", "a = { each = { range = [-inf, 'len(s) - 1'] } }"),
        ("p will be between 1e-3 and 0.5", "p = { range = [0.001, 0.5] }"),
        ("k is at least 2 and does not exceed n*(n-1)/2", "k = { range = [2, 'n * (n - 1) / 2'] }"),
        ("k is between 0 and the number of elements in a, minus 1", "a = { length = [1, inf] }; k = { range = [0, 'len(a) - 1'] }"),
        ("Each element of a is 0, 1 or 4", "a = { each = { one_of = [0, 1, 4] } }"),
        ("n is equal to 1, 2, or 4", "n = { one_of = [1, 2, 4] }"),
        ("s will be either \"UP\" or \"DOWN\" (quotes for clarity)", "s = { one_of = ['UP', 'DOWN'] }"),
        ("For each valid i, a[i] will be between 0 and i", "a = { each = { range = [0, 'i'] } }"),
        ("No element of a is greater than the corresponding element of b", "a = { each = { range = [-inf, 'b[i]'] } }"),
        ("n and k are between 1 and 9 | The sum of n and k is at most 12", "k = { range = [1, 'min(9, 12 - n)'] }; n = { range = [1, 9] }"),
        ("n and k are between 1 and 9 | n * k is at most 12", "k = { range = [1, 'min(9, 12 / n)'] }; n = { range = [1, 9] }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn lengths_and_orders() {
    assert_reads(&[
        ("a has between 1 and 9 elements, each between 0 and 5", "a = { length = [1, 9], each = { range = [0, 5] } }"),
        ("s has 3 elements | s has only digits", "s = { length = 3, chars = '0-9' }"),
        ("s is exactly eight characters long", "s = { length = 8 }"),
        ("a and b have the same number of elements | b has between 2 and 7 elements", "a = { length = [2, 7] }; b = { length = 'len(a)' }"),
        ("No two elements of a are equal", "a = { distinct = true }"),
        ("There will be no repeated characters in s", "s = { distinct = true }"),
        ("a[i] > a[i+1] for all valid i", "a = { distinct = true, sorted = 'descending' }"),
        ("a is longer than s", "a = { length = ['len(s) + 1', inf] }"),
        ("a is sorted in non-ascending order", "a = { sorted = 'descending' }"),
        ("The elements of a are distinct and in increasing order", "a = { distinct = true, sorted = 'ascending' }"),
        ("a has n elements | a contains each integer between 0 and n-1 exactly once", "a = { length = 'n', distinct = true, each = { range = [0, 'n - 1'] } }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn alphabets_and_counts() {
    assert_reads(&[
        ("s consists of lowercase letters ('a'-'z'), digits and spaces (' ') only", "s = { chars = ' 0-9a-z' }"),
        ("Each character in grid is '0' (zero), '#' or a letter between 'A' and 'F'", "grid = { chars = '#0A-F' }"),
        ("Each element of s is a digit: '0'-'9'", "s = { chars = '0-9' }"),
        ("There are at most 2 '?' characters among all elements of grid", "grid = { counts = { '?' = [0, 2] } }"),
        ("Every character of s has an ASCII code between 48 and 58", "s = { chars = '0-9:' }"),
        ("s contains between 1 and 9 letters ('A'-'Z')", "s = { length = [1, 9], chars = 'A-Z' }"),
        ("grid has exactly one 'S' and at least two 'T' characters", "grid = { counts = { 'S' = 1, 'T' = [2, inf] } }"),
        ("The character '*' appears at most once in each element of grid", "grid = { each = { counts = { '*' = [0, 1] } } }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn grids() {
    assert_reads(&[
        ("All elements of grid have the same length", "grid = { shape = 'rectangular' }"),
        ("Each element of grid has as many characters as grid has elements", "grid = { shape = 'square' }"),
        ("For each i and j, grid[i][j] equals grid[j][i]", "grid = { shape = 'symmetric' }"),
        ("The i-th character of the i-th element of grid is always 'N'", "grid = { diagonal = 'N' }"),
        ("grid has n elements | Character i of element i of grid is '-' for i between 0 and n-1", "grid = { length = 'n', diagonal = '-' }"),
        ("grid[0] has between 1 and 9 characters | Each element of grid has the same length as grid[0]", "grid = { shape = 'rectangular', each = { length = [1, 9] } }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_that_are_not_parameters() {
    assert_reads(&[
        ("M is between 3 and 9 | grid has exactly M elements | Each element of grid has M characters", "grid = { length = [3, 9], shape = 'square' }"),
        ("a has M-1 elements, where M is between 2 and 9 | k is between 0 and M", "a = { length = [1, 8] }; k = { range = [0, 'len(a) + 1'] }"),
        ("grid has 3 elements | Each element of grid has W characters | W is between 1 and 9 | k is between 0 and W-1", "grid = { length = 3, shape = 'rectangular', each = { length = ['max(1, k + 1)', 9] } }; k = { range = [0, 8] }"),
        ("n is at most M, where M is the length of s | k is at most M, where M is the size of a", "k = { range = [-inf, 'len(a)'] }; n = { range = [-inf, 'len(s)'] }"),
        ("a has N elements | N is between 1 and 9 | n is between 1 and N", "a = { length = [1, 9] }; n = { range = [1, 'len(a)'] }"),
        ("a has N elements | N is between 1 and 9", "unread 0; unread 1"),
        // Only the rest of the statement could say what these mean.
        ("M is between 1 and 9 | k is between 0 and M", "unread 0; unread 1"),
        ("a has exactly M elements | b has exactly M elements", "unread 0; unread 1"),
        ("M is an odd number between 1 and 9 | a has exactly M elements", "unread 0; unread 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn parameters_do_not_wait_for_each_other() {
    assert_reads(&[
        ("n is between 1 and k | k is between n and 100", "k = { range = [1, 100] }; n = { range = [1, 'k'] }"),
        ("a and b have the same length | a[i] is between 0 and b[i] | b[i] is at most 9", "a = { each = { range = [0, 9] } }; b = { length = 'len(a)', each = { range = ['a[i]', 9] } }"),
        ("1 <= n < k <= 50", "k = { range = [2, 50] }; n = { range = [1, 'k - 1'] }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_with_commas_between_share_their_bounds() {
    assert_reads(&[
        ("1 ≤ n, k ≤ 2 * 10^5", "k = { range = [1, 200000] }; n = { range = [1, 200000] }"),
        ("9 >= n,k > 0", "k = { range = [1, 9] }; n = { range = [1, 9] }"),
        ("0 <= n, a[i], and k < 5", "a = { each = { range = [0, 4] } }; k = { range = [0, 4] }; n = { range = [0, 4] }"),
        ("1 <= |a|, |s| <= 50", "a = { length = [1, 50] }; s = { length = [1, 50] }"),
        ("n, k <= 7", "k = { range = [-inf, 7] }; n = { range = [-inf, 7] }"),
        ("1 <= n <= 5, 2 <= k <= 7", "k = { range = [2, 7] }; n = { range = [1, 5] }"),
        ("1 <= n <= 5, k <= 7", "k = { range = [-inf, 7] }; n = { range = [1, 5] }"),
        ("n <= k, a[i] <= 9", "unread 0"),
        ("1 <= n <= k, a[i] <= 9", "unread 0"),
        ("1 <= n and k <= 9", "unread 0"),
        ("1 <= n, k >= 9", "unread 0"),
    ]);
}

#[test]
fn what_would_be_a_guess_is_left_unread() {
    for bullet in [
        "n is between 1 and 1,000,000 (10^9)",
        "n is between 1 and 9, exclusive",
        "n is between 1 and 9 and is even",
        "n is between 1 and 9. It is prime.",
        "n is between 9 and 1",
        "N is between 1 and 9",
        "k is at least n/2",
        "p is less than 1",
        "p is an integer between 0 and 5",
        "a is between 1 and 9",
        "a[i] < a[i+2]",
        "Each element of grid is a digit",
        "n is between 1 and 9, 20 or 30",
        "a is in increasing order",
        "a contains each integer between 1 and n exactly once",
        "s has between 1 and 9 elements",
        "a has at least two distinct values",
        "All elements of a and b are distinct",
        "The total number of elements in a and b is at most 9",
        "Each number in s is between 1 and 9",
        "s contains digits",
        "s contains exactly one digit",
        "s contains at least one 'x' or 'y'",
        "s contains only lowercase letters ('A'-'Z')",
        "Each character of s is a digit, '0' or '1'",
        "Each character of s is a digit between 0 and k",
        "Each element of grid is \"NAME AGE\"",
        "All characters in grid are distinct",
        "grid has between 1 and 9 characters",
        "grid[0] has between 1 and 9 characters",
        "grid[i][j] is equal to grid[i][j]",
        "For i between 0 and k, grid[i][i] is 'N'",
    ] {
        assert_eq!(read_with(PARAMS, bullet, &[]), "unread 0", "{bullet}");
    }
    let counted = "s has between 1 and 9 digits | s has only digits and spaces";
    assert_reads(&[(counted, "s = { chars = ' 0-9' }; unread 0")]);
}

#[test]
fn a_bullet_that_rejects_an_example_is_left_unread() {
    let examples = [vec![Value::Int(5), Value::Int(20)]];
    let read = read_with("int n, int k", "n is between 1 and 9 | k is at most n | k is positive", &examples);
    assert_eq!(read, "k = { range = [1, inf] }; n = { range = [1, 9] }; unread 1");
}

#[test]
fn a_parameter_may_be_named_like_a_word() {
    let bullets =
        "Length is between 1 and the length of digits | digits has only digits | a is a positive integer";
    let expected = "a = { range = [1, inf] }; digits = { length = [1, inf], chars = '0-9' }; length = { range = [1, 'len(digits)'] }";
    assert_eq!(read_with("int a, int length, String digits", bullets, &[]), expected);
}

#[test]
fn extreme_bullets_are_left_unread() {
    for tail in
        ["(".repeat(480), "-".repeat(480), "9^".repeat(200) + "9", "1 (".repeat(160), "(1)".repeat(100_000)]
    {
        assert_eq!(read_with(PARAMS, &format!("n is at most {tail}"), &[]), "unread 0");
    }
}

/// Bullets from the grammar's own parts, most of which it can parse.
fn bullets() -> impl Strategy<Value = String> {
    let term = r"(n|k|p|M|W|i|0|1|7|2\^70|0\.5|a\[i\]|b\[i\]|the length of (a|s|grid|grid\[0\]|each element of grid))";
    let number = format!("{term}( [-+*/] {term})?");
    let subject = "(each element of )?(a|b|s|grid|a and b)";
    let bullet = format!(
        "({number} is (at least|less than|exactly) {number}|{subject} (is|has) (between {number} and )?{number}( elements| characters)?)"
    );
    proptest::string::string_regex(&format!("{bullet}( \\| {bullet}){{0,8}}")).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_understood_loads_again(bullets in bullets()) {
        // `read_with` compares what is loaded with what was understood.
        prop_assert!(!read_with(PARAMS, &bullets, &[]).contains("[]"), "a width was left in a bound");
    }
}
