//! What the games on the 8×8 board share: castling, en passant, and being chess.

use board_core::{Color, File, Rank, Size, Square, UnitKind, Variant};

use super::coordinates;
use crate::Fault;
use crate::diagram::{Diagram, Field, name_of};
use crate::models::{Model, Orthodox};
use crate::sampling::Dice;

/// A base that often has castling rights, and a double step just made or about to be.
pub(super) fn base<V: Variant<Size = Size<8>, Rules: Copy>>(
    rules: V::Rules,
    dice: &mut Dice,
) -> Diagram {
    let start = V::start(rules);
    let side = dice.pick(&Color::ALL);
    let mut diagram = Diagram::empty(8);
    diagram.set(Field::Side, side.pick("w", "b"));

    let mut castling = String::new();
    for color in Color::ALL {
        if dice.one_in(3) {
            castling += &add_castling(&mut diagram, &start, color, dice);
        }
    }
    diagram.set(Field::Third, &castling);
    if dice.one_in(2) {
        add_double_step(&mut diagram, side, castling.is_empty(), dice);
    }
    diagram
}

/// Adds a unit on the rank that `seen_by` counts as its `nth`.
pub(super) fn put(
    diagram: &mut Diagram,
    color: Color,
    letter: char,
    file: usize,
    (seen_by, nth): (Color, usize),
) {
    let spot = (file, seen_by.pick(nth - 1, 8 - nth));
    diagram.units_at(spot).push(spell(color, letter));
}

pub(super) fn spell(color: Color, letter: char) -> char {
    color.pick(letter.to_ascii_uppercase(), letter.to_ascii_lowercase())
}

fn add_castling<V: Variant<Rules: Copy>>(
    diagram: &mut Diagram,
    start: &V,
    color: Color,
    dice: &mut Dice,
) -> String {
    let corner = File::all().next().map(|file| Square::new(file, Rank::FIRST.for_side(color)));
    let officer =
        corner.and_then(|corner| start.pieces_at(corner).next()).expect("a full back rank");
    put(diagram, color, 'K', 4, (color, 1));
    let mut rights = String::new();
    for (file, wing) in [(7, 'K'), (0, 'Q')] {
        put(diagram, color, officer.role().letter(), file, (color, 1));
        if !dice.one_in(4) {
            rights.push(spell(color, wing));
        }
    }
    rights
}

fn add_double_step(diagram: &mut Diagram, side: Color, has_no_kings: bool, dice: &mut Dice) {
    let (file, is_made) = (dice.below(8), !dice.one_in(3));
    let stepper = if is_made { !side } else { side };
    put(diagram, stepper, 'P', file, (stepper, if is_made { 4 } else { 2 }));
    if is_made {
        diagram.set(Field::Fourth, &name_of((file, stepper.pick(2, 5))));
    }
    for beside in (0..8).filter(|other: &usize| other.abs_diff(file) == 1) {
        if !dice.one_in(3) {
            put(diagram, !stepper, 'P', beside, (stepper, 4));
        }
    }
    // Near the Pawns, the captor's King is the more likely to be checked or uncovered.
    if has_no_kings && dice.one_in(2) {
        put(diagram, !stepper, 'K', dice.below(8), (stepper, dice.pick(&[3, 4, 4, 5, 5])));
    }
}

/// Two crates that both play orthodox chess agree on check, the moves, their SAN and each next FEN.
pub(super) fn check_same_game<A: Variant, B: Variant>(
    position: &A,
    rules: B::Rules,
) -> Result<(), Fault> {
    let other = B::from_fen(rules.clone(), &position.fen())
        .map_err(|error| Fault::new(format_args!("{rules} refuses the position: {error}")))?;
    Fault::unless_equal("the FEN", position.fen(), other.fen())?;
    Fault::unless_equal("check", position.is_check(), other.is_check())?;
    Fault::unless_same_moves(&coordinates(position), &coordinates(&other), &rules.to_string())?;
    position.legal_moves().iter().try_for_each(|mv| {
        let twin = other.parse_move(&mv.uci()).map_err(|error| Fault::new(error).by(mv.uci()))?;
        Fault::unless_equal("the SAN", mv.san(), twin.san())
            .and(Fault::unless_equal("the next FEN", mv.play().fen(), twin.play().fen()))
            .map_err(|fault| fault.by(mv.uci()))
    })
}

/// Whether a game of chess might reach the position, as programs for chess assume: its officers
/// need no more promotions than there are Pawns missing, and one move can have given its checks.
pub(super) fn is_plausible(position: &impl Variant) -> bool {
    let fen = position.fen();
    let board = fen.split(' ').next().unwrap_or_default();
    let has_enough_pawns = |color| {
        let count = |letter| board.matches(spell(color, letter)).count();
        let promoted = [('Q', 1), ('R', 2), ('B', 2), ('N', 2)]
            .map(|(letter, at_start)| count(letter).saturating_sub(at_start));
        count('P') + promoted.iter().sum::<usize>() <= 8
    };
    Color::ALL.into_iter().all(has_enough_pawns) && Orthodox::read("progressive", &fen).is_ok()
}
