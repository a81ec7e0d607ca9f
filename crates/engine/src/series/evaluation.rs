//! What a position is worth to the player of a series, mates aside.

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Color, OrthodoxMoves, Role, Size, UnitKind, attacks};

type Bitboard = board_core::Bitboard<Size<8>>;
type Square = board_core::Square<Size<8>>;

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

/// What exposes a King to mate: each enemy Queen and Rook, and each move, up to two, that an enemy
/// Pawn has for a mate after promoting.
const EXPOSURE_TO_QUEEN: i32 = 400;
const EXPOSURE_TO_ROOK: i32 = 200;
const EXPOSURE_TO_RUNNER: i32 = 250;
/// In a helpmate also each of its own units within two steps, which can block it, and each step
/// from the edge, which brings it nearer to the enemy's.
const EXPOSURE_TO_BLOCKER: i32 = 100;
const EXPOSURE_IN_CENTRE: i32 = 150;
/// For ending a series in check, which leaves the opponent little choice of the next move.
const FORCED_MOVE: i32 = 150;

/// What a player is after.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// Material alone, which is how a score is given.
    Level,
    /// A mate in its next series.
    Bold,
    /// No mate in the opponent's, nor in the one after.
    Careful,
    /// No mate in the opponent's, at any price.
    Desperate,
}

impl Aim {
    /// In Progressive Orthodox series 8 nearly always mates. So its player has only to last until
    /// then, and the other has to mate first.
    pub(super) fn of<V: OrthodoxMoves>(start: &V) -> Self {
        match start.series_number() {
            _ if !V::SIDES_ALTERNATE => Self::Level,
            Some(1 | 3 | 5) => Self::Bold,
            _ => Self::Careful,
        }
    }
}

/// Values positions for the player of one series.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    player: Color,
    /// About how many moves each colour has in the series that follow.
    moves: i32,
}

impl Evaluation {
    pub(super) fn new<V: OrthodoxMoves>(start: &V) -> Self {
        let plies = start.series_number().unwrap_or(1);
        let own_moves = if V::SIDES_ALTERNATE { plies / 2 } else { plies };
        Self { player: start.player(), moves: own_moves as i32 + 1 }
    }

    /// In centipawns. While the series `goes_on`, the best capture in hand counts as nearly made.
    pub(super) fn of(self, position: &impl OrthodoxMoves, goes_on: bool) -> i32 {
        dispatch(Evaluate { evaluation: self, position, goes_on })
    }

    /// What a position is worth to a player who has this aim.
    pub(super) fn rate<V: OrthodoxMoves>(self, position: &V, goes_on: bool, aim: Aim) -> i32 {
        let rate = |position: &V| {
            let value = self.of(position, goes_on);
            match aim {
                Aim::Level => value,
                Aim::Bold => value + 2 * self.exposure(position, !self.player),
                Aim::Careful => value - self.exposure(position, self.player),
                Aim::Desperate => {
                    value - material(position, self.player) - self.exposure(position, self.player)
                }
            }
        };
        if V::SIDES_ALTERNATE && !goes_on && position.is_check() {
            let replies = position.legal_moves();
            replies.iter().map(|mv| rate(&mv.play()) + FORCED_MOVE).min().unwrap_or(0)
        } else {
            rate(position)
        }
    }

    /// How easily the King of this colour can be mated.
    fn exposure<V: OrthodoxMoves>(self, position: &V, color: Color) -> i32 {
        let enemies = |role: Role| position.squares_of(role.of(!color));
        let spare = |pawn| (self.moves + 1 - steps_to_promote(pawn, !color)).clamp(0, 2);
        let mut exposure = EXPOSURE_TO_QUEEN * enemies(Role::Queen).len() as i32
            + EXPOSURE_TO_ROOK * enemies(Role::Rook).len() as i32
            + EXPOSURE_TO_RUNNER * enemies(Role::Pawn).into_iter().map(spare).sum::<i32>();
        if V::SIDES_ALTERNATE
            && let Some(king) = position.squares_of(Role::King.of(color)).first()
        {
            let near: Bitboard = attacks::king(king).into_iter().map(attacks::king).collect();
            let inset = |index: usize| index.min(7 - index) as i32;
            exposure += EXPOSURE_TO_BLOCKER * (near & position.occupied_by(color)).len() as i32
                + EXPOSURE_IN_CENTRE * inset(king.file().index()).min(inset(king.rank().index()));
        }
        exposure
    }

    /// What one colour's units are worth, and the squares that they attack.
    #[inline(always)]
    fn army(self, cpu: impl Cpu, position: &impl OrthodoxMoves, color: Color) -> (i32, Bitboard) {
        let (own, occupied) = (position.occupied_by(color), position.occupied());
        let pawns = position.squares_of(Role::Pawn.of(color));
        let mut attacked = attacks::pawns(color, pawns);
        let mut worth = 0;
        for pawn in pawns {
            let steps = steps_to_promote(pawn, color);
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

impl<V: OrthodoxMoves> Job for Evaluate<'_, V> {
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
fn around_king(position: &impl OrthodoxMoves, color: Color) -> Bitboard {
    position.squares_of(Role::King.of(color)).first().map_or(Bitboard::EMPTY, attacks::king)
}

#[inline(always)]
fn steps_to_promote(pawn: Square, color: Color) -> i32 {
    (7 - pawn.rank().for_side(color).index() as i32).min(5)
}

fn material(position: &impl OrthodoxMoves, color: Color) -> i32 {
    let worth =
        |(role, value): (Role, i32)| value * position.squares_of(role.of(color)).len() as i32;
    OFFICERS.into_iter().chain([(Role::Pawn, PAWN)]).map(worth).sum()
}
