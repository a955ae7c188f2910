//! A small working problem of each kind that courses set.

use clap::ValueEnum;

use super::Draft;
use crate::author::emit::quoted;
use crate::model::{IoContext, Result};

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    /// A Python class with pytest tests
    Pytest,
    /// A Python class with unittest tests
    Unittest,
    /// A Java class with JUnit tests
    Junit,
    /// A C++ class with GoogleTest tests
    Gtest,
    /// A Java class that the problem's own program uses
    Driver,
    /// A program with arguments, files and exit codes
    Files,
}

/// Returns the path of its solver, below the problem's folder.
pub fn coursework(draft: &Draft, kind: Kind) -> Result<String> {
    // Each file starts with a line `==> PATH`.
    let bundle = match kind {
        Kind::Pytest => include_str!("kinds/pytest.txt"),
        Kind::Unittest => include_str!("kinds/unittest.txt"),
        Kind::Junit => include_str!("kinds/junit.txt"),
        Kind::Gtest => include_str!("kinds/gtest.txt"),
        Kind::Driver => include_str!("kinds/driver.txt"),
        Kind::Files => include_str!("kinds/files.txt"),
    };
    let cases = draft.staged("testcases");
    std::fs::create_dir_all(&cases).writing(&cases)?;
    for (path, text) in bundle.split("==> ").filter_map(|file| file.split_once('\n')) {
        let (part, name) = path.split_once('/').unwrap_or_default();
        let title = draft.title();
        draft.write(part, name, text.replace("{title}", &title).replace("{quoted title}", &quoted(&title, false)))?;
    }
    Ok(bundle.lines().find_map(|line| line.strip_prefix("solver: ")).unwrap_or_default().to_owned())
}
