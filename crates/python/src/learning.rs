//! The parts of `heterodox.rl` that hold chess: the encoding, and games that step together.

use std::sync::Mutex;

use any_game::learning::{self, Action, AnyEncoding, Status, StepError};
use any_game::{AnyRules, Color};
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arguments::{Int, color, rules, within};
use crate::errors::{IllegalMoveError, of_game, of_value};
use crate::game::Game;
use crate::interrupt::exclusive;
use crate::moves::Move;
use crate::values::Reduced;

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// The most games in a batch. Their masks then take 3 GB in the Relay family.
const MAX_GAMES: usize = 1 << 16;

/// A new array of zeros, as `fill` leaves it. That runs without the GIL.
fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]) + Send,
) -> PyResult<Array<'py, T>> {
    // NumPy's own function raises MemoryError or ImportError, where the binding's would panic.
    let zeros = py.import("numpy")?.getattr("zeros")?;
    let array: Array<'py, T> = zeros.call1((shape, numpy::dtype::<T>(py)))?.cast_into()?;
    let mut cells = array.try_readwrite()?;
    let cells = cells.as_slice_mut()?;
    py.detach(|| fill(cells));
    Ok(array)
}

/// The actions and the observations of one variant, which docs/learning.md lays out.
///
/// Both are in the view of the side to move. They do not change without a new `VERSION`.
#[pyclass(module = "heterodox.rl", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Encoding(AnyEncoding);

#[pymethods]
impl Encoding {
    #[classattr]
    const VERSION: u32 = AnyEncoding::VERSION;

    #[new]
    #[pyo3(signature = (variant = "progressive"))]
    fn new(variant: &str) -> PyResult<Self> {
        Ok(Self(AnyEncoding::new(rules(variant)?)))
    }

    /// The number of actions.
    #[getter]
    fn actions(&self) -> usize {
        self.0.actions()
    }

    /// The ranks, files and planes of an observation.
    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.0.shape().into()
    }

    /// What each plane holds.
    #[getter]
    fn plane_names(&self) -> Vec<String> {
        self.0.plane_names()
    }

    /// The number of a move, which no other move of its position has.
    fn action(&self, r#move: &Move) -> PyResult<usize> {
        let mv = r#move.inner();
        self.check(mv.rules())?;
        Ok(self.0.action(mv).map_or(0, |action| action.0))
    }

    /// The legal move that has this number. Raises `IllegalMoveError` if there is none.
    fn legal(&self, game: &Game, action: Int) -> PyResult<Move> {
        self.check(game.0.rules())?;
        let mv = action.try_into().ok().and_then(|it| self.0.legal(&game.0.position(), Action(it)));
        mv.map(Move::from).ok_or_else(|| {
            IllegalMoveError::new_err(format!("action {action} is not legal at {}", game.0.fen()))
        })
    }

    /// What the player `viewer` observes, or else the player whose turn it is.
    #[pyo3(signature = (game, viewer = None))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        game: &Game,
        viewer: Option<&str>,
    ) -> PyResult<Array<'py, u8>> {
        self.check(game.0.rules())?;
        let viewer = viewer.map_or(Ok(game.0.position().player()), color)?;
        filled(py, &self.0.shape(), |planes| self.0.observe(&game.0, viewer, planes))
    }

    /// 1 for the action of each legal move, and 0 for the rest.
    fn action_mask<'py>(&self, py: Python<'py>, game: &Game) -> PyResult<Array<'py, i8>> {
        self.check(game.0.rules())?;
        filled(py, &[self.0.actions()], |mask| self.0.mark_legal(&game.0.position(), mask))
    }

    /// The action of each legal move.
    fn legal_actions<'py>(&self, py: Python<'py>, game: &Game) -> PyResult<Array<'py, i32>> {
        self.check(game.0.rules())?;
        let mut actions = Vec::new();
        self.0.each_legal(&game.0.position(), |action| actions.push(action.0 as i32));
        filled(py, &[actions.len()], |cells| cells.copy_from_slice(&actions))
    }

    fn __repr__(&self) -> String {
        format!("<Encoding {}>", self.0.rules().name())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().into_any(), (self.0.rules().to_string(),)))
    }
}

impl Encoding {
    fn check(&self, given: AnyRules) -> PyResult<()> {
        if given == self.0.rules() {
            return Ok(());
        }
        let (own, given) = (self.0.rules().name(), given.name());
        let given = if given == own { "another definition of that name" } else { &given };
        Err(of_value(format_args!("this is the encoding of {own}, not of {given}")))
    }
}

/// Games of one rule set, which each take a move at a step.
#[pyclass(module = "heterodox._native", frozen)]
pub(crate) struct Batch(Mutex<learning::Batch>);

