//! A position as a terminal shows it.

use std::fmt;

use anstyle::{Ansi256Color, AnsiColor, Style};
use any_game::{AnyGame, AnyMove, AnyPosition, AnySquare, Color};

/// A drawing of the board in letters, with colours for its squares and sides.
pub(crate) struct Board {
    pub position: AnyPosition,
    pub last_move: Option<AnyMove>,
    /// The colour whose end of the board is at the bottom.
    pub viewer: Color,
}

impl Board {
    pub(crate) fn new(game: &AnyGame, viewer: Color) -> Self {
        Self { position: game.position(), last_move: game.last_move(), viewer }
    }

    fn style(&self, square: AnySquare, on_road: bool) -> Style {
        let moved = self
            .last_move
            .as_ref()
            .is_some_and(|mv| square == mv.origin() || square == mv.target());
        let background = match (on_road, moved) {
            (true, _) => 178,
            (false, true) => 107,
            (false, false) if square.is_dark() => 101,
            (false, false) => 138,
        };
        let is_white = self.position.pieces_at(square).iter().any(|unit| unit.side == Color::White);
        let foreground =
            if is_white { AnsiColor::BrightWhite.into() } else { Ansi256Color(16).into() };
        Style::new()
            .bold()
            .bg_color(Some(Ansi256Color(background).into()))
            .fg_color(Some(foreground))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let road = self.position.terrain();
        f.write_str(&self.position.diagram().with_viewer(self.viewer).text_with(|square, cell| {
            let style = self.style(square, road.contains(&square));
            format!("{style}{cell}{style:#}")
        }))
    }
}

/// `text` in lines of at most 80 columns. No word is broken, since a move may have a hyphen.
pub(crate) fn wrap(text: &str) -> String {
    let options = textwrap::Options::new(80).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}
