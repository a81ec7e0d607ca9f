//! A position as a terminal shows it.

use anstyle::{Ansi256Color, AnsiColor, Style};
use any_game::{AnyMove, AnyPosition, Color};

/// The board in letters, with colours for its squares and sides, and `viewer`'s end at the bottom.
pub(crate) fn board(position: &AnyPosition, last_move: Option<AnyMove>, viewer: Color) -> String {
    let (road, moved) = (position.terrain(), last_move.map(|mv| [mv.origin(), mv.target()]));
    position.diagram().with_viewer(viewer).text_with(|square, cell| {
        let background = Ansi256Color(match square {
            _ if road.contains(&square) => 178,
            _ if moved.is_some_and(|squares| squares.contains(&square)) => 107,
            _ if square.is_dark() => 101,
            _ => 138,
        });
        let is_white = position.pieces_at(square).iter().any(|unit| unit.side == Color::White);
        let ink = if is_white { AnsiColor::BrightWhite.into() } else { Ansi256Color(16).into() };
        let style = Style::new().bold().bg_color(Some(background.into())).fg_color(Some(ink));
        format!("{style}{cell}{style:#}")
    })
}

/// `text` in lines of at most 80 columns. No word is broken, since a move may have a hyphen.
pub(crate) fn wrap(text: &str) -> String {
    let options = textwrap::Options::new(80).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}
