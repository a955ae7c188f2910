//! A submission with a problem's unit tests, which are where its program starts.

use std::path::Path;
use std::sync::Arc;

use super::assembly::listing;
use super::entry::Entry;
use super::mask::words;
use super::source::{self, Source, Start};
use super::submission::{Role, Submission};
use crate::files::encoding;
use crate::lang::catalog::Language;
use crate::model::{EntryError, Error, Result};

impl Entry {
    /// `folder` is the one that was given to [`Submission::with_tests`].
    pub fn of_tests(
        submission: &Submission,
        framework: &Arc<Language>,
        folder: Option<&Path>,
        encoding: Option<&str>,
    ) -> Result<Self> {
        let sources = submission.files.iter().filter(|file| framework.has_source_extension(file));
        let mut starts: Vec<Start<'_>> = sources.map(|file| (file, framework)).collect();
        starts.sort_by_key(|(file, _)| submission.role(file) != Role::Test);
        let is_data = |file: &Path| submission.role(file) != Role::Test || !framework.has_source_extension(file);
        Ok(Self {
            is_folder: true,
            sources: source::read_all(submission, &starts, None, encoding.map(encoding::named).transpose()?)?,
            data: submission.data(is_data)?,
            folder: submission.folder.clone(),
            tests: Some(folder.unwrap_or(&submission.folder).to_owned()),
            ..Self::default()
        })
    }

    /// Fails unless the student has a source for the tests to use, and only one of each name that they use.
    pub fn require_work(&self, submission: &Submission) -> Result<()> {
        let work: Vec<&Source> = self.sources.iter().filter(|it| it.role.is_students() && !it.is_test).collect();
        if work.is_empty() {
            let (extension, own) = (&self.language().extensions()[0], listing(submission.candidates()));
            let cause = format!("it has no .{extension} file for the tests to use; it has:{own}");
            let error = Error::no_entry(EntryError::NoSolution, cause).at(submission.path.display());
            return Err(error.fix("hand in the work in the language of the tests"));
        }
        let tests = || self.sources.iter().filter(|source| source.role == Role::Test);
        // Files in packages that the tests name are told apart by those.
        let is_in_package = |source: &Source| {
            let folder = source.path.strip_prefix(&self.folder).ok().and_then(|it| it.parent()?.file_name());
            folder.is_some_and(|folder| tests().any(|test| words(&test.findings.code).any(|word| folder == word)))
        };
        let is_open = |it: &&Source| it.role != Role::Named && !is_in_package(it) && tests().any(|test| test.names(it));
        let mut used: Vec<_> = work.into_iter().filter(is_open).collect();
        used.sort_by_key(|source| source.path.file_name());
        let mut namesakes = used.chunk_by(|a, b| a.path.file_name() == b.path.file_name());
        match namesakes.find(|all| all.iter().any(|source| source.bytes != all[0].bytes)) {
            Some(all) => Err(submission
                .ambiguous(all.iter().map(|source| &source.path))
                .fix("remove one, or spell out the file's path under `submit:` in problem.yaml")),
            None => Ok(()),
        }
    }
}
