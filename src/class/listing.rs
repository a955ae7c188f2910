//! Lists a class's folder or zip, and tells whose each thing in it is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::archive::{Archive, Entry};
use super::download::Item;
use super::identity::{IdKind, Identity};
use super::member::{Member, Origin, Part};
use super::services::{blackboard, canvas, gradescope, moodle};
use super::ungraded::Ungraded;
use super::unpack::{Unpacker, is_wanted};
use crate::files::{extension, is_clutter, read_bounded};
use crate::lang::Catalog;
use crate::model::class::Student;
use crate::model::text::quote;
use crate::model::{ByteSize, Error, IoContext, Result};

fn is_from_service(name: &str) -> bool {
    name == gradescope::METADATA || moodle::is_name(name) || blackboard::is_name(name) || canvas::is_name(name)
}

/// A folder or a file that is named after its student.
fn named_after_student(item: &Item) -> Member {
    let id = item.name.rsplit_once('.').filter(|_| !item.is_folder).map_or(item.name.as_str(), |(stem, _)| stem);
    let student = Student { id: id.into(), source: item.name.clone(), ..Student::default() };
    let identity = Identity { ids: vec![(IdKind::Unknown, id.into())], ..Identity::default() };
    Member {
        identity,
        ..Member::new(student, if item.is_folder { item.origin.clone() } else { item.parts(&item.name) })
    }
}

/// `canvas_ids` are those of the rosters. `strays` gets the names of the files that are nobody's.
pub fn enrol(mut items: Vec<Item>, canvas_ids: &BTreeSet<&str>, strays: &mut Vec<String>) -> Result<Vec<Member>> {
    let mut found = gradescope::members(&mut items)?;
    found.extend(moodle::members(&mut items));
    found.extend(blackboard::members(&mut items));
    found.extend(canvas::members(&mut items, canvas_ids));
    let (is_download, has_folders) = (!found.is_empty(), items.iter().any(|item| item.is_folder));
    let catalog = LazyLock::new(|| Catalog::load(None));
    for item in &items {
        let file = Path::new(&item.name);
        let is_source = || catalog.as_ref().is_ok_and(|catalog| catalog.for_file(file).is_some());
        if item.is_folder || extension(file) == "zip" || (!is_download && (!has_folders || is_source())) {
            found.push(named_after_student(item));
        } else {
            strays.push(item.name.clone());
        }
    }
    let mut members: BTreeMap<String, Member> = BTreeMap::new();
    for member in found {
        let Some(known) = members.get_mut(&member.student.id) else {
            members.insert(member.student.id.clone(), member);
            continue;
        };
        let [own, other] = [&known.identity, &member.identity].map(|it| (it.service, &it.ids, &it.label));
        if own == other && (canvas::is_name(&member.student.source) || moodle::is_name(&member.student.source)) {
            known.origin.add(member.origin);
        } else {
            let [own, other] = [&known.student.source, &member.student.source].map(|name| quote(name));
            known.origin = Origin::Nowhere(Ungraded::ambiguous(format!("both {own} and {other} have this id")));
        }
    }
    Ok(members.into_values().collect())
}

pub fn of_folder(folder: &Path, not_students: &[PathBuf]) -> Result<Vec<Item>> {
    let root = folder.canonicalize().reading(folder)?;
    let not_students: Vec<_> = not_students.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut items = Vec::new();
    for entry in folder.read_dir().reading(folder)? {
        let entry = entry.reading(folder)?;
        let (name, path) = (crate::model::text::from_bytes(entry.file_name().as_encoded_bytes()), entry.path());
        if is_clutter(&name) || not_students.contains(&root.join(entry.file_name())) {
            continue;
        }
        let kind = entry.file_type().reading(&path)?;
        let is_folder = path.is_dir();
        let origin = match kind.is_dir() || kind.is_file() {
            true => Origin::Path(path),
            false => {
                Origin::Nowhere(Ungraded::error("it is a link, which is not followed; name its target in a roster"))
            }
        };
        items.push(Item { name, is_folder, origin });
    }
    items.sort_by(|a, b| a.name.cmp(&b.name));
    match &items[..] {
        // Gradescope's zip has a folder around the whole class.
        [Item { origin: Origin::Path(only), .. }] if only.join(gradescope::METADATA).is_file() => of_folder(only, &[]),
        _ => Ok(items),
    }
}

