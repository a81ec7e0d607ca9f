//! A move of any game.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use board_core::{Legal, Move, MoveError, Reason, Variant};

use super::erased::{Notation, PositionOf};
use super::{AnyPosition, AnyRules};
use crate::data::{AnySquare, Kind, MoveView, OwnRule};

/// A legal move of any of the games, with the position that it is played in. It displays as SAN.
///
/// ```
/// use any_game::AnyPosition;
///
/// let crowd = AnyPosition::from_fen("zero-relay".parse()?, "k7/8/8/8/8/8/2(QP)5/K7 w - -")?;
/// let mv = crowd.parse_move("c2-h7")?;
/// assert_eq!([mv.san(), mv.uci(), mv.long()], ["Ph7", "Pc2h7", "Pc2-h7"]);
/// assert!(mv.is_borrowed() && mv.position() == crowd);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyMove {
    /// The moves of one list share it.
    position: Arc<AnyPosition>,
    bits: u32,
}

impl<V: Variant + Into<AnyPosition>> From<Legal<'_, V>> for AnyMove {
    #[inline]
    fn from(mv: Legal<'_, V>) -> Self {
        Self::new(Arc::new(mv.position().clone().into()), mv.to_bits())
    }
}

impl AnyMove {
    /// The bits must be those of one of the position's legal moves.
    #[inline]
    pub(super) fn new(position: Arc<AnyPosition>, bits: u32) -> Self {
        Self { position, bits }
    }

    /// The move as the game `V` has it, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<Legal<'_, V>> {
        <dyn Any>::downcast_ref(self.position.erased())
            .map(|it| PositionOf::legal_move(it, self.bits))
    }

    /// The plain move, to be checked in some position of `V`.
    pub(crate) fn to_move<V: Variant>(&self) -> Result<Move<V>, MoveError<V>> {
        let own = self.position.downcast::<V>().and_then(|_| Move::from_bits(self.bits));
        own.ok_or_else(|| MoveError::Illegal { text: self.uci(), reason: Reason::OtherPosition })
    }

    /// The position before the move.
    pub fn position(&self) -> AnyPosition {
        AnyPosition::clone(&self.position)
    }

    /// The position after the move.
    #[must_use = "the position that the move came from stays as it is"]
    pub fn play(&self) -> AnyPosition {
        self.position.erased().play(self.bits)
    }

    /// The move in Standard Algebraic Notation, with its check or mate sign.
    pub fn san(&self) -> String {
        self.position.erased().write(self.bits, Notation::San)
    }

    /// The move in UCI's coordinates, with the mover's letter where its square holds several kinds.
    pub fn uci(&self) -> String {
        self.position.erased().write(self.bits, Notation::Uci)
    }

    /// The move with its whole origin, a hyphen or a colon, and its sign: `Qd1-c2`.
    pub fn long(&self) -> String {
        self.position.erased().write(self.bits, Notation::Long)
    }

    /// A number that is the same for like moves of one game, in whatever position. It may differ
    /// from one release to the next.
    pub fn to_bits(&self) -> u32 {
        self.bits
    }

    /// The square that the unit leaves.
    pub fn origin(&self) -> AnySquare {
        self.position.erased().squares(self.bits)[0]
    }

    /// The square that the unit reaches.
    pub fn target(&self) -> AnySquare {
        self.position.erased().squares(self.bits)[1]
    }

    /// The kind of unit that moves. A shift of the Road has none.
    pub fn role(&self) -> Option<Kind> {
        let [role, _] = self.position.erased().kinds(self.bits);
        role
    }

    /// What the Pawn becomes, if it promotes.
    pub fn promotion(&self) -> Option<Kind> {
        let [_, promotion] = self.position.erased().kinds(self.bits);
        promotion
    }

    /// Whether the move removes an enemy unit.
    pub fn is_capture(&self) -> bool {
        self.position.erased().is_capture(self.bits)
    }

    /// Whether the other player chooses the next move.
    pub fn ends_turn(&self) -> bool {
        self.play().player() != self.position.player()
    }

    /// Whether the move is made by a borrowed power, as in Relay.
    pub fn is_borrowed(&self) -> bool {
        self.position.erased().is_borrowed(self.bits)
    }

    /// The Tornadoes by way of which the move can be made, as in Oz.
    pub fn tornadoes(&self) -> Vec<AnySquare> {
        self.view().tornadoes
    }

    /// The rules of its game.
    pub fn rules(&self) -> AnyRules {
        self.position.rules()
    }

    /// The rules that it uses and that orthodox chess lacks.
    pub fn own_rules(&self) -> Vec<OwnRule> {
        self.position.erased().own_rules(self.bits)
    }

    /// The move as a board shows it.
    pub fn view(&self) -> MoveView {
        self.position.erased().view(self.bits)
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.san())
    }
}

/// The legal moves of a position, each of which is made only when it is asked for.
#[derive(Clone, Debug)]
pub struct AnyMoves {
    position: Arc<AnyPosition>,
    bits: Vec<u32>,
}

impl AnyMoves {
    /// Lists them.
    pub fn new(position: AnyPosition) -> Self {
        Self { bits: position.erased().legal_moves(), position: Arc::new(position) }
    }

    /// One of them, if there are so many.
    pub fn get(&self, index: usize) -> Option<AnyMove> {
        self.bits.get(index).map(|&bits| AnyMove::new(self.position.clone(), bits))
    }

    /// Each of them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = AnyMove> {
        self.bits.iter().map(|&bits| AnyMove::new(self.position.clone(), bits))
    }
}
