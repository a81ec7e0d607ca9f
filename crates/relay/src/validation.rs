//! The one way from unchecked data to a position.

use board_core::{CastlingRights, Color, Counters, UnitKind};

use crate::board::Board;
use crate::roster::Slot;
use crate::{
    Bitboard, Captures, File, Mildew, Position, PositionError, Rank, Rights, Role, Rules, Setup,
    Square,
};

/// Why a set-up is not a position, by a rule that only this game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// Unmoved squares are given, and no capture depends on them.
    #[error("unmoved squares (a FEN's seventh field) are given, but these rules have none")]
    NeedlessUnmoved,
    /// This square is given as unmoved, and is not a home square with a Pawn of its side.
    #[error("{0} is given as unmoved, but is not a home square with a Pawn of its side")]
    UnmovedWithoutPawn(Square),
    /// Counts of mildew are given, and the rules have none.
    #[error("counts of mildew (a FEN's last field) are given, but these rules have none")]
    NeedlessMildew,
    /// This square has a count that is not yet a chip, and is no crowd.
    #[error("{0} has a count of mildew, but is not a crowd")]
    CountWithoutCrowd(Square),
    /// This square has a chip, and is empty.
    #[error("{0} has a chip of mildew, but is empty")]
    ChipWithoutUnit(Square),
}

/// The start needs no checking, which would take longer than reading a short game.
pub(crate) fn start(rules: Rules) -> Position {
    let (mut board, roster) = (Board::default(), rules.roster());
    for side in Color::ALL {
        for (file, officer) in File::all().zip(rules.army(side).back_rank()) {
            let slot = roster.slot(officer).expect("an army's officers are in play");
            board.put(slot, Square::new(file, Rank::FIRST.for_side(side)));
            board.put(Slot::Pawn, Square::new(file, Rank::SECOND.for_side(side)));
        }
        board = board.turned();
    }
    let pawns = board.kinds[Slot::Pawn].only_if(rules.captures() == Captures::NotUnmovedPawn);
    Position {
        board,
        unmoved: pawns | CastlingRights::ALL.corners(),
        mildew: Mildew::NONE,
        counters: Counters::START,
        side: Color::White,
        en_passant: None,
        rules,
    }
}

pub(crate) fn validate(setup: &Setup) -> Result<Position, PositionError> {
    let (rules, side, rights) = (setup.rules(), setup.side(), setup.state());
    setup.check_units(16, |role| rules.roster().slot(role).is_some())?;
    if !rules.has_crowds() {
        setup.check_no_crowds()?;
    }
    rights.orthodox.check(setup, |side| rules.army(side).corner())?;
    let unmoved_pawns = unmoved_pawns(setup).map_err(PositionError::Rule)?;

    let mut board = Board::default();
    for color in [side, !side] {
        for (square, piece) in setup.pieces().filter(|(_, piece)| piece.color() == color) {
            if let Some(slot) = rules.roster().slot(piece.role()) {
                board.put(slot, square);
            }
        }
        board = board.turned();
    }
    let mut position = Position {
        board,
        unmoved: unmoved_pawns | rights.castling().corners(),
        mildew: rights.mildew().unwrap_or_default(),
        counters: setup.counters(),
        side,
        en_passant: None,
        rules,
    };
    check_mildew(&position, rights).map_err(PositionError::Rule)?;
    let turned = Position { board: board.turned(), side: !side, ..position };
    if turned.is_attacked(position.king(!side)) {
        return Err(PositionError::OppositeCheck(!side));
    }
    position.en_passant =
        rights.en_passant().filter(|&square| position.can_take_en_passant(square));
    Ok(position)
}

/// The unmoved home squares (R13), which a position has only where a capture depends on them.
fn unmoved_pawns(setup: &Setup) -> Result<Bitboard, Flaw> {
    let given = setup.state().unmoved();
    if setup.rules().captures() != Captures::NotUnmovedPawn {
        // A lone `-` is read as no unmoved square, but here it is the mildew's field.
        let is_mildew = setup.rules().has_mildew() && setup.state().mildew().is_none();
        let given = given.filter(|squares| squares.any() || !is_mildew);
        return given.map_or(Ok(Bitboard::EMPTY), |_| Err(Flaw::NeedlessUnmoved));
    }
    let at_home = |side| setup.squares_of(Role::Pawn.of(side)) & Rank::SECOND.for_side(side);
    let possible = at_home(Color::White) | at_home(Color::Black);
    let unmoved = given.unwrap_or(possible);
    unmoved.without(possible).first().map_or(Ok(unmoved), |at| Err(Flaw::UnmovedWithoutPawn(at)))
}

fn check_mildew(position: &Position, given: Rights) -> Result<(), Flaw> {
    let Some(mildew) = given.mildew() else { return Ok(()) };
    if !position.rules.has_mildew() {
        return Err(Flaw::NeedlessMildew);
    }
    let stray_count = mildew.squares().without(mildew.chips() | position.crowds()).first();
    let stray_chip = mildew.chips().without(position.occupied()).first();
    stray_count
        .map(Flaw::CountWithoutCrowd)
        .or(stray_chip.map(Flaw::ChipWithoutUnit))
        .map_or(Ok(()), Err)
}
