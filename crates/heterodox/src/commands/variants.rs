//! `heterodox variants`

use std::io::Write;

use anstyle::Style;
use any_game::Family;
use anyhow::Result;

use crate::output;

const COLUMN: usize = 28;

pub(crate) fn run() -> Result<()> {
    let (mut out, bold) = (output::stdout(), Style::new().bold());
    for game in Family::all() {
        writeln!(out, "{bold}{}{bold:#}", game.title())?;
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
