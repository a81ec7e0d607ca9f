//! The pieces' values, measured by play.
//!
//! Games begin with random units missing from both armies, so that every kind meets every other. A
//! logistic regression over their quiet positions then finds what each kind adds to the score. Over
//! their starts alone it would give the values in the opening, where Pawns count for least.

mod regression;
mod starts;

use std::collections::BTreeMap;

use any_game::board_core::{Game, Legal, UnitKind, Variant};
use any_game::{AnyPosition, AnyRound, Kind, with_game};
use serde::Serialize;

use self::regression::{Fit, Sample};
pub(super) use self::starts::starts;
use super::Estimate;

/// More games would narrow an interval by little.
pub(super) const ENOUGH_GAMES: u32 = 16_384;
/// With fewer different starts for each unknown, the intervals could not be trusted.
const STARTS_FOR_AN_UNKNOWN: usize = 8;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// What a kind of unit is worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PieceValue {
    /// Its letter in FEN, with `+` before it for a promoted form.
    pub letter: String,
    /// Its name, such as `Knight`.
    pub name: String,
    /// Its worth in Pawns, or in a game without them in the weakest kind. There is none unless that
    /// is surely worth having.
    pub value: Option<Estimate>,
    /// What one more of it is worth in Elo points, at the strength of these games.
    pub elo: Estimate,
}

/// The results of the games that measure the pieces.
#[derive(Debug)]
pub(super) struct Values {
    kinds: Vec<Kind>,
    /// The positions of the games from each start, by its FEN. Their results hang together.
    samples: BTreeMap<String, Sample>,
}

impl Values {
    pub(super) fn new(opening: &AnyPosition) -> Self {
        Self { kinds: opening.rules().guide().kinds, samples: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, round: &AnyRound) {
        let game = &round.game;
        let sample = self.samples.entry(game.start().fen()).or_default();
        let points = round.ending.winner().map_or(0.5, |winner| winner.pick(1.0, 0.0));
        let positions = with_game!(game.rules(), V, _ => game.downcast::<V>().map(|it| inputs(&self.kinds, it)));
        positions.into_iter().flatten().for_each(|inputs| sample.add(inputs, points));
    }

    /// The value of each kind whose numbers have varied, and the name of the one that counts as 1.
    pub(super) fn measure(&self) -> (Vec<PieceValue>, Option<String>) {
        let varies = |&kind: &usize| {
            let mut leads = self.samples.values().flat_map(Sample::inputs).map(|it| it[kind]);
            leads.next().is_some_and(|first| leads.any(|lead| lead != first))
        };
        let varied = Vec::from_iter((0..self.kinds.len()).filter(varies));
        if varied.is_empty() || self.samples.len() < STARTS_FOR_AN_UNKNOWN * (varied.len() + 2) {
            return (Vec::new(), None);
        }
        let fit = Fit::new(&Vec::from_iter(self.samples.values()));
        let elo = |kind: usize| fit.weight(kind, ELO_PER_LOGIT);
        let pawn = varied.iter().find(|&&kind| self.kinds[kind].name == "Pawn");
        let weakest = varied.iter().min_by(|&&a, &&b| elo(a).value.total_cmp(&elo(b).value));
        let unit = *pawn.or(weakest).unwrap_or(&varied[0]);
        let value = |&index: &usize| {
            let Kind { letter, name, promoted, .. } = &self.kinds[index];
            PieceValue {
                letter: format!("{}{letter}", if *promoted { "+" } else { "" }),
                name: name.clone(),
                value: fit.ratio(index, unit),
                elo: elo(index),
            }
        };
        (varied.iter().map(value).collect(), Some(self.kinds[unit].name.clone()))
    }
}

/// For each position that counts: how many more of each kind White has, whose turn it is, and a 1
/// for White's edge in the game itself.
///
/// The start counts, and so does any position that begins a turn and is not next to a capture or a
/// promotion. Nearly every series has one of those, so a game in series needs only the first.
fn inputs<V: Variant>(kinds: &[Kind], game: &Game<V>) -> Vec<Vec<i16>> {
    let moves = Vec::from_iter(game.moves());
    let is_quiet = |mv: &Legal<'_, V>| !mv.is_capture() && mv.promotion().is_none();
    let has_series = game.start().series_number().is_some();
    let counts = |&ply: &usize| {
        let is_calm = || moves[ply - 1..].iter().take(3).all(is_quiet);
        ply == 0 || (moves[ply - 1].ends_turn() && (has_series || is_calm()))
    };
    let inputs = |position: &V| {
        let mut inputs = vec![0; kinds.len()];
        for (_, unit) in position.pieces() {
            let symbol = (unit.role().letter(), unit.role().is_promoted());
            let kind = kinds.iter().position(|kind| (kind.letter, kind.promoted) == symbol);
            kind.into_iter().for_each(|kind| inputs[kind] += unit.color().pick(1, -1));
        }
        inputs.extend([position.player().pick(1, -1), 1]);
        inputs
    };
    (0..moves.len()).filter(counts).map(|ply| inputs(moves[ply].position())).collect()
}
