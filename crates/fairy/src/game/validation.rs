//! The one way from unchecked data to a position.

use alloc::vec::Vec;

use board_core::{
    Bitboard, ByColor, Color, Counters, Geometry, PositionError, Setup, Square, Wing,
};

use super::attack::is_in_check;
use super::board::Board;
use super::rights;
use crate::definition::limits;
use crate::size::squares_of;
use crate::{BoardSize, Position, RulesOn, State};

type Error<G> = PositionError<Position<G>>;

/// Why a set-up is not a position, by a rule that only defined games have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Flaw<G: Geometry> {
    /// A unit or the Road is on a square that the game's board lacks.
    #[error("the board has no square {0}")]
    OffBoard(Square<G>),
    /// This side has a King, and has none at the start.
    #[error("{0} has no King in this game")]
    NeedlessKing(Color),
    /// A letter of the castling field has no King and partner to go with it.
    #[error("the castling right {0} lacks its King or its partner")]
    CastlingRight(char),
    /// A side has the right to a castling that would end beyond the board.
    #[error(
        "castling {0} would end off the board; see castlingKingsideFile and castlingQueensideFile"
    )]
    CastlingOffBoard(Wing),
    /// Checks are given, and the rules do not count them.
    #[error("checks left are given, but these rules do not count checks")]
    NeedlessChecks,
    /// Moves of a series are given as made, and no colour moves twice running.
    #[error("moves made in a series are given, but these rules have no Scottish or Italian series")]
    NeedlessMovesMade,
    /// The move number is that of a series of the side that is not to move.
    #[error("the move number is the series, and series {series} is {owner}'s")]
    OtherSidesSeries { series: u32, owner: Color },
    /// The series has no move left.
    #[error("{made} moves of series {series} are given as made, which leaves none")]
    NoMoveLeft { series: u32, made: u32 },
    /// This side has moved in its series, and yet is in check.
    #[error("{0} is in check, but has already moved in this series")]
    CheckWithinSeries(Color),
    /// A Road is given, and the rules have none that shifts.
    #[error("a Road is given, but these rules have none that shifts")]
    NeedlessRoad,
    /// The Road has another number of squares than the definition's.
    #[error("the Road should have {expected} squares, but has {count}")]
    RoadLength { count: usize, expected: usize },
    /// The start has another Road than the key `road`.
    #[error("its Road is not that of the key road")]
    OtherRoad,
    /// This side is barred from shifting, and is not to move.
    #[error("{0} is barred from shifting the Road, but is not the side to move")]
    IdleBar(Color),
}

/// Reads `startFen`, which may leave out any field after the board.
pub(crate) fn start<G: BoardSize>(rules: &RulesOn<G>) -> Result<Board<G>, Error<G>> {
    let mut given = rules.settings.start_fen.split(' ').peekable();
    let mut fields: Vec<_> = given.next().into_iter().collect();
    for missing in ["w", "-", "-"] {
        let is_a_count = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit());
        fields.push(given.next_if(|field| !is_a_count(field)).unwrap_or(missing));
    }
    fields.extend(given);
    G::validate(&Setup::from_fen(rules.clone(), &fields.join(" "))?).map(|start| start.board)
}

pub(crate) fn validate<G: BoardSize>(setup: &Setup<Position<G>>) -> Result<Position<G>, Error<G>> {
    let (rules, state) = (setup.rules(), setup.state());
    let game = rules.tables();
    let mut board = Board { side: setup.side(), counters: setup.counters(), ..Board::empty() };
    place_units(&rules, setup, &mut board)?;
    add_road(&rules, state, &mut board).map_err(PositionError::Rule)?;
    if is_in_check(game, &board.units, !board.side) {
        return Err(PositionError::OppositeCheck(!board.side));
    }
    add_counts(&rules, state, &mut board).map_err(PositionError::Rule)?;
    for color in Color::ALL {
        let castlers = rights::read_castling(&rules, &board, color, state.castling[color]);
        board.set_castlers(color, castlers.map_err(PositionError::Rule)?);
    }
    board.double_steps = rights::read_en_passant(game, &board, state.en_passant)?;
    if board.moves_made == 0 {
        board.keep_legal_en_passant(game);
    }
    board.find_ending(game);
    Ok(Position { board, rules })
}

