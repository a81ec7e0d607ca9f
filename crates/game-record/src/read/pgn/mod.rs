//! The reader of text that keeps to the PGN standard. It guesses at nothing.

mod cut;
mod lexer;
mod swar;

use board_core::Variant;

pub(super) use self::cut::cut;
use self::lexer::Kind;
pub(super) use self::lexer::Token;
use super::referee::{Doubt, Fault, Next, Referee, Tag, signs};

/// Plays the tokens of a game whose grammar [`cut`] has accepted.
pub(super) fn read<'t, V: Variant>(
    text: &'t str,
    tags: &[Tag],
    tokens: &[Token],
    referee: &mut Referee<'t, V>,
) -> Result<(), Fault<V>> {
    tags.iter().for_each(|&tag| referee.tag(tag));
    let mut tokens = tokens.iter();
    while let Some(&Token { kind, span }) = tokens.next() {
        let offset = span.start();
        match kind {
            Kind::Number { value, .. } => referee.number(span, value.into())?,
            Kind::LargeNumber => {
                let digits = span.within(text).trim_end_matches(|c: char| !c.is_ascii_digit());
                referee.number(span, digits.parse().unwrap_or(u64::MAX))?;
            }
            Kind::Move { marks } => {
                referee.play(span, span.trimmed(0, marks.into()))?;
                if marks > 0
                    && let Some(nag) = signs::judgement(span.within(text))
                {
                    referee.nag(nag, "");
                }
            }
            Kind::Comment { is_nested } => {
                if is_nested {
                    referee.doubt(offset, Doubt::NestedComment);
                }
                referee.keep(span.trimmed(1, 1));
            }
            Kind::LineComment | Kind::Escape => {
                // This may have been meant as a sheet, with `;` between its moves.
                if referee.is_in_mainline() {
                    referee.check_unplayed(span, next_move(text, tokens.as_slice()));
                }
                referee.keep(span.trimmed(1, 0));
            }
            Kind::Nag(nag) => referee.nag(nag, span.within(text)),
            Kind::Open => referee.open(offset)?,
            Kind::Close => referee.close(offset)?,
            Kind::Null => {
                let close = end_of_variation(&mut tokens).unwrap_or(text.len());
                referee.comment(&text[offset..close]);
                referee.close(close)?;
            }
            Kind::Termination(result) => referee.state_result(offset, result),
            Kind::Tag | Kind::Other | Kind::End => {}
        }
    }
    Ok(())
}

/// What the game does next, as far as the first few tokens tell.
fn next_move<'t>(text: &'t str, tokens: &[Token]) -> Next<'t> {
    let next = tokens.iter().take(8).find_map(|token| match token.kind {
        Kind::Move { marks } => Some(Next::Move(token.span.trimmed(0, marks.into()).within(text))),
        Kind::Open | Kind::Termination(_) => Some(Next::Other),
        _ => None,
    });
    next.unwrap_or(Next::Other)
}

/// Passes the rest of a variation, and returns the offset of its parenthesis.
fn end_of_variation<'a>(tokens: &mut impl Iterator<Item = &'a Token>) -> Option<usize> {
    let mut depth = 1_usize;
    let closes = |token: &&Token| {
        depth += usize::from(token.kind == Kind::Open);
        depth -= usize::from(token.kind == Kind::Close);
        depth == 0
    };
    tokens.find(closes).map(|close| close.span.start())
}
