//! Reading FEN and EPD, and writing FEN. The game's [`State`] supplies the fields that differ between games.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Write};
use core::hash::Hash;
use core::str::SplitWhitespace;

use arrayvec::ArrayString;

use super::epd;
use crate::{
    Bitboard, Color, Counters, Dimensions, FenField, File, Key, Piece, PositionError, Rank, Setup,
    Square, UnitKind, Variant,
};

/// The longest FEN or variant string that is read, in bytes.
pub(crate) const TEXT_LIMIT: usize = 1024;

/// What a position holds besides its units, its side to move and its counters.
///
/// In orthodox chess that is [`Rights`](crate::Rights). It fills the third and fourth fields of a
/// FEN, and may add more at its end.
pub trait State<V: Variant>: Copy + Debug + Default + Eq + Hash + Send + Sync {
    /// Whether a FEN may have [counts of checks](StateFields::checks) before its counters.
    const COUNTS_CHECKS: bool = false;

    /// Reads the state's fields.
    ///
    /// # Errors
    ///
    /// If a field cannot be read.
    fn read(fields: &mut StateFields<'_>) -> Result<Self, PositionError<V>>;

    /// Writes the third and fourth fields and any counts of checks, with spaces between.
    ///
    /// # Errors
    ///
    /// If the formatter fails.
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Writes any fields after the sixth, each with a space before it.
    ///
    /// # Errors
    ///
    /// If the formatter fails.
    fn write_extra(&self, _f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    /// The state as named sets of squares, for a [learner](crate::Encoding) who moves for `side`.
    /// The names and their order are the same for every state.
    fn marks(&self, _side: Color) -> impl Iterator<Item = (&'static str, Bitboard<V::Size>)> {
        core::iter::empty()
    }

    /// The state's share of a repetition key.
    fn key(&self) -> Key;

    /// The state with the board reflected from end to end, and the colours swapped.
    #[must_use]
    fn mirrored(self, board: Dimensions<V::Size>) -> Self;
}

/// The fields of a FEN that a [`State`] reads.
#[derive(Debug)]
pub struct StateFields<'t> {
    third: &'t str,
    fourth: &'t str,
    checks: Option<&'t str>,
    extras: SplitWhitespace<'t>,
}

impl<'t> StateFields<'t> {
    /// The third field.
    pub fn third(&self) -> &'t str {
        self.third
    }

    /// The fourth field.
    pub fn fourth(&self) -> &'t str {
        self.fourth
    }

    /// A field such as `3+3` after the fourth, for a state that [counts checks](State::COUNTS_CHECKS).
    pub fn checks(&self) -> Option<&'t str> {
        self.checks
    }

    /// Takes the next field after the sixth. A FEN with one that is not taken is refused.
    pub fn take_extra(&mut self) -> Option<&'t str> {
        self.extras.next()
    }
}

impl<V: Variant> Setup<V> {
    /// Reads a FEN without validating the position. Missing counters read as `0 1`.
    ///
    /// EPD is read too. Its operations are ignored, but for `hmvc` and `fmvn`, the two counters.
    ///
    /// # Errors
    ///
    /// If the text is longer than 1 KiB, or does not have the shape of this game's FEN.
    pub fn from_fen(rules: V::Rules, fen: &str) -> Result<Self, PositionError<V>> {
        if fen.len() > TEXT_LIMIT {
            return Err(PositionError::TooLong);
        }
        let (fields, operations) = epd::split(fen.trim_start_matches('\u{feff}'));
        let mut fields = fields.split_whitespace();
        let mut required = |field| fields.next().ok_or(PositionError::MissingField(field));

        let setup = Self::new(rules).with_board(required(FenField::Board)?)?;
        let side = match required(FenField::Side)? {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(FenField::Side.error(other, "w or b")),
        };
        let (third, fourth) = (required(FenField::Third)?, required(FenField::Fourth)?);
        let has_checks =
            V::State::COUNTS_CHECKS && fields.clone().next().is_some_and(|it| it.contains('+'));
        let checks = if has_checks { fields.next() } else { None };
        let mut counter =
            |field, opcode| read_counter(field, epd::operand(operations, opcode).or(fields.next()));
        let clock = counter(FenField::Clock, "hmvc")?;
        let move_number = counter(FenField::MoveNumber, "fmvn")?;

        let mut own = StateFields { third, fourth, checks, extras: fields };
        let state = V::State::read(&mut own)?;
        if let Some(surplus) = own.take_extra() {
            return Err(FenField::Extra.error(surplus, "left out"));
        }
        let counters = Counters::new(clock, move_number).unwrap_or_default();
        Ok(setup.with_side(side).with_state(state).with_counters(counters))
    }

