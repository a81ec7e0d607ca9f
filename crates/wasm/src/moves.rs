//! Moves as `package/moves.js` reads them. As JSON, a list takes several times as long to cross.

use any_game::{AnyMove, AnySquare, Color, MoveView};

use crate::failure::json;

/// Every field of every move, each with a tab after it.
pub(crate) fn packed(moves: impl IntoIterator<Item = AnyMove>) -> String {
    /// Room for a position's moves, most of the time.
    const USUAL_BYTES: usize = 2048;
    let mut text = String::with_capacity(USUAL_BYTES);
    moves.into_iter().for_each(|mv| pack(&mv.view(), &mut text));
    text
}

fn pack(mv: &MoveView, text: &mut String) {
    let MoveView { ply, promotion, .. } = mv;
    let [side, player] = [ply.side, ply.player].map(|color| color == Color::White);
    let flags = [ply.first, side, player, mv.capture, mv.borrowed];
    let mut field = |write: &dyn Fn(&mut String)| {
        write(text);
        text.push('\t');
    };
    field(&|text| text.push_str(&ply.uci));
    field(&|text| text.push_str(&ply.san));
    field(&|text| push_number(text, ply.number));
    field(&|text| push_square(text, mv.from));
    field(&|text| push_square(text, mv.to));
    field(&|text| text.extend(mv.letter));
    field(&|text| text.extend(flags.map(|is_set| if is_set { '1' } else { '0' })));
    field(&|text| text.extend(promotion.as_ref().and_then(|kind| json(kind).ok())));
    field(&|text| mv.tornadoes.iter().for_each(|&square| push_square(text, square)));
}

fn push_square(text: &mut String, square: AnySquare) {
    text.push(char::from(b'a' + square.file() as u8));
    push_number(text, square.rank() as u32 + 1);
}

fn push_number(text: &mut String, number: u32) {
    text.push_str(itoa::Buffer::new().format(number));
}
