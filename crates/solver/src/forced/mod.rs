//! Direct and self play in any game: the attacker forces the aim against every defence.

mod search;
mod tree;

pub(crate) use self::search::Forced;
pub(crate) use self::tree::grow;
