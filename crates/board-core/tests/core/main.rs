//! board-core through its public API.

mod boards;
mod floors;
mod variant_strings;
