//! What a worker runs, in the npm package and on the site. It holds no chess.

#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`, and no Rust sees it")]

mod page;
mod search;
