//! Whether a game that its rules refuse was played by others.
//!
//! The freer rule sets allow almost any move, so it is not enough that one of them fits.

use board_core::{Legal, MoveError, UnitKind, Variant};
use game_record::{Doubt, GameText, Mainline, ParseError, Problem, Warning};
use progressive::ordinary;

use crate::{AnyPosition, AnyRules, Family};

/// The first named rule set in which the game is legal, unless it looks misprinted. The shipped
/// definitions are not tried: among so many, some one would excuse any misprint.
///
/// A `Variant` tag is believed, but for `Progressive`, which is what most people call Scottish.
pub(super) fn other_rules<V: Variant>(text: &GameText, error: &ParseError<V>) -> Option<AnyRules> {
    let is_of_rules = matches!(error.problem(), Problem::Move(_) | Problem::Fen(_));
    if !is_of_rules || text.is_orthodox() || !error.letters().is_empty() {
        return None;
    }
    if let Some(name) = text.variant() {
        name.parse::<progressive::Rules>().ok()?;
        let untagged = text.clone().without_variant();
        let fits = |&rules: &ordinary::Rules| {
            untagged
                .mainline(rules)
                .is_ok_and(|fit| is_evident::<V, ordinary::Position>(error, &fit, false))
        };
        let rules = [ordinary::Rules::SCOTTISH, ordinary::Rules::ITALIAN].into_iter().find(fits);
        return rules.map(|rules| AnyPosition::from(ordinary::Position::start(rules)).rules());
    }
    let is_default = |rules: &AnyRules| *rules == rules.family().default_rules();
    let defaults = Family::compiled().map(Family::default_rules);
    let others = Family::compiled().flat_map(Family::rule_sets).filter(|rules| !is_default(rules));
    let mut all = AnyRules::of_text(text, None).into_iter().chain(defaults).chain(others);
    let (rules, is_evident) = all.find_map(|rules| {
        let is_evident = with_game!(rules, W, own => is_evident(error, &text.mainline::<W>(own).ok()?, is_default(&rules)));
        Some((rules, is_evident))
    })?;
    is_evident.then_some(rules)
}

/// Whether more speaks for the rules of `fit` than one wrong move would explain.
fn is_evident<V: Variant, W: Variant>(
    error: &ParseError<V>,
    fit: &Mainline<W>,
    is_default: bool,
) -> bool {
    let (Some(read), Problem::Move(fault)) = (error.read_so_far(), error.problem()) else {
        // No slip of the pen makes a crowd, or a board of another size.
        return true;
    };
    // Numbers that are right only for the other rules are no slip either.
    let is_misnumbered =
        |it: &Warning| matches!(it.doubt(), Doubt::MoveNumber { .. } | Doubt::ShortSeries(_));
    if error.warnings().iter().any(is_misnumbered) && !fit.warnings().iter().any(is_misnumbered) {
        return true;
    }
    let mut position = fit.start().clone();
    let mut moves = fit.moves().iter().map_while(|&mv| {
        let before = position.clone();
        position = before.legal(mv).ok()?.play();
        Some((before, mv))
    });
    // The fault may be in a variation, and then there is no such move.
    let Some((before, mv)) = moves.nth(read.plies()) else { return false };
    let Ok(refused) = before.legal(mv) else { return false };
    if read.end().parse_move(&refused.san()).is_ok() {
        return false;
    }
    // A first move that names its unit and both squares has no sound game to be a misprint in.
    let is_spelt_out =
        matches!(fault, MoveError::Illegal { text, .. } if text.starts_with(&refused.long()));
    let is_opening =
        is_default && read.plies() == 0 && is_spelt_out && mv.role() != Some(W::Role::PAWN);
    let rest: Vec<_> =
        moves.filter_map(|(before, mv)| before.legal(mv).ok().map(Legal::san)).collect();
    mv.role().is_none()
        || is_opening
        || !read.end().legal_moves().iter().any(|mv| plays_on(mv.play(), &rest))
}

fn plays_on<V: Variant>(mut position: V, moves: &[String]) -> bool {
    for text in moves {
        match position.parse_move(text).map(Legal::play) {
            Ok(next) => position = next,
            // The move was written for another position, so its own may have needed less.
            Err(MoveError::Ambiguous { .. }) => return true,
            Err(_) => return false,
        }
    }
    true
}
