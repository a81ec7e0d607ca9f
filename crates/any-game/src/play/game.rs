//! A game of any variant.

use std::any::Any;
use std::borrow::Borrow;

use board_core::{Color, Draw, Game, GameError, Outcome, SavedGame, Variant, Win};
use game_record::GameResult;

use super::{AnyMove, AnyMoveError, AnyPosition, AnyPositionError, AnyRules, Boxed};

/// A game of any variant: a start, the moves played from it, and its ending.
///
/// A call that fails leaves the game as it was.
///
/// ```
/// use any_game::{AnyGame, Color};
///
/// let mut game = AnyGame::new("progressive".parse()?);
/// let mv = game.legal_moves().into_iter().find(|mv| mv.san() == "e4").unwrap();
/// game.play(&mv)?;
/// game.resign(Color::Black)?;
/// assert_eq!(game.status(), "1-0: White wins by resignation.");
///
/// game.reopen();
/// assert_eq!((game.outcome(), game.undo()), (None, Some(mv)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyGame(pub(super) Box<dyn DynGame>);

impl<V: Variant + Into<AnyPosition>> From<Game<V>> for AnyGame {
    fn from(game: Game<V>) -> Self {
        Self(Box::new(game))
    }
}

impl PartialEq for AnyGame {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for AnyGame {}

/// A game that starts from this position.
impl From<AnyPosition> for AnyGame {
    fn from(start: AnyPosition) -> Self {
        start.erased().new_game()
    }
}

impl AnyGame {
    /// A game of these rules, before its first move.
    pub fn new(rules: AnyRules) -> Self {
        AnyPosition::start(rules).into()
    }

    /// A game that starts from a FEN.
    ///
    /// # Errors
    ///
    /// If the text is not a FEN, or not a position under these rules.
    pub fn from_fen(rules: AnyRules, fen: &str) -> Result<Self, AnyPositionError> {
        AnyPosition::from_fen(rules, fen).map(Self::from)
    }

    /// The game as the variant `V` has it, if it is of that variant.
    pub fn downcast<V: Variant>(&self) -> Option<&Game<V>> {
        <dyn Any>::downcast_ref(&*self.0)
    }

    /// As [`downcast`](Self::downcast), where `with_game!` has chosen `V` by this game's rules.
    pub(crate) fn of<V: Variant>(&self) -> &Game<V> {
        self.downcast().expect("the game is of these rules")
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> AnyRules {
        self.position().rules()
    }

    /// The current position.
    pub fn position(&self) -> AnyPosition {
        self.0.position()
    }

    /// The position that the game started from.
    pub fn start(&self) -> AnyPosition {
        self.0.start()
    }

    /// The current position as FEN.
    pub fn fen(&self) -> String {
        self.position().fen()
    }

    /// The current position's legal moves, which it has even if the game is over in another way.
    pub fn legal_moves(&self) -> Vec<AnyMove> {
        self.position().legal_moves()
    }

    /// The number of moves played.
    pub fn plies(&self) -> usize {
        self.0.plies()
    }

    /// The moves played.
    pub fn moves(&self) -> Vec<AnyMove> {
        self.0.moves()
    }

    /// The last move played.
    pub fn last_move(&self) -> Option<AnyMove> {
        self.0.last_move()
    }

    /// Plays a move, which may come from any position.
    ///
    /// # Errors
    ///
    /// If the move is not legal here, or the game is over.
    pub fn play(&mut self, mv: impl Borrow<AnyMove>) -> Result<(), AnyMoveError> {
        self.0.play(mv.borrow())
    }

    /// Reads a move as people write it, plays it, and returns it.
    ///
    /// # Errors
    ///
    /// If the text does not name exactly one legal move, or the game is over.
    pub fn play_text(&mut self, text: &str) -> Result<AnyMove, AnyMoveError> {
        self.0.play_text(text)
    }

    /// As [`play_text`](Self::play_text), but goes on past an automatic draw, as records and
    /// engines' clients do. It then returns that draw, and the game starts afresh after the move.
    ///
    /// # Errors
    ///
    /// If the text does not name exactly one legal move, or the game is over in another way.
    pub fn play_on(&mut self, text: &str) -> Result<Option<Outcome>, AnyMoveError> {
        use Draw::{FivefoldRepetition, InsufficientMaterial, SeventyFiveMoves};
        match self.outcome() {
            draw @ Some(Outcome::Draw(
                FivefoldRepetition | InsufficientMaterial | SeventyFiveMoves,
            )) => {
                *self = self.position().parse_move(text)?.play().into();
                Ok(draw)
            }
            _ => self.play_text(text).map(|_| None),
        }
    }

    /// Takes back the last move, if there is one, and any resignation, claim or agreement.
    pub fn undo(&mut self) -> Option<AnyMove> {
        let last = self.last_move();
        self.0.undo();
        last
    }

    /// Takes back a resignation, forfeit, claim or agreement, and no move. Returns that ending.
    pub fn reopen(&mut self) -> Option<Outcome> {
        self.0.reopen()
    }

    /// How often the current position has occurred, this time included.
    pub fn repetitions(&self) -> u32 {
        self.0.repetitions()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// The result. It displays as PGN writes it, so as `*` while the game goes on.
    pub fn result(&self) -> GameResult {
        self.outcome().map_or(GameResult::Unknown, GameResult::from)
    }

    /// A sentence on how the game ended, or else on [who is to move](AnyPosition::describe_turn).
    pub fn status(&self) -> String {
        match self.outcome() {
            Some(outcome) => format!("{}: {outcome}.", outcome.result()),
            None => self.position().describe_turn(),
        }
    }

    /// The draw that a player may claim now, if any.
    pub fn claimable_draw(&self) -> Option<Draw> {
        self.0.claimable_draw()
    }

    /// Ends the game by the [claimable draw](Self::claimable_draw).
    ///
    /// # Errors
    ///
    /// If there is none, or the game is over.
    pub fn claim_draw(&mut self) -> Result<Outcome, GameError> {
        self.declare(self.claimable_draw().map(Outcome::Draw))
    }

    /// Ends the game as a draw that both players agree to.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn agree_draw(&mut self) -> Result<Outcome, GameError> {
        self.declare(Some(Outcome::Draw(Draw::Agreement)))
    }

    /// Ends the game by `player`'s resignation.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn resign(&mut self, player: Color) -> Result<Outcome, GameError> {
        self.declare(Some(Outcome::Win(!player, Win::Resignation)))
    }

