//! Work that takes time is done off the thread that serves requests.

use std::sync::Arc;

use any_game::engine::Stop;
use tokio::sync::Semaphore;

/// Runs a bounded number of jobs at once. The rest wait in the order in which they came.
pub(super) struct Workers {
    seats: Arc<Semaphore>,
}

/// Raises a flag when its asker is dropped, as a request's future is when its connection closes.
struct RaiseOnDrop(Stop);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Workers {
    pub(super) fn new(count: usize) -> Arc<Self> {
        Arc::new(Self { seats: Arc::new(Semaphore::new(count)) })
    }

    /// What the job returns, unless it panics. Its flag is raised once nobody waits for it.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Option<T> {
        let seat = Arc::clone(&self.seats).acquire_owned().await.ok()?;
        let stop = Stop::new();
        let _asker = RaiseOnDrop(stop.clone());
        let work = move || {
            // The job keeps its seat until it has really stopped, not only been told to.
            let _seat = seat;
            job(&stop)
        };
        tokio::task::spawn_blocking(work).await.ok()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::sync::mpsc;
    use tokio::time::timeout;

    use super::*;

    #[tokio::test]
    async fn a_job_waits_for_a_seat_and_stops_when_its_asker_goes() {
        let workers = Workers::new(2);
        let (started, mut starts) = mpsc::unbounded_channel();
        let askers = [0, 1, 2].map(|job| {
            let (workers, started) = (Arc::clone(&workers), started.clone());
            let endless = move |stop: &Stop| {
                started.send(job).unwrap();
                while !stop.is_raised() {
                    std::thread::sleep(Duration::from_millis(1));
                }
            };
            tokio::spawn(async move { workers.run(endless).await })
        });
        let mut first = [starts.recv().await, starts.recv().await];
        first.sort();
        assert_eq!(first, [Some(0), Some(1)]);
        assert!(timeout(Duration::from_millis(50), starts.recv()).await.is_err());

        askers[0].abort();
        assert_eq!(timeout(Duration::from_secs(60), starts.recv()).await, Ok(Some(2)));
    }
}
