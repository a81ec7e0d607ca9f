//! The kinds that two armies bring into play. Of the 21, one game has at most ten.

use board_core::{ByColor, Color};

use crate::power::Power;
use crate::{Army, Role};

/// A kind's place on the board and in its [`Roster`].
///
/// The officers are in the order of their letters, so the slots are in the order of a crowd in FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    King,
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
    Pawn,
}

impl Slot {
    pub(crate) const COUNT: usize = 10;
    pub(crate) const ALL: [Self; Self::COUNT] = {
        use Slot::*;
        [King, First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth, Pawn]
    };
}

/// Which kind each [`Slot`] holds, for one pairing of armies.
#[derive(Clone, Copy)]
#[repr(align(128))]
pub(crate) struct Roster {
    roles: [Role; Slot::COUNT],
    powers: [&'static Power; Slot::COUNT],
    slots: [Option<Slot>; Role::COUNT],
    corners: ByColor<Slot>,
    officer_count: u8,
}

/// By Black's and then White's place in [`Army::ALL`]. Eight a side, so that three bits need no bounds check.
static ROSTERS: [[Roster; 8]; 8] = {
    const ARMIES: usize = Army::ALL.len();
    let mut rosters = [[Roster::new(Army::Fide, Army::Fide); 8]; 8];
    let mut pairing = 0;
    while pairing < ARMIES * ARMIES {
        let (white, black) = (pairing / ARMIES, pairing % ARMIES);
        rosters[black][white] = Roster::new(Army::ALL[white], Army::ALL[black]);
        pairing += 1;
    }
    rosters
};

impl Roster {
    #[inline(always)]
    pub(crate) const fn of(white: usize, black: usize) -> &'static Self {
        &ROSTERS.as_flattened()[8 * black + white]
    }

    const fn new(white: Army, black: Army) -> Self {
        let mut by_letter = [None; 26];
        let both = [white.officers(), black.officers()];
        let mut officers = both.as_flattened();
        while let [role, rest @ ..] = officers {
            by_letter[Role::LETTERS[*role as usize] as usize - 'A' as usize] = Some(*role);
            officers = rest;
        }

        let (mut roles, mut slots) = ([Role::Pawn; Slot::COUNT], [None; Role::COUNT]);
        roles[Slot::King as usize] = Role::King;
        slots[Role::King as usize] = Some(Slot::King);
        slots[Role::Pawn as usize] = Some(Slot::Pawn);
        let mut powers = [Role::Pawn.power(); Slot::COUNT];
        let (mut count, mut letters) = (0, by_letter.as_slice());
        while let [letter, rest @ ..] = letters {
            if let Some(role) = *letter {
                count += 1;
                (roles[count], slots[role as usize]) = (role, Some(Slot::ALL[count]));
                powers[count] = role.power();
            }
            letters = rest;
        }
        let corners = ByColor::new(
            slots[white.corner() as usize].expect("an army's officers are in play"),
            slots[black.corner() as usize].expect("an army's officers are in play"),
        );
        Self { roles, powers, slots, corners, officer_count: count as u8 }
    }

    #[inline(always)]
    pub(crate) fn role(&self, slot: Slot) -> Role {
        self.roles[slot as usize]
    }

    /// The power of the officer in a slot.
    #[inline(always)]
    pub(crate) fn power(&self, slot: Slot) -> &'static Power {
        self.powers[slot as usize]
    }

    /// The slot of a kind, if it is in play.
    #[inline(always)]
    pub(crate) fn slot(&self, role: Role) -> Option<Slot> {
        self.slots[role as usize]
    }

    /// The slot of the officer that `side` castles with.
    #[inline(always)]
    pub(crate) fn corner(&self, side: Color) -> Slot {
        self.corners[side]
    }

    #[inline(always)]
    pub(crate) fn officers(&self) -> &[Role] {
        &self.roles[1..=self.officer_count.min(8).into()]
    }

    #[inline(always)]
    pub(crate) fn officer_slots(&self) -> &'static [Slot] {
        &Slot::ALL[1..=self.officer_count.min(8).into()]
    }
}
