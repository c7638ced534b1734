//! What each file of one folder is: an input, an answer, something that looks like one, or none of these.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::listing::DataFile;
use super::name::{Meaning, Name};
use super::pattern::PairPattern;
use super::rule::{self, Pair};
use crate::paths;

/// Its paths are absolute.
#[derive(Debug, Clone)]
pub enum Role {
    Input {
        answer: PathBuf,
    },
    /// `input.txt` with `output.txt`: a test, or where a solution was last tried by hand.
    ScratchInput {
        answer: PathBuf,
    },
    /// Paired by its name, but with an extension such as `.gz` or `.bak`.
    OddInput {
        answer: PathBuf,
    },
    /// An input with no answer, and where its answer belongs.
    LoneInput {
        answer: PathBuf,
        certainty: Certainty,
    },
    Answer {
        input: PathBuf,
    },
    /// A solution's own output, kept beside the answer.
    OwnOutput,
    /// An answer that no input takes.
    LoneAnswer,
    /// Numbered as tests are, but nothing says whether it is an input or an answer.
    Numbered,
    Other,
}

/// How sure it is that a file with no answer is meant as a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    /// `3.in`, or `input3.txt` among `input1.txt` and `input2.txt`, which have answers.
    Sure,
    /// `input3.txt` by itself.
    Likely,
    /// `input.txt`.
    Doubtful,
}

/// The role of each of `files` that lies in `folder`. The others are only there to be paired with.
pub fn roles(
    folder: &Path,
    mut files: Vec<DataFile>,
    pattern: Option<&PairPattern>,
) -> HashMap<PathBuf, Role> {
    let mut roles = HashMap::new();
    if let Some(pattern) = pattern {
        files.retain(|file| match by_pattern(file, pattern) {
            Some(role) => {
                roles.insert(file.path.clone(), role);
                false
            }
            None => true,
        });
    }
    let pairs = rule::pairs(&files);
    for pair in &pairs {
        let (input, answer) = (&files[pair.input], &files[pair.answer]);
        roles.insert(input.path.clone(), paired_input(input, answer));
        roles.insert(answer.path.clone(), Role::Answer { input: input.path.clone() });
        roles.extend(pair.own_outputs.iter().map(|&output| (files[output].path.clone(), Role::OwnOutput)));
    }
    let unpaired: Vec<_> =
        files.iter().filter(|file| file.folder() == folder && !roles.contains_key(&file.path)).collect();
    if !unpaired.is_empty() {
        let examples = Examples::new(folder, &files, &pairs, &unpaired);
        roles.extend(unpaired.into_iter().map(|file| (file.path.clone(), examples.role_of_unpaired(file))));
    }
    roles.retain(|path, _| path.parent() == Some(folder));
    roles
}

/// An input that fits the pattern has no other answer: `1.out` may be there because it is not the right one.
fn by_pattern(file: &DataFile, pattern: &PairPattern) -> Option<Role> {
    let exists = |path: &Path| path.symlink_metadata().is_ok() && !paths::is_program(path);
    if let Some(answer) = pattern.answer_of(&file.path) {
        if exists(&answer) {
            return Some(Role::Input { answer });
        }
        if !pattern.takes_any_input() || (file.name.is_numbered() && file.path.extension().is_none()) {
            return Some(Role::LoneInput { answer, certainty: Certainty::Sure });
        }
    }
    let input = pattern.input_of(&file.path)?;
    Some(if exists(&input) { Role::Answer { input } } else { Role::LoneAnswer })
}

fn paired_input(input: &DataFile, answer: &DataFile) -> Role {
    let is_scratch = input.name.is_only_words()
        && !paths::has_extension(&input.path, "in")
        && answer.name.words == [Meaning::Output];
    let answer = answer.path.clone();
    if !input.name.is_plain_data() {
        Role::OddInput { answer }
    } else if is_scratch {
        Role::ScratchInput { answer }
    } else {
        Role::Input { answer }
    }
}

