//! What an editor can set in each game.

use any_game::board_core::{Bitboard, CastlingRights, Color, Rank, Setup, UnitKind, Variant};
use any_game::oz_septimal::{self, Road, RoadState};
use any_game::progressive;
use any_game::relay::{self, Captures, Mildew, Role};

use super::settings::{Mark, Setting};

pub(crate) trait Editable: Variant {
    /// What an editor can set in a set-up's state, apart from the terrain.
    fn settings(setup: &Setup<Self>) -> Vec<Setting<Self>>;

    /// A set-up's terrain.
    fn terrain_in(_setup: &Setup<Self>) -> Bitboard<Self::Size> {
        Bitboard::EMPTY
    }

    /// A set-up's state with its terrain moved to as many other squares, if it can move.
    fn with_terrain(_setup: &Setup<Self>, _terrain: Bitboard<Self::Size>) -> Option<Self::State> {
        None
    }
}

impl Editable for progressive::Position {
    fn settings(setup: &Setup<Self>) -> Vec<Setting<Self>> {
        use progressive::Rights;

        let state = setup.state();
        let castling = Setting::<Self>::castling(state, Rights::castling, |state, castling| {
            Rights::new(castling, state.en_passant())
        });
        let en_passant =
            Setting::en_passant(setup, state.en_passant().into(), |state: Rights, at, is_on| {
                Rights::new(state.castling(), only_square(state.en_passant(), at, is_on))
            });
        castling.chain(en_passant).collect()
    }
}

impl Editable for progressive::ordinary::Position {
    fn settings(setup: &Setup<Self>) -> Vec<Setting<Self>> {
        use progressive::ordinary::Rights;

        let state = setup.state();
        let made =
            Setting::<Self>::count("Moves made", state.moves_made(), Rights::with_moves_made);
        let castling = Setting::<Self>::castling(state, Rights::castling, |state, castling| {
            Rights::new(castling, state.en_passant()).with_moves_made(state.moves_made())
        });
        let en_passant =
            Setting::en_passant(setup, state.en_passant(), |state: Rights, at, is_on| {
                let squares = state.en_passant().without(at) | Bitboard::from(at).only_if(is_on);
                Rights::new(state.castling(), squares).with_moves_made(state.moves_made())
            });
        [made].into_iter().chain(castling).chain(en_passant).collect()
    }
}

impl Editable for oz_septimal::Position {
    fn settings(setup: &Setup<Self>) -> Vec<Setting<Self>> {
        let bar = |side| {
            let (name, is_barred) =
                (format!("{side} may not shift"), setup.state().is_barred(side));
            Setting::switch(name, is_barred, move |state: RoadState, it| state.with_bar(side, it))
        };
        Color::ALL.map(bar).into()
    }

    fn terrain_in(setup: &Setup<Self>) -> Bitboard<Self::Size> {
        setup.state().road().squares()
    }

    fn with_terrain(setup: &Setup<Self>, terrain: Bitboard<Self::Size>) -> Option<RoadState> {
        let road = Road::new(Vec::from_iter(terrain).try_into().ok()?).ok()?;
        let keep_bar = |new: RoadState, side| new.with_bar(side, setup.state().is_barred(side));
        Some(Color::ALL.into_iter().fold(RoadState::new(road), keep_bar))
    }
}

impl Editable for relay::Position {
    fn settings(setup: &Setup<Self>) -> Vec<Setting<Self>> {
        use relay::Rights;

        let (rules, state) = (setup.rules(), setup.state());
        let castling = Setting::<Self>::castling(state, Rights::castling, |state, castling| {
            with_orthodox(state, castling, state.en_passant())
        });
        let en_passant =
            Setting::en_passant(setup, state.en_passant().into(), |state: Rights, at, is_on| {
                with_orthodox(state, state.castling(), only_square(state.en_passant(), at, is_on))
            });
        let mut settings = Vec::from_iter(castling.chain(en_passant));
        if rules.captures() == Captures::NotUnmovedPawn {
            settings.extend(unmoved_pawns(setup));
        }
        if rules.has_mildew() {
            settings.extend(mildew(setup));
        }
        settings
    }
}

fn with_orthodox(
    state: relay::Rights,
    castling: CastlingRights,
    en_passant: Option<relay::Square>,
) -> relay::Rights {
    let rights = relay::Rights::new(castling, en_passant);
    let rights = state.unmoved().into_iter().fold(rights, relay::Rights::with_unmoved);
    state.mildew().into_iter().fold(rights, relay::Rights::with_mildew)
}

/// A state that does not say which Pawns are unmoved means all that are at home.
fn unmoved_pawns(setup: &relay::Setup) -> impl Iterator<Item = Setting<relay::Position>> {
    let at_home = |side| setup.squares_of(Role::Pawn.of(side)) & Rank::SECOND.for_side(side);
    let squares = at_home(Color::White) | at_home(Color::Black);
    let unmoved = move |state: relay::Rights| state.unmoved().unwrap_or(squares);
    let now = unmoved(setup.state());
    Setting::marks(
        "Unmoved",
        Mark { badges: &["U"], squares, rule: "only a Pawn on its home square can be unmoved" },
        move |square| now.contains(square).into(),
        move |state: relay::Rights, square, value| {
            let marked = Bitboard::from(square).only_if(value > 0);
            state.with_unmoved(unmoved(state).without(square) | marked)
        },
    )
}

fn mildew(setup: &relay::Setup) -> impl Iterator<Item = Setting<relay::Position>> {
    let squares = setup.pieces().map(|(square, _)| square).collect();
    let now = setup.state().mildew().unwrap_or_default();
    Setting::marks(
        "Mildew",
        Mark { badges: &["1", "2", "chip"], squares, rule: "an empty square has no mildew" },
        move |square| now.count(square).into(),
        |state: relay::Rights, square, value| {
            let count = value.min(Mildew::CHIP.into()) as u8;
            state.with_mildew(state.mildew().unwrap_or_default().with_count(square, count))
        },
    )
}

/// For a game with at most one en passant square: that square, after `square` is marked or unmarked.
fn only_square<S: PartialEq>(old: Option<S>, square: S, is_on: bool) -> Option<S> {
    if is_on { Some(square) } else { old.filter(|old| *old != square) }
}
