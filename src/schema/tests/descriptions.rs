//! Descriptions that between them use every key, form and rule, for the tests of drawing and shrinking.

use super::*;

/// Fields and their `params`.
#[rustfmt::skip]
const CALLS: &[(&str, &str, &str)] = &[
    ("int a, long b, double c, char d, boolean e, String f, int[][] g", "", ""),
    ("long a, int b", "a.range = [-inf, inf]\nb.range = [1, inf]", ""),
    ("double[] a", "a = { length = [0, 20], distinct = true, each.range = [1e-12, 0.5] }", ""),
    ("int a, int b", "a.range = [1, 'b - 1']\nb.range = ['a + 1', 100]", ""),
    ("int a, int b", "a.range = [1, '1000 / b']\nb.range = [1, '1000 / a']", ""),
    ("int k, int[] a", "k.range = [1, 'len(a)']\na = { length = [0, 30], each.range = [0, 'k'] }", ""),
    ("int[] a, int[] b", "a = { length = 'len(b)', each.range = [0, 'b[i]'] }\nb = { length = [1, 30], each.range = ['a[i]', 99] }", ""),
    ("int[] p, int n", "p = { length = 'n - 1', each.range = [0, 'i'] }\nn.range = [2, 40]", ""),
    ("int[] a", "a = { length = [1, 30], distinct = true, each.range = [1, 'len(a)'] }", ""),
    ("int n, int[] a", "n.range = [1, 1e9]\na = { length = [1, 'min(30, n)'], distinct = true, sorted = 'descending', each.range = [1, 'n'] }", ""),
    ("String[] a", "a = { length = [1, 20], distinct = true, sorted = 'ascending', chars = 'ab', each.length = [1, 5] }", ""),
    ("String a", "a = { length = [1, 50], distinct = true, chars = 'a-z' }", ""),
    ("String a", "a = { length = [1, 50], chars = 'X.S', counts = { X = [0, 10], S = 2 } }", ""),
    ("String[] a", "a = { length = [1, 12], shape = 'rectangular', chars = '.#ST', counts = { S = 1, T = 1 }, each.length = [1, 12] }", ""),
    ("String[] a", "a = { length = [2, 12], shape = 'symmetric', diagonal = 'N', chars = 'YN', counts.Y = '2 * (len(a) - 1)' }", ""),
    ("int n, int[][] a", "n.range = [1, 9]\na = { length = 'n', diagonal = 0, each.each.range = [-5, 5] }", ""),
    ("String a, int[] b", "a.one_of = ['min', 'max']\nb = { length = [0, 3], distinct = true, each.one_of = [2, 3, 5] }", ""),
    ("String[] a", "a = { length = [1, 9], each.pattern = '(0|[1-9]\\d?) (AM|PM)( x)*' }", ""),
    ("int n, int[] u, int[] v, int[] w", "n.range = [1, 30]\nu.each.range = [0, 99]\nw = { length = 'len(u)', each.range = [1, 9] }", "tree(n, u, v)"),
    ("ListNode a, ListNode[] b", "a = { length = [0, 30], sorted = 'ascending' }\nb = { length = [0, 5], each.length = [0, 9] }", ""),
    ("TreeNode a, TreeNode[] b", "a = { length = [1, 40], distinct = true, each.range = [1, 'len(a)'] }\nb.length = [0, 4]", ""),
    ("TreeNode a, int k", "a = { length = [1, 40], each.range = [0, 50] }\nk.range = [1, 'len(a)']", "search_tree(a)"),
    ("TreeNode a, TreeNode b", "a.length = [0, 40]\nb.length = [1, 40]", "full_tree(a); complete_tree(b); search_tree(b)"),
    ("int n, int[][] e", "n.range = [1, 30]\ne = { columns = ['u', 'v', 'w'], length = 'n - 1' }\nu.range = [0, 'n - 1']", "tree(n, u, v)"),
    ("String[][] e", "e = { columns = ['s', 't'], length = [1, 9] }\ns = { length = [1, 3], chars = 'ab' }", "distinct(s, t)"),
];

const TESTS: &str = "t\nrepeat t {\n n k\n a[n]\n}";
const SMALL_TESTS: &str = "t.range = [1, 20]\nn.range = [1, 40]\nk.range = [1, 1e9]\na.each.range = [0, 1e9]";
const EDGES: &str = "n m\nrepeat m { u v w }";
const SMALL_GRAPH: &str =
    "n.range = [1, 20]\nm.range = [0, 200]\nu.range = [1, 'n']\nv.range = [1, 'n']\nw.range = [-9, 9]";

pub const PATHS: &str =
    "t\nrepeat t {\n n q\n a[n]\n repeat n - 1 { u v }\n repeat q { either {\n 1 x w\n 2 l r\n } }\n}";

