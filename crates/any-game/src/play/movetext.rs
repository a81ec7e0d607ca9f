//! A line of moves as people type it and read it.

use super::AnyMove;

/// The moves in a line of text. Commas, move numbers, stars and signs that stand apart are passed over.
///
/// ```
/// assert!(any_game::split_moves("1.f3 * e5 2. g4 Qh4 ++").eq(["f3", "e5", "g4", "Qh4"]));
/// ```
pub fn split_moves(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',').map(|word| {
        let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = after_digits.len() < word.len() && after_digits.starts_with('.');
        if is_numbered { after_digits } else { word }.trim_start_matches(['.', '*'])
    });
    words.filter(|word| *word != "e.p." && !word.chars().all(|c| "+#!?".contains(c)))
}

/// Moves that follow one another, in SAN with their numbers: `2... Ba3 3. Bxa3 f6`.
pub fn numbered(line: &[AnyMove]) -> String {
    let words = line.iter().enumerate().map(|(index, mv)| {
        let facts = mv.position().erased().facts();
        match facts.counters.move_number() {
            number if facts.starts_move_number => format!("{number}. {mv}"),
            number if index == 0 => format!("{number}... {mv}"),
            _ => mv.san(),
        }
    });
    words.collect::<Vec<_>>().join(" ")
}
