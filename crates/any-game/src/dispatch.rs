//! From the list of games to an enum of them, and the macros that look inside it.

/// Declares all that depends on the list of games. Its first token is a `$`, by which the inner
/// macros name their own parameters.
macro_rules! list_games {
    ($d:tt $($arm:ident: $($position:ident)::+,)+) => {
        /// A value of one of the games.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum OneOf<$($arm),+> {
            $($arm($arm)),+
        }

        impl<$($arm: std::fmt::Debug),+> std::fmt::Debug for OneOf<$($arm),+> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self { $(Self::$arm(value) => value.fmt(f)),+ }
            }
        }

        impl<$($arm: 'static),+> OneOf<$($arm),+> {
            /// The value, if it is of this type.
            pub(crate) fn downcast<T: 'static>(&self) -> Option<&T> {
                match self { $(Self::$arm(value) => <dyn std::any::Any>::downcast_ref(value)),+ }
            }
        }

        /// `one_of!(Game)` is the type of a `Game<V>` for any listed `V`.
        macro_rules! one_of {
            ($d generic:ident) => { $crate::games::OneOf<$($d generic<$crate$(::$position)+>),+> };
        }

        /// Evaluates an expression for the value inside: `with!(any, game => game.outcome())`.
        /// With `with!(any, V, rules => …)`, it can name the position type as well.
        macro_rules! with {
            ($d any:expr, $d type:ident, $d value:pat => $d body:expr) => {
                match $d any {
                    $($crate::games::OneOf::$arm($d value) => {
                        type $d type = $crate$(::$position)+;
                        $d body
                    })+
                }
            };
            ($d any:expr, $d value:pat => $d body:expr) => {
                match $d any { $($crate::games::OneOf::$arm($d value) => $d body),+ }
            };
        }

        /// As `with!`, and wraps the result as a value of the same game.
        macro_rules! map {
            ($d any:expr, $d value:pat => $d body:expr) => {
                match $d any {
                    $($crate::games::OneOf::$arm($d value) => $crate::games::OneOf::$arm($d body)),+
                }
            };
        }

        /// Runs generic code for the game that some [`AnyRules`](crate::AnyRules) are of.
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
                let any: $crate::AnyRules = $d any;
                $(if let Some($d rules) = any.downcast::<$crate$(::$position)+>() {
                    type $d type = $crate$(::$position)+;
                    $d body
                } else)+ {
                    unreachable!("every game is listed")
                }
            }};
        }

        /// Each game's default rules.
        pub(crate) fn defaults() -> impl Iterator<Item = $crate::AnyRules> + Clone {
            [$($crate::AnyRules(OneOf::$arm(Default::default()))),+].into_iter()
        }

        $(
            impl Listed for $crate$(::$position)+ {
                fn any_rules(rules: Self::Rules) -> $crate::AnyRules {
                    $crate::AnyRules(OneOf::$arm(rules))
                }
            }

            impl From<$crate$(::$position)+> for $crate::AnyPosition {
                fn from(position: $crate$(::$position)+) -> Self {
                    Self(OneOf::$arm(position))
                }
            }

            impl From<board_core::Legal<'_, $crate$(::$position)+>> for $crate::AnyMove {
                fn from(mv: board_core::Legal<'_, $crate$(::$position)+>) -> Self {
                    Self(OneOf::$arm(mv.into()))
                }
            }

            impl From<board_core::Game<$crate$(::$position)+>> for $crate::AnyGame {
                fn from(game: board_core::Game<$crate$(::$position)+>) -> Self {
                    Self(OneOf::$arm(game))
                }
            }

            impl From<board_core::MoveError<$crate$(::$position)+>> for $crate::AnyMoveError {
                fn from(error: board_core::MoveError<$crate$(::$position)+>) -> Self {
                    Self(OneOf::$arm(error))
                }
            }

            impl From<game_record::Record<$crate$(::$position)+>> for $crate::AnyRecord {
                fn from(record: game_record::Record<$crate$(::$position)+>) -> Self {
                    Self(OneOf::$arm(record))
                }
            }
        )+
    };
}
