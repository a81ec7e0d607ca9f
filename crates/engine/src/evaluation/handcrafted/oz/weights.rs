//! The weights of the Oz evaluation.

use oz_septimal::Role;

use super::Road;
use crate::evaluation::handcrafted::camp::Officer;
use crate::evaluation::handcrafted::pawns::{Pawns, Runner};
use crate::evaluation::handcrafted::safety::{Dangers, KingSafety, Threats};
use crate::evaluation::handcrafted::weight::{Weight, w};

pub(super) const TEMPO: Weight = w(23, 11);
pub(super) const PAWN: Weight = w(77, 97);
pub(super) const BISHOP_PAIR: Weight = w(25, 49);

pub(super) const OFFICERS: &[(Role, Weight, Officer<7>)] = &[
    (Role::Knight, w(297, 299), KNIGHT),
    (Role::Bishop, w(318, 313), BISHOP),
    (Role::Rook, w(381, 586), ROOK),
];

const KNIGHT: Officer<7> = Officer {
    mobility: w(-1, 1),
    cramped: w(-10, -15),
    file: [w(11, 29), w(19, 26), w(10, 46), w(17, 32)],
    rank: [w(7, -8), w(15, 26), w(26, 34), w(33, 45), w(37, 26), w(2, 40), w(-58, 19)],
    open_file: [w(-4, 1), w(10, 1)],
    outpost: w(4, -2),
    shielded: w(4, 9),
    space: w(1, 1),
    menace: w(-11, 5),
    from_king: [w(0, -5), w(-3, 12)],
    with_pawns: w(-4, 15),
};

const BISHOP: Officer<7> = Officer {
    mobility: w(0, 0),
    cramped: w(-5, -12),
    file: [w(-9, 17), w(10, 22), w(8, 22), w(14, 6)],
    rank: [w(12, -3), w(24, -10), w(23, 7), w(8, 27), w(-14, 32), w(-12, 26), w(-41, 12)],
    open_file: [w(-12, 18), w(4, -9)],
    outpost: w(14, 30),
    shielded: w(0, 9),
    space: w(-1, 5),
    menace: w(2, -5),
    from_king: [w(8, -2), w(-4, 7)],
    with_pawns: w(-6, 16),
};

const ROOK: Officer<7> = Officer {
    mobility: w(7, 1),
    cramped: w(0, -18),
    file: [w(-15, 8), w(-20, 21), w(10, 13), w(27, 7)],
    rank: [w(26, -52), w(-7, -9), w(5, 12), w(-6, 32), w(9, 25), w(0, 23), w(22, 16)],
    open_file: [w(10, 11), w(14, -23)],
    outpost: w(3, 21),
    shielded: w(-9, -2),
    space: w(3, 0),
    menace: w(-15, 2),
    from_king: [w(5, 0), w(-13, 16)],
    with_pawns: w(-5, 13),
};

pub(super) const PAWNS: Pawns<5> = Pawns {
    advanced: [w(-4, -7), w(-15, 13), w(-3, 17), w(8, 26), w(44, 28)],
    central: [w(-5, 5), w(0, 0), w(9, -2), w(19, -7), w(-2, -3)],
    connected: [w(3, 4), w(13, -1), w(3, -1), w(19, 23), w(64, 84)],
    passed: [w(-8, 12), w(10, 18), w(-3, 44), w(11, 55), w(55, 38)],
    runner: Runner {
        unblocked: w(2, 1),
        free: w(-1, -2),
        clear: w(25, 5),
        escorted: w(13, 4),
        from_king: [w(-2, -3), w(1, 9)],
        unstoppable: w(-2, 121),
    },
    isolated: w(5, -8),
    doubled: w(-15, -11),
    backward: w(13, -15),
    exposed: w(-12, -4),
    room: w(-3, 0),
    near_king: [w(-4, 7), w(5, -4)],
    blocked: w(-5, -17),
};

pub(super) const KING: KingSafety = KingSafety {
    file: [w(-6, -19), w(22, -11), w(12, -1), w(-6, 8)],
    rank: [w(-19, -28), w(-12, -5), w(-10, 14), w(-42, 28), w(-37, 26)],
    shelter: [w(16, -8), w(18, -1)],
    open_file: w(-16, 11),
    storm: w(-2, -1),
    besieged: [w(-11, 16), w(-6, 19), w(-7, -4), w(-24, -24), w(-34, -7)],
    dangers: [
        Dangers {
            weak_square: w(-10, -3),
            crossfire: w(3, -17),
            safe_check: w(-32, -16),
            check: w(3, -13),
            bare: w(14, -7),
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
        officer_by_pawn: w(-56, -32),
        heavy_by_light: w(-32, -28),
        mighty_by_lesser: w(-31, -35),
        light_by_light: w(-21, -42),
        unguarded_officer: w(-25, -28),
        unguarded_pawn: w(-24, -39),
        officer_by_push: w(-15, 6),
        contested: w(-5, -2),
    },
    Threats {
        officer_by_pawn: w(-86, -75),
        heavy_by_light: w(-56, -68),
        mighty_by_lesser: w(-64, -31),
        light_by_light: w(-27, -30),
        unguarded_officer: w(-57, -83),
        unguarded_pawn: w(-36, -39),
        officer_by_push: w(-18, -6),
        contested: w(-4, -3),
    },
];

pub(super) const ROAD: Road = Road {
    officer: w(67, -5),
    pawn: w(5, -1),
    king: w(11, 2),
    stranded: w(-34, -70),
    tornado_threat: w(-2, 5),
    before_pawn: w(11, -26),
    beside_king: w(21, -2),
};
