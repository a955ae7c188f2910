//! The library, used as another program would use it. This program's `main` does nothing for the judge.

mod support;

use std::process::{Command, ExitCode};
use std::sync::mpsc;
use std::thread;

use judge::{Cancel, Config, Engine, ErrorKind, Event, Job, Problem, SandboxLevel, SandboxPolicy, Suite, Verdict};
use support::{Finished, Folder, known, trials};

fn main() -> ExitCode {
    support::run_trials([trials![
        two_engines_keep_their_own_settings,
        a_slow_job_holds_up_no_other_and_can_be_cancelled,
        cancelling_one_job_leaves_the_checker_for_the_next: "python3",
        a_workspaces_languages_come_with_its_problem,
        the_example_prints_the_verdict_and_the_score: "python3",
    ]])
}

fn engine(folder: &Folder, workers: usize, sandbox: SandboxPolicy) -> Engine {
    let mut config = Config::default();
    (config.workers, config.sandbox, config.cache) = (workers, sandbox, Some(folder.path("cache")));
    Engine::new(config)
}

fn prepare(engine: &Engine, folder: &Folder) -> Suite {
    engine.prepare(&Problem::find(folder.path("problems/p").to_str()).unwrap()).unwrap()
}

fn echo_problem(settings: &str) -> Folder {
    Folder::workspace(settings, &format!("cases:{}", "\n- {input: a, expected: a}".repeat(6)))
}

fn two_engines_keep_their_own_settings() {
    let (one, other) = (echo_problem(""), echo_problem(""));
    let (open, guarded) = (engine(&one, 1, SandboxPolicy::Off), engine(&other, 2, SandboxPolicy::Auto));
    let (suite, second_suite) = (prepare(&open, &one), prepare(&guarded, &other));
    let (right, wrong) = thread::scope(|scope| {
        let right = scope.spawn(|| open.grade(&suite, &Job::command("cat")).unwrap());
        let wrong = guarded.grade(&second_suite, &Job::command("echo b")).unwrap();
        (right.join().unwrap(), wrong)
    });
    assert_eq!((right.verdict, right.sandbox.level), (Verdict::Accepted, SandboxLevel::None));
    assert_eq!((wrong.verdict, wrong.sandbox.level), (Verdict::WrongAnswer, guarded.start(suite.problem()).unwrap()));
    assert_eq!(guarded.grade(&suite, &Job::command("cat")).unwrap_err().kind, ErrorKind::BadInput);
    // Grading left the suite as it was.
    assert_eq!(open.grade(&suite, &Job::command("cat")).unwrap().problem, right.problem);
}

fn a_slow_job_holds_up_no_other_and_can_be_cancelled() {
    // The slow job has more cases than there are workers, and each of them takes two seconds.
    let folder =
        Folder::workspace("limits: {time: 60s}", &format!("cases:{}", "\n- {input: a, expected: a}".repeat(200)));
    for workers in [1, 2] {
        let engine = engine(&folder, workers, SandboxPolicy::Auto);
        let (suite, (started, has_started)) = (prepare(&engine, &folder), mpsc::channel());
        let on_event = |event: Event<'_>| _ = started.send(matches!(event, Event::Running(_)));
        let mut slow = Job::command("sleep 2");
        slow.options.on_event = &on_event;
        thread::scope(|scope| {
            let running = scope.spawn(|| engine.grade(&suite, &slow));
            assert!(has_started.recv().unwrap());
            let report = engine.grade(&suite, &Job::command("cat")).unwrap();
            slow.cancel.cancel();
            assert_eq!(report.verdict, Verdict::Accepted);
            assert_eq!(running.join().unwrap().unwrap_err().kind, ErrorKind::Interrupted);
        });
    }
}

fn cancelling_one_job_leaves_the_checker_for_the_next() {
    let folder = echo_problem("checker: {testlib: check.py}");
    folder.write("problems/p/check.py", "pass");
    let engine = engine(&folder, 2, SandboxPolicy::Auto);
    let (suite, cancel) = (prepare(&engine, &folder), Cancel::default());
    let on_event = |event: Event<'_>| _ = matches!(event, Event::Judged(..)).then(|| cancel.cancel());
    let mut job = Job::command("cat");
    (job.options.on_event, job.cancel) = (&on_event, cancel.child());
    assert_eq!(engine.grade(&suite, &job).unwrap_err().kind, ErrorKind::Interrupted);
    assert_eq!(engine.grade(&suite, &Job::command("cat")).unwrap().verdict, Verdict::Accepted);
}

fn a_workspaces_languages_come_with_its_problem() {
    let (with, without) = (echo_problem(""), echo_problem(""));
    with.write("languages/echo.yaml", "{name: Echo, extensions: [echo], program: {run: [/bin/cat]}}");
    let (engine, job) = (engine(&with, 2, SandboxPolicy::Auto), Job::new(with.write("work/a.echo", "")).unwrap());
    assert_eq!(engine.grade(&prepare(&engine, &with), &job).unwrap().verdict, Verdict::Accepted);
    assert!(engine.grade(&prepare(&engine, &without), &job).unwrap_err().cause.contains("unknown extension"));
}

fn the_example_prints_the_verdict_and_the_score() {
    // `cargo test` builds the examples, but `cargo test --test engine` does not.
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--quiet", "--example", "grade", "--message-format", "json"])
        .current_dir(support::repository(""));
    let messages = Finished::of(&mut build).exits(0).stdout;
    let example = messages
        .lines()
        .filter_map(|line| {
            Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.to_owned())
        })
        .next_back();
    let folder = Folder::new();
    let mut example = Command::new(example.unwrap());
    example.arg(known("accepted/solution.py")).current_dir(folder.root()).env("JUDGE_CACHE_DIR", folder.path("cache"));
    assert_eq!(Finished::of(&mut example).exits(0).stdout, "AC 100\n");
}
