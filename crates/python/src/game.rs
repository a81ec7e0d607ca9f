//! `heterodox.Game`

use std::collections::BTreeMap;

use any_game::{AnyGame, AnyMoves, AnyPosition, AnyRecord, AnySquare, Draw, Win};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{Int, color, color_name, rules, within};
use crate::errors::{of_game, of_move, of_position, of_value};
use crate::interrupt::Interrupt;
use crate::move_lists::list_of;
use crate::move_stack::{KnownMoves, MoveStack};
use crate::moves::Move;
use crate::values::{Outcome, Piece, Reduced};

/// A game of any variant: a start, the moves played from it, and its ending.
///
/// `variant` is a name or the text of a definition. The game starts from its first position, or
/// from `fen`. Where there is a Road, `road` may give the first position another, as in
/// `"c3,c4,d4"`. A call that fails leaves the game as it was.
#[pyclass(module = "heterodox", eq)]
pub(crate) struct Game(pub(crate) AnyGame, KnownMoves);

impl From<AnyGame> for Game {
    fn from(game: AnyGame) -> Self {
        Self(game, KnownMoves::default())
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = "progressive", fen = None, *, road = None))]
    fn new(variant: &str, fen: Option<&str>, road: Option<&str>) -> PyResult<Self> {
        let start = match (fen, road) {
            (None, None) => Ok(AnyPosition::start(rules(variant)?)),
            (Some(fen), None) => AnyPosition::from_fen(rules(variant)?, fen),
            (None, Some(road)) => AnyPosition::start_with_road(rules(variant)?, road),
            (Some(_), Some(_)) => return Err(of_position("a FEN has its own Road; give only one")),
        };
        Ok(AnyGame::from(start.map_err(of_position)?).into())
    }

    /// The variant string of its rules: their name if that is enough, and else their definition.
    #[getter]
    fn variant(&self) -> String {
        self.0.rules().to_short_string()
    }

    /// What its rules are called, which is always short.
    #[getter]
    fn variant_name(&self) -> String {
        self.0.rules().name()
    }

    /// The colour that moves next.
    #[getter]
    fn side(&self) -> &'static str {
        color_name(self.0.position().side())
    }

    /// The player who chooses the next move. Only in Progressive Orthodox can it differ from the side.
    #[getter]
    fn player(&self) -> &'static str {
        color_name(self.0.position().player())
    }

    /// The number of the series that the next move belongs to, or `None` in a game without series.
    #[getter]
    fn series(&self) -> Option<u32> {
        self.0.position().series().map(|series| series.number)
    }

    /// The most moves that the player chooses, the next included, before the other player does.
    #[getter]
    fn plies_left(&self) -> u32 {
        self.0.position().plies_left()
    }

    /// The clock of the FEN.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.0.position().counters().clock()
    }

    /// The move number of the FEN.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.0.position().counters().move_number()
    }

    /// The number of files.
    #[getter]
    fn files(&self) -> usize {
        self.0.position().files()
    }

    /// The number of ranks.
    #[getter]
    fn ranks(&self) -> usize {
        self.0.position().ranks()
    }

    /// The greater of the two, which is the side of a square board.
    #[getter]
    fn size(&self) -> usize {
        self.0.position().size()
    }

    /// A new list of the position's legal moves. It has them even after a resignation or a draw.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list_of(py, AnyMoves::new(self.0.position()))
    }

    /// The moves played so far.
    #[getter]
    fn move_stack(&self) -> MoveStack {
        self.1.stack(&self.0)
    }

    /// A number for a search's table. Positions that have the same future have the same key, which is
    /// not stable between releases.
    #[getter]
    fn key(&self) -> u64 {
        self.0.position().key()
    }

    /// The number of moves played.
    fn plies(&self) -> usize {
        self.0.plies()
    }

    /// The legal move that a text names, in SAN, coordinates or a long form. It is not played.
    fn parse_move(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Move> {
        Move::named(&self.0.position(), r#move).map(Move::from)
    }

    /// Plays a `Move` or its text. Of a list, such as an analysis's `best`, it plays all or none.
    ///
    /// Raises `IllegalMoveError` with the reason, also if the game is over. As in python-chess, play
    /// can go on past a draw by material, by repetition or by the clock.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let is_line = |it: &Bound<'_, PyAny>| {
            it.is_instance_of::<PyList>()
                || it.is_instance_of::<PyTuple>()
                || it.is_instance_of::<MoveStack>()
        };
        if r#move.is_exact_instance_of::<Move>() || !is_line(r#move) {
            return self.play(r#move);
        }
        let before = self.0.plies();
        let played = r#move.try_iter()?.try_for_each(|each| self.play(&each?));
        while played.is_err() && self.0.plies() > before {
            self.0.undo();
        }
        played
    }

    /// Takes back the last move, with any resignation or draw, and returns it.
    ///
    /// Raises `IndexError` if there is none.
    fn pop(&mut self) -> PyResult<Move> {
        let last = self.peek()?;
        self.0.undo();
        self.1.cut(self.0.plies());
        Ok(last)
    }

    /// The last move. Raises `IndexError` if there is none.
    fn peek(&self) -> PyResult<Move> {
        self.0
            .last_move()
            .map(Move::from)
            .ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    /// The units on a square such as `"c2"`. Several are a crowd.
    fn pieces_at(&self, square: &str) -> PyResult<Vec<Piece>> {
        let (position, square) =
            (self.0.position(), square.parse::<AnySquare>().map_err(of_value)?);
        if square.file() >= position.files() || square.rank() >= position.ranks() {
            return Err(of_value(format!(
                "{square} is not on the board of {}",
                self.variant_name()
            )));
        }
        Ok(position.pieces_at(square).into_iter().map(Piece::from).collect())
    }

    /// The units on each square that has any.
    fn piece_map(&self) -> BTreeMap<String, Vec<Piece>> {
        let mut map = BTreeMap::<_, Vec<_>>::new();
        for unit in self.0.position().pieces() {
            map.entry(unit.square.to_string()).or_default().push(unit.into());
        }
        map
    }

    /// The squares that are marked on the board: in Oz, the Road.
    #[getter]
    fn terrain(&self) -> Vec<String> {
        self.0.position().terrain().iter().map(AnySquare::to_string).collect()
    }

    /// For each square with mildew, the turns that it has stayed a crowd. 3 is a chip.
    #[getter]
    fn mildew(&self) -> BTreeMap<String, u32> {
        let squares = self.0.position().mildew().into_iter();
        squares.map(|mildew| (mildew.square.to_string(), mildew.count.into())).collect()
    }

    /// The position as FEN.
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// The moves and the result as PGN.
    fn pgn(&self) -> String {
        AnyRecord::from(&self.0).pgn()
    }

    /// The position as an SVG diagram, with `viewer` at the bottom.
    #[pyo3(signature = (viewer = "white"))]
    fn svg(&self, viewer: &str) -> PyResult<String> {
        Ok(self.0.diagram().with_viewer(color(viewer)?).to_string())
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.0.position().is_check()
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        matches!(self.0.position().outcome(), Some(any_game::Outcome::Win(_, Win::Checkmate)))
    }

    /// Whether the position is drawn by stalemate.
    fn is_stalemate(&self) -> bool {
        self.0.position().outcome() == Some(any_game::Outcome::Draw(Draw::Stalemate))
    }

    /// Whether the material is too little for a mate. That does not end a game of Progressive Orthodox.
    fn is_insufficient_material(&self) -> bool {
        self.0.position().is_insufficient_material()
    }

    /// How often the position has occurred, this time included.
    fn repetitions(&self) -> u32 {
        self.0.repetitions()
    }

    /// How the game ended, if it has. With `claim_draw`, a draw that can be claimed counts.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome(&self, claim_draw: bool) -> Option<Outcome> {
        let claim = || {
            claim_draw.then(|| self.0.draw_within_reach())?.map(|it| any_game::Outcome::Draw(it.1))
        };
        self.0.outcome().or_else(claim).map(Outcome)
    }

    /// The outcome of an episode, which ends at a draw that can be claimed with no further move.
    fn _episode_outcome(&self) -> Option<Outcome> {
        self.0
            .outcome()
            .or_else(|| self.0.claimable_draw().map(any_game::Outcome::Draw))
            .map(Outcome)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.outcome(claim_draw).is_some()
    }

    /// `"1-0"`, `"0-1"` or `"1/2-1/2"`, and `"*"` while there is no `outcome`.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        self.outcome(claim_draw).map_or("*", |outcome| outcome.0.result())
    }

    /// Whether the player may claim a draw now, or by naming a move that brings one about.
    fn can_claim_draw(&self) -> bool {
        self.0.draw_within_reach().is_some()
    }

    /// Ends the game by such a claim. If it needs a move, that is played: `move`, or else the first
    /// that will do. Raises `GameError` if there is no draw to claim.
    #[pyo3(signature = (r#move = None))]
    fn claim_draw(&mut self, r#move: Option<&Bound<'_, PyAny>>) -> PyResult<Outcome> {
        let named = r#move.map(|name| Move::named(&self.0.position(), name)).transpose()?;
        self.0.claim_draw_by(named).map(Outcome).map_err(of_game)
    }

    /// Ends the game as a draw that both players agree to. Raises `GameError` if it is over.
    fn agree_draw(&mut self) -> PyResult<Outcome> {
        self.0.agree_draw().map(Outcome).map_err(of_game)
    }

    /// Ends the game as lost by `player`, or else by the one whose turn it is.
    ///
    /// Raises `GameError` if it is over.
    #[pyo3(signature = (player = None))]
    fn resign(&mut self, player: Option<&str>) -> PyResult<Outcome> {
        let player = player.map_or(Ok(self.0.position().player()), color)?;
        self.0.resign(player).map(Outcome).map_err(of_game)
    }

    /// Takes back a resignation, claim or agreement, and no move. Returns that ending.
    fn reopen(&mut self) -> Option<Outcome> {
        self.0.reopen().map(Outcome)
    }

    /// The number of sequences of exactly `depth` legal moves, which is at most 32.
    fn perft(game: &Bound<'_, Self>, depth: Int) -> PyResult<u128> {
        let depth = within("depth", depth, 0..=AnyPosition::MAX_PERFT_DEPTH)?;
        let position = game.try_borrow()?.0.position();
        let count = |interrupt: &Interrupt| {
            let stop = interrupt.stop();
            position.perft_unless(depth, &|| stop.is_raised()).unwrap_or(0)
        };
        Interrupt::run(game.py(), count)
    }

    /// A game of its own with the same moves. With `stack=False` it starts from this position.
    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        Self::from(if stack { self.0.clone() } else { self.0.position().into() })
    }

    /// The game as it was before its first move.
    fn root(&self) -> Self {
        AnyGame::from(self.0.start()).into()
    }

    fn __copy__(&self) -> Self {
        self.copy(true)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy(true)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<Self> {
        serde_json::from_str::<AnyGame>(saved).map(Self::from).map_err(of_value)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        let saved = serde_json::to_string(&self.0).map_err(of_value)?;
        Ok((py.get_type::<Self>().getattr("_load")?, (saved,)))
    }

    fn __str__(&self) -> String {
        self.0.diagram().text().trim_end().into()
    }

    fn __repr__(&self) -> String {
        let (name, fen) = (self.variant_name(), self.0.fen());
        if name == self.variant() {
            format!("Game('{name}', '{fen}')")
        } else {
            format!("<Game {name} '{fen}'>")
        }
    }

    fn _repr_svg_(&self) -> String {
        self.0.diagram().to_string()
    }
}

impl Game {
    fn play(&mut self, name: &Bound<'_, PyAny>) -> PyResult<()> {
        let mv = match name.cast::<Move>() {
            Ok(mv) => mv.get().under(&self.0.rules())?,
            Err(_) => Move::named(&self.0.position(), name)?,
        };
        self.0.play_move_on(&mv).map_err(of_move)
    }

    /// A copy to work on without the GIL, so that other threads can go on using the game.
    pub(crate) fn snapshot(game: &Bound<'_, Self>) -> PyResult<AnyGame> {
        Ok(game.try_borrow()?.0.clone())
    }
}
