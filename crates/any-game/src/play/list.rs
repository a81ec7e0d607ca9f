//! The list of games. To add one, name it at the end of this file and in [`Family::all`](super::Family::all),
//! and present it in `games/`.

use std::any::Any;

use board_core::Variant;

use super::erased::{DynPosition, PositionOf, RulesOf};
use super::{AnyPosition, AnyRules};
use crate::games::Presented;

/// A game in the list.
pub(super) trait Listed: Presented + Into<AnyPosition> {
    fn any_rules(rules: Self::Rules) -> AnyRules;
}

/// Declares all that depends on the list. Its first token is a `$`, by which the inner macro names
/// its own parameters.
macro_rules! list_games {
    ($d:tt $($arm:ident: $($position:ident)::+ $(<$($size:ident)::+>)?,)+) => {
        list_games! { @types $d $($arm: $crate$(::$position)+ $(<$crate$(::$size)+>)?,)+ }
    };
    (@types $d:tt $($arm:ident: $position:ty,)+) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[allow(clippy::large_enum_variant, reason = "a box would cost an allocation at every move")]
        pub(super) enum Position {
            $($arm(PositionOf<$position>)),+
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(super) enum Rules {
            $($arm(RulesOf<$position>)),+
        }

        impl AnyPosition {
            #[inline]
            pub(super) fn erased(&self) -> &dyn DynPosition {
                match &self.0 { $(Position::$arm(position) => position),+ }
            }
        }

        impl AnyRules {
            /// Each arm compares two types that the compiler knows, so only the `match` is left.
            #[inline]
            pub(super) fn downcast_ref<V: Variant>(&self) -> Option<&V::Rules> {
                let rules: &RulesOf<V> = match &self.0 {
                    $(Rules::$arm(rules) => <dyn Any>::downcast_ref(rules)?),+
                };
                Some(&rules.0)
            }
        }

        $(
            impl Listed for $position {
                fn any_rules(rules: Self::Rules) -> AnyRules {
                    AnyRules(Rules::$arm(RulesOf(rules)))
                }
            }

            impl From<$position> for AnyPosition {
                #[inline]
                fn from(position: $position) -> Self {
                    Self(Position::$arm(PositionOf(position)))
                }
            }
        )+

        /// Runs generic code for the game that some [`AnyRules`] are of.
        ///
        /// In `with_game!(any, V, rules => expression)`, `V` is that game's position type, and
        /// `rules` are the rules as it has them. The expression is compiled once for each game.
        ///
        /// ```
        /// use any_game::board_core::Variant;
        ///
        /// fn first_moves<V: Variant>(rules: V::Rules) -> usize {
        ///     V::start(rules).count_moves()
        /// }
        ///
        /// let any = "oz-septimal".parse()?;
        /// assert_eq!(any_game::with_game!(any, V, rules => first_moves::<V>(rules)), 28);
        /// # Ok::<(), any_game::RulesError>(())
        /// ```
        #[macro_export]
        macro_rules! with_game {
            ($d any:expr, $d type:ident, $d rules:pat => $d body:expr) => {{
                let any: &$crate::AnyRules = &$d any;
                $(if let Some($d rules) = any.downcast::<$position>() {
                    type $d type = $position;
                    $d body
                } else)+ {
                    unreachable!("every game is listed")
                }
            }};
        }
    };
}

// Each path starts at a crate that this one re-exports.
list_games! { $
    Progressive: progressive::Position,
    Relay: relay::Position,
    Oz: oz_septimal::Position,
    Ordinary: progressive::ordinary::Position,
    Small: fairy::Position<fairy::Small>,
    Large: fairy::Position<fairy::Large>,
}
