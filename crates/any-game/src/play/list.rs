//! The list of games. To add one, name it at the end of this file and in [`Family::all`](super::Family::all),
//! and present it in `games/`.

use std::any::Any;
use std::borrow::Borrow;
use std::sync::Arc;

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
    ($d:tt $($arm:ident($holder:ident): $($position:ident)::+ $(<$($size:ident)::+>)?,)+) => {
        list_games! { @types $d $($arm($holder): $crate$(::$position)+ $(<$crate$(::$size)+>)?,)+ }
    };
    (@types $d:tt $($arm:ident($holder:ident): $position:ty,)+) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(super) enum Position {
            $($arm($holder<PositionOf<$position>>)),+
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(super) enum Rules {
            $($arm(RulesOf<$position>)),+
        }

        impl AnyPosition {
            #[inline]
            pub(super) fn erased(&self) -> &dyn DynPosition {
                match &self.0 { $(Position::$arm(held) => Borrow::<PositionOf<$position>>::borrow(held)),+ }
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
                    Self(Position::$arm(PositionOf(position).into()))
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

type Inline<T> = T;

// Each path starts at a crate that this one re-exports. A defined game's position is several times
// as large as the others, so it is shared, or every position would be as large.
list_games! { $
    Progressive(Inline): progressive::Position,
    Relay(Inline): relay::Position,
    Oz(Inline): oz_septimal::Position,
    Ordinary(Inline): progressive::ordinary::Position,
    Small(Arc): fairy::Position<fairy::Small>,
    Large(Arc): fairy::Position<fairy::Large>,
}
