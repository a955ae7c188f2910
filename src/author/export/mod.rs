//! Writes a problem in the formats of other judges.

mod cases;
mod checker;
mod groups;
mod in_out;
mod kattis;
mod latex;
mod python;
mod submissions;

pub use in_out::in_out;
pub use kattis::kattis;
