//! The weights of the Relay evaluation. One set serves every rule set and army.

use relay::Role;

use super::Crowds;
use super::lending::{Loan, Reach};
use crate::evaluation::camp::Officer;
use crate::evaluation::pawns::{Pawns, Runner};
use crate::evaluation::safety::{Dangers, KingSafety, Threats};
use crate::evaluation::weight::{Weight, w};

/// What is known of a kind of unit.
pub(super) struct Kind {
    /// What it counts for in an exchange: its material, and a typical post.
    pub(super) worth: i32,
    pub(super) material: Weight,
    pub(super) gait: &'static Gait,
}

/// The weights that kinds share if they move in much the same way.
pub(super) struct Gait {
    pub(super) post: Officer<8>,
    pub(super) loan: Loan,
}

#[inline(always)]
pub(super) fn kind(role: Role) -> Kind {
    let (worth, material, gait) = match role {
        Role::Pawn => (100, PAWN, &LEAPER),
        Role::Knight => (325, w(271, 278), &LEAPER),
        Role::Waffle => (315, w(255, 280), &LEAPER),
        Role::Fad => (440, w(336, 378), &LEAPER),
        Role::WoodyRook => (315, w(255, 315), &LEAPER),
        Role::HalfDuck => (420, w(372, 435), &LEAPER),
        Role::Fibnif => (315, w(250, 295), &LEAPER),
        Role::ChargingKnight => (370, w(296, 380), &LEAPER),
        Role::Knishop => (330, w(259, 328), &LEAPER),
        Role::Bishop => (335, w(310, 295), &DIAGONAL),
        Role::Bede => (470, w(407, 427), &DIAGONAL),
        Role::Bishight => (325, w(288, 336), &DIAGONAL),
        Role::Rook => (500, w(346, 524), &STRAIGHT),
        Role::ShortRook => (440, w(282, 478), &STRAIGHT),
        Role::ChargingRook => (480, w(403, 475), &STRAIGHT),
        Role::Queen => (975, w(822, 972), &COMPOUND),
        Role::Chancellor => (930, w(780, 962), &COMPOUND),
        Role::Cardinal => (860, w(694, 811), &COMPOUND),
        Role::Colonel => (880, w(748, 805), &COMPOUND),
        Role::Forequeen => (975, w(813, 973), &COMPOUND),
        _ => (0, Weight::default(), &LEAPER),
    };
    Kind { worth, material, gait }
}

pub(super) const TEMPO: Weight = w(33, 27);
pub(super) const PAWN: Weight = w(89, 76);
/// Added for each Pawn where square-mates lend, and where guards do.
pub(super) const BORROWING_PAWN: [Weight; 2] = [w(9, 38), w(20, -5)];
pub(super) const BISHOP_PAIR: Weight = w(-10, 28);
/// For each Pawn on the colour of its side's only Bishop.
pub(super) const BISHOP_HINDRANCE: Weight = w(-4, -3);
/// For having a right to castle.
pub(super) const CASTLING: Weight = w(5, -10);

const LEAPER: Gait = Gait {
    post: Officer {
        mobility: w(0, -1),
        cramped: w(-3, -10),
        file: [w(-4, 28), w(7, 37), w(13, 51), w(16, 55)],
        rank: [
            w(5, -10),
            w(15, 10),
            w(21, 23),
            w(19, 47),
            w(26, 57),
            w(30, 54),
            w(-4, 54),
            w(-56, 25),
        ],
        open_file: [w(-1, 8), w(0, -12)],
        outpost: w(13, 11),
        menace: w(0, -5),
        from_king: [w(-4, -6), w(-6, 1)],
        with_pawns: w(9, 4),
    },
    loan: Loan {
        lender: [w(-48, 36), w(29, -10)],
        to_pawn_mate: w(30, 45),
        to_officer_mate: w(18, 32),
        to_guarded_pawn: w(13, 20),
    },
};

const DIAGONAL: Gait = Gait {
    post: Officer {
        mobility: w(1, 2),
        cramped: w(-3, -8),
        file: [w(-2, 19), w(1, 13), w(-7, 19), w(-7, 23)],
        rank: [
            w(4, 2),
            w(13, -1),
            w(10, 10),
            w(4, 17),
            w(-3, 23),
            w(-1, 20),
            w(-25, 28),
            w(-37, 10),
        ],
        open_file: [w(-7, 15), w(-1, -12)],
        outpost: w(7, 12),
        menace: w(1, 5),
        from_king: [w(-2, -2), w(-6, 4)],
        with_pawns: w(8, 5),
    },
    loan: Loan {
        lender: [w(5, 53), w(-8, 39)],
        to_pawn_mate: w(25, 47),
        to_officer_mate: w(16, 41),
        to_guarded_pawn: w(10, 18),
    },
};

