//! The rules and the records of the npm package. It holds no chess.
//!
//! Only the JavaScript in `package/` calls it, and that has checked the type of each argument.
//! Whatever has parts crosses as JSON, but for moves.

#![expect(
    unreachable_pub,
    missing_debug_implementations,
    reason = "wasm-bindgen exports only what is `pub`, and no Rust sees it"
)]

mod game;
mod moves;
mod records;
mod tree;
mod variants;
