//! A report in progress: which job is next, and the sum so far.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use any_game::engine::Stop;
use any_game::{AnyGame, AnyRound};

use super::balance::Balance;
use super::folder::{Folder, State};
use super::job::{Contest, Done, Found, Job, Task, Worker};
use super::values::Values;
use super::{Report, ReportBudget, ReportTerms};
use crate::files::{Counting, MatchRun, MatchTerms, StartError, invalid};

/// A default strength has enough games at this many, which give White's score to about two points.
const ENOUGH_GAMES: u32 = 1600;
/// Each default strength has so many times the nodes of the one before.
const STEP: u64 = 10;
/// The first search's nodes. Each later one has four times as many.
const FIRST_SEARCH: u64 = 100_000;
/// A search is due once the games have had so many times its nodes.
const GAMES_PER_SEARCH: f64 = 12.0;
/// The value games get this share of the nodes that the others do.
const VALUE_SHARE: f64 = 0.6;
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// Hands out the jobs of a report, and takes back what they find in any order.
///
/// The jobs come in one fixed order, which shares the work out among the report's parts. So it can
/// be cut off at any time, and a larger budget only adds to a smaller one.
#[derive(Debug)]
pub struct ReportRun {
    terms: ReportTerms,
    budget: ReportBudget,
    folder: Option<Folder>,
    strengths: Vec<(Games, Balance)>,
    values: (Games, Values),
    state: State,
    next_search: u64,
    /// The time that earlier runs took, and when this one began.
    earlier: Duration,
    began: Instant,
}

/// One of a report's matches, and its nodes for a turn.
#[derive(Debug)]
struct Games {
    run: MatchRun,
    nodes: u64,
}

impl Games {
    fn start(
        terms: &MatchTerms,
        limit: u32,
        path: Option<PathBuf>,
        counted: impl FnMut(&AnyRound),
    ) -> Result<Self, StartError> {
        let run = MatchRun::start(terms, limit, Counting::InOrder, path.as_deref(), counted)?;
        Ok(Self { run, nodes: terms.nodes })
    }

    fn add(
        &mut self,
        number: u32,
        game: &AnyGame,
        counted: impl FnMut(&AnyRound),
    ) -> io::Result<()> {
        let foreign = || invalid(format_args!("game {number} is not a whole game of this report"));
        self.run.add(self.run.contest().resume(number, game).ok_or_else(foreign)?, counted)
    }

    fn has_rounds_left(&self) -> bool {
        self.run.begun() < self.run.games()
    }

    fn counted(&self) -> u32 {
        self.run.results().tally.games()
    }
}

impl ReportRun {
    /// Begins a report. With a path for its `page`, the work is saved as it goes in a folder whose
    /// name adds `.games` to that, and what is there already counts.
    ///
    /// # Errors
    ///
    /// If the game is over, or the files cannot be used.
    pub fn start(
        mut terms: ReportTerms,
        budget: ReportBudget,
        page: Option<&Path>,
    ) -> Result<Self, StartError> {
        let began = Instant::now();
        terms.nodes.sort_unstable();
        terms.nodes.dedup();
        let weakest = terms.balance_match(terms.weakest());
        MatchRun::playable(&weakest)?;
        let folder = page.map(|page| Folder::create(page, &terms)).transpose()?;

        let value_match = if budget.value_games() > 0 { terms.value_match() } else { weakest };
        let mut values = Values::new(&terms.opening.position());
        let limit = if value_match.starts.is_empty() { 0 } else { budget.value_games() };
        let path = folder.as_ref().filter(|_| limit > 0).map(|folder| folder.games("values"));
        let games = Games::start(&value_match, limit, path, |it| values.add(it))?;
        let state = folder.as_ref().map(Folder::state).transpose()?.unwrap_or_default();
        let mut run = Self {
            next_search: FIRST_SEARCH.max(state.search.nodes.saturating_mul(4)),
            earlier: Duration::from_millis(state.milliseconds),
            strengths: Vec::new(),
            values: (games, values),
            terms,
            budget,
            folder,
            state,
            began,
        };
        run.add_strengths()?;
        Ok(run)
    }

