//! The one parallel loop, behind the search, the minimizer and the diagnosis alike.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use stress_runner::Cancel;

use super::{Session, lock};

impl Session {
    /// The earliest of `items` for which `test` gives something, with its position. Later items are
    /// dropped as soon as one hits and earlier ones are finished, so timing cannot change the result.
    pub(crate) fn earliest<Item, Hit: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        stop: Cancel,
        test: impl Fn(usize, Item, Cancel) -> Option<Hit> + Sync,
    ) -> Option<(usize, Hit)> {
        let items = Mutex::new(items.fuse().enumerate());
        let earliest_hit = AtomicUsize::new(usize::MAX);
        let work = |_: rayon::BroadcastContext| {
            while earliest_hit.load(Relaxed) == usize::MAX && !stop() {
                let (position, item) = lock(&items).next()?;
                if let Some(hit) = test(position, item, &|| earliest_hit.load(Relaxed) < position || stop()) {
                    earliest_hit.fetch_min(position, Relaxed);
                    return Some((position, hit));
                }
            }
            None
        };
        self.pool.broadcast(work).into_iter().flatten().min_by_key(|(position, _)| *position)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::thread;

    use super::*;

    #[test]
    fn a_slow_early_hit_beats_a_quick_later_one() {
        let later_has_hit = AtomicBool::new(false);
        let hit = Session::quiet(2).earliest(0.., &|| false, |_, item, _| {
            while item == 3 && !later_has_hit.load(Relaxed) {
                thread::yield_now();
            }
            later_has_hit.fetch_or(item == 9, Relaxed);
            (item == 3 || item == 9).then_some(item)
        });
        assert_eq!(hit, Some((3, 3)));
    }

    #[test]
    fn a_hit_drops_the_later_work_in_flight() {
        let later_has_started = AtomicBool::new(false);
        let hit = Session::quiet(2).earliest(0.., &|| false, |_, item, cancel| {
            later_has_started.fetch_or(item > 0, Relaxed);
            while if item == 0 { !later_has_started.load(Relaxed) } else { !cancel() } {
                thread::yield_now();
            }
            (item == 0).then_some(())
        });
        assert_eq!(hit, Some((0, ())));
    }
}
