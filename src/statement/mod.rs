//! Makes a problem out of a statement as a site prints it.
//!
//! `page` turns the file into plain lines, and `read` turns those into a [`Description`]. `typing` gives its examples
//! a signature, with the submission's help, and `problem` puts it all together.

/// A regular expression that is compiled on first use. Its `\b` is ASCII's, which keeps it fast on Korean text.
macro_rules! pattern {
    ($source:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&$source.replace(r"\b", r"(?-u:\b)")).expect("the tests compile every pattern")
        });
        &*COMPILED
    }};
}

mod constraints;
mod description;
mod examples;
mod label;
mod literal;
mod page;
mod problem;
#[cfg(test)]
mod properties;
mod read;
mod rules;
mod typing;

pub use page::Format;
pub use problem::{Submitted, load, to_keep};
pub use typing::renamed;
