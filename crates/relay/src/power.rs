//! A way of moving, as tables that the compiler computes.

use board_core::attacks::Pattern;
use board_core::cpu::Cpu;
use board_core::{ByColor, Color, Size, Step};

use crate::{Bitboard, Square};

/// Groups of steps, as (files, ranks forward). Each step stands for its left-right reflection too.
type Steps = &'static [&'static [(i8, i8)]];
type Table = Pattern<Size<8>>;

/// A way of moving, as it is defined.
pub(crate) struct Movement {
    slides: Steps,
    range: u8,
    leaps: Steps,
}

impl Movement {
    pub(crate) const fn new(slides: Steps, leaps: Steps) -> Self {
        Self { slides, range: 7, leaps }
    }

    /// Shortens the slides.
    pub(crate) const fn up_to(self, range: u8) -> Self {
        Self { range, ..self }
    }
}

/// A way of moving, as what it reaches from each square of an empty board.
///
/// Every power is its own left-right reflection. So the squares from which White's reaches a
/// target are those that Black's reaches from the target.
pub(crate) struct Power {
    leaps: ByColor<Table>,
    rays: ByColor<Table>,
    slides: bool,
}

impl Power {
    pub(crate) const fn of(Movement { slides, range, leaps }: Movement) -> Self {
        Self {
            leaps: ByColor::new(table(leaps, 1, Color::White), table(leaps, 1, Color::Black)),
            rays: ByColor::new(
                table(slides, range, Color::White),
                table(slides, range, Color::Black),
            ),
            slides: !slides.is_empty(),
        }
    }

    #[inline(always)]
    pub(crate) fn leaps(&self, side: Color, from: Square) -> Bitboard {
        self.leaps[side].at(from)
    }

    /// Where the slides go if nothing is in their way.
    #[inline(always)]
    pub(crate) fn rays(&self, side: Color, from: Square) -> Bitboard {
        self.rays[side].at(from)
    }

    /// Any slide is a Queen's, cut down to its own rays.
    #[inline(always)]
    pub(crate) fn attacks(&self, view: View<impl Cpu>, from: Square) -> Bitboard {
        let leaps = self.leaps(view.side, from);
        if self.slides { leaps | (view.queen(from) & self.rays(view.side, from)) } else { leaps }
    }
}

/// What an attack depends on, besides the power and its square.
#[derive(Clone, Copy)]
pub(crate) struct View<C> {
    pub cpu: C,
    pub side: Color,
    pub occupied: Bitboard,
}

impl<C: Cpu> View<C> {
    #[inline(always)]
    pub(crate) fn queen(self, from: Square) -> Bitboard {
        self.cpu.bishop(from, self.occupied) | self.cpu.rook(from, self.occupied)
    }
}

const fn table(mut groups: Steps, range: u8, side: Color) -> Table {
    let (mut steps, mut count) = ([Step::FORWARD; 16], 0);
    while let [group, other_groups @ ..] = groups {
        let mut group = *group;
        while let [(files, ranks), others @ ..] = group {
            steps[count] = Step::new(*files, *ranks).for_side(side);
            steps[count + 1] = Step::new(-*files, *ranks).for_side(side);
            count += if *files == 0 { 1 } else { 2 };
            group = others;
        }
        groups = other_groups;
    }
    Table::rides(steps.split_at(count).0, range)
}
