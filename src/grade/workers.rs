//! Runs the same work on several threads.

/// Gives what each of up to `count` workers returned. This thread is one of them, so the work gets done
/// even where no other can be started.
pub fn side_by_side<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..count).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, &work)).collect();
        let own = work();
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.chain([own]).collect()
    })
}
