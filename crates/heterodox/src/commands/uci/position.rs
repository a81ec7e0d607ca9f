//! The `position` command.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use board_core::{Game, Variant, excerpt};

use super::search::Subject;
use crate::games::{AnyRules, Playable, with_game};
use crate::position_args::play_past_draw;

/// A game of these rules, before its first move.
pub(super) fn start(rules: AnyRules) -> Arc<dyn Subject> {
    with_game!(rules, V, rules => Arc::new(Game::new(<V as Variant>::start(rules))))
}

/// Reads `startpos` or `fen FEN`, and then any `moves`. There may be a warning with the game.
pub(super) fn read<'w>(
    rules: AnyRules,
    words: impl Iterator<Item = &'w str>,
) -> Result<(Arc<dyn Subject>, Option<String>)> {
    with_game!(rules, V, rules => {
        let (game, warning) = game::<V>(rules, words)?;
        Ok((Arc::new(game), warning))
    })
}

fn game<'w, V: Playable>(
    rules: V::Rules,
    mut words: impl Iterator<Item = &'w str>,
) -> Result<(Game<V>, Option<String>)> {
    let kind = words.next();
    let fields = words.by_ref().take_while(|&word| word != "moves").collect::<Vec<_>>().join(" ");
    let mut game = Game::new(match kind {
        Some("startpos") if fields.is_empty() => V::start(rules),
        Some("startpos") => bail!("\"moves\" must come before \"{}\"", excerpt(&fields)),
        Some("fen") => {
            V::from_fen(rules, &fields).with_context(|| format!("not a position of {rules}"))?
        }
        _ => bail!("\"startpos\" or \"fen\" must come first"),
    });
    let mut warning = None;
    for (ply, text) in (1_u64..).zip(words) {
        let draw = play_past_draw(&mut game, text).with_context(|| format!("ply {ply}"))?;
        warning = warning.or_else(|| Some(format!("the game was {} before ply {ply}", draw?)));
    }
    Ok((game, warning))
}
