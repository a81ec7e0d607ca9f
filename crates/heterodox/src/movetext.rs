//! A line of legal moves as text.

use board_core::{Color, Legal, Move, Variant};

/// The moves as people read them: `2... Ba3 3. Bxa3 f6`.
pub(crate) fn numbered<V: Variant>(start: &V, moves: &[Move<V>]) -> String {
    let words = each(start, moves, |mv| {
        let (number, side) = (mv.position().counters().move_number(), mv.position().side());
        if side == Color::White { format!("{number}. {mv}") } else { mv.san() }
    });
    match start.side() {
        Color::White => words.join(" "),
        Color::Black => format!("{}... {}", start.counters().move_number(), words.join(" ")),
    }
}

/// The moves as programs read them.
pub(crate) fn coordinates<V: Variant>(start: &V, moves: &[Move<V>]) -> Vec<String> {
    each(start, moves, |mv| mv.uci())
}

fn each<V: Variant>(
    start: &V,
    moves: &[Move<V>],
    write: impl Fn(Legal<'_, V>) -> String,
) -> Vec<String> {
    let words = moves.iter().scan(*start, |position, &mv| {
        let mv = position.legal(mv).expect("only legal lines are written");
        let word = write(mv);
        *position = mv.play();
        Some(word)
    });
    words.collect()
}
