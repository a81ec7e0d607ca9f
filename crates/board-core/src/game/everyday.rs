//! The methods that every game's `Position` has without importing a trait.

/// Gives a position type the everyday [`Variant`](crate::Variant) methods as inherent ones, and
/// `Default`, `Display`, `Debug` and `FromStr` by way of FEN. With this crate's `serde` feature, it
/// also gets `Serialize` and `Deserialize`.
///
/// So the same few lines work in every game's crate, with no trait in scope. A position
/// type with a parameter is given as `impl<G: Bound> for Position<G>`.
#[macro_export]
macro_rules! everyday_api {
    (
        $(impl<$generic:ident: $bound:path>)? for $position:ty
        { size: $size:ty, role: $role:ty, rules: $rules:ty $(,)? }
    ) => {
        impl$(<$generic: $bound>)? $position {
            /// The position before the first move.
            pub fn start(rules: $rules) -> Self {
                $crate::Variant::start(rules)
            }

            /// Reads and validates a FEN.
            ///
            /// # Errors
            ///
            /// If the text is not a FEN, or not a position under these rules.
            pub fn from_fen(rules: $rules, fen: &str) -> Result<Self, $crate::PositionError<Self>> {
                $crate::Variant::from_fen(rules, fen)
            }

            /// The position as FEN.
            pub fn fen(&self) -> $crate::__private::String {
                $crate::Variant::fen(self)
            }

            /// The position as data that can be edited and built again.
            pub fn setup(&self) -> $crate::Setup<Self> {
                $crate::Variant::setup(self)
            }

            /// The rules that the position is played by.
            #[inline(always)]
            pub fn rules(&self) -> $rules {
                $crate::Variant::rules(self)
            }

            /// The colour that moves next.
            #[inline(always)]
            pub fn side(&self) -> $crate::Color {
                $crate::Variant::side(self)
            }

            /// The player who chooses the next move.
            #[inline(always)]
            pub fn player(&self) -> $crate::Color {
                $crate::Variant::player(self)
            }

            /// The fifty-move clock and the move number.
            #[inline(always)]
            pub fn counters(&self) -> $crate::Counters {
                $crate::Variant::counters(self)
            }

            /// The units on a square, in the order in which FEN writes them.
            #[inline]
            pub fn pieces_at(
                &self,
                square: $crate::Square<$size>,
            ) -> impl Iterator<Item = $crate::Piece<$role>> {
                $crate::Variant::pieces_at(self, square)
            }

            /// Every unit and its square.
            pub fn pieces(
                &self,
            ) -> impl Iterator<Item = ($crate::Square<$size>, $crate::Piece<$role>)> {
                $crate::Variant::pieces(self)
            }

            /// The squares that hold such a unit.
            #[inline(always)]
            pub fn squares_of(&self, piece: $crate::Piece<$role>) -> $crate::Bitboard<$size> {
                $crate::Variant::squares_of(self, piece)
            }

            /// The squares that hold a unit of this colour.
            #[inline(always)]
            pub fn occupied_by(&self, color: $crate::Color) -> $crate::Bitboard<$size> {
                $crate::Variant::occupied_by(self, color)
            }

            /// The squares that hold a unit.
            #[inline(always)]
            pub fn occupied(&self) -> $crate::Bitboard<$size> {
                $crate::Variant::occupied(self)
            }

            /// Whether the side to move is in check.
            #[inline]
            pub fn is_check(&self) -> bool {
                $crate::Variant::is_check(self)
            }

            /// How the position alone ends the game, if it does.
            pub fn outcome(&self) -> Option<$crate::Outcome> {
                $crate::Variant::outcome(self)
            }

            /// The legal moves.
            #[inline(always)]
            pub fn legal_moves(&self) -> $crate::LegalMoves<'_, Self> {
                $crate::Variant::legal_moves(self)
            }

            /// The number of legal moves, without listing them.
            #[inline(always)]
            pub fn count_moves(&self) -> usize {
                $crate::Variant::count_moves(self)
            }

            /// Whether there is a legal move.
            #[inline(always)]
            pub fn has_moves(&self) -> bool {
                $crate::Variant::has_moves(self)
            }

            /// The number of sequences of exactly `depth` legal moves.
            pub fn perft(&self, depth: u8) -> u64 {
                $crate::perft(self, depth)
            }

            /// Reads a move as people write it: SAN, coordinates or a long form.
            ///
            /// # Errors
            ///
            /// If the text is not a move, or does not name exactly one legal move.
            pub fn parse_move(
                &self,
                text: &str,
            ) -> Result<$crate::Legal<'_, Self>, $crate::MoveError<Self>> {
                $crate::Variant::parse_move(self, text)
            }

            /// The position after a move, which is checked.
            ///
            /// # Errors
            ///
            /// If the move is not legal here.
            pub fn play(
                &self,
                mv: impl Into<$crate::Move<Self>>,
            ) -> Result<Self, $crate::MoveError<Self>> {
                $crate::Variant::legal(self, mv).map($crate::Legal::play)
            }

            /// A move in SAN.
            ///
            /// # Errors
            ///
            /// If the move is not legal here.
            pub fn san(
                &self,
                mv: impl Into<$crate::Move<Self>>,
            ) -> Result<$crate::__private::String, $crate::MoveError<Self>> {
                $crate::Variant::legal(self, mv).map($crate::Legal::san)
            }

            /// A move in coordinates.
            ///
            /// # Errors
            ///
            /// If the move is not legal here.
            pub fn uci(
                &self,
                mv: impl Into<$crate::Move<Self>>,
            ) -> Result<$crate::__private::String, $crate::MoveError<Self>> {
                $crate::Variant::legal(self, mv).map($crate::Legal::uci)
            }
        }

        $crate::__serde_position!($position $(, $generic: $bound)?);

        /// The start, under the default rules.
        impl$(<$generic: $bound>)? Default for $position {
            fn default() -> Self {
                Self::start(Default::default())
            }
        }

        /// Reads a FEN under the default rules.
        impl$(<$generic: $bound>)? ::core::str::FromStr for $position {
            type Err = $crate::PositionError<Self>;

            fn from_str(fen: &str) -> Result<Self, Self::Err> {
                Self::from_fen(Default::default(), fen)
            }
        }

        /// The position as FEN.
        impl$(<$generic: $bound>)? ::core::fmt::Display for $position {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&$crate::__private::Fen(self), f)
            }
        }

        impl$(<$generic: $bound>)? ::core::fmt::Debug for $position {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                write!(f, "{}: {self}", self.rules())
            }
        }
    };
    ($position:ident $types:tt) => {
        $crate::everyday_api!(for $position $types);
    };
}

