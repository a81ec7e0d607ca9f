//! Mixed games against a literal model, which shares no code with the crate.

mod game;
mod pieces;
mod position;

use anyhow::{Context, Result, ensure};
use board_core::{Legal, Outcome, UnitKind};
use fairy::{BoardSize, Color, Position, Rules};

use self::game::Game;
use crate::dice::Dice;

/// Plays one game under each of so many random rules, and says how many positions it compared.
pub(crate) fn compare(games: u64, plies: u64, seed: u64) -> Result<u64> {
    (0..games).try_fold(0, |count, index| {
        let mut dice = Dice::new(&format!("model {index}"), seed);
        // A start is refused only if Black is in check there.
        let (game, rules) = loop {
            let game = Game::random(&mut dice);
            match game.definition().parse::<Rules>() {
                Err(error) if error.to_string().contains("Black is in check") => {}
                rules => break (game, rules?),
            }
        };
        let compared = match rules {
            Rules::Small(rules) => side_by_side(&game, Position::start(rules), plies, &mut dice),
            Rules::Large(rules) => side_by_side(&game, Position::start(rules), plies, &mut dice),
        };
        Ok(count + compared.with_context(|| game.definition())?)
    })
}

fn side_by_side<G: BoardSize>(
    game: &Game,
    mut position: Position<G>,
    plies: u64,
    dice: &mut Dice,
) -> Result<u64> {
    let mut model = position::Position::start(game);
    let text = |mv: Legal<'_, Position<G>>| {
        format!(
            "{}{}{}{:?}",
            mv.role().map_or('Y', UnitKind::letter),
            mv.origin(),
            mv.target(),
            mv.kind()
        )
    };
    for ply in 1..=plies {
        let moves = model.legal_moves();
        let mut expected: Vec<_> = moves.iter().map(|mv| mv.text()).collect();
        let mut found: Vec<_> = position.legal_moves().iter().map(text).collect();
        expected.sort();
        found.sort();
        let odd: Vec<_> = expected
            .iter()
            .chain(&found)
            .filter(|mv| expected.contains(mv) != found.contains(mv))
            .collect();
        ensure!(
            expected == found,
            "in {position}, the model has {} moves and the crate {}: {odd:?}",
            expected.len(),
            found.len()
        );

        let mut units: Vec<_> =
            position.pieces().map(|(at, unit)| format!("{}{at}", unit.letter())).collect();
        units.sort();
        let turn = [
            position.side() == Color::White,
            position.player() == Color::White,
            position.is_check(),
        ];
        let facts = (
            units,
            turn,
            position.outcome().and_then(Outcome::winner).map(|it| it == Color::White),
        );
        ensure!(model.facts() == facts, "in {position}, the model has {:?}", model.facts());

        let Some(mv) = dice.legal_move(&position, None) else { return Ok(ply) };
        model = model
            .play(*moves.iter().find(|it| it.text() == text(mv)).context("the lists are equal")?);
        position = mv.play();
    }
    Ok(plies)
}
