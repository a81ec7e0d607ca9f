//! The `position` command.

use any_game::board_core::excerpt;
use any_game::{AnyGame, AnyRules};
use anyhow::{Context, Result, bail};

/// Reads `startpos` or `fen FEN`, and then any `moves`. There may be a warning with the game.
pub(super) fn read<'w>(
    rules: AnyRules,
    mut words: impl Iterator<Item = &'w str>,
) -> Result<(AnyGame, Option<String>)> {
    let kind = words.next();
    let fields = words.by_ref().take_while(|&word| word != "moves").collect::<Vec<_>>().join(" ");
    let mut game = match kind {
        Some("startpos") if fields.is_empty() => AnyGame::new(rules),
        Some("startpos") => bail!("\"moves\" must come before \"{}\"", excerpt(&fields)),
        Some("fen") => AnyGame::from_fen(rules, &fields)?,
        _ => bail!("\"startpos\" or \"fen\" must come first"),
    };
    let mut warning = None;
    for (ply, text) in (1_u64..).zip(words) {
        let draw = game.play_on(text).with_context(|| format!("ply {ply}"))?;
        warning = warning.or_else(|| Some(format!("the game was {} before ply {ply}", draw?)));
    }
    Ok((game, warning))
}
