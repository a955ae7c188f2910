//! `judge cache`.

use clap::{Args, ValueEnum};

use super::output::{self, Exit};
use crate::cache::Cache;
use crate::model::text::printable;
use crate::model::{ByteSize, Result};

#[derive(Args)]
#[command(after_help = "Examples:
  judge cache
  judge cache clear

JUDGE_CACHE_DIR moves the cache, and JUDGE_CACHE_SIZE sets its limit, such as 500MiB.")]
pub struct Arguments {
    #[arg(value_enum)]
    action: Option<Action>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Action {
    /// Remove all that no running judge is using
    Clear,
}

fn megabytes(size: ByteSize) -> String {
    format!("{:.1} MiB", size.0 as f64 / f64::from(1 << 20))
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let cache = Cache::open(None)?;
    let (folder, size) = (cache.path().display(), megabytes(cache.eviction.size()));
    let summary = match arguments.action {
        None => format!("{folder} holds {size}, of at most {}\n", cache.eviction.limit),
        Some(Action::Clear) => match cache.eviction.trim_to(ByteSize(0)) {
            ByteSize(0) => format!("Removed {size} from {folder}\n"),
            left => format!("{folder} held {size}; {} is left, in use or not ours to remove\n", megabytes(left)),
        },
    };
    output::print(printable(&summary).as_bytes()).map(|()| Exit::Success)
}
