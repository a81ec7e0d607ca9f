//! The names of the rule sets, and the switches that follow them.

use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

use board_core::{Color, RuleSet, RulesError, Term, VariantString};

use crate::{Army, Captures, Rules};

/// Declares the named sets from one row for each.
macro_rules! named {
    ($($rules:ident $name:literal $(or $alias:literal)* $summary:literal;)*) => {
        impl Rules {
            /// The rule sets that have a name, the default first.
            pub const NAMED: &[Self] = &[$(Self::$rules),*];
        }

        const NAMES: &[Term] = &[$(Term::new($name, $summary).with_aliases(&[$($alias),*]),)* DIFFERENT_ARMIES];
    };
}

named! {
    DEFAULT "zero-relay"
        "Units share squares and borrow the powers there; a borrowing Pawn spares a lone Pawn";
    PURE "pure-zero-relay" "Zero Relay with no limit on captures";
    BALANCED "balanced-zero-relay" "Pure Zero Relay, but White may not open with d1-c2";
    CHANCELLOR "chancellor-zero-relay" "Pure Zero Relay with Chancellors for Queens";
    UNMOVED "unmoved-zero-relay" "Zero Relay, but a lone Pawn is spared only until it moves";
    MILD "mild-zero-relay" "Zero Relay, but Pawns never capture with a borrowed power";
    VERY_MILD "very-mild-zero-relay" "Zero Relay, but no unit captures with a borrowed power";
    WILD "wild-zero-relay" "Zero Relay in which guards lend too";
    WILD_MILD "wild-mild-zero-relay" "Mild Zero Relay in which guards lend too";
    WILD_VERY_MILD "wild-very-mild-zero-relay" "Very Mild Zero Relay in which guards lend too";
    WILDER_MILDEWED "wilder-mildewed-zero-relay" or "wilder-mildewed"
        "Wild Zero Relay in which Kings lend, loans promote, and a lasting crowd stops lending";
    RELAY "relay" "Units borrow the powers of their guards; no crowds";
    LIMITED_RELAY "limited-relay" "Relay, but a Pawn may not take a Pawn with a borrowed power";
    ALL_GO_TOGETHER "all-go-together" "Units share squares, and borrow nothing";
    CHESS "chess" or "standard" "Orthodox chess";
}

/// It is written in place of `chess` when an army is not FIDE's.
const DIFFERENT_ARMIES: Term =
    Term::new("different-armies", "Orthodox rules, between any two armies")
        .with_aliases(&["chess-with-different-armies"]);

const YES_OR_NO: &[&str] = &["yes", "no"];

const CROWDS: Term =
    Term::new("crowds", "Whether units of one side may share a square").with_values(YES_OR_NO);
const MATES: Term = Term::new("mates", "Whether an officer lends to the units on its square")
    .with_values(YES_OR_NO);
const GUARDS: Term =
    Term::new("guards", "Whether an officer lends to the units it guards").with_values(YES_OR_NO);
const CAPTURES: Term =
    Term::new("captures", "Which captures a borrowed power may make").with_values(Captures::NAMES);
const BALANCED: Term = Term::new("balanced", "White may not move from d1 to c2 at move 1");
const WILDER: Term =
    Term::new("wilder", "A King lends its step, and a borrowed power may promote a Pawn");
const MILDEW: Term = Term::new(
    "mildew",
    "A square that stays a crowd for three turns lends no more until it is empty",
);
const WHITE: Term = Term::new("white", "White's army").with_values(Army::NAMES);
const BLACK: Term = Term::new("black", "Black's army").with_values(Army::NAMES);

impl RuleSet for Rules {
    const NAMES: &[Term] = NAMES;
    const OPTIONS: &[Term] =
        &[CROWDS, MATES, GUARDS, CAPTURES, BALANCED, WILDER, MILDEW, WHITE, BLACK];

    fn has_crowds(&self) -> bool {
        Self::has_crowds(*self)
    }

    fn stable_id(&self) -> String {
        if *self == Self::CHESS { DIFFERENT_ARMIES.name().into() } else { self.to_string() }
    }
}

board_core::serde_as_text!(Rules);

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        /// The choice whose word the option was given, if it was given.
        fn chosen<T: Copy>(string: &VariantString, option: Term, choices: &[T]) -> Option<T> {
            let given = string.value(option.name())?;
            Some(choices[option.values().iter().position(|&value| value == given)?])
        }

        let string = VariantString::parse::<Self>(text)?;
        let index = NAMES.iter().position(|term| term.name() == string.name());
        let named =
            *index.and_then(|index| Self::NAMED.get(index)).unwrap_or(&Self::DIFFERENT_ARMIES);
        let switch = |option, default| chosen(&string, option, &[true, false]).unwrap_or(default);
        let army = |option, side| chosen(&string, option, Army::ALL).unwrap_or(named.army(side));
        Ok(Self::builder()
            .with_crowds(switch(CROWDS, named.has_crowds()))
            .with_mates(switch(MATES, named.mates_lend()))
            .with_guards(switch(GUARDS, named.guards_lend()))
            .with_captures(chosen(&string, CAPTURES, Captures::ALL).unwrap_or(named.captures()))
            .with_balance(string.has(BALANCED.name()) || named.is_balanced())
            .with_wilder(string.has(WILDER.name()) || named.is_wilder())
            .with_mildew(string.has(MILDEW.name()) || named.has_mildew())
            .with_army(Color::White, army(WHITE, Color::White))
            .with_army(Color::Black, army(BLACK, Color::Black))
            .build())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name_of = |rules| Self::NAMED.iter().position(|&named| named == rules);
        if let Some(index) = name_of(*self) {
            return f.write_str(NAMES[index].name());
        }
        let game = self.with_armies(Army::Fide, Army::Fide);
        match name_of(game) {
            _ if game == Self::CHESS => f.write_str(DIFFERENT_ARMIES.name())?,
            Some(index) => f.write_str(NAMES[index].name())?,
            None => self.write_switches(f)?,
        }
        for (option, side) in [(WHITE, Color::White), (BLACK, Color::Black)] {
            if self.army(side) != Army::Fide {
                write!(f, "+{}={}", option.name(), self.army(side))?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Rules {
    /// Writes the default's name, and each switch that differs from it and has an effect.
    fn write_switches(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[0].name())?;
        if !self.has_crowds() {
            write!(f, "+{}=no", CROWDS.name())?;
        } else if !self.mates_lend() {
            write!(f, "+{}=no", MATES.name())?;
        }
        if self.guards_lend() {
            write!(f, "+{}=yes", GUARDS.name())?;
        }
        if self.lends() && self.captures() != Self::DEFAULT.captures() {
            write!(f, "+{}={}", CAPTURES.name(), self.captures())?;
        }
        let flags = [
            (BALANCED, self.is_balanced()),
            (WILDER, self.is_wilder()),
            (MILDEW, self.has_mildew()),
        ];
        let mut raised = flags.into_iter().filter(|&(_, is_raised)| is_raised);
        raised.try_for_each(|(flag, _)| write!(f, "+{}", flag.name()))
    }
}
