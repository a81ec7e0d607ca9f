//! A crate's validation against its model's, on FENs that may or may not be positions.

use board_core::UnitKind;

use crate::Fault;
use crate::diagram::{Diagram, Field, name_of};
use crate::sampling::Dice;
use crate::subjects::Subject;

/// The fields that are swapped for another position's.
const FIELDS: [Field; 7] = {
    use Field::*;
    [Third, Third, Fourth, MoveNumber, Seventh, Seventh, Eighth]
};

/// Both refuse the FEN, or both accept it and write it back alike.
pub(super) fn check<V: Subject>(rules: V::Rules, fen: &str) -> Result<(), Fault> {
    match (V::from_fen(rules, fen), V::judge_fen(rules, fen)) {
        (Ok(position), Ok(written)) => Fault::unless_equal("the FEN", position.fen(), written),
        (Ok(_), Err(why)) => Err(Fault::new(format_args!("only the model refuses it: {why}"))),
        (Err(why), Ok(_)) => Err(Fault::new(format_args!("only the crate refuses it: {why}"))),
        (Err(_), Err(_)) => Ok(()),
    }
}

/// The position's FEN with one change, of a kind that validation has a rule about.
pub(super) fn damage<V: Subject>(position: &V, dice: &mut Dice) -> String {
    let mut diagram = Diagram::of(&position.fen());
    let held: Vec<_> = diagram.squares().filter(|it| !it.1.is_empty()).map(|it| it.0).collect();
    let (held, anywhere) =
        (dice.pick(&held), (dice.below(diagram.size()), dice.below(diagram.size())));
    let in_play: Vec<_> = position.pieces().map(|(_, piece)| piece.role()).collect();
    let kinds = if dice.one_in(4) { V::Role::ALL } else { &in_play };
    let letter = dice.pick(kinds).of(dice.pick(&board_core::Color::ALL)).letter();
    match dice.below(8) {
        0 => diagram.set(Field::Side, if diagram.is_white_to_move() { "b" } else { "w" }),
        1 => diagram.units_at(anywhere).push(letter),
        2 => diagram.units_at(held).insert(0, letter),
        3 => *diagram.units_at(held) = letter.into(),
        4 => drop(diagram.units_at(held).pop()),
        5 => {
            let behind =
                if diagram.is_white_to_move() { held.1 + 1 } else { held.1.saturating_sub(1) };
            diagram.set(Field::Fourth, &name_of((held.0, behind)));
        }
        6 => diagram = diagram.with_six_fields(),
        _ => {
            let other = Diagram::of(&dice.set_up::<V>(position.rules())[0].fen());
            let field = dice.pick(&FIELDS);
            other.get(field).into_iter().for_each(|text| diagram.set(field, text));
        }
    }
    diagram.to_string()
}
