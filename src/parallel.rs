//! Work spread over threads, with results in the order of the work.
//!
//! A run must print the same whatever `--jobs` is, and must show a failure as soon as all before it are known.
//! Each thread also keeps a worker of its own, such as a process that starts programs. General thread pools give
//! neither, hence this small one.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Runs `work` on each item, on one thread for each of `workers`, and hands the results in order to `take`
/// on the calling thread. Once `take` breaks, no more work starts and no more results are taken.
pub fn for_each<Worker: Send, Item: Sync, Done: Send>(
    workers: &mut [Worker],
    items: &[Item],
    work: impl Fn(&mut Worker, &Item) -> Done + Sync,
    mut take: impl FnMut(Done) -> ControlFlow<()>,
) {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for worker in workers.iter_mut().take(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    // The receiver is gone once `take` has broken.
                    if sender.send((index, work(worker, item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        // A result that is done before its turn waits here.
        let mut waiting = BTreeMap::new();
        let mut next_to_take = 0;
        for (index, done) in receiver {
            waiting.insert(index, done);
            while let Some(done) = waiting.remove(&next_to_take) {
                next_to_take += 1;
                if take(done).is_break() {
                    return;
                }
            }
        }
    });
}

/// [`for_each`], with every result collected.
pub fn map<Worker: Send, Item: Sync, Done: Send>(
    workers: &mut [Worker],
    items: &[Item],
    work: impl Fn(&mut Worker, &Item) -> Done + Sync,
) -> Vec<Done> {
    let mut results = Vec::with_capacity(items.len());
    for_each(workers, items, work, |done| {
        results.push(done);
        ControlFlow::Continue(())
    });
    results
}

/// Drops something large on another thread, so that a process that is about to end does not wait for it.
pub fn discard(large: impl Send + 'static) {
    let _ = thread::Builder::new().spawn(move || drop(large));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_when_the_first_finishes_last() {
        let finished = AtomicUsize::new(0);
        let items: Vec<usize> = (0..100).collect();
        let results = map(&mut [(); 3], &items, |(), &item| {
            while item == 0 && finished.load(Ordering::SeqCst) < 99 {
                thread::yield_now();
            }
            finished.fetch_add(1, Ordering::SeqCst);
            item
        });
        assert_eq!(results, items);
    }
}
