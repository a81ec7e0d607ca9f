//! A position that is being set up, and the edits that a board makes to it.
//!
//! A draft is a FEN that need not be valid. It keeps a right or a mark that its units do not allow
//! just now, so that taking a Rook away and putting it back does not lose castling. The position
//! that it stands for leaves those out.

mod change;
mod defined;
mod fen;
mod games;
mod settings;
mod settle;
mod view;

use any_game::{AnyRules, with_game};
use serde::Deserialize;

use self::change::{Change, changed};
use self::fen::Draft;
pub(crate) use self::view::DraftView;
use self::view::view;
#[cfg(feature = "report")]
pub(crate) use self::{games::Editable, settle::settle};
use crate::Refusal;

#[derive(Deserialize)]
pub(crate) struct Question {
    draft: Draft,
    edit: Option<Edit>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DraftEdit"))]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Edit {
    /// A typed FEN replaces the draft.
    Fen { text: String },
    /// Other rules. The units stay if the board does.
    Rules { variant: AnyRules },
    #[serde(untagged)]
    Change(Change),
}

pub(crate) fn edit(Question { draft, edit }: Question) -> Result<DraftView, Refusal> {
    let is_typed = matches!(edit, Some(Edit::Fen { .. }));
    let draft = match edit {
        None => draft,
        Some(Edit::Fen { text }) => Draft { fen: text, ..draft },
        Some(Edit::Rules { variant }) => draft.with_rules(variant),
        Some(Edit::Change(change)) => {
            let fen =
                with_game!(draft.variant, V, rules => changed::<V>(rules, &draft.fen, change)?);
            Draft { fen, ..draft }
        }
    };
    Ok(with_game!(draft.variant, V, rules => view::<V>(rules, draft, is_typed)))
}
