//! Holding a text's first game to the grammar of PGN (section 8 of the standard).

use std::ops::ControlFlow;

use super::lexer::{Kind, Lexer, Token};
use crate::read::referee::{Cut, Tag};

/// Room for most games, so that the lists seldom grow.
const USUAL_TAGS: usize = 20;
const USUAL_TOKENS: usize = 512;

const MOVE_ONE: Kind = Kind::Number { value: 1, has_ellipsis: false };

/// The first game of `text`, if that is PGN and only the next game or the end follows it.
pub(in crate::read) fn cut(text: &str) -> Option<Cut<Vec<Token>>> {
    let (mut tags, mut tokens) = (Vec::with_capacity(USUAL_TAGS), Vec::with_capacity(USUAL_TOKENS));
    let moves = tag_section(text, &mut tags, &mut tokens)?;
    let end = movetext(text, moves, !tags.is_empty(), &mut tokens)?;
    let (end, next) = trailer(Lexer::new(text, end), &mut tokens)?;
    Some(Cut { end, next, wants_more: false, tags, body: tokens })
}

/// Takes the tags and any comments among them. Returns where they end.
#[inline(never)]
fn tag_section(text: &str, tags: &mut Vec<Tag>, tokens: &mut Vec<Token>) -> Option<usize> {
    let (mut lexer, mut end) = (Lexer::new(text, 0), 0);
    loop {
        let token = lexer.next();
        match token.kind {
            Kind::Tag => {
                // After a blank line may come the tags of another game.
                let gap = &text.as_bytes()[end..token.span.start()];
                let breaks = || gap.iter().filter(|&&byte| byte == b'\n').count();
                if gap.len() > 1 && !tags.is_empty() && breaks() > 1 {
                    return None;
                }
                let tag = lexer.tag()?;
                end = tag.whole.end();
                tags.push(tag);
            }
            Kind::Comment { .. } | Kind::LineComment | Kind::Escape => tokens.push(token),
            _ => return Some(token.span.start()),
        }
    }
}

/// Takes the movetext and its termination marker. Returns where they end.
#[inline(never)]
fn movetext(text: &str, start: usize, is_tagged: bool, tokens: &mut Vec<Token>) -> Option<usize> {
    let (mut lexer, mut grammar) =
        (Lexer::new(text, start), Grammar { is_tagged, ..Grammar::default() });
    loop {
        let step = lexer.next_to(
            #[inline(always)]
            |token| {
                tokens.push(token);
                grammar.step(token, text)
            },
        );
        if let ControlFlow::Break(is_whole) = step {
            return is_whole.then_some(lexer.offset());
        }
    }
}

/// What is known of the line of moves that is being read.
#[derive(Default)]
struct Grammar {
    is_tagged: bool,
    depth: usize,
    has_begun: bool,
    is_numbered: bool,
    is_mated: bool,
}

impl Grammar {
    /// Breaks with true at the game's end, and with false at a token that PGN does not allow.
    #[inline(always)]
    fn step(&mut self, token: Token, text: &str) -> ControlFlow<bool> {
        match token.kind {
            // In a list of games with no tags, the next follows a mate with no marker between.
            Kind::Move { .. } if !self.is_mated => {
                (self.has_begun, self.is_numbered) = (true, false);
                self.is_mated = !self.is_tagged && token.span.bytes(text).ends_with(b"#");
            }
            Kind::Null if self.depth > 0 => (self.has_begun, self.is_numbered) = (true, false),
            Kind::Comment { .. } | Kind::LineComment | Kind::Escape => {}
            _ if self.is_numbered => return ControlFlow::Break(false),
            MOVE_ONE if self.has_begun => return ControlFlow::Break(false),
            Kind::Number { .. } | Kind::LargeNumber => self.is_numbered = true,
            Kind::Nag(_) => {}
            Kind::Open => {
                (self.depth, self.has_begun, self.is_mated) = (self.depth + 1, false, false)
            }
            Kind::Close if self.depth > 0 => {
                (self.depth, self.has_begun, self.is_mated) = (self.depth - 1, true, false);
            }
            // With no tags, a game needs a move.
            Kind::Termination(_) if self.depth == 0 => {
                return ControlFlow::Break(self.has_begun || self.is_tagged);
            }
            _ => return ControlFlow::Break(false),
        }
        ControlFlow::Continue(())
    }
}

/// Takes the comments after a game. Returns where they end, and where the next game starts.
fn trailer(mut lexer: Lexer<'_>, tokens: &mut Vec<Token>) -> Option<(usize, usize)> {
    loop {
        let token = lexer.next();
        let next = token.span.start();
        let starts_game = match token.kind {
            Kind::Comment { .. } | Kind::LineComment | Kind::Escape => {
                tokens.push(token);
                continue;
            }
            Kind::End => return Some((next, next)),
            Kind::Tag => lexer.tag().is_some(),
            MOVE_ONE => matches!(lexer.next().kind, Kind::Move { .. }),
            _ => false,
        };
        let mut end = next;
        while let Some(escape) = tokens.pop_if(|last| last.kind == Kind::Escape) {
            end = escape.span.start();
        }
        return starts_game.then_some((end, next));
    }
}