/// Drops a folder around the whole class, as zipping a folder leaves.
fn unwrap_class(items: &mut Vec<Entry>) {
    let Some(top) = items.first().and_then(|item| item.path.iter().next()).map(PathBuf::from) else { return };
    let is_students = |item: &Entry| {
        let is_loose = item.path.iter().count() == 2 && !item.is_empty;
        let name = item.path.file_name().unwrap_or_default().to_string_lossy();
        item.path.iter().count() > 2 || (is_loose && (is_from_service(&name) || extension(&item.path) == "zip"))
    };
    let is_wrapper = !moodle::is_name(&top.to_string_lossy()) && items.iter().any(is_students);
    if is_wrapper && items.iter().all(|item| item.path.starts_with(&top)) {
        items.retain(|item| item.path != top);
        items.iter_mut().for_each(|item| item.path = item.path.iter().skip(1).collect());
    }
}

pub fn of_zip(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<Item>> {
    let (archive, mut items, escaping) = Archive::open(path).map_err(|error| {
        Error::bad_input(format!("cannot read it as a zip: {error}")).at(path.display()).fix("download it again")
    })?;
    let archive = Arc::new(archive);
    items.retain(|item| item.path.iter().take(1).all(|name| !is_clutter(&name.to_string_lossy())));
    unwrap_class(&mut items);
    let mut by_top: BTreeMap<String, (bool, Vec<_>)> = BTreeMap::new();
    for item in items {
        let top = item.path.iter().next().unwrap_or_default().to_string_lossy().into_owned();
        let below: PathBuf = item.path.iter().skip(1).collect();
        if is_clutter(&top) {
            continue;
        }
        let (is_folder, parts) = by_top.entry(top).or_default();
        *is_folder |= item.is_empty || !below.as_os_str().is_empty();
        if !item.is_empty && is_wanted(&below) {
            parts.push((Part::Zipped(Arc::clone(&archive), item.index), below));
        }
    }
    warnings.extend(escaping.iter().map(|name| format!("{} leads outside the zip, so it is left out", quote(name))));
    let item = |(name, (is_folder, parts))| Item { name, is_folder, origin: Origin::Parts(parts) };
    Ok(by_top.into_iter().map(item).collect())
}

pub fn gather(
    parts: &[(Part, PathBuf)],
    student: &Student,
    askers: &[&dyn Fn(&Path) -> bool],
    folder: &Path,
) -> Result<(), Ungraded> {
    let mut unpacker = Unpacker::new(folder)?;
    for (part, path) in parts {
        match part {
            Part::File(file) => unpacker.add(path, File::open(file).reading(file)?)?,
            Part::Zipped(archive, index) => archive.unpack(*index, path, &mut unpacker)?,
        }
    }
    if canvas::is_name(&student.source) && !moodle::is_name(&student.source) && !blackboard::is_name(&student.source) {
        undo_renaming(parts, askers, folder)?;
    }
    Ok(())
}

/// Canvas calls a second upload `Solution-1.java`. A name that another file uses, or that `--glob`
/// or a problem asks for, is the student's own.
fn undo_renaming(parts: &[(Part, PathBuf)], askers: &[&dyn Fn(&Path) -> bool], folder: &Path) -> Result<()> {
    let renamed = |path: &Path| canvas::name_before_renaming(&path.to_string_lossy());
    let original = |path: &Path| renamed(path).unwrap_or_else(|| path.to_string_lossy().into_owned());
    for (_, path) in parts.iter().filter(|(_, path)| renamed(path).is_some()) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let needs_name = |other: &PathBuf| {
            let texts =
                [folder.join(other), folder.join(original(other))].map(|it| read_bounded(&it, ByteSize::mib(1)));
            let mut texts = texts.iter().flatten();
            original(other) == original(path) || texts.any(|text| String::from_utf8_lossy(text).contains(&*stem))
        };
        let is_asked_for = askers.iter().any(|asks| asks(path) && !asks(original(path).as_ref()));
        if !is_asked_for && !parts.iter().any(|(_, other)| other != path && needs_name(other)) {
            fs::rename(folder.join(path), folder.join(original(path))).writing(folder)?;
        }
    }
    Ok(())
}
