//! The rule sets: one game, with switches and a choice of armies.

use core::fmt;

use board_core::{ByColor, Color};

use crate::roster::Roster;
use crate::{Army, Role};

/// Which captures a borrowed power may make. It displays as its word in a variant string.
///
/// No limit touches a capture that the unit's own power allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Captures {
    /// `all`
    All,
    /// `not-lone-pawn`: a Pawn may not take a Pawn that is alone on its square.
    NotLonePawn,
    /// `not-unmoved-pawn`: a Pawn may not take a lone Pawn on an unmoved home square.
    NotUnmovedPawn,
    /// `not-by-pawns`: only officers capture with a borrowed power.
    NotByPawns,
    /// `none`
    None,
}

impl Captures {
    /// Every choice, from the most captures to the fewest kinds of captor.
    pub const ALL: &[Self] =
        &[Self::All, Self::NotLonePawn, Self::NotUnmovedPawn, Self::NotByPawns, Self::None];

    pub(crate) const NAMES: &[&str] =
        &["all", "not-lone-pawn", "not-unmoved-pawn", "not-by-pawns", "none"];
}

impl fmt::Display for Captures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// The rules of a game: a named set, or any other combination of switches, with two armies.
///
/// They display and parse as a variant string. Rules that differ only in a switch that has no
/// effect are equal.
///
/// ```
/// use relay::{Army, Captures, Rules};
///
/// assert_eq!("Pure Zero Relay Chess".parse(), Ok(Rules::PURE));
///
/// let rules = Rules::WILD.with_armies(Army::Clobberers, Army::Fide);
/// assert_eq!(rules.to_string(), "wild-zero-relay+white=clobberers");
///
/// let tweak = Rules::RELAY.to_builder().with_captures(Captures::None).build();
/// assert_eq!(tweak.to_string(), "zero-relay+crowds=no+guards=yes+captures=none");
/// assert_eq!("relay+captures=none".parse(), Ok(tweak));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    crowds: bool,
    mates_lend: bool,
    guards_lend: bool,
    captures: Captures,
    balanced: bool,
    armies: ByColor<Army>,
}

impl Rules {
    /// `zero-relay`: square-mates lend, and a Pawn may not use a loan to take a lone Pawn.
    pub const DEFAULT: Self = Self {
        crowds: true,
        mates_lend: true,
        guards_lend: false,
        captures: Captures::NotLonePawn,
        balanced: false,
        armies: ByColor::new(Army::Fide, Army::Fide),
    };
    /// `pure-zero-relay`: no limit on captures.
    pub const PURE: Self = Self { captures: Captures::All, ..Self::DEFAULT };
    /// `balanced-zero-relay`: the pure game, in which White may not open with d1-c2.
    pub const BALANCED: Self = Self { balanced: true, ..Self::PURE };
    /// `chancellor-zero-relay`: the pure game, with Chancellors for Queens.
    pub const CHANCELLOR: Self = Self::PURE.with_armies(Army::Chancellor, Army::Chancellor);
    /// `unmoved-zero-relay`: a lone Pawn is safe from a borrowing Pawn only until it moves.
    pub const UNMOVED: Self = Self { captures: Captures::NotUnmovedPawn, ..Self::DEFAULT };
    /// `mild-zero-relay`: Pawns never capture with a borrowed power.
    pub const MILD: Self = Self { captures: Captures::NotByPawns, ..Self::DEFAULT };
    /// `very-mild-zero-relay`: no unit captures with a borrowed power.
    pub const VERY_MILD: Self = Self { captures: Captures::None, ..Self::DEFAULT };
    /// `wild-zero-relay`: the default game, in which guards lend too.
    pub const WILD: Self = Self { guards_lend: true, ..Self::DEFAULT };
    /// `wild-mild-zero-relay`: the mild game, in which guards lend too.
    pub const WILD_MILD: Self = Self { guards_lend: true, ..Self::MILD };
    /// `wild-very-mild-zero-relay`: the very mild game, in which guards lend too.
    pub const WILD_VERY_MILD: Self = Self { guards_lend: true, ..Self::VERY_MILD };
    /// `relay`: guards lend, and there are no crowds.
    pub const RELAY: Self = Self { guards_lend: true, ..Self::DIFFERENT_ARMIES };
    /// `limited-relay`: Relay Chess, in which a Pawn may not use a loan to take a Pawn.
    pub const LIMITED_RELAY: Self = Self { captures: Captures::NotLonePawn, ..Self::RELAY };
    /// `all-go-together`: crowds, and no lending.
    pub const ALL_GO_TOGETHER: Self = Self { mates_lend: false, ..Self::PURE };
    /// `different-armies`: no crowds and no lending. With two `fide` armies it is orthodox chess.
    pub const DIFFERENT_ARMIES: Self = Self { crowds: false, ..Self::ALL_GO_TOGETHER };

