//! Reads the files that were chosen from a student's work.
//!
//! Each is read from wherever it lies, and goes by the name that the student gave it. So neither an export's prefix
//! nor the folder that an archive was unpacked to reaches the compiler, its messages or the cache's key.

use std::path::{self, Path, PathBuf};

use bytesize::ByteSize;

use super::prepare::as_plain_text;
use super::{MAX_SIZE, SourceFile, Sources};
use crate::model::{Makefile, StudentFile, StudentProgram};
use crate::paths;
use crate::program::sandbox::Sandbox;
use crate::program::{BuildError, Languages};

pub struct StudentSources<'a> {
    program: &'a StudentProgram,
    sandbox: Option<&'a Sandbox>,
    folder: PathBuf,
    size: u64,
}

impl<'a> StudentSources<'a> {
    pub fn new(program: &'a StudentProgram, sandbox: Option<&'a Sandbox>) -> Self {
        Self { program, sandbox, folder: in_full(&program.folder), size: 0 }
    }

    /// For the judge's own commands.
    pub fn of_program(mut self) -> Result<Sources, BuildError> {
        let program = self.program;
        Ok(Sources {
            neighbours: self.read_all(&program.included)?,
            search_folders: program.search_folders.clone(),
            ..self.starting_at(&program.main, &program.others)?
        })
    }

    /// With the Makefile as the main one.
    pub fn of_makefile(mut self, makefile: &Makefile, languages: &Languages) -> Result<Sources, BuildError> {
        let mut sources = self.starting_at(&makefile.file, &makefile.files)?;
        let is_code =
            |file: &&mut SourceFile| languages.recognises(&file.path) || paths::is_header(&file.path);
        for file in sources.others.iter_mut().filter(is_code).chain([&mut sources.main]) {
            file.bytes = as_plain_text(&file.bytes);
        }
        Ok(sources)
    }

    fn starting_at(&mut self, main: &StudentFile, others: &[StudentFile]) -> Result<Sources, BuildError> {
        let (main, others) = (self.read(main)?, self.read_all(others)?);
        Ok(Sources { others, is_folder: true, ..Sources::new(self.folder.clone(), main) })
    }

    /// The cases may lie in the student's folder, and a program that names one must not get a copy.
    fn read_all(&mut self, files: &[StudentFile]) -> Result<Vec<SourceFile>, BuildError> {
        let secrets = self.sandbox.map(Sandbox::hidden).unwrap_or_default();
        let own = files.iter().filter(|file| !secrets.contains(&paths::absolute(&file.location)));
        own.map(|file| self.read(file)).collect()
    }

    /// Whatever is wrong with a student's file is the student's `CE`, and no error of the run.
    fn read(&mut self, file: &StudentFile) -> Result<SourceFile, BuildError> {
        let source =
            SourceFile::read(&file.location).map_err(|error| BuildError::Compile(error.to_string()))?;
        if self.sandbox.is_some_and(|sandbox| sandbox.is_link_to_secret(&source.real)) {
            return Err(BuildError::Compile(format!(
                "`{}` is a link to the teacher's file",
                file.name.display()
            )));
        }
        self.size += source.bytes.len() as u64;
        if self.size > MAX_SIZE {
            return Err(BuildError::Compile(format!("its files hold more than {}", ByteSize(MAX_SIZE))));
        }
        Ok(SourceFile { path: self.folder.join(&file.name), real: in_full(&file.shown), ..source })
    }
}

/// Links are not resolved, since the path need not exist.
fn in_full(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
