//! How each course service names the files of a download, and lays out the tables that it exports.

pub mod blackboard;
pub mod canvas;
mod columns;
pub mod gradescope;
pub mod moodle;
pub mod worksheet;
