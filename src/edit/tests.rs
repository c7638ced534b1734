//! Edits of real files, checked byte for byte.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::thread;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::diag::Source;
use crate::model::Value;

/// The bytes of a file after `change`. One that fails must leave the file alone.
fn after<T>(before: &[u8], change: impl FnOnce(&Path) -> Result<T, Diagnostic>) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file.toml");
    fs::write(&path, before).unwrap();
    let outcome = change(&path);
    let bytes = fs::read(&path).unwrap();
    assert!(outcome.is_ok() || bytes == before);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "litter was left");
    outcome.map(|_| bytes).map_err(|error| error.message)
}

fn text_after<T>(
    before: &str,
    change: impl FnOnce(&Path) -> Result<T, Diagnostic>,
) -> Result<String, String> {
    after(before.as_bytes(), change).map(|bytes| String::from_utf8(bytes).unwrap())
}

fn case(args: &[(&str, Value)]) -> NewCase {
    let args = args.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
    NewCase::new(None, NewInput::Args(args), None)
}

fn add_n(path: &Path, n: i64) -> Result<usize, Diagnostic> {
    add_cases(path, "P", &[case(&[("n", Value::Int(n))])])
}

fn bless(path: &Path, answers: &[(usize, Value)]) -> Result<(), Diagnostic> {
    let source = Source::read(path, &mut Vec::new())?;
    set_expected(path, blake3::hash(source.text.as_bytes()), answers)
}

fn string(text: &str) -> Value {
    Value::Str(text.to_owned())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn problem() -> NewProblem {
    NewProblem {
        name: "TwoSum".into(),
        keys: vec![
            ("signature", string("int f(int n)")),
            ("solution", string("a.py")),
            ("time_limit", string("2s")),
        ],
        params: vec![("n".into(), "{ range = [1, 9] }".into())],
        unread: vec!["n is prime.".into()],
    }
}

#[test]
fn a_case_is_added_in_the_form_that_the_file_has() {
    const NEW: &str = "[[case]]\ninput = { n = 7 }\n";
    for (before, expected) in [
        ("", "problem = \"P\"\n\n@"),
        ("# mine", "# mine\n\nproblem = \"P\"\n\n@"),
        ("[[case]] # a\ninput=1", "[[case]] # a\ninput=1\n\n@"),
        ("problem = 'p'\n# a\n input = 1\n", "problem = 'p'\n# a\n[[case]]\n input = 1\n\n@"),
        ("input = 1\nproblem = 'P' # b", "problem = 'P' # b\n\n[[case]]\ninput = 1\n\n@"),
        ("expected = 2\n[input]\nn = 1\n", "[[case]]\nexpected = 2\n[case.input]\nn = 1\n\n@"),
        ("case = []", "case = [\n  { input = { n = 7 } },\n]"),
        ("case = [\n {input=1} # a, b\n]\n", "case = [\n {input=1}, # a, b\n  { input = { n = 7 } },\n]\n"),
        ("case = [{input=1} ,]", "case = [{input=1} ,\n  { input = { n = 7 } },\n]"),
    ] {
        assert_eq!(text_after(before, |path| add_n(path, 7)), Ok(expected.replace('@', NEW)), "{before}");
    }
}

#[test]
fn an_input_is_known_in_every_spelling() {
    let one = [case(&[("a", Value::Array(vec![Value::Double(1.0)]))])];
    let two = [case(&[("n", Value::Int(11)), ("c", Value::Char('x'))])];
    for (cases, input, is_known) in [
        (&one, "input = [1]", true),
        (&one, "input.a = ['1']", true),
        (&one, "input = [1, 1]", false),
        (&two, "input = [11.0, 'x']", true),
        (&two, "[case.input]\nc = 'x'\nn = 0xb", true),
        (&two, "input = { n = 11, c = 'X' }", false),
        (&two, "input = { n = 11 }", false),
    ] {
        let before = format!("[[case]]\n{input}\n");
        let after = text_after(&before, |path| add_cases(path, "P", cases)).unwrap();
        assert_eq!(after == before, is_known, "{input}");
    }
}

#[test]
fn an_input_in_a_file_of_its_own_is_known() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    fs::write(&path, "input_file = 'a.txt'").unwrap();
    fs::write(folder.path().join("a.txt"), "1 2\r\n").unwrap();
    let text = |text: &str| NewCase { input: NewInput::Text(text.into()), ..case(&[]) };
    assert_eq!(add_cases(&path, "P", &[text("1 2\n"), text("1 3\n")]), Ok(1));
}

