//! Programs that need no build: a command line, or a script's interpreter.

use std::path::{Path, PathBuf};

use super::catalog::Catalog;
use super::program::Program;
use super::toolchain::Installed;
use crate::model::{Error, Result};

/// The interpreter and its arguments, seen through `env`.
pub(super) fn shebang(bytes: &[u8]) -> Option<Vec<String>> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).strip_prefix(b"#!")?;
    let line = String::from_utf8_lossy(bytes.split(|byte| *byte == b'\n').next()?).into_owned();
    let words = line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    Some(words.map(Into::into).collect::<Vec<_>>()).filter(|words| !words.is_empty())
}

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
    let known = catalog.for_tool(&file_name);
    if known.is_none() && name.contains('/') {
        // The folder around a file that was named by its path may hold anything.
        let path = std::path::absolute(&found).unwrap_or(found);
        return Ok((path.to_string_lossy().into_owned(), vec![path]));
    }
    let locate = known.and_then(|(language, tool)| language.definition.tools[tool].locate.as_ref());
    let installed = Installed::resolve(&found, locate).map_err(|cause| cannot_run(format!("{name}: {cause}")))?;
    let mut readable = installed.readable;
    readable.extend(catalog.shared_reads());
    Ok((installed.executable.to_string_lossy().into_owned(), readable))
}

/// Starts a script by its interpreter ourselves, since the sandbox's PATH is not the user's.
pub(super) fn add_interpreter(program: &mut Program, script: &[u8], catalog: &Catalog) -> Result<()> {
    if let Some(mut words) = shebang(script) {
        // A student chose this path, so only its last part is trusted to name a program of ours.
        let name = Path::new(&words[0]).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (executable, readable) = resolve(&name, catalog)?;
        words[0] = executable;
        program.words.splice(0..0, words);
        program.access.readable.extend(readable);
    }
    Ok(())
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
        for word in arguments.iter_mut().filter(|word| !word.is_empty()) {
            if let Some(path) = Path::new(word)
                .canonicalize()
                .ok()
                .filter(|path| !path.starts_with("/proc") && !word.starts_with("/dev/"))
            {
                *word = path.to_string_lossy().into_owned();
                readable.push(path);
            }
        }
        let mut start = [0; 256];
        let length = std::fs::File::open(&words[0]).and_then(|mut file| std::io::Read::read(&mut file, &mut start));
        let mut program = Self::command(words, readable);
        add_interpreter(&mut program, &start[..length.unwrap_or(0)], catalog)?;
        Ok(program)
    }
}
