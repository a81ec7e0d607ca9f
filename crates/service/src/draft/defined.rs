//! What an editor can set in a game by definition.

use any_game::board_core::{Bitboard, Color, Setup, Square, Variant};
use any_game::fairy::{BoardSize, Position, State};

use super::games::Editable;
use super::settings::{Setting, sides_alternate};

impl<G: BoardSize> Editable for Position<G> {
    fn settings(setup: &Setup<Self>) -> Vec<Setting<Self>> {
        let (rules, state, mut settings) = (setup.rules(), setup.state(), Vec::new());
        if !sides_alternate(setup) {
            settings.push(Setting::count("Moves made", state.moves_made(), State::with_moves_made));
        }
        if let Some(usual) = Self::start(rules.clone()).state().checks_left() {
            let checks = move |state: State<G>| state.checks_left().unwrap_or(usual);
            settings.extend(Color::ALL.map(|side| {
                let set = move |state: State<G>, count: u32| {
                    let mut checks = checks(state);
                    checks[side] = count.try_into().unwrap_or(u8::MAX);
                    state.with_checks_left(checks)
                };
                Setting::count(&format!("{side}’s checks left"), checks(state)[side].into(), set)
            }));
        }
        if rules.has_castling() {
            let [read, written] = [setup.clone(), setup.clone()];
            settings.extend(Setting::<Self>::castling(
                state,
                move |state| state.castling(&read),
                move |state, rights| state.with_castling(rights, &written),
            ));
        }
        if rules.has_shifts() {
            let road = Self::terrain_in(setup);
            settings.extend(Color::ALL.map(|side| {
                let set = move |state: State<G>, is_on: bool| {
                    let other = barred(state).filter(|&it| it != side);
                    state.with_road(road, is_on.then_some(side).or(other))
                };
                Setting::switch(format!("{side} may not shift"), barred(state) == Some(side), set)
            }));
        }
        if rules.has_en_passant() {
            settings.extend(en_passant(setup));
        }
        settings
    }

    fn terrain_in(setup: &Setup<Self>) -> Bitboard<G> {
        let shifted = setup.state().road().filter(|_| setup.rules().has_shifts());
        shifted.map_or(setup.rules().road(), |(squares, _)| squares)
    }

    fn with_terrain(setup: &Setup<Self>, terrain: Bitboard<G>) -> Option<State<G>> {
        let state = setup.state();
        setup.rules().has_shifts().then(|| state.with_road(terrain, barred(state)))
    }
}

fn barred<G: BoardSize>(state: State<G>) -> Option<Color> {
    state.road()?.1
}

/// A mark on each skipped square. One that the set-up has already stands for its whole double step.
fn en_passant<G: BoardSize>(
    setup: &Setup<Position<G>>,
) -> impl Iterator<Item = Setting<Position<G>>> {
    let (given, has_several) = (setup.state(), !sides_alternate(setup));
    let occupied: Bitboard<G> = setup.pieces().map(|(square, _)| square).collect();
    let skipped = given.en_passant().map(|step| step.without(occupied.only_if(step.several())));
    let set = move |state: State<G>, square: Square<G>, is_on: bool| {
        let step = given.en_passant().find(|it| it.contains(square)).unwrap_or(square.into());
        let others =
            state.en_passant().filter(|it| !it.contains(square) && (has_several || !is_on));
        state.with_en_passant(others.chain(is_on.then_some(step)).collect())
    };
    let rule = "en passant is marked on a square that a double step has skipped";
    Setting::skipped(setup.dimensions().squares(), rule, skipped.collect(), set)
}
