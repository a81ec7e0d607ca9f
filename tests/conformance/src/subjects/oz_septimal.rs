//! Wizard of Oz Septimal Chess under test.

use oz_septimal::{Legal, Position, Rules, Setup};

use super::{Subject, coordinates};
use crate::Fault;
use crate::diagram::{Diagram, Field, Spot, name_of};
use crate::sampling::Dice;

const SIZE: usize = 7;

impl Subject for Position {
    type Model = crate::models::Oz;

    /// A Road anywhere, in a chain or scattered, with units on about half of it.
    fn base(rules: Rules, dice: &mut Dice) -> Setup {
        loop {
            let mut diagram = Diagram::empty(SIZE);
            let mut spot = (dice.below(SIZE), dice.below(SIZE));
            let road = [(); 3].map(|()| {
                let reach = if dice.one_in(4) { SIZE } else { 1 };
                let mut near = |at: usize| (at + SIZE - reach + dice.below(2 * reach + 1)) % SIZE;
                spot = (near(spot.0), near(spot.1));
                spot
            });
            for spot in road {
                if dice.one_in(2) {
                    diagram.units_at(spot).push(dice.pick(b"KRBNPkrbnp").into());
                }
            }
            diagram.set(Field::Side, dice.pick(&["w", "b"]));
            diagram.set(Field::Third, &road.map(name_of).join(","));
            diagram.set(Field::Fourth, dice.pick(&["-", "-", "-", "w", "b", "wb"]));
            if let Ok(setup) = Setup::from_fen(rules, &diagram.to_string()) {
                return setup;
            }
        }
    }

    /// With the Road moved out from under the units, they move as in `progressive`.
    fn check_across(&self) -> Result<bool, Fault> {
        let mut diagram = Diagram::of(&self.fen());
        let vacant = diagram.squares().filter(|(_, units)| units.is_empty());
        let road: Vec<_> = vacant.take(3).map(|(spot, _)| name_of(spot)).collect();
        if self.occupied().into_iter().any(|square| self.road().contains(square)) {
            diagram.set(Field::Third, &road.join(","));
        }
        let oz = Position::from_fen(Rules::default(), &diagram.to_string());
        let (oz, chess) = match (oz, on_chess_board(&diagram)) {
            (Ok(oz), Ok(chess)) => (oz, chess),
            (Err(_), Err(_)) => return Ok(false),
            _ => return Err(Fault::new("with an empty Road, only one of Oz and chess accepts it")),
        };
        let mut unit_moves = coordinates(&oz);
        unit_moves.retain(|mv| !mv.starts_with('Y'));
        Fault::unless_equal("check with an empty Road", oz.is_check(), chess.is_check())?;
        Fault::unless_same_moves(&unit_moves, &septimal_moves(&chess), "plain chess")?;
        Ok(true)
    }

    fn means(mv: Legal<'_>) -> Option<String> {
        let tornado = mv.position().tornadoes_for(mv).ok()?.first()?;
        Some(format!("by way of the Tornado on {tornado}"))
    }

    fn has_road_unit(&self) -> bool {
        self.occupied_by(self.side()).into_iter().any(|square| self.road().contains(square))
    }
}

/// How many ranks up the 8×8 board the 7×7 one lies. The mover's last ranks coincide, so that its
/// Pawns promote in the right place and none has a double step.
fn lift(is_white_to_move: bool) -> usize {
    usize::from(is_white_to_move)
}

fn on_chess_board(diagram: &Diagram) -> Result<progressive::Position, progressive::PositionError> {
    let mut larger = Diagram::empty(SIZE + 1);
    for ((file, rank), units) in diagram.squares() {
        larger.units_at((file, rank + lift(diagram.is_white_to_move()))).push_str(units);
    }
    larger.set(Field::Side, if diagram.is_white_to_move() { "w" } else { "b" });
    progressive::Position::from_fen(Default::default(), &larger.to_string())
}

/// The moves that stay on the 7×7 board and make no Queen, in that board's coordinates.
fn septimal_moves(chess: &progressive::Position) -> Vec<String> {
    let lowered = |square: progressive::Square| -> Option<Spot> {
        let rank = square.rank().index().checked_sub(lift(chess.side().pick(true, false)))?;
        Some((square.file().index(), rank)).filter(|&(file, rank)| file < SIZE && rank < SIZE)
    };
    let mut moves: Vec<_> = (chess.legal_moves().iter())
        .filter_map(|mv| {
            let squares = name_of(lowered(mv.origin())?) + &name_of(lowered(mv.target())?);
            Some(squares + &mv.uci()[4..]).filter(|uci| !uci.ends_with('q'))
        })
        .collect();
    moves.sort_unstable();
    moves
}
