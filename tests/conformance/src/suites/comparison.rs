//! A crate against its reference model, in one position.

use std::fmt::{self, Display, Write};

use crate::models::Model;
use board_core::{Color, MoveKind, Outcome, Variant};

use crate::subjects::Subject;
use crate::{Fault, Feature, Tally};

/// After which moves the two are compared again, by FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sequels {
    All,
    /// Castling, double steps and en passant, and every so many of the rest.
    Some,
}

const STRIDE: usize = 32;

pub(super) fn check<V: Subject>(position: &V, sequels: Sequels) -> Result<Tally, Fault> {
    let fen = position.fen();
    let model = match V::Model::read(&position.rules().to_string(), &fen) {
        Ok(model) => model,
        Err(_) if !V::Model::JUDGES_SET_UPS => return Ok(Tally::default()),
        Err(error) => return Err(Fault::new(format_args!("the model refuses it: {error}"))),
    };
    Fault::unless_equal("the FEN", &fen, &model.fen())?;
    Fault::unless_equal("check", position.is_check(), model.is_check())?;

    let (names, moves) = by_name(position.legal_moves().iter(), |mv| Name::of(mv.uci()));
    let (model_names, model_moves) = by_name(model.legal_moves().into_iter(), |mv| Name::of(mv));
    Fault::unless_same_moves(&names, &model_names, "the model")?;
    Fault::unless_equal("the count of moves", position.count_moves(), names.len())?;
    let result = position.outcome().map(Outcome::winner);
    Fault::unless_equal("the winner", result, ending(&model, position.side(), moves.is_empty()))?;

    let offset = position.repetition_key().to_bits() as usize % STRIDE;
    for (index, (mv, &model_mv)) in moves.iter().zip(&model_moves).enumerate() {
        let is_rare =
            matches!(mv.kind(), MoveKind::Castle | MoveKind::DoubleStep | MoveKind::EnPassant);
        if sequels == Sequels::All || is_rare || index % STRIDE == offset {
            Fault::unless_equal("the next FEN", mv.play().fen(), model.after(model_mv).fen())
                .map_err(|fault| fault.by(mv.uci()))?;
        }
    }
    Ok(tally(position))
}

/// A move's coordinates, a byte for each letter. Sorting strings would cost as much as the model.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Name(u128);

impl Name {
    fn of(text: impl Display) -> Self {
        let mut name = Self(0);
        write!(name, "{text}").expect("coordinates have at most 16 letters");
        name
    }
}

impl Write for Name {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = self.0.checked_mul(256).ok_or(fmt::Error)? + u128::from(byte);
        }
        Ok(())
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.0.to_be_bytes()).trim_start_matches('\0'))
    }
}

/// Moves and their names, in the order of the names.
fn by_name<M>(moves: impl Iterator<Item = M>, name: impl Fn(&M) -> Name) -> (Vec<Name>, Vec<M>) {
    let mut named: Vec<_> = moves.map(|mv| (name(&mv), mv)).collect();
    named.sort_unstable_by_key(|&(name, _)| name);
    named.into_iter().unzip()
}

/// Whether the model's game is over, and then who has won it.
fn ending(model: &impl Model, side: Color, has_no_move: bool) -> Option<Option<Color>> {
    if has_no_move {
        Some(model.is_check().then_some(!side))
    } else {
        model.is_drawn_by_rule().then_some(None)
    }
}

/// One case, with the features that it has.
pub(crate) fn tally<V: Subject>(position: &V) -> Tally {
    let moves = position.legal_moves();
    let has = |kind: MoveKind<<V as Variant>::Role>| moves.iter().any(|mv| mv.kind() == kind);
    let mut tally = Tally::of(1);
    tally.note(Feature::Check, position.is_check());
    tally.note(Feature::NoMove, moves.is_empty());
    tally.note(Feature::Crowd, position.pieces().count() > position.occupied().len());
    tally.note(Feature::RoadUnit, position.has_road_unit());
    tally.note(Feature::Castling, has(MoveKind::Castle));
    tally.note(Feature::EnPassant, has(MoveKind::EnPassant));
    tally.note(Feature::Promotion, moves.iter().any(|mv| mv.promotion().is_some()));
    tally
}
