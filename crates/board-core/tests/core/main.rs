//! board-core through its public API.

mod boards;
mod variant_strings;
