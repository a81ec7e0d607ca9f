//! The parts of `heterodox.match` that hold chess: a round, a tally, and the file of games.

use std::path::PathBuf;
use std::sync::Mutex;

use any_game::engine::matches::{self, Estimate};
use any_game::{AnyMatch, AnyRound, Color, MatchTerms, files};
use pyo3::prelude::*;

use crate::arguments::{self, Int, level, within};
use crate::errors::{of_game, of_value};
use crate::game::Game;
use crate::interrupt::{Interrupt, exclusive};
use crate::records::Flat;

/// The attributes of `heterodox.matches.Terms`.
#[derive(FromPyObject)]
struct Terms<'py> {
    opening: Bound<'py, Game>,
    levels: [Int; 2],
    networks: [Option<Vec<u8>>; 2],
    nodes: Option<Int>,
    time: Option<f64>,
    seed: Int,
    random_plies: Option<Int>,
    variety: Int,
}

/// A match that can play any of its rounds.
#[pyclass(module = "heterodox._native", frozen)]
pub(crate) struct Contest {
    terms: MatchTerms,
    contest: AnyMatch,
}

#[pymethods]
impl Contest {
    #[new]
    fn new(given: Terms<'_>) -> PyResult<Self> {
        let mut terms = MatchTerms::new(Game::snapshot(&given.opening)?);
        let rules = terms.opening.rules();
        terms.levels =
            [level("level", given.levels[0])?, level("opponent_level", given.levels[1])?];
        for (place, bytes) in terms.networks.iter_mut().zip(given.networks) {
            *place = bytes.as_deref().map(arguments::network).transpose()?;
            if let Some(other) =
                place.as_ref().map(|it| it.family()).filter(|&it| it != rules.family())
            {
                return Err(of_value(format_args!(
                    "the network is for {}, not for {rules}",
                    other.title()
                )));
            }
        }
        terms.nodes =
            given.nodes.map_or(Ok(terms.nodes), |nodes| within("nodes", nodes, 0..=u64::MAX))?;
        terms.time = given.time.map(arguments::duration).transpose()?;
        terms.seed = within("seed", given.seed, 0..=u64::MAX)?;
        terms.random_plies = given
            .random_plies
            .map(|plies| within("random_plies", plies, 0..=u8::MAX))
            .transpose()?;
        terms.variety = within("variety", given.variety, 0..=1000)?;
        let contest = terms.contest();
        match contest.resume(1, &terms.opening) {
            Some(round) => Err(of_game(format_args!(
                "the game is over before the match begins: {}",
                round.ending()
            ))),
            None => Ok(Self { terms, contest }),
        }
    }

    /// The bytes of a network's file.
    #[staticmethod]
    fn read_network(path: PathBuf) -> PyResult<Vec<u8>> {
        arguments::network_bytes(&path)
    }

    /// Plays a round, unless `is_cancelled` says so first.
    fn play(&self, py: Python<'_>, number: u32, is_cancelled: Py<PyAny>) -> PyResult<Option<Game>> {
        let round = Interrupt::run_unless(py, Some(is_cancelled), |interrupt| {
            self.contest.play_unless(number, &interrupt.stop())
        })?;
        Ok(round.map(|round| Game(round.game())))
    }

    /// A round that has been played, with its tags.
    fn record(&self, number: u32, game: &Game) -> PyResult<Flat> {
        Ok(Flat::from(&self.round(number, game)?.record()))
    }

    fn __str__(&self) -> String {
        format!("{}: {}", self.terms.opening.rules(), self.terms)
    }
}

impl Contest {
    fn round(&self, number: u32, game: &Game) -> PyResult<AnyRound> {
        let round = self.contest.resume(number, &game.0);
        round.ok_or_else(|| {
            of_value(format_args!("game {number} is not a whole game of this match"))
        })
    }
}

/// The sum of some rounds.
#[pyclass(module = "heterodox._native", frozen, get_all)]
pub(crate) struct Tally {
    white_wins: u32,
    black_wins: u32,
    draws: u32,
    adjudicated: u32,
    duplicates: u32,
    openings: u32,
    engine_wins: u32,
    opponent_wins: u32,
    white_score: (f64, f64, f64),
    engine_score: (f64, f64, f64),
    elo_difference: (f64, f64, f64),
}

#[pymethods]
impl Tally {
    #[new]
    fn new(contest: &Contest, games: Vec<(u32, PyRef<'_, Game>)>) -> PyResult<Self> {
        let mut tally = matches::Tally::default();
        for (number, game) in games {
            contest.round(number, &game)?.add_to(&mut tally);
        }
        let triple = |estimate: Estimate| (estimate.value(), estimate.low(), estimate.high());
        Ok(Self {
            white_wins: tally.wins(Color::White),
            black_wins: tally.wins(Color::Black),
            draws: tally.draws(),
            adjudicated: tally.adjudicated(),
            duplicates: tally.duplicates(),
            openings: tally.openings(),
            engine_wins: tally.engine_wins(),
            opponent_wins: tally.opponent_wins(),
            white_score: triple(tally.white_score()),
            engine_score: triple(tally.engine_score()),
            elo_difference: triple(tally.elo_difference()),
        })
    }
}

/// A match's locked file, as `heterodox match --pgn` keeps it.
#[pyclass(module = "heterodox._native", frozen)]
pub(crate) struct Journal {
    contest: Py<Contest>,
    file: Mutex<Option<files::Journal>>,
    held: Vec<AnyRound>,
}

#[pymethods]
impl Journal {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, contest: Py<Contest>) -> PyResult<Self> {
        let (terms, mut held) = (contest.get().terms.clone(), Vec::new());
        let file =
            py.detach(|| files::Journal::open(&path, terms, |played| held.push(played.round)))?;
        let journal = Self { contest, file: Mutex::new(Some(file)), held };
        journal.tell(py, |_| Ok(())).map(|()| journal)
    }

    /// The games that the file held, with their numbers.
    fn held(&self) -> Vec<(u32, Game)> {
        self.held.iter().map(|round| (round.number(), Game(round.game()))).collect()
    }

    /// Adds a game.
    fn add(&self, py: Python<'_>, number: u32, game: &Game) -> PyResult<()> {
        let round = self.contest.get().round(number, game)?;
        self.tell(py, |file| file.add(&round))
    }

    /// Makes sure that the file holds every game, and unlocks it.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        let finished = self.tell(py, files::Journal::finish);
        exclusive(&self.file, "file")?.take();
        finished
    }
}

impl Journal {
    /// Does something with the file, and passes on its warnings.
    fn tell(
        &self,
        py: Python<'_>,
        action: impl FnOnce(&mut files::Journal) -> std::io::Result<()>,
    ) -> PyResult<()> {
        let Some(file) = &mut *exclusive(&self.file, "file")? else { return Ok(()) };
        let done = action(file);
        for warning in file.take_warnings() {
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        Ok(done?)
    }
}
