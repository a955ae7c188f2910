//! The card-matching solver and the shipped cases, checked against code that shares nothing with them.

mod game;
mod solver;
mod suite;
mod wrong;