/// A folder's pairs, as examples of how its other files are meant.
#[derive(Default)]
struct Examples<'a> {
    /// An input and its answer, for each [series](Name::series) of inputs.
    by_series: HashMap<String, (&'a DataFile, &'a DataFile)>,
    answers_folder: Option<&'a Path>,
    /// The rests of the inputs that a word marks as such.
    rests: HashSet<&'a str>,
    /// How many files that are not paired have each stem.
    stems: HashMap<&'a OsStr, usize>,
}

impl<'a> Examples<'a> {
    fn new(folder: &Path, files: &'a [DataFile], pairs: &[Pair], unpaired: &[&'a DataFile]) -> Self {
        let mut examples = Self::default();
        for stem in unpaired.iter().filter_map(|file| file.path.file_stem()) {
            *examples.stems.entry(stem).or_default() += 1;
        }
        for (input, answer) in pairs.iter().map(|pair| (&files[pair.input], &files[pair.answer])) {
            if input.meaning().is_some() {
                examples.rests.insert(&input.name.rest);
            }
            if input.folder() == folder {
                examples.by_series.entry(input.name.series()).or_insert((input, answer));
                examples.answers_folder.get_or_insert(answer.folder());
            }
        }
        examples
    }

    fn role_of_unpaired(&self, file: &DataFile) -> Role {
        let lone_input = |certainty| Role::LoneInput { answer: self.new_answer(file), certainty };
        if paths::has_extension(&file.path, "in") {
            return lone_input(Certainty::Sure);
        }
        if !(file.name.is_plain_data() || self.has_numbered_namesake(file)) || paths::is_program(&file.path) {
            return Role::Other;
        }
        if !file.name.is_plain_data() {
            return Role::Numbered;
        }
        if self.by_series.contains_key(&file.name.series()) {
            return lone_input(Certainty::Sure);
        }
        let is_one_of_many = file.name.is_numbered() || file.folder_meaning.is_some();
        // `big.out` among other tests, but not a bare `out.txt`.
        let names_a_test = !file.name.rest.is_empty() && !self.by_series.is_empty();
        match file.meaning() {
            Some(Meaning::Input) if is_one_of_many => lone_input(Certainty::Likely),
            Some(Meaning::Input) => lone_input(Certainty::Doubtful),
            Some(_) if is_one_of_many || names_a_test || file.name.words.contains(&Meaning::Answer) => {
                Role::LoneAnswer
            }
            // `1.txt` beside `1.in` describes that test.
            None if is_one_of_many && !self.rests.contains(file.name.rest.as_str()) => Role::Numbered,
            _ => Role::Other,
        }
    }

    /// Whether the file is like `2.res` beside `2.dat`, or `task.o2` beside `task.i2`, with no test of that name.
    fn has_numbered_namesake(&self, file: &DataFile) -> bool {
        let Some(stem) = file.path.file_stem() else { return false };
        let name = Name::of(stem.as_ref());
        file.name.is_numbered() && self.stems[stem] > 1 && !self.rests.contains(name.rest.as_str())
    }

    /// Where an input's answer belongs: beside the other answers, and named as they are.
    fn new_answer(&self, input: &DataFile) -> PathBuf {
        let is_dot_in = paths::has_extension(&input.path, "in");
        let folder = self.answers_folder.map_or_else(|| first_answers_folder(input), Path::to_owned);
        if folder == input.folder() && is_dot_in {
            return input.path.with_extension("ans");
        }
        if let Some((example, its_answer)) = self.by_series.get(&input.name.series())
            && example.name.numbers().eq(its_answer.name.numbers())
        {
            return its_answer.path.with_file_name(its_answer.name.renumbered(&input.name));
        }
        match input.name.as_answer() {
            Some(name) => folder.join(name),
            None if folder == input.folder() => input.path.with_added_extension("ans"),
            None => folder.join(input.path.file_name().unwrap_or_default()),
        }
    }
}

/// `out/` for `in/`, except that `in/1.in` gets `in/1.ans` until there is an `out/`.
fn first_answers_folder(input: &DataFile) -> PathBuf {
    let name = Name::of(input.folder());
    if name.is_only_words()
        && let Some(counterpart) = name.as_answer()
    {
        let folder = input.folder().with_file_name(counterpart);
        if folder.is_dir() || !paths::has_extension(&input.path, "in") {
            return folder;
        }
    }
    input.folder().to_owned()
}
