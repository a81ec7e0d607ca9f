//! A definition that is ready to play.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;
use core::str::FromStr;

use board_core::cpu::Portable;
use board_core::{Bitboard, Geometry, Piece, RuleSet, RulesError, Square, Term, UnitKind};

use super::board::Board;
use super::validation;
use crate::definition::sections::{self, Resolved};
use crate::definition::{Cause, Definition, DefinitionError, Kind, limits, shipped};
use crate::tables::Tables;
use crate::{BoardSize, Large, Role, SHIPPED, Small};

/// A game, compiled for the smaller size that has room for its board.
///
/// It parses from a definition, of which the last section is the game, or from the name of a
/// [shipped](SHIPPED) one. It displays as its [`Definition`] does, and dereferences to that.
/// A clone shares the tables, which are freed with the last.
///
/// ```
/// use fairy::{Position, Rules};
///
/// let moves = match "capablanca".parse()? {
///     Rules::Small(rules) => Position::start(rules).count_moves(),
///     Rules::Large(rules) => Position::start(rules).count_moves(),
/// };
/// assert_eq!(moves, 28);
/// # Ok::<(), fairy::RulesError>(())
/// ```
#[derive(Clone)]
pub enum Rules {
    /// A game on at most 8×8.
    Small(RulesOn<Small>),
    /// A game on a larger board.
    Large(RulesOn<Large>),
}

/// A game, compiled for the size `G`: the rules of a [`Position<G>`](crate::Position).
///
/// It parses and displays as [`Rules`] do, but that a board too large for `G` is refused.
#[derive(Clone)]
pub struct RulesOn<G: Geometry>(Arc<Compiled<G>>);

#[derive(Clone)]
struct Compiled<G: Geometry> {
    tables: Tables<G>,
    /// `None` only while the start is being read.
    start: Option<Board<G>>,
}

/// Where a unit could go from a square of the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern<G: Geometry> {
    /// The squares that it moves to, with any double step that it has there.
    pub moves: Bitboard<G>,
    /// The squares on which it would capture.
    pub captures: Bitboard<G>,
    /// The squares that it would move to, with a unit to hop over.
    pub hops: Bitboard<G>,
    /// The squares on which it would capture, with a unit to hop over.
    pub hop_captures: Bitboard<G>,
}

impl Rules {
    /// Reads the last section of a definition. Unlike `parse`, it reads no bare name.
    ///
    /// # Errors
    ///
    /// If that section or one of its ancestors is refused, or the text is past a [limit](limits).
    pub fn from_definition(text: &str) -> Result<Self, DefinitionError> {
        Self::new(&last_section(text)?)
    }

    fn new(section: &Resolved) -> Result<Self, DefinitionError> {
        let is_small = |side| usize::from(side) <= Small::N;
        match &section.settings {
            Ok(game) if is_small(game.files) && is_small(game.ranks) => {
                RulesOn::new(section).map(Self::Small)
            }
            _ => RulesOn::new(section).map(Self::Large),
        }
    }
}

fn last_section(text: &str) -> Result<Resolved, DefinitionError> {
    sections::all(text)?.pop().ok_or_else(|| DefinitionError::new(1, None, Cause::NoHeader))
}

/// The section that a definition or a name stands for.
fn section_of(text: &str) -> Result<Resolved, RulesError> {
    if text.len() > limits::TEXT || text.contains(['[', '=']) {
        return Ok(last_section(text)?);
    }
    let name = shipped::name_of(text.trim_start_matches('\u{feff}'));
    name.and_then(sections::shipped)
        .ok_or_else(|| RulesError::unknown_name(&board_core::excerpt(text.trim()), SHIPPED))
}

impl<G: BoardSize> RulesOn<G> {
    fn new(section: &Resolved) -> Result<Self, DefinitionError> {
        let definition = Definition::new(section)?;
        let key = if definition.files_and_ranks().0 > G::N { "maxFile" } else { "maxRank" };
        let too_large = || {
            section.blame(
                key,
                Cause::Conflict("the board is too large for a position of the small size"),
            )
        };
        let tables = Tables::new(definition).ok_or_else(too_large)?;
        let mut rules = Self(Arc::new(Compiled { tables, start: None }));
        let start = validation::start(&rules)
            .map_err(|why| section.blame("startFen", Cause::Start(why.to_string())))?;
        Arc::make_mut(&mut rules.0).start = Some(start);
        Ok(rules)
    }

    /// Where a unit could go from a square of the empty board, if its kind is in play.
    ///
    /// ```
    /// use fairy::{Color, Role, RulesOn, Small, Square, UnitKind};
    ///
    /// let rules: RulesOn<Small> = "berolina".parse()?;
    /// let pawn = rules.pattern(Role::PAWN.of(Color::White), Square::A2).unwrap();
    /// assert!(pawn.moves.into_iter().eq([Square::B3, Square::C4]));
    /// assert!(pawn.captures.into_iter().eq([Square::A3]));
    /// # Ok::<(), fairy::RulesError>(())
    /// ```
    pub fn pattern(&self, piece: Piece<Role>, from: Square<G>) -> Option<Pattern<G>> {
        let kind = &self.tables().armies[piece.color()].kinds[self.tables().slot(piece.role())?];
        let reach = kind.movement.reach(Portable, from, Bitboard::EMPTY, Bitboard::EMPTY);
        let hops = kind.movement.hops(from);
        let moves = reach.quiet | kind.initial_reach(from, Bitboard::EMPTY);
        Some(Pattern {
            moves,
            captures: reach.capture,
            hops: hops.quiet,
            hop_captures: hops.capture,
        })
    }

