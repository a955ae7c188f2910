//! What every build needs.

use std::sync::Arc;

use crate::cache::Cache;
use crate::lang::catalog::Catalog;
use crate::model::Cancel;
use crate::sandbox::Isolation;

#[derive(Clone)]
pub struct Builder {
    pub isolation: Isolation,
    pub cache: Arc<Cache>,
    pub catalog: Arc<Catalog>,
    pub cancel: Cancel,
    /// `{sanitize}` stands for the language's `flags.sanitize`, and otherwise for nothing.
    pub sanitizes: bool,
    /// `{sanitize}` stands for the language's `uses.rebuild`.
    pub finds_uses: bool,
}