    /// Begins the matches that are due.
    fn add_strengths(&mut self) -> Result<(), StartError> {
        while let Some(nodes) = self.strength_to_add() {
            let opening = &self.terms.opening;
            let mut balance = Balance::new(&opening.position(), opening.plies());
            let usual = if self.terms.nodes.is_empty() { ENOUGH_GAMES } else { u32::MAX };
            let (terms, limit) =
                (self.terms.balance_match(nodes), self.budget.games.unwrap_or(usual));
            let path = self.folder.as_ref().map(|folder| folder.games(&format!("{nodes}-nodes")));
            let games = Games::start(&terms, limit, path, |it| balance.add(it))?;
            self.strengths.push((games, balance));
        }
        Ok(())
    }

    fn strength_to_add(&self) -> Option<u64> {
        let count = self.strengths.len();
        if !self.terms.nodes.is_empty() {
            return self.terms.nodes.get(count).copied();
        }
        let open = self.strengths.iter().filter(|(games, _)| games.has_rounds_left()).count();
        let can_grow = self.budget.games.is_none() && count < ReportTerms::MAX_STRENGTHS;
        (count < 2 || (can_grow && open < 2)).then(|| self.terms.weakest() * STEP.pow(count as u32))
    }

    /// The next job, unless all have been handed out or the time is up.
    ///
    /// # Errors
    ///
    /// If the file of a new strength cannot be used.
    pub fn next_job(&mut self) -> Result<Option<Job>, StartError> {
        if self.time_left().is_zero() {
            return Ok(None);
        }
        self.add_strengths()?;
        let nodes_of = |games: &Games| f64::from(games.run.begun()) * games.nodes as f64;
        let for_balance: f64 = self.strengths.iter().map(|(games, _)| nodes_of(games)).sum();
        let values = &mut self.values.0;
        let for_games = (for_balance + nodes_of(values)) * self.terms.usual_turns() as f64;
        if self.next_search == FIRST_SEARCH
            || GAMES_PER_SEARCH * self.next_search as f64 <= for_games
        {
            let nodes = self.next_search;
            self.next_search = nodes.saturating_mul(4);
            return Ok(Some(Job(Task::Search(nodes))));
        }

        // Ten times the nodes get a third of the games.
        let due = |games: &Games| f64::from(games.run.begun()) * (games.nodes as f64).sqrt();
        let open = self.strengths.iter_mut().map(|it| &mut it.0).filter(|it| it.has_rounds_left());
        let (contest, games) = match open.min_by(|one, other| due(one).total_cmp(&due(other))) {
            Some(games)
                if !values.has_rounds_left() || nodes_of(values) > VALUE_SHARE * for_balance =>
            {
                (Contest::Balance(games.nodes), games)
            }
            _ if values.has_rounds_left() => (Contest::Values, values),
            _ => return Ok(None),
        };
        Ok(games.run.next_round().map(|number| Job(Task::Round(contest, number))))
    }

    /// Counts and saves what a job has found.
    ///
    /// # Errors
    ///
    /// If it is not of this report, or cannot be written.
    pub fn add(&mut self, Done(found): Done) -> io::Result<()> {
        let mut is_due =
            self.spent() > Duration::from_millis(self.state.milliseconds) + SAVE_INTERVAL;
        match found {
            Found::Round(Contest::Values, number, game) => {
                let (games, values) = &mut self.values;
                games.add(number, &game, |round| values.add(round))?;
            }
            Found::Round(Contest::Balance(nodes), number, game) => {
                let strength = self.strengths.iter_mut().find(|(games, _)| games.nodes == nodes);
                let (games, balance) = strength.ok_or(io::ErrorKind::InvalidInput)?;
                games.add(number, &game, |round| balance.add(round))?;
            }
            Found::Search(search) if search.nodes > self.state.search.nodes => {
                (self.state.search, is_due) = (search, true);
            }
            Found::Search(_) => {}
        }
        if is_due { self.save_state() } else { Ok(()) }
    }

