//! Macros that declare the plain parts of a game of your own.

/// Declares an enum of kinds with their letters, and implements [`UnitKind`](crate::UnitKind) for it.
/// It must have a `King` and a `Pawn`.
///
/// ```
/// use board_core::UnitKind;
///
/// board_core::unit_kinds!(enum Role { Pawn = 'P', Amazon = 'A', King = 'K' });
/// assert_eq!(Role::from_letter('A').map(|role| role.to_string()), Some("Amazon".into()));
/// ```
#[macro_export]
macro_rules! unit_kinds {
    ($visibility:vis enum $name:ident { $($kind:ident = $letter:literal),+ $(,)? }) => {
        /// A kind of unit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $(#[doc = concat!("`", $letter, "`")] $kind),+
        }

        impl $crate::UnitKind for $name {
            const ALL: &'static [Self] = &[$(Self::$kind),+];
            const KING: Self = Self::King;
            const PAWN: Self = Self::Pawn;

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }

            fn letter(self) -> char {
                match self { $(Self::$kind => $letter),+ }
            }

            #[inline(always)]
            fn from_index(index: usize) -> ::core::option::Option<Self> {
                $(if index == Self::$kind as usize {
                    return ::core::option::Option::Some(Self::$kind);
                })+
                ::core::option::Option::None
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(match self { $(Self::$kind => stringify!($kind)),+ })
            }
        }
    };
}

/// Declares the [`RuleSet`](crate::RuleSet) of a game that has one name and no options.
///
/// ```
/// board_core::one_rule_set!(struct Rules("minichess", "Chess on 5×5"));
/// assert_eq!("Minichess".parse(), Ok(Rules));
/// ```
#[macro_export]
macro_rules! one_rule_set {
    ($visibility:vis struct $rules:ident($name:literal, $summary:literal $(,)?)) => {
        #[doc = $summary]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $visibility struct $rules;

        impl $crate::RuleSet for $rules {
            const NAMES: &'static [$crate::Term] = &[$crate::Term::new($name, $summary)];
            const OPTIONS: &'static [$crate::Term] = &[];
        }

        impl ::core::str::FromStr for $rules {
            type Err = $crate::RulesError;

            fn from_str(text: &str) -> ::core::result::Result<Self, Self::Err> {
                $crate::VariantString::parse::<Self>(text).map(|_| Self)
            }
        }

        impl ::core::fmt::Display for $rules {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str($name)
            }
        }
    };
}
