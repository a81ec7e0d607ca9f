//! What a position is worth to the player of a series, mates aside.

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Color, Role, UnitKind, attacks};
use progressive::Bitboard;

use crate::series::game::Solvable;

const OFFICERS: [(Role, i32); 4] =
    [(Role::Queen, 1000), (Role::Rook, 500), (Role::Bishop, 330), (Role::Knight, 300)];
const PAWN: i32 = 100;
/// For each move that a Pawn could promote with to spare, in its owner's next series.
const RUNNER: i32 = 60;
const MOST_TO_SPARE: i32 = 4;
/// For each square that an officer attacks.
const MOBILITY: i32 = 2;
/// For each attacked square beside the enemy King.
const PRESSURE: i32 = 10;
/// For each square that the player's King can step to, where the opponent cannot move it.
const FLIGHT: i32 = 25;

/// Values positions for the player of one series.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    player: Color,
    /// About how many moves each colour has in the series that follow.
    moves: i32,
}

impl Evaluation {
    pub(super) fn new<V: Solvable>(start: &V) -> Self {
        let plies = start.series_number().unwrap_or(1);
        let own_moves = if V::SIDES_ALTERNATE { plies / 2 } else { plies };
        Self { player: start.player(), moves: own_moves as i32 + 1 }
    }

    /// In centipawns. While the series `goes_on`, the best capture in hand counts as nearly made.
    pub(super) fn of(self, position: &impl Solvable, goes_on: bool) -> i32 {
        dispatch(Evaluate { evaluation: self, position, goes_on })
    }

    /// What one colour's units are worth, and the squares that they attack.
    #[inline(always)]
    fn army(self, cpu: impl Cpu, position: &impl Solvable, color: Color) -> (i32, Bitboard) {
        let (own, occupied) = (position.occupied_by(color), position.occupied());
        let pawns = position.squares_of(Role::Pawn.of(color));
        let mut attacked = attacks::pawns(color, pawns);
        let mut worth = 0;
        for pawn in pawns {
            let steps = (7 - pawn.rank().for_side(color).index() as i32).min(5);
            worth += PAWN + RUNNER * (self.moves - steps).clamp(0, MOST_TO_SPARE);
        }
        for (role, value) in OFFICERS {
            for from in position.squares_of(role.of(color)) {
                let targets = match role {
                    Role::Knight => attacks::knight(from),
                    Role::Bishop => cpu.bishop(from, occupied),
                    Role::Rook => cpu.rook(from, occupied),
                    _ => cpu.bishop(from, occupied) | cpu.rook(from, occupied),
                };
                worth += value + MOBILITY * targets.without(own).len() as i32;
                attacked |= targets;
            }
        }
        worth += PRESSURE * (attacked & around_king(position, !color)).len() as i32;
        (worth, attacked)
    }
}

struct Evaluate<'a, V> {
    evaluation: Evaluation,
    position: &'a V,
    goes_on: bool,
}

impl<V: Solvable> Job for Evaluate<'_, V> {
    type Output = i32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i32 {
        let Self { evaluation, position, goes_on } = self;
        let player = evaluation.player;
        let (ours, we_attack) = evaluation.army(cpu, position, player);
        let (theirs, they_attack) = evaluation.army(cpu, position, !player);
        let mut in_hand = 0;
        if goes_on && position.side() == player {
            let prey = we_attack | around_king(position, player).without(they_attack);
            let mut values = OFFICERS.into_iter().chain([(Role::Pawn, PAWN)]);
            let best =
                values.find(|(role, _)| (position.squares_of(role.of(!player)) & prey).any());
            in_hand = best.map_or(0, |(_, value)| value * 7 / 8);
        }
        let mut freedom = 0;
        if !V::SIDES_ALTERNATE {
            let flights =
                around_king(position, player).without(they_attack | position.occupied_by(player));
            freedom = FLIGHT * flights.len() as i32;
        }
        ours - theirs + in_hand + freedom
    }
}

#[inline(always)]
fn around_king(position: &impl Solvable, color: Color) -> Bitboard {
    position.squares_of(Role::King.of(color)).first().map_or(Bitboard::EMPTY, attacks::king)
}
