//! The sliders' tables, at the sizes that have them.

use super::lines::Lines;
use super::lookup::{Lookup, Method, answers, slots_needed};
use super::magics;
use crate::Geometry;

macro_rules! lookup {
    ($n:literal, $magics:expr) => {{
        const SLOTS: usize = slots_needed($n);
        static BY_MAGIC: [u64; SLOTS] = answers($n, Method::Magic($magics));
        static BY_PEXT: [u64; SLOTS] = answers($n, Method::Pext);
        // Only x86-64 has PEXT, so no other target carries that table.
        let by_pext = if cfg!(target_arch = "x86_64") { &BY_PEXT } else { &BY_MAGIC };
        Lookup::new($n, $magics, &BY_MAGIC, by_pext)
    }};
}
static LOOKUP_7: Lookup = lookup!(7, [&magics::BISHOP_7, &magics::ROOK_7]);
static LOOKUP_8: Lookup = lookup!(8, [&magics::BISHOP_8, &magics::ROOK_8]);

/// The tables for sliders and lines, if this size has them.
#[inline(always)]
pub(super) fn lookup<G: Geometry>() -> Option<&'static Lookup> {
    match G::N {
        7 => Some(&LOOKUP_7),
        8 => Some(&LOOKUP_8),
        _ => None,
    }
}

static LINES: [Lines; 3] = [Lines::new(9), Lines::new(10), Lines::new(11)];

/// The lines of a size above 8×8.
#[inline(always)]
pub(super) fn lines<G: Geometry>() -> Option<&'static Lines> {
    LINES.get(G::N.checked_sub(9)?)
}
