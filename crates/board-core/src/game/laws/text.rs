//! The law of the text forms.

use alloc::string::ToString;

use super::{Violation, require};
use crate::{Game, Variant};

/// The variant string and the FEN read back, as does each move in coordinates, SAN and long form,
/// and as it displays when a [`Game`] hands it out.
///
/// # Errors
///
/// If the law is broken.
pub fn text_reads_back<V: Variant>(position: &V) -> Result<(), Violation> {
    let rules = position.rules();
    let read = rules.to_string().parse::<V::Rules>();
    require!(read.as_ref() == Ok(&rules), at position, "the variant string reads back as {read:?}");
    let read = V::from_fen(rules, &position.fen());
    require!(read.as_ref() == Ok(position), at position, "the FEN reads back as {read:?}");
    let mut game = Game::new(position.clone());
    for mv in position.legal_moves() {
        let handed_out = game.play(mv.to_move()).ok().and_then(|()| game.undo());
        let shown = handed_out.unwrap_or_else(|| mv.disambiguated()).to_string();
        for text in [mv.uci(), mv.san(), mv.long(), shown] {
            let read = position.parse_move(&text);
            require!(read == Ok(mv), by mv, "{text} reads back as {read:?}");
        }
    }
    Ok(())
}
