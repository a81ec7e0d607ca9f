//! The rule sets: one game, with switches and a choice of armies.

use core::fmt;

use board_core::Color;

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
    /// Every choice.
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
    /// The [`Field`]s, packed so that one comparison tells the generator which game it has.
    bits: u16,
}

/// The bits of [`Rules`] that hold one choice.
#[derive(Clone, Copy)]
struct Field(u16);

const WHITE: Field = Field(0b111);
const BLACK: Field = Field(0b111 << 3);
const CROWDS: Field = Field(1 << 6);
const MATES: Field = Field(1 << 7);
const GUARDS: Field = Field(1 << 8);
const BALANCE: Field = Field(1 << 9);
const CAPTURES: Field = Field(0b111 << 10);
const WILDER: Field = Field(1 << 13);
const MILDEW: Field = Field(1 << 14);

impl Field {
    #[inline(always)]
    const fn army(side: Color) -> Self {
        match side {
            Color::White => WHITE,
            Color::Black => BLACK,
        }
    }
}

impl Rules {
    /// `zero-relay`: square-mates lend, and a Pawn may not use a loan to take a lone Pawn.
    pub const DEFAULT: Self = Self::PURE.limited(Captures::NotLonePawn);
    /// `pure-zero-relay`: no limit on captures.
    pub const PURE: Self = Self::ALL_GO_TOGETHER.on(MATES);
    /// `balanced-zero-relay`: the pure game, in which White may not open with d1-c2.
    pub const BALANCED: Self = Self::PURE.on(BALANCE);
    /// `chancellor-zero-relay`: the pure game, with Chancellors for Queens.
    pub const CHANCELLOR: Self = Self::PURE.with_armies(Army::Chancellor, Army::Chancellor);
    /// `unmoved-zero-relay`: a lone Pawn is safe from a borrowing Pawn only until it moves.
    pub const UNMOVED: Self = Self::PURE.limited(Captures::NotUnmovedPawn);
    /// `mild-zero-relay`: Pawns never capture with a borrowed power.
    pub const MILD: Self = Self::PURE.limited(Captures::NotByPawns);
    /// `very-mild-zero-relay`: no unit captures with a borrowed power.
    pub const VERY_MILD: Self = Self::PURE.limited(Captures::None);
    /// `wild-zero-relay`: the default game, in which guards lend too.
    pub const WILD: Self = Self::DEFAULT.on(GUARDS);
    /// `wild-mild-zero-relay`: the mild game, in which guards lend too.
    pub const WILD_MILD: Self = Self::MILD.on(GUARDS);
    /// `wild-very-mild-zero-relay`: the very mild game, in which guards lend too.
    pub const WILD_VERY_MILD: Self = Self::VERY_MILD.on(GUARDS);
    /// `wilder-mildewed-zero-relay`: the wild game with R15 and R16, by Peter Aronson.
    pub const WILDER_MILDEWED: Self = Self::WILD.on(WILDER).on(MILDEW);
    /// `relay`: guards lend, and there are no crowds.
    pub const RELAY: Self = Self::CHESS.on(GUARDS);
    /// `limited-relay`: Relay Chess, in which a Pawn may not use a loan to take a Pawn.
    pub const LIMITED_RELAY: Self = Self::RELAY.limited(Captures::NotLonePawn);
    /// `all-go-together`: crowds, and no lending.
    pub const ALL_GO_TOGETHER: Self = Self::CHESS.on(CROWDS);
    /// `chess`: orthodox chess, with no crowds and no lending.
    pub const CHESS: Self = Self { bits: 0 };
    /// `different-armies`: the name of [`CHESS`](Self::CHESS) once it is given [other armies](Self::with_armies).
    pub const DIFFERENT_ARMIES: Self = Self::CHESS;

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
        self.with(WHITE, white as u16).with(BLACK, black as u16)
    }

    /// Whether units of one side may share a square (R1).
    #[inline(always)]
    pub const fn has_crowds(self) -> bool {
        self.get(CROWDS) != 0
    }

    /// Whether an officer lends its power to the units on its square (R3).
    #[inline(always)]
    pub const fn mates_lend(self) -> bool {
        self.get(MATES) != 0
    }

    /// Whether an officer lends its power to the units that it guards (R4).
    #[inline(always)]
    pub const fn guards_lend(self) -> bool {
        self.get(GUARDS) != 0
    }

    /// Which captures a borrowed power may make.
    #[inline(always)]
    pub const fn captures(self) -> Captures {
        match self.get(CAPTURES) {
            0 => Captures::All,
            1 => Captures::NotLonePawn,
            2 => Captures::NotUnmovedPawn,
            3 => Captures::NotByPawns,
            _ => Captures::None,
        }
    }

    /// Whether White may not move from d1 to c2 at move 1 (R12).
    #[inline(always)]
    pub const fn is_balanced(self) -> bool {
        self.get(BALANCE) != 0
    }

    /// Whether a King lends its step, and a borrowed power may take a Pawn to its last rank (R15).
    #[inline(always)]
    pub const fn is_wilder(self) -> bool {
        self.get(WILDER) != 0
    }

    /// Whether a square that stays a crowd gets a chip, from which nothing is lent (R16).
    #[inline(always)]
    pub const fn has_mildew(self) -> bool {
        self.get(MILDEW) != 0
    }

    /// The army that a side starts with.
    #[inline(always)]
    pub const fn army(self, side: Color) -> Army {
        Army::ALL[self.get(Field::army(side))]
    }

    /// The officers of either army, in the order of their letters. A Pawn promotes to any of them.
    #[inline]
    pub fn officers(self) -> &'static [Role] {
        self.roster().officers()
    }

    /// Whether any power is ever lent.
    pub(crate) const fn lends(self) -> bool {
        self.mates_lend() || self.guards_lend()
    }

    #[inline(always)]
    pub(crate) const fn roster(self) -> &'static Roster {
        Roster::of(self.get(WHITE), self.get(BLACK))
    }

    #[inline(always)]
    pub(crate) fn has_orthodox_armies(self) -> bool {
        self == self.with_armies(Army::Fide, Army::Fide)
    }

    /// The same rules between orthodox armies, with neither R15 nor R16.
    #[inline(always)]
    pub(crate) const fn simplified(self) -> Self {
        self.with_armies(Army::Fide, Army::Fide).with(WILDER, 0).with(MILDEW, 0)
    }

    #[inline(always)]
    const fn get(self, Field(mask): Field) -> usize {
        ((self.bits & mask) >> mask.trailing_zeros()) as usize
    }

    #[inline(always)]
    const fn with(self, Field(mask): Field, value: u16) -> Self {
        Self { bits: self.bits & !mask | value << mask.trailing_zeros() }
    }

    const fn on(self, switch: Field) -> Self {
        self.with(switch, 1)
    }

    const fn limited(self, captures: Captures) -> Self {
        self.with(CAPTURES, captures as u16)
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
        Self(self.0.with(CROWDS, crowds as u16))
    }

    /// Sets whether square-mates lend. Without crowds it has no effect.
    pub const fn with_mates(self, mates_lend: bool) -> Self {
        Self(self.0.with(MATES, mates_lend as u16))
    }

    /// Sets whether guards lend.
    pub const fn with_guards(self, guards_lend: bool) -> Self {
        Self(self.0.with(GUARDS, guards_lend as u16))
    }

    /// Sets which captures a borrowed power may make. Without lending it has no effect.
    pub const fn with_captures(self, captures: Captures) -> Self {
        Self(self.0.limited(captures))
    }

    /// Sets whether White is barred from d1-c2 at move 1.
    pub const fn with_balance(self, balanced: bool) -> Self {
        Self(self.0.with(BALANCE, balanced as u16))
    }

    /// Sets whether a King lends, and a loan may promote a Pawn. Without lending it has no effect.
    pub const fn with_wilder(self, is_wilder: bool) -> Self {
        Self(self.0.with(WILDER, is_wilder as u16))
    }

    /// Sets whether a square that stays a crowd gets a chip.
    pub const fn with_mildew(self, has_mildew: bool) -> Self {
        Self(self.0.with(MILDEW, has_mildew as u16))
    }

    /// Sets one side's army.
    pub const fn with_army(self, side: Color, army: Army) -> Self {
        Self(self.0.with(Field::army(side), army as u16))
    }

    /// The rules. Every combination is a game.
    pub const fn build(self) -> Rules {
        // A switch without effect gets one fixed value, so that one game is one value.
        let rules = if self.0.has_crowds() { self.0 } else { self.0.with(MATES, 0) };
        if rules.lends() { rules } else { rules.limited(Captures::All).with(WILDER, 0) }
    }
}
