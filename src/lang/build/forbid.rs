//! Finds where a submission uses what its problem forbids.

use std::path::Path;

use super::builder::Builder;
use super::compile::{Compilation, Compiled, Learned, Reuse};
use super::stage::{HARNESS_FOLDER, OUTPUT_FOLDER, Staged};
use crate::files::read_bounded;
use crate::lang::catalog::definition::Uses;
use crate::lang::detect::mask::words;
use crate::lang::detect::uses::{self, Use};
use crate::lang::detect::{Entry, Source};
use crate::model::text::{cut, from_bytes};
use crate::model::{ByteSize, Error, Result, Signature, Style};

const MOST_SHOWN: usize = 20;
const LIST: &str = "uses";

impl Builder {
    /// A compiler's log of each use, which is empty if there is none. The entry must already have compiled.
    pub fn forbidden(
        &self,
        entry: &Entry,
        style: Style,
        signature: Option<&Signature>,
        names: &[String],
    ) -> Result<String> {
        if names.is_empty() {
            return Ok(String::new());
        }
        let (language, mut staged) = (entry.language(), Staged::new(entry, Some(style), signature)?);
        if language.is_ready_to_run() {
            return Ok(
                "error: this problem forbids some names, so it takes source files and no script or executable".into()
            );
        }
        let wanted: Vec<_> = names.iter().map(|name| uses::parts(name)).collect();
        let how = language.definition.uses.as_ref().filter(|how| how.rebuild.is_none() || language.can_sanitize());
        let listed = how.map(|how| self.list_uses(entry, style, &mut staged, how)).transpose()?.unwrap_or_default();
        let work: Vec<&Source> = staged.submitted.iter().map(|(_, index)| &entry.sources[*index]).collect();
        // A compiler adds calls of its own, such as to `memcpy`.
        let is_written = |name: &[&str]| {
            how.is_none_or(|how| how.rebuild.is_none())
                || work.iter().flat_map(|source| words(&source.findings.code)).any(|word| name.last() == Some(&word))
        };
        let written: Vec<bool> = wanted.iter().map(|name| is_written(name)).collect();

        let mut errors = Vec::new();
        for ((path, _), source) in staged.submitted.iter().zip(&work) {
            let lines = listed.lines().filter_map(|line| line.strip_prefix(path)?.strip_prefix(':')?.split_once(':'));
            let mut found: Vec<_> =
                lines.filter_map(|(line, name)| Some(Use { line: line.parse().ok()?, name: name.into() })).collect();
            match how {
                None => found.extend(uses::in_text(source, &work, &wanted)),
                Some(Uses { rebuild: Some(_), .. }) => found.extend(uses::imports(source)),
                Some(_) => {}
            }
            let matching = |found: &Use| (0..names.len()).find(|at| written[*at] && found.is_of(&wanted[*at]));
            let mut places: Vec<_> = found.iter().filter_map(|found| Some((found.line, matching(found)?))).collect();
            places.sort();
            places.dedup();
            let text = from_bytes(&source.bytes);
            // A line past the end is one that the judge added.
            errors.extend(places.into_iter().take(MOST_SHOWN).filter_map(|(line, name)| {
                let (path, code) = (source.path.display(), cut(text.lines().nth(line.checked_sub(1)?)?.trim(), 200));
                Some(format!("{path}:{line}: error: this problem forbids `{}`\n    {code}", names[name]))
            }));
        }
        errors.truncate(MOST_SHOWN);
        Ok(errors.join("\n"))
    }

    fn list_uses(&self, entry: &Entry, style: Style, staged: &mut Staged, how: &Uses) -> Result<String> {
        let language = entry.language();
        for name in &how.files {
            let target = Path::new(HARNESS_FOLDER).join(Path::new(name).file_name().unwrap_or_default());
            staged.files.insert(target, language.file(name)?.into());
        }
        let rebuild = language.definition.recipe(style).filter(|_| how.rebuild.is_some());
        let steps = &[rebuild.map_or(&[][..], |recipe| &recipe.compile), &how.steps].concat();
        let learn = &|folder: &Path| {
            let list = read_bounded(&folder.join(OUTPUT_FOLDER).join(LIST), ByteSize::mib(256));
            Ok(list.ok().map(|list| Learned::from([(LIST.into(), from_bytes(&list))])))
        };
        let (purpose, reuse, retries) = (LIST, Reuse::IfCached, &language.definition.retry);
        let compilation =
            Compilation { language, staged, steps, learn, purpose, reuse, code: "", retry: None, retries };
        let log = match compilation.run(&Builder { finds_uses: true, ..self.clone() })? {
            Compiled::Done(_, mut record) => return Ok(record.learned.remove(LIST).unwrap_or_default()),
            Compiled::Failed(failure) => failure.log,
            Compiled::NoEntry => "it wrote no list".into(),
        };
        Err(Error::cannot_judge(format!("{} cannot check what the code uses:\n{}", language.name(), cut(&log, 2000)))
            .fix(format!("repair the toolchain: {}", language.definition.install.trim())))
    }
}
