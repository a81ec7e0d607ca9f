//! Openings with unequal armies of about equal worth.

use std::collections::HashSet;

use any_game::board_core::{Piece, Setup, Square, UnitKind, Variant};
use any_game::engine::{DerivedEvaluator, Evaluator};
use any_game::{AnyPosition, with_game};
use search::{Random, Seed};

use crate::draft::{Editable, settle};

const STARTS: usize = 2048;
/// A small game has fewer, so the search for one more ends after so many draws.
const PATIENCE: usize = 1000;
/// One unit in so many is taken off.
const ODDS: u32 = 4;
/// A start is kept if a guess at the values gives neither side a greater lead, in centipawns. The
/// guess only spares games whose result is foregone, and has no part in the fit.
const MAX_LEAD: i32 = 300;

/// Different positions, each of which is `opening` with some of its units missing.
pub(in crate::report) fn starts(opening: &AnyPosition, seed: u64) -> Vec<AnyPosition> {
    let mut random = Seed::new(seed).for_text("values").stream();
    with_game!(opening.rules(), V, _ => {
        let starts = opening.downcast::<V>().map(|opening| drawn(opening, &mut random));
        starts.into_iter().flatten().map(AnyPosition::from).collect()
    })
}

fn drawn<V: Editable>(opening: &V, random: &mut Random) -> Vec<V> {
    let (full, guess) = (opening.setup(), DerivedEvaluator::<V>::new(opening.rules()));
    let lead = |setup: &Setup<V>| -> i32 {
        let worth = |unit: Piece<V::Role>| guess.piece_value(unit.role()).unwrap_or(0);
        setup.pieces().map(|(_, unit)| unit.color().pick(1, -1) * worth(unit)).sum()
    };
    let promoted = only_by_promotion(opening, random);
    let (usual_lead, mut seen) = (lead(&full), HashSet::new());

    let mut draw = |_| {
        let setup = thinned(&full, &promoted, random);
        let is_even = (lead(&setup) - usual_lead).abs() <= MAX_LEAD;
        let start = is_even.then(|| settle(&setup).build().ok())??;
        (start.outcome().is_none() && !start.is_check() && seen.insert(start.fen()))
            .then_some(start)
    };
    std::iter::from_fn(|| (0..PATIENCE).find_map(&mut draw)).take(STARTS).collect()
}

/// The kinds that `opening` lacks, and that units become in some random games.
fn only_by_promotion<V: Variant>(opening: &V, random: &mut Random) -> Vec<V::Role> {
    const GAMES: usize = 32;
    const PLIES: usize = 300;
    let mut kinds = Vec::new();
    for _ in 0..GAMES {
        let next = |position: &V| Some(random.legal_move(position)?.play());
        for position in std::iter::successors(Some(opening.clone()), next).take(PLIES) {
            kinds.extend(position.legal_moves().iter().filter_map(|mv| mv.promotion()));
        }
    }
    let is_absent = |role: &V::Role| opening.pieces().all(|(_, unit)| unit.role() != *role);
    V::kinds(&opening.rules()).filter(|role| is_absent(role) && kinds.contains(role)).collect()
}

/// `full` without some random units. Now and then a missing officer leaves its place to one of the
/// kinds that only promotion brings.
fn thinned<V: Variant>(full: &Setup<V>, promoted: &[V::Role], random: &mut Random) -> Setup<V> {
    let mut fate = |(square, unit): (Square<V::Size>, Piece<V::Role>)| {
        if random.below(ODDS) > 0 {
            return Some((square, unit));
        } else if promoted.is_empty() || unit.role() == V::Role::PAWN || random.below(ODDS) > 0 {
            return None;
        }
        Some((square, promoted[random.below(promoted.len() as u32) as usize].of(unit.color())))
    };
    let bare = Setup::new(full.rules()).with_side(full.side()).with_state(full.state());
    let bare = bare.with_counters(full.counters());
    full.pieces().filter_map(&mut fate).fold(bare, |setup, (at, unit)| setup.with_piece(at, unit))
}
