//! Grades one submission on the default problem, and prints its verdict and score: `AC 100`.

use std::process::ExitCode;

use judge::{Config, Engine, Job, Problem, Report, Verdict};

fn grade(submission: &std::ffi::OsStr) -> judge::Result<Report> {
    let engine = Engine::new(Config::default());
    let suite = engine.prepare(&Problem::find(None)?)?;
    engine.grade(&suite, &Job::new(submission)?)
}

fn main() -> ExitCode {
    let Some(submission) = std::env::args_os().nth(1) else {
        eprintln!("usage: cargo run --example grade -- SUBMISSION");
        return ExitCode::from(2);
    };
    match grade(&submission) {
        Ok(Report { verdict, score: Some(score), .. }) => {
            println!("{verdict} {score}");
            ExitCode::from(u8::from(verdict != Verdict::Accepted))
        }
        // The judge's own failure has no score, which is not a score of zero.
        Ok(Report { verdict, error, .. }) => {
            println!("{verdict}");
            eprintln!("error: {}", error.unwrap_or_default());
            ExitCode::from(3)
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(if error.kind == judge::ErrorKind::BadInput { 2 } else { 3 })
        }
    }
}
