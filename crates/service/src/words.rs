//! Phrases that several answers share.

/// `1 move`, or `2 moves`.
pub(crate) fn moves(count: u32) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

/// `1 ply`, or `2 plies`.
#[cfg(feature = "report")]
pub(crate) fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}
