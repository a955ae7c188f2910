//! Gives each student's code a fingerprint, which others share if their code differs only in layout and comments.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::files::encoding::decode_any;
use crate::files::{Location, read_bounded};
use crate::lang::{Catalog, Language, Submission, essence};
use crate::model::class::Student;
use crate::model::{ByteSize, Digest, Result, Style};
use crate::problem::Problem;

const LARGEST_SOURCE: ByteSize = ByteSize::mib(16);

pub struct Fingerprints<'a> {
    catalog: &'a Catalog,
    problems: &'a [Problem],
    /// Of the files that staff handed out.
    handed_out: BTreeSet<String>,
    /// Of what `judge template` prints, and of an empty file, for each language that has been met.
    templates: Mutex<BTreeMap<String, BTreeSet<String>>>,
}

impl<'a> Fingerprints<'a> {
    /// The starter is `starters`, and whatever a problem's folder has under the name `starter`.
    pub fn new(catalog: &'a Catalog, problems: &'a [Problem], starters: &[PathBuf]) -> Result<Self> {
        let mut files = Vec::new();
        for starter in starters {
            let starter = Submission::open(starter)?;
            files.extend(starter.files().iter().map(|file| Location::Disk(starter.locate(file))));
        }
        let folders = problems.iter().map(|problem| &problem.place).filter(|place| !place.is_loose);
        for found in folders.flat_map(|place| place.folder.children().unwrap_or_default()) {
            if found.stem().eq_ignore_ascii_case("starter") {
                files.extend(if found.is_folder() { found.files_below()? } else { vec![found] });
            }
        }
        let mut handed_out = BTreeSet::new();
        for file in files {
            if let Some(language) = catalog.for_file(file.path()) {
                handed_out.insert(essence(&decode_any(&file.read()?), language));
            }
        }
        Ok(Self { catalog, problems, handed_out, templates: Mutex::default() })
    }

    fn is_starter(&self, print: &str, language: &Arc<Language>) -> bool {
        let of_language = || {
            let kinds = self.problems.iter().flat_map(|it| [(it, Style::Function), (it, Style::Program)]);
            let texts =
                kinds.filter_map(|(problem, style)| language.starter(style, problem.signature.as_ref()).ok()?);
            texts.chain([String::new()]).map(|text| essence(&text, language)).collect()
        };
        let mut templates = self.templates.lock().unwrap_or_else(PoisonError::into_inner);
        self.handed_out.contains(print)
            || templates.entry(language.id.clone()).or_insert_with(of_language).contains(print)
    }

    /// The files' names do not count. `None` if the student wrote none of them.
    fn of(&self, files: &[String], locate: &dyn Fn(&Path) -> PathBuf) -> Option<String> {
        let own = |file: &String| {
            let language = self.catalog.for_file(Path::new(file))?;
            let print = essence(&decode_any(&read_bounded(&locate(Path::new(file)), LARGEST_SOURCE).ok()?), language);
            Some(print).filter(|print| !self.is_starter(print, language))
        };
        let prints: BTreeSet<_> = files.iter().filter_map(own).collect();
        (!prints.is_empty()).then(|| Digest::of(String::from_iter(prints)).finish()[..32].to_owned())
    }

    /// `locate` says where each of the graded files is now.
    pub(super) fn stamp(&self, student: &mut Student, locate: &dyn Fn(&Path) -> PathBuf) {
        student.fingerprint = self.of(&student.files, locate);
        student.problems.iter_mut().for_each(|problem| problem.fingerprint = self.of(&problem.files, locate));
    }
}
