//! A FEN as text that can be edited, valid or not.

use std::fmt;

use board_core::{Setup, Variant};

/// The fields after the board, by their place.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Field {
    Side,
    /// Castling rights, or the Road.
    Third,
    /// The en passant square, or who may not shift the Road.
    Fourth,
    Clock,
    MoveNumber,
    /// What only some rules have: unmoved squares, mildew, or the moves made in a series.
    Seventh,
    /// The mildew, after unmoved squares.
    Eighth,
}

/// A file and a rank, counted from 0.
pub(crate) type Spot = (usize, usize);

pub(crate) fn name_of((file, rank): Spot) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagram {
    /// The letters on each square, by rank and then file.
    ranks: Vec<Vec<String>>,
    fields: Vec<String>,
}

impl Diagram {
    pub(crate) fn empty(size: usize) -> Self {
        let fields = ["w", "-", "-", "0", "1"].map(String::from).into();
        Self { ranks: vec![vec![String::new(); size]; size], fields }
    }

    /// Takes a FEN apart without judging it.
    pub(crate) fn of(fen: &str) -> Self {
        let mut fields = fen.split_whitespace();
        let ranks = fields.next().unwrap_or_default().rsplit('/').map(read_rank).collect();
        Self { ranks, fields: fields.map(String::from).collect() }
    }

    pub(crate) fn size(&self) -> usize {
        self.ranks.len()
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = (Spot, &str)> {
        self.ranks.iter().enumerate().flat_map(|(rank, squares)| {
            squares.iter().enumerate().map(move |(file, units)| ((file, rank), units.as_str()))
        })
    }

    pub(crate) fn units_at(&mut self, (file, rank): Spot) -> &mut String {
        &mut self.ranks[rank][file]
    }

    pub(crate) fn get(&self, field: Field) -> Option<&str> {
        self.fields.get(field as usize).map(String::as_str)
    }

    /// Sets a field, or adds it if it is the next. No text is written as `-`.
    pub(crate) fn set(&mut self, field: Field, text: &str) {
        let text = if text.is_empty() { "-" } else { text }.to_owned();
        match self.fields.get_mut(field as usize) {
            Some(old) => *old = text,
            None => self.fields.push(text),
        }
    }

    pub(crate) fn with_six_fields(mut self) -> Self {
        self.fields.truncate(Field::Seventh as usize);
        self
    }

    /// The diagram as unchecked data of a game.
    pub(crate) fn setup<V: Variant>(&self, rules: V::Rules) -> Setup<V> {
        Setup::from_fen(rules, &self.to_string()).expect("the diagram has a FEN's shape")
    }

    pub(crate) fn is_white_to_move(&self) -> bool {
        self.get(Field::Side) == Some("w")
    }
}

fn read_rank(text: &str) -> Vec<String> {
    let mut squares = Vec::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter.to_digit(10) {
            Some(mut gap) => {
                if let Some(units) = letters.next_if(|next| gap == 1 && matches!(next, '0' | '1')) {
                    gap = 10 + u32::from(units == '1');
                }
                squares.extend((0..gap).map(|_| String::new()));
            }
            None if letter == '(' => {
                squares.push(letters.by_ref().take_while(|&c| c != ')').collect())
            }
            None => squares.push(letter.into()),
        }
    }
    squares
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, squares) in self.ranks.iter().enumerate().rev() {
            for run in squares.chunk_by(|a, b| a.is_empty() && b.is_empty()) {
                match run[0].len() {
                    0 => write!(f, "{}", run.len())?,
                    1 => f.write_str(&run[0])?,
                    _ => write!(f, "({})", run[0])?,
                }
            }
            f.write_str(if rank == 0 { " " } else { "/" })?;
        }
        f.write_str(&self.fields.join(" "))
    }
}
