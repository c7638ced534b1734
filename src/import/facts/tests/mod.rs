//! Statements in the manner of each site, from their sentences to the text of `judge.toml`.

mod constraints;
mod doubts;
mod pictured;
mod scrambled;
mod told;

use super::outline::describe;

/// The format on one line, with `;` for a line's end.
fn format_of(outline: &str) -> Option<String> {
    let format = describe(outline).format?;
    Some(format.lines().map(str::trim).collect::<Vec<_>>().join("; ").replace("{;", "{").replace("; }", " }"))
}

/// Each of `params` as `name = table`, then each rule, then each unread sentence after a `?`.
fn constraints_of(outline: &str) -> Vec<String> {
    let description = describe(outline);
    assert!(description.format.is_some(), "no format for {outline}");
    let params = description.params.iter().map(|(name, table)| format!("{name} = {table}"));
    params
        .chain(description.rules.clone())
        .chain(description.unread.iter().map(|it| format!("? {it}")))
        .collect()
}

/// What one more constraint adds to the description of a statement, whose samples come last.
fn added_by(constraint: &str, outline: &str) -> Vec<String> {
    let before = constraints_of(outline);
    let mut after = constraints_of(&format!("{outline}\nconstraints:\n* {constraint}"));
    after.retain(|line| !before.contains(line));
    after
}

const ARRAY: &str = r"
    | $N$ $K$
    | $A_1$ $A_2$ $\ldots$ $A_N$
    sample:
    3 2
    1 2 3";

const TEXT: &str = r"
    | $N$
    | $S$
    sample:
    4
    abca";

const EDGES: &str = r"
    | $N$ $M$
    | $u_1$ $v_1$
    | $\vdots$
    | $u_M$ $v_M$
    constraints:
    * $2 \le N \le 9$
    * $1 \le M \le 9$
    * $1 \le u_i, v_i \le N$
    sample:
    3 2
    1 2
    2 3";
