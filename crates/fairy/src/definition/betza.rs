//! Betza's notation for the moves of a piece, in the dialect of Fairy-Stockfish.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::Peekable;
use core::str::{Chars, FromStr};

use super::limits;

/// The moves of a piece, read from Betza's notation.
///
/// Two are equal if they have the same steps, however those are written.
///
/// ```
/// use fairy::Betza;
///
/// assert_eq!("RB".parse::<Betza>()?, "WWFF".parse()?);
/// assert_eq!("mRcpR".parse::<Betza>()?.to_words(), "It slides orthogonally, \
///     without capturing. It slides orthogonally over exactly one unit, only to capture.");
/// # Ok::<(), fairy::BetzaError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Betza {
    /// In order, and each once.
    pub(crate) ways: Vec<Way>,
}

/// One way to move, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Way {
    pub start: Start,
    pub manner: Manner,
    /// Files to the mover's right, and ranks forward.
    pub step: (i8, i8),
    pub is_quiet: bool,
    pub captures: bool,
}

/// Where a move may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Start {
    Anywhere,
    DoubleStepRegion,
    TripleStepRegion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Manner {
    /// One step, over anything.
    Leap,
    /// One step, unless a unit stands on the way.
    Lame,
    /// Up to so many steps, over empty squares.
    Ride(u8),
    /// Up to so many steps, over exactly one unit.
    Hop(u8),
    /// Along a line, to the square just beyond its first unit.
    Grasshop,
}

/// A range that no board exceeds.
pub(crate) const UNLIMITED: u8 = limits::SIDE as u8 - 1;

/// Why text is not Betza's notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BetzaError {
    /// The text is past its limit.
    #[error("the moves are longer than the limit of {} characters", limits::BETZA)]
    TooLong,
    /// A character has no meaning.
    #[error(
        "{0:?} is not an atom (WFDNAHCLZJGKRBQ), a direction (fblrvsh) or a modifier (mcinpge)"
    )]
    Character(char),
    /// Modifiers come last.
    #[error("no atom follows \"{0}\"")]
    NoAtom(String),
    /// The directions leave the atom no step.
    #[error("the directions of \"{0}\" name no step")]
    NoStep(String),
    /// The modifiers do not go with each other, or with the atom. The second field says why.
    #[error("\"{0}\" is not supported: {1}")]
    Unsupported(String, &'static str),
}

impl FromStr for Betza {
    type Err = BetzaError;

    fn from_str(text: &str) -> Result<Self, BetzaError> {
        if text.len() > limits::BETZA {
            return Err(BetzaError::TooLong);
        }
        let (mut rest, mut ways) = (text.chars().peekable(), Vec::new());
        while rest.peek().is_some() {
            ways.extend(Term::read(&mut rest)?.ways()?);
        }
        Ok(Self::new(ways))
    }
}

impl Betza {
    pub(crate) fn new(ways: impl IntoIterator<Item = Way>) -> Self {
        let mut merged = BTreeMap::new();
        for way in ways {
            let known = merged.entry((way.start, way.manner, way.step)).or_insert(way);
            known.is_quiet |= way.is_quiet;
            known.captures |= way.captures;
        }
        Self { ways: merged.into_values().collect() }
    }
}

impl Way {
    /// The squares that block a lame leap: along the longer side, and then diagonally.
    pub(crate) fn lame_path(self) -> impl Iterator<Item = (i8, i8)> {
        let (files, ranks) = self.step;
        let length = files.abs().max(ranks.abs());
        let along = move |side: i8, done: i8| side.signum() * (side.abs() - (length - done)).max(0);
        (1..length).map(move |done| (along(files, done), along(ranks, done)))
    }

    /// Whether its steps follow a file, a rank or a diagonal, square by square.
    pub(crate) fn is_along_a_line(self) -> bool {
        self.step.0.abs() <= 1 && self.step.1.abs() <= 1
    }
}

/// An atom, with the modifiers before it and the range after it.
#[derive(Default)]
struct Term {
    text: String,
    flags: String,
    /// A single letter is kept doubled.
    directions: Vec<[char; 2]>,
    /// The longer and the shorter side of each leap.
    leaps: &'static [(i8, i8)],
    range: Option<u8>,
}

