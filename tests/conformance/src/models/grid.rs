//! Sides, squares, and a board that is an array of them.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut, Not};

use anyhow::{Result, bail, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    White,
    Black,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub(crate) fn read(field: &str) -> Result<Self> {
        match field {
            "w" => Ok(Self::White),
            "b" => Ok(Self::Black),
            _ => bail!("`{field}` is not a side"),
        }
    }

    pub(crate) fn letter(self) -> char {
        self.pick('w', 'b')
    }

    /// The owner of a letter in FEN.
    pub(crate) fn owning(letter: char) -> Self {
        if letter.is_ascii_uppercase() { Self::White } else { Self::Black }
    }

    /// A letter in this side's case.
    pub(crate) fn spell(self, letter: char) -> char {
        self.pick(letter.to_ascii_uppercase(), letter.to_ascii_lowercase())
    }

    fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

/// A square of an N×N board. Files and ranks count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Square<const N: usize> {
    pub(crate) file: i8,
    pub(crate) rank: i8,
}

impl<const N: usize> Square<N> {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..N * N).map(|index| Self { file: (index % N) as i8, rank: (index / N) as i8 })
    }

    pub(crate) fn read(name: &str) -> Result<Self> {
        let &[file @ b'a'..=b'z', rank @ b'1'..=b'9'] = name.as_bytes() else {
            bail!("`{name}` is not a square");
        };
        let square = Self { file: (file - b'a') as i8, rank: (rank - b'1') as i8 };
        ensure!(square.is_on_board(), "{name} is off the board");
        Ok(square)
    }

    /// The square of `file` on the rank that `side` calls its `nth`, counting from 1.
    pub(crate) fn seen_by(side: Side, file: i8, nth: i8) -> Self {
        Self { file, rank: side.pick(nth - 1, N as i8 - nth) }
    }

    /// Which of its ranks `side` calls this one, counting from 1.
    pub(crate) fn rank_for(self, side: Side) -> i8 {
        side.pick(self.rank + 1, N as i8 - self.rank)
    }

    pub(crate) fn is_on_end_rank(self) -> bool {
        self.rank == 0 || self.rank == N as i8 - 1
    }

    fn is_on_board(self) -> bool {
        (0..N as i8).contains(&self.file) && (0..N as i8).contains(&self.rank)
    }

    /// The files, to either hand, and the ranks, forward for `side`, from here to `to`.
    pub(crate) fn step_to(self, to: Self, side: Side) -> (i8, i8) {
        ((to.file - self.file).abs(), to.rank_for(side) - self.rank_for(side))
    }

    /// Whether `other` is one King's step away.
    pub(crate) fn touches(self, other: Self) -> bool {
        (self.file - other.file).abs().max((self.rank - other.rank).abs()) == 1
    }

    /// The squares strictly between two that share a rank, a file or a diagonal.
    pub(crate) fn between(self, to: Self) -> impl Iterator<Item = Self> {
        let (files, ranks) = (to.file - self.file, to.rank - self.rank);
        (1..files.abs().max(ranks.abs())).map(move |steps| Self {
            file: self.file + steps * files.signum(),
            rank: self.rank + steps * ranks.signum(),
        })
    }

    pub(crate) fn file_letter(self) -> char {
        char::from(b'a' + self.file as u8)
    }
}

impl<const N: usize> fmt::Display for Square<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.file_letter())?;
        f.write_char(char::from(b'1' + self.rank as u8))
    }
}

/// What stands on each square, if anything.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<T, const N: usize>([[Option<T>; N]; N]);

impl<T: Copy, const N: usize> Grid<T, N> {
    pub(crate) const EMPTY: Self = Self([[None; N]; N]);

    /// Reads FEN's first field. `occupant` is given one letter, or all that parentheses hold.
    pub(crate) fn read(field: &str, occupant: impl Fn(&str) -> Result<T>) -> Result<Self> {
        let mut grid = Self::EMPTY;
        ensure!(field.is_ascii() && field.split('/').count() == N, "the board needs {N} ranks");
        for (rank, mut rest) in grid.0.iter_mut().zip(field.rsplit('/')) {
            let mut file = 0;
            while let Some(first) = rest.chars().next() {
                let letters;
                (letters, rest) = match rest.split_once(')') {
                    Some((crowd, after)) if first == '(' => (&crowd[1..], after),
                    _ => rest.split_at(1),
                };
                if let Some(gap @ 1..) = first.to_digit(10) {
                    file += gap as usize;
                } else {
                    ensure!(file < N, "a rank is too long");
                    rank[file] = Some(occupant(letters)?);
                    file += 1;
                }
            }
            ensure!(file == N, "a rank needs {N} squares");
        }
        Ok(grid)
    }

    /// Writes FEN's first field.
    pub(crate) fn write(&self, occupant: impl Fn(&T, &mut String)) -> String {
        let mut text = String::with_capacity(128);
        for rank in self.0.iter().rev() {
            for run in rank.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match &run[0] {
                    Some(held) => occupant(held, &mut text),
                    None => text.push(char::from(b'0' + run.len() as u8)),
                }
            }
            text.push('/');
        }
        text.pop();
        text
    }

    pub(crate) fn occupied(&self) -> impl Iterator<Item = (Square<N>, &T)> {
        (0..).zip(&self.0).flat_map(|(rank, squares)| {
            (0..)
                .zip(squares)
                .filter_map(move |(file, held)| Some((Square { file, rank }, held.as_ref()?)))
        })
    }

    pub(crate) fn is_clear_between(&self, from: Square<N>, to: Square<N>) -> bool {
        from.between(to).all(|square| self[square].is_none())
    }
}

impl<T, const N: usize> Index<Square<N>> for Grid<T, N> {
    type Output = Option<T>;

    fn index(&self, square: Square<N>) -> &Option<T> {
        &self.0[square.rank as usize][square.file as usize]
    }
}

impl<T, const N: usize> IndexMut<Square<N>> for Grid<T, N> {
    fn index_mut(&mut self, square: Square<N>) -> &mut Option<T> {
        &mut self.0[square.rank as usize][square.file as usize]
    }
}
