//! Each part of the language accepts what it should, and says what is wrong with the rest.

use super::*;

#[test]
fn each_key_accepts_and_rejects_arguments() {
    #[rustfmt::skip]
    let rows = [
        ("long a", "range = [1, 9007199254740992]", "[9007199254740992]", "[9007199254740993]", "`a` is 9007199254740993"),
        ("long a", "range = [1, 1e18]", "[1000000000000000000]", "[1000000000000000001]", "`a` is"),
        ("double a", "range = [0.5, inf]", "[0.5]", "[nan]", "must be at least 0.5"),
        ("double a", "decimals = 2", "[0.07]", "[0.125]", "at most 2 decimals"),
        ("int a, int b", "range = [1, 'min(9, b - 1)']", "[4, 5]", "[5, 5]", "between 1 and 4"),
        ("int a, int b", "range = [1, '9 / b']", "[4, 2]", "[4, 0]", "leaves undefined"),
        ("int[] a, int[] b", "length = 'len(b)'", "[[1], [2]]", "[[1], []]", "must be exactly 0"),
        ("int[] a", "each = { range = [0, 'i'] }", "[[0, 1, 0]]", "[[0, 2]]", "`a[1]` is 2"),
        ("int[] a, int[] b", "each = { range = [0, 'b[i]'] }", "[[3], [3]]", "[[4], [3]]", "`a[0]` is 4"),
        ("int[] a, int[] b", "each = { range = [0, 'b[i]'] }", "[[], []]", "[[0], []]", "leaves undefined"),
        ("String[] a", "chars = 'a-c.'", "[['a.', 'c']]", "[['a', 'cd']]", "`a[1]` holds \"d\""),
        ("String[] a", "each.pattern = '\\d+:é?'", "[['12:', '3:é']]", "[['1:', '1:x']]", "`a[1]` is \"1:x\""),
        ("char a", "one_of = ['x', 'y']", "['x']", "['z']", "must be one of"),
        ("String[] a", "counts = { S = 1 }", "[['.S', '..']]", "[['.S', 'S.']]", "is 2"),
        ("String a", "distinct = true", "['abc']", "['aba']", "twice"),
        ("double[] a", "distinct = true", "[[0.0, 1.0]]", "[[0.0, -0.0]]", "twice"),
        ("int[] a", "sorted = 'descending'", "[[2, 2, 1]]", "[[1, 2]]", "descending"),
        ("String[] a", "shape = 'rectangular'", "[['ab']]", "[['ab', 'c']]", "`a[1]` has length 1"),
        ("String[] a", "shape = 'square'", "[['a']]", "[['ab']]", "square"),
        ("int[][] a", "shape = 'symmetric'", "[[[1, 2], [2, 1]]]", "[[[1, 2], [3, 1]]]", "symmetric"),
        ("String[] a", "diagonal = 'N'", "[['NY', 'YN']]", "[['NY', 'YY']]", "`a[1][1]`"),
    ];
    for (fields, keys, legal, illegal, cause) in rows {
        let schema = typed(fields, &format!("a = {{ {keys} }}"), "").unwrap();
        let args = arguments(&schema, legal);
        assert_eq!(schema.args(&schema.check_args(&args).expect(keys)), args);
        let violation = schema.check_args(&arguments(&schema, illegal)).expect_err(keys);
        assert!(violation.message.contains(cause), "{keys}: {violation}");
        assert_eq!(violation.field, Some(0), "{keys}");
    }
}

#[test]
fn rules_serve_arguments_too() {
    let schema = typed("int n, int[] u, int[] v", "u.each.range = [0, 9]", "tree(n, u, v); u < v").unwrap();
    let complaint =
        |args| schema.check_args(&arguments(&schema, args)).err().map(|violation| violation.message);
    assert_eq!(complaint("[3, [0, 1], [1, 2]]"), None);
    assert!(complaint("[3, [0, 0], [1, 1]]").unwrap().contains("the edge 0 1 closes a cycle"));
    assert!(complaint("[3, [0, 1], [1]]").unwrap().contains("`v` must be as long as `u`"));
    assert!(complaint("[3, [0, 2], [1, 1]]").unwrap().contains("`u` is 2, `v` is 1"));
}

