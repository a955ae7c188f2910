//! Finds a language's tools on this machine, and the folders that they need to read.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use globset::Glob;
use wait_timeout::ChildExt;
use walkdir::WalkDir;

use super::definition::{Definition, Locate, Tool};
use crate::model::{Error, Result};

const PROBE_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub struct Installed {
    /// With links left as they are: compilers and virtual environments go by the name they are run under.
    pub executable: PathBuf,
    /// The folder above the real file's `bin`.
    pub home: PathBuf,
    pub readable: Vec<PathBuf>,
    /// Changes when the tool does.
    pub fingerprint: String,
}

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub tools: BTreeMap<String, Installed>,
    pub class_path: Vec<PathBuf>,
    pub packages: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// These change when a tool does, or a library that the workspace adds.
    pub fingerprints: Vec<String>,
}

impl Toolchain {
    pub fn find(definition: &Definition, workspace: Option<&Path>) -> Result<Self> {
        let mut tools = BTreeMap::new();
        for (name, tool) in &definition.tools {
            let installed = find_tool(tool).map_err(|cause| {
                let fix = if definition.install.is_empty() { "install it" } else { definition.install.trim() };
                Error::cannot_judge(format!("{} needs {cause}", definition.name)).fix(fix)
            })?;
            tools.insert(name.clone(), installed);
        }
        let mut readable = declared_reads(definition);
        let class_path = class_path(definition)?;
        let own = readable.iter().filter(|path| workspace.is_some_and(|workspace| path.starts_with(workspace)));
        let libraries = own.chain(&class_path).flat_map(|path| WalkDir::new(path).sort_by_file_name()).flatten();
        let libraries = libraries.filter_map(|file| Some(fingerprint(file.path(), &fs::metadata(file.path()).ok()?)));
        let fingerprints = tools.values().map(|tool| tool.fingerprint.clone()).chain(libraries).collect();
        readable.extend(tools.values().flat_map(|tool| &tool.readable).chain(&class_path).cloned());
        let packages = packages(definition, workspace, tools.values());
        readable.extend(packages.iter().cloned());
        Ok(Self { tools, class_path, packages, readable, fingerprints })
    }
}

/// The workspace's come first. A package manager's global prefix is its tool's home, or has its `bin` on PATH.
fn packages<'a>(
    definition: &Definition,
    workspace: Option<&Path>,
    tools: impl Iterator<Item = &'a Installed>,
) -> Vec<PathBuf> {
    let search: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let on_path = search.iter().filter(|folder| folder.is_absolute()).filter_map(|folder| folder.parent());
    let prefixes = workspace.into_iter().chain(tools.map(|tool| -> &Path { &tool.home })).chain(on_path);
    let mut found = Vec::new();
    for (prefix, name) in prefixes.flat_map(|prefix| definition.packages.iter().map(move |name| (prefix, name))) {
        let Ok(folder) = prefix.canonicalize().map(|real| real.join(name)) else { continue };
        // A link in a stranger's workspace could lead to the user's own files.
        if folder.canonicalize().is_ok_and(|real| real == folder) && !found.contains(&folder) {
            found.push(folder);
        }
    }
    found
}

/// A library that is absent would otherwise pass for the student's compile error.
fn class_path(definition: &Definition) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for pattern in &definition.class_path {
        let found: Vec<_> = matching_paths(pattern).into_iter().filter(|path| path.exists()).collect();
        if found.is_empty() {
            return Err(Error::cannot_judge(format!(
                "{}'s class path names {pattern}, which is absent",
                definition.name
            ))
            .fix("put it there, or correct `class_path` in the workspace's languages folder"));
        }
        paths.extend(found);
    }
    if let Some(framework) = definition.tests.as_ref().filter(|framework| !framework.libraries.is_empty()) {
        paths.extend(framework.libraries.iter().flat_map(|pattern| matching_paths(pattern)).filter(|it| it.exists()));
        if paths.is_empty() {
            return Err(
                Error::cannot_judge(format!("{} is not installed", definition.name)).fix(definition.install.trim())
            );
        }
    }
    Ok(paths)
}

pub fn fingerprint(path: &Path, metadata: &fs::Metadata) -> String {
    format!("{} {} {}.{}", path.display(), metadata.len(), metadata.mtime(), metadata.mtime_nsec())
}

/// The error completes "Java needs ...".
fn find_tool(tool: &Tool) -> Result<Installed, String> {
    let mut failure = None;
    for found in tool.candidates.iter().filter_map(|name| which::which(name).ok()) {
        match Installed::resolve(&found, tool.locate.as_ref()) {
            Ok(installed) => return Ok(installed),
            Err(cause) => failure = failure.or(Some(format!("a working {}, but {cause}", found.display()))),
        }
    }
    Err(failure.unwrap_or_else(|| format!("`{}`, which is not on PATH", tool.candidates.join("` or `"))))
}

