//! `submissions/`: the package's own solutions, each with what it must get.

use std::path::Path;

use super::layout::{entries, name_of};
use super::manifest::Manifest;
use super::rules::{self, Rule};
use super::validators::is_prose;
use super::yaml::unsupported;
use crate::diag::{Diagnostic, Source};
use crate::model::{Case, DeclaredSolution, Expectation, is_dialect, language_code};
use crate::paths::files_of;

pub fn read(
    folder: &Path,
    manifest: &Manifest,
    cases: &[Case],
    faults: &mut Vec<Diagnostic>,
) -> Vec<DeclaredSolution> {
    let Some(rules) = rules::read(&folder.join("submissions.yaml"), manifest, cases, faults) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for path in entries(folder, faults) {
        if path.is_dir() {
            found.extend(entries(&path, faults).into_iter().filter(|path| !is_prose(path)));
        } else if language_code(&path).is_some() || path.ends_with("submissions.yml") {
            let stray = Diagnostic::error("this file is not used").in_file(&path);
            faults.push(stray.help("here belong only `submissions.yaml` and folders such as `accepted/`"));
        }
    }
    let takes =
        |rule: &Rule, path: &Path| rule.submissions.is_match(path.strip_prefix(folder).unwrap_or(path));
    let idle = rules.iter().filter(|rule| !found.iter().any(|path| takes(rule, path)));
    faults.extend(idle.filter_map(|rule| rule.if_idle.clone()));

    let declared = |path: &Path| {
        let own: Vec<_> = rules.iter().filter(|rule| takes(rule, path)).collect();
        if own.is_empty() {
            let name = name_of(path.parent().unwrap_or(path));
            let unknown = Diagnostic::error(format!("not judged: nothing says what `{name}` must get"));
            let folders = rules.iter().map(|rule| rule.pattern.as_str());
            return Err(unknown.in_file(path).suggest(&name, folders));
        }
        require_buildable(path, &own)?;
        let expectation = Expectation(own.iter().flat_map(|rule| rule.demands()).collect());
        Ok(DeclaredSolution { path: path.to_owned(), expectation })
    };
    found.iter().filter_map(|path| declared(path).map_err(|fault| faults.push(fault)).ok()).collect()
}

/// A submission is built as its files' endings say, and starts at the default entry point.
fn require_buildable(path: &Path, rules: &[&Rule]) -> Result<(), Diagnostic> {
    let sources: Vec<_> = files_of(path).filter_map(|file| Some((language_code(&file)?, file))).collect();
    for rule in rules {
        if let Some((stated, refusal)) = &rule.language
            && !sources.iter().any(|(code, _)| is_dialect(stated, code))
        {
            return Err(refusal.clone());
        }
        if let Some((stated, refusal)) = &rule.entrypoint
            && sources.len() > 1
            && !["main", "__main__"].contains(&name_of(Path::new(stated)).to_lowercase().as_str())
        {
            return Err(refusal.clone());
        }
    }
    let python = sources.iter().filter(|(code, _)| *code == "python3");
    for source in python.filter_map(|(_, file)| Source::read(file, &mut Vec::new()).ok()) {
        if source.line(1).starts_with("#!") && source.line(1).contains("python2") {
            return Err(unsupported("Python 2 is", "the submission is not judged").at_line(&source, 1));
        }
    }
    Ok(())
}
