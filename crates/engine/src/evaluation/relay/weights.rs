//! The weights of the Relay evaluation. One set serves every rule set and army.

use relay::Role;

use super::Crowds;
use super::lending::{Loan, Reach};
use crate::evaluation::camp::Officer;
use crate::evaluation::pawns::Pawns;
use crate::evaluation::safety::{KingSafety, Threats};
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
    pub(super) post: Officer,
    pub(super) loan: Loan,
}

#[inline(always)]
pub(super) fn kind(role: Role) -> Kind {
    let (worth, material, gait) = match role {
        Role::Pawn => (100, PAWN, &LEAPER),
        Role::Knight => (325, w(283, 262), &LEAPER),
        Role::Waffle => (315, w(278, 278), &LEAPER),
        Role::Fad => (440, w(377, 357), &LEAPER),
        Role::WoodyRook => (315, w(254, 295), &LEAPER),
        Role::HalfDuck => (420, w(385, 393), &LEAPER),
        Role::Fibnif => (315, w(275, 282), &LEAPER),
        Role::ChargingKnight => (370, w(323, 320), &LEAPER),
        Role::Knishop => (330, w(284, 308), &LEAPER),
        Role::Bishop => (335, w(300, 281), &DIAGONAL),
        Role::Bede => (470, w(410, 411), &DIAGONAL),
        Role::Bishight => (325, w(294, 306), &DIAGONAL),
        Role::Rook => (500, w(418, 550), &STRAIGHT),
        Role::ShortRook => (440, w(349, 464), &STRAIGHT),
        Role::ChargingRook => (480, w(445, 506), &STRAIGHT),
        Role::Queen => (975, w(957, 977), &COMPOUND),
        Role::Chancellor => (930, w(924, 966), &COMPOUND),
        Role::Cardinal => (860, w(838, 873), &COMPOUND),
        Role::Colonel => (880, w(849, 805), &COMPOUND),
        Role::Forequeen => (975, w(923, 984), &COMPOUND),
        _ => (0, Weight::default(), &LEAPER),
    };
    Kind { worth, material, gait }
}

pub(super) const TEMPO: Weight = w(21, 10);
pub(super) const PAWN: Weight = w(82, 101);
pub(super) const BISHOP_PAIR: Weight = w(22, 47);

const LEAPER: Gait = Gait {
    post: Officer {
        mobility: w(-3, 4),
        cramped: w(-9, -20),
        central: w(7, 16),
        at_home: w(-11, -7),
        open_file: w(3, 1),
        outpost: w(18, 12),
        menace: w(4, 0),
    },
    loan: Loan { to_pawn_mate: w(15, 12), to_officer_mate: w(11, 10), to_guarded_pawn: w(0, 3) },
};

const DIAGONAL: Gait = Gait {
    post: Officer {
        mobility: w(2, 7),
        cramped: w(-6, -19),
        central: w(1, 6),
        at_home: w(-14, -2),
        open_file: w(-4, 0),
        outpost: w(14, 5),
        menace: w(-1, -2),
    },
    loan: Loan { to_pawn_mate: w(18, 16), to_officer_mate: w(14, 6), to_guarded_pawn: w(6, 6) },
};

const STRAIGHT: Gait = Gait {
    post: Officer {
        mobility: w(0, 5),
        cramped: w(-4, -18),
        central: w(6, 2),
        at_home: w(1, -11),
        open_file: w(21, 6),
        outpost: w(6, 7),
        menace: w(9, 1),
    },
    loan: Loan { to_pawn_mate: w(21, 23), to_officer_mate: w(10, 6), to_guarded_pawn: w(11, 13) },
};

const COMPOUND: Gait = Gait {
    post: Officer {
        mobility: w(-1, 3),
        cramped: w(-4, -20),
        central: w(4, 6),
        at_home: w(4, -15),
        open_file: w(6, 4),
        outpost: w(-2, 5),
        menace: w(8, 9),
    },
    loan: Loan { to_pawn_mate: w(31, 26), to_officer_mate: w(20, 10), to_guarded_pawn: w(5, 9) },
};

pub(super) const REACH: Reach =
    Reach { seventh: w(8, 13), safe_seventh: w(39, 78), safe_sixth: w(4, 13), menace: w(13, -1) };

pub(super) const CROWDS: Crowds = Crowds {
    any: w(2, 0),
    with_king: w(1, -9),
    attacked: w(-16, -18),
    attacked_with_heavy_officer: w(-11, -14),
};

pub(super) const PAWNS: Pawns<6> = Pawns {
    advanced: [w(-6, 1), w(-5, -8), w(-6, 0), w(3, 13), w(10, 26), w(31, 43)],
    central: [w(0, 6), w(5, -2), w(10, -2), w(8, -3), w(0, -2), w(-2, 0)],
    connected: [w(3, 1), w(13, 4), w(14, 6), w(12, 14), w(28, 31), w(50, 46)],
    passed: [w(-3, 7), w(0, 1), w(-4, 3), w(12, 14), w(21, 33), w(42, 53)],
    free: w(5, 12),
    from_own_king: w(0, -3),
    from_enemy_king: w(1, 8),
    isolated: w(-10, -2),
    doubled: w(-4, -23),
};

pub(super) const KING: KingSafety = KingSafety {
    file: [w(11, -33), w(25, -1), w(-1, 6), w(-13, 5)],
    rank: [w(8, -34), w(-6, -4), w(-31, 8), w(-47, 33)],
    shelter: [w(14, 2), w(-1, 0)],
    open_file: w(-13, -2),
    besieged: [w(-4, -1), w(3, 0), w(-20, 0), w(-55, 0)],
    weak_square: w(-12, -4),
    safe_check: w(-29, -13),
};

pub(super) const THREATS: Threats = Threats {
    officer_by_pawn: w(-53, -32),
    heavy_by_light: w(-31, -26),
    unguarded_officer: w(-21, -17),
    unguarded_pawn: w(-5, -28),
};
