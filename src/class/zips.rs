//! Opens the zips that a student handed in.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::ungraded::Ungraded;
use super::unpack::{Unpacker, is_wanted};
use crate::files::extension;
use crate::lang::{Catalog, Submission};
use crate::model::IoContext;

const DEEPEST: usize = 4;

fn is_zip(file: &Path) -> bool {
    extension(file) == "zip"
}

/// The archive, and its files by number.
fn open(zip: &Path) -> Result<(Archive, Vec<(usize, PathBuf)>), Ungraded> {
    let name = zip.file_name().unwrap_or_default().display();
    let (archive, entries, _) =
        Archive::open(zip).map_err(|error| Ungraded::error(format!("cannot read {name}: {error}")))?;
    let files = entries.into_iter().filter(|entry| !entry.is_empty && is_wanted(&entry.path));
    Ok((archive, files.map(|entry| (entry.index, entry.path)).collect()))
}

/// The zips that may hold work which is not there already.
fn worth_opening(work: &Submission, is_upload: bool, catalog: &Catalog, notes: &mut Vec<String>) -> Vec<PathBuf> {
    let zips = work.files().iter().filter(|file| is_zip(file));
    if zips.clone().next().is_none() || !work.has_source(catalog) {
        return zips.cloned().collect();
    }
    let names: BTreeSet<_> = work.files().iter().map(|file| file.file_name()).collect();
    let is_new = |zip: &&PathBuf| {
        // In a repository, or deep in a project, a zip beside source is a library or a backup.
        let is_handed_in = is_upload && zip.iter().count() == 1;
        let files = open(&work.locate(zip)).map(|(_, files)| files);
        let inside = files.iter().flatten().map(|(_, file)| file);
        let sources: Vec<_> = inside.filter(|file| is_zip(file) || catalog.for_file(file).is_some()).collect();
        let has_more = sources.iter().any(|file| !names.contains(&file.file_name()));
        let why = match &files {
            Err(fault) if is_handed_in => &fault.reason,
            Ok(_) if has_more && !is_handed_in => "there is source beside it",
            Ok(_) if !has_more && !sources.is_empty() && is_handed_in => "files of the same names are beside it",
            _ => return has_more,
        };
        notes.push(format!("{} is not opened, as {why}.", zip.display()));
        false
    };
    zips.filter(is_new).cloned().collect()
}

/// The work with its zips unpacked below `scratch`, and any zips in those.
pub fn unpack(
    mut work: Submission,
    is_upload: bool,
    catalog: &Catalog,
    scratch: &Path,
    notes: &mut Vec<String>,
) -> Result<Submission, Ungraded> {
    for depth in 0..=DEEPEST {
        let mut about_this = Vec::new();
        let zips = worth_opening(&work, is_upload || depth > 0, catalog, &mut about_this);
        if zips.is_empty() {
            notes.extend(about_this);
            return Ok(work);
        }
        let folder = scratch.join(format!("unzipped-{depth}"));
        let mut unpacker = Unpacker::new(&folder)?;
        let has_source = work.has_source(catalog);
        for file in work.files() {
            let path = work.locate(file);
            if zips.contains(file) {
                let below = if zips.len() > 1 || has_source { file.with_extension("unzipped") } else { PathBuf::new() };
                let (archive, files) = open(&path)?;
                files.iter().try_for_each(|(index, file)| archive.unpack(*index, &below.join(file), &mut unpacker))?;
            } else if has_source {
                unpacker.add(file, File::open(&path).reading(&path)?)?;
            }
        }
        if let Some(before) = depth.checked_sub(1) {
            let _ = fs::remove_dir_all(scratch.join(format!("unzipped-{before}")));
        }
        work = Submission::open(&folder)?;
    }
    Err(Ungraded::error(format!("it has zips inside zips more than {DEEPEST} deep")))
}
