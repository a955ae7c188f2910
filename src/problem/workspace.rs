//! Finds the problem that a command means: by path, in the current folder, in the nearest workspace, or in the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::place::Place;
use crate::files::Location;
use crate::files::yaml::YamlFile;
use crate::model::text::suggest;
use crate::model::{Error, IoContext, Result};

static PROBLEMS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/problems");

fn is_default(place: &Place) -> Result<bool> {
    let file = place.manifest()?;
    let mark = YamlFile::read(&file)?.documents.first().and_then(|root| root.get("default").cloned());
    mark.map_or(Ok(false), |node| node.parse().map_err(|fault| fault.in_file(&file)))
}

fn has_manifest(folder: &Location) -> bool {
    let is_manifest = |file: &Location| file.is_yaml() && file.stem().eq_ignore_ascii_case("problem");
    folder.children().is_ok_and(|files| files.iter().any(is_manifest))
}

fn problem_folders(parent: &Location) -> Vec<Location> {
    let mut folders = parent.children().unwrap_or_default();
    folders.retain(|folder| !matches!(folder.yaml_named("problem"), Ok(None)));
    folders
}

fn embedded() -> Vec<Place> {
    problem_folders(&Location::embedded(&PROBLEMS)).into_iter().map(Place::embedded).collect()
}

/// Whether a problem in this folder counts. One inside the submitted folder is the student's.
fn is_trusted(folder: &Path, submitted: Option<&Path>) -> bool {
    !submitted.and_then(|path| path.canonicalize().ok()).is_some_and(|submitted| folder.starts_with(submitted))
}

fn in_current_folder(submitted: Option<&Path>) -> Option<Place> {
    let here = std::env::current_dir().ok().filter(|here| is_trusted(here, submitted))?;
    Some(Place::on_disk(&here)).filter(|place| has_manifest(&place.folder))
}

/// The nearest workspace's problems.
fn nearest(submitted: Option<&Path>) -> Vec<Place> {
    nearest_to(&std::env::current_dir().unwrap_or_default(), submitted)
}

fn nearest_to(folder: &Path, submitted: Option<&Path>) -> Vec<Place> {
    let trusted = folder.ancestors().filter(|root| is_trusted(root, submitted));
    let mut found = trusted.map(|root| problem_folders(&Location::Disk(root.join("problems"))));
    found.find(|folders| !folders.is_empty()).iter().flatten().map(|folder| Place::on_disk(folder.path())).collect()
}

/// The nearest workspace's folder.
pub(super) fn root(submitted: Option<&Path>) -> Option<PathBuf> {
    nearest(submitted).into_iter().find_map(|place| place.workspace)
}

/// Where a new problem goes: the nearest workspace, or else the current folder.
pub fn workspace_for_new() -> Result<PathBuf> {
    root(None).map_or_else(|| std::env::current_dir().reading(Path::new(".")), Ok)
}

/// Every problem that `-p ID` can reach from here.
pub fn all_visible() -> Vec<Place> {
    let (own, mut bundled) = (nearest(None), embedded());
    bundled.retain(|place| own.iter().all(|other| other.folder.name() != place.folder.name()));
    [own, bundled].concat()
}

pub fn find(wanted: Option<&str>, submitted: Option<&Path>) -> Result<Place> {
    match wanted {
        Some(path) if path.contains('/') || path == "." || path == ".." => by_path(Path::new(path)),
        Some(id) => match id.strip_prefix("builtin:") {
            Some(id) => by_id(id, embedded()),
            None => by_id(id, [nearest(submitted), embedded()].concat()),
        },
        None => {
            let workspace = || Some(nearest(submitted)).filter(|places| !places.is_empty()).unwrap_or_else(embedded);
            let place = in_current_folder(submitted).map_or_else(|| the_default(workspace()), Ok)?;
            Ok(Place { is_assumed: true, ..place })
        }
    }
}

/// The problem that a file in `folder` names, wherever the command is given from.
pub fn find_near(wanted: &str, folder: &Path) -> Result<Place> {
    match wanted.strip_prefix("builtin:") {
        Some(id) => by_id(id, embedded()),
        None if wanted.contains('/') => by_path(&folder.join(wanted)),
        None => by_id(wanted, [nearest_to(folder, None), embedded()].concat()),
    }
}

/// The file that `wanted` names, unless it stands for a problem: as an id does, or any path into a problem's folder.
pub fn statement_file<'a>(wanted: &'a str, submitted: Option<&Path>) -> Option<&'a Path> {
    let path = Path::new(wanted);
    let is_ours = matches!(crate::files::extension(path).as_str(), "yaml" | "yml" | "zip" | "kpp");
    let is_problem =
        || find(Some(wanted), submitted).is_ok_and(|it| !matches!(it.folder.yaml_named("problem"), Ok(None)));
    (path.exists() && !path.is_dir() && !is_ours && !is_problem()).then_some(path)
}

fn by_path(path: &Path) -> Result<Place> {
    let real = path.canonicalize().reading(path)?;
    if matches!(crate::files::extension(path).as_str(), "zip" | "kpp") && real.is_file() {
        return Err(Error::bad_input("this is an archive").at(path.display()).fix("unzip it, and give -p the folder"));
    }
    Ok(Place::on_disk(real.parent().filter(|_| real.is_file()).unwrap_or(&real)))
}

fn by_id(id: &str, places: Vec<Place>) -> Result<Place> {
    let ids: std::collections::BTreeSet<_> = places.iter().map(|place| place.folder.name()).collect();
    places.into_iter().find(|place| place.folder.name() == id).ok_or_else(|| {
        let fix = match Path::new(id).is_dir() {
            true => format!("for the folder of that name, write -p ./{id}"),
            false => suggest(id, ids.iter().map(String::as_str)),
        };
        Error::bad_input(format!("there is no problem `{id}`")).fix(fix)
    })
}

fn the_default(places: Vec<Place>) -> Result<Place> {
    let mut defaults = Vec::new();
    for place in &places {
        if places.len() == 1 || is_default(place)? {
            defaults.push(place);
        }
    }
    if let [only] = defaults[..] {
        return Ok(only.clone());
    }
    let ids: Vec<_> = places.iter().map(|place| place.folder.name()).collect();
    let marked = if defaults.is_empty() { "none is" } else { "more than one is" };
    Err(Error::bad_input(format!("the workspace has several problems, and {marked} marked `default: true`"))
        .fix(format!("choose one with -p: {}", ids.join(", "))))
}
