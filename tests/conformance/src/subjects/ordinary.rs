//! Scottish and Italian Progressive Chess under test.

use progressive::ordinary::{Color, Counters, MoveKind, Position, Rules, Setup, Variant};

use super::{Subject, orthodox};
use crate::Fault;
use crate::diagram::{Diagram, Field, name_of};
use crate::sampling::Dice;

impl Subject for Position {
    type Model = crate::models::Ordinary;

    /// A series' first move, its last or one between, often with several double steps made.
    fn base(rules: Rules, dice: &mut Dice) -> Setup {
        let mut diagram = orthodox::base::<Self>(rules, dice);
        let side = if diagram.is_white_to_move() { Color::White } else { Color::Black };
        let series = dice.pick(&[2, 2, 4, 4, 6, 12, Counters::LIMIT]) - side.pick(1, 0);
        let made = dice.pick(&[0, 0, 0, series / 2, series - 1]);
        let stepper = if made == 0 { !side } else { side };
        let given = diagram.get(Field::Fourth).filter(|&square| square != "-" && made == 0);
        let mut skipped: Vec<_> = given.map(String::from).into_iter().collect();
        for file in 0..8 {
            let square = name_of((file, stepper.pick(2, 5)));
            if dice.one_in(5) && !skipped.contains(&square) {
                orthodox::put(&mut diagram, stepper, 'P', file, (stepper, 4));
                skipped.push(square);
            } else if dice.one_in(5) {
                orthodox::put(&mut diagram, !stepper, 'P', file, (stepper, 4));
            }
        }
        diagram.set(Field::Fourth, &skipped.join(","));
        diagram.set(Field::Clock, &dice.pick(&[0, 0, 9, 10, Counters::LIMIT]).to_string());
        diagram.set(Field::MoveNumber, &series.to_string());
        diagram.set(Field::Seventh, &made.to_string());
        diagram.setup(rules)
    }

    /// But for en passant, the moves are the orthodox ones, less any checks that S4 bars.
    fn check_across(&self) -> Result<bool, Fault> {
        let mut diagram = Diagram::of(&self.fen()).with_six_fields();
        diagram.set(Field::Fourth, "-");
        let chess: progressive::Position = diagram.to_string().parse().map_err(Fault::new)?;
        let may_check = self.rules() == Rules::SCOTTISH || self.plies_left() == 1;
        let (mut theirs, mut ours) = (chess.legal_moves(), self.legal_moves());
        theirs.retain(|mv| may_check || !mv.play().is_check());
        ours.retain(|mv| mv.kind() != MoveKind::EnPassant);
        let mut names = [
            ours.iter().map(|mv| mv.uci()).collect::<Vec<_>>(),
            theirs.iter().map(|mv| mv.uci()).collect(),
        ];
        names.iter_mut().for_each(|names| names.sort_unstable());
        Fault::unless_same_moves(&names[0], &names[1], "progressive").map(|()| true)
    }

    /// No series has the same length for both colours.
    fn mirrored_rules(&self) -> Option<Rules> {
        None
    }
}
