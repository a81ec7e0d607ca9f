//! Moves as `package/moves.js` reads them. As JSON, a list takes several times as long to cross.
//!
//! All of the text is ASCII, which decodes fastest. A small number is one character.

use std::borrow::Borrow;

use any_game::{AnyMove, AnySquare, Color, MoveView, Ply};

/// Room for a move, most of the time.
const USUAL_BYTES: usize = 24;

/// For each move: what [`plies`] has, and then its squares, its letter, its promotion and its Tornadoes.
pub(crate) fn packed(moves: impl ExactSizeIterator<Item = impl Borrow<AnyMove>>) -> String {
    let mut text = String::with_capacity(USUAL_BYTES * moves.len());
    for mv in moves {
        let MoveView { ply, from, to, letter, promotion, capture, borrowed, tornadoes, .. } =
            mv.borrow().view();
        push_ply(&mut text, &ply, [capture, borrowed]);
        text.extend([square(from), square(to), letter.unwrap_or('\0')]);
        // A kind's name may be any text, so it is written as JSON, and ended by what JSON lacks.
        text.extend(promotion.and_then(|kind| serde_json::to_string(&kind).ok()));
        text.push('\0');
        text.push(small(tornadoes.len()));
        text.extend(tornadoes.into_iter().map(square));
    }
    text
}

/// For each move: its flags, its number, and its two names, each after its length.
pub(crate) fn plies<'a>(plies: impl ExactSizeIterator<Item = &'a Ply>) -> String {
    let mut text = String::with_capacity(USUAL_BYTES * plies.len());
    plies.for_each(|ply| push_ply(&mut text, ply, [false; 2]));
    text
}

fn push_ply(text: &mut String, ply: &Ply, [capture, borrowed]: [bool; 2]) {
    let flags =
        [ply.first, ply.side == Color::White, ply.player == Color::White, capture, borrowed];
    text.push(small(flags.iter().rfold(0, |bits, &flag| 2 * bits + usize::from(flag))));
    text.extend([0, 7, 14, 21, 28].map(|shift| small((ply.number >> shift) as usize)));
    for name in [&ply.uci, &ply.san] {
        text.push(small(name.len()));
        text.push_str(name);
    }
}

/// The lowest seven bits of a number.
fn small(number: usize) -> char {
    char::from(number as u8 & 0x7f)
}

fn square(square: AnySquare) -> char {
    small(SQUARES_A_RANK * square.rank() + square.file())
}

/// A square's number counts along the ranks of the largest board.
pub(crate) const SQUARES_A_RANK: usize = 11;
