//! The reader of text that keeps to the PGN standard. It guesses at nothing.

mod cut;
mod lexer;
mod swar;

use board_core::Variant;

pub(super) use self::cut::cut;
pub(super) use self::lexer::Token;
use self::lexer::{Kind, Lexer};
use super::error::Fault;
use super::referee::Referee;
use super::tag::Tag;
use super::{Doubt, signs};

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
                let comment = span.trimmed(1, 0);
                // With no tags and no more moves, this may be a sheet that has `;` between its moves.
                let is_last =
                    matches!(tokens.as_slice(), [Token { kind: Kind::Termination(_), .. }, ..]);
                if tags.is_empty()
                    && is_last
                    && starts_with_number(comment.within(text), referee.due().number)
                {
                    referee.doubt(offset, Doubt::NotPlayed { text: span.excerpt(text) });
                }
                referee.keep(comment);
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

fn starts_with_number(text: &str, due: u32) -> bool {
    matches!(Lexer::new(text, 0).next().kind, Kind::Number { value, .. } if u32::from(value) == due)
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
