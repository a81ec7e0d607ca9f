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
        Role::Knight => (325, w(290, 280), &LEAPER),
        Role::Waffle => (315, w(275, 275), &LEAPER),
        Role::Fad => (440, w(400, 380), &LEAPER),
        Role::WoodyRook => (315, w(265, 290), &LEAPER),
        Role::HalfDuck => (420, w(370, 380), &LEAPER),
        Role::Fibnif => (315, w(280, 275), &LEAPER),
        Role::ChargingKnight => (370, w(325, 330), &LEAPER),
        Role::Knishop => (330, w(295, 285), &LEAPER),
        Role::Bishop => (335, w(305, 300), &DIAGONAL),
        Role::Bede => (470, w(440, 410), &DIAGONAL),
        Role::Bishight => (325, w(300, 290), &DIAGONAL),
        Role::Rook => (500, w(440, 540), &STRAIGHT),
        Role::ShortRook => (440, w(375, 450), &STRAIGHT),
        Role::ChargingRook => (480, w(430, 500), &STRAIGHT),
        Role::Queen => (975, w(950, 980), &COMPOUND),
        Role::Chancellor => (930, w(910, 940), &COMPOUND),
        Role::Cardinal => (860, w(850, 850), &COMPOUND),
        Role::Colonel => (880, w(860, 880), &COMPOUND),
        Role::Forequeen => (975, w(960, 970), &COMPOUND),
        _ => (0, Weight::default(), &LEAPER),
    };
    Kind { worth, material, gait }
}

pub(super) const TEMPO: Weight = w(18, 10);
pub(super) const PAWN: Weight = w(80, 105);
pub(super) const BISHOP_PAIR: Weight = w(25, 50);

const LEAPER: Gait = Gait {
    post: Officer {
        mobility: w(5, 5),
        cramped: w(-10, -20),
        central: w(6, 6),
        at_home: w(-8, -4),
        open_file: w(0, 0),
        outpost: w(20, 12),
        menace: w(5, 0),
    },
    loan: Loan { to_pawn_mate: w(8, 10), to_officer_mate: w(15, 10), to_guarded_pawn: w(5, 5) },
};

const DIAGONAL: Gait = Gait {
    post: Officer {
        mobility: w(5, 4),
        cramped: w(-10, -20),
        central: w(1, 2),
        at_home: w(-12, -2),
        open_file: w(0, 0),
        outpost: w(15, 5),
        menace: w(5, 0),
    },
    loan: Loan { to_pawn_mate: w(12, 15), to_officer_mate: w(10, 5), to_guarded_pawn: w(5, 5) },
};

const STRAIGHT: Gait = Gait {
    post: Officer {
        mobility: w(3, 4),
        cramped: w(-8, -20),
        central: w(3, 0),
        at_home: w(4, -8),
        open_file: w(22, 6),
        outpost: w(5, 5),
        menace: w(7, 0),
    },
    loan: Loan { to_pawn_mate: w(15, 20), to_officer_mate: w(10, 5), to_guarded_pawn: w(8, 10) },
};

const COMPOUND: Gait = Gait {
    post: Officer {
        mobility: w(1, 4),
        cramped: w(-4, -20),
        central: w(0, 5),
        at_home: w(4, -15),
        open_file: w(0, 5),
        outpost: w(0, 5),
        menace: w(6, 6),
    },
    loan: Loan { to_pawn_mate: w(25, 25), to_officer_mate: w(20, 10), to_guarded_pawn: w(8, 10) },
};

pub(super) const REACH: Reach =
    Reach { seventh: w(10, 15), safe_seventh: w(40, 80), safe_sixth: w(5, 15), menace: w(10, 0) };

pub(super) const CROWDS: Crowds = Crowds {
    any: w(-5, -5),
    with_king: w(-5, -10),
    attacked: w(-25, -20),
    attacked_with_heavy_officer: w(-15, -15),
};

pub(super) const PAWNS: Pawns<6> = Pawns {
    advanced: [w(0, 0), w(-3, -2), w(-8, 2), w(-5, 10), w(10, 25), w(30, 40)],
    central: [w(0, 0), w(3, 0), w(8, -1), w(8, -2), w(5, -3), w(3, -3)],
    connected: [w(2, 0), w(10, 5), w(10, 5), w(14, 12), w(30, 30), w(50, 45)],
    passed: [w(0, 8), w(0, 5), w(0, 8), w(10, 12), w(20, 30), w(40, 50)],
    free: w(2, 8),
    from_own_king: w(0, -3),
    from_enemy_king: w(0, 6),
    isolated: w(-8, -10),
    doubled: w(-8, -18),
};

pub(super) const KING: KingSafety = KingSafety {
    file: [w(15, -30), w(25, -5), w(0, 5), w(-18, 8)],
    rank: [w(8, -28), w(-5, -3), w(-30, 10), w(-50, 24)],
    shelter: [w(12, 0), w(6, 0)],
    open_file: w(-12, 0),
    besieged: [w(0, 0), w(-2, 0), w(-20, 0), w(-55, 0)],
    weak_square: w(-12, 0),
    safe_check: w(-25, -5),
};

pub(super) const THREATS: Threats = Threats {
    officer_by_pawn: w(-45, -30),
    heavy_by_light: w(-35, -25),
    unguarded_officer: w(-20, -15),
    unguarded_pawn: w(-6, -18),
};
