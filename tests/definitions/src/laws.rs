//! The laws of every game, on the shipped definitions and on random ones.

use anyhow::{Context, Result, ensure};
use board_core::{Attempt, Legal, Reason, Variant, laws, strategies};
use fairy::{BoardSize, Position, Rules, RulesOn};

use crate::dice::Dice;
use crate::random;

/// Checks so many positions of each shipped definition and of each of some random ones.
pub(crate) fn check(definitions: u64, positions: u64, seed: u64) -> Result<u64> {
    random::shipped_and_random(definitions, seed).try_fold(0, |count, rules| {
        let rules = rules?;
        let mut dice = Dice::new(rules.name(), !seed);
        ensure!(
            rules.to_ini().parse() == Ok(rules.clone()),
            "{rules} does not read back from its lines"
        );
        ensure!(
            rules.to_words().iter().all(|sentence| sentence.ends_with('.')),
            "{:?}",
            rules.to_words()
        );
        match &rules {
            Rules::Small(rules) => check_game(rules, positions, &mut dice),
            Rules::Large(rules) => check_game(rules, positions, &mut dice),
        }
        .with_context(|| rules.to_ini())?;
        Ok(count + positions)
    })
}

fn check_game<G: BoardSize>(rules: &RulesOn<G>, positions: u64, dice: &mut Dice) -> Result<()> {
    let set_ups = strategies::positions::<Position<G>>(rules.clone());
    for _ in 0..positions {
        let set_up = dice.one_in(2).then(|| dice.draw(&set_ups)).flatten();
        let mut position = set_up.unwrap_or_else(|| Position::start(rules.clone()));
        // Every position on the way is held to its FEN, which is cheap.
        for _ in 0..dice.below(40) {
            let Some(next) =
                dice.legal_move(&position, None).map(Legal::play).filter(Variant::has_moves)
            else {
                break;
            };
            let read = Position::from_fen(rules.clone(), &next.fen());
            ensure!(read.as_ref() == Ok(&next), "after {position}, {next} reads as {read:?}");
            position = next;
        }
        laws::all(&position)?;
        laws::actions_are_distinct(&position)?;
        refusals_are_true(&position)?;
    }
    Ok(())
}

/// The reason for refusing a move names a rule that the game has, and that applies.
fn refusals_are_true<G: BoardSize>(position: &Position<G>) -> Result<()> {
    let (moves, rules) = (position.legal_moves(), position.definition().to_string());
    for (origin, unit) in position.pieces().filter(|(_, unit)| unit.color() == position.side()) {
        for target in position.dimensions().squares() {
            let is_legal = moves.iter().any(|mv| {
                (mv.role(), mv.origin(), mv.target()) == (Some(unit.role()), origin, target)
            });
            let reason = (!is_legal)
                .then(|| position.explain(Attempt::Unit { role: unit.role(), origin, target }))
                .flatten();
            let is_true = match &reason {
                Some(Reason::KingInCheck) => position.kings(position.side()).any(),
                Some(Reason::Rule(fairy::Refusal::MustCapture)) => {
                    moves.iter().all(Legal::is_capture)
                }
                Some(Reason::Rule(fairy::Refusal::GivesCheck)) => rules.contains("checking=false"),
                Some(Reason::Rule(fairy::Refusal::EarlyCheck)) => {
                    rules.contains("italian") && position.plies_left() > 1
                }
                Some(Reason::Rule(fairy::Refusal::Immobile(_))) => {
                    rules.contains("immobilityIllegal")
                }
                Some(Reason::Rule(fairy::Refusal::LonePawn)) => rules.contains("not-lone-pawn"),
                _ => true,
            };
            ensure!(is_true, "in {position}, {origin}{target} is refused with {reason:?}");
        }
    }
    Ok(())
}
