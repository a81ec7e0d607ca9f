//! What a position is worth to the player of a series, mates aside.

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Color, Role, UnitKind, attacks};
use progressive::{Bitboard, Position};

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

/// Values positions for the player of one series.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    player: Color,
    /// About how many moves each colour has in the series that follow.
    moves: i32,
}

impl Evaluation {
    pub(super) fn new(start: &Position) -> Self {
        let series = start.series();
        Self { player: series.player(), moves: (series.number() / 2 + 1) as i32 }
    }

    /// In centipawns. While the series `goes_on`, the best capture in hand counts as nearly made.
    pub(super) fn of(self, position: &Position, goes_on: bool) -> i32 {
        dispatch(Evaluate { evaluation: self, position, goes_on })
    }

    /// What one colour's units are worth, and the squares that they attack.
    #[inline(always)]
    fn army(self, cpu: impl Cpu, position: &Position, color: Color) -> (i32, Bitboard) {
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
        worth += PRESSURE * (attacked & attacks::king(position.king(!color))).len() as i32;
        (worth, attacked)
    }
}

struct Evaluate<'a> {
    evaluation: Evaluation,
    position: &'a Position,
    goes_on: bool,
}

impl Job for Evaluate<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i32 {
        let Self { evaluation, position, goes_on } = self;
        let player = evaluation.player;
        let (ours, we_attack) = evaluation.army(cpu, position, player);
        let (theirs, they_attack) = evaluation.army(cpu, position, !player);
        let mut in_hand = 0;
        if goes_on && position.side() == player {
            let prey = we_attack | attacks::king(position.king(player)).without(they_attack);
            let mut values = OFFICERS.into_iter().chain([(Role::Pawn, PAWN)]);
            let best =
                values.find(|(role, _)| (position.squares_of(role.of(!player)) & prey).any());
            in_hand = best.map_or(0, |(_, value)| value * 7 / 8);
        }
        ours - theirs + in_hand
    }
}