pub fn declared_reads(definition: &Definition) -> Vec<PathBuf> {
    definition.reads.iter().flat_map(|pattern| matching_paths(pattern)).collect()
}

/// In the last name, `*` stands for any text.
fn matching_paths(pattern: &str) -> Vec<PathBuf> {
    let path = Path::new(pattern);
    let name = path.file_name().and_then(|name| name.to_str()).filter(|name| name.contains('*'));
    let glob = name.map(|name| name.split('*').map(globset::escape).collect::<Vec<_>>().join("*"));
    let Some(Ok(glob)) = glob.map(|glob| Glob::new(&glob)) else { return vec![path.to_owned()] };
    let (glob, folder) = (glob.compile_matcher(), path.parent().unwrap_or(path));
    let siblings = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    siblings.filter(|entry| glob.is_match(entry.file_name())).map(|entry| entry.into_path()).collect()
}

/// A script, or one binary that answers to many names.
fn is_shim(path: &Path) -> bool {
    let mut start = [0; 2];
    let is_script = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!";
    is_script || path.canonicalize().is_ok_and(|real| real.file_name() != path.file_name())
}

fn ask(tool: &Path, locate: &Locate) -> Result<Vec<PathBuf>, String> {
    let run = || -> std::io::Result<(bool, String)> {
        let mut output = tempfile::tempfile()?;
        // Never from the current folder: a student's `rust-toolchain.toml` there could name a program to run.
        let mut child = Command::new(tool)
            .args(&locate.arguments)
            .current_dir("/")
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?)
            .spawn()?;
        let Some(status) = child.wait_timeout(PROBE_TIMEOUT)? else {
            child.kill().and_then(|()| child.wait())?;
            return Ok((false, "no answer".into()));
        };
        let mut bytes = Vec::new();
        output.rewind().and_then(|()| output.take(1 << 20).read_to_end(&mut bytes))?;
        Ok((status.success(), String::from_utf8_lossy(&bytes).into_owned()))
    };
    let (succeeded, text) = run().map_err(|error| format!("it cannot be run: {error}"))?;
    let paths = paths_in(&text, locate);
    if succeeded && !paths.is_empty() { Ok(paths) } else { Err(format!("it failed: {}", text.trim())) }
}

fn paths_in(answer: &str, locate: &Locate) -> Vec<PathBuf> {
    if locate.paths.is_empty() {
        return locate.pattern.groups(answer).map(|(_, path)| path.into()).collect();
    }
    let mut paths = Vec::new();
    for found in locate.pattern.regex().captures_iter(answer) {
        for template in &locate.paths {
            let mut path = String::new();
            found.expand(template, &mut path);
            paths.extend(matching_paths(&path));
        }
    }
    paths
}

/// All of a folder that holds one toolchain; only the libraries of one that holds other things too.
fn readable_part(folder: &Path) -> Vec<PathBuf> {
    let holds_more = |home: PathBuf| {
        home.starts_with(folder) || [".local", ".cargo", ".config"].iter().any(|name| home.join(name) == folder)
    };
    let holds_work = std::env::current_dir().is_ok_and(|here| here.starts_with(folder));
    if folder.components().count() <= 2 || holds_work || std::env::home_dir().is_some_and(holds_more) {
        ["lib", "lib64", "libexec", "include", "pyvenv.cfg"].map(|name| folder.join(name)).to_vec()
    } else {
        vec![folder.to_owned()]
    }
}

impl Installed {
    pub fn resolve(found: &Path, locate: Option<&Locate>) -> Result<Self, String> {
        let mut executable = std::path::absolute(found).map_err(|error| error.to_string())?;
        let mut folders = Vec::new();
        if let Some(locate) = locate.filter(|locate| !locate.only_shims || is_shim(found)) {
            folders = ask(&executable, locate)?;
            executable = match &locate.executable {
                Some(below) => folders[0].join(below),
                None => folders.remove(0),
            };
        }
        let missing = |error| format!("{} cannot be read: {error}", executable.display());
        let real = executable.canonicalize().map_err(missing)?;
        let metadata = fs::metadata(&real).map_err(missing)?;

        let folder = real.parent().unwrap_or(&real);
        let prefix = folder.parent().filter(|_| folder.ends_with("bin"));
        folders.extend(prefix.map(Path::to_owned));
        let mut readable: Vec<_> = folders.iter().flat_map(|folder| readable_part(folder)).collect();
        readable.push(executable.clone());
        // npm puts what a tool depends on beside it, such as TypeScript's native compiler.
        readable.extend(real.ancestors().filter(|folder| folder.ends_with("node_modules")).map(Path::to_owned));
        let fingerprint = fingerprint(&real, &metadata);
        Ok(Self { home: prefix.unwrap_or(folder).to_owned(), executable, readable, fingerprint })
    }
}
