//! Two jobs at once.

/// Does `other` on a thread of the pool while this one does `own`. A new thread is slow to get a core of its own.
pub fn beside<A, B: Send>(own: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    let mut second = None;
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| second = Some(other()));
        own()
    });
    (first, second.expect("the scope waits for its jobs"))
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
