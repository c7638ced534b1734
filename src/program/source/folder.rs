//! A program of several files, as the Kattis package format has them.
//!
//! A folder does not say which language it is in or where it starts, so both are worked out here, by
//! that format's rules. A lone file takes the same road, because a package's `include/` may add to it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use walkdir::WalkDir;

use super::{MAX_FILES, MAX_SIZE, SourceFile, Sources};
use crate::model::Constants;
use crate::process::WorkingFile;
use crate::program::BuildError;
use crate::program::language::{Family, Language, Languages};
use crate::program::sandbox::Sandbox;

/// All the files of a program, before its entry point is chosen.
pub struct ProgramFolder {
    pub path: PathBuf,
    files: Vec<SourceFile>,
    /// How many of the files, at their end, came from `include/`.
    included: usize,
}

impl ProgramFolder {
    /// In the sandbox, no link may lead out of `boundary`. Both paths are canonical.
    pub fn read(path: &Path, boundary: &Path, sandbox: Option<&Sandbox>) -> Result<Self, BuildError> {
        let refusal = |cause: String| BuildError::Compile(format!("`{}` {cause}", path.display()));
        let is_litter = |name: &[u8]| name.starts_with(b".") || name == b"__pycache__";
        let walk = WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|entry| !is_litter(entry.file_name().as_encoded_bytes()));
        let (mut files, mut size) = (Vec::new(), 0);
        for (count, entry) in entries.enumerate() {
            if count == MAX_FILES || size > MAX_SIZE {
                return Err(refusal(format!("holds more than {MAX_FILES} files or {}", ByteSize(MAX_SIZE))));
            }
            let entry = entry.map_err(|error| BuildError::unreadable(path, error))?;
            if !entry.file_type().is_file() {
                continue;
            }
            let source = SourceFile::read(entry.path())?;
            if let Some(sandbox) = sandbox
                && (!source.real.starts_with(boundary) || sandbox.is_link_to_secret(&source.real))
            {
                let link = entry.path().display();
                return Err(refusal(format!(
                    "links out of itself at `{link}`, which only --no-sandbox allows"
                )));
            }
            size += source.bytes.len() as u64;
            files.push(source);
        }
        Ok(Self { path: path.to_owned(), files, included: 0 })
    }

    /// A program of one file. `path` is canonical.
    pub fn lone(path: &Path) -> Result<Self, BuildError> {
        Ok(Self {
            path: path.parent().unwrap_or(path).to_owned(),
            files: vec![SourceFile::read(path)?],
            included: 0,
        })
    }

    /// Where all the files really are.
    pub fn originals(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.real.as_path())
    }

    /// Copies of its files, as they are to lie in a working folder.
    pub fn working_files(&self) -> Vec<WorkingFile> {
        let copy = |file: &SourceFile| {
            let name = file.path.strip_prefix(&self.path).ok()?.to_owned();
            Some(WorkingFile { name, bytes: file.bytes.clone() })
        };
        self.files.iter().filter_map(copy).collect()
    }

    /// Whether it says by itself how it is built or run.
    pub fn has_scripts(&self) -> bool {
        self.files.iter().any(|file| ["build", "run"].iter().any(|name| file.path == self.path.join(name)))
    }

    pub fn language<'a>(&self, languages: &'a Languages) -> Result<&'a Language, BuildError> {
        let mut found: Vec<_> = self.files.iter().filter_map(|file| languages.of(&file.path)).collect();
        found.sort_by_key(|language| &language.name);
        found.dedup_by_key(|language| &language.name);
        if !found.iter().all(|language| language.is_later_addition()) {
            found.retain(|language| !language.is_later_addition());
        }
        let folder = self.path.display();
        match found[..] {
            [only] => Ok(only),
            [c, cpp] if (c.family, cpp.family) == (Family::C, Family::Cpp) => Ok(cpp),
            [] => Err(BuildError::Setup(format!(
                "`{folder}` holds no `run` script, and no file in a known language"
            ))),
            [first, second, ..] => Err(BuildError::Compile(format!(
                "`{folder}` mixes the languages {} and {}",
                first.name, second.name
            ))),
        }
    }

    /// Fills the constants in, and says whether that changed a file.
    pub fn fill_in(&mut self, constants: Option<&Constants>) -> bool {
        let Some(constants) = constants else { return false };
        let mut has_changed = false;
        for file in &mut self.files {
            if let Cow::Owned(filled) = constants.fill_in(&file.bytes) {
                has_changed |= filled != file.bytes;
                file.bytes = filled;
            }
        }
        has_changed
    }

    /// Lays the files of `include` over the program's own.
    pub fn overlay(&mut self, include: &Path, constants: Option<&Constants>) -> Result<(), BuildError> {
        let include = include.canonicalize().map_err(|error| BuildError::unreadable(include, error))?;
        let mut included = Self::read(&include, &include, None)?;
        included.fill_in(constants);
        for mut file in included.files {
            file.path = self.path.join(file.path.strip_prefix(&include).unwrap_or(&file.path));
            self.files.retain(|own| own.path != file.path);
            self.files.push(file);
            self.included += 1;
        }
        Ok(())
    }

    /// The same for sources whose main file has been chosen. It stays that, unless `include` has a `main`.
    pub fn laid_over(
        sources: Sources,
        include: &Path,
        constants: Option<&Constants>,
        language: &Language,
    ) -> Result<Sources, BuildError> {
        let files = [&sources.main].into_iter().chain(&sources.others).cloned().collect();
        let mut folder = Self { path: sources.folder.clone(), files, included: 0 };
        folder.overlay(include, constants)?;
        let included_main =
            folder.entry(language, None).filter(|&index| index >= folder.files.len() - folder.included);
        let own_main = folder.files.iter().position(|file| file.path == sources.main.path);
        let Sources { main, others, .. } = folder.with_main(included_main.or(own_main).unwrap_or(0));
        Ok(Sources { main, others, ..sources })
    }

    /// The subfolder of a package's `include/` that goes with this language.
    pub fn included(include: &Path, language: Option<&Language>) -> Option<PathBuf> {
        let code =
            language.map(|language| if language.name == "python" { "python3" } else { &language.name });
        code.into_iter().chain(["default"]).map(|name| include.join(name)).find(|folder| folder.is_dir())
    }

    /// The program's sources, with the file that it starts from as the main one.
    pub fn with_entry(self, language: &Language, class: Option<&str>) -> Result<Sources, BuildError> {
        if let Some(index) = self.entry(language, class) {
            return Ok(self.with_main(index));
        }
        let extension = language.extensions.first().map_or("", String::as_str);
        Err(BuildError::Compile(format!(
            "`{}` has several files, and no `main.{extension}` to start from",
            self.path.display()
        )))
    }

    /// The program's sources, where it is said to start from this file, module or class.
    pub fn starting_at(self, entry_point: &str, language: &Language) -> Result<Sources, BuildError> {
        let is_named = |file: &SourceFile| {
            let name = file.path.strip_prefix(&self.path).unwrap_or(&file.path);
            let module = name.with_extension("").to_string_lossy().replace('/', ".");
            // Kotlin names the class of `main.kt` `MainKt`.
            let is_kotlin_class =
                entry_point.strip_suffix("Kt").is_some_and(|class| class.eq_ignore_ascii_case(&module));
            name == Path::new(entry_point) || module == entry_point || is_kotlin_class
        };
        let class = entry_point.strip_suffix(".java").unwrap_or(entry_point).replace('/', ".");
        let has_class = |file: &SourceFile| file.has_word(class.rsplit('.').next().unwrap_or_default());
        let find = |suits: &dyn Fn(&SourceFile) -> bool| {
            self.files.iter().position(|file| language.has_extension_of(&file.path) && suits(file))
        };
        let index = match language.family {
            // The linker finds their `main`, and the format gives them no entry point.
            Family::C | Family::Cpp => return self.with_entry(language, None),
            Family::Java => find(&is_named).or_else(|| find(&has_class)),
            _ => find(&is_named),
        };
        let Some(index) = index else {
            return Err(BuildError::Setup(format!("this has no entry point `{entry_point}`")));
        };
        Ok(Sources { main_class: Some(class), ..self.with_main(index) })
    }

    /// The file that names the class, else the format's default, else the only one.
    fn entry(&self, language: &Language, class: Option<&str>) -> Option<usize> {
        let candidates: Vec<usize> = (0..self.files.len())
            .filter(|&index| language.has_extension_of(&self.files[index].path))
            .collect();
        let find = |suits: &dyn Fn(&SourceFile) -> bool| {
            candidates.iter().copied().find(|&index| suits(&self.files[index]))
        };
        let named = |name: &str| {
            find(&|file| {
                file.path.parent() == Some(&self.path)
                    && file.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
            })
        };
        if let Some(class) = class
            && let Some(index) =
                named(class).or_else(|| find(&|file| file.has_word(class))).or_else(|| named("Solution"))
        {
            return Some(index);
        }
        if let Some(index) = named("__main__").or_else(|| named("main")) {
            return Some(index);
        }
        let main_is_found_anywhere =
            matches!(language.family, Family::C | Family::Cpp | Family::Go | Family::Java | Family::Kotlin);
        let own_count = candidates.iter().filter(|&&index| index < self.files.len() - self.included).count();
        if main_is_found_anywhere || own_count <= 1 { candidates.first().copied() } else { None }
    }

    pub fn with_main(mut self, index: usize) -> Sources {
        let main = self.files.remove(index);
        Sources { others: self.files, is_folder: true, ..Sources::new(self.path, main) }
    }
}
