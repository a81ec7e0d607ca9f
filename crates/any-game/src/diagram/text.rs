//! A position drawn in letters.

use board_core::Color;

use super::Diagram;
use crate::{AnySquare, Mildew, Unit};

impl Diagram {
    /// The board in letters, with its legend.
    ///
    /// White's units are capitals, a promoted form has `+` in front, a crowd is its units' letters run
    /// together, a Road square is in brackets, and after the letters comes any count of mildew, or
    /// `*` for a chip.
    ///
    /// ```
    /// let game = any_game::AnyGame::new("oz-septimal".parse()?);
    /// assert!(game.diagram().text().contains(" 4  .  . [.][.] .  .  ."));
    /// # Ok::<(), any_game::RulesError>(())
    /// ```
    pub fn text(&self) -> String {
        self.text_with(|_, cell| cell)
    }

    /// As [`text`](Self::text), with each square's characters as `paint` returns them.
    pub fn text_with(&self, paint: impl Fn(AnySquare, String) -> String) -> String {
        let position = &self.position;
        let (road, mildew) = (position.terrain(), position.mildew());
        let mut squares = Vec::from_iter(position.squares());
        if self.viewer == Color::Black {
            squares.reverse();
        }
        let letters = |square| -> String {
            let units = position.pieces_at(square);
            if units.is_empty() { ".".into() } else { units.iter().map(Unit::symbol).collect() }
        };
        // Every square is as wide as the largest crowd.
        let width = squares.iter().map(|&square| letters(square).len()).max().unwrap_or(1);
        let cell = |&square: &AnySquare| {
            let (open, close) = match mildew.iter().find(|it| it.square == square) {
                Some(Mildew { chip: true, .. }) => (' ', '*'),
                Some(Mildew { count, .. }) => (' ', char::from(b'0' + count)),
                None if road.contains(&square) => ('[', ']'),
                None => (' ', ' '),
            };
            paint(square, format!("{open}{:^width$}{close}", letters(square)))
        };
        let row = |row: &[AnySquare]| {
            format!("{:>2} {}", row[0].rank() + 1, String::from_iter(row.iter().map(cell)))
        };
        let files = squares[..position.files()].iter().map(|square| square.file_letter());
        let names = String::from_iter(files.map(|file| format!(" {file:^width$} ")));
        let rows = squares.chunks(position.files()).rev().map(row);
        let lines = rows.chain([format!("   {}", names.trim_end())]).chain(position.legend());
        lines.map(|line| line + "\n").collect()
    }
}

#[cfg(test)]
#[test]
fn a_promoted_form_is_not_drawn_as_its_letter() {
    let rules =
        "[x:gardner] maxRank=1; promotedPieceType=p:q; promotionPieceTypes=-; startFen=KP+p1k";
    let diagram = crate::AnyPosition::start(rules.parse().unwrap()).diagram();
    assert!(diagram.text().starts_with(" 1  K   P   +p  .   k  \n"), "{}", diagram.text());
    assert!(diagram.to_string().contains(">+P</text>"));
}
