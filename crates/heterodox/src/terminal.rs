//! A position as a terminal shows it.

use std::fmt;

use anstyle::{Ansi256Color, AnsiColor, Style};
use any_game::{AnyGame, AnyMove, AnyPosition, AnySquare, Color, Mildew, Unit};

/// A drawing of the board, with its legend.
///
/// It needs no colour: White's units are capitals, a crowd is its units' letters run together, a
/// Road square is in brackets, and after the letters comes any count of mildew, or `*` for a chip.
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

    fn letters(&self, square: AnySquare) -> String {
        let letters: String = self.position.pieces_at(square).iter().map(Unit::letter).collect();
        if letters.is_empty() { ".".into() } else { letters }
    }

    fn style(&self, square: AnySquare, on_road: bool) -> Style {
        let moved = self.last_move.is_some_and(|mv| square == mv.origin() || square == mv.target());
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
        let (mut squares, road) =
            (Vec::from_iter(self.position.squares()), self.position.terrain());
        if self.viewer == Color::Black {
            squares.reverse();
        }
        let mildew = self.position.mildew();
        // Every square is as wide as the largest crowd.
        let width = squares.iter().map(|&square| self.letters(square).len()).max().unwrap_or(1);
        for row in squares.chunks(self.position.size()).rev() {
            write!(f, "{:>2} ", row[0].rank() + 1)?;
            for &square in row {
                let on_road = road.contains(&square);
                let (open, close) = match mildew.iter().find(|it| it.square == square) {
                    Some(Mildew { chip: true, .. }) => (' ', '*'),
                    Some(Mildew { count, .. }) => (' ', char::from(b'0' + count)),
                    None if on_road => ('[', ']'),
                    None => (' ', ' '),
                };
                let (style, letters) = (self.style(square, on_road), self.letters(square));
                write!(f, "{style}{open}{letters:^width$}{close}{style:#}")?;
            }
            writeln!(f)?;
        }
        let files = squares.iter().take(self.position.size()).map(|square| square.file_letter());
        let names: String = files.map(|file| format!(" {file:^width$} ")).collect();
        writeln!(f, "   {}", names.trim_end())?;
        self.position.legend().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// `words` in lines of at most 80 columns.
pub(crate) fn wrap(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let word = word.as_ref();
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 80 => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
