//! The project's own games as definitions, against their crates.

use anyhow::{Context, Result, ensure};
use board_core::{Game, Legal, Variant, strategies};
use fairy::{Large, Position, Small};

use crate::dice::Dice;

const RELAY: [&str; 12] = [
    "zero-relay",
    "pure-zero-relay",
    "chancellor-zero-relay",
    "mild-zero-relay",
    "very-mild-zero-relay",
    "wild-zero-relay",
    "wild-mild-zero-relay",
    "wild-very-mild-zero-relay",
    "relay",
    "limited-relay",
    "all-go-together",
    "different-armies",
];
const GAMES: u64 = RELAY.len() as u64 + 4;

/// Compares at least so many positions, spread evenly over the games, and says how many.
pub(crate) fn compare(positions: u64, seed: u64) -> Result<u64> {
    let each = positions.div_ceil(GAMES);
    let mut total = 0;
    for name in RELAY {
        total += compare_game::<relay::Position>(name, each, seed)?;
    }
    total += compare_game::<oz_septimal::Position>("oz-septimal", each, seed)?;
    total += compare_game::<progressive::Position>("progressive", each, seed)?;
    for name in ["scottish-progressive", "italian-progressive"] {
        total += compare_game::<progressive::ordinary::Position>(name, each, seed)?;
    }
    Ok(total)
}

/// Plays long games from the start and short ones from random set-ups, at both sizes.
fn compare_game<V: Variant>(name: &str, positions: u64, seed: u64) -> Result<u64> {
    let (rules, mut dice, mut count) = (name.parse::<V::Rules>()?, Dice::new(name, seed), 0);
    let (small, large, set_ups) =
        (name.parse()?, name.parse()?, strategies::positions::<V>(rules.clone()));
    while count < positions {
        let (start, plies) = match dice.one_in(12) {
            true => (V::start(rules.clone()), 300),
            false => (dice.draw(&set_ups).context("no set-up")?, 20),
        };
        let played = match dice.one_in(4) {
            true => side_by_side::<V, Position<Large>>(start, &large, plies, &mut dice),
            false => side_by_side::<V, Position<Small>>(start, &small, plies, &mut dice),
        };
        count += played.context(name.to_owned())?;
    }
    Ok(count)
}

fn side_by_side<V: Variant, W: Variant>(
    start: V,
    rules: &W::Rules,
    plies: u64,
    dice: &mut Dice,
) -> Result<u64> {
    let fen = start.fen();
    let defined =
        W::from_fen(rules.clone(), &fen).map_err(|error| anyhow::anyhow!("{fen}: {error}"))?;
    let (mut written, mut defined) = (Game::new(start), Game::new(defined));
    for ply in 1..=plies {
        let (expected, found) = (facts(&written), facts(&defined));
        ensure!(
            expected == found,
            "from {fen}, the crate has\n{expected}\nand the definition\n{found}"
        );
        let own_last = written.moves().nth_back(1).map(Legal::to_move);
        let Some(mv) =
            dice.legal_move(written.position(), own_last).filter(|_| written.outcome().is_none())
        else {
            return Ok(ply);
        };
        let (uci, san, mv) = (mv.uci(), mv.san(), mv.to_move());
        let twin =
            defined.position().parse_move(&uci).map(Legal::san).map_err(|error| error.to_string());
        ensure!(twin.as_ref() == Ok(&san), "{san} is {twin:?} in {}", defined.position().fen());
        ensure!(written.play(mv).is_ok() && defined.play_text(&san).is_ok(), "{san} is refused");
    }
    Ok(plies)
}

/// All that two implementations of a game must agree on.
fn facts<V: Variant>(game: &Game<V>) -> String {
    let position = game.position();
    let mut moves: Vec<_> = position.legal_moves().iter().map(Legal::uci).collect();
    moves.sort();
    let turn = (
        position.player(),
        position.plies_left(),
        position.series_number(),
        position.starts_move_number(),
    );
    let ending = (position.is_check(), game.repetitions(), game.claimable_draw(), game.outcome());
    format!("{} {turn:?} {ending:?} {} {}", position.fen(), position.count_moves(), moves.join(" "))
}
