//! Data that every other module shares. Nothing here does I/O.

#[cfg(test)]
pub mod arbitrary;
pub mod class;
mod digest;
mod error;
mod explanation;
mod limits;
#[cfg(test)]
mod properties;
pub mod report;
mod roles;
mod score;
mod signature;
pub mod stdin_form;
pub mod stress;
pub mod text;
mod value;
mod verdict;
pub mod verification;

pub use digest::Digest;
pub use error::{Error, ErrorKind, IoContext, Result};
pub use explanation::{Explanation, Frame, Tile};
pub use limits::{ByteSize, Limits, TimeSpan};
pub use roles::{Explainer, Generator, GeneratorOptions, Illustrator, Origin, Shrinker, Solver, Validator, Validity};
pub use score::{Points, Score};
pub use signature::{Signature, Type};
pub use value::{Answer, Input, Value};
pub use verdict::{SandboxLevel, Style, Verdict};
