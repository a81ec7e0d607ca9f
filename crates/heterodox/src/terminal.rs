//! A position as a terminal shows it.

use std::fmt;

use anstyle::{Ansi256Color, AnsiColor, Style};
use board_core::{Color, File, Move, Outcome, Rank, Square, Variant};

use crate::games::Playable;

/// A drawing of the board, with its legend.
///
/// It needs no colour: White's units are capitals, a crowd is its units' letters run together, and
/// a Road square is in brackets.
pub(crate) struct Board<'p, V: Variant> {
    pub position: &'p V,
    pub last_move: Option<Move<V>>,
    /// The colour whose end of the board is at the bottom.
    pub viewer: Color,
}

impl<'p, V: Playable> Board<'p, V> {
    pub(crate) fn new(position: &'p V, last_move: Option<Move<V>>) -> Self {
        Self { position, last_move, viewer: Color::White }
    }

    fn letters(&self, square: Square<V::Size>) -> String {
        let letters: String = self.position.pieces_at(square).map(|unit| unit.letter()).collect();
        if letters.is_empty() { ".".into() } else { letters }
    }

    fn style(&self, square: Square<V::Size>) -> Style {
        let is_dark = (square.file().index() + square.rank().index()) % 2 == 0;
        let moved = self.last_move.is_some_and(|mv| square == mv.origin() || square == mv.target());
        let background = match (self.position.road_squares().contains(square), moved) {
            (true, _) => 178,
            (false, true) => 107,
            (false, false) if is_dark => 101,
            (false, false) => 138,
        };
        let is_white = self.position.occupied_by(Color::White).contains(square);
        let foreground =
            if is_white { AnsiColor::BrightWhite.into() } else { Ansi256Color(16).into() };
        Style::new()
            .bold()
            .bg_color(Some(Ansi256Color(background).into()))
            .fg_color(Some(foreground))
    }
}

impl<V: Playable> fmt::Display for Board<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut files: Vec<_> = File::all().collect();
        if self.viewer == Color::Black {
            files.reverse();
        }
        // Every square is as wide as the largest crowd.
        let width = Square::all().map(|square| self.letters(square).len()).max().unwrap_or(1);
        for rank in Rank::all().rev().map(|rank| rank.for_side(self.viewer)) {
            write!(f, "{rank:>2} ")?;
            for square in files.iter().map(|&file| Square::new(file, rank)) {
                let on_road = self.position.road_squares().contains(square);
                let (open, close) = if on_road { ('[', ']') } else { (' ', ' ') };
                let (style, letters) = (self.style(square), self.letters(square));
                write!(f, "{style}{open}{letters:^width$}{close}{style:#}")?;
            }
            writeln!(f)?;
        }
        let names: String =
            files.iter().map(|file| format!(" {:^width$} ", file.letter())).collect();
        writeln!(f, "   {}", names.trim_end())?;
        self.position.legend().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// A sentence on who is to move and why, or on how the game ended.
pub(crate) fn status<V: Variant>(position: &V, outcome: Option<Outcome>) -> String {
    let (side, check) = (position.side(), if position.is_check() { ", in check" } else { "" });
    match (outcome, position.series_number()) {
        (Some(outcome), _) => format!("{}: {outcome}.", outcome.result()),
        (None, None) => format!("{side} to move{check}."),
        (None, Some(number)) => {
            let (ply, player) = (number - position.plies_left() + 1, position.player());
            format!(
                "Series {number}, ply {ply} of {number}: the {player} player moves for {side}{check}."
            )
        }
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
