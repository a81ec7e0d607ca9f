//! The weights of the Relay evaluation. One set serves every rule set and army.

use relay::Role;

use super::Crowds;
use super::lending::{Loan, Reach};
use crate::evaluation::handcrafted::camp::Officer;
use crate::evaluation::handcrafted::pawns::{Pawns, Runner};
use crate::evaluation::handcrafted::safety::{Dangers, KingSafety, Threats};
use crate::evaluation::handcrafted::weight::{Weight, w};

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
        Role::Knight => (325, w(263, 282), &LEAPER),
        Role::Waffle => (315, w(254, 285), &LEAPER),
        Role::Fad => (440, w(329, 394), &LEAPER),
        Role::WoodyRook => (315, w(245, 320), &LEAPER),
        Role::HalfDuck => (420, w(373, 445), &LEAPER),
        Role::Fibnif => (315, w(242, 300), &LEAPER),
        Role::ChargingKnight => (370, w(291, 392), &LEAPER),
        Role::Knishop => (330, w(253, 340), &LEAPER),
        Role::Bishop => (335, w(312, 313), &DIAGONAL),
        Role::Bede => (470, w(421, 454), &DIAGONAL),
        Role::Bishight => (325, w(291, 354), &DIAGONAL),
        Role::Rook => (500, w(346, 565), &STRAIGHT),
        Role::ShortRook => (440, w(276, 518), &STRAIGHT),
        Role::ChargingRook => (480, w(403, 511), &STRAIGHT),
        Role::Queen => (975, w(832, 1032), &COMPOUND),
        Role::Chancellor => (930, w(795, 1000), &COMPOUND),
        Role::Cardinal => (860, w(719, 815), &COMPOUND),
        Role::Colonel => (880, w(760, 819), &COMPOUND),
        Role::Forequeen => (975, w(825, 1004), &COMPOUND),
        _ => (0, Weight::default(), &LEAPER),
    };
    Kind { worth, material, gait }
}

pub(super) const TEMPO: Weight = w(26, 16);
pub(super) const PAWN: Weight = w(98, 91);
/// Added for each Pawn where square-mates lend, and where guards do.
pub(super) const BORROWING_PAWN: [Weight; 2] = [w(7, 36), w(21, -6)];
pub(super) const BISHOP_PAIR: Weight = w(-6, 46);
/// For each Pawn on the colour of its side's only Bishop.
pub(super) const BISHOP_HINDRANCE: Weight = w(-4, -3);
/// For having a right to castle.
pub(super) const CASTLING: Weight = w(20, -13);

const LEAPER: Gait = Gait {
    post: Officer {
        mobility: w(1, -3),
        cramped: w(-3, -17),
        file: [w(-6, 57), w(5, 55), w(9, 57), w(13, 62)],
        rank: [
            w(5, 38),
            w(16, 44),
            w(19, 48),
            w(22, 47),
            w(25, 52),
            w(25, 29),
            w(11, 21),
            w(-80, 35),
        ],
        open_file: [w(-3, 7), w(4, -6)],
        outpost: w(15, 7),
        shielded: w(4, 10),
        space: w(4, 7),
        menace: w(1, -4),
        from_king: [w(-4, -3), w(-5, 2)],
        with_pawns: w(13, 9),
    },
    loan: Loan {
        lender: [w(-65, 33), w(32, -17)],
        to_pawn_mate: w(36, 60),
        to_officer_mate: w(22, 37),
        to_guarded_pawn: w(17, 24),
    },
};

const DIAGONAL: Gait = Gait {
    post: Officer {
        mobility: w(0, 1),
        cramped: w(-6, -8),
        file: [w(-3, 30), w(3, 30), w(-3, 33), w(-3, 39)],
        rank: [
            w(4, 24),
            w(17, 15),
            w(12, 27),
            w(9, 21),
            w(5, 28),
            w(1, 22),
            w(-19, 20),
            w(-48, 20),
        ],
        open_file: [w(-4, 15), w(-1, -9)],
        outpost: w(17, 13),
        shielded: w(4, 8),
        space: w(1, 5),
        menace: w(4, -3),
        from_king: [w(0, -1), w(-5, 2)],
        with_pawns: w(11, 8),
    },
    loan: Loan {
        lender: [w(-8, 42), w(-17, 45)],
        to_pawn_mate: w(29, 63),
        to_officer_mate: w(17, 57),
        to_guarded_pawn: w(13, 9),
    },
};

