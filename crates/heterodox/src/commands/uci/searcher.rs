//! The thread that searches, and the flags that steer it.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use any_game::AnyGame;
use any_game::AnyPosition;
use any_game::engine::{Engine, Stop};
use anyhow::{Context, Result};

use super::go::Go;
use super::options::Settings;
use super::search::{Request, SearchState};
use super::{complain, perft, say};

/// How long searches may go on after the input has ended: enough for a short script to get its
/// answers, and too little for a client that has died to leave a process behind.
const GRACE: Duration = Duration::from_secs(2);

/// As much stack as a main thread has.
const STACK: usize = 8 << 20;

#[allow(clippy::large_enum_variant, reason = "there is one job for each command")]
enum Job {
    Reset(Engine),
    Perft(AnyPosition, u8, Stop),
    Search(Option<Arc<AnyGame>>, Request),
}

/// Does jobs in the order in which they are given. Each search gets exactly one `bestmove`.
pub(super) struct Searcher {
    jobs: Sender<Job>,
    thread: JoinHandle<io::Result<()>>,
    /// Nothing is sent: it disconnects when the thread ends.
    ended: Receiver<()>,
    /// The [`Request::stop`] of every search since the last `stop`.
    stop: Stop,
    /// Likewise of every perft. Only `stop` ends one, so that a script may `quit` after it.
    stop_counts: Stop,
    /// The [`Request::release`] of the latest search.
    release: Stop,
    is_pondering: bool,
}

impl Searcher {
    pub(super) fn spawn(engine: Engine) -> Result<Self> {
        let ((jobs, queue), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::Builder::new().stack_size(STACK).spawn(move || {
            let _alive = alive;
            work(queue, engine)
        });
        let thread = thread.context("cannot start the search's thread")?;
        Ok(Self {
            jobs,
            thread,
            ended,
            stop: Stop::new(),
            stop_counts: Stop::new(),
            release: Stop::new(),
            is_pondering: false,
        })
    }

    /// Changes the engine, once the searches before have ended.
    pub(super) fn reset(&self, engine: Engine) {
        self.send(Job::Reset(engine));
    }

    pub(super) fn count(&mut self, position: AnyPosition, depth: u8) {
        self.release();
        self.send(Job::Perft(position, depth, self.stop_counts.clone()));
    }

    pub(super) fn start(&mut self, game: Option<Arc<AnyGame>>, go: Go, settings: &Settings) {
        // A search with no end would keep this one waiting for ever.
        self.release();
        self.is_pondering = go.is_ponder;
        let (stop, release) = (self.stop.clone(), self.release.clone());
        self.send(Job::Search(game, Request { go, settings: settings.clone(), stop, release }));
    }

    pub(super) fn stop(&mut self) {
        std::mem::take(&mut self.stop_counts).raise();
        self.stop_searches();
    }

    pub(super) fn stop_searches(&mut self) {
        std::mem::take(&mut self.stop).raise();
        self.release();
    }

    pub(super) fn ponder_hit(&mut self) {
        if self.is_pondering {
            self.release();
        }
    }

    /// Waits for the last `bestmove`.
    pub(super) fn finish(mut self) -> Result<()> {
        self.release();
        drop(self.jobs);
        if self.ended.recv_timeout(GRACE) == Err(RecvTimeoutError::Timeout) {
            self.stop.raise();
        }
        Ok(self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    }

    fn release(&mut self) {
        std::mem::take(&mut self.release).raise();
        self.thread.thread().unpark();
    }

    fn send(&self, job: Job) {
        // The thread has gone only if our output failed, which `finish` reports.
        let _ = self.jobs.send(job);
    }
}

fn work(queue: Receiver<Job>, engine: Engine) -> io::Result<()> {
    let mut state = SearchState::new(engine);
    for job in queue {
        match job {
            Job::Reset(engine) => state = SearchState::new(engine),
            Job::Perft(position, depth, stop) => perft::divide(&position, depth, &stop)?,
            Job::Search(game, request) => {
                let answer = match game {
                    Some(game) => state.search(&game, &request)?,
                    None => complain("there is no position to search").map(|()| None)?,
                };
                while request.is_held() {
                    thread::park();
                }
                say(format_args!("bestmove {}", answer.as_deref().unwrap_or("0000")))?;
            }
        }
    }
    Ok(())
}