#[test]
fn a_file_that_cannot_take_a_case_is_left_alone() {
    for (before, cause) in
        [("input = ", "not valid TOML"), ("case = 1", "list of tables"), ("problem = 'Q'", "a file of `Q`")]
    {
        assert!(text_after(before, |path| add_n(path, 7)).unwrap_err().contains(cause), "{before}");
    }
}

#[test]
fn blessing_changes_only_the_answer() {
    for (before, expected) in [
        ("input = 1", "input = 1\nexpected = 5"),
        ("# a\n[input]\nn = 1\n", "# a\nexpected = 5\n[input]\nn = 1\n"),
        ("[[case]]\nexpected  = [\n1] # a\ninput = 1", "[[case]]\nexpected  = 5 # a\ninput = 1"),
        ("[[case]]\n  input.n = 1 # a\n\n# b\n", "[[case]]\n  input.n = 1 # a\n  expected = 5\n\n# b\n"),
        ("[[case]] # a\n[case.input]\nn = 1\n", "[[case]] # a\nexpected = 5\n[case.input]\nn = 1\n"),
        ("case = [{ input.n = 1 }]", "case = [{ input.n = 1, expected = 5 }]"),
    ] {
        assert_eq!(text_after(before, |path| bless(path, &[(0, Value::Int(5))])).as_deref(), Ok(expected));
    }
}

#[test]
fn blessing_a_file_that_changed_or_a_case_that_is_not_there_writes_nothing() {
    let stale = |path: &Path| set_expected(path, blake3::hash(b"input = 2"), &[(0, Value::Int(5))]);
    assert!(text_after("input = 1", stale).unwrap_err().contains("changed"));
    assert!(
        text_after("input = 1", |path| bless(path, &[(1, Value::Int(5))])).unwrap_err().contains("case 2")
    );
}

#[test]
fn each_line_keeps_its_end_and_new_lines_follow_their_neighbour() {
    let before = "[[case]]\r\ninput = 1\r\n[[case]]\rinput = 2\r[[case]]\r\r\ninput = 3\n";
    let answers = [(2, Value::Int(3)), (0, string("a\nb\n")), (1, Value::Int(2))];
    let expected = "[[case]]\r\ninput = 1\r\nexpected = \"\"\"\r\na\r\nb\r\n\"\"\"\r\n\
                    [[case]]\rinput = 2\rexpected = 2\r[[case]]\r\r\ninput = 3\r\r\nexpected = 3\n";
    assert_eq!(text_after(before, |path| bless(path, &answers)).as_deref(), Ok(expected));
}

#[test]
fn the_encoding_is_kept() {
    let blessed = |before: &[u8]| after(before, |path| bless(path, &[(0, string("水"))])).unwrap();
    for mark in ["", "\u{feff}"] {
        let before = format!("{mark}input = 'é'\r\n");
        let expected = format!("{before}expected = \"水\"\r\n");
        assert_eq!(blessed(before.as_bytes()), expected.as_bytes());
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(blessed(&utf16(&before, order)), utf16(&expected, order));
        }
    }
    let legacy = b"input = 1 # le caf\xe9 est d\xe9j\xe0 pr\xeat\n";
    assert_eq!(blessed(legacy), [legacy, &b"expected = \"\\u6C34\"\n"[..]].concat());
}

#[test]
fn an_answer_file_keeps_its_style_where_that_can_hold_the_answer() {
    let set =
        |before: &[u8], new: &[u8]| after(before, |path| set_text(path, FileVersion::of(path), new)).unwrap();
    let wide = |text| utf16(text, u16::to_le_bytes);
    assert_eq!(set(&wide("\u{feff}1\r\n"), b"2\n3\r\n"), wide("\u{feff}2\r\n3\r\n"));
    assert_eq!(set(b"1\n", b"2\r\n"), b"2\r\n");
    assert_eq!(set(b"1\r\n", b"\xff\n"), b"\xff\n");
    assert_eq!(set(b"d\xe9j\xe0 pr\xeat\n", "水\n".as_bytes()), "水\n".as_bytes());
}

