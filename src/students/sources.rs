//! A student's source files, outlined, with the files that each one uses.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use bytesize::{ByteSize, MIB};

use super::archive::MAX_FILE_SIZE;
use super::clutter;
use super::files::StudentFiles;
use super::naming::ProblemNames;
use super::outline::{MainFunction, Outline};
use super::uploads::first_name;
use crate::model::StudentFile;
use crate::program::{Family, Languages};
use crate::{paths, text};

const MAX_SOURCES: usize = 1000;
const MAX_SIZE: u64 = 32 * MIB;

/// A source file or a header.
pub struct StudentSource {
    pub file: StudentFile,
    /// The name of its language. A header has none.
    pub language: Option<String>,
    pub family: Family,
    pub outline: Outline,
    /// The positions of the sources that it names.
    pub uses: Vec<usize>,
    /// Whether a source that is no test names it.
    pub is_used: bool,
    pub is_test: bool,
    /// Whether its name says that another has taken its place.
    pub is_old: bool,
    /// The position of the problem that it is for, among the known ones.
    pub problem: Option<usize>,
}

impl StudentSource {
    pub fn is_c(&self) -> bool {
        matches!(self.family, Family::C | Family::Cpp)
    }

    /// Whether a program on standard input could start from it. An interpreter starts from any file.
    pub fn can_start(&self) -> bool {
        let is_a_script = matches!(self.family, Family::Python | Family::JavaScript | Family::Other);
        self.language.is_some()
            && (self.outline.main != MainFunction::Absent
                || (is_a_script && !self.is_used && !self.file.name.ends_with("__init__.py")))
    }

    /// How many folders its path shares with another's.
    pub fn nearness(&self, other: &Self) -> usize {
        self.folder().iter().zip(other.folder()).take_while(|(own, other)| own == other).count()
    }

    pub fn folder(&self) -> &Path {
        self.file.name.parent().unwrap_or(Path::new(""))
    }

    pub fn name(&self) -> String {
        self.file.name.to_string_lossy().into_owned()
    }
}

/// Reads the sources among a student's files. The error is a note on why there are too many.
pub fn read(work: &StudentFiles, languages: &Languages) -> Result<Vec<StudentSource>, String> {
    let is_source = |file: &&StudentFile| languages.recognises(&file.name) || paths::is_header(&file.name);
    let files: Vec<_> = work.files.iter().filter(is_source).collect();
    let size: u64 =
        files.iter().filter_map(|file| file.location.metadata().ok()).map(|file| file.len()).sum();
    if files.len() > MAX_SOURCES || size > MAX_SIZE {
        return Err(format!(
            "refused: more than {MAX_SOURCES} source files, or {} of them",
            ByteSize(MAX_SIZE)
        ));
    }
    // A project may be called `Test`, and a folder that holds every source says nothing of any.
    let first_folders = files.first().into_iter().flat_map(|file| file.name.ancestors().skip(1));
    let mut shared = first_folders.filter(|folder| files.iter().all(|file| file.name.starts_with(folder)));
    let shared = shared.next().unwrap_or(Path::new(""));
    let outlined = |file: &StudentFile| {
        let language = languages.of(&file.name);
        let own_name = file.name.strip_prefix(shared).unwrap_or(&file.name);
        let family = language.map_or(Family::Cpp, |language| language.family);
        StudentSource {
            file: file.clone(),
            language: language.map(|language| language.name.clone()),
            family,
            outline: Outline::of(&file.name, &text_of(file), family),
            uses: Vec::new(),
            is_used: false,
            is_test: clutter::is_test(own_name),
            is_old: clutter::is_old(own_name),
            problem: None,
        }
    };
    Ok(files.iter().copied().map(outlined).collect())
}