    /// Reads what it can of a FEN that may be wrong, so that a person can see it and mend it.
    ///
    /// A character that is no unit leaves its square empty, and units beyond the board's edge are
    /// left out. A field that is missing or cannot be read is as at the game's start.
    ///
    /// ```
    /// # use board_core::Setup;
    /// # use los_alamos::{Position, Rules};
    /// let setup = Setup::<Position>::from_fen_lossy(Rules, "k?r/6/PPPPPPP b - nonsense 3");
    /// assert_eq!(setup.to_string(), "k1r3/6/PPPPPP/6/6/6 b - - 3 1");
    /// ```
    pub fn from_fen_lossy(rules: V::Rules, fen: &str) -> Self {
        let fen = if fen.len() > TEXT_LIMIT { "" } else { fen.trim_start_matches('\u{feff}') };
        let (mut given, start) = (fen.split_whitespace(), V::start(rules.clone()).fen());
        let board = given.next().unwrap_or_default();

        let read = |fields: &[&str]| Self::from_fen(rules.clone(), &fields.join(" ")).ok();
        let mut fields = Vec::from_iter(start.split_whitespace().take(6));
        for (index, field) in (1..).zip(given) {
            let mut tried = fields.clone();
            match tried.get_mut(index).filter(|_| index < 6) {
                Some(old) => *old = field,
                None => tried.push(field),
            }
            if read(&tried).is_some() {
                fields = tried;
            }
        }
        let rest = read(&fields).unwrap_or_else(|| Self::new(rules));
        let mut setup = Square::all().fold(rest, Self::without_pieces_at);
        for (rank, text) in setup.dimensions().ranks().rev().zip(board.split('/')) {
            _ = setup.read_rank(rank, text);
        }
        setup
    }

    fn with_board(mut self, board: &str) -> Result<Self, PositionError<V>> {
        let (count, expected) =
            (1 + board.bytes().filter(|&it| it == b'/').count(), self.dimensions().height());
        if count != expected {
            return Err(PositionError::RankCount { count, expected });
        }
        let mut ranks = self.dimensions().ranks().rev().zip(board.split('/'));
        ranks.try_for_each(|(rank, text)| self.read_rank(rank, text))?;
        Ok(self)
    }

    /// Adds the units that it can read, even if it then returns an error.
    fn read_rank(&mut self, rank: Rank<V::Size>, text: &str) -> Result<(), PositionError<V>> {
        let mut unknown = None;
        let (board, mut count) = (self.dimensions(), 0);
        let mut crowd_size = None;
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            match (character, crowd_size) {
                ('(', None) => crowd_size = Some(0),
                (')', Some(1..)) => (count, crowd_size) = (count + 1, None),
                ('1'..='9', None) => {
                    // Only boards of ten files or more have runs of two digits.
                    let wide = character == '1' && board.width() >= 10;
                    count += match characters.next_if(|next| wide && next.is_ascii_digit()) {
                        Some(units) => 10 + units as usize - '0' as usize,
                        None => character as usize - '0' as usize,
                    };
                }
                _ => {
                    let promoted = || {
                        let plain = Piece::<V::Role>::from_letter(*characters.peek()?)?;
                        let form = plain.role().promoted()?;
                        characters.next().map(|_| form.of(plain.color()))
                    };
                    let piece = Piece::from_letter(character)
                        .or_else(|| (character == '+').then(promoted)?);
                    match (piece, File::from_index(count).filter(|_| count < board.width())) {
                        (Some(piece), Some(file)) => self.add(Square::new(file, rank), piece),
                        (Some(_), None) => {}
                        (None, _) => unknown = unknown.or(Some(character)),
                    }
                    match &mut crowd_size {
                        Some(size) => *size += 1,
                        None => count += 1,
                    }
                }
            }
        }
        if let Some(character) = unknown {
            Err(PositionError::Character { rank, character })
        } else if crowd_size.is_some() {
            Err(PositionError::OpenCrowd(rank))
        } else if count != board.width() {
            Err(PositionError::RankWidth { rank, count, expected: board.width() })
        } else {
            Ok(())
        }
    }
}

