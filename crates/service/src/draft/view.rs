//! What the page is told of a draft.

use any_game::board_core::{Bitboard, Color, Setup, Variant};
use any_game::{AnyPosition, AnySquare, Guide, Unit};
use serde::Serialize;

use super::fen::{Draft, board_error};
use super::games::Editable;
use super::settings::{CLOCK, Form, Setting, number_name};
use super::settle::{obstacle, settle};
use crate::words::moves;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct DraftView {
    /// To be sent with the next edit.
    draft: Draft,
    #[serde(flatten)]
    guide: Guide,
    files: usize,
    ranks: usize,
    units: Vec<Unit>,
    terrain: Vec<AnySquare>,
    moves_terrain: bool,
    #[cfg_attr(test, ts(type = "Color"))]
    side: Color,
    settings: Vec<SettingView>,
    /// What can be set on single squares, such as en passant.
    mark_names: Vec<String>,
    marks: Vec<MarkView>,
    fen: String,
    is_valid: bool,
    /// Whose move it is, or why this is not a position.
    status: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Setting"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SettingView {
    name: String,
    value: u32,
    is_switch: bool,
    is_possible: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SquareMark"))]
pub(crate) struct MarkView {
    square: AnySquare,
    label: String,
    badge: &'static str,
}

/// A typed FEN is judged as it stands. One that is not valid is drawn as far as it can be read.
pub(super) fn view<V: Editable>(rules: V::Rules, draft: Draft, is_typed: bool) -> DraftView
where
    AnyPosition: From<V>,
{
    let read = Setup::<V>::from_fen_lossy(rules.clone(), &draft.fen);
    let text_error = if is_typed {
        V::from_fen(rules.clone(), &draft.fen).err().map(|error| error.to_string())
    } else {
        board_error::<V>(rules.clone(), &draft.fen)
    };
    let setup = if text_error.is_some() { read } else { settle(&read) };
    let (fen, verdict) = match (text_error, setup.build().map(AnyPosition::from)) {
        (Some(error), _) => (draft.fen.clone(), Err(error)),
        (None, Err(error)) => (setup.to_string(), Err(error.to_string())),
        (None, Ok(position)) => (position.fen(), Ok(status(&position))),
    };
    let occupied: Bitboard<_> = setup.pieces().map(|(square, _)| square).collect();
    let crowd = |square| Unit::crowd::<V>(&rules, square, setup.pieces_at(square));
    let mut view = DraftView {
        guide: draft.variant.guide(),
        files: setup.dimensions().width(),
        ranks: setup.dimensions().height(),
        draft,
        units: occupied.into_iter().flat_map(crowd).collect(),
        terrain: AnySquare::each(V::terrain_in(&setup)),
        moves_terrain: V::with_terrain(&setup, V::terrain_in(&setup)).is_some(),
        side: setup.side(),
        settings: vec![
            SettingView::count(number_name(&setup), setup.counters().move_number()),
            SettingView::count(CLOCK, setup.counters().clock()),
        ],
        mark_names: Vec::new(),
        marks: Vec::new(),
        fen,
        is_valid: verdict.is_ok(),
        status: verdict.unwrap_or_else(|error| error) + ".",
    };
    V::settings(&setup).iter().for_each(|setting| view.add(&setup, setting));
    view.mark_names.dedup();
    view
}

impl DraftView {
    fn add<V: Variant>(&mut self, setup: &Setup<V>, setting: &Setting<V>) {
        let (name, value) = (setting.name.clone(), setting.value);
        match &setting.form {
            Form::Count => self.settings.push(SettingView::count(&name, value)),
            Form::Switch => {
                let is_possible = obstacle(setup, setting, 1).is_none();
                self.settings.push(SettingView { name, value, is_switch: true, is_possible });
            }
            Form::Mark(square, mark) => {
                if let Some(&badge) =
                    value.checked_sub(1).and_then(|it| mark.badges.get(it as usize))
                {
                    let label = if mark.badges.len() > 1 {
                        format!("{name} {badge}")
                    } else {
                        name.clone()
                    };
                    self.marks.push(MarkView { square: (*square).into(), label, badge });
                }
                self.mark_names.push(name);
            }
        }
    }
}

impl SettingView {
    fn count(name: &str, value: u32) -> Self {
        Self { name: name.into(), value, is_switch: false, is_possible: true }
    }
}

fn status(position: &AnyPosition) -> String {
    if let Some(outcome) = position.outcome() {
        return format!("The game is over here: {outcome}");
    }
    let check = if position.is_check() { ", in check" } else { "" };
    let series = position.series().map(|series| {
        let left = moves(series.plies_left);
        format!(". {}’s series of {}, {left} left", position.player(), series.number)
    });
    format!("{} to move{check}{}", position.side(), series.unwrap_or_default())
}
