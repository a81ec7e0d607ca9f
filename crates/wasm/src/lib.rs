//! The WebAssembly half of the npm package, and of the site. It holds no chess.
//!
//! Only the JavaScript in `package/` calls it, and that has checked the type of each argument.
//! Whatever has parts crosses as JSON, but for a game's moves.

#![expect(
    unreachable_pub,
    missing_debug_implementations,
    reason = "wasm-bindgen exports only what is `pub`, and no Rust sees it"
)]

mod failure;
mod game;
mod moves;
mod page;
mod records;
mod search;
mod variants;
