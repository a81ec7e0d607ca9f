//! The evaluation of Oz: orthodox chess on a small board, but for the units on the Road.

use board_core::cpu::Cpu;
use board_core::{Size, attacks};
use oz_septimal::{Bitboard, Color, Position, Role, Square, UnitKind};

use super::camp::Officer;
use super::pawns::Pawns;
use super::safety::{KingSafety, Threats};
use super::weight::{Weight, w};
use super::{Evaluate, verdict};

type Camp = super::camp::Camp<Size<7>>;

/// The worth of both sides' officers at the start.
const FULL_MATERIAL: i32 = 4 * (320 + 310 + 490);

impl Evaluate for Position {
    #[inline(always)]
    fn worth(role: Role) -> i32 {
        match role {
            Role::Pawn => 100,
            Role::Knight => 320,
            Role::Bishop => 310,
            Role::Rook => 490,
            Role::Queen | Role::King => 0,
        }
    }

    fn null_move(&self) -> Option<Self> {
        let side = self.side();
        let others = self.occupied_by(side).without(self.squares_of(Role::Pawn.of(side)));
        others.several().then(|| self.pass()).flatten()
    }

    #[inline(always)]
    fn evaluate_on(&self, cpu: impl Cpu) -> i32 {
        let (mut us, mut them) = (camp(self, self.side()), camp(self, !self.side()));
        let posts = officers(cpu, self, &mut us, &them) - officers(cpu, self, &mut them, &us);
        let lead = TEMPO + posts + features(self, &us, &them) - features(self, &them, &us);
        verdict(lead, &us, &them, FULL_MATERIAL, self.counters().clock())
    }
}

/// A side whose King and Pawns attack by way of Tornadoes if they are on the Road.
#[inline(always)]
fn camp(position: &Position, color: Color) -> Camp {
    let mut camp = Camp::new(position, color, position.king(color));
    let road = position.road().squares();
    if (camp.pawns & road).any() {
        let travelling: Bitboard =
            (camp.pawns & road).into_iter().map(|square| position.attacks_from(square)).collect();
        camp.pawn_attacks = attacks::pawns(color, camp.pawns.without(road)) | travelling;
        camp.attacks = camp.pawn_attacks;
    }
    if road.contains(camp.king) {
        camp.king_attacks = position.attacks_from(camp.king);
    }
    camp
}

/// Enlists our officers, and returns what they and their posts are worth.
#[inline(always)]
fn officers(cpu: impl Cpu, position: &Position, us: &mut Camp, them: &Camp) -> Weight {
    let (road, occupied) = (position.road().squares(), us.units | them.units);
    let mut total = Weight::default();
    for (role, material, weights) in OFFICERS {
        let squares = position.squares_of(role.of(us.color));
        // No unit checks from the Road as it would from elsewhere.
        let checks = ordinary_attacks(cpu, *role, them.king, occupied).without(road);
        for square in squares {
            let reach = if road.contains(square) {
                let reach = position.attacks_from(square);
                total += ROAD.officer + ROAD.tornado_threat * (reach & them.units).len();
                reach
            } else {
                ordinary_attacks(cpu, *role, square, occupied)
            };
            us.checks |= reach & checks;
            total += *material + us.enlist(weights, Position::worth(*role), square, reach, them);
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
fn features(position: &Position, us: &Camp, them: &Camp) -> Weight {
    PAWN * us.pawns.len()
        + BISHOP_PAIR * position.squares_of(Role::Bishop.of(us.color)).several()
        + PAWNS.weigh(us, them)
        + KING.weigh(us, them)
        + THREATS.weigh(us, them)
        + ROAD.weigh(position, us)
}

/// What counts for a side because of the Road.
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
    fn weigh(&self, position: &Position, us: &Camp) -> Weight {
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

const TEMPO: Weight = w(18, 8);
const PAWN: Weight = w(82, 110);
const BISHOP_PAIR: Weight = w(22, 42);

const OFFICERS: &[(Role, Weight, Officer)] = &[
    (Role::Knight, w(281, 274), KNIGHT),
    (Role::Bishop, w(304, 295), BISHOP),
    (Role::Rook, w(386, 513), ROOK),
];

const KNIGHT: Officer = Officer {
    mobility: w(9, 9),
    cramped: w(-12, -22),
    central: w(7, 8),
    at_home: w(-5, -4),
    open_file: w(-3, -1),
    outpost: w(14, 9),
    menace: w(3, 0),
};

const BISHOP: Officer = Officer {
    mobility: w(5, 10),
    cramped: w(-5, -20),
    central: w(4, 2),
    at_home: w(-9, -2),
    open_file: w(1, 1),
    outpost: w(13, 6),
    menace: w(2, -2),
};

const ROOK: Officer = Officer {
    mobility: w(4, 8),
    cramped: w(-9, -21),
    central: w(5, 5),
    at_home: w(0, -4),
    open_file: w(22, 9),
    outpost: w(5, 6),
    menace: w(4, 3),
};

const PAWNS: Pawns<5> = Pawns {
    advanced: [w(-3, -5), w(-4, 1), w(0, 8), w(7, 18), w(20, 28)],
    central: [w(2, -4), w(3, 0), w(6, 1), w(11, 3), w(3, -2)],
    connected: [w(-2, -2), w(8, 4), w(10, 5), w(24, 22), w(40, 40)],
    passed: [w(-1, 5), w(2, 6), w(6, 11), w(23, 34), w(35, 48)],
    free: w(1, 7),
    from_own_king: w(0, -3),
    from_enemy_king: w(2, 8),
    isolated: w(-11, -8),
    doubled: w(-10, -20),
};

const KING: KingSafety = KingSafety {
    file: [w(8, -25), w(9, -8), w(-2, 6), w(-8, 10)],
    rank: [w(2, -30), w(-5, -3), w(-23, 13), w(-43, 23)],
    shelter: [w(8, 0), w(-1, -3)],
    open_file: w(-10, 2),
    besieged: [w(-4, 2), w(2, -1), w(-14, 0), w(-40, 0)],
    weak_square: w(-6, 2),
    safe_check: w(-20, -8),
};

const THREATS: Threats = Threats {
    officer_by_pawn: w(-47, -31),
    heavy_by_light: w(-35, -26),
    unguarded_officer: w(-22, -16),
    unguarded_pawn: w(-12, -24),
};

const ROAD: Road = Road {
    officer: w(11, -9),
    pawn: w(-7, -11),
    king: w(-29, -38),
    stranded: w(-15, -33),
    tornado_threat: w(7, 7),
    before_pawn: w(5, -11),
    beside_king: w(4, -2),
};
