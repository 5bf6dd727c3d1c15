//! Independent jobs on every core.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::ScopedJoinHandle;

/// The results are in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, job(items.get(index)?)))).collect::<Vec<_>>()
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(result).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does `other` on a thread of its own while this one does `own`.
pub fn beside<A, B: Send>(own: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let other = scope.spawn(other);
        (own(), result(other))
    })
}

/// What a job writes its findings in. Another thread can write in a fork of it.
pub trait Forking: Sized + Send {
    fn fork(&self) -> Self;

    fn join(&mut self, fork: Self);

    /// Does two jobs at once, with the findings of `first` before those of `second`.
    fn side_by_side<A, B: Send>(
        &mut self,
        first: impl FnOnce(&mut Self) -> A,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        let mut fork = self.fork();
        let results = beside(|| first(self), || second(&mut fork));
        self.join(fork);
        results
    }
}

fn result<R>(job: ScopedJoinHandle<R>) -> R {
    job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
