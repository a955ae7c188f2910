//! Programs that need no build: a command line, or a script's interpreter.

use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::program::Program;
use crate::lang::catalog::Catalog;
use crate::lang::catalog::toolchain::Installed;
use crate::lang::detect::executable::{is_machine_code, shebang, start_of};
use crate::model::{Error, Limits, Result};
use crate::sandbox::Launch;

/// The real executable behind a name, and all that it must read.
fn resolve(name: &str, catalog: &Catalog) -> Result<(String, Vec<PathBuf>)> {
    let cannot_run = |cause: String| Error::cannot_judge(cause).fix("install it, or correct the command");
    let found = which::which(name).map_err(|_| match Path::new(name).is_file() {
        true => Error::bad_input("it is not an executable on PATH")
            .at(name)
            .fix("give its path, as in ./NAME, and make it executable with chmod +x"),
        false => cannot_run(format!("there is no program `{name}`")),
    })?;
    let file_name = found.file_name().unwrap_or_default().to_string_lossy();
    let known = catalog.for_command(&file_name);
    if known.is_none() && name.contains('/') {
        // The folder around a file that was named by its path may hold anything.
        let path = std::path::absolute(&found).unwrap_or(found);
        return Ok((path.to_string_lossy().into_owned(), vec![path]));
    }
    let locate = known.and_then(|(_, locate)| locate);
    let installed = Installed::resolve(&found, locate).map_err(|cause| cannot_run(format!("{name}: {cause}")))?;
    let mut readable = installed.readable;
    readable.extend(catalog.shared_reads());
    Ok((installed.executable.to_string_lossy().into_owned(), readable))
}

/// Starts a script by its interpreter ourselves, since the sandbox's PATH is not the user's.
fn add_interpreter(program: &mut Program, mut words: Vec<String>, catalog: &Catalog) -> Result<()> {
    // A student may have chosen this path, so only its last part is trusted to name a program of ours.
    let name = Path::new(&words[0]).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (executable, readable) = resolve(&name, catalog)?;
    words[0] = executable;
    program.words.splice(0..0, words);
    program.access.readable.extend(readable);
    Ok(())
}

/// Changes when the program that would run this script does.
pub fn interpreter_fingerprint(script: &Path) -> Option<String> {
    let words = shebang_of(script.to_str()?)?;
    let found = which::which(Path::new(&words[0]).file_name()?).ok()?;
    Some(Installed::resolve(&found, None).ok()?.fingerprint)
}

fn shebang_of(file: &str) -> Option<Vec<String>> {
    shebang(&start_of(Path::new(file)).ok()?)
}

/// The bytes of a header that tell the file's format and its processor.
fn platform(start: &[u8]) -> Option<(&[u8], &[u8])> {
    Some((start.get(..5)?, start.get(if start.starts_with(b"\x7fELF") { 18..20 } else { 4..8 })?))
}

/// The system would hand an executable that it cannot load to the shell, which would look like a crash.
fn check_platform(executable: &[u8]) -> Result<()> {
    match std::env::current_exe().and_then(|judge| start_of(&judge)) {
        Ok(ours) if platform(&ours) != platform(executable) => {
            Err(Error::cannot_judge("the executable was built for another system or processor")
                .fix("submit its source, or build it on this machine"))
        }
        _ => Ok(()),
    }
}

/// For a submitted script or executable.
pub fn prepare_start(program: &mut Program, bytes: &[u8], builder: &Builder) -> Result<()> {
    if is_machine_code(bytes) {
        return check_platform(bytes);
    }
    let Some(words) = shebang(bytes) else { return Ok(()) };
    if Path::new(&words[0]).ends_with(env!("CARGO_PKG_NAME")) {
        return Err(Error::bad_input("its first line names the judge itself").fix("name an interpreter there"));
    }
    add_interpreter(program, words, &builder.catalog)?;
    // A wrapper or a shim may fail whatever it is given, and that is no fault of the script's.
    if shebang_of(&program.words[0]).is_some() {
        let argv = [program.words.clone(), vec!["/dev/null".into()]].concat();
        let trial =
            builder.isolation.open(program.access())?.run(&Launch::new(&argv, Limits::COMPILE, &builder.cancel))?;
        if !trial.succeeded() {
            return Err(Error::cannot_judge(format!("{} cannot run even an empty script:\n{}", argv[0], trial.log()))
                .fix("put the interpreter itself on PATH, ahead of this wrapper"));
        }
    }
    Ok(())
}

/// Makes the paths in an argument absolute, and gives them. It may be `PATH`, `--flag=PATH` or `PATH:PATH`.
fn anchor(word: &str) -> Option<(String, Vec<PathBuf>)> {
    let real = |path: &str| {
        let is_special = |real: &PathBuf| path.starts_with("/dev/") || real.starts_with("/proc");
        Path::new(path).canonicalize().ok().filter(|real| !is_special(real))
    };
    if let Some(path) = real(word) {
        return Some((path.to_string_lossy().into_owned(), vec![path]));
    }
    let (flag, list) = word.split_at(word.find('=').filter(|_| word.starts_with('-')).map_or(0, |sign| sign + 1));
    let (mut parts, mut paths) = (Vec::new(), Vec::new());
    for part in list.split(':') {
        // As in a class path.
        let folder = part.strip_suffix("/*");
        let path = real(folder.unwrap_or(part))?;
        parts.push(format!("{}{}", path.display(), if folder.is_some() { "/*" } else { "" }));
        paths.push(path);
    }
    Some((format!("{flag}{}", parts.join(":")), paths))
}

impl Program {
    /// For `--cmd`. Words that name files become absolute, since the program runs in a scratch folder.
    pub fn from_command_line(line: &str, catalog: &Catalog) -> Result<Self> {
        let unusable =
            |cause: String| Error::bad_input(cause).at("--cmd").fix("write it like --cmd 'perl solution.pl'");
        let mut words = shell_words::split(line).map_err(|error| unusable(error.to_string()))?;
        let (program, arguments) = words.split_first_mut().ok_or_else(|| unusable("the command is empty".into()))?;
        let (executable, mut readable) = resolve(program, catalog)?;
        *program = executable;
        for word in arguments {
            if let Some((anchored, paths)) = anchor(word) {
                *word = anchored;
                readable.extend(paths);
            }
        }
        let interpreter = shebang_of(&words[0]);
        let mut program = Self::command(words, readable);
        interpreter.map(|words| add_interpreter(&mut program, words, catalog)).transpose()?;
        Ok(program)
    }
}
