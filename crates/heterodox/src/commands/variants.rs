//! `heterodox variants`

use std::io::Write;

use anstyle::Style;
use anyhow::Result;

use crate::games::{AnyRules, Playable, with_game};
use crate::output;

const COLUMN: usize = 28;

pub(crate) fn run() -> Result<()> {
    let (mut out, bold) = (output::stdout(), Style::new().bold());
    for game in AnyRules::GAMES {
        writeln!(out, "{bold}{}{bold:#}", with_game!(game, V, _ => V::TITLE))?;
        for term in game.names() {
            writeln!(out, "  {:COLUMN$}{}", term.name(), term.summary())?;
        }
        for term in game.options() {
            let takes_value = !term.values().is_empty();
            let option = format!("+{}{}", term.name(), if takes_value { "=…" } else { "" });
            writeln!(out, "  {option:COLUMN$}{}", term.summary())?;
            if takes_value {
                writeln!(out, "  {:COLUMN$}  {}", "", term.values().join(" | "))?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "Options follow a name: -v zero-relay+white=clobberers")?;
    Ok(())
}
