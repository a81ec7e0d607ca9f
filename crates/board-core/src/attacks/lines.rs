//! Sliding a line at a time, above 8×8, where a table for each square would fill the cache.
//!
//! PEXT turns any line into a short row of bits. So one small table serves them all, and PDEP puts
//! its answer back on the board.

use super::Slider;
use super::rays::along;
use crate::board::{LINES, Word, reach};
use crate::cpu::{Cpu, Mask};
use crate::{Bitboard, Geometry, Square};

/// The most squares of a line.
const LONGEST: usize = 11;
/// The ways to fill all but its ends, where a blocker hides nothing.
const FILLINGS: usize = 1 << (LONGEST - 2);

/// The attacks along a row, by the slider's place and the blockers.
static ROWS: [[u16; FILLINGS]; LONGEST] = {
    let (mut rows, mut entry) = ([[0; FILLINGS]; LONGEST], 0);
    while entry < LONGEST * FILLINGS {
        let (place, blockers) = (entry / FILLINGS, entry % FILLINGS);
        let row = ((1 << LONGEST) - 1) ^ (1 << place);
        rows[place][blockers] = along(row, place, (blockers as u128) << 1) as u16;
        entry += 1;
    }
    rows
};

/// One line through a square, with that square.
#[derive(Clone, Copy, Debug)]
struct Line {
    squares: Mask,
    attacks: &'static [u16; FILLINGS],
}

/// For each square and [`Slider`], its two lines.
#[derive(Debug)]
pub(super) struct Lines([[[Line; 2]; 2]; 128]);

impl Lines {
    pub(super) const fn new(n: usize) -> Self {
        let mut lines = [[[Line { squares: Mask::new(0), attacks: &ROWS[0] }; 2]; 2]; 128];
        let mut entry = 0;
        while entry < 4 * n * n {
            let (from, slider, which) = (entry / 4, entry / 2 % 2, entry % 2);
            let others = reach(n, from, &LINES[slider][which], n as u8);
            let place = (others & ((1 << from) - 1)).count_ones() as usize;
            lines[from][slider][which] =
                Line { squares: Mask::new(others | 1 << from), attacks: &ROWS[place] };
            entry += 1;
        }
        Self(lines)
    }

    /// The attacks, if the CPU path has the instructions.
    #[inline(always)]
    pub(super) fn slide<G: Geometry>(
        &self,
        cpu: impl Cpu,
        slider: Slider,
        from: Square<G>,
        occupied: Bitboard<G>,
    ) -> Option<Bitboard<G>> {
        let mut attacked = 0;
        for Line { squares, attacks } in &self.0[from.index()][slider as usize] {
            let blockers = squares.extract(cpu, occupied.0.widen())? as usize >> 1;
            attacked |= squares.deposit(cpu, attacks[blockers % FILLINGS].into())?;
        }
        Some(Bitboard(G::Word::narrow(attacked)))
    }
}
