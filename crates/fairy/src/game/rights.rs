//! Castling and en passant, between a board's squares and FEN's text.

use alloc::vec::Vec;

use board_core::{Bitboard, Color, PositionError, Square, Step, Wing, attacks};

use super::board::Board;
use super::castling::{Castlers, wing};
use super::en_passant::DoubleSteps;
use super::state::SquareGroups;
use crate::tables::Tables;
use crate::{BoardSize, Flaw, Position, RulesOn};

/// The units that one side's letters give the right to castle.
///
/// `K` and `Q` mean the units of the start, and in Chess960 the outermost. A file means the
/// partner on it, or else the King. At the start, a right that no units fit is dropped.
pub(crate) fn read_castling<G: BoardSize>(
    rules: &RulesOn<G>,
    board: &Board<G>,
    color: Color,
    letters: [u8; 3],
) -> Result<Castlers<G>, Flaw<G>> {
    let (game, army) = (rules.tables(), &rules.tables().armies[color]);
    let on_rank = |slots| board.units.of(color, slots) & army.castling_rank;
    let (kings, partners) = (on_rank(army.castling_king), on_rank(army.castling_partners));
    let on_file = |squares: Bitboard<G>, file: u8| {
        squares.into_iter().find(|at| at.file().index() + 1 == file.into())
    };
    let by_letter = |squares, letter: u8| {
        on_file(squares, letter.checked_sub(b'A' - 1)?).filter(|_| letter != b'K')
    };
    let home = home(rules, color);

    let named = letters.into_iter().find_map(|letter| by_letter(kings, letter));
    let usual = match kings.several() && !game.settings().chess960 {
        true => on_file(kings, game.settings().castling_king_file),
        false => kings.first(),
    };
    let is_by_file = letters.iter().any(|letter| matches!(letter, b'A'..=b'J'));
    let king = named
        .or(if is_by_file { usual } else { home.king.or(usual) })
        .filter(|&at| kings.contains(at));

    let mut castlers = Castlers::default();
    for letter in letters.into_iter().filter(|&it| it != 0 && game.settings().castling) {
        let outermost = |wing: Wing| {
            let first =
                if game.settings().chess960 { [u8::MAX, 1] } else { game.settings().partner_files };
            let file = |at: &Square<G>| at.file().index() + 1;
            let scanned = match wing {
                Wing::Short => partners.into_iter().filter(|at| file(at) <= first[0].into()).last(),
                Wing::Long => partners.into_iter().find(|at| file(at) >= first[1].into()),
            };
            let partner =
                home.partners[wing as usize].or(scanned).filter(|&at| partners.contains(at));
            partner.filter(|&at| king.is_some_and(|king| self::wing(king, at) == wing))
        };
        let partner = match letter {
            b'K' => outermost(Wing::Short),
            b'Q' => outermost(Wing::Long),
            _ if by_letter(kings, letter).is_some() => continue,
            _ => by_letter(partners, letter),
        };
        let pair = king.zip(partner).filter(|(king, partner)| king != partner);
        match pair.map(|(king, partner)| (wing(king, partner), partner)) {
            Some((wing, _)) if army.castling_targets[wing as usize].is_none() => {
                return Err(Flaw::CastlingOffBoard(wing));
            }
            Some((wing, partner)) if castlers.partners[wing as usize].is_none() => {
                (castlers.king, castlers.partners[wing as usize]) = (king, Some(partner));
            }
            _ if rules.start().is_none() => {}
            _ => {
                return Err(Flaw::CastlingRight(
                    color.pick(letter, letter.to_ascii_lowercase()).into(),
                ));
            }
        }
    }
    Ok(castlers)
}

/// The units that castle from the start, unless any others may as well.
#[inline]
fn home<G: BoardSize>(rules: &RulesOn<G>, color: Color) -> Castlers<G> {
    let start = rules.start().filter(|_| !rules.settings.chess960);
    start.map(|start| start.castlers[color]).unwrap_or_default()
}

