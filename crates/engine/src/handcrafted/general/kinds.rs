//! What a kind of officer is like, going by the squares that it attacks.

use std::array;
use std::cmp::Ordering;

use board_core::{Bitboard, Geometry, Square, Step};
use bytemuck::{AnyBitPattern, Pod};

use super::network::Inputs;
use crate::handcrafted::army::{Officer, QUEENLY};
use crate::handcrafted::weight::{Term, Weight, w};

pub(super) const PAWN_WORTH: i32 = 100;
/// How much of an officer's worth is material, in hundredths, in the opening and in the ending.
const MATERIAL: (i32, i32) = (85, 105);
/// All officers, leapers, diagonal and straight sliders, and the queenly. A kind is of any that fit.
pub(super) const CLASSES: usize = 5;
/// The number of things that are counted of a kind, wherever it stands.
pub(super) const TRAITS: usize = 10;

/// What counts for an officer where it stands.
#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub(super) struct Placement<W>
where
    W: Pod,
{
    pub(super) officer: Officer<W>,
    /// If it attacks the enemy King's zone, and if it can give check.
    pub(super) extras: [W; 2],
}

/// What a kind attacks from the centre of an empty board, and of a full one.
#[derive(Clone, Copy)]
pub(super) struct Reach<G: Geometry> {
    pub(super) centre: Square<G>,
    pub(super) open: Bitboard<G>,
    pub(super) crowded: Bitboard<G>,
}

impl<G: Geometry> Reach<G> {
    /// Whether it attacks to the left or to the right, but not both.
    pub(super) fn is_slanted(&self) -> bool {
        let goes = |way| self.open.into_iter().any(|it| it.file().cmp(&self.centre.file()) == way);
        goes(Ordering::Less) != goes(Ordering::Greater)
    }
}

/// A kind of officer, and its weights.
#[repr(C, align(64))]
pub(super) struct Kind<R, W: Term> {
    pub(super) placement: Placement<W>,
    pub(super) traits: W,
    pub(super) material: Weight,
    pub(super) worth: i32,
    pub(super) role: R,
    /// Whether it stays on one colour, and is strong enough for that to matter.
    pub(super) is_bishop: bool,
}

impl<R, W: Term> Kind<R, W> {
    /// The kind with this `derived` value and this `reach`.
    pub(super) fn new<G: Geometry>(
        role: R,
        derived: i32,
        reach: Reach<G>,
        inputs: &Inputs<W>,
    ) -> Self {
        let Reach { centre, open, crowded } = reach;
        let worth = worth(derived, crowded.len());
        let is_colorbound = (open | crowded).into_iter().all(|it| it.is_dark() == centre.is_dark());
        let beyond = |steps| crowded.into_iter().filter(|it| it.distance(centre) > steps).count();
        let traits = [
            1,
            worth as usize / 50,
            (worth - 500).max(0) as usize / 50,
            usize::from(is_colorbound),
            crowded.len(),
            beyond(1),
            beyond(2),
            crowded.into_iter().filter(|it| it.rank() > centre.rank()).count(),
            // It slides to the first, and hops to the second.
            open.without(crowded).len().min(24) / 2,
            crowded.without(open).len(),
        ];
        let classes =
            [true, beyond(1) > 0, reach.slides(1, 1), reach.slides(0, 1), worth >= QUEENLY];
        let term = |index| sum_of(inputs.placements.map(|it| it[index]), classes.map(usize::from));
        let placement: [W; size_of::<Placement<u8>>()] = array::from_fn(term);
        Self {
            placement: bytemuck::must_cast(placement),
            traits: sum_of(inputs.traits, traits),
            material: w(worth * MATERIAL.0 / 100, worth * MATERIAL.1 / 100),
            worth,
            role,
            is_bishop: is_colorbound && worth >= 2 * PAWN_WORTH,
        }
    }
}

impl<G: Geometry> Reach<G> {
    /// Whether it goes three steps along this line, one way or the other.
    fn slides(self, files: i8, ranks: i8) -> bool {
        let goes = |far: i8| {
            let target = self.centre.step(Step::new(far * files, far * ranks));
            target.is_some_and(|it| self.open.contains(it))
        };
        (1..=3).all(|far| goes(far) || goes(-far))
    }
}

/// The sum of some `terms`, each taken so many times.
pub(super) fn sum_of<W: Term, const N: usize>(terms: [W; N], counts: [usize; N]) -> W {
    terms.into_iter().zip(counts).fold(W::zeroed(), |sum, (term, count)| sum + term * count)
}

/// What a kind is worth, given its `derived` value and the number of `directions` that it attacks in.
///
/// Moves that work together are worth more than their sum: a fiftieth for each direction beyond
/// four, and a quarter of whatever is beyond a Rook. That fits the Knight and the three compounds.
fn worth(derived: i32, directions: usize) -> i32 {
    derived + derived * (directions.clamp(4, 16) as i32 - 4) / 50 + (derived - 550).max(0) / 4
}
