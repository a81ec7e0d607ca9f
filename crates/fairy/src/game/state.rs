//! The fields of a FEN besides units, side and counters.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use board_core::{
    Bitboard, ByColor, Color, Counters, Dimensions, FenField, File, Geometry, Key, PositionError,
    Square, StateFields,
};

use crate::definition::limits::SKIPPED;
use crate::{BoardSize, Position};

/// What a FEN says besides units, side and counters: castling, en passant, the checks left, the
/// moves made in a series, and a Road that shifts.
///
/// It holds them as they are written. What they mean depends on the rules and the units, so that is
/// settled when a [`Setup`](board_core::Setup) is built. The default has no right, the
/// definition's Road, and the checks of the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State<G: Geometry> {
    /// For each side up to three capitals, and then zeros: `K`, `Q`, or a file.
    pub(crate) castling: ByColor<[u8; 3]>,
    /// The partners that those stand for, if the state is that of a position.
    pub(crate) partners: Bitboard<G>,
    pub(crate) en_passant: SquareGroups<G>,
    pub(crate) checks_left: Option<ByColor<u8>>,
    pub(crate) moves_made: u32,
    pub(crate) road: Option<ShiftingRoad<G>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShiftingRoad<G: Geometry> {
    pub squares: Bitboard<G>,
    /// The side that may not shift it on its next move.
    pub barred: Option<Color>,
    /// Whether it has the third and fourth fields, as in Oz, or one at the end.
    pub replaces_rights: bool,
}

/// The en passant field: for each double step, some squares in a row, as in `d3e4,f3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SquareGroups<G: Geometry> {
    count: u8,
    /// Each with the number of its group.
    squares: [(u8, Square<G>); 2 * SKIPPED],
}

impl<G: Geometry> Default for SquareGroups<G> {
    fn default() -> Self {
        Self { count: 0, squares: [(0, Square::A1); 2 * SKIPPED] }
    }
}

impl<G: Geometry> SquareGroups<G> {
    /// The groups in alphabetical order, unless they have too many squares.
    pub(crate) fn new(mut groups: Vec<Bitboard<G>>) -> Option<Self> {
        groups.sort_by_key(|group| group.first().map(|at| (at.file(), at.rank())));
        let mut all = Self::default();
        for (number, group) in (0..=u8::MAX).zip(groups) {
            for square in group {
                *all.squares.get_mut(usize::from(all.count))? = (number, square);
                all.count += 1;
            }
        }
        Some(all)
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = Bitboard<G>> {
        let groups = self.squares[..self.count.into()].chunk_by(|a, b| a.0 == b.0);
        groups.map(|group| group.iter().map(|&(_, square)| square).collect())
    }

    fn read(field: &str) -> Option<Self> {
        let group = |mut rest: &str| {
            let mut squares = Bitboard::EMPTY;
            while let Some(start) = rest.rfind(|c: char| c.is_ascii_lowercase()) {
                squares |= rest[start..].parse::<Square<G>>().ok()?;
                rest = &rest[..start];
            }
            (rest.is_empty() && squares.any()).then_some(squares)
        };
        if field == "-" {
            Some(Self::default())
        } else {
            Self::new(field.split(',').map(group).collect::<Option<_>>()?)
        }
    }
}

fn read_castling(field: &str) -> Option<ByColor<[u8; 3]>> {
    let mut letters = ByColor::<[u8; 3]>::default();
    for letter in field.bytes().filter(|_| field != "-") {
        let own =
            &mut letters[if letter.is_ascii_uppercase() { Color::White } else { Color::Black }];
        let capital =
            Some(letter.to_ascii_uppercase()).filter(|it| matches!(it, b'A'..=b'K' | b'Q'))?;
        let is_new = !own.contains(&capital);
        *own.iter_mut().find(|place| is_new && **place == 0)? = capital;
    }
    Some(letters)
}

/// Reads the checks left, as in `3+3`, or Lichess's count of those given of three, as in `+0+0`.
fn read_checks(field: &str) -> Option<ByColor<u8>> {
    let given = field.strip_prefix('+');
    let (white, black) = given.unwrap_or(field).split_once('+')?;
    let left = |text: &str| {
        let count: u8 = text.parse().ok().filter(|_| !text.starts_with('+'))?;
        if given.is_some() { 3u8.checked_sub(count) } else { Some(count) }
    };
    Some(ByColor::new(left(white)?, left(black)?))
}

impl<G: Geometry> ShiftingRoad<G> {
    fn read(squares: &str, barred: &str, replaces_rights: bool) -> Option<Self> {
        let squares = squares.split(',').try_fold(Bitboard::EMPTY, |squares, name| {
            let square: Square<G> = name.parse().ok()?;
            (!squares.contains(square)).then_some(squares | square)
        })?;
        let barred = match barred {
            "-" => None,
            "w" | "W" => Some(Color::White),
            "b" | "B" => Some(Color::Black),
            _ => return None,
        };
        Some(Self { squares, barred, replaces_rights })
    }

    fn write(self, f: &mut fmt::Formatter<'_>, link: char) -> fmt::Result {
        for (index, square) in File::all().flat_map(|file| self.squares & file).enumerate() {
            write!(f, "{}{square}", if index > 0 { "," } else { "" })?;
        }
        write!(f, "{link}{}", self.barred.map_or('-', |side| side.pick('w', 'b')))
    }
}

impl<G: BoardSize> board_core::State<Position<G>> for State<G> {
    const COUNTS_CHECKS: bool = true;

