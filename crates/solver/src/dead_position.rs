//! Proving that no mate comes at any length, where Pawns have locked the board.
//!
//! Plans do badly there. They draw routes on an empty board, so they find many ways through a wall
//! that no unit can pass.

use std::collections::HashSet;

use board_core::OrthodoxMoves;

use crate::halt::Halt;
use crate::order::Task;
use crate::table::TableKey;
use crate::worker::Worker;

/// Two Kings and two more units behind a wall have fewer positions than this.
const MOST_POSITIONS: usize = 1 << 18;

/// Whether every position that can be reached has been visited, and none is mate.
///
/// It gives up at the first capture or promotion, which in an open position comes at once, and when
/// the positions would not fit in `memory` bytes.
pub(crate) fn is_dead<V: OrthodoxMoves>(
    start: &V,
    memory: usize,
    worker: &mut Worker<'_, V>,
) -> Result<bool, Halt> {
    let most = MOST_POSITIONS.min(memory / (4 * size_of::<TableKey>() + size_of::<V>()));
    let (mut seen, mut open) = (HashSet::new(), vec![*start]);
    while let Some(position) = open.pop() {
        worker.spend_node()?;
        let moves = position.legal_moves();
        let opens_up = moves.iter().any(|mv| mv.is_capture() || mv.promotion().is_some());
        if opens_up || (moves.is_empty() && position.is_check()) || seen.len() > most {
            return Ok(false);
        }
        let next = moves.iter().map(|mv| mv.play());
        open.extend(next.filter(|next| seen.insert(TableKey::new(next, Task::MATE, 0, 0))));
    }
    Ok(true)
}
