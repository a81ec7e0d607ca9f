//! Holding a text's first game to the grammar of PGN (section 8 of the standard).

use super::lexer::{Kind, Lexer, Token};
use crate::read::tag::Tag;
use crate::read::text::{Cut, Form, Layout};

/// The first game of `text`, if that is PGN and only the next game or the end follows it.
pub(in crate::read) fn cut(text: &str) -> Option<Cut> {
    let mut lexer = Lexer::new(text, 0);
    let (tags, moves) = tag_section(text, &mut lexer)?;
    let has_moves = movetext(text, &mut lexer, !tags.is_empty())?;
    let (end, next) = trailer(lexer).filter(|_| has_moves || !tags.is_empty())?;
    let layout = Layout { form: Form::Pgn, tags, moves: Some(moves) };
    Some(Cut { end, next, wants_more: false, layout })
}

/// Passes the tags and any comments among them. Returns the tags, and the first other token's offset.
fn tag_section(text: &str, lexer: &mut Lexer<'_>) -> Option<(Vec<Tag>, usize)> {
    /// Lichess writes about as many.
    const USUAL_TAGS: usize = 20;
    let mut tags = Vec::with_capacity(USUAL_TAGS);
    let (mut first_comment, mut end) = (None, 0);
    loop {
        let token = lexer.next();
        match token.kind {
            Kind::Tag => {
                // After a blank line may come the tags of another game.
                let gap = &text.as_bytes()[end..token.start];
                if gap.len() > 1
                    && !tags.is_empty()
                    && gap.iter().filter(|&&it| it == b'\n').count() > 1
                {
                    return None;
                }
                let tag = lexer.tag()?;
                end = tag.whole.end();
                tags.push(tag);
            }
            Kind::Comment { .. } | Kind::LineComment | Kind::Escape => {
                first_comment.get_or_insert(token.start);
            }
            _ => {
                lexer.go_to(token.start);
                return Some((tags, first_comment.unwrap_or(token.start)));
            }
        }
    }
}

/// Passes the movetext and its termination marker, and says whether it has a move.
fn movetext(text: &str, lexer: &mut Lexer<'_>, is_tagged: bool) -> Option<bool> {
    let (mut depth, mut has_moves) = (0_usize, false);
    // What is known of the line that is being read.
    let (mut has_begun, mut is_numbered, mut is_mated) = (false, false, false);
    loop {
        let Token { kind, end, .. } = lexer.next();
        match kind {
            // In a list of games with no tags, the next follows a mate with no marker between.
            Kind::Move { .. } if is_mated => return None,
            Kind::Null if depth == 0 => return None,
            Kind::Move { .. } | Kind::Null => {
                (has_moves, has_begun, is_numbered) = (true, true, false);
                is_mated = !is_tagged && text.as_bytes()[end - 1] == b'#';
            }
            Kind::Number { .. } if is_numbered => return None,
            Kind::Number { value: 1, periods: 0 | 1 } if has_begun => return None,
            Kind::Number { .. } => is_numbered = true,
            Kind::Comment { .. } | Kind::LineComment | Kind::Escape => {}
            _ if is_numbered => return None,
            Kind::Nag(_) => {}
            Kind::Open => (depth, has_begun, is_mated) = (depth + 1, false, false),
            Kind::Close => (depth, has_begun, is_mated) = (depth.checked_sub(1)?, true, false),
            Kind::Termination(_) if depth == 0 => return Some(has_moves),
            Kind::Termination(_) | Kind::Tag | Kind::Other | Kind::End => return None,
        }
    }
}

/// Where the comments after a game end, and where the next game starts.
fn trailer(mut lexer: Lexer<'_>) -> Option<(usize, usize)> {
    let mut first_escape = None;
    loop {
        let token = lexer.next();
        match token.kind {
            Kind::Comment { .. } | Kind::LineComment => first_escape = None,
            Kind::Escape => _ = first_escape.get_or_insert(token.start),
            Kind::End => return Some((token.start, token.start)),
            Kind::Tag if lexer.tag().is_some() => {
                return Some((first_escape.unwrap_or(token.start), token.start));
            }
            Kind::Number { value: 1, periods: 0 | 1 } => {
                let is_game = matches!(lexer.next().kind, Kind::Move { .. });
                return is_game.then_some((first_escape.unwrap_or(token.start), token.start));
            }
            _ => return None,
        }
    }
}
