//! LeetCode's statements: a task, examples such as `Input: nums = [2,7], target = 9`, and constraints.
//!
//! The signature is not on the page, so this is the one site that needs the user's solution or stub to be read.

mod answers;
mod examples;
mod lines;
mod parts;
mod powers;
mod python_types;
mod signature;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use answers::TaskWords;
use examples::{TypedExample, UntypedExample};
use lines::{ShownLine, has_tags, shown_lines};
use parts::{Label, StatementParts, label};
use signature::SignatureFinder;

use crate::diag::{Diagnostic, Source};
use crate::import::declared::Declarations;
use crate::import::english::split_sentences;
use crate::import::facts::{CallProse, describe_call};
use crate::import::page::{Page, PageElement};
use crate::import::statement::{StatedInput, StatedInterface, Statement};
use crate::import::{StubLanguage, stdio};
use crate::model::{Signature, Type, Value, literal, slug};

/// Only here is an example's input given by name or as calls, under a heading that ends in a colon.
pub fn recognises(page: &Page) -> bool {
    if !page.source.text.contains("Example") {
        return false;
    }
    let lines = shown_lines(page);
    let has_heading = lines
        .iter()
        .any(|line| matches!(label(&line.text), Some((Label::Example, _))) && line.text.contains(':'));
    let is_of_call = |input: &str| {
        input.starts_with(['[', '"']) || literal::split_name(input).is_some() || is_table(input)
    };
    has_heading && StatementParts::new(&lines).examples.iter().any(|example| is_of_call(&example.input))
}

fn is_table(input: &str) -> bool {
    input.contains("+--")
}

pub fn read(page: &Page, solution: Option<&Source>) -> Result<Statement, Diagnostic> {
    let lines = shown_lines(page);
    let parts = StatementParts::new(&lines);
    let mut warnings = Vec::new();
    let [task, constraints] = prose(page, &parts, &mut warnings);
    let prose = CallProse { task: sentences(&task), constraints: sentences(&constraints) };
    let explanations: Vec<_> =
        parts.examples.iter().flat_map(|example| split_sentences(&example.explanation)).collect();
    let task_words = TaskWords::new(&[prose.task.as_slice(), &prose.constraints].concat(), &explanations);
    refuse_unsupported(page, &parts, &task_words)?;
    let solution = solution.ok_or_else(|| {
        let error =
            Diagnostic::error("a LeetCode statement has no signature, so it needs a solution or a stub");
        error
            .in_file(&page.source.path)
            .help("save the code from the site's editor, and add `-s Solution.py`, say")
    })?;
    let declared = Declarations::read(solution)?;
    let examples =
        parts.examples.iter().map(|text| UntypedExample::read(page, text)).collect::<Result<Vec<_>, _>>()?;
    let words = lines.iter().flat_map(|line| line.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mut signature =
        SignatureFinder { page, declared: &declared, examples: &examples, words: &words }.find()?;
    if signature.returns == Type::Void
        && !signature.is_class()
        && let Some(changed) = task_words.changed(&signature).and_then(|name| signature.position(name))
    {
        signature.mutates = Some(changed);
    }
    let (signature, description) = described(signature, &prose, &examples, declared.language);
    let typed =
        typed(&examples, &signature).map_err(|cause| Diagnostic::error(cause).in_file(&page.source.path))?;
    let cases = examples
        .iter()
        .zip(&typed)
        .zip(1..)
        .map(|((example, typed), number)| example.case(typed, number, &signature));
    Ok(Statement {
        name: Some(title(page, &parts).unwrap_or_else(|| signature.method.clone())),
        time_limit: None,
        memory_limit: None,
        acceptance: task_words.acceptance(&signature, &mut warnings),
        description,
        constants: constants(&task, &typed),
        examples: cases.collect(),
        interface: StatedInterface::Call(signature),
        warnings,
    })
}

fn title(page: &Page, parts: &StatementParts) -> Option<String> {
    let of_tab = page.root.find("title").map(PageElement::text);
    let title = parts.title.or_else(|| of_tab.as_deref()?.strip_suffix(" - LeetCode"))?;
    Some(slug(title)).filter(|name| !name.is_empty())
}

/// The lines of the task and of the constraints, with their powers put back where a copy has lost them.
fn prose(page: &Page, parts: &StatementParts, warnings: &mut Vec<Diagnostic>) -> [Vec<String>; 2] {
    let marked = |line: &&ShownLine| {
        let text = line.marked.trim_start_matches("Constraints:").trim_start_matches("Note:");
        let bare = if line.is_item {
            text
        } else {
            text.strip_prefix(['•', '◦']).or(text.strip_prefix("- ")).unwrap_or(text)
        };
        powers::with_scripts_marked(bare.trim())
    };
    let [task, mut constraints] =
        [&parts.task, &parts.constraints].map(|lines| lines.iter().map(marked).collect::<Vec<_>>());
    if !has_tags(page) && !constraints.iter().any(|line| line.contains("^{") || line.contains("10^")) {
        let mut guesses = BTreeSet::new();
        for line in &mut constraints {
            *line = powers::restored(line, &mut guesses);
        }
        let start = parts.constraints.first().map_or(0, |line| line.at);
        for (written, power) in guesses {
            let warning =
                Diagnostic::warning(format!("read `{written}` as {power}, since copying loses superscripts"));
            let at = page
                .source
                .text
                .get(start..)
                .and_then(|rest| rest.find(&written))
                .map_or(start, |at| start + at);
            warnings.push(page.point(warning, at));
        }
    }
    [task, constraints]
}

fn sentences(lines: &[String]) -> Vec<&str> {
    lines.iter().flat_map(|line| split_sentences(line)).collect()
}

fn refuse_unsupported(page: &Page, parts: &StatementParts, task: &TaskWords) -> Result<(), Diagnostic> {
    let has_tables = parts.examples.iter().any(|example| is_table(&example.input));
    let has_calls = parts.examples.iter().any(|example| example.input.starts_with("[\""));
    let cause =
        if has_tables { Some("this is a problem in SQL or pandas") } else { task.own_judge(has_calls) };
    match cause {
        Some(cause) => {
            Err(Diagnostic::error(format!("{cause}, which is not supported")).in_file(&page.source.path))
        }
        None => Ok(()),
    }
}

fn typed(examples: &[UntypedExample], signature: &Signature) -> Result<Vec<TypedExample>, String> {
    examples.iter().map(|example| example.typed(signature)).collect()
}

/// Python's types are settled here too, since the constraints tell which are meant.
fn described(
    mut signature: Signature,
    prose: &CallProse,
    examples: &[UntypedExample],
    language: StubLanguage,
) -> (Signature, StatedInput) {
    let fits = |signature: &Signature| typed(examples, signature).is_ok();
    if language == StubLanguage::Python {
        signature = python_types::with_characters(&signature, &prose.constraints.join("\n"), fits);
    }
    let inputs: Vec<Vec<Value>> =
        typed(examples, &signature).into_iter().flatten().map(|typed| typed.args).collect();
    let described = describe_call(prose, &signature, &inputs);
    if language == StubLanguage::Python {
        signature = python_types::narrowed(&signature, &described.wide, fits);
    }
    (signature, described.description)
}

fn constants(task: &[String], examples: &[TypedExample]) -> Vec<Value> {
    // Code is mostly names here, and only quotations are words of the input.
    let is_answer =
        |word: &str| examples.iter().any(|example| matches!(&example.answer, Value::Str(own) if own == word));
    stdio::constants_in(&task.join("\n").replace('`', ""), is_answer)
}
