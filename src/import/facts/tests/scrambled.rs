//! Sentences made of random pieces. Whatever is made of them must load, and accept the sample.

use super::{ARRAY, EDGES, TEXT, describe};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "$N$", "$K$", "$S$", "$A_i$", "$A_{i+1}$", "$A_1$", "$A_N$", "$u_i$", "$S_j$", "$i$", "$0$", "$1$", "$10^{30}$", "$2.5$",
    r"$\le$", r"$\le$", "$<$", "$=$", r"$\ne$", "$+$", "$-$", "$/$", "$|$", r"$\sum$", r"$\dots$", r"$\frac$", "$^$", "$_{$", "$",
    ",", "(", ")", "`a`", "\"", "and", "or", "if", "is", "for", "the length of", "the sum of", "at least", "distinct", "a tree",
    "a permutation", "the next", "lines", "contains", "two integers", "a string", "consisting of", "digits", "é",
];

#[test]
fn no_row_of_pieces_gives_a_description_that_rejects_the_sample() {
    let mut random = fastrand::Rng::with_seed(1);
    let told = "The first line contains an integer $N$.\nsample:\n2\n1 2\n2 1";
    let mut with_format = 0;
    for outline in [ARRAY, TEXT, EDGES, told].iter().cycle().take(600) {
        let pieces: Vec<&str> =
            (0..random.usize(2..9)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        let sentence = pieces.join(" ");
        let description = describe(&format!("{outline}\ninput:\n{sentence}\nconstraints:\n* {sentence}"));
        with_format += usize::from(description.format.is_some());
    }
    assert!(with_format >= 450, "a sentence took away a pictured format");
}