impl Term {
    fn read(rest: &mut Peekable<Chars<'_>>) -> Result<Self, BetzaError> {
        let mut term = Self::default();
        let atom = loop {
            let Some(letter) = rest.next() else { return Err(BetzaError::NoAtom(term.text)) };
            term.text.push(letter);
            if "mcinpge".contains(letter) {
                term.flags.push(letter);
            } else if "fblrvsh".contains(letter) {
                let second = rest.next_if(|&next| are_paired(letter, next));
                term.text.extend(second);
                term.directions.push([letter, second.unwrap_or(letter)]);
            } else {
                term.leaps = leaps_of(letter).ok_or(BetzaError::Character(letter))?;
                break letter;
            }
        };
        let is_doubled = rest.next_if_eq(&atom).inspect(|_| term.text.push(atom)).is_some();
        let mut number = None;
        while let Some(digit) = rest.next_if(char::is_ascii_digit) {
            term.text.push(digit);
            number = Some((10 * number.unwrap_or(0) + digit as u8 - b'0').min(UNLIMITED));
        }
        let rides = is_doubled || "RBQ".contains(atom) || number.is_some();
        term.range = rides.then(|| number.filter(|&range| range > 0).unwrap_or(UNLIMITED));
        Ok(term)
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn manner(&self) -> Result<Manner, &'static str> {
        let (range, longest) = (self.range.unwrap_or(UNLIMITED), self.leaps[0].0);
        match (self.has('n'), self.has('p'), self.has('g')) {
            (false, false, false) if self.range.is_some() && range > 1 => Ok(Manner::Ride(range)),
            (false, false, false) => Ok(Manner::Leap),
            (true, false, false) if self.range.is_some() => Err("a rider cannot be lame"),
            (true, false, false) => Ok(if longest > 1 { Manner::Lame } else { Manner::Leap }),
            (false, true, false) | (false, false, true) if longest > 1 => {
                Err("only W, F, K, R, B and Q can hop")
            }
            (false, true, false) if range == 1 => Err("a hop takes two squares or more"),
            (false, true, false) => Ok(Manner::Hop(range)),
            (false, false, true) if range < UNLIMITED => Err("a grasshopper has no range"),
            (false, false, true) => Ok(Manner::Grasshop),
            _ => Err("it has more than one of n, p and g"),
        }
    }

    fn ways(self) -> Result<Vec<Way>, BetzaError> {
        let unsupported = |why| BetzaError::Unsupported(self.text.clone(), why);
        let manner = self.manner().map_err(unsupported)?;
        let is_quiet = self.has('m') || !self.has('c');
        let captures = !self.has('i') && (self.has('c') || !self.has('m'));
        if self.has('i') && self.has('c') {
            return Err(unsupported("an initial move never captures"));
        }
        let start = if self.has('i') { Start::DoubleStepRegion } else { Start::Anywhere };

        // No orthogonal step has two directions, so there a pair means either of its letters.
        let directions: Vec<_> = match self.leaps {
            [(_, 0)] => self.directions.as_flattened().iter().map(|&it| [it, it]).collect(),
            _ => self.directions.clone(),
        };
        let is_named = |octant: &Octant| {
            directions.is_empty() || directions.iter().any(|&pair| octant.is_named_by(pair))
        };
        let steps = (Octant::all().filter(is_named))
            .flat_map(|octant| self.leaps.iter().map(move |&leap| octant.step(leap)));
        let ways: Vec<_> =
            steps.map(|step| Way { start, manner, step, is_quiet, captures }).collect();
        if ways.is_empty() { Err(BetzaError::NoStep(self.text)) } else { Ok(ways) }
    }
}

fn leaps_of(atom: char) -> Option<&'static [(i8, i8)]> {
    Some(match atom {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => return None,
    })
}

/// Whether two letters in a row make one direction.
fn are_paired(first: char, second: char) -> bool {
    let crosses = |a, b| "fbvh".contains(a) && "lrsh".contains(b);
    first == second || crosses(first, second) || crosses(second, first)
}

/// One of the eight directions of an oblique leap: the ways that its two sides point.
#[derive(Clone, Copy)]
struct Octant {
    longer: char,
    shorter: char,
}

impl Octant {
    fn all() -> impl Iterator<Item = Self> {
        let pairs = ['f', 'b'].into_iter().flat_map(|a| ['l', 'r'].map(|b| [(a, b), (b, a)]));
        pairs.flatten().map(|(longer, shorter)| Self { longer, shorter })
    }

    fn step(self, (longer, shorter): (i8, i8)) -> (i8, i8) {
        let vector = |direction, length: i8| match direction {
            'f' => (0, length),
            'b' => (0, -length),
            'r' => (length, 0),
            _ => (-length, 0),
        };
        let (a, b) = (vector(self.longer, longer), vector(self.shorter, shorter));
        (a.0 + b.0, a.1 + b.1)
    }

    fn is_named_by(self, pair: [char; 2]) -> bool {
        let covers = |letter, side| match letter {
            'v' => "fb".contains(side),
            's' => "lr".contains(side),
            _ => letter == side,
        };
        let turns_right = "frblf".contains(&String::from_iter([self.longer, self.shorter]));
        match pair {
            ['h', 'r'] => turns_right,
            ['h', 'l'] => !turns_right,
            [half, 'h'] => covers(half, self.longer) || covers(half, self.shorter),
            [first, second] if first == second => covers(first, self.longer),
            [first, second] => covers(first, self.shorter) && covers(second, self.longer),
        }
    }
}
