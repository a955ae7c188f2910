//! Measures the grading of real coursework. docs/coursework.md names the collections.

#[path = "../corpora/runner.rs"]
#[allow(dead_code, reason = "the benchmark of statements uses the rest")]
mod runner;
#[path = "../support/mod.rs"]
mod support;

mod c_pack;
mod class;
mod exercism;

use std::path::PathBuf;

use clap::Parser;

use runner::Runner;

#[derive(Parser)]
struct Arguments {
    /// A clone of exercism/java
    #[arg(long, value_name = "PATH")]
    exercism: Option<PathBuf>,
    /// A jar to go before the system's, such as the AssertJ 3.25 that exercism asks for
    #[arg(long, value_name = "PATH")]
    jar: Vec<PathBuf>,
    /// A clone of pmorvalho/C-Pack-IPAs
    #[arg(long, value_name = "PATH")]
    c_pack: Option<PathBuf>,
    /// Time a class of this many students on 20 JUnit tests, against a loop of javac and JUnit's console launcher
    #[arg(long, value_name = "N")]
    class: Option<usize>,
    /// C-Pack submissions to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    sample: usize,
    /// Chooses the submissions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The binary to measure
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_judge"))]
    judge: PathBuf,
    /// Commands to run at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    jobs: usize,
    /// Gets a line for each disagreement
    #[arg(long, value_name = "FILE", default_value = "target/coursework-failures.tsv")]
    failures: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { exercism, jar, c_pack, class, sample, seed, judge, jobs, failures, .. } = Arguments::parse();
    if exercism.is_none() && c_pack.is_none() && class.is_none() {
        return println!("Nothing was named. See `cargo bench --bench coursework -- --help`.");
    }
    class.iter().for_each(|students| class::compare(&judge, *students));
    let runner = Runner::new(&judge, jobs, &[], &failures);
    let jars: Vec<_> = jar.iter().map(|it| it.canonicalize().expect("--jar names a file")).collect();
    runner.scratch.write("languages/java.yaml", serde_json::json!({"class_path": jars}).to_string());
    exercism.iter().for_each(|clone| exercism::measure(&runner, clone));
    c_pack.iter().for_each(|clone| c_pack::measure(&runner, clone, sample, seed));
    println!("The details are in {}", failures.display());
}