#[test]
fn a_problem_is_added_once() {
    let add = |before: &str| text_after(before, |path| add_problem(path, &problem())).unwrap();
    let expected = "ignore = [] # a\n\n[problems.TwoSum]\nsignature = \"int f(int n)\"\nsolution = \"a.py\"\n\
                    time_limit = \"2s\"\nunread = [\n  \"n is prime.\",\n]\n\n\
                    [problems.TwoSum.params]\nn = { range = [1, 9] }\n";
    assert_eq!(add("ignore = [] # a"), expected);
    assert_eq!(add(expected), expected);
}

#[test]
fn a_problem_that_is_there_gets_only_what_it_lacks() {
    const BOTH: &str = "signature = \"int f(int n)\"\nsolution = \"a.py\"";
    for (before, expected) in [
        ("[problems.two_sum]\n# a", "[problems.two_sum]\n@\n# a"),
        ("[problems.twosum.params]\n", "[problems.twosum.params]\n\n[problems.twosum]\n@\n"),
        (
            "[problems]\nTwoSum.signature = 'int  f( int n )'\n",
            "[problems]\nTwoSum.signature = 'int  f( int n )'\nTwoSum.solution = \"a.py\"\n",
        ),
        ("problems.TwoSum = {}", "problems.TwoSum = { signature = \"int f(int n)\", solution = \"a.py\" }"),
    ] {
        assert_eq!(text_after(before, |path| add_problem(path, &problem())), Ok(expected.replace('@', BOTH)));
    }
    let other = text_after("problems.TwoSum.signature = 'int g()'", |path| add_problem(path, &problem()));
    assert!(other.unwrap_err().contains("another signature"));
}

#[test]
fn twenty_writers_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("cases/p/added.toml");
    thread::scope(|scope| {
        for n in 0..20 {
            scope.spawn(move || assert_eq!(add_n(path, n), Ok(1)));
        }
    });
    let file: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
    assert_eq!(file["case"].as_array().unwrap().len(), 20);
}

#[test]
fn a_link_is_followed_and_the_mode_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link"), folder.path().join("deep/target"));
    symlink("deep/target", &link).unwrap();
    assert_eq!(create(&link, "one"), Ok(true));
    assert_eq!(create(&link, "two"), Ok(false));
    assert_eq!(fs::read(&target).unwrap(), b"one");
    fs::set_permissions(&target, Permissions::from_mode(0o750)).unwrap();
    replace(&link, b"three").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&target).unwrap(), b"three");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn what_must_not_be_replaced_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("file"), "").unwrap();
    fs::create_dir(at("folder")).unwrap();
    symlink("loop", at("loop")).unwrap();
    for name in ["file", "folder"] {
        fs::set_permissions(at(name), Permissions::from_mode(0o555)).unwrap();
    }
    for (name, cause) in [
        ("file", "it is read-only"),
        ("file/new", "not a directory"),
        ("folder", "not a regular file"),
        ("folder/new", "its folder is read-only"),
        ("loop", "loop"),
    ] {
        let message = replace(&at(name), b"new").unwrap_err().message;
        assert!(message.contains(cause), "{name}: {message}");
    }
}

#[test]
fn the_draft_of_a_killed_write_is_cleared() {
    let change = |path: &Path| {
        fs::write(path.with_file_name(".judge-draft"), "half").unwrap();
        replace(path, b"new")
    };
    assert_eq!(text_after("old", change).as_deref(), Ok("new"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_stays_text(text in "[\"'\\\\\n\r\t\0\x7f #=\\[\\].a水\u{feff}]{0,80}") {
        let grid = Value::Array(vec![string(&text); 2]);
        let args = NewCase { name: Some(text.clone()), comment: Some(text.clone()), ..case(&[(&text, grid)]) };
        let stdin = NewCase { input: NewInput::Text(text.clone()), ..case(&[]) };
        let file: toml::Table = text::unix_line_ends(render_cases(&text, &[args, stdin])).parse().unwrap();
        let cases = &file["case"];
        for read in [&file["problem"], &cases[0]["name"], &cases[0]["input"][&text][1], &cases[1]["input"]] {
            prop_assert_eq!(read.as_str(), Some(&*text));
        }

        let rendered = render_problem(&NewProblem { name: text.clone(), unread: vec![text.clone()], ..problem() });
        let file: toml::Table = rendered.parse().unwrap();
        prop_assert_eq!(file["problems"][&text].as_table().unwrap().len(), 5);
        prop_assert_eq!(file["problems"][&text]["unread"][0].as_str(), Some(&*text));
        prop_assert_eq!(rendered.lines().count(), render_problem(&problem()).lines().count());
    }
}