/// A counter within its limit, or zero if it is missing.
fn read_counter<V: Variant>(field: FenField, text: Option<&str>) -> Result<u32, PositionError<V>> {
    let Some(text) = text else { return Ok(0) };
    text.parse()
        .ok()
        .filter(|&value| value <= Counters::LIMIT && !text.starts_with('+'))
        .ok_or_else(|| field.error(text, "a number up to the limit of 1,000,000,000"))
}

/// Displays a position as FEN.
#[derive(Debug)]
pub struct Fen<'p, V>(pub &'p V);

impl<V: Variant> fmt::Display for Fen<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.0;
        let rest = (position.side(), position.state(), position.counters());
        let pieces_at = |square| position.pieces_at(square);
        write_fen::<V, _>(position.dimensions(), position.occupied(), pieces_at, rest, f)
    }
}

/// The set-up as FEN, whether or not it is a valid position.
impl<V: Variant> fmt::Display for Setup<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let occupied = self.pieces().map(|(square, _)| square).collect();
        let rest = (self.side(), self.state(), self.counters());
        write_fen::<V, _>(self.dimensions(), occupied, |square| self.pieces_at(square), rest, f)
    }
}

fn write_fen<V: Variant, Crowd: Iterator<Item = Piece<V::Role>>>(
    dimensions: Dimensions<V::Size>,
    occupied: Bitboard<V::Size>,
    pieces_at: impl Fn(Square<V::Size>) -> Crowd,
    (side, state, counters): (Color, V::State, Counters),
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut board = Batched { out: f, pending: ArrayString::new() };
    for rank in dimensions.ranks().rev() {
        write_rank::<V, _>(dimensions.width(), occupied & rank, &pieces_at, &mut board)?;
        board.push(if rank == Rank::FIRST { ' ' } else { '/' })?;
    }
    board.flush()?;
    f.write_str(side.pick("w ", "b "))?;
    state.write(f)?;
    write!(f, " {} {}", counters.clock(), counters.move_number())?;
    state.write_extra(f)
}

/// Characters on their way to a formatter, which is slow to take them one by one.
struct Batched<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    pending: ArrayString<96>,
}

impl Batched<'_, '_> {
    #[inline]
    fn push(&mut self, character: char) -> fmt::Result {
        if self.pending.try_push(character).is_ok() {
            return Ok(());
        }
        self.flush()?;
        self.out.write_char(character)
    }

    #[inline]
    fn unit(&mut self, unit: Piece<impl UnitKind>) -> fmt::Result {
        if unit.role().is_promoted() {
            self.push('+')?;
        }
        self.push(unit.letter())
    }

    /// A run of empty squares, which is shorter than 20.
    #[inline]
    fn gap(&mut self, run: usize) -> fmt::Result {
        if run >= 10 {
            self.push('1')?;
        }
        if run > 0 { self.push((b'0' + (run % 10) as u8).into()) } else { Ok(()) }
    }

    fn flush(&mut self) -> fmt::Result {
        self.out.write_str(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}

fn write_rank<V: Variant, Crowd: Iterator<Item = Piece<V::Role>>>(
    width: usize,
    occupied: Bitboard<V::Size>,
    pieces_at: impl Fn(Square<V::Size>) -> Crowd,
    out: &mut Batched,
) -> fmt::Result {
    let mut written = 0;
    for square in occupied {
        out.gap(square.file().index() - written)?;
        written = square.file().index() + 1;
        let mut units = pieces_at(square);
        match (units.next(), units.next()) {
            (Some(first), Some(second)) => {
                out.push('(')?;
                [first, second].into_iter().chain(units).try_for_each(|unit| out.unit(unit))?;
                out.push(')')?;
            }
            (only, _) => only.map_or(Ok(()), |unit| out.unit(unit))?,
        }
    }
    out.gap(width - written)
}
