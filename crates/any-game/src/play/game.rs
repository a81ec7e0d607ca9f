//! A game of any variant.

use std::any::Any;
use std::borrow::Borrow;

use board_core::{Color, Draw, Game, GameError, MoveError, Outcome, Variant, excerpt};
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
pub struct AnyGame {
    rules: AnyRules,
    /// The [`Game`] of their variant.
    game: Box<dyn Boxed>,
}

impl<V: Variant + Into<AnyPosition>> From<Game<V>> for AnyGame {
    fn from(game: Game<V>) -> Self {
        Self { rules: game.start().clone().into().rules(), game: Box::new(game) }
    }
}

impl PartialEq for AnyGame {
    fn eq(&self, other: &Self) -> bool {
        (*self.game).equals(&*other.game)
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
        <dyn Any>::downcast_ref(&*self.game)
    }

    /// As [`downcast`](Self::downcast), where `with_game!` has chosen `V` by this game's rules.
    pub(crate) fn of<V: Variant>(&self) -> &Game<V> {
        self.downcast().expect("the game is of these rules")
    }

    fn of_mut<V: Variant>(&mut self) -> &mut Game<V> {
        <dyn Any>::downcast_mut(&mut *self.game).expect("the game is of these rules")
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> AnyRules {
        self.rules.clone()
    }

    /// The current position.
    pub fn position(&self) -> AnyPosition {
        with_game!(self.rules, V, _ => self.of::<V>().position().to_owned().into())
    }

    /// The position that the game started from.
    pub fn start(&self) -> AnyPosition {
        with_game!(self.rules, V, _ => self.of::<V>().start().to_owned().into())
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
        with_game!(self.rules, V, _ => self.of::<V>().moves().len())
    }

    /// The moves played.
    pub fn moves(&self) -> Vec<AnyMove> {
        self.last_moves(usize::MAX)
    }

    /// The last `count` of them, in the order in which they were played.
    pub fn last_moves(&self, count: usize) -> Vec<AnyMove> {
        let mut moves = with_game!(self.rules, V, _ => Vec::from_iter(self.of::<V>().moves().rev().take(count).map(AnyMove::from)));
        moves.reverse();
        moves
    }

    /// The last move played.
    pub fn last_move(&self) -> Option<AnyMove> {
        with_game!(self.rules, V, _ => self.of::<V>().moves().next_back().map(AnyMove::from))
    }

    /// Plays a move, which may come from any position.
    ///
    /// # Errors
    ///
    /// If the move is not legal here, or the game is over.
    pub fn play(&mut self, mv: impl Borrow<AnyMove>) -> Result<(), AnyMoveError> {
        with_game!(self.rules, V, _ => Ok(self.of_mut::<V>().play(mv.borrow().to_move()?)?))
    }

    /// Reads a move as people write it, plays it, and returns it.
    ///
    /// # Errors
    ///
    /// If the text does not name exactly one legal move, or the game is over.
    #[allow(clippy::missing_panics_doc, reason = "a move that was played is the last")]
    pub fn play_text(&mut self, text: &str) -> Result<AnyMove, AnyMoveError> {
        with_game!(self.rules, V, _ => _ = self.of_mut::<V>().play_text(text)?);
        Ok(self.last_move().expect("a move has been played"))
    }

    /// As [`play_text`](Self::play_text), but goes on past an automatic draw, as records and
    /// engines' clients do. It then returns that draw.
    ///
    /// # Errors
    ///
    /// If the text does not name exactly one legal move, or the game is over in another way.
    pub fn play_on(&mut self, text: &str) -> Result<Option<Outcome>, AnyMoveError> {
        with_game!(self.rules, V, _ => {
            let game = self.of_mut::<V>();
            let draw = game.outcome();
            if let Some(outcome) = draw.and_then(|_| game.closing_outcome()) {
                return Err(MoveError::<V>::GameOver { text: excerpt(text), outcome }.into());
            }
            let mv = game.position().parse_move(text)?.to_move();
            Ok(game.play_on(mv).map(|()| draw)?)
        })
    }

    /// As [`play`](Self::play), but goes on past an automatic draw.
    ///
    /// # Errors
    ///
    /// If the move is not legal here, or the game is over in another way.
    pub fn play_move_on(&mut self, mv: &AnyMove) -> Result<(), AnyMoveError> {
        with_game!(self.rules, V, _ => Ok(self.of_mut::<V>().play_on(mv.to_move()?)?))
    }

    /// Takes back the last move, if there is one, and any resignation, claim or agreement.
    pub fn undo(&mut self) -> Option<AnyMove> {
        let last = self.last_move();
        with_game!(self.rules, V, _ => _ = self.of_mut::<V>().undo());
        last
    }

    /// Takes back a resignation, forfeit, claim or agreement, and no move. Returns that ending.
    pub fn reopen(&mut self) -> Option<Outcome> {
        with_game!(self.rules, V, _ => self.of_mut::<V>().reopen())
    }

    /// How often the current position has occurred, this time included.
    pub fn repetitions(&self) -> u32 {
        with_game!(self.rules, V, _ => self.of::<V>().repetitions())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        with_game!(self.rules, V, _ => self.of::<V>().outcome())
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
        with_game!(self.rules, V, _ => self.of::<V>().claimable_draw())
    }

    /// Ends the game by the [claimable draw](Self::claimable_draw).
    ///
    /// # Errors
    ///
    /// If there is none, or the game is over.
    pub fn claim_draw(&mut self) -> Result<Outcome, GameError> {
        with_game!(self.rules, V, _ => self.of_mut::<V>().claim_draw())
    }

    /// The draw that a player may claim now, or else by naming a move, which then comes with it.
    pub fn draw_within_reach(&self) -> Option<(Option<AnyMove>, Draw)> {
        let by_move = || with_game!(self.rules, V, _ => self.of::<V>().drawing_move().map(|(mv, draw)| (mv.to_bits(), draw)));
        let now = self.claimable_draw().map(|draw| (None, draw));
        now.or_else(|| {
            by_move().map(|(bits, draw)| (Some(self.position().move_of_bits(bits)), draw))
        })
    }

    /// Plays a move, and claims the draw that it brings about. With no move, it claims the
    /// [draw that is within reach](Self::draw_within_reach).
    ///
    /// # Errors
    ///
    /// If there is no such draw, or the game is over.
    pub fn claim_draw_by(&mut self, mv: Option<AnyMove>) -> Result<Outcome, GameError> {
        let Some(mv) = mv.or_else(|| self.draw_within_reach()?.0) else { return self.claim_draw() };
        with_game!(self.rules, V, _ => self.of_mut::<V>().claim_draw_by(mv.to_move().map_err(|_| GameError::NoClaim)?))
    }

    /// Ends the game as a draw that both players agree to.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn agree_draw(&mut self) -> Result<Outcome, GameError> {
        with_game!(self.rules, V, _ => self.of_mut::<V>().agree_draw())
    }

    /// Ends the game by `player`'s resignation.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn resign(&mut self, player: Color) -> Result<Outcome, GameError> {
        with_game!(self.rules, V, _ => self.of_mut::<V>().resign(player))
    }

    /// Ends the game as lost by `player`, for instance on time.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn forfeit(&mut self, player: Color) -> Result<Outcome, GameError> {
        with_game!(self.rules, V, _ => self.of_mut::<V>().forfeit(player))
    }
}
