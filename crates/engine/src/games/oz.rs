//! The evaluation of Oz: orthodox chess on a small board, but for the units on the Road.

use board_core::cpu::Cpu;
use board_core::{Size, attacks};
use bytemuck::{AnyBitPattern, Pod, Zeroable};
use oz_septimal::{Bitboard, Color, Position, Role, Square, UnitKind};

use super::shipped::{Shipped, Taught, shipped};
use crate::handcrafted::{
    Features, Grid, Handcrafted, KingSafety, Officer, Pawns, Threats, Weight, w,
};
use crate::knowledge::Knowledge;

type Army = crate::handcrafted::Army<Size<7>>;

const OFFICERS: [Role; 3] = [Role::Knight, Role::Bishop, Role::Rook];

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
struct Weights {
    pawn: Weight,
    /// For each of the [`OFFICERS`].
    material: [Weight; 3],
    placements: [Officer; 3],
    tempo: Weight,
    bishop_pair: Weight,
    pawns: Pawns,
    king: KingSafety,
    /// Against the side to move, which can still save a unit, and against the other.
    threats: [Threats; 2],
    road: Road,
}

const WEIGHTS: &Weights = &bytemuck::must_cast(include!("oz.weights"));

pub(super) static TAUGHT: Taught<Position> =
    Taught { knowledge: Knowledge::handcrafted, network: |_| &NETWORK };

static NETWORK: Shipped<Position> = shipped!("oz.nn");

impl Handcrafted for Position {
    const FULL_MATERIAL: i32 = 4 * (325 + 325 + 500);

    #[inline(always)]
    fn worth(role: Role) -> i32 {
        match role {
            Role::Pawn => 100,
            Role::Knight | Role::Bishop => 325,
            Role::Rook => 500,
            Role::Queen | Role::King => 0,
        }
    }

    #[inline(always)]
    fn features(&self, cpu: impl Cpu) -> Features<Size<7>> {
        let (mut us, mut them) = (army(self, self.side()), army(self, !self.side()));
        let placements = officers(cpu, self, &mut us, &them) - officers(cpu, self, &mut them, &us);
        let others = terms(self, &us, &them) - terms(self, &them, &us);
        Features { lead: WEIGHTS.tempo + placements + others, us, them }
    }
}

/// A side whose King and Pawns attack by way of Tornadoes if they are on the Road.
#[inline(always)]
fn army(position: &Position, color: Color) -> Army {
    let mut army = Army::new(
        position,
        Grid::whole(),
        (color, position.king(color)),
        position.squares_of(Role::Pawn.of(color)),
        position.squares_of(Role::Bishop.of(color)),
    );
    let road = position.road().squares();
    if (army.pawns & road).any() {
        let travelling: Bitboard =
            (army.pawns & road).into_iter().map(|square| position.attacks_from(square)).collect();
        army.pawn_attacks = attacks::pawns(color, army.pawns.without(road)) | travelling;
        army.attacks = army.pawn_attacks;
    }
    if road.contains(army.king) {
        army.king_attacks = position.attacks_from(army.king);
    }
    army
}

/// Enlists our officers, and returns what they and their placements are worth.
#[inline(always)]
fn officers(cpu: impl Cpu, position: &Position, us: &mut Army, them: &Army) -> Weight {
    let (road, occupied) = (position.road().squares(), us.units | them.units);
    let mut total = Weight::default();
    for (index, role) in OFFICERS.into_iter().enumerate() {
        let squares = position.squares_of(role.of(us.color));
        // No unit checks from the Road as it would from elsewhere.
        let checks = ordinary_attacks(cpu, role, them.king, occupied).without(road);
        for square in squares {
            let reach = if road.contains(square) {
                let reach = position.attacks_from(square);
                total +=
                    WEIGHTS.road.officer + WEIGHTS.road.tornado_threat * (reach & them.units).len();
                reach
            } else {
                ordinary_attacks(cpu, role, square, occupied)
            };
            us.checks |= reach & checks;
            total += WEIGHTS.material[index]
                + us.add_officer(
                    &WEIGHTS.placements[index],
                    Position::worth(role),
                    square,
                    reach,
                    them,
                );
        }
    }
    total
}

#[inline(always)]
fn ordinary_attacks(cpu: impl Cpu, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Bishop => cpu.bishop(from, occupied),
        Role::Rook => cpu.rook(from, occupied),
        _ => attacks::knight(from),
    }
}

/// All else that counts for us, once both sides' attacks are known.
#[inline(always)]
fn terms(position: &Position, us: &Army, them: &Army) -> Weight {
    WEIGHTS.pawn * us.pawns.len()
        + WEIGHTS.bishop_pair * us.bishops.several()
        + WEIGHTS.pawns.weigh(us, them)
        + WEIGHTS.king.weigh(us, them)
        + WEIGHTS.threats[usize::from(us.color != position.side())].weigh(us, them)
        + WEIGHTS.road.weigh(position, us)
}

/// What counts for a side because of the Road.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Road {
    officer: Weight,
    pawn: Weight,
    king: Weight,
    /// For each unit on the Road that has no Tornado, and so cannot move.
    stranded: Weight,
    /// For each enemy unit that an officer attacks by way of a Tornado.
    tornado_threat: Weight,
    /// For each Pawn with an empty Road square before it, where it would be stranded.
    before_pawn: Weight,
    /// For each Road square next to the King.
    beside_king: Weight,
}

impl Road {
    #[inline(always)]
    fn weigh(&self, position: &Position, us: &Army) -> Weight {
        let road = position.road().squares();
        let is_stranded = |&square: &Square| position.tornadoes_from(square).is_empty();
        let ahead = us.pawns.forward(us.color).without(position.occupied());
        self.pawn * (us.pawns & road).len()
            + self.king * road.contains(us.king)
            + self.stranded * (us.units & road).into_iter().filter(is_stranded).count()
            + self.before_pawn * (ahead & road).len()
            + self.beside_king * (attacks::king(us.king) & road).len()
    }
}