fn place_units<G: BoardSize>(
    rules: &RulesOn<G>,
    setup: &Setup<Position<G>>,
    board: &mut Board<G>,
) -> Result<(), Error<G>> {
    let game = rules.tables();
    for side in Color::ALL {
        let army = setup.pieces().filter(|(_, unit)| unit.color() == side);
        let count = army.clone().count();
        if count > limits::UNITS {
            return Err(PositionError::TooManyUnits { side, count, limit: limits::UNITS });
        }
        let count =
            army.filter(|(_, unit)| game.royalty.any() && unit.role() == game.role(0)).count();
        match rules.start().map_or(count > 0, |start| start.units.kings(game, side).any()) {
            true if count != 1 => return Err(PositionError::Kings { side, count }),
            false if count != 0 => return Err(PositionError::Rule(Flaw::NeedlessKing(side))),
            _ => {}
        }
    }
    for (square, unit) in setup.pieces() {
        let (color, role) = (unit.color(), unit.role());
        let slot = game.slot(role).ok_or(PositionError::NotInPlay { role, square })?;
        if !game.board.contains(square) {
            return Err(PositionError::Rule(Flaw::OffBoard(square)));
        } else if board.units.colors[!color].contains(square) {
            return Err(PositionError::BothColors(square));
        } else if board.units.colors[color].contains(square) && !game.settings().crowds {
            return Err(PositionError::Crowd(square));
        }
        board.units.put(color, slot, square);
    }
    Ok(())
}

fn add_road<G: BoardSize>(
    rules: &RulesOn<G>,
    state: State<G>,
    board: &mut Board<G>,
) -> Result<(), Flaw<G>> {
    let defined: Bitboard<G> = squares_of(rules.settings.road);
    board.units.road = defined;
    let Some(road) = state.road else { return Ok(()) };
    if !rules.settings.has_shifts() {
        return Err(Flaw::NeedlessRoad);
    } else if let Some(square) = road.squares.without(rules.tables().board).first() {
        return Err(Flaw::OffBoard(square));
    } else if road.squares.len() != defined.len() {
        return Err(Flaw::RoadLength { count: road.squares.len(), expected: defined.len() });
    } else if road.squares != defined && rules.start().is_none() {
        return Err(Flaw::OtherRoad);
    } else if road.barred == Some(!board.side) {
        return Err(Flaw::IdleBar(!board.side));
    }
    (board.units.road, board.is_resting) = (road.squares, road.barred.is_some());
    Ok(())
}

/// The checks left, and the moves made in a series.
fn add_counts<G: BoardSize>(
    rules: &RulesOn<G>,
    state: State<G>,
    board: &mut Board<G>,
) -> Result<(), Flaw<G>> {
    let game = rules.tables();
    if game.settings().check_counting {
        let at_start = rules.start().map_or(ByColor::new(1, 1), |start| start.checks_left);
        board.checks_left = state.checks_left.unwrap_or(at_start);
    } else if state.checks_left.is_some() {
        return Err(Flaw::NeedlessChecks);
    }
    let (series, made) = (board.counters.move_number(), state.moves_made);
    let owner = if series % 2 == 1 { Color::White } else { Color::Black };
    board.moves_made = made;
    if !game.settings().has_series_of_one_color() {
        if made > 0 { Err(Flaw::NeedlessMovesMade) } else { Ok(()) }
    } else if board.side != owner && series < Counters::LIMIT {
        // The number stops at its limit, and the sides go on taking turns.
        Err(Flaw::OtherSidesSeries { series, owner })
    } else if made >= series {
        Err(Flaw::NoMoveLeft { series, made })
    } else if made > 0 && is_in_check(game, &board.units, board.side) {
        Err(Flaw::CheckWithinSeries(board.side))
    } else {
        Ok(())
    }
}
