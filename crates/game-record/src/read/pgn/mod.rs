//! The reader of text that keeps to the PGN standard. It guesses at nothing.

mod cut;
mod lexer;

use board_core::Variant;

pub(super) use self::cut::cut;
use self::lexer::{Kind, Lexer};
use super::error::Fault;
use super::referee::{Referee, Word};
use super::text::Layout;
use super::{Doubt, signs};

/// Reads a game whose grammar [`cut`] has accepted.
pub(super) fn read<'t, V: Variant>(
    text: &'t str,
    layout: &Layout,
    referee: &mut Referee<'t, V>,
) -> Result<(), Fault<V>> {
    layout.tags.iter().for_each(|&tag| referee.tag(tag));
    let mut lexer = Lexer::new(text, layout.moves.unwrap_or(0));
    loop {
        let token = lexer.next();
        let offset = token.start;
        let word = || Word { offset, text: &text[offset..token.end] };
        match token.kind {
            Kind::Number { value, .. } => referee.number(word(), value)?,
            Kind::Move { is_judged } => {
                let word = word();
                referee.play(word, word.text)?;
                if is_judged && let Some(nag) = signs::judgement(word.text) {
                    referee.nag(nag, "");
                }
            }
            Kind::Comment { is_nested } => {
                if is_nested {
                    referee.doubts.add(offset, Doubt::NestedComment);
                }
                referee.comment(&text[offset + 1..token.end - 1]);
            }
            Kind::LineComment | Kind::Escape => referee.comment(&word().text[1..]),
            Kind::Nag(nag) => referee.nag(nag, word().text),
            Kind::Open => referee.open(offset)?,
            Kind::Close => referee.close(offset)?,
            Kind::Null => {
                let close = end_of_variation(lexer);
                referee.comment(&text[offset..close]);
                lexer.go_to(close);
            }
            Kind::Termination(result) => referee.state_result(offset, result),
            // A comment stood before this tag, which has been read with the others.
            Kind::Tag if lexer.tag().is_some() => {}
            Kind::Tag | Kind::Other | Kind::End => return Ok(()),
        }
    }
}

/// The offset of the parenthesis that closes the variation which the lexer is in.
fn end_of_variation(mut lexer: Lexer<'_>) -> usize {
    let mut depth = 0_usize;
    loop {
        let token = lexer.next();
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close if depth > 0 => depth -= 1,
            Kind::Close | Kind::Tag | Kind::Other | Kind::End => return token.start,
            _ => {}
        }
    }
}
