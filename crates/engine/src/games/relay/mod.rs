//! The evaluation of the Relay games: any two armies, their crowds, and the powers that they lend.

mod kinds;
mod lending;

use board_core::cpu::Cpu;
use board_core::{Size, Wing};
use bytemuck::{Pod, Zeroable};
use relay::{Bitboard, Captures, Piece, Position, Role, Rules, Square, UnitKind};

use self::kinds::kind;
use self::lending::{Loan, Loans, Reach};
use super::shipped::{Shipped, Taught, shipped};
use crate::handcrafted::{Features, Grid, Handcrafted, ORTHODOX, PLACEMENTS, Weight, w};
use crate::knowledge::Knowledge;

type Army = crate::handcrafted::Army<Size<8>>;

/// What counts besides the orthodox terms. One set serves every rule set and army.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Weights {
    /// By kind.
    material: [Weight; Role::ALL.len()],
    /// By class.
    loans: [Loan; 4],
    /// For each Pawn where square-mates lend, and where guards do.
    borrowing_pawn: [Weight; 2],
    /// For having a right to castle.
    castling: Weight,
    reach: Reach,
    crowds: Crowds,
}

const WEIGHTS: &Weights = &bytemuck::must_cast(include!("relay.weights"));

pub(super) static TAUGHT: Taught<Position> =
    Taught { knowledge: Knowledge::handcrafted, network: |rules| network(*rules) };

/// Chess has a network of its own. So has Zero Relay, whose network is also the better one where
/// only the limits on moves differ. The rest of the family shares the third.
fn network(rules: Rules) -> &'static Shipped<Position> {
    static CHESS: Shipped<Position> = shipped!("chess.nn");
    static ZERO_RELAY: Shipped<Position> = shipped!("zero-relay.nn");
    static FAMILY: Shipped<Position> = shipped!("relay.nn");
    match rules.to_builder().with_captures(Captures::All).with_balance(false).build() {
        Rules::CHESS => &CHESS,
        Rules::PURE => &ZERO_RELAY,
        _ => &FAMILY,
    }
}

impl Handcrafted for Position {
    /// That of two orthodox armies. Betza made the others to match.
    const FULL_MATERIAL: i32 = 6400;

    #[inline(always)]
    fn worth(role: Role) -> i32 {
        kind(role).0
    }

    #[inline(always)]
    fn features(&self, cpu: impl Cpu) -> Features<Size<8>> {
        let crowds = self.crowds();
        let army = |color| {
            let pawns = self.squares_of(Role::Pawn.of(color));
            let bishops = self.squares_of(Role::Bishop.of(color));
            Army::new(self, Grid::whole(), (color, self.king(color)), pawns, bishops)
        };
        let (mut us, mut them) = (army(self.side()), army(!self.side()));
        let (our_placements, mut our_loans) = officers(cpu, self, crowds, &mut us, &them);
        let (their_placements, mut their_loans) = officers(cpu, self, crowds, &mut them, &us);
        our_loans.arm(crowds, &mut us, &them);
        their_loans.arm(crowds, &mut them, &us);

        let ours = our_placements + our_loans.weigh(&us, &them) + terms(self, crowds, &us, &them);
        let theirs =
            their_placements + their_loans.weigh(&them, &us) + terms(self, crowds, &them, &us);
        Features { lead: ORTHODOX.tempo + ours - theirs, us, them }
    }
}

/// Enlists our officers. Returns what they and their placements are worth, and the powers that they lend.
#[inline(always)]
fn officers(
    cpu: impl Cpu,
    position: &Position,
    crowds: Bitboard,
    us: &mut Army,
    them: &Army,
) -> (Weight, Loans) {
    let occupied = us.units | them.units;
    let chips = position.state().mildew().map_or(Bitboard::EMPTY, |mildew| mildew.chips());
    let mut loans = Loans::new(position.rules(), crowds, occupied);
    let mut total = Weight::default();
    for &role in position.rules().officers() {
        let squares = position.squares_of(role.of(us.color));
        if squares.is_empty() {
            continue;
        }
        let (worth, class) = kind(role);
        let (material, class) = (WEIGHTS.material[role.index()], class as usize);
        let (mut guarded, mut borrowers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for square in squares {
            let reach = attacks_of(cpu, role.of(us.color), square, occupied);
            guarded |= reach;
            borrowers |= reach.only_if(!chips.contains(square));
            total += material + us.add_officer(&PLACEMENTS[class], worth, square, reach, them);
        }
        if (squares & crowds).any() {
            // Like officers on one square have one placement between them.
            let twins = position.count_of(role.of(us.color)) - squares.len();
            total += material * twins;
            us.material += worth * twins as i32;
        }
        // Every power is its own left-right reflection, so the other colour's is its reverse.
        us.checks |= guarded & attacks_of(cpu, role.of(them.color), them.king, occupied);
        loans.lend(cpu, &WEIGHTS.loans[class], role, squares.without(chips), borrowers, us);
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
fn terms(position: &Position, crowds: Bitboard, us: &Army, them: &Army) -> Weight {
    let castling = position.state().castling();
    WEIGHTS.material[Role::Pawn.index()] * position.count_of(Role::Pawn.of(us.color))
        + WEIGHTS.castling * Wing::ALL.iter().any(|&wing| castling.has(us.color, wing))
        + ORTHODOX.weigh((us, them), us.color == position.side(), Bitboard::DARK)
        + WEIGHTS.crowds.weigh(crowds & us.units, us, them)
}

/// What counts for a side for each of its crowds, which one capture takes whole (R2).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Crowds {
    any: Weight,
    with_king: Weight,
    /// It is attacked. A guard is little help, since only one unit can be taken back.
    attacked: Weight,
    attacked_with_heavy_officer: Weight,
}

impl Crowds {
    #[inline(always)]
    fn weigh(&self, crowds: Bitboard, us: &Army, them: &Army) -> Weight {
        let attacked = crowds & them.attacks;
        self.any * crowds.len()
            + self.with_king * crowds.contains(us.king)
            + self.attacked * attacked.len()
            + self.attacked_with_heavy_officer * (attacked & us.heavy_officers).len()
    }
}
