//! The usual shapes of contest inputs are told from a few samples, and odd text gets no guess or a sound one.

use proptest::prelude::*;

use super::Guess;

/// The guess on one line. In a sample, `/` ends a line.
fn guessed(samples: &[&str]) -> Option<String> {
    let texts: Vec<_> = samples.iter().map(|sample| sample.replace('/', "\n") + "\n").collect();
    let (guess, _) = Guess::from_samples(&Vec::from_iter(texts.iter().map(String::as_str)))?;
    let lines: Vec<_> = guess.format.lines().map(str::trim).collect();
    let params: Vec<_> = guess.params.iter().map(|(name, table)| format!("{name} = {table}")).collect();
    Some(format!("{}; {}; {}", lines.join(" / "), params.join(", "), guess.rules.join(", ")))
}

#[test]
fn the_usual_formats_are_found() {
    #[rustfmt::skip]
    let rows: [(&[&str], &str); 19] = [
        (&["3/9/42/13"], "n / repeat n { x }"),
        (&["2/3/abc/1/z"], "t / repeat t { / x / s / }"),
        (&["1/4 7/1 2 3 9"], "t / repeat t { / n x / a[n] / }"),
        (&["3 5", "100 7"], "x y"),
        (&["3/5 1 7"], "n / a[n]"),
        (&["4 20/5 1 7 7/9 9 8 1", "1 3/5/6"], "n x / a[n] / b[n]"),
        (&["2 3/1 2 3/4 5 6"], "n m / repeat n { a[m] }"),
        (&["3 3/1 2/2 3/1 3", "4 1/2 4"], "x n / repeat n { y z }"),
        (&["2 3/.#./#.."], "n x / repeat n { s }"),
        (&["4/1 2/1 3/3 4"], "n / repeat n - 1 { x y }"),
        (&["3/2/10 20/1/5/4/1 1 2 9"], "t / repeat t { / n / a[n] / }"),
        (&["3/1 7/5/3 2/1 2 3/2 9/4 4"], "t / repeat t { / n x / a[n] / }"),
        (&["2/1/3/1 2/1 3"], "t / repeat t { / n / repeat n - 1 { x y } / }"),
        (&["2/2 1/5 6/1 2/3 2/7 8 9/1 1/2 3"], "t / repeat t { / n m / a[n] / repeat m { x y } / }"),
        (&["3/2 7 8/0/4 1 2 3 4", "2/2 5 5/3 9 9 9"], "n / repeat n { m a[m] }"),
        (&["4/1 30 5/2 7/1 4 4/3"], "n / repeat n { / either { / 1 x y / 2 z / 3 / } / }"),
        (&["3/ADD 5/POP/ADD 7"], "n / repeat n { / either { / \"ADD\" x / \"POP\" / } / }"),
        (&["2/5 6 7 8", "3/1 1 1 1 2 2"], "n / a[2 * n]"),
        (&["5 8/13 2/7 7/0 0", "9 1/0 0"], "repeat { x y } / 0 0"),
    ];
    for (samples, format) in rows {
        let guess = guessed(samples).unwrap_or_default();
        assert!(guess.starts_with(&format!("{format};")), "{samples:?}: {guess}");
    }
}

#[test]
fn ranges_ties_and_rules_are_those_that_the_samples_bear_out() {
    #[rustfmt::skip]
    let rows: [(&[&str], &[&str]); 10] = [
        (&["3/-50 1 700"], &["n = { range = [1, 10] }", "a = { each = { range = [-1000, 1000] } }"]),
        (&["5/2 5 1 4 3", "2/2 1"], &["permutation(a)"]),
        (&["5/1 2/3 1/3 4/5 3"], &["n = { range = [2, 10] }", "tree(n, x, y)"]),
        (&["6/1 1 2 4 3"], &["a = { each = { range = [1, \"i + 1\"] } }"]),
        (&["4 4/1 2/3 2/3 4/1 3", "3 2/1 2/2 3"], &["range = [1, \"x\"]", "simple(y, z)", "connected(x, y, z)"]),
        (&["2 3/S#./..G"], &["length = \"x\", chars = \"#.GS\"", "count(s, \"G\") == 1"]),
        (&["5/10110", "2/11"], &["{ length = \"x\", chars = \"01\" }"]),
        (&["atcoder", "judge"], &["{ length = [1, 10], chars = \"a-z\" }"]),
        (&["3/10 20/5 5/7 90"], &["x <= y"]),
        (&["1.25 123456789012345678901234"], &["decimals = 2", "pattern = \"[1-9][0-9]{0,99}\""]),
    ];
    for (samples, parts) in rows {
        let guess = guessed(samples).unwrap_or_default();
        assert!(parts.iter().all(|part| guess.contains(part)), "{samples:?}: {guess}");
    }
    assert!(guessed(&["3/10 20 30"]).unwrap().ends_with("; "), "three values show no order");
}

#[test]
fn samples_with_no_common_format_get_no_guess() {
    assert_eq!(guessed(&[]), None);
    assert_eq!(guessed(&[""]), None);
    assert_eq!(guessed(&["70 80 90", "50 60"]), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_guess_accepts_its_samples(samples in prop::collection::vec("(([0-3]|-?[0-9]{1,20}|[a-c.\"\\\\-]{1,3}|0\\.5)[ \n]){1,7}", 1..3)) {
        let texts: Vec<_> = samples.iter().map(String::as_str).collect();
        if let Some((_, schema)) = Guess::from_samples(&texts) {
            prop_assert!(texts.iter().all(|text| schema.check_text(text.as_bytes()).is_ok()));
        }
    }
}