/// At a game's crate root, names the shared vocabulary for its position type: `Square`, `Move`,
/// `Game` and the rest, so that users need no second dependency.
#[macro_export]
macro_rules! vocabulary {
    ($position:ident { size: $size:ty, role: $role:ty $(,)? }) => {
        #[doc(no_inline)]
        pub use $crate::{
            ByColor, Color, Counters, Draw, GameError, MoveKind, Outcome, RulesError, UnitKind,
            Variant, Win,
        };

        /// A column of the board.
        pub type File = $crate::File<$size>;
        /// A row of the board.
        pub type Rank = $crate::Rank<$size>;
        /// A square of the board.
        pub type Square = $crate::Square<$size>;
        /// A set of squares.
        pub type Bitboard = $crate::Bitboard<$size>;
        /// A unit: a kind with a colour.
        pub type Piece = $crate::Piece<$role>;
        /// A move as plain data. Playing one is checked.
        pub type Move = $crate::Move<$position>;
        /// A move that is known to be legal in the position that it borrows.
        pub type Legal<'p> = $crate::Legal<'p, $position>;
        /// The legal moves of a position.
        pub type LegalMoves<'p> = $crate::LegalMoves<'p, $position>;
        /// A position with its history: undo, repetition and endings.
        pub type Game = $crate::Game<$position>;
        /// A position as unchecked data, to build piece by piece.
        pub type Setup = $crate::Setup<$position>;
        /// Why a FEN or a set-up is not a position.
        pub type PositionError = $crate::PositionError<$position>;
        /// Why a move was refused.
        pub type MoveError = $crate::MoveError<$position>;
        /// Why a move is illegal.
        pub type Reason = $crate::Reason<$position>;
    };
}