#[test]
fn a_key_that_cannot_apply_is_refused() {
    for params in [
        "m = { range = [1, 2] }",
        "n = { length = [1, 2] }",
        "n = { range = [2, 1] }",
        "n = { range = [1, 'm'] }",
        "n = { range = [1, 'a'] }",
        "n = { range = [1, 'i'] }",
        "n = { range = [1, 'len(n)'] }",
        "n = { range = [1, 'sqrt(n)'] }",
        "n = { range = [1, nan] }",
        "n = { one_of = ['x'] }",
        "n = { decimals = 1 }",
        "a = { range = [1, 2] }",
        "a = { chars = 'x' }",
        "a = { shape = 'square' }",
        "s = { chars = 'z-a' }",
        "s = { pattern = '(' }",
        "s = { line = true }",
    ] {
        assert!(typed("int n, int[] a, String s", params, "").is_err(), "{params}");
    }
}

const TESTS: &str = "t\nrepeat t {\n n\n a[n]\n}";
const EDGES: &str = "n m\nrepeat m { u v }";
const QUERIES: &str = "q\nrepeat q { either kind {\n 1 x w\n 2 x\n \"END\"\n} }";
const GRID: &str = "h w\nrepeat h { row }";

#[test]
fn each_form_and_rule_accepts_and_rejects_text() {
    let row = "row = { length = 'w', chars = '.#S' }";
    #[rustfmt::skip]
    let rows = [
        (TESTS, "a.each.range = [1, 'n']", "", "2\n1\n1\n2\n2 1\n", "2\n1\n1\n2\n2 3\n", 5, "`a[1]` is 3, but must be between 1 and 2"),
        (TESTS, "", "", "1\n0\n\n", "1\n3\n7 8\n", 3, "expected `a[2]`, a 64-bit integer, but the input ends, though `n` is 3"),
        (TESTS, "", "", "0\n", "1\n1\n7 8\n", 3, "goes on with `8`"),
        (TESTS, "", "", "0\n", "1\n-1\n", 2, "`n` is -1, which cannot be a count"),
        (TESTS, "", "", "1\n1\n-9223372036854775808\n", "1\n1\n9223372036854775808\n", 3, "found `9223372036854775808`"),
        (TESTS, "", "sum(n) <= 2", "2\n1\n5\n1\n5\n", "2\n1\n5\n2\n5 5\n", 2, "the rule `sum(n) <= 2` is broken: `sum(n)` is 3"),
        (TESTS, "", "sum(a) == n", "2\n1\n1\n2\n0 2\n", "2\n1\n1\n2\n1 2\n", 5, "`sum(a)` is 3, `n` is 2"),
        (TESTS, "", "total(a) <= 3", "2\n1\n1\n1\n2\n", "2\n1\n2\n1\n2\n", 2, "`total(a)` is 4"),
        (TESTS, "", "max(a) - min(a) <= 1", "2\n0\n\n2\n4 5\n", "1\n2\n4 6\n", 3, "`max(a)` is 6"),
        (TESTS, "", "a[i] != a[i + 1]", "2\n1\n1\n2\n1 2\n", "1\n3\n1 2 2\n", 3, "`a[i + 1]` is 2"),
        (TESTS, "", "count(a > 0) >= 1", "1\n2\n0 1\n", "1\n2\n0 0\n", 3, "is 0"),
        (TESTS, "", "permutation(a)", "1\n2\n2 1\n", "1\n2\n2 2\n", 3, "holds 2 twice"),
        (TESTS, "a.each.range = [0, 9]", "permutation(a)", "1\n2\n0 1\n", "1\n2\n2 1\n", 3, "of 0 to 1"),
        (TESTS, "", "sorted(-a)", "1\n2\n2 1\n", "1\n2\n1 2\n", 3, "descending"),
        (TESTS, "", "distinct(n)", "2\n0\n\n1\n1\n", "2\n1\n1\n1\n1\n", 4, "`n` holds 1 twice"),
        ("a b c", "", "a * b * c <= 1e18", "1000000 1000000 1000000\n", "4294967296 4611686018427387904 4611686018427387904\n", 1, "is broken"),
        ("x y", "", "y == 0 or x % y == 0", "3 0\n", "3 2\n", 1, "`y` is 2, `x` is 3"),
        ("x y", "", "x / y >= 0", "3 1\n", "3 0\n", 1, "cannot be worked out"),
        ("x y", "", "prime(x) and gcd(x, y) == 1", "7 9\n", "7 14\n", 1, "is broken"),
        ("x y", "x.decimals = 1\ny.decimals = 1", "x + y <= 0.3", "0.1 0.2\n", "0.1 0.25\n", 1, "at most 1 decimal,"),
        ("n\na[2 ^ n]", "", "", "1\n5 6\n", "200\n5 6\n", 2, "the input ends"),
        (EDGES, "", "1 <= u < v <= n", "3 1\n1 3\n", "3 2\n1 3\n2 2\n", 3, "`u` is 2, `v` is 2, `n` is 3"),
        (EDGES, "", "distinct(u, v)", "3 2\n1 2\n2 1\n", "3 2\n1 2\n1 2\n", 3, "`(u, v)` holds (1, 2) twice"),
        (EDGES, "", "v[i] < u[i + 1]", "3 2\n1 2\n3 1\n", "3 2\n1 2\n2 1\n", 2, "`v[i]` is 2"),
        (EDGES, "", "tree(n, u, v)", "3 2\n1 2\n3 2\n", "3 1\n1 2\n", 2, "1 edge cannot make a tree on 3 vertices"),
        (EDGES, "", "tree(n, u, v)", "1 0\n", "3 2\n1 2\n4 2\n", 3, "the edge 4 2 leaves the vertices 1 to 3"),
        (EDGES, "", "forest(n, u, v)", "9000000000000 1\n1 2\n", "9000000000000 2\n1 7\n7 1\n", 3, "closes a cycle"),
        (EDGES, "", "connected(n, u, v)", "2 2\n1 1\n2 1\n", "3 2\n1 2\n2 1\n", 2, "no path leads from 1 to 3"),
        (EDGES, "", "simple(u, v) and u <= n", "3 2\n1 2\n3 1\n", "3 2\n1 2\n2 1\n", 3, "the edge 2 1 stands twice"),
        (EDGES, "", "simple_directed(u, v)", "3 2\n1 2\n2 1\n", "3 1\n2 2\n", 2, "is a loop"),
        (EDGES, "", "dag(n, u, v)", "3 3\n3 1\n1 2\n3 2\n", "3 3\n1 2\n2 3\n3 1\n", 4, "closes a cycle"),
        ("n\np[n - 1]", "", "tree(n, p, i + 2)", "3\n3 1\n", "3\n3 2\n", 2, "the edge 2 3 closes a cycle"),
        (QUERIES, "x.range = [1, 3]", "w < x", "3\n2 1\nEND\n1 2 1\n", "2\nEND\n2 4\n", 3, "`x` is 4"),
        (QUERIES, "", "distinct(x)", "3\nEND\nEND\n2 0\n", "3\n1 5 0\nEND\n2 5\n", 4, "holds 5 twice"),
        (QUERIES, "", "count(w) >= 1; count(kind, 3) == 0", "1\n1 0 0\n", "1\n2 0\n", 2, "`count(w)` is 0"),
        (QUERIES, "", "", "0\n", "1\n3 1\n", 2, "starts with `1` or `2` or `END`, but found `3 1`"),
        ("either {\n a \"+\" b\n {\n a \"*\" k\n repeat k { c }\n }\n}", "", "sum(c) > 0", "1 + 2\n", "1 * 1\n0\n", 2, "is 0"),
        (GRID, row, "count(row, 'S') == 1", "2 2\n.S\n#.\n", "2 2\n.S\nS.\n", 2, "is 2"),
        (GRID, row, "row[0][0] != '#'", "1 0\n\n", "2 1\n#\n.\n", 2, "`row[0][0]` is \"#\""),
        (GRID, row, "", "1 1\n.\n", "2 2\n..\n.x\n", 3, "`row` holds \"x\""),
        (GRID, "row = { chars = 'YN', shape = 'symmetric' }", "", "2 2\nNY\nYN\n", "2 2\nNY\nNN\n", 3, "symmetric"),
        ("s t", "s.chars = 'a-z'\nt.length = [1, 5]", "s < t", "ab b\n", "b ab\n", 1, "`s` is \"b\", `t` is \"ab\""),
        ("n\ns[n]", "s.chars = 'a-z'", "sum(len(s)) <= 3", "2\na bc\n", "2\nab cd\n", 2, "is 4"),
        ("n", "n.pattern = '0|[1-9][0-9]{0,99999}'", "", "123456789012345678901234567890\n", "012\n", 1, "does not match"),
        ("n", "n.pattern = 'a(bc){1,2}'", "", "abcbc\n", "abcbcbc\n", 1, "does not match"),
        ("n\nrepeat n { s }\nk", "s = { line = true, length = [0, 3] }", "", "3\na b\n\n c\n7\n", "1\na  b\n7\n", 2, "is 4"),
        ("repeat { a b }\n0 0", "", "count(a) <= 2", "0 1\n1 0\n0 0\n", "1 1\n", 1, "expected `0`, but the input ends"),
        ("repeat { s }", "s = { line = true, chars = 'a ' }", "", "a a\n\n", "\nb\n", 2, "holds \"b\""),
        ("n\nrepeat r in n { a[n] }", "", "a[r] == 0", "2\n0 1\n1 0\n", "2\n0 1\n1 1\n", 3, "`a[r]` is 1"),
        ("n\nrepeat n { a[i + 1] }", "", "", "2\n1\n1 1\n", "2\n1\n1\n", 3, "though `i + 1` is 2"),
    ];
    for (format, params, rules, legal, illegal, line, cause) in rows {
        let schema = described(format, params, rules).expect(rules);
        assert_eq!(schema.write(&schema.check_text(legal.as_bytes()).expect(legal)), legal);
        let violation = schema.check_text(illegal.as_bytes()).expect_err(illegal);
        assert!(violation.message.contains(cause), "{illegal}: {violation}");
        assert_eq!(violation.line, Some(line), "{illegal}: {violation}");
    }
}

