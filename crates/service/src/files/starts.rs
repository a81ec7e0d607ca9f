//! A file of positions for a match's games to start from.

use std::io;

use any_game::{AnyPosition, AnyRules};

use super::invalid;

/// Reads a FEN or an EPD from each line, but for blank lines and those that start with `#`.
///
/// # Errors
///
/// If a line is not a position in which the game goes on, or there is none.
pub fn read_starts(rules: &AnyRules, text: &str) -> io::Result<Vec<AnyPosition>> {
    let lines = (1_u64..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim));
    let read = |(number, line): (u64, &str)| {
        let at_line = |cause: String| invalid(format_args!("line {number}: {cause}"));
        let start =
            AnyPosition::from_fen(rules.clone(), line).map_err(|it| at_line(it.to_string()))?;
        start
            .outcome()
            .map_or(Ok(start), |outcome| Err(at_line(format!("the game is over: {outcome}"))))
    };
    let given = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let starts: Vec<_> = given.map(read).collect::<Result<_, _>>()?;
    if starts.is_empty() { Err(invalid("it has no position")) } else { Ok(starts) }
}
