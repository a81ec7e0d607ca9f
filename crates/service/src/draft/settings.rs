//! The parts of a game's state that an editor of positions can set.

use any_game::board_core::{
    Bitboard, CastlingRights, Color, Setup, Square, UnitKind, Variant, Wing,
};

/// What the fifty-move clock is called.
pub(super) const CLOCK: &str = "Draw clock";

/// What the move number is called.
pub(super) fn number_name<V: Variant>(setup: &Setup<V>) -> &'static str {
    if sides_alternate(setup) { "Move number" } else { "Series" }
}

pub(super) fn sides_alternate<V: Variant>(setup: &Setup<V>) -> bool {
    V::start(setup.rules()).sides_alternate()
}

/// One part of a state, as a number. Zero means that it is absent.
pub(crate) struct Setting<V: Variant> {
    pub(super) name: String,
    pub(super) form: Form<V>,
    pub(super) value: u32,
    set: Box<dyn Fn(V::State, u32) -> V::State>,
}

pub(super) enum Form<V: Variant> {
    /// Off or on.
    Switch,
    /// Any number.
    Count,
    /// A mark on one square. There is one such setting for every square.
    Mark(Square<V::Size>, Mark<V>),
}

/// What can be marked on squares, such as en passant.
pub(super) struct Mark<V: Variant> {
    /// What a square shows for each value from 1.
    pub(super) badges: &'static [&'static str],
    /// The squares that could have it, given the units.
    pub(super) squares: Bitboard<V::Size>,
    /// Why the other squares cannot.
    pub(super) rule: &'static str,
}

impl<V: Variant> Setting<V> {
    pub(super) fn switch(
        name: String,
        is_on: bool,
        set: impl Fn(V::State, bool) -> V::State + 'static,
    ) -> Self {
        let set = Box::new(move |state, value| set(state, value > 0));
        Self { name, form: Form::Switch, value: is_on.into(), set }
    }

    pub(super) fn count(
        name: &str,
        value: u32,
        set: impl Fn(V::State, u32) -> V::State + 'static,
    ) -> Self {
        Self { name: name.into(), form: Form::Count, value, set: Box::new(set) }
    }

    pub(super) fn marks(
        name: &'static str,
        mark: Mark<V>,
        value: impl Fn(Square<V::Size>) -> u32,
        set: impl Fn(V::State, Square<V::Size>, u32) -> V::State + Copy + 'static,
    ) -> impl Iterator<Item = Self> {
        Square::all().map(move |square| Self {
            name: name.into(),
            form: Form::Mark(square, Mark { ..mark }),
            value: if mark.squares.contains(square) { value(square) } else { 0 },
            set: Box::new(move |state, value| set(state, square, value)),
        })
    }

    /// A switch for each of the four rights.
    pub(super) fn castling(
        state: V::State,
        get: impl Fn(V::State) -> CastlingRights + Clone + 'static,
        set: impl Fn(V::State, CastlingRights) -> V::State + Clone + 'static,
    ) -> impl Iterator<Item = Self> {
        let all = Color::ALL.into_iter().flat_map(|side| Wing::ALL.map(|wing| (side, wing)));
        all.map(move |(side, wing)| {
            let name = format!("{side} {}", if wing == Wing::Short { "O-O" } else { "O-O-O" });
            let (get, set) = (get.clone(), set.clone());
            Self::switch(name, get(state).has(side, wing), move |state, is_on| {
                let others = get(state).without(side, wing);
                set(state, if is_on { others.with(side, wing) } else { others })
            })
        })
    }

    /// The squares that double steps have skipped. `set` is given the square, and whether it is one.
    pub(super) fn en_passant(
        setup: &Setup<V>,
        skipped: Bitboard<V::Size>,
        set: impl Fn(V::State, Square<V::Size>, bool) -> V::State + Copy + 'static,
    ) -> impl Iterator<Item = Self> {
        let behind_pawns = |side: Color| setup.squares_of(V::Role::PAWN.of(side)).forward(!side);
        let squares = behind_pawns(Color::White) | behind_pawns(Color::Black);
        let rule = "en passant is marked on the square behind a Pawn that made a double step";
        Self::skipped(squares, rule, skipped, set)
    }

    /// The same, where any of `squares` could have been skipped.
    pub(super) fn skipped(
        squares: Bitboard<V::Size>,
        rule: &'static str,
        skipped: Bitboard<V::Size>,
        set: impl Fn(V::State, Square<V::Size>, bool) -> V::State + Copy + 'static,
    ) -> impl Iterator<Item = Self> {
        Self::marks(
            "En passant",
            Mark { badges: &["e.p."], squares, rule },
            move |square| skipped.contains(square).into(),
            move |state, square, value| set(state, square, value > 0),
        )
    }

    /// A state with this setting at `value`.
    pub(super) fn apply(&self, state: V::State, value: u32) -> V::State {
        (self.set)(state, value)
    }
}
