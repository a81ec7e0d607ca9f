//! Phrases that several answers share.

/// `1 move`, or `2 moves`.
pub(crate) fn moves(count: u32) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