/// The letters for one side's rights: `KQ` for the units of the start, and otherwise their files.
#[inline]
pub(crate) fn write_castling<G: BoardSize>(
    rules: &RulesOn<G>,
    board: &Board<G>,
    color: Color,
) -> [u8; 3] {
    let (castlers, home) = (board.castlers[color], home(rules, color));
    let Some(king) = castlers.king else { return [0; 3] };
    let file = |square: Square<G>| b'A' + square.file().index() as u8;
    let is_at_home =
        home.king == Some(king) && castlers.squares().without(home.squares()).is_empty();
    let [short, long] = castlers.partners;
    let letters = if is_at_home {
        [None, short.and(Some(b'K')), long.and(Some(b'Q'))]
    } else {
        let army = &rules.tables().armies[color];
        let kings = board.units.of(color, army.castling_king) & army.castling_rank;
        [kings.several().then(|| file(king)), short.map(file), long.map(file)]
    };
    let mut letters = letters.into_iter().flatten();
    [(); 3].map(|()| letters.next().unwrap_or(0))
}

/// The double step that one group of the en passant field stands for: the squares that it skipped,
/// and where it ended. The group has that square too, unless it is the nearest Pawn beyond.
fn read_double_step<G: BoardSize>(
    game: &Tables<G>,
    board: &Board<G>,
    group: Bitboard<G>,
) -> Option<(Bitboard<G>, Square<G>)> {
    let (color, army) = (board.last_mover(), &game.armies[board.last_mover()]);
    let could_skip = |&victim: &Square<G>| {
        let kinds = army.steppers.filter(|&slot| board.units.kinds[slot].contains(victim));
        kinds.filter_map(|slot| army.kinds[slot].initial.as_ref()).any(|initial| {
            let mut origins =
                game.board.into_iter().filter(|&from| initial.pattern(from).quiet.contains(victim));
            origins.any(|from| group.without(attacks::between(from, victim) | victim).is_empty())
        })
    };
    let steppers = board.units.of(color, army.steppers);
    // Fairy-Stockfish names a stepper alone if it skipped no square.
    let may_be_alone =
        |&victim: &Square<G>| board.moves_made == 0 && !is_orthodox_pawn(game, board, victim);
    let named = (steppers & group)
        .into_iter()
        .find(could_skip)
        .filter(|at| group.several() || may_be_alone(at));
    let first = group.first()?;
    let on_file = steppers.without(group) & first.file();
    let ahead = core::iter::successors(Some(first), |at| at.step(Step::FORWARD.for_side(color)));
    let unnamed =
        || ahead.filter(|&at| on_file.contains(at)).chain(steppers.without(group)).find(could_skip);
    named.or_else(unnamed).map(|victim| (group.without(victim), victim))
}

fn is_orthodox_pawn<G: BoardSize>(game: &Tables<G>, board: &Board<G>, square: Square<G>) -> bool {
    let kinds = game.definition.kinds();
    board.units.kinds_at(square, kinds.len()).any(|slot| kinds[slot].is_orthodox_pawn())
}

pub(crate) fn read_en_passant<G: BoardSize>(
    game: &Tables<G>,
    board: &Board<G>,
    field: SquareGroups<G>,
) -> Result<DoubleSteps<G>, PositionError<Position<G>>> {
    let region = game.armies[!board.last_mover()].en_passant_region;
    field.groups().try_fold(DoubleSteps::NONE, |steps, group| {
        let unfounded = PositionError::EnPassantWithoutPawn(group.first().unwrap_or(Square::A1));
        let (skipped, victim) = read_double_step(game, board, group).ok_or(unfounded)?;
        // Within a series, the mover's other units may since have come behind.
        match (skipped & board.units.occupied()).first().filter(|_| board.moves_made == 0) {
            Some(square) => Err(PositionError::EnPassantOccupied(square)),
            None => Ok(steps.with(skipped & region, victim)),
        }
    })
}

#[inline(never)]
pub(crate) fn write_en_passant<G: BoardSize>(
    game: &Tables<G>,
    board: &Board<G>,
) -> SquareGroups<G> {
    let pairs = board.double_steps.iter();
    let victims: Bitboard<G> = pairs.clone().map(|pair| pair.1).collect();
    let group = |victim: Square<G>| {
        let skipped: Bitboard<G> =
            pairs.clone().filter(|pair| pair.1 == victim).map(|pair| pair.0).collect();
        let is_pawn = is_orthodox_pawn(game, board, victim);
        let is_implied =
            is_pawn && read_double_step(game, board, skipped) == Some((skipped, victim));
        skipped | Bitboard::from(victim).only_if(!is_implied)
    };
    SquareGroups::new(victims.into_iter().map(group).collect::<Vec<_>>()).unwrap_or_default()
}
