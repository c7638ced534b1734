//! The JSON Schemas that editors use agree with the loader.

mod support;

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use support::{Project, repo};

const SETTINGS: &str = "[problems.Echo]\n[problems.Sum]\nsignature = 'int sum(int[] a, String[] grid)'\n";

fn schema(name: &str) -> Value {
    serde_json::from_slice(&fs::read(repo(&format!("schemas/{name}.schema.json"))).unwrap()).unwrap()
}

fn allows(schema: &Value, toml: &str) -> bool {
    jsonschema::draft7::is_valid(schema, &toml::from_str(toml).unwrap())
}

fn check_cases(file: &str) -> support::Run {
    Project::with(&[("judge.toml", SETTINGS), ("cases/echo/a.toml", file), ("cases/echo/text", "1")])
        .judge("check")
}

fn check_settings(file: &str) -> support::Run {
    Project::with(&[("judge.toml", file)]).judge("list")
}

#[test]
fn every_shipped_file_is_valid() {
    let (cases, settings) = (schema("cases"), schema("judge"));
    let entries =
        ["cases", "examples", "judge.toml"].into_iter().flat_map(|path| walkdir::WalkDir::new(repo(path)));
    let files: Vec<_> =
        entries.flatten().filter(|entry| entry.path().extension() == Some("toml".as_ref())).collect();
    assert!(files.len() > 10);
    for file in files {
        let schema = if file.file_name() == "judge.toml" { &settings } else { &cases };
        assert!(allows(schema, &fs::read_to_string(file.path()).unwrap()), "{file:?}");
    }
}

#[test]
fn the_schemas_and_the_loader_accept_the_same_files() {
    let cases = schema("cases");
    for (file, is_valid) in [
        ("input = 'a'\nexpected = 'a'\nname = 'n'\nskip = false\npoints = 0.5", true),
        ("problem = 'Sum'\n[[case]]\ninput = { a = [1], grid = [] }\nexpected = 1\nskip = 'why'", true),
        ("[[case]]\ninput_file = 'text'\nexpected_file = 'text'", true),
        ("", false),
        ("case = []", false),
        ("input = 'a'\nexpect = 'a'", false),
        ("input = 'a'\ninput_file = 'text'\nexpected = 'a'", false),
        ("input = 'a'\nexpected = 'a'\npoints = -1", false),
        ("input = 'a'\nexpected = 'a'\nskip = 1", false),
        ("name = 'n'\n[[case]]\ninput = 'a'\nexpected = 'a'", false),
    ] {
        assert_eq!(allows(&cases, file), is_valid, "{file}");
        check_cases(file).exits(if is_valid { 0 } else { 2 });
    }
    let settings = schema("judge");
    let params = |params: &str| format!("{SETTINGS}[problems.Sum.params]\n{params}");
    for (file, is_valid) in [
        ("time_limit = 1.5\nmemory_limit = '1GiB'\nchecker = 'lines'\nignore = ['a/**']".into(), true),
        ("[problems.A]\nprotocol = 'kattis'\nexpect = { 'a.py' = ['WA', 'TLE'] }".into(), true),
        ("[languages.go]\nextensions = ['go']\nrun = 'go run {source}'\ntime_factor = 2".into(), true),
        (params("a = { length = 'len(grid)', sorted = 'ascending', each = { range = [0, 'i'] } }"), true),
        (params("grid = { shape = 'square', diagonal = 'N', chars = 'YN', counts = { Y = [0, 4] } }"), true),
        ("[problems.A]\nunread = ['The graph is planar.']".into(), true),
        (
            "[problems.A]\nprotocol = 'cms'\ngroups = { a = { points = 1.5 }, b = { needs = 'a' } }".into(),
            true,
        ),
        ("[problems.A.expect]\n'a.py' = { score = [1, 2], verdict = 'WA' }".into(), true),
        ("[problems.A.expect]\n'a.py' = { points = 1 }".into(), false),
        ("[problems.A.groups.a]\npoints = -1".into(), false),
        ("[problems.A]\nunread = [1]".into(), false),
        ("time_limit = 0".into(), false),
        ("time_limit = 'soon'".into(), false),
        ("tolerance = 1".into(), false),
        ("protocol = 'polygon'".into(), false),
        ("[problems.A]\nsignature = 'int'".into(), false),
        ("[problems.A.expect]\n'a.py' = 'JE'".into(), false),
        ("[languages.cpp]\ntime_factor = 0".into(), false),
        (params("a = { length = [1, 2, 3] }"), false),
        (params("a = { sorted = 'up' }"), false),
    ] {
        assert_eq!(allows(&settings, &file), is_valid, "{file}");
        check_settings(&file).exits(if is_valid { 0 } else { 2 });
    }
}

/// The loader lists the keys that it knows when it meets one that is like none of them.
#[test]
fn the_schemas_name_every_key_that_the_loader_knows() {
    let (cases, settings) = (schema("cases"), schema("judge"));
    for (schema, run) in [
        (&cases, check_cases("zzz = 1")),
        (&cases["definitions"]["case"], check_cases("[[case]]\nzzz = 1")),
        (&settings, check_settings("zzz = 1")),
        (&settings["definitions"]["problem"], check_settings("problems.A.zzz = 1")),
        (&settings["definitions"]["group"], check_settings("problems.A.groups.a.zzz = 1")),
        (&settings["definitions"]["language"], check_settings("languages.cpp.zzz = 1")),
        (&settings["definitions"]["constraint"], check_settings(&format!("{SETTINGS}params.a.zzz = 1"))),
    ] {
        let listed =
            run.stderr.lines().find_map(|line| line.split_once("expected one of ")).expect(&run.stderr).1;
        let known: BTreeSet<_> = listed.split(", ").map(|key| key.trim_matches('`')).collect();
        assert_eq!(known, schema["properties"].as_object().unwrap().keys().map(String::as_str).collect());
    }
}
