//! Plain data that every other module shares. Nothing here does I/O.

#[cfg(test)]
pub mod arbitrary;
mod cancel;
pub mod class;
mod digest;
mod error;
mod explanation;
mod input;
mod limits;
#[cfg(test)]
mod properties;
mod redacted;
pub mod report;
mod score;
mod signature;
pub mod stdin_form;
pub mod stress;
pub mod text;
mod value;
mod verdict;
pub mod verification;

pub use cancel::Cancel;
pub use digest::Digest;
pub use error::{EntryError, Error, ErrorKind, IoContext, Result};
pub use explanation::{Explanation, Frame, Tile};
pub use input::{Answer, GeneratorOptions, Input, Validity};
pub use limits::{ByteSize, Limits, TimeSpan};
pub use redacted::Redacted;
pub use score::{Points, Score};
pub use signature::{Signature, Type};
pub use value::Value;
pub use verdict::{SandboxLevel, Style, Verdict};
