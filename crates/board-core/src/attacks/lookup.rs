//! Sliding by table, at sizes 7 and 8. The compiler computes the tables.
//!
//! The blockers that matter to a slider are turned into a dense index, by a magic multiplication
//! or by PEXT, and the index picks the answer.

use super::Slider;
use super::rays::{along, span};
use crate::board::{LINES, Word, reach};
use crate::cpu::{Cpu, SliderTable};
use crate::{Bitboard, Geometry, Square};

/// A multiplier for each [`Slider`] and square.
pub(super) type Magics = [&'static [u64]; 2];

/// How blockers become an index.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Magic(Magics),
    Pext,
}

/// The slider and line tables of one size.
#[derive(Debug)]
pub(super) struct Lookup {
    sliders: [[SliderTable; 64]; 2],
    between: [[u64; 64]; 64],
    line: [[u64; 64]; 64],
}

impl Lookup {
    pub(super) const fn new(
        n: usize,
        magics: Magics,
        mut by_magic: &'static [u64],
        mut by_pext: &'static [u64],
    ) -> Self {
        let mut lookup = Self {
            sliders: [[SliderTable::UNUSED; 64]; 2],
            between: [[0; 64]; 64],
            line: [[0; 64]; 64],
        };
        let mut entry = 0;
        while entry < 2 * n * n {
            let (slider, from) = (entry % 2, entry / 2);
            let [first, second] = Line::both(n, slider, from);
            let mask = first.inner | second.inner;
            lookup.sliders[slider][from] =
                SliderTable::new(mask, magics[slider][from], by_magic, by_pext);
            by_magic = by_magic.split_at(1 << mask.count_ones()).1;
            by_pext = by_pext.split_at(1 << mask.count_ones()).1;
            lookup.add_line(from, first.whole);
            lookup.add_line(from, second.whole);
            entry += 1;
        }
        lookup
    }

    const fn add_line(&mut self, from: usize, line: u64) {
        let mut rest = line;
        while rest != 0 {
            let to = rest.trailing_zeros() as usize;
            self.line[from][to] = line | 1 << from;
            self.between[from][to] = line & span(from, to) as u64;
            rest &= rest - 1;
        }
    }

    #[inline(always)]
    pub(super) fn slide<G: Geometry>(
        &self,
        cpu: impl Cpu,
        slider: Slider,
        from: Square<G>,
        occupied: Bitboard<G>,
    ) -> Bitboard<G> {
        let table = &self.sliders[slider as usize][from.index()];
        board(table.attacks(cpu, occupied.0.widen() as u64))
    }

    #[inline(always)]
    pub(super) fn between<G: Geometry>(&self, a: Square<G>, b: Square<G>) -> Bitboard<G> {
        board(self.between[a.index()][b.index()])
    }

    #[inline(always)]
    pub(super) fn line<G: Geometry>(&self, a: Square<G>, b: Square<G>) -> Bitboard<G> {
        board(self.line[a.index()][b.index()])
    }
}

#[inline(always)]
fn board<G: Geometry>(bits: u64) -> Bitboard<G> {
    Bitboard(G::Word::narrow(bits.into()))
}

/// One line through a square, without that square.
#[derive(Clone, Copy)]
struct Line {
    whole: u64,
    /// The squares where a blocker hides another square: all but the two ends.
    inner: u64,
}

impl Line {
    const fn both(n: usize, slider: usize, from: usize) -> [Self; 2] {
        [Self::new(n, slider, 0, from), Self::new(n, slider, 1, from)]
    }

    const fn new(n: usize, slider: usize, which: usize, from: usize) -> Self {
        let whole = reach(n, from, &LINES[slider][which], n as u8) as u64;
        let with_origin = whole | 1 << from;
        let ends = 1 << with_origin.trailing_zeros() | 1 << with_origin.ilog2();
        Self { whole, inner: whole & !ends }
    }

    /// For each arrangement of blockers on this line: its share of the index, and the attacks.
    const fn cases(self, from: usize, mask: u64, magic: Option<u64>) -> [(u64, u64); 64] {
        let mut cases = [(0, 0); 64];
        let (mut blockers, mut case) = (0u64, 0);
        while case < 1 << self.inner.count_ones() {
            let share = match magic {
                Some(magic) => blockers.wrapping_mul(magic),
                None => extract(blockers, mask) << (u64::BITS - mask.count_ones()),
            };
            cases[case] = (share, along(self.whole as u128, from, blockers as u128) as u64);
            blockers = blockers.wrapping_sub(self.inner) & self.inner;
            case += 1;
        }
        cases
    }
}

/// PEXT in software, for `bits` within `mask`.
const fn extract(mut bits: u64, mask: u64) -> u64 {
    let mut packed = 0;
    while bits != 0 {
        packed |= 1 << (mask & (bits - 1) & !bits).count_ones();
        bits &= bits - 1;
    }
    packed
}

/// The number of answers that all sliders and squares of a size have.
pub(super) const fn slots_needed(n: usize) -> usize {
    let (mut slots, mut entry) = (0, 0);
    while entry < 2 * n * n {
        let [first, second] = Line::both(n, entry % 2, entry / 2);
        slots += 1 << (first.inner | second.inner).count_ones();
        entry += 1;
    }
    slots
}

/// Every answer, in the order in which [`Lookup::new`] hands them out.
///
/// Both methods are additive over disjoint blockers, so each line is solved alone and the inner
/// loop only combines the two. That keeps constant evaluation to a few seconds.
pub(super) const fn answers<const SLOTS: usize>(n: usize, method: Method) -> [u64; SLOTS] {
    let mut answers = [0; SLOTS];
    let (mut start, mut entry) = (0, 0);
    while entry < 2 * n * n {
        let (slider, from) = (entry % 2, entry / 2);
        let [first, second] = Line::both(n, slider, from);
        let mask = first.inner | second.inner;
        let magic = match method {
            Method::Magic(magics) => Some(magics[slider][from]),
            Method::Pext => None,
        };
        let (rows, columns) = (first.cases(from, mask, magic), second.cases(from, mask, magic));
        let (width, shift) = (1 << second.inner.count_ones(), u64::BITS - mask.count_ones());
        let mut row = 0;
        while row < 1 << first.inner.count_ones() {
            let ((share, attacks), mut column) = (rows[row], 0);
            while column < width {
                let index = (share as u128 + columns[column].0 as u128) as u64 >> shift;
                answers[start + index as usize] = attacks | columns[column].1;
                column += 1;
            }
            row += 1;
        }
        start += 1 << mask.count_ones();
        entry += 1;
    }
    answers
}