#[test]
fn reading_forgives_white_space() {
    let schema = described(TESTS, "", "").unwrap();
    assert_eq!(schema.read(b"\r\n 1\t2\r\n\r\n+5\x0b\n006 "), schema.read(b"1\n2\n5 6\n"));
    let lines = described("n\nrepeat n { s }", "s.line = true", "").unwrap();
    assert_eq!(lines.read(b"2 \r\na b\r\n"), lines.read(b"2\na b\n\n"));
}

#[test]
fn a_count_that_lies_ends_at_once() {
    for (format, params) in [
        ("n m\na[n]", ""),
        ("n m\nrepeat n { a[m] }", ""),
        ("n m\nrepeat n { repeat n { repeat m { x } } }", ""),
        ("n m\ns[n]", "s.each.length = 'm'"),
        ("n m\nrepeat n { s }", "s.line = true"),
    ] {
        let violation = described(format, params, "").unwrap().read(b"9000000000000000000 0\n").unwrap_err();
        assert!(violation.message.contains("`n` is 9000000000000000000"), "{violation}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    #[rustfmt::skip]
    let rows = [
        ("n\nrepeat m { x }", "", "", "m", "nothing before this is named `m`"),
        ("n\nrepeat n { x", "", "", "{", "never closed"),
        ("n\nrepeat n + { x }", "", "", "", "the formula ends"),
        ("n n", "", "", "n", "stands twice"),
        ("n, m", "", "", ",", "expected a name"),
        ("n\ng[n][n]", "", "", "[", "one count"),
        ("repeat { x }\ny", "", "", "repeat", "nothing ends"),
        ("either {\n1 x\ny\n}", "", "", "either", "nothing tells branch 2 from branch 1"),
        ("n\nrepeat n { k }\na[k]", "", "", "k", "has many values here"),
        ("n\nrepeat n { k a[sum(k)] }", "", "", "sum(k)", "still being read"),
        ("either {\n1 k\n2 a[k]\n}", "", "", "k", "only some branches have"),
        ("repeat { a[2] }\n0 0", "", "", "repeat", "must start with one value"),
        ("repeat { n a[n] }\n0 0", "", "", "repeat", "must start with one value for each in `0 0`"),
        ("repeat { either {\n0 x\n1 y\n} }\n0", "", "", "repeat", "must start with one value"),
        ("s k", "s.line = true", "", "s", "must stand last"),
        ("s", "s.chars = 'a '", "", "", "add `line = true`"),
        (EDGES, "", "u <= nn", "nn", "unknown name `nn`"),
        (EDGES, "", "tre(n, u, v)", "tre", "did you mean `tree`?"),
        (EDGES, "", "tree(u, v)", "tree", "`tree(n, u, v)`"),
        (EDGES, "", "not tree(n, u, v)", "tree", "a rule of its own"),
        (EDGES, "", "u = v", "=", "did you mean `==`?"),
        (EDGES, "", "u + v", "u + v", "this is a number"),
        (EDGES, "", "distinct(n, m)", "n", "is no array"),
        ("n q\nrepeat n { x }\nrepeat q { y }", "", "x < y", "y", "has many values here"),
    ];
    for (format, params, rule, culprit, cause) in rows {
        let mistake = described(format, params, rule).expect_err(cause).remove(0);
        assert!(mistake.to_string().contains(cause), "{cause}: {mistake}");
        let text = if mistake.origin == Origin::Format { format } else { rule };
        assert_eq!(&text[mistake.span], culprit, "{cause}");
    }
}

#[test]
fn sub_tests_are_found_in_the_text() {
    let text = "2\n1\n5\n\n2\n6 7\n";
    let rounds = described(TESTS, "", "").unwrap().rounds(text.as_bytes()).unwrap();
    assert_eq!(rounds.into_iter().map(|round| &text[round]).collect::<Vec<_>>(), ["1\n5", "2\n6 7"]);
    assert_eq!(described(EDGES, "", "").unwrap().rounds(b"2 1\n1 2\n"), None);
}
