//! The three games. The choice among them is made here, once; everything else is generic.

use std::fmt;
use std::str::FromStr;

use board_core::{Bitboard, Color, Legal, Move, RuleSet, RulesError, Term, UnitKind, Variant};
use engine::{Engine, Limits, Problem, Searchable, Verdict};

/// The rules of any of the games, as a variant string names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnyRules {
    Progressive(progressive::Rules),
    Relay(relay::Rules),
    Oz(oz_septimal::Rules),
}

/// Runs generic code for the game of an [`AnyRules`]: `with_game!(any, V, rules => f::<V>(rules))`.
macro_rules! with_game {
    ($any:expr, $position:ident, $rules:pat => $body:expr) => {
        match $any {
            $crate::games::AnyRules::Progressive($rules) => {
                #[allow(dead_code)]
                type $position = progressive::Position;
                $body
            }
            $crate::games::AnyRules::Relay($rules) => {
                #[allow(dead_code)]
                type $position = relay::Position;
                $body
            }
            $crate::games::AnyRules::Oz($rules) => {
                #[allow(dead_code)]
                type $position = oz_septimal::Position;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl AnyRules {
    /// Each game's default rules.
    pub(crate) const GAMES: [Self; 3] = [
        Self::Progressive(progressive::Rules::DEFAULT),
        Self::Relay(relay::Rules::DEFAULT),
        Self::Oz(oz_septimal::Rules::DEFAULT),
    ];

    /// The names of this game's rule sets.
    pub(crate) fn names(self) -> &'static [Term] {
        with_game!(self, V, _ => <V as Variant>::Rules::NAMES)
    }

    /// This game's options.
    pub(crate) fn options(self) -> &'static [Term] {
        with_game!(self, V, _ => <V as Variant>::Rules::OPTIONS)
    }
}

impl FromStr for AnyRules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let readings = Self::GAMES.map(|game| with_game!(game, V, _ => text.parse().map(V::any)));
        let knows_name = |reading: &_| !matches!(reading, Err(RulesError::UnknownName { .. }));
        readings.into_iter().find(knows_name).unwrap_or_else(|| {
            let name = text.split('+').next().unwrap_or(text);
            Err(RulesError::unknown_name(name, Self::GAMES.into_iter().flat_map(Self::names)))
        })
    }
}

impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_game!(*self, V, rules => rules.fmt(f))
    }
}

/// The solver's verdict, in a form that generic code can hold.
pub(crate) enum SeriesMate<V> {
    /// A shortest mate.
    Found(Vec<Move<V>>),
    None,
    /// It was stopped, when it knew that there is none within so many plies.
    Unknown {
        none_within: u32,
    },
}

/// What the binary needs to know of a game beyond its rules.
pub(crate) trait Playable: Searchable {
    /// The game's title.
    const TITLE: &str;

    /// These rules, among those of every game.
    fn any(rules: Self::Rules) -> AnyRules;

    /// The squares of the Road, in the game that has one.
    fn road_squares(&self) -> Bitboard<Self::Size> {
        Bitboard::EMPTY
    }

    /// The Tornadoes by way of which a move can be made, in the game that has them.
    fn tornadoes(_mv: Legal<'_, Self>) -> Bitboard<Self::Size> {
        Bitboard::EMPTY
    }

    /// The start with a Road given as text.
    fn start_with_road(rules: Self::Rules, _road: &str) -> anyhow::Result<Self> {
        anyhow::bail!("{rules} has no Road; --road is for oz-septimal")
    }

    /// Whether the player can mate in what is left of the series, in the game that has them.
    fn series_mate(&self, _limits: &Limits) -> Option<SeriesMate<Self>> {
        None
    }

    /// Lines that explain what a drawing of this position shows.
    fn legend(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Playable for progressive::Position {
    const TITLE: &str = "Progressive Orthodox Chess";

    fn any(rules: Self::Rules) -> AnyRules {
        AnyRules::Progressive(rules)
    }

    fn series_mate(&self, limits: &Limits) -> Option<SeriesMate<Self>> {
        let solution = Engine::new().solve(&Problem::series(self), limits);
        Some(match solution.verdict() {
            Verdict::Mate(line) => SeriesMate::Found(line.clone()),
            Verdict::None => SeriesMate::None,
            Verdict::Unknown => SeriesMate::Unknown { none_within: solution.none_within() },
        })
    }
}

impl Playable for relay::Position {
    const TITLE: &str = "Zero Relay Chess and its family";

    fn any(rules: Self::Rules) -> AnyRules {
        AnyRules::Relay(rules)
    }

    fn legend(&self) -> Vec<String> {
        let crowds = self.crowds().into_iter().map(|square| {
            let units: Vec<_> =
                self.pieces_at(square).map(|unit| unit.role().to_string()).collect();
            format!("{square} is a crowd: {}.", units.join(", "))
        });
        let is_fairy = |role: &&relay::Role| board_core::Role::from_letter(role.letter()).is_none();
        let officers = self.rules().officers().iter().filter(is_fairy);
        let key =
            officers.map(|role| format!("{} is the {role}. {}", role.letter(), role.description()));
        crowds.chain(key).collect()
    }
}

impl Playable for oz_septimal::Position {
    const TITLE: &str = "Wizard of Oz Septimal Chess";

    fn any(rules: Self::Rules) -> AnyRules {
        AnyRules::Oz(rules)
    }

    fn road_squares(&self) -> oz_septimal::Bitboard {
        self.road().squares()
    }

    fn tornadoes(mv: oz_septimal::Legal<'_>) -> oz_septimal::Bitboard {
        mv.position().tornadoes_for(mv).unwrap_or_default()
    }

    fn start_with_road(rules: Self::Rules, road: &str) -> anyhow::Result<Self> {
        Ok(Self::start_with_road(rules, road.parse()?)?)
    }

    fn legend(&self) -> Vec<String> {
        let barred = Color::ALL.into_iter().filter(|&side| self.is_barred(side));
        let rests = barred.map(|side| format!("{side} may not shift the Road on its next turn."));
        [format!("[ ] is the Road: {}.", self.road())].into_iter().chain(rests).collect()
    }
}