    fn save_state(&mut self) -> io::Result<()> {
        self.state.milliseconds = self.spent().as_millis() as u64;
        self.folder.as_ref().map_or(Ok(()), |folder| folder.save_state(&self.state))
    }

    /// Does all the jobs on so many threads, unless `stop` is raised first. `on_progress` is called
    /// after each.
    ///
    /// # Errors
    ///
    /// If the work cannot be saved.
    pub fn work(
        &mut self,
        threads: usize,
        stop: &Stop,
        on_progress: impl Fn(&mut Self) + Sync,
    ) -> Result<(), StartError> {
        let worker = Worker::with_values(self.terms.clone(), self.values.0.run.contest().clone());
        let (began, time, asked) = (Instant::now(), self.time_left(), stop.clone());
        let stop = Stop::when(move || asked.is_raised() || began.elapsed() >= time);
        let run = Mutex::new(self);
        let lock = || run.lock().unwrap_or_else(PoisonError::into_inner);
        let next_job = || lock().next_job();
        let work = || -> Result<(), StartError> {
            while let Some(done) = next_job()?.and_then(|job| worker.run(job, &stop)) {
                let run = &mut **lock();
                run.add(done)?;
                on_progress(run);
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let spawn = |_| scope.spawn(|| work().inspect_err(|_| stop.raise()));
            let threads = Vec::from_iter((0..threads.max(1)).map(spawn));
            threads.into_iter().try_for_each(|it| {
                it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn spent(&self) -> Duration {
        self.earlier + self.began.elapsed()
    }

    /// How much of the budget's time is left.
    pub fn time_left(&self) -> Duration {
        self.budget.time().saturating_sub(self.spent())
    }

    /// How much of the budget is spent, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let nodes = |count: fn(&Games) -> u32| -> f64 {
            self.matches().map(|games| f64::from(count(games)) * games.nodes as f64).sum()
        };
        let by_games = nodes(Games::counted) / nodes(|games| games.run.games());
        let by_time = self.spent().div_duration_f64(self.budget.time());
        by_time.max(if self.budget.games.is_some() { by_games } else { 0.0 }).min(1.0)
    }

    /// The games that count so far, in all its matches.
    pub fn games(&self) -> u64 {
        self.matches().map(|games| u64::from(games.counted())).sum()
    }

    fn matches(&self) -> impl Iterator<Item = &Games> {
        self.strengths.iter().map(|(games, _)| games).chain([&self.values.0])
    }

    fn matches_mut(&mut self) -> impl Iterator<Item = &mut Games> {
        self.strengths.iter_mut().map(|(games, _)| games).chain([&mut self.values.0])
    }

    /// What it has had to mend in its files since it was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.matches_mut().flat_map(|games| games.run.take_warnings()).collect()
    }

    /// The report so far. It also writes the page, if it has a path for one.
    ///
    /// # Errors
    ///
    /// If a file cannot be written.
    pub fn finish(&mut self) -> io::Result<Report> {
        let strength =
            |(games, sum): &(Games, Balance)| sum.strength(games.nodes, games.run.results());
        let strengths = self.strengths.iter().map(strength).collect();
        let values = (&self.values.1, self.values.0.counted());
        let report = Report::new(&self.terms, strengths, values, &self.state.search);
        self.folder.as_ref().map_or(Ok(()), |folder| folder.save_page(&report.html()))?;
        self.save_state()?;
        self.matches_mut().try_for_each(|games| games.run.finish())?;
        Ok(report)
    }

    /// Lets go of the files, and writes nothing more.
    pub fn close(&mut self) {
        self.folder = None;
        self.matches_mut().for_each(|games| games.run.close());
    }
}
