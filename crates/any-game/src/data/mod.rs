//! Plain data that describes squares, units, moves and rules, in any game.

mod crowd;
mod guide;
mod moves;
mod square;
mod units;

pub use crowd::Slot;
pub use guide::{Guide, Introduction, Officer};
pub use moves::{MoveView, OwnRule, Ply, Series};
pub use square::AnySquare;
pub use units::{Figure, Kind, Mildew, Unit};