const STRAIGHT: Gait = Gait {
    post: Officer {
        mobility: w(0, 3),
        cramped: w(-3, -8),
        file: [w(-14, 2), w(-6, 4), w(-1, 7), w(7, 9)],
        rank: [
            w(23, -27),
            w(-2, -3),
            w(9, -2),
            w(-12, 23),
            w(-5, 18),
            w(1, 11),
            w(-14, 9),
            w(19, -7),
        ],
        open_file: [w(17, 8), w(18, -22)],
        outpost: w(13, 5),
        menace: w(-5, -2),
        from_king: [w(0, 2), w(-11, 5)],
        with_pawns: w(13, 1),
    },
    loan: Loan {
        lender: [w(24, 35), w(-17, 26)],
        to_pawn_mate: w(49, 51),
        to_officer_mate: w(22, 27),
        to_guarded_pawn: w(6, 12),
    },
};

const COMPOUND: Gait = Gait {
    post: Officer {
        mobility: w(1, 5),
        cramped: w(-4, -20),
        file: [w(-45, 5), w(-43, 1), w(-49, 19), w(-41, 6)],
        rank: [
            w(20, -32),
            w(14, -21),
            w(-4, -1),
            w(-25, 32),
            w(-37, 39),
            w(-26, 21),
            w(-42, 7),
            w(-61, 6),
        ],
        open_file: [w(2, -1), w(-13, 9)],
        outpost: w(0, 9),
        menace: w(-4, -2),
        from_king: [w(-3, 6), w(-17, -4)],
        with_pawns: w(11, 26),
    },
    loan: Loan {
        lender: [w(22, 30), w(-41, -14)],
        to_pawn_mate: w(40, 34),
        to_officer_mate: w(20, 55),
        to_guarded_pawn: w(-4, 1),
    },
};

pub(super) const REACH: Reach =
    Reach { seventh: w(8, 24), safe_seventh: w(9, 40), safe_sixth: w(-6, 26), menace: w(0, 17) };

pub(super) const CROWDS: Crowds = Crowds {
    any: w(-18, -2),
    with_king: w(28, 13),
    attacked: w(-14, -36),
    attacked_with_heavy_officer: w(-15, -18),
};

pub(super) const PAWNS: Pawns<6> = Pawns {
    advanced: [w(-33, -1), w(-34, -12), w(-33, -2), w(-29, 11), w(-12, 8), w(34, 61)],
    central: [w(-1, 8), w(-1, 5), w(6, -2), w(4, -3), w(6, 3), w(-7, 9)],
    connected: [w(5, -8), w(13, -1), w(3, 7), w(11, 17), w(13, 37), w(54, 87)],
    passed: [w(-4, 12), w(-1, 11), w(-8, 16), w(9, 28), w(12, 64), w(45, 71)],
    runner: Runner {
        unblocked: w(6, 6),
        free: w(7, 2),
        clear: w(2, 20),
        escorted: w(6, 14),
        from_king: [w(-2, -5), w(0, 8)],
        unstoppable: w(-2, 151),
    },
    isolated: w(-2, -6),
    doubled: w(-3, -22),
    backward: w(1, -7),
    exposed: w(-4, -3),
    blocked: w(-6, 0),
};

pub(super) const KING: KingSafety = KingSafety {
    file: [w(19, -17), w(23, -9), w(2, -1), w(-19, 1)],
    rank: [w(-8, -21), w(7, -9), w(0, 3), w(-60, 20), w(-59, 45)],
    shelter: [w(0, 2), w(-9, -4)],
    open_file: w(-11, 8),
    storm: w(-12, 4),
    besieged: [w(-20, 3), w(-11, 11), w(-10, 4), w(-13, -9), w(-28, -8)],
    dangers: [
        Dangers {
            weak_square: w(-8, -1),
            crossfire: w(-6, -5),
            safe_check: w(-11, -29),
            check: w(-3, -11),
            bare: w(-4, -12),
        },
        Dangers {
            weak_square: w(-4, -4),
            crossfire: w(2, -6),
            safe_check: w(-4, -23),
            check: w(-1, 4),
            bare: w(-7, -10),
        },
    ],
};

/// Against the side to move, which can still save a unit, and against the other.
pub(super) const THREATS: [Threats; 2] = [
    Threats {
        officer_by_pawn: w(-51, -39),
        heavy_by_light: w(-29, -36),
        mighty_by_lesser: w(-26, -45),
        light_by_light: w(-27, -40),
        unguarded_officer: w(-20, -27),
        unguarded_pawn: w(-15, -33),
        officer_by_push: w(-11, -9),
        contested: w(-3, -3),
    },
    Threats {
        officer_by_pawn: w(-73, -88),
        heavy_by_light: w(-59, -80),
        mighty_by_lesser: w(-82, -51),
        light_by_light: w(-22, -33),
        unguarded_officer: w(-40, -94),
        unguarded_pawn: w(-20, -39),
        officer_by_push: w(-14, -11),
        contested: w(-4, -5),
    },
];