/// `params` for [`PATHS`], with this bound on `t`, `n` and `q`.
pub fn paths_params(most: usize) -> String {
    format!(
        "t.range = [1, {}]\nn.range = [2, {most}]\nq.range = [1, {most}]\na.each.range = [1, 1e9]\n\
         x.range = [1, 'n']\nw.range = [0, 100]\nl.range = [1, 'n']\nr.range = [1, 'n']",
        most / 5
    )
}

#[rustfmt::skip]
const FORMATS: &[(&str, &str, &str)] = &[
    ("a b c d", "", "1 <= a < b < c < d <= 1e18; b % 2 == 0; (c + d) % 3 == 1"),
    ("x y", "x.range = [-99, 99]\ny.range = [-99, 99]", "x != 0 or y != 0; x != y; abs(x) + abs(y) <= 100"),
    ("p a b", "p.range = [1, 1e12]\na.range = [1, 1e9]\nb.range = [1, 1e9]", "prime(p); gcd(a, b) == 1; a * b <= 1e12"),
    ("x y", "x = { decimals = 3, range = [-10, 10] }\ny = { decimals = 9, range = [0, 1e9] }", "x < y"),
    ("n\na[2 ^ n]", "n.range = [0, 7]\na.each.range = [1, 999]", "distinct(a)"),
    (TESTS, SMALL_TESTS, "sum(n) <= 60; k <= n"),
    (TESTS, SMALL_TESTS, "sum(a) == k"),
    (TESTS, SMALL_TESTS, "sum(a) % 2 == 0; max(a) >= 5; min(a) <= k"),
    (TESTS, SMALL_TESTS, "a[i] != a[i + 1]; a[0] == 1"),
    (TESTS, SMALL_TESTS, "a[i] < a[i + 1]; a <= k"),
    (TESTS, SMALL_TESTS, "permutation(a); a != i; n >= 2"),
    (TESTS, SMALL_TESTS, "sorted(a); count(a > 0) >= 1"),
    ("n\nrepeat n { l r }", "n.range = [1, 60]", "1 <= l <= r <= 50; r < l[i + 1]"),
    ("n\nrepeat n { x y }", "n.range = [1, 60]\nx.range = [-3, 3]\ny.range = [-3, 3]", "distinct(x, y); x < y; sorted(x)"),
    (EDGES, SMALL_GRAPH, "simple(u, v)"),
    (EDGES, SMALL_GRAPH, "simple(u, v); connected(n, u, v); u < v"),
    (EDGES, SMALL_GRAPH, "simple_directed(u, v); dag(n, u, v); m <= n * (n - 1) / 2"),
    (EDGES, SMALL_GRAPH, "simple_directed(u, v)"),
    (EDGES, SMALL_GRAPH, "forest(n, u, v)"),
    (EDGES, SMALL_GRAPH, "u != v"),
    ("n\np[n - 1]", "n.range = [1, 40]", "tree(n, p, i + 2)"),
    ("n\np[n - 1]", "n.range = [1, 40]\np.each.range = [1, 'i + 1']", "tree(n, p, i + 2)"),
    ("t\nrepeat t {\n h w\n repeat h { row }\n}", "t.range = [1, 9]\nrow = { length = 'w', chars = '.#S' }", "h >= 1; w >= 1; sum(h * w) <= 300; count(row, 'S') == 1"),
    ("h w x y\nrepeat h { row }", "h.range = [1, 9]\nw.range = [1, 9]\nrow = { length = 'w', chars = '.#' }", "1 <= x <= h; 1 <= y <= w; row[x - 1][y - 1] == '.'"),
    ("t\nrepeat t {\n n\n s\n z\n}", "t.range = [1, 30]\nn.range = [1, 30]\ns = { length = 'n', chars = 'ab' }\nz = { length = 'n - 1', chars = '01' }", "sum(len(s)) <= 50; s[0] != 'b'"),
    ("t\nrepeat t { s z }", "t.range = [1, 30]\ns = { length = [1, 9], chars = 'ab' }\nz = { length = [1, 9], chars = 'ab' }", "s < z"),
    ("n\nrepeat n { k b[k] }", "n.range = [1, 20]\nk.range = [0, 'n']\nb = { distinct = true, each.range = [1, 'n'] }", "total(k) <= 50"),
    ("n q\nrepeat n { k b[k] }\nrepeat q { s j }", "n.range = [1, 9]\nq.range = [1, 9]\nk.range = [1, 9]\nb.each.range = [1, 9]", "1 <= s <= n; 1 <= j <= k[s - 1]"),
    ("n q\nrepeat q { either kind {\n \"ADD\" x\n \"CUT\" x y\n \"ASK\"\n} }", "n.range = [1, 9]\nq.range = [1, 30]\nx.range = [1, 'n']", "x < y <= n; count(kind, 3) >= 1"),
    ("n\nrepeat n { name }\nbig", "n.range = [1, 30]\nname = { length = [1, 3], chars = 'a-c' }\nbig.pattern = '0|-?[1-9][0-9]{0,99}'", "distinct(name)"),
    ("n\nrepeat n { s }", "n.range = [0, 9]\ns = { line = true, length = [0, 9], chars = 'a-c ' }", ""),
    ("repeat {\na\nb\n}\n0 0", "a.range = [0, 1]\nb.range = [0, 1]", ""),
    ("repeat { a b }\n0 0", "a.range = [0, 9]\nb.range = [0, 9]", "1 <= count(a) <= 20"),
    ("n\nrepeat n { g[n] }", "n.range = [1, 9]\ng = { shape = 'symmetric', diagonal = 0, each.range = [0, 9] }", ""),
];

