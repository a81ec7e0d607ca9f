//! Laws of the random move.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{Violation, require};
use crate::cpu::Portable;
use crate::{Key, Move, MoveSet, Sink, Variant};

/// The candidates that pass [`Variant::is_legal_candidate`] are the listed moves, each once, and a
/// few draws of [`Variant::random_move`] are [uniform](random_move_is_uniform) among them.
///
/// # Errors
///
/// If the law is broken.
pub fn random_move_matches_list<V: Variant>(position: &V) -> Result<(), Violation> {
    let mut candidates = Candidates(Vec::new());
    let _ = position.generate(Portable, &mut candidates);
    let Candidates(mut passed) = candidates;
    passed.retain(|&mv| position.is_legal_candidate(Portable, mv));
    let moves = position.legal_moves();
    let agree = passed.len() == moves.len() && moves.iter().all(|mv| passed.contains(&*mv));
    require!(agree, at position, "the candidates that pass are {passed:?}");
    random_move_is_uniform(position, 4)
}

/// [`Variant::random_move`] gives only listed moves, and each as often as any other.
///
/// It draws about `each` times for every move, and applies Pearson's χ² test, with a bound that
/// chance passes less than once in 10¹⁰ times. More draws find a smaller bias.
///
/// # Errors
///
/// If the law is broken.
pub fn random_move_is_uniform<V: Variant>(position: &V, each: usize) -> Result<(), Violation> {
    const SEED: Key = Key::feature("draws");
    let moves = position.legal_moves();
    let (mut counts, draws) = (vec![0_u128; moves.len()], 100 + each * moves.len());
    for draw in 0..draws as u64 {
        let drawn = position.random_move(SEED.with_value(draw).to_bits());
        match moves.iter().position(|mv| Some(mv) == drawn) {
            Some(index) => counts[index] += 1,
            None => {
                require!(drawn.is_none() && moves.is_empty(), at position, "a draw gives {drawn:?}");
            }
        }
    }
    let (cells, draws) = (moves.len() as u128, draws as u128);
    let squares: u128 = counts.iter().map(|count| count * count).sum();
    let chi_squared = (cells * squares / draws).saturating_sub(draws);
    let bound = cells + 12 * cells.isqrt() + 60;
    require!(chi_squared <= bound, at position, "the moves are drawn {counts:?} times");
    Ok(())
}

struct Candidates<V>(Vec<Move<V>>);

impl<V: Variant> Sink<V> for Candidates<V> {
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        self.0.extend(moves.moves());
        ControlFlow::Continue(())
    }

    fn takes_candidates(&self) -> bool {
        true
    }
}
