//! Plain data that every other module shares. Nothing here does I/O.

#[cfg(test)]
pub mod arbitrary;
pub mod assignment;
pub mod breakdown;
mod cancel;
pub mod class;
mod dice;
mod digest;
mod error;
mod explanation;
pub mod failure;
pub mod gradebook;
mod input;
mod limits;
pub mod nodes;
#[cfg(test)]
mod properties;
mod redacted;
pub mod report;
mod score;
mod script;
mod signature;
pub mod stdin_form;
pub mod stress;
pub mod suite;
pub mod text;
mod typed_input;
mod types;
mod value;
mod verdict;
pub mod verification;
mod written;

pub use cancel::Cancel;
pub use dice::Dice;
pub use digest::Digest;
pub use error::{EntryError, Error, ErrorKind, IoContext, Result};
pub use explanation::{Explanation, Frame, Tile};
pub use input::{Answer, GeneratorOptions, Input, Validity};
pub use limits::{ByteSize, Limits, TimeSpan};
pub use redacted::Redacted;
pub(crate) use redacted::UNGRADED;
pub use score::{Points, Score};
pub use script::{Call, Reply};
pub use signature::{Function, Gives, Parameter, Signature, error_names};
pub use types::Type;
pub use value::Value;
pub use verdict::{SandboxLevel, Style, Verdict};
pub use written::Written;

/// The contents of some files, by their paths below a folder.
pub type Files = std::collections::BTreeMap<std::path::PathBuf, std::sync::Arc<[u8]>>;