/// A class with a constructor, a parameter that two methods share, and a method with none.
pub fn store(rules: &str) -> Schema {
    let fields =
        |fields: &[(&str, Type)]| fields.iter().map(|(name, ty)| ((*name).to_owned(), ty.clone())).collect();
    let methods = vec![
        ("get".to_owned(), fields(&[("key", Type::Int)])),
        ("put".to_owned(), fields(&[("key", Type::Int), ("word", Type::String)])),
        ("clear".to_owned(), Vec::new()),
    ];
    let params = "size.range = [1, 99]\ncalls.length = [1, 60]\nkey.range = [0, 'size']\nword = { length = [1, 4], chars = 'a-c' }";
    Schema::new(Description {
        layout: Layout::Calls(CallLayout::new("Store".to_owned(), fields(&[("size", Type::Int)]), methods)),
        params: vec![toml::from_str(params).unwrap()],
        rules: rules.split_terminator(';').map(String::from).collect(),
    })
    .unwrap()
}

/// Each schema, with a name for messages.
pub fn all() -> impl Iterator<Item = (String, Schema)> {
    let name = |layout: &str, rules: &str| format!("{layout:?} with {rules:?}");
    let calls =
        CALLS.iter().map(move |(fields, params, rules)| (name(params, rules), typed(fields, params, rules)));
    let formats = FORMATS
        .iter()
        .map(move |(format, params, rules)| (name(format, rules), described(format, params, rules)));
    let paths = described(PATHS, &paths_params(50), "tree(n, u, v); l <= r; sum(n) <= 50; sum(q) <= 50");
    let classes = ["", "call[0] == 'put'; count(call, 'clear') <= 2", "sorted(key); distinct(key)"];
    let classes = classes.map(|rules| (name("Store", rules), Ok(store(rules))));
    calls.chain(formats).chain(classes).chain([("paths".to_owned(), paths)]).map(|(name, schema)| {
        let schema = schema.expect(&name);
        (name, schema)
    })
}

/// Inputs of sizes that climb to the largest, and are mixed from then on.
pub fn draws(space: &Space, count: u64) -> Vec<Instance> {
    let size = |seed: u64| match seed {
        0..60 => 1 + seed * seed / 36,
        _ if seed.is_multiple_of(5) => 100,
        _ => 1 + seed * 37 % 100,
    };
    (0..count).map(|seed| space.draw(seed, size(seed) as u32)).collect()
}

/// Writes the input and checks what is read back, which must be the same input.
pub fn assert_legal(schema: &Schema, instance: &Instance, name: &str) {
    if schema.is_text() {
        let text = schema.write(instance);
        assert_eq!(schema.check_text(text.as_bytes()).as_ref(), Ok(instance), "{name}: {text}");
    } else {
        let args = schema.args(instance);
        if let Layout::Fields(fields) = &schema.description.layout {
            assert!(args.iter().zip(fields).all(|(arg, (_, ty))| arg.is(ty)), "{name}: {args:?}");
        }
        assert_eq!(schema.check_args(&args).as_ref(), Ok(instance), "{name}: {args:?}");
    }
}

/// No two `o` are neighbours, and each has a `.` beside it.
pub fn go_rule(args: &[Value]) -> Result<(), String> {
    let Value::Array(rows) = &args[0] else { unreachable!() };
    let rows: Vec<_> =
        rows.iter().map(|row| if let Value::Str(row) = row { row.as_bytes() } else { &[] }).collect();
    let at = |r: usize, c: usize| rows.get(r).and_then(|row| row.get(c)).copied();
    for (r, c) in (0..rows.len())
        .flat_map(|r| (0..rows.len()).map(move |c| (r, c)))
        .filter(|&(r, c)| rows[r][c] == b'o')
    {
        let beside = [at(r + 1, c), at(r, c + 1), at(r.wrapping_sub(1), c), at(r, c.wrapping_sub(1))];
        if beside.contains(&Some(b'o')) || !beside.contains(&Some(b'.')) {
            return Err("a white stone is misplaced".into());
        }
    }
    Ok(())
}

/// The integers on each line of an input.
pub fn lines(schema: &Schema, instance: &Instance) -> Vec<Vec<i64>> {
    let numbers = |line: &str| line.split(' ').filter_map(|token| token.parse().ok()).collect();
    schema.write(instance).lines().map(numbers).collect()
}
