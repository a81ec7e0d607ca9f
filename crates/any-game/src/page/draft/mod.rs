//! A position that is being set up, and the edits that a board makes to it.
//!
//! A draft is a FEN that need not be valid. It keeps a right or a mark that its units do not allow
//! just now, so that taking a Rook away and putting it back does not lose castling. The position
//! that it stands for leaves those out.

mod change;
mod fen;
mod games;
mod settings;
mod settle;
mod view;

use change::{Change, changed};
use fen::Draft;
use serde::Deserialize;
use view::{DraftView, view};

use super::Refusal;
use crate::AnyRules;

#[derive(Deserialize)]
pub(super) struct Question {
    draft: Draft,
    edit: Option<Edit>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Edit {
    /// A typed FEN replaces the draft.
    Fen { text: String },
    /// Other rules. The units stay if the board does.
    Rules { variant: AnyRules },
    #[serde(untagged)]
    Change(Change),
}

pub(super) fn edit(Question { draft, edit }: Question) -> Result<DraftView, Refusal> {
    let is_typed = matches!(edit, Some(Edit::Fen { .. }));
    let draft = match edit {
        None => draft,
        Some(Edit::Fen { text }) => Draft { fen: text, ..draft },
        Some(Edit::Rules { variant }) => draft.with_rules(variant),
        Some(Edit::Change(change)) => {
            let fen = with!(draft.variant.0, V, rules => changed::<V>(rules, &draft.fen, change)?);
            Draft { fen, ..draft }
        }
    };
    Ok(with!(draft.variant.0, V, rules => view::<V>(rules, draft, is_typed)))
}
