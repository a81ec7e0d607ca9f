//! A move of any game.

use std::fmt;

use board_core::{Legal, Move, MoveError, Reason, Variant};

use crate::games::Presented;
use crate::{AnyPosition, AnySquare, Kind};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyMove(pub(crate) one_of!(Owned));

/// A [`Legal`] move that owns its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Owned<V: Variant> {
    position: V,
    mv: Move<V>,
}

impl<V: Variant> From<Legal<'_, V>> for Owned<V> {
    fn from(mv: Legal<'_, V>) -> Self {
        Self { position: *mv.position(), mv: mv.to_move() }
    }
}

impl<V: Variant> Owned<V> {
    pub(crate) fn legal(&self) -> Legal<'_, V> {
        self.position.legal(self.mv).expect("it was made from a legal move")
    }
}

impl AnyMove {
    /// The move as the game `V` has it, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<Legal<'_, V>> {
        self.0.downcast().map(Owned::legal)
    }

    /// The plain move, to be checked in some position of `V`.
    pub(crate) fn to_move<V: Variant>(self) -> Result<Move<V>, MoveError<V>> {
        let foreign = || MoveError::Illegal { text: self.uci(), reason: Reason::OtherPosition };
        self.0.downcast().map(|owned: &Owned<V>| owned.mv).ok_or_else(foreign)
    }

    /// The position before the move.
    pub fn position(&self) -> AnyPosition {
        AnyPosition(map!(&self.0, owned => owned.position))
    }

    /// The position after the move.
    #[must_use = "the position that the move came from stays as it is"]
    pub fn play(&self) -> AnyPosition {
        AnyPosition(map!(&self.0, owned => owned.legal().play()))
    }

    /// The move in Standard Algebraic Notation, with its check or mate sign.
    pub fn san(&self) -> String {
        with!(&self.0, owned => owned.legal().san())
    }

    /// The move in UCI's coordinates, with the mover's letter where its square holds several kinds.
    pub fn uci(&self) -> String {
        with!(&self.0, owned => owned.legal().uci())
    }

    /// The move with its whole origin, a hyphen or a colon, and its sign: `Qd1-c2`.
    pub fn long(&self) -> String {
        with!(&self.0, owned => owned.legal().long())
    }

    /// A number that is the same for like moves of one game, in whatever position. It may differ
    /// from one release to the next.
    pub fn to_bits(&self) -> u32 {
        with!(&self.0, owned => owned.mv.to_bits())
    }

    /// The square that the unit leaves.
    pub fn origin(&self) -> AnySquare {
        with!(&self.0, owned => owned.mv.origin().into())
    }

    /// The square that the unit reaches.
    pub fn target(&self) -> AnySquare {
        with!(&self.0, owned => owned.mv.target().into())
    }

    /// The kind of unit that moves. A shift of the Road has none.
    pub fn role(&self) -> Option<Kind> {
        with!(&self.0, owned => owned.mv.role().map(Kind::new))
    }

    /// What the Pawn becomes, if it promotes.
    pub fn promotion(&self) -> Option<Kind> {
        with!(&self.0, owned => owned.mv.promotion().map(Kind::new))
    }

    /// Whether the move removes an enemy unit.
    pub fn is_capture(&self) -> bool {
        with!(&self.0, owned => owned.legal().is_capture())
    }

    /// Whether the other player chooses the next move.
    pub fn ends_turn(&self) -> bool {
        with!(&self.0, owned => owned.legal().ends_turn())
    }

    /// Whether the move is made by a borrowed power, as in Relay.
    pub fn is_borrowed(&self) -> bool {
        with!(&self.0, owned => Presented::is_borrowed(owned.legal()))
    }

    /// The Tornadoes by way of which the move can be made, as in Oz.
    pub fn tornadoes(&self) -> Vec<AnySquare> {
        with!(&self.0, owned => AnySquare::each(Presented::tornadoes(owned.legal())))
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.san())
    }
}
