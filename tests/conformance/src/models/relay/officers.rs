//! The kinds of unit, and how each officer moves.

use std::ops::{BitAnd, BitOr};
use std::sync::LazyLock;

use Steps::{All, Only};

/// A kind of unit, by its capital letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind(pub(super) u8);

impl Kind {
    pub(super) const KING: Self = Self(b'K');
    pub(super) const PAWN: Self = Self(b'P');

    pub(super) fn letter(self) -> char {
        char::from(self.0)
    }

    /// The power that a unit of this kind could lend. R5: a Pawn has none.
    pub(super) fn power(self) -> Powers {
        match self {
            Self::PAWN => Powers::NONE,
            Self(letter) => Powers(1 << (letter - b'A')),
        }
    }
}

/// A set of powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Powers(u32);

impl Powers {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn any(self) -> bool {
        self != Self::NONE
    }
}

impl BitAnd for Powers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Powers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Files to either hand, and ranks forward.
#[derive(Clone, Copy)]
enum Steps {
    Only(i8, i8),
    /// In all four or eight directions.
    All(i8, i8),
}

impl Steps {
    fn taken(self, times: i8) -> Self {
        match self {
            Only(files, ranks) => Only(files * times, ranks * times),
            All(files, ranks) => All(files * times, ranks * times),
        }
    }

    fn include(self, (files, ranks): (i8, i8)) -> bool {
        match self {
            Only(f, r) => (files, ranks) == (f, r),
            All(f, r) => (files, ranks.abs()) == (f, r) || (files, ranks.abs()) == (r, f),
        }
    }
}

/// Each officer's and the King's letter, slides, longest slide and leaps.
#[rustfmt::skip]
const OFFICERS: [(u8, &[Steps], i8, &[Steps]); 20] = [
    (b'K', &[],                                   0, &[All(1, 0), All(1, 1)]),
    (b'R', &[All(1, 0)],                          7, &[]),
    (b'B', &[All(1, 1)],                          7, &[]),
    (b'Q', &[All(1, 0), All(1, 1)],               7, &[]),
    (b'N', &[],                                   0, &[All(1, 2)]),
    (b'C', &[All(1, 0)],                          7, &[All(1, 2)]),
    (b'A', &[All(1, 1)],                          7, &[All(1, 2)]),
    (b'D', &[All(1, 1)],                          7, &[All(2, 0)]),
    (b'W', &[],                                   0, &[All(1, 0), All(2, 2)]),
    (b'F', &[],                                   0, &[All(1, 1), All(2, 2), All(2, 0)]),
    (b'S', &[All(1, 0)],                          4, &[]),
    (b'T', &[],                                   0, &[All(1, 0), All(2, 0)]),
    (b'U', &[],                                   0, &[All(1, 1), All(2, 0), All(3, 0)]),
    (b'G', &[Only(0, 1), Only(1, 0)],             7, &[Only(0, -1), Only(1, -1)]),
    (b'I', &[],                                   0, &[Only(1, 2), Only(1, -2), Only(1, 1), Only(1, -1)]),
    (b'H', &[],                                   0, &[Only(1, 2), Only(2, 1), Only(1, 0), Only(0, -1), Only(1, -1)]),
    (b'L', &[Only(0, 1), Only(1, 0)],             7, &[Only(1, 2), Only(2, 1), Only(1, 1), Only(0, -1), Only(1, -1)]),
    (b'J', &[Only(1, -1)],                        7, &[Only(1, 2), Only(2, 1)]),
    (b'V', &[Only(1, 1)],                         7, &[Only(1, -2), Only(2, -1)]),
    (b'E', &[Only(0, 1), Only(1, 1), Only(1, 0)], 7, &[Only(0, -1), Only(1, -1), Only(1, -2), Only(2, -1)]),
];

/// The powers that cover one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub(super) leaping: Powers,
    pub(super) sliding: Powers,
}

impl Cover {
    pub(super) fn of((files, ranks): (i8, i8)) -> Self {
        // Millions of positions ask this thousands of times each, so the answers are kept.
        static COVERS: LazyLock<[[Cover; 15]; 8]> = LazyLock::new(|| {
            std::array::from_fn(|f| std::array::from_fn(|r| Cover::look_up((f as i8, r as i8 - 7))))
        });
        COVERS[files as usize][(ranks + 7) as usize]
    }

    fn look_up(step: (i8, i8)) -> Self {
        let mut cover = Self::default();
        for (letter, slides, longest, leaps) in OFFICERS {
            if leaps.iter().any(|leap| leap.include(step)) {
                cover.leaping = cover.leaping | Kind(letter).power();
            }
            if (1..=longest).any(|n| slides.iter().any(|slide| slide.taken(n).include(step))) {
                cover.sliding = cover.sliding | Kind(letter).power();
            }
        }
        cover
    }
}
