//! The files that make one program with its main file.
//!
//! An interpreter takes what it needs, so it gets every file in its language. A compiler builds all that it is given,
//! so it must not get a test, an old copy or a part of another program.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::choice::is_a_whole_program;
use super::files::StudentFiles;
use super::outline::{MainFunction, words_of};
use super::sources::{StudentSource, text_of, used_by};
use crate::model::{Makefile, Problem, StudentFile, StudentProgram, snake_case};
use crate::paths;
use crate::program::Family;

const MAKEFILES: [&str; 2] = ["makefile", "gnumakefile"];

pub struct Assembly<'a> {
    work: &'a StudentFiles,
    sources: &'a [StudentSource],
    main: &'a StudentSource,
    problem: &'a Problem,
    /// The positions of the main file and of all that it uses.
    used: BTreeSet<usize>,
    /// The sources that the student's other programs start from.
    other_mains: Vec<&'a StudentSource>,
}

impl<'a> Assembly<'a> {
    pub fn new(
        work: &'a StudentFiles,
        sources: &'a [StudentSource],
        main: usize,
        problem: &'a Problem,
    ) -> Self {
        let (used, main) = (used_by(sources, main), &sources[main]);
        let starts_another = |source: &&StudentSource| match source.outline.main {
            _ if source.is_test || source.file == main.file => false,
            MainFunction::Present => true,
            MainFunction::Conditional => source.problem != main.problem && source.problem.is_some(),
            MainFunction::Absent => false,
        };
        Self {
            work,
            sources,
            main,
            problem,
            used,
            other_mains: sources.iter().filter(starts_another).collect(),
        }
    }

    pub fn program(&self, notes: &mut Vec<String>) -> StudentProgram {
        let makefile = self.makefile();
        let mut choices = Vec::new();
        let parts = self.parts(&mut choices);
        // A Makefile makes its own choice among the files.
        if makefile.is_none() {
            notes.append(&mut choices);
        }
        let is_included = |part: &StudentSource| {
            let name = &part.outline.provides;
            part.is_c()
                && part.language.is_some()
                && parts.iter().any(|user| user.outline.needs.contains(&name[0]))
        };
        let mut program = StudentProgram::of_one_file(self.work.folder.clone(), self.main.file.clone());
        for part in parts.iter().filter(|part| part.file != self.main.file) {
            if is_included(part) { &mut program.included } else { &mut program.others }
                .push(part.file.clone());
        }
        program.others.extend(self.data_files(&parts));
        program.search_folders = self.search_folders().into_iter().map(PathBuf::from).collect();
        program.makefile = makefile;
        // A grader's files, and a package's, are laid at the top.
        if !self.problem.graders.by_language.is_empty() || self.problem.include.is_some() {
            keep_only_below(&mut program, self.main.folder());
        }
        program
    }

