//! Timing contestants in turn, so that a change in the machine's speed hits them all alike.

use std::time::{Duration, Instant};

use anyhow::Result;

/// Work to be timed. It fails if its answer is wrong.
pub(crate) type Contestant<'a> = Box<dyn FnMut() -> Result<()> + 'a>;

/// What a time is read from.
#[derive(Clone, Copy)]
pub(crate) enum Clock {
    /// This thread's CPU time where the system reports it, which other processes do not stretch.
    Thread,
    Wall,
}

impl Clock {
    pub(crate) fn time(self, work: impl FnOnce() -> Result<()>) -> Result<Duration> {
        let (cpu, wall) = (thread_time(), Instant::now());
        work()?;
        Ok(match (self, cpu, thread_time()) {
            (Self::Thread, Some(before), Some(after)) if after > before => after - before,
            _ => wall.elapsed(),
        })
    }
}

fn thread_time() -> Option<Duration> {
    // The scheduler brings the figure up to date when the thread yields.
    std::thread::yield_now();
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    statistics.split(' ').next()?.parse().ok().map(Duration::from_nanos)
}

/// Runs the contestants one after another, `rounds` times over, and returns each one's best time.
pub(crate) fn best_times(
    clock: Clock,
    rounds: u32,
    contestants: &mut [Contestant<'_>],
) -> Result<Vec<Duration>> {
    let mut best = vec![Duration::MAX; contestants.len()];
    for _ in 0..rounds {
        for (contestant, best) in contestants.iter_mut().zip(&mut best) {
            *best = clock.time(contestant)?.min(*best);
        }
    }
    Ok(best)
}

pub(crate) fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
