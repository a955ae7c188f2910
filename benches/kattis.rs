//! Counts the example submissions of public Kattis packages that are judged as filed. docs/kattis.md has the figure.

mod support;

use std::path::{Path, PathBuf};

use clap::Parser;
use serde_json::Value as Json;
use walkdir::WalkDir;

use support::{Scratch, each};

#[derive(Parser)]
struct Arguments {
    /// A folder that holds packages, such as a clone of Kodsport/swedish-olympiad-2021
    clone: Option<PathBuf>,
    /// The binary to measure
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_judge"))]
    judge: PathBuf,
    /// Run Python with PyPy, as problemtools does
    #[arg(long)]
    pypy: bool,
    /// Packages to verify at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    jobs: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Links to the package's files. Input validators bear on no verdict, so they are left out, and so is any case
/// whose input or answer the clone lacks. Gives the number of such cases.
fn link(package: &Path, copy: &Path) -> usize {
    let is_wanted = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with("input_");
    let mut incomplete = 0;
    for entry in WalkDir::new(package).into_iter().filter_entry(is_wanted).flatten() {
        let (path, target) = (entry.path(), copy.join(entry.path().strip_prefix(package).expect("a file below it")));
        let is_case =
            path.starts_with(package.join("data")) && path.extension().is_some_and(|it| it == "in" || it == "ans");
        if is_case && !["in", "ans"].iter().all(|ending| path.with_extension(ending).exists()) {
            incomplete += usize::from(path.extension().is_some_and(|it| it == "ans"));
        } else if entry.file_type().is_dir() {
            std::fs::create_dir_all(target).expect("a folder in the scratch folder");
        } else if path.starts_with(package.join("data")) {
            std::os::unix::fs::symlink(path, target).expect("a link in the scratch folder");
        } else {
            std::fs::copy(path, target).expect("a readable file");
        }
    }
    incomplete
}

/// Gives how many are judged as filed, how many are run, and how many cannot be.
fn verify(package: &Path, scratch: &Scratch, judge: &Path) -> [usize; 3] {
    let name = package.file_name().expect("a name").to_string_lossy();
    let incomplete = link(package, &scratch.path("problems").join(&*name));
    let arguments = ["verify", "--format", "json", "-j", "1", "-p", &format!("problems/{name}")];
    let output = scratch.command(judge, &arguments).output().expect("the judge starts");
    let Ok(found) = serde_json::from_slice::<Json>(&output.stdout) else {
        // They could run here, so they count against the judge.
        let filed = WalkDir::new(package.join("submissions")).min_depth(2).max_depth(2).into_iter().count();
        println!("{name}: 0 of {filed}\n  {}", String::from_utf8_lossy(&output.stderr).trim());
        return [0, filed, 0];
    };
    let list = |key: &str| found[key].as_array().into_iter().flatten();
    let count = |agrees: Json| list("submissions").filter(|known| known["agrees"] == agrees).count();
    let (agreed, limit) = (count(true.into()), &found["time"][0]["limit_ms"]);
    let run = agreed + count(false.into());
    let mut lines = vec![format!("{name}: {agreed} of {run}, under {limit} ms")];
    lines.extend((incomplete > 0).then(|| format!("{incomplete} cases are incomplete in the clone")));
    lines.extend(list("faults").flat_map(Json::as_str).map(Into::into));
    let skipped = list("submissions").filter(|known| !known["skipped"].is_null());
    lines.extend(skipped.map(|known| format!("{} is skipped: {}", known["path"], known["skipped"])));
    println!("{}", lines.join("\n  "));
    [agreed, run, count(Json::Null)]
}

fn main() {
    let Arguments { clone: Some(clone), judge, jobs, pypy, .. } = Arguments::parse() else {
        return println!("Nothing was named. See `cargo bench --bench kattis -- --help`.");
    };
    let (scratch, judge) = (Scratch::new(), judge.canonicalize().expect("--judge names a binary"));
    if pypy {
        scratch.write("languages/pypy.yaml", "extensions: [py]");
    }
    let files = WalkDir::new(clone.canonicalize().expect("a folder")).sort_by_file_name().into_iter().flatten();
    let files: Vec<_> = files.filter(|file| file.file_name() == "problem.yaml").collect();
    let counts = each(jobs, &files, |file| verify(file.path().parent().expect("a folder"), &scratch, &judge));
    let [agreed, run, skipped] = [0, 1, 2].map(|column| counts.iter().map(|row| row[column]).sum::<usize>());
    println!("\n{agreed} of {run} are judged as filed, and {skipped} more cannot run here");
}