    /// The sources and headers, with the main file among them.
    fn parts(&self, notes: &mut Vec<String>) -> Vec<&'a StudentSource> {
        let used = self.used.iter().map(|&position| &self.sources[position]);
        let unused = self.sources.iter().enumerate().filter(|(position, _)| !self.used.contains(position));
        let unused = unused.map(|(_, source)| source);
        let is_kin = |source: &&StudentSource| {
            source.language == self.main.language
                || (self.main.family == Family::Cpp && source.family == Family::C)
        };
        match self.main.family {
            Family::Python | Family::JavaScript | Family::Rust => used.chain(unused.filter(is_kin)).collect(),
            Family::Java | Family::Other => used.collect(),
            Family::Go | Family::Kotlin => {
                let is_in_reach = |source: &&StudentSource| {
                    self.main.family == Family::Kotlin || source.folder() == self.main.folder()
                };
                used.chain(unused.filter(is_kin).filter(is_in_reach).filter(|source| self.is_linked(source)))
                    .collect()
            }
            Family::C | Family::Cpp => {
                let headers = unused.clone().filter(|source| source.language.is_none());
                let mut linked: Vec<_> =
                    unused.filter(is_kin).filter(|source| self.is_linked(source)).collect();
                linked.sort_by_key(|source| (source.is_old, source.name().len()));
                with_each_function_once(used.collect(), linked, notes).into_iter().chain(headers).collect()
            }
        }
    }

    /// Where an editor would have found what the program names: the folders of its headers, or in Python those above
    /// the main file that an import starts from.
    fn search_folders(&self) -> BTreeSet<&'a Path> {
        let used = self.used.iter().map(|&used| &self.sources[used]);
        if self.main.family != Family::Python {
            return used.filter(|used| used.language.is_none()).map(StudentSource::folder).collect();
        }
        let imported: HashSet<_> = used.flat_map(|used| &used.outline.needs).collect();
        let holds_an_import = |folder: &&Path| {
            let mut entries = self
                .sources
                .iter()
                .filter_map(|source| source.file.name.strip_prefix(folder).ok()?.iter().next());
            entries.any(|entry| imported.contains(&paths::stem(entry.as_ref())))
        };
        self.main.folder().ancestors().skip(1).filter(holds_an_import).collect()
    }

    /// Whether a file that nothing names is linked in. It belongs to the programs that lie nearest to it.
    fn is_linked(&self, source: &StudentSource) -> bool {
        let closeness = |main: &StudentSource| {
            (main.nearness(source), source.problem.is_some() && main.problem == source.problem)
        };
        !source.is_test
            && source.outline.main != MainFunction::Present
            && self.other_mains.iter().all(|other| closeness(other) <= closeness(self.main))
    }

    /// The other files that the sources name, such as a list of words.
    fn data_files(&self, parts: &[&StudentSource]) -> Vec<StudentFile> {
        let sources: HashSet<_> = self.sources.iter().map(|source| &source.file.name).collect();
        let spelled: HashSet<_> = parts.iter().flat_map(|part| &part.outline.words).collect();
        let is_named = |file: &&StudentFile| {
            let name = file.name.file_name().unwrap_or_default().to_string_lossy();
            !sources.contains(&file.name) && words_of(&name).iter().all(|word| spelled.contains(word))
        };
        self.work.files.iter().filter(is_named).cloned().collect()
    }

    /// The nearest Makefile at or above a main file in C or C++. No other language needs one to be built rightly.
    fn makefile(&self) -> Option<Makefile> {
        if !self.main.is_c() || !is_a_whole_program(self.problem) || self.problem.include.is_some() {
            return None;
        }
        let is_above_main = |file: &&StudentFile| {
            file.name.parent().is_some_and(|folder| self.main.folder().starts_with(folder))
        };
        let above_main = self.work.files.iter().filter(is_above_main);
        let (file, _) = makefiles(above_main).max_by_key(|(file, _)| file.name.iter().count())?;
        let name = &self.problem.name;
        Some(Makefile {
            file: file.clone(),
            files: self.work.files.iter().filter(|other| *other != file).cloned().collect(),
            folders: self.work.folders.clone(),
            program_names: vec![snake_case(name), name.clone(), paths::stem(&self.main.file.name)],
        })
    }
}

/// Those that the student wrote and that have a rule, with their text. One of CMake's runs only on the machine that made it.
fn makefiles<'a>(
    files: impl Iterator<Item = &'a StudentFile>,
) -> impl Iterator<Item = (&'a StudentFile, String)> {
    let is_named_so = |file: &&StudentFile| {
        file.name
            .file_name()
            .is_some_and(|name| MAKEFILES.iter().any(|known| name.eq_ignore_ascii_case(known)))
    };
    let read = files.filter(is_named_so).map(|file| (file, text_of(file)));
    read.filter(|(_, text)| text.contains(':') && !text.starts_with("# CMAKE"))
}

/// The stems of the files that the Makefiles list. One with a wildcard may mean any, and so says nothing.
pub fn stems_in_makefiles(work: &StudentFiles) -> HashSet<String> {
    const MOST_READ: usize = 20;
    let texts = makefiles(work.files.iter()).take(MOST_READ).map(|(_, text)| text);
    let texts: Vec<_> = texts.filter(|text| !text.contains("*.c")).collect();
    let files = texts.iter().flat_map(|text| text.split_whitespace()).map(Path::new);
    files.filter(|file| file.extension().is_some()).map(paths::stem).collect()
}

/// Adds each of `more` that defines no function which is there already, as an old copy does.
fn with_each_function_once<'a>(
    mut parts: Vec<&'a StudentSource>,
    more: Vec<&'a StudentSource>,
    notes: &mut Vec<String>,
) -> Vec<&'a StudentSource> {
    let functions =
        |source: &'a StudentSource| source.outline.functions.iter().map(move |head| (head, source));
    let mut definers: HashMap<_, _> = parts.iter().flat_map(|part| functions(part)).collect();
    for source in more {
        if let Some(first) = source.outline.functions.iter().find_map(|head| definers.get(head)) {
            notes.push(format!("chose `{}` over `{}`", first.name(), source.name()));
        } else {
            definers.extend(functions(source));
            parts.push(source);
        }
    }
    parts
}

/// Makes one of its folders the whole program.
fn keep_only_below(program: &mut StudentProgram, folder: &Path) {
    let shorten =
        |name: &mut PathBuf| name.strip_prefix(folder).map(PathBuf::from).map(|below| *name = below).is_ok();
    shorten(&mut program.main.name);
    program.others.retain_mut(|file| shorten(&mut file.name));
    program.included.retain_mut(|file| shorten(&mut file.name));
    program.search_folders.retain_mut(shorten);
    program.folder.push(folder);
}
