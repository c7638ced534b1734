//! The README and the guide show real output. `REWRITE_DOCS=1 cargo test --test docs` brings them up to date.
//!
//! A fenced block whose language is followed by a path is saved there, and a `console` block is run.

mod support;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use regex::Regex;
use serde_json::json;
use support::listener::receive_with;
use support::{JUDGE, Project, Run, have, repo};

/// What a command prints, with `judge` on the `PATH` and both streams as one.
fn output_of(command: &str, project: &Project) -> String {
    if let Some(flags) = command.strip_prefix("judge listen") {
        return output_of_listen(flags, project);
    }
    let folders = [Path::new(JUDGE).parent().unwrap().to_owned()].into_iter();
    let path = env::join_paths(folders.chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{command} 2>&1")]).env("PATH", path);
    Run::of(project.prepare(&mut shell)).stdout
}

/// What the listener prints for one click on a contest's page.
fn output_of_listen(flags: &str, project: &Project) -> String {
    let tasks = [
        ("A. Two Sum", &[("1 2\n", "3\n")][..]),
        ("B. Last Digit", &[("1234\n", "4\n")]),
        ("C. Best Stretch", &[("5\n2 -3 4 -1 2\n", "5\n"), ("3\n-7 1 8\n", "9\n")]),
    ];
    let task = |(name, tests): (&str, &[(&str, &str)])| {
        let tests: Vec<_> =
            tests.iter().map(|(input, output)| json!({ "input": input, "output": output })).collect();
        let batch = json!({ "id": "round", "size": 3 });
        json!({ "name": name, "group": "Codeforces - Practice Round", "timeLimit": 2000, "tests": tests, "batch": batch })
    };
    // The first line has been read for its port, which here is any free one.
    let rest = receive_with(flags, project, tasks.map(task)).to_string().replace(JUDGE, "judge");
    format!("listening on localhost:10043 for Competitive Companion\n{rest}")
}

/// The page with the output that its commands give now.
fn played(page: &str, project: &Project) -> String {
    let block = Regex::new(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```").unwrap();
    let play = |block: &regex::Captures| {
        if !block[2].is_empty() {
            project.write(&block[2], &block[3]);
        }
        if &block[1] != "console" {
            return block[0].to_owned();
        }
        let commands = block[3].lines().filter_map(|line| line.strip_prefix("$ "));
        let session: Vec<_> =
            commands.map(|command| format!("$ {command}\n{}", output_of(command, project))).collect();
        format!("```console\n{}```", session.join("\n"))
    };
    block.replace_all(page, play).into_owned()
}

/// Text less what differs from run to run: measurements, and the spaces that align them.
fn timeless(text: &str) -> String {
    let measured = Regex::new(
        r"slowest: .*|\d+ inputs? in|\d+% of the|[\d.]+ (µs|ms|s|[KM]iB|a second)\b|width=.\d+px| ",
    )
    .unwrap();
    measured.replace_all(text, "").into_owned()
}

fn expect(file: &str, real: &str) {
    if env::var_os("REWRITE_DOCS").is_some() {
        fs::write(repo(file), real).unwrap();
    }
    assert!(
        timeless(&fs::read_to_string(repo(file)).unwrap()) == timeless(real),
        "{file} should be:\n{real}"
    );
}

fn play(file: &str, project: &Project) {
    expect(file, &played(&fs::read_to_string(repo(file)).unwrap(), project));
}

#[test]
fn the_readme_and_its_picture_are_true() {
    let project = Project::new();
    play("README.md", project.copy("cases", "cases"));
    let command = "judge cases/fox_and_go3/mine.toml";
    let output = output_of(&format!("{command} --color always"), &project);
    assert!(output.contains("FAILED"), "{output}");
    let picture = anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE);
    expect("docs/failure.svg", &picture.render_svg(&format!("$ {command}\n{}", output.trim_end())));
}

#[test]
fn the_guide_is_true() {
    if have(&["g++", "python3"]) {
        play("docs/guide.md", &Project::new());
    }
}

#[test]
fn the_page_for_a_round_is_true() {
    if have(&["g++", "python3"]) {
        play("docs/round.md", &Project::new());
    }
}

#[test]
fn the_setters_guide_is_true() {
    if have(&["g++", "python3"]) {
        play("docs/setter.md", &Project::new());
        play("docs/graders.md", &Project::new());
    }
}

#[test]
fn the_teachers_guide_is_true() {
    if have(&["python3"]) {
        play("docs/teacher.md", &Project::new());
    }
}

#[test]
fn the_page_on_describing_inputs_is_true() {
    play("docs/inputs.md", &Project::new());
}

#[test]
fn the_page_on_scores_is_true() {
    if have(&["python3"]) {
        play("docs/scores.md", &Project::new());
    }
}

#[test]
fn the_steps_for_topcoder_are_true() {
    if have(&["g++", "python3"]) {
        play("docs/topcoder.md", &Project::new());
    }
}

#[test]
fn the_page_on_leetcode_is_true() {
    if have(&["python3"]) {
        play("docs/leetcode.md", &Project::new());
    }
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^:#)]+)?(?:#([^)]+))?\)").unwrap();
    let pages = repo("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|page| page.extension() == Some("md".as_ref())).chain([repo("README.md")]) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = found.get(1).map_or(page.clone(), |path| page.with_file_name(path.as_str()));
            assert!(target.exists(), "{page:?} links to {}", &found[0]);
            let Some(anchor) = found.get(2) else { continue };
            let text = fs::read_to_string(target).unwrap().to_lowercase().replace(['`', ',', '.'], "");
            let mut headings = text.lines().filter_map(|line| line.strip_prefix('#'));
            let is_it =
                |heading: &str| heading.trim_start_matches(['#', ' ']).replace(' ', "-") == anchor.as_str();
            assert!(headings.any(is_it), "{page:?} links to {}", &found[0]);
        }
    }
}
