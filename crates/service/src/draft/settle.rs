//! From a draft to the set-up that it stands for.

use any_game::board_core::{Color, Counters, Setup, Variant};

use super::games::Editable;
use super::settings::{Form, Setting, sides_alternate};

/// The error that a setting at `value` would add to a set-up, which may have another already.
pub(super) fn obstacle<V: Variant>(
    setup: &Setup<V>,
    setting: &Setting<V>,
    value: u32,
) -> Option<String> {
    let error = |value| setup.clone().with_state(setting.apply(setup.state(), value)).build().err();
    error(value).filter(|with| Some(with) != error(0).as_ref()).map(|error| error.to_string())
}

/// The set-up that a draft stands for: without the rights and marks that its units do not allow.
pub(crate) fn settle<V: Editable>(draft: &Setup<V>) -> Setup<V> {
    let settings = V::settings(draft);
    // A count changes whose turn it is, so it is never dropped, and a wrong one is an error.
    let bare = draft.clone().with_state(V::State::default());
    let bare = V::with_terrain(&bare, V::terrain_in(draft)).unwrap_or_default();
    let bare = settings.iter().fold(bare, |state, setting| {
        setting.apply(state, if matches!(setting.form, Form::Count) { setting.value } else { 0 })
    });
    let mut setup = draft.clone().with_state(bare).with_counters(counters_for_side(draft));
    for setting in settings.iter().filter(|setting| setting.value > 0) {
        if obstacle(&setup, setting, setting.value).is_none() {
            let state = setting.apply(setup.state(), setting.value);
            setup = setup.with_state(state);
        }
    }
    setup
}

/// Where the move number counts turns, a change of side goes between 1 and 2, 3 and 4, and so on.
fn counters_for_side<V: Variant>(setup: &Setup<V>) -> Counters {
    let (counters, side) = (setup.counters(), setup.side());
    let number = counters.move_number();
    if sides_alternate(setup) || owner(number) == side {
        return counters;
    }
    Counters::saturating(counters.clock(), side.pick(number - 1, number + 1))
}

/// Where the move number counts turns, White has the odd ones.
pub(super) fn owner(turn: u32) -> Color {
    if turn % 2 == 1 { Color::White } else { Color::Black }
}
