//! The baseline: each task as cozy-chess's own interface does it fastest.

use std::hint::black_box;

use anyhow::{Result, anyhow};
use arrayvec::ArrayVec;
use cozy_chess::{Board, Move};

pub(crate) fn board(fen: &str) -> Result<Board> {
    Board::from_fen(fen, false).map_err(|error| anyhow!("cozy-chess refuses {fen}: {error:?}"))
}

/// Perft, with the last ply counted in bulk.
pub(crate) fn perft(board: &Board, depth: u8) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
    } else {
        for_each_child(board, |child| nodes += perft(child, depth - 1));
    }
    nodes
}

/// Perft, with every leaf played.
pub(crate) fn play_leaves(board: &Board, depth: u8) -> u64 {
    let mut nodes = 0;
    for_each_child(board, |child| {
        nodes += if depth == 1 {
            black_box(child);
            1
        } else {
            play_leaves(child, depth - 1)
        };
    });
    nodes
}

/// Writes every legal move into a list, and returns its length.
pub(crate) fn list(board: &Board) -> u64 {
    let mut list = ArrayVec::new();
    fill(&mut list, board);
    black_box(&list).len() as u64
}

/// Plays the listed move that `bits` choose, if there is one.
pub(crate) fn list_and_pick(board: &mut Board, bits: u64) -> bool {
    let mut list = ArrayVec::new();
    fill(&mut list, board);
    let index = ((bits >> 32) * list.len() as u64) >> 32;
    list.get(index as usize).inspect(|&&mv| board.play_unchecked(mv)).is_some()
}

#[inline(always)]
fn fill(list: &mut ArrayVec<Move, 256>, board: &Board) {
    board.generate_moves(|moves| {
        list.extend(moves);
        false
    });
}

#[inline(always)]
fn for_each_child(board: &Board, mut visit: impl FnMut(&Board)) {
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            visit(&child);
        }
        false
    });
}
