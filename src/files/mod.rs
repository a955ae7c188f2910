//! Reading files as people save them, and writing files so that nothing is lost.

mod disk;
pub mod encoding;
pub mod imports;
mod location;
pub mod markdown;
mod pattern;
mod pending;
pub mod table;
pub mod time;
mod workbook;
pub mod yaml;

pub use disk::{extension, is_clutter, read_bounded, relative_to_here};
pub use location::{DEEPEST_FOLDER, Location};
pub use pattern::FilePattern;
pub use pending::{Drafts, PendingFile};