    fn read(fields: &mut StateFields<'_>) -> Result<Self, PositionError<Position<G>>> {
        let (third, fourth, mut state) = (fields.third(), fields.fourth(), Self::default());
        if third.contains(|c: char| c.is_ascii_digit()) {
            ShiftingRoad::<G>::read(third, "-", true).ok_or_else(|| {
                FenField::Third
                    .error(third, "castling rights, the Road's squares with commas, or -")
            })?;
            let road = ShiftingRoad::read(third, fourth, true);
            state.road = Some(road.ok_or_else(|| {
                FenField::Fourth.error(fourth, "the side that may not shift, or -")
            })?);
        } else {
            state.castling = read_castling(third)
                .ok_or_else(|| FenField::Third.error(third, "castling rights, or -"))?;
            state.en_passant = SquareGroups::read(fourth)
                .ok_or_else(|| FenField::Fourth.error(fourth, "en passant squares, or -"))?;
        }
        let mut has_moves_made = false;
        for field in fields.checks().into_iter().chain(core::iter::from_fn(|| fields.take_extra()))
        {
            let error = |expected| FenField::Extra.error(field, expected);
            if field.contains('+') && state.checks_left.is_none() {
                let checks = read_checks(field)
                    .ok_or_else(|| FenField::Checks.error(field, "the checks left, as in 3+3"));
                state.checks_left = Some(checks?);
            } else if let Some((squares, barred)) =
                field.split_once('/').filter(|_| state.road.is_none())
            {
                let road = ShiftingRoad::read(squares, barred, false);
                state.road = Some(road.ok_or_else(|| {
                    error("the Road and the side that may not shift it, as in c4,d4/w")
                })?);
            } else if !core::mem::replace(&mut has_moves_made, true) {
                let count = field
                    .parse()
                    .ok()
                    .filter(|&count| count < Counters::LIMIT && !field.starts_with('+'));
                state.moves_made =
                    count.ok_or_else(|| error("the moves made in this series, or left out"))?;
            } else {
                return Err(error("left out"));
            }
        }
        Ok(state)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(road) = self.road.filter(|road| road.replaces_rights) {
            road.write(f, ' ')?;
        } else {
            let letters = self.castling[Color::White]
                .into_iter()
                .chain(self.castling[Color::Black].map(|it| it.to_ascii_lowercase()));
            letters
                .filter(|&letter| letter != 0)
                .try_for_each(|letter| f.write_char(letter.into()))?;
            f.write_str(if self.castling == ByColor::default() { "- " } else { " " })?;
            for (index, group) in self.en_passant.groups().enumerate() {
                f.write_str(if index > 0 { "," } else { "" })?;
                group.into_iter().try_for_each(|square| write!(f, "{square}"))?;
            }
            f.write_str(if self.en_passant.count == 0 { "-" } else { "" })?;
        }
        self.checks_left
            .iter()
            .try_for_each(|left| write!(f, " {}+{}", left[Color::White], left[Color::Black]))
    }

    fn write_extra(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves_made > 0 {
            write!(f, " {}", self.moves_made)?;
        }
        let road = self.road.filter(|road| !road.replaces_rights);
        road.map_or(Ok(()), |road| f.write_char(' ').and_then(|()| road.write(f, '/')))
    }

    /// A count of checks marks as many files.
    fn marks(&self, side: Color) -> impl Iterator<Item = (&'static str, Bitboard<G>)> {
        let checks =
            |side| File::all().take(self.checks_left.map_or(0, |left| left[side].into())).collect();
        let is_barred = self.road.is_some_and(|road| road.barred.is_some());
        [
            ("castling", self.partners),
            ("en passant", self.en_passant.groups().collect()),
            ("we may not shift", Bitboard::FULL.only_if(is_barred)),
            ("our checks left", checks(side)),
            ("their checks left", checks(!side)),
        ]
        .into_iter()
    }

    #[inline]
    fn key(&self) -> Key {
        const RIGHTS: Key = Key::feature("castling and checks");
        const MOVES_MADE: Key = Key::feature("moves made and rest");
        const EN_PASSANT: Key = Key::feature("en passant");
        const ROAD: Key = Key::feature("road");
        let ([a, b, c], [d, e, f]) = (self.castling[Color::White], self.castling[Color::Black]);
        let [g, h] = Color::ALL.map(|side| self.checks_left.map_or(0, |left| left[side]));
        let is_barred = self.road.is_some_and(|road| road.barred.is_some());
        let skipped = self.en_passant.squares[..self.en_passant.count.into()].iter();
        let road = self.road.map(|road| road.squares).unwrap_or_default().into_iter();
        RIGHTS.with_value(u64::from_le_bytes([a, b, c, d, e, f, g, h]))
            + MOVES_MADE.with_value(u64::from(self.moves_made) << 1 | u64::from(is_barred))
            + skipped
                .map(|&(group, at)| {
                    EN_PASSANT.with_value(u64::from(group) << 8 | at.index() as u64)
                })
                .sum()
            + road.map(|at| ROAD.with_value(at.index() as u64)).sum()
    }

    fn mirrored(self, board: Dimensions<G>) -> Self {
        let groups = self.en_passant.groups().map(|group| board.mirrored(group));
        let mirrored = |road: ShiftingRoad<G>| ShiftingRoad {
            squares: board.mirrored(road.squares),
            barred: road.barred.map(|side| !side),
            ..road
        };
        Self {
            castling: self.castling.swapped(),
            partners: board.mirrored(self.partners),
            en_passant: SquareGroups::new(groups.collect()).unwrap_or_default(),
            checks_left: self.checks_left.map(ByColor::swapped),
            moves_made: self.moves_made,
            road: self.road.map(mirrored),
        }
    }
}
