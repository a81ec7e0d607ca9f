//! Long calls: they let other threads run, and end at Ctrl-C.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};

use any_game::engine::Stop;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often signals are looked at. Each look may have to wait for the GIL.
const INTERVAL: Duration = Duration::from_millis(50);

/// What ends a long call early, and the exception that did.
pub(crate) struct Interrupt {
    stop: Stop,
    error: Arc<Mutex<Option<PyErr>>>,
}

impl Interrupt {
    /// Runs `work` without the GIL. If it was interrupted, the exception takes the place of its result.
    pub(crate) fn run<T: Send>(
        py: Python<'_>,
        work: impl FnOnce(&Self) -> T + Send,
    ) -> PyResult<T> {
        Self::run_unless(py, None, work)
    }

    /// The same, and the work also ends once the function `is_cancelled` returns true.
    pub(crate) fn run_unless<T: Send>(
        py: Python<'_>,
        is_cancelled: Option<Py<PyAny>>,
        work: impl FnOnce(&Self) -> T + Send,
    ) -> PyResult<T> {
        let look = move |py: Python<'_>| {
            py.check_signals()?;
            is_cancelled.as_ref().map_or(Ok(false), |ask| ask.call0(py)?.is_truthy(py))
        };
        let (error, last_look) = (Arc::new(Mutex::new(None)), Mutex::new(Instant::now()));
        let raised = Arc::clone(&error);
        let stop = Stop::when(move || {
            let mut last_look = lock(&last_look);
            if last_look.elapsed() < INTERVAL {
                return false;
            }
            // With no interpreter left, nobody waits for the result.
            let must_end = Python::try_attach(&look).unwrap_or(Ok(true));
            *last_look = Instant::now();
            must_end.unwrap_or_else(|error| {
                *lock(&raised) = Some(error);
                true
            })
        });
        let interrupt = Self { stop, error };
        let result = py.detach(|| work(&interrupt));
        lock(&interrupt.error).take().map_or(Ok(result), Err)
    }

    pub(crate) fn stop(&self) -> Stop {
        self.stop.clone()
    }

    /// Calls back into Python. An exception there ends the work.
    pub(crate) fn call(&self, callback: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if !self.stop.is_raised()
            && let Some(Err(error)) = Python::try_attach(callback)
        {
            *lock(&self.error) = Some(error);
            self.stop.raise();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What one call at a time may use. To wait for it could be to wait for oneself.
pub(crate) fn exclusive<'a, T>(mutex: &'a Mutex<T>, name: &str) -> PyResult<MutexGuard<'a, T>> {
    match mutex.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => Err(PyRuntimeError::new_err(format!(
            "the {name} is busy with another call; give each thread its own"
        ))),
    }
}
