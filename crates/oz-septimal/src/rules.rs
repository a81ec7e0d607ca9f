//! The rule set and its three options.

use core::fmt;
use core::str::FromStr;

use board_core::{RuleSet, RulesError, Term, VariantString};

/// The rules of a game: the default ones, with any of three options.
///
/// They display and parse as a variant string. The Road is part of a position, not of its rules.
///
/// ```
/// use oz_septimal::Rules;
///
/// let rules = Rules::DEFAULT.with_round_trips(false).with_contiguous_road(true);
/// assert_eq!(rules.to_string(), "oz-septimal+no-round-trip+contiguous-road");
/// assert_eq!("Wizard of Oz Septimal Chess + rest per player".parse(), Ok(Rules::REST_PER_PLAYER));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    no_round_trip: bool,
    rest_per_player: bool,
    contiguous_road: bool,
}

impl Rules {
    /// `oz-septimal`, with no option.
    pub const DEFAULT: Self =
        Self { no_round_trip: false, rest_per_player: false, contiguous_road: false };
    /// `oz-septimal+no-round-trip`: a unit may not end its move where it began (O7).
    pub const NO_ROUND_TRIP: Self = Self::DEFAULT.with_round_trips(false);
    /// `oz-septimal+rest-per-player`: a shift bars the shifter's next turn, not the reply (O11).
    pub const REST_PER_PLAYER: Self = Self::DEFAULT.with_rest_per_player(true);
    /// `oz-septimal+contiguous-road`: the Road's squares must stay joined (O12).
    pub const CONTIGUOUS_ROAD: Self = Self::DEFAULT.with_contiguous_road(true);

    /// Whether a unit on the Road may end its move where it began (O7).
    #[inline(always)]
    pub const fn has_round_trips(self) -> bool {
        !self.no_round_trip
    }

    /// Whether a shift bars the shifter's own next turn, and not the opponent's reply (O11).
    #[inline(always)]
    pub const fn rests_per_player(self) -> bool {
        self.rest_per_player
    }

    /// Whether the Road must be [contiguous](crate::Road::is_contiguous) (O12).
    #[inline(always)]
    pub const fn has_contiguous_road(self) -> bool {
        self.contiguous_road
    }

    /// Sets whether a unit on the Road may end its move where it began.
    #[must_use]
    pub const fn with_round_trips(self, allowed: bool) -> Self {
        Self { no_round_trip: !allowed, ..self }
    }

    /// Sets whether a shift bars the shifter's own next turn.
    #[must_use]
    pub const fn with_rest_per_player(self, rest_per_player: bool) -> Self {
        Self { rest_per_player, ..self }
    }

    /// Sets whether the Road must be contiguous.
    #[must_use]
    pub const fn with_contiguous_road(self, contiguous_road: bool) -> Self {
        Self { contiguous_road, ..self }
    }
}

const NAME: Term =
    Term::new("oz-septimal", "7×7, with a shifting Road that units leave by way of a Tornado")
        .with_aliases(&["wizard-of-oz-septimal", "wizard-of-oz", "oz", "septimal"]);
const NO_ROUND_TRIP: Term =
    Term::new("no-round-trip", "A unit on the Road may not end its move where it began");
const REST_PER_PLAYER: Term =
    Term::new("rest-per-player", "A shift bars the shifter's next turn, not the opponent's reply");
const CONTIGUOUS_ROAD: Term =
    Term::new("contiguous-road", "The Road's three squares must stay joined by King's steps");

impl RuleSet for Rules {
    const NAMES: &[Term] = &[NAME];
    const OPTIONS: &[Term] = &[NO_ROUND_TRIP, REST_PER_PLAYER, CONTIGUOUS_ROAD];
}

board_core::serde_as_text!(Rules);

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let given = VariantString::parse::<Self>(text)?;
        Ok(Self {
            no_round_trip: given.has(NO_ROUND_TRIP.name()),
            rest_per_player: given.has(REST_PER_PLAYER.name()),
            contiguous_road: given.has(CONTIGUOUS_ROAD.name()),
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAME.name())?;
        let chosen = [self.no_round_trip, self.rest_per_player, self.contiguous_road];
        let mut options = Self::OPTIONS.iter().zip(chosen).filter(|&(_, is_chosen)| is_chosen);
        options.try_for_each(|(option, _)| write!(f, "+{}", option.name()))
    }
}
