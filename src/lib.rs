//! Grades programming submissions against YAML test cases.

mod builtin;
mod model;
