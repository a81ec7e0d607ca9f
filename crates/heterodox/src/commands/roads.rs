//! `heterodox roads`

use std::io::Write;

use any_game::oz_septimal::Road;
use anyhow::Result;

use crate::output;

pub(crate) fn run() -> Result<()> {
    let mut out = output::stdout();
    Ok(Road::recommended().try_for_each(|road| writeln!(out, "{road}"))?)
}
