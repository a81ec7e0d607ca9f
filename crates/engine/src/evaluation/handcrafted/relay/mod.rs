//! The evaluation of the Relay games: any two armies, their crowds, and the powers that they lend.

mod lending;
mod weights;

use board_core::cpu::Cpu;
use board_core::{Size, Wing};
use relay::{Bitboard, Piece, Position, Role, Square, UnitKind};

use self::lending::Loans;
use self::weights::{
    BISHOP_HINDRANCE, BISHOP_PAIR, CASTLING, CROWDS, KING, PAWN, PAWNS, TEMPO, THREATS, kind,
};
use super::weight::Weight;
use super::{Handcrafted, verdict};

type Camp = super::camp::Camp<Size<8>>;

/// The worth of two orthodox armies' officers. Betza made the other armies to match.
const FULL_MATERIAL: i32 = 6400;

impl Handcrafted for Position {
    #[inline(always)]
    fn worth(role: Role) -> i32 {
        kind(role).worth
    }

    fn pass(&self) -> Option<Self> {
        Position::pass(self)
    }

    #[inline(always)]
    fn evaluate_on(&self, cpu: impl Cpu) -> i32 {
        let crowds = self.crowds();
        let camp = |color| Camp::new(self, self.king(color), Role::Bishop.of(color));
        let (mut us, mut them) = (camp(self.side()), camp(!self.side()));
        let (our_posts, mut our_loans) = officers(cpu, self, crowds, &mut us, &them);
        let (their_posts, mut their_loans) = officers(cpu, self, crowds, &mut them, &us);
        our_loans.arm(crowds, &mut us, &them);
        their_loans.arm(crowds, &mut them, &us);

        let ours = our_posts + our_loans.weigh(&us, &them) + features(self, crowds, &us, &them);
        let theirs =
            their_posts + their_loans.weigh(&them, &us) + features(self, crowds, &them, &us);
        verdict(TEMPO + ours - theirs, &us, &them, FULL_MATERIAL)
    }
}

/// Enlists our officers. Returns what they and their posts are worth, and the powers that they lend.
#[inline(always)]
fn officers(
    cpu: impl Cpu,
    position: &Position,
    crowds: Bitboard,
    us: &mut Camp,
    them: &Camp,
) -> (Weight, Loans) {
    let occupied = us.units | them.units;
    let mut loans = Loans::new(position.rules(), crowds);
    let mut total = Weight::default();
    for &role in position.rules().officers() {
        let (kind, squares) = (kind(role), position.squares_of(role.of(us.color)));
        if squares.is_empty() {
            continue;
        }
        let mut guarded = Bitboard::EMPTY;
        for square in squares {
            let reach = attacks_of(cpu, role.of(us.color), square, occupied);
            guarded |= reach;
            total += kind.material + us.enlist(&kind.gait.post, kind.worth, square, reach, them);
        }
        if (squares & crowds).any() {
            // Like officers on one square have one post between them.
            let twins = position.count_of(role.of(us.color)) - squares.len();
            total += kind.material * twins;
            us.material += kind.worth * twins as i32;
        }
        // Every power is its own left-right reflection, so the other colour's is its reverse.
        us.checks |= guarded & attacks_of(cpu, role.of(them.color), them.king, occupied);
        loans.lend(cpu, role, squares, guarded, us, occupied);
    }
    (total, loans)
}

/// What an officer attacks. The orthodox ones use the generator's tables, which are in the cache.
#[inline(always)]
fn attacks_of(cpu: impl Cpu, officer: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match officer.role() {
        Role::Bishop => cpu.bishop(from, occupied),
        Role::Rook => cpu.rook(from, occupied),
        Role::Queen => cpu.bishop(from, occupied) | cpu.rook(from, occupied),
        role => role.attacks(officer.color(), from, occupied),
    }
}

/// All else that counts for us, once both sides' attacks are known.
#[inline(always)]
fn features(position: &Position, crowds: Bitboard, us: &Camp, them: &Camp) -> Weight {
    let bishops = us.bishops;
    let bishop_squares =
        if (bishops & Bitboard::DARK).any() { Bitboard::DARK } else { !Bitboard::DARK };
    let castling = position.state().castling();
    PAWN * position.count_of(Role::Pawn.of(us.color))
        + BISHOP_PAIR * bishops.several()
        + BISHOP_HINDRANCE * (us.pawns & bishop_squares).only_if(bishops.len() == 1).len()
        + CASTLING * Wing::ALL.iter().any(|&wing| castling.has(us.color, wing))
        + PAWNS.weigh(us, them)
        + KING.weigh(us, them)
        + THREATS[usize::from(us.color != position.side())].weigh(us, them)
        + CROWDS.weigh(crowds & us.units, us, them)
}

/// What counts for a side for each of its crowds, which one capture takes whole (R2).
struct Crowds {
    any: Weight,
    with_king: Weight,
    /// It is attacked. A guard is little help, since only one unit can be taken back.
    attacked: Weight,
    attacked_with_heavy_officer: Weight,
}

impl Crowds {
    #[inline(always)]
    fn weigh(&self, crowds: Bitboard, us: &Camp, them: &Camp) -> Weight {
        let attacked = crowds & them.attacks;
        self.any * crowds.len()
            + self.with_king * crowds.contains(us.king)
            + self.attacked * attacked.len()
            + self.attacked_with_heavy_officer * (attacked & us.heavy_officers).len()
    }
}
