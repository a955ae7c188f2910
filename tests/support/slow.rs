//! The tests that a plain `cargo test` leaves to `.ci/run`, so that it is quick enough to run often.

use std::sync::LazyLock;

use regex::RegexSet;

/// The quick run keeps to Python, C, C++, Java and JavaScript.
const OTHER_TOOLCHAINS: [&str; 9] = ["go", "kotlinc", "mcs", "php", "pypy3", "ruby", "rustc", "swiftc", "tsc"];

/// By name. Each of these repeats, for more languages, machines or inputs, what some quick test does once.
const SLOW: &[&str] = &[
    "^(c|cpp|java|javascript)::",
    "^jvm::",
    "^assignments::(the_public_part_of_coursework|a_fault_fails)",
    "^(junit::(?:inherited|a_missing|a_wildcard|junit_4)|frameworks::google|forbid::cpp|commands::each_kind)",
    "::million_elements$",
    "^native::",
    "^bundled::.*_holds$",
    "^snapshots::known::",
    "^new::a_(c|cpp|java|javascript)_",
    "^(limits::each_gives_its_verdict|runtimes::\\w+|guards::\\w+|levels::doctor)::(root_|user)",
    "^limits::(each_gives|a_last_burst|a_long_answer|a_starved|a_compiler_has)",
    "^runtimes::(java|javascript)::",
    "^differential::(\\w+::(root_|user)|java::)",
    "^hardships::(a_small_stack|waiting|other_low|node)",
    "^snapshots::(language_files|a_runtime_that)",
    "^snapshots::habits::(java|cpp)",
    "^differential::(javascript|a_copy)",
    "^pages::(learning|setting|README|commands|reports|suites)$",
    "^class::a_class_hardens",
    "^programs::(a_crash_shrinks|text_shrinks)",
    "^page::every_kind",
    "^calls::(generated_scripts|a_tree_is_drawn)",
    "^sanitizing::(a_language_file|each_fault)",
    "^against::(a_generator_that_the_clock|each_input.*(js|java)$|given_programs)",
    "^interpreters::a_package_is_found",
    "^listening::a_silent_client",
    "^cache::a_header_is_precompiled",
    "^checkers::an_uncaught_error.*/(Threads.java|text.js|rejects.js)",
    "^suites::(a_slow|a_rare|a_compiled|a_suite|each_subtask|a_statement_is|what_a)",
    "^export::a_package_compares",
    "^types::declared::",
    "^running::card_matching_gives_up",
];

pub fn is_slow(name: &str, needs: &[&str]) -> bool {
    static NAMES: LazyLock<RegexSet> = LazyLock::new(|| RegexSet::new(SLOW).unwrap());
    NAMES.is_match(name) || needs.iter().any(|tool| OTHER_TOOLCHAINS.contains(tool))
}