const STRAIGHT: Gait = Gait {
    post: Officer {
        mobility: w(1, 2),
        cramped: w(-2, -10),
        file: [w(-16, 33), w(-8, 36), w(2, 34), w(13, 31)],
        rank: [w(22, -13), w(-3, 3), w(0, 9), w(-8, 21), w(-6, 28), w(0, 29), w(4, 31), w(12, 36)],
        open_file: [w(12, 16), w(20, -18)],
        outpost: w(9, 6),
        shielded: w(-5, -8),
        space: w(3, -1),
        menace: w(-7, 0),
        from_king: [w(2, 1), w(-9, 5)],
        with_pawns: w(18, 7),
    },
    loan: Loan {
        lender: [w(8, 18), w(-39, 35)],
        to_pawn_mate: w(51, 70),
        to_officer_mate: w(28, 20),
        to_guarded_pawn: w(9, 19),
    },
};

const COMPOUND: Gait = Gait {
    post: Officer {
        mobility: w(1, 3),
        cramped: w(-4, -19),
        file: [w(-20, 42), w(-25, 42), w(-29, 53), w(-25, 47)],
        rank: [
            w(33, -9),
            w(28, -4),
            w(6, 26),
            w(-18, 42),
            w(-21, 41),
            w(-21, 37),
            w(-39, 50),
            w(-41, 22),
        ],
        open_file: [w(2, 18), w(-17, 7)],
        outpost: w(-1, 5),
        shielded: w(-6, -4),
        space: w(1, 1),
        menace: w(-2, 0),
        from_king: [w(-2, 7), w(-16, -2)],
        with_pawns: w(12, 42),
    },
    loan: Loan {
        lender: [w(-18, 20), w(-69, -22)],
        to_pawn_mate: w(40, 58),
        to_officer_mate: w(20, 70),
        to_guarded_pawn: w(-1, 2),
    },
};

pub(super) const REACH: Reach =
    Reach { seventh: w(7, 31), safe_seventh: w(8, 29), safe_sixth: w(-7, 27), menace: w(-2, 22) };

pub(super) const CROWDS: Crowds = Crowds {
    any: w(-21, -9),
    with_king: w(41, 14),
    attacked: w(-10, -37),
    attacked_with_heavy_officer: w(-11, -11),
};

pub(super) const PAWNS: Pawns<6> = Pawns {
    advanced: [w(-38, -2), w(-43, -6), w(-38, -1), w(-31, 9), w(-22, 16), w(-5, 59)],
    central: [w(-5, 7), w(-4, 6), w(5, 0), w(3, 1), w(3, 8), w(-7, 22)],
    connected: [w(6, -1), w(15, 1), w(5, 10), w(12, 19), w(31, 49), w(73, 96)],
    passed: [w(-15, 8), w(-23, 17), w(-20, 19), w(-8, 35), w(-13, 62), w(6, 69)],
    runner: Runner {
        unblocked: w(3, 4),
        free: w(5, 2),
        clear: w(-15, 22),
        escorted: w(7, 8),
        from_king: [w(0, -5), w(1, 8)],
        unstoppable: w(-7, 139),
    },
    isolated: w(-4, -1),
    doubled: w(-8, -23),
    backward: w(1, -4),
    exposed: w(-6, -7),
    room: w(0, -3),
    near_king: [w(11, 6), w(13, -6)],
    blocked: w(-4, -4),
};

pub(super) const KING: KingSafety = KingSafety {
    file: [w(19, -25), w(27, -11), w(-1, 1), w(-24, 5)],
    rank: [w(-22, -17), w(-8, -7), w(-18, 2), w(-33, 15), w(-36, 38)],
    shelter: [w(4, -8), w(-7, -6)],
    open_file: w(-15, 7),
    storm: w(-13, 3),
    besieged: [w(-27, 10), w(-17, 18), w(-11, 14), w(-9, -4), w(-18, -33)],
    dangers: [
        Dangers {
            weak_square: w(-6, -2),
            crossfire: w(-3, -5),
            safe_check: w(-12, -21),
            check: w(-1, -7),
            bare: w(3, -8),
        },
        Dangers {
            weak_square: w(-3, 0),
            crossfire: w(-2, -1),
            safe_check: w(-6, -25),
            check: w(-2, -2),
            bare: w(-4, -9),
        },
    ],
};

/// Against the side to move, which can still save a unit, and against the other.
pub(super) const THREATS: [Threats; 2] = [
    Threats {
        officer_by_pawn: w(-52, -37),
        heavy_by_light: w(-29, -36),
        mighty_by_lesser: w(-29, -43),
        light_by_light: w(-24, -35),
        unguarded_officer: w(-22, -31),
        unguarded_pawn: w(-16, -33),
        officer_by_push: w(-8, -4),
        contested: w(-2, 0),
    },
    Threats {
        officer_by_pawn: w(-70, -102),
        heavy_by_light: w(-55, -121),
        mighty_by_lesser: w(-89, -106),
        light_by_light: w(-19, -32),
        unguarded_officer: w(-47, -90),
        unguarded_pawn: w(-23, -37),
        officer_by_push: w(-14, -9),
        contested: w(-3, -2),
    },
];
