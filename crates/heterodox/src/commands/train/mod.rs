//! The commands that learn an evaluation.

mod game_file;
pub(crate) mod self_play;