/// Code is ASCII where it matters here, so other bytes may be lost. Its build reports a file that cannot be read.
pub fn text_of(file: &StudentFile) -> String {
    let bytes = text::read_bytes(&file.location, MAX_FILE_SIZE).unwrap_or_default();
    text::unix_line_ends(encoding_rs::UTF_8.decode(&bytes).0.replace('\0', ""))
}

/// Takes off the `-1` that Canvas adds to a file which is handed in again, since the other files use it by its first
/// name. A number stays where it tells two files or two problems apart, or where a Makefile has it.
pub fn restore_first_names(work: &mut StudentFiles, problems: &ProblemNames) {
    let restored = |file: &StudentFile| PathBuf::from(first_name(&file.name.to_string_lossy()).0);
    let mut counts = HashMap::<PathBuf, usize>::new();
    for file in &work.files {
        *counts.entry(restored(file)).or_default() += 1;
    }
    let is_loose = |file: &StudentFile| file.name.iter().count() == 1;
    let loose = work.files.iter().filter(|file| is_loose(file));
    let is_small =
        |file: &&StudentFile| file.location.metadata().is_ok_and(|file| file.len() < MAX_FILE_SIZE / 64);
    let texts: String = loose.filter(is_small).take(MAX_SOURCES).map(text_of).collect();
    for file in work.files.iter_mut().filter(|file| is_loose(file)) {
        let (name, stem) = (restored(file), paths::stem(&file.name));
        let names_a_problem = problems.exactly(&stem) != problems.exactly(&paths::stem(&name));
        if counts[&name] == 1 && !names_a_problem && !texts.contains(&*file.name.to_string_lossy()) {
            file.name = name;
        }
    }
}

/// Fills in which sources use which. Of several that provide one name, the nearest is meant.
pub fn link(sources: &mut [StudentSource]) {
    let kin = |source: &StudentSource| if source.is_c() { None } else { source.language.clone() };
    let mut providers = HashMap::<_, Vec<usize>>::new();
    for (position, source) in sources.iter().enumerate() {
        for name in &source.outline.provides {
            providers.entry((kin(source), name.as_str())).or_default().push(position);
        }
    }
    let uses_of = |user: &StudentSource| {
        let preference = |&position: &usize| {
            let source = &sources[position];
            let is_named_after_it = source.outline.provides.contains(&paths::stem(&source.file.name));
            (source.is_old, Reverse(source.nearness(user)), source.is_test, !is_named_after_it)
        };
        let needs = user.outline.needs.iter().filter(|name| !user.outline.provides.contains(name));
        let provided = needs.filter_map(|name| providers.get(&(kin(user), name.as_str())));
        provided.filter_map(|all| all.iter().copied().min_by_key(preference)).collect::<BTreeSet<_>>()
    };
    let all_uses: Vec<_> = sources.iter().map(uses_of).collect();
    for (position, uses) in all_uses.into_iter().enumerate() {
        if !sources[position].is_test {
            uses.iter().for_each(|&used| sources[used].is_used = true);
        }
        sources[position].uses = uses.into_iter().collect();
    }
}

/// The positions of a source and of all that it uses, directly or not. A header brings the file that defines what it
/// declares, which is the nearest of its name.
pub fn used_by(sources: &[StudentSource], first: usize) -> BTreeSet<usize> {
    let (mut used, mut waiting) = (BTreeSet::new(), vec![first]);
    while let Some(position) = waiting.pop() {
        if !used.insert(position) {
            continue;
        }
        let source = &sources[position];
        waiting.extend(&source.uses);
        if source.language.is_none() {
            let defines_it = |&other: &usize| {
                let other = &sources[other];
                other.is_c()
                    && other.language.is_some()
                    && other.outline.main != MainFunction::Present
                    && other.file.name.file_stem() == source.file.name.file_stem()
            };
            let preference =
                |&other: &usize| (sources[other].is_old, Reverse(sources[other].nearness(source)));
            waiting.extend((0..sources.len()).filter(defines_it).min_by_key(preference));
        }
    }
    used
}