    /// Ends the game as lost by `player`, for instance on time.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn forfeit(&mut self, player: Color) -> Result<Outcome, GameError> {
        self.declare(Some(Outcome::Win(!player, Win::Forfeit)))
    }

    fn declare(&mut self, ending: Option<Outcome>) -> Result<Outcome, GameError> {
        match self.outcome() {
            Some(outcome) => Err(GameError::Over(outcome)),
            None => self.0.end(ending.ok_or(GameError::NoClaim)?),
        }
    }
}

pub(super) trait DynGame: Boxed {
    fn position(&self) -> AnyPosition;
    fn start(&self) -> AnyPosition;
    fn plies(&self) -> usize;
    fn moves(&self) -> Vec<AnyMove>;
    fn last_move(&self) -> Option<AnyMove>;
    fn play(&mut self, mv: &AnyMove) -> Result<(), AnyMoveError>;
    fn play_text(&mut self, text: &str) -> Result<AnyMove, AnyMoveError>;
    fn undo(&mut self);
    fn reopen(&mut self) -> Option<Outcome>;
    fn repetitions(&self) -> u32;
    fn outcome(&self) -> Option<Outcome>;
    fn claimable_draw(&self) -> Option<Draw>;
    fn end(&mut self, outcome: Outcome) -> Result<Outcome, GameError>;
    fn saved(&self) -> SavedGame;
}

dyn_clone::clone_trait_object!(DynGame);

impl<V: Variant + Into<AnyPosition>> DynGame for Game<V> {
    fn position(&self) -> AnyPosition {
        self.position().clone().into()
    }
    fn start(&self) -> AnyPosition {
        self.start().clone().into()
    }
    fn plies(&self) -> usize {
        self.moves().len()
    }
    fn moves(&self) -> Vec<AnyMove> {
        self.moves().map(AnyMove::from).collect()
    }
    fn last_move(&self) -> Option<AnyMove> {
        self.moves().next_back().map(AnyMove::from)
    }
    fn play(&mut self, mv: &AnyMove) -> Result<(), AnyMoveError> {
        Ok(self.play(mv.to_move()?)?)
    }
    fn play_text(&mut self, text: &str) -> Result<AnyMove, AnyMoveError> {
        self.play_text(text)?;
        Ok(self.last_move().expect("a move has been played"))
    }
    fn undo(&mut self) {
        self.undo();
    }
    fn reopen(&mut self) -> Option<Outcome> {
        self.reopen()
    }
    fn repetitions(&self) -> u32 {
        self.repetitions()
    }
    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }
    fn claimable_draw(&self) -> Option<Draw> {
        self.claimable_draw()
    }
    fn end(&mut self, outcome: Outcome) -> Result<Outcome, GameError> {
        self.end(outcome)
    }
    fn saved(&self) -> SavedGame {
        SavedGame::new(self)
    }
}