/// The White player's reward, whether the game has ended, and whether it was cut off.
type Endings<'py> =
    (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

#[pymethods]
impl Batch {
    #[new]
    fn new(start: &Game, games: Int, max_plies: Int) -> PyResult<Self> {
        let games = within("size", games, 1..=MAX_GAMES)?;
        let batch = learning::Batch::new(
            start.0.clone(),
            games,
            within("max_plies", max_plies, 1..=usize::MAX)?,
        );
        Ok(Self(Mutex::new(batch.ok_or_else(|| of_game("the game is over before it begins"))?)))
    }

    /// Plays an action in each game.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Endings<'py>> {
        let action = |(index, &number): (usize, &i64)| {
            let refusal = |_| {
                IllegalMoveError::new_err(format!("action {number} is not legal in game {index}"))
            };
            number.try_into().map(Action).map_err(refusal)
        };
        let actions =
            actions.as_array().iter().enumerate().map(action).collect::<PyResult<Vec<_>>>()?;
        let batch = &mut *exclusive(&self.0, "batch")?;
        let statuses = py.detach(|| batch.step(&actions)).map_err(|error| match error {
            StepError::Illegal { .. } => IllegalMoveError::new_err(error.to_string()),
            _ => of_value(error),
        })?;
        let reward = |status: &Status| match status {
            Status::Ended(outcome) => outcome.winner().map_or(0.0, |winner| winner.pick(1.0, -1.0)),
            _ => 0.0,
        };
        let flags = |holds: fn(&Status) -> bool| {
            Vec::from_iter(statuses.iter().map(holds)).into_pyarray(py)
        };
        Ok((
            Vec::from_iter(statuses.iter().map(reward)).into_pyarray(py),
            flags(|status| matches!(status, Status::Ended(_))),
            flags(|status| *status == Status::Truncated),
        ))
    }

    /// Puts the finished games back to their starts.
    fn restart_finished(&self) -> PyResult<()> {
        exclusive(&self.0, "batch").map(|mut batch| batch.restart_finished())
    }

    /// Puts these games back to their starts.
    fn restart(&self, indices: Vec<usize>) -> PyResult<()> {
        let mut batch = exclusive(&self.0, "batch")?;
        indices.into_iter().for_each(|index| batch.restart_game(index));
        Ok(())
    }

    /// Puts other games in these places, each with its start, or else changes nothing.
    fn replace(
        &self,
        indices: Vec<usize>,
        starts: Vec<PyRef<'_, Game>>,
        games: Vec<PyRef<'_, Game>>,
    ) -> PyResult<()> {
        let mut batch = exclusive(&self.0, "batch")?;
        if let Some(game) = starts.iter().chain(&games).find(|game| !batch.can_play(&game.0)) {
            Encoding(batch.encoding().clone()).check(game.0.rules())?;
            return Err(of_game(format_args!(
                "the game at {} is over before it begins",
                game.0.fen()
            )));
        }
        for (index, (start, game)) in indices.into_iter().zip(starts.iter().zip(&games)) {
            batch
                .replace(index, start.0.clone(), game.0.clone())
                .then_some(())
                .ok_or_else(|| of_value("an index is out of range"))?;
        }
        Ok(())
    }

    /// A batch of copies of these games.
    fn select(&self, indices: Vec<usize>) -> PyResult<Self> {
        within("size", indices.len() as Int, 1..=MAX_GAMES)?;
        let selected = exclusive(&self.0, "batch")?.select(&indices);
        selected.map(|it| Self(Mutex::new(it))).ok_or_else(|| of_value("an index is out of range"))
    }

    /// A row of each game's legal actions, filled up with -1, and how many each has.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, i32>, Array<'py, i32>)> {
        let batch = &*exclusive(&self.0, "batch")?;
        let (mut actions, mut counts) = (Vec::new(), Vec::new());
        py.detach(|| {
            for game in batch.games() {
                let before = actions.len();
                batch
                    .encoding()
                    .each_legal(&game.position(), |action| actions.push(action.0 as i32));
                counts.push((actions.len() - before) as i32);
            }
        });
        let width = counts.iter().copied().fold(1, i32::max) as usize;
        let rows = filled(py, &[counts.len(), width], |cells| {
            let mut rest = &actions[..];
            cells.fill(-1);
            for (row, &count) in cells.chunks_exact_mut(width).zip(&counts) {
                let own;
                (own, rest) = rest.split_at(count as usize);
                row[..own.len()].copy_from_slice(own);
            }
        })?;
        Ok((rows, filled(py, &[counts.len()], |cells| cells.copy_from_slice(&counts))?))
    }

    /// The key of each game's position.
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u64>> {
        let batch = &*exclusive(&self.0, "batch")?;
        filled(py, &[batch.games().len()], |cells| {
            cells
                .iter_mut()
                .zip(batch.games())
                .for_each(|(cell, game)| *cell = game.position().key());
        })
    }

    /// For each game: what its player observes, the mask if `has_masks`, and 0 for White's turn or 1 for Black's.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        has_masks: bool,
    ) -> PyResult<(Array<'py, u8>, Array<'py, i8>, Array<'py, i8>)> {
        let batch = &*exclusive(&self.0, "batch")?;
        let (games, encoding) = (batch.games(), batch.encoding());
        let [ranks, files, planes] = encoding.shape();
        let observations = filled(py, &[games.len(), ranks, files, planes], |cells| {
            for (game, cells) in games.iter().zip(cells.chunks_exact_mut(ranks * files * planes)) {
                encoding.observe(game, game.position().player(), cells);
            }
        })?;
        let masks =
            filled(py, &[games.len(), if has_masks { encoding.actions() } else { 0 }], |cells| {
                for (game, mask) in games.iter().zip(cells.chunks_exact_mut(encoding.actions())) {
                    encoding.mark_legal(&game.position(), mask);
                }
            })?;
        let players = filled(py, &[games.len()], |cells| {
            for (game, cell) in games.iter().zip(cells) {
                *cell = i8::from(game.position().player() == Color::Black);
            }
        })?;
        Ok((observations, masks, players))
    }

    /// A copy of one game, or of its start.
    fn game(&self, index: Int, is_start: bool) -> PyResult<Game> {
        let batch = exclusive(&self.0, "batch")?;
        let index = within("index", index, 0..=batch.games().len() - 1)?;
        Ok(batch.start(index).filter(|_| is_start).unwrap_or(&batch.games()[index]).clone().into())
    }
}
