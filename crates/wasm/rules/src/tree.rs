//! A record as `package/tree.js` reads and writes it.

use any_game::board_core::excerpt;
use any_game::{AnyPosition, AnyRecord, AnyRules, Note, Tree};
use heterodox_wasm::{Failure, Result, json};
use serde::{Deserialize, Serialize};

use crate::moves::plies;

/// The most moves in a record. As a tree, a move is some sixty times the size of its text.
const MOVE_LIMIT: usize = 500_000;

/// The index of a move that has notes or does not follow the one before it, the index of the move
/// that it does follow, the comments before and after it, and its glyphs.
type Entry = (usize, Option<usize>, String, String, Vec<u8>);

/// All of a record but its moves.
#[derive(Deserialize, Serialize)]
struct Head {
    variant: AnyRules,
    fen: Option<String>,
    tags: Vec<(String, String)>,
    comment: String,
    entries: Vec<Entry>,
    result: String,
}

/// A record on its way to JavaScript.
#[derive(Default)]
pub(crate) struct Written {
    head: Option<Head>,
    plies: String,
}

impl Written {
    pub(crate) fn new(record: &AnyRecord) -> Result<Self> {
        check_size(record.total_plies())?;
        let Tree { variant, fen, tags, comment, entries, result, .. } = record.tree();
        let plies = plies(entries.iter().map(|entry| &entry.ply));
        let entries = entries.into_iter().enumerate().filter_map(|(index, it)| {
            let has_notes = it.before.len() + it.comment.len() + it.nags.len() > 0;
            (has_notes || it.parent != index.checked_sub(1))
                .then_some((index, it.parent, it.before, it.comment, it.nags))
        });
        let head = Head { variant, fen, tags, comment, entries: entries.collect(), result };
        Ok(Self { head: Some(head), plies })
    }

    /// A line of JSON with the head and what is said of the text, and then the moves.
    pub(crate) fn with(self, warnings: &[Note], error: Option<Note>) -> Result<String> {
        Ok(json(&(self.head, warnings, error))? + "\n" + &self.plies)
    }
}

fn check_size(moves: usize) -> Result<()> {
    let reason = || format!("a game has {moves} moves, past the limit of {MOVE_LIMIT}");
    if moves > MOVE_LIMIT { Err(Failure::new("RecordError", reason())) } else { Ok(()) }
}

/// The record of a head, the names of its moves, and the second names that some of them have.
pub(crate) fn read(text: &str) -> Result<AnyRecord> {
    let (head, names, doubts): (Head, Vec<String>, Vec<(usize, String)>) =
        serde_json::from_str(text)?;
    check_size(names.len())?;
    let mut tree = Tree::of_line(head.variant, names);
    (tree.fen, tree.tags, tree.comment, tree.result) =
        (head.fen, head.tags, head.comment, head.result);
    for (index, parent, before, comment, nags) in head.entries {
        if let Some(entry) = tree.entries.get_mut(index) {
            (entry.parent, entry.before, entry.comment, entry.nags) =
                (parent, before, comment, nags);
        }
    }
    let record = tree.to_record().map_err(|error| Failure::new("RecordError", error))?;
    check_names(&tree, record.start(), &doubts).map(|()| record)
}

/// Refuses a move of a valid tree whose second name is not that move's.
fn check_names(tree: &Tree<String>, start: AnyPosition, doubts: &[(usize, String)]) -> Result<()> {
    let (mut positions, mut doubts) = (vec![start], doubts.iter().peekable());
    for (index, entry) in tree.entries.iter().enumerate() {
        if doubts.peek().is_none() {
            break;
        }
        let position = &positions[entry.parent.map_or(0, |parent| parent + 1)];
        let mv = position.parse_move(&entry.ply)?;
        if let Some((_, san)) = doubts.next_if(|doubt| doubt.0 == index)
            && position.parse_move(san).as_ref() != Ok(&mv)
        {
            let [uci, san] = [&entry.ply, san].map(|name| excerpt(name));
            let reason = format!(
                "entry {index}: its uci is {uci}, but its san is {san}; delete the one that is old"
            );
            return Err(Failure::new("RecordError", reason));
        }
        positions.push(mv.play());
    }
    Ok(())
}