    /// A builder that starts from the default rules.
    pub const fn builder() -> RulesBuilder {
        Self::DEFAULT.to_builder()
    }

    /// A builder that starts from these rules.
    pub const fn to_builder(self) -> RulesBuilder {
        RulesBuilder(self)
    }

    /// The same game, between these armies.
    #[must_use]
    #[inline(always)]
    pub const fn with_armies(self, white: Army, black: Army) -> Self {
        Self { armies: ByColor::new(white, black), ..self }
    }

    /// Whether units of one side may share a square (R1).
    #[inline(always)]
    pub const fn has_crowds(self) -> bool {
        self.crowds
    }

    /// Whether an officer lends its power to the units on its square (R3).
    #[inline(always)]
    pub const fn mates_lend(self) -> bool {
        self.mates_lend
    }

    /// Whether an officer lends its power to the units that it guards (R4).
    #[inline(always)]
    pub const fn guards_lend(self) -> bool {
        self.guards_lend
    }

    /// Which captures a borrowed power may make.
    #[inline(always)]
    pub const fn captures(self) -> Captures {
        self.captures
    }

    /// Whether White may not move from d1 to c2 at move 1 (R12).
    #[inline(always)]
    pub const fn is_balanced(self) -> bool {
        self.balanced
    }

    /// The army that a side starts with.
    #[inline(always)]
    pub const fn army(self, side: Color) -> Army {
        *self.armies.get(side)
    }

    /// The officers of either army, in the order of their letters. A Pawn promotes to any of them.
    #[inline]
    pub fn officers(self) -> &'static [Role] {
        self.roster().officers()
    }

    #[inline(always)]
    pub(crate) const fn roster(self) -> &'static Roster {
        Roster::of(self.armies)
    }

    #[inline(always)]
    pub(crate) fn has_orthodox_armies(self) -> bool {
        self.armies == Self::DEFAULT.armies
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Sets the switches of [`Rules`] one by one, in any order.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct RulesBuilder(Rules);

impl RulesBuilder {
    /// Sets whether units of one side may share a square.
    pub const fn with_crowds(self, crowds: bool) -> Self {
        Self(Rules { crowds, ..self.0 })
    }

    /// Sets whether square-mates lend. Without crowds it has no effect.
    pub const fn with_mates(self, mates_lend: bool) -> Self {
        Self(Rules { mates_lend, ..self.0 })
    }

    /// Sets whether guards lend.
    pub const fn with_guards(self, guards_lend: bool) -> Self {
        Self(Rules { guards_lend, ..self.0 })
    }

    /// Sets which captures a borrowed power may make. Without lending it has no effect.
    pub const fn with_captures(self, captures: Captures) -> Self {
        Self(Rules { captures, ..self.0 })
    }

    /// Sets whether White is barred from d1-c2 at move 1.
    pub const fn with_balance(self, balanced: bool) -> Self {
        Self(Rules { balanced, ..self.0 })
    }

    /// Sets one side's army.
    pub const fn with_army(self, side: Color, army: Army) -> Self {
        Self(match side {
            Color::White => self.0.with_armies(army, self.0.army(Color::Black)),
            Color::Black => self.0.with_armies(self.0.army(Color::White), army),
        })
    }

    /// The rules. Every combination is a game.
    pub const fn build(self) -> Rules {
        // A switch without effect gets one fixed value, so that one game is one value.
        let mates_lend = self.0.mates_lend && self.0.crowds;
        let lends = mates_lend || self.0.guards_lend;
        Rules {
            mates_lend,
            captures: if lends { self.0.captures } else { Captures::All },
            ..self.0
        }
    }
}