    #[inline(always)]
    pub(crate) fn tables(&self) -> &Tables<G> {
        &self.0.tables
    }

    #[inline(always)]
    pub(crate) fn start(&self) -> Option<&Board<G>> {
        self.0.start.as_ref()
    }

    /// The same rules, with tables and a count of references of their own.
    pub(crate) fn unshared(&self) -> Self {
        Self(Arc::new(Compiled::clone(&self.0)))
    }
}

impl<G: BoardSize> RuleSet for RulesOn<G> {
    const NAMES: &'static [Term] = SHIPPED;
    const OPTIONS: &'static [Term] = &[];

    fn name(&self) -> String {
        Definition::name(self).into()
    }

    #[inline]
    fn board(&self) -> Option<(usize, usize)> {
        Some(self.files_and_ranks())
    }

    fn kind_name(&self, letter: char) -> Option<&str> {
        self.kind(Role::from_letter(letter)?).map(Kind::name)
    }

    fn has_crowds(&self) -> bool {
        Definition::has_crowds(self)
    }
}

impl Deref for Rules {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        match self {
            Self::Small(rules) => rules,
            Self::Large(rules) => rules,
        }
    }
}

impl<G: Geometry> Deref for RulesOn<G> {
    type Target = Definition;

    #[inline(always)]
    fn deref(&self) -> &Definition {
        &self.0.tables.definition
    }
}

/// What both kinds of rules have by way of their definition.
macro_rules! by_definition {
    ($rules:ty $(, $size:ident)?) => {
        impl$(<$size: BoardSize>)? FromStr for $rules {
            type Err = RulesError;

            fn from_str(text: &str) -> Result<Self, RulesError> {
                Ok(Self::new(&section_of(text)?)?)
            }
        }

        /// Orthodox chess.
        impl$(<$size: BoardSize>)? Default for $rules {
            fn default() -> Self {
                SHIPPED[0].name().parse().expect("every shipped definition loads")
            }
        }

        impl$(<$size: Geometry>)? fmt::Display for $rules {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&**self, f)
            }
        }

        impl$(<$size: Geometry>)? fmt::Debug for $rules {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&**self, f)
            }
        }

        impl$(<$size: Geometry>)? PartialEq for $rules {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        impl$(<$size: Geometry>)? Eq for $rules {}

        impl$(<$size: Geometry>)? Hash for $rules {
            fn hash<H: Hasher>(&self, state: &mut H) {
                Definition::hash(self, state);
            }
        }
    };
}
by_definition!(Rules);
by_definition!(RulesOn<G>, G);

board_core::serde_as_text!(Rules);
board_core::serde_as_text!(RulesOn<Small>);
board_core::serde_as_text!(RulesOn<Large>);

/// The sections of a file such as `variants.ini`. One that is refused does not stop the others.
///
/// ```
/// let file = "[tiny:gardner]\nstalemateValue = loss\n\n[house:chess]\npieceDrops = true";
/// let catalogue = fairy::Catalogue::read(file)?;
/// let [tiny, house] = catalogue.sections() else { panic!() };
/// assert_eq!(tiny.rules()?.files_and_ranks(), (5, 5));
/// assert_eq!(
///     house.rules().unwrap_err().to_string(),
///     "line 5: pieceDrops: this key of Fairy-Stockfish's is not supported"
/// );
/// # Ok::<(), fairy::DefinitionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Catalogue(Vec<Section>);

/// A section of a [`Catalogue`].
#[derive(Clone, Debug)]
pub struct Section(Resolved);

impl Catalogue {
    /// Reads a file. A parent is an earlier section, or else a [shipped](SHIPPED) definition.
    ///
    /// # Errors
    ///
    /// If it has no section, has a key before the first, or is past a [limit](limits).
    pub fn read(text: &str) -> Result<Self, DefinitionError> {
        Ok(Self(sections::all(text)?.into_iter().map(Section).collect()))
    }

    /// The sections, in order. There is at least one.
    pub fn sections(&self) -> &[Section] {
        &self.0
    }

    /// The last section that has this name.
    pub fn section(&self, name: &str) -> Option<&Section> {
        self.0.iter().rfind(|section| section.name() == name)
    }
}

impl Section {
    /// The name in its header.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The line of its header, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// Compiles it. A catalogue keeps no tables, so each call does that afresh.
    ///
    /// # Errors
    ///
    /// If the section is refused.
    pub fn rules(&self) -> Result<Rules, DefinitionError> {
        Rules::new(&self.0)
    }
}
