//! The weights of the Oz evaluation.

use oz_septimal::Role;

use super::Road;
use crate::evaluation::camp::Officer;
use crate::evaluation::pawns::{Pawns, Runner};
use crate::evaluation::safety::{Dangers, KingSafety, Threats};
use crate::evaluation::weight::{Weight, w};

pub(super) const TEMPO: Weight = w(22, 12);
pub(super) const PAWN: Weight = w(76, 93);
pub(super) const BISHOP_PAIR: Weight = w(25, 46);

pub(super) const OFFICERS: &[(Role, Weight, Officer<7>)] = &[
    (Role::Knight, w(287, 290), KNIGHT),
    (Role::Bishop, w(316, 302), BISHOP),
    (Role::Rook, w(376, 561), ROOK),
];

const KNIGHT: Officer<7> = Officer {
    mobility: w(0, 2),
    cramped: w(-9, -14),
    file: [w(7, 27), w(16, 24), w(8, 41), w(15, 32)],
    rank: [w(5, -5), w(14, 22), w(24, 32), w(29, 46), w(34, 30), w(4, 37), w(-58, 12)],
    open_file: [w(-6, 2), w(9, -4)],
    outpost: w(6, 1),
    menace: w(-9, 2),
    from_king: [w(1, -4), w(-1, 10)],
    with_pawns: w(-2, 13),
};

const BISHOP: Officer<7> = Officer {
    mobility: w(0, 2),
    cramped: w(-5, -11),
    file: [w(-8, 13), w(10, 17), w(8, 20), w(12, 6)],
    rank: [w(11, -2), w(22, -8), w(21, 8), w(8, 23), w(-9, 25), w(-13, 25), w(-41, 9)],
    open_file: [w(-12, 17), w(3, -11)],
    outpost: w(16, 24),
    menace: w(1, 0),
    from_king: [w(6, 0), w(-3, 5)],
    with_pawns: w(-4, 14),
};

const ROOK: Officer<7> = Officer {
    mobility: w(9, 1),
    cramped: w(-1, -15),
    file: [w(-17, 2), w(-20, 13), w(9, 6), w(24, 2)],
    rank: [w(20, -52), w(-12, -13), w(2, 6), w(-3, 27), w(12, 20), w(1, 21), w(22, 13)],
    open_file: [w(13, 8), w(16, -21)],
    outpost: w(6, 17),
    menace: w(-13, 3),
    from_king: [w(5, 1), w(-11, 15)],
    with_pawns: w(-3, 10),
};

pub(super) const PAWNS: Pawns<5> = Pawns {
    advanced: [w(-7, -6), w(-13, 13), w(-1, 14), w(11, 20), w(40, 32)],
    central: [w(-4, 5), w(-1, 0), w(6, -1), w(14, -6), w(-3, -4)],
    connected: [w(3, 5), w(12, 2), w(2, 3), w(25, 27), w(66, 80)],
    passed: [w(-10, 15), w(7, 20), w(2, 41), w(15, 58), w(51, 42)],
    runner: Runner {
        unblocked: w(2, -1),
        free: w(2, -2),
        clear: w(15, 8),
        escorted: w(13, 4),
        from_king: [w(-2, -3), w(2, 8)],
        unstoppable: w(-2, 141),
    },
    isolated: w(3, -6),
    doubled: w(-11, -10),
    backward: w(10, -11),
    exposed: w(-11, -3),
    blocked: w(-7, -16),
};

pub(super) const KING: KingSafety = KingSafety {
    file: [w(0, -23), w(22, -12), w(10, 1), w(-10, 10)],
    rank: [w(-8, -29), w(-10, -6), w(-7, 14), w(-50, 29), w(-46, 27)],
    shelter: [w(14, -7), w(15, -1)],
    open_file: w(-15, 11),
    storm: w(-4, 1),
    besieged: [w(-12, 14), w(-5, 16), w(-6, -5), w(-24, -20), w(-35, -5)],
    dangers: [
        Dangers {
            weak_square: w(-10, -2),
            crossfire: w(1, -14),
            safe_check: w(-29, -19),
            check: w(3, -13),
            bare: w(12, -9),
        },
        Dangers {
            weak_square: w(-4, 3),
            crossfire: w(0, -2),
            safe_check: w(-9, -18),
            check: w(0, -6),
            bare: w(-4, -7),
        },
    ],
};

/// Against the side to move, which can still save a unit, and against the other.
pub(super) const THREATS: [Threats; 2] = [
    Threats {
        officer_by_pawn: w(-56, -33),
        heavy_by_light: w(-30, -30),
        mighty_by_lesser: w(-31, -35),
        light_by_light: w(-21, -37),
        unguarded_officer: w(-25, -28),
        unguarded_pawn: w(-23, -39),
        officer_by_push: w(-14, 2),
        contested: w(-5, -3),
    },
    Threats {
        officer_by_pawn: w(-84, -69),
        heavy_by_light: w(-59, -63),
        mighty_by_lesser: w(-64, -31),
        light_by_light: w(-26, -27),
        unguarded_officer: w(-55, -78),
        unguarded_pawn: w(-35, -38),
        officer_by_push: w(-18, -7),
        contested: w(-4, -4),
    },
];

pub(super) const ROAD: Road = Road {
    officer: w(62, -6),
    pawn: w(3, -6),
    king: w(-4, -6),
    stranded: w(-31, -62),
    tornado_threat: w(-1, 5),
    before_pawn: w(11, -23),
    beside_king: w(19, -1),
};
