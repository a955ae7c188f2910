//! What the sandbox adds to starting a program: `cargo bench --bench launch`.
//!
//! It times whole `judge run` commands over many trivial cases, so the judge's figure also pays for
//! loading, comparing and reporting. The bare figure is a loop of `posix_spawn` and `wait` on the same
//! program. Rounds alternate between them, and each figure is its median.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const CASES: u32 = 2000;
const ROUNDS: usize = 7;

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed() / CASES
}

fn main() -> std::io::Result<()> {
    let program = which::which("true").map_err(std::io::Error::other)?;
    let folder = tempfile::tempdir()?;
    let cases = format!("cases:\n{}", "- {input: '', expected: ''}\n".repeat(CASES as usize));
    for (path, text) in [("problems/p/problem.yaml", "format: 1\ntitle: Nothing\n"), ("testcases/p/all.yaml", &cases)] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, text)?;
    }

    let bare = || {
        for _ in 0..CASES {
            let mut command = Command::new(&program);
            command.env_clear().stdin(Stdio::null()).stdout(Stdio::null());
            assert!(command.status().is_ok_and(|status| status.success()));
        }
    };
    let judge = |policy: &str| -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(["run", "-j", "1", "--sandbox", policy, "--cmd"]).arg(&program);
        let output =
            command.current_dir(&folder).env("JUDGE_CACHE_DIR", folder.path()).output().expect("the judge runs");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8_lossy(&output.stdout);
        text.split_once("sandbox ")
            .and_then(|(_, rest)| rest.split_once(')'))
            .map_or("?", |(level, _)| level)
            .to_owned()
    };

    let level = judge("auto");
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| [timed(bare), timed(|| drop(judge("off"))), timed(|| drop(judge("auto")))]).collect();
    let medians = [0, 1, 2].map(|column| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[column]).collect();
        times.sort();
        times[ROUNDS / 2].as_secs_f64()
    });
    for (name, time) in ["bare spawn", "judge, sandbox off", &format!("judge, sandbox {level}")].iter().zip(medians) {
        println!("{name:26}{:6.3} ms a launch  {:5.2}x", time * 1000.0, time / medians[0]);
    }
    Ok(())
}
