//! The positions with the most moves: finding them, and holding the move list to them.

use board_core::{Bitboard, Color, Setup, UnitKind};

use super::comparison::{self, Sequels};
use super::random::check_laws;
use super::vectors::{Counts, count_lines, require_known};
use super::{DataFile, data_file};
use crate::family::Scope;
use crate::sampling::Dice;
use crate::subjects::Subject;
use crate::{Failure, Fault};

const RECORDS: DataFile = data_file!("vectors/most-moves.tsv");

pub(super) fn run<V: Subject>(scope: Scope<V>) -> Result<u64, Failure> {
    count_lines(RECORDS, |line| {
        let Counts { variant, fen, by_depth } = Counts::read(line)?;
        let variant = variant.unwrap_or_default();
        let Some(rules) = scope.claim(variant) else {
            return require_known(variant).map(|_| false);
        };
        check::<V>(rules, fen, by_depth[0].1).map(|()| true).map_err(|fault| fault.at(rules, fen))
    })
}

fn check<V: Subject>(rules: V::Rules, fen: &str, moves: u64) -> Result<(), Fault> {
    let position = V::from_fen(rules, fen).map_err(Fault::new)?;
    Fault::unless_equal("the number of moves", position.legal_moves().len() as u64, moves)?;
    comparison::check(&position, Sequels::All)?;
    position.check_across()?;
    check_laws(&position)
}

/// Steps in one descent from hot to cold.
const DESCENT: u64 = 100_000;

/// Simulated annealing over all that validation accepts, from a new set-up for each descent.
pub(crate) fn search<V: Subject>(rules: V::Rules, steps: u64, seed: u64) -> V {
    let mut dice = Dice::seeded((seed, rules.to_string()));
    let mut best = V::start(rules);
    let (mut current, mut moves, mut most) = (best, 0, best.count_moves());
    for step in 0..steps {
        if step % DESCENT == 0 {
            (current, moves) = (dice.set_up(rules)[0], 0);
        }
        let Ok(next) = neighbour(&current, &mut dice).build() else { continue };
        let temperature = most as f64 / 150.0 * (1.0 - (step % DESCENT) as f64 / DESCENT as f64);
        let bearable_loss =
            -temperature * ((dice.below(1 << 20) + 1) as f64 / f64::from(1 << 20)).ln();
        let count = next.count_moves();
        if count as f64 + bearable_loss >= moves as f64 {
            (current, moves) = (next, count);
        }
        if moves > most {
            (best, most) = (current, moves);
        }
    }
    best
}

/// The position with a unit added, removed, moved or exchanged, or with a whole crowd moved.
fn neighbour<V: Subject>(position: &V, dice: &mut Dice) -> Setup<V> {
    let mut units: Vec<_> = position.pieces().collect();
    let chosen = dice.below(units.len());
    let squares = if dice.one_in(4) { position.occupied() } else { Bitboard::FULL };
    let square = squares.into_iter().nth(dice.below(squares.len())).unwrap_or(units[chosen].0);
    let color = if dice.one_in(4) { dice.pick(&Color::ALL) } else { position.side() };
    let piece = dice.pick(V::Role::ALL).of(color);
    match dice.below(8) {
        0 => drop(units.swap_remove(chosen)),
        1 | 2 => units.push((square, piece)),
        3 | 4 => units[chosen].1 = piece,
        5 | 6 => units[chosen].0 = square,
        _ => {
            let origin = units[chosen].0;
            units.iter_mut().filter(|unit| unit.0 == origin).for_each(|unit| unit.0 = square);
        }
    }
    // Castling rights would tie the King and the corners down for good.
    let state = if dice.one_in(1000) { V::State::default() } else { position.state() };
    let empty = Setup::new(position.rules()).with_side(position.side()).with_state(state);
    units.into_iter().fold(empty, |setup, (square, piece)| setup.with_piece(square, piece))
}
