//! The fifty-move clock and the move number.

use std::fmt;

use anyhow::{Result, ensure};

use crate::models::grid::Side;

pub(crate) const LIMIT: u32 = 1_000_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Counters {
    pub(crate) clock: u32,
    pub(crate) move_number: u32,
}

impl Counters {
    pub(crate) fn read(clock: &str, move_number: &str) -> Result<Self> {
        let (clock, move_number): (u32, u32) = (clock.parse()?, move_number.parse()?);
        ensure!(clock <= LIMIT && move_number <= LIMIT, "a counter is past its limit");
        Ok(Self { clock, move_number: move_number.max(1) })
    }

    pub(crate) fn count_move(&mut self, mover: Side, resets_clock: bool) {
        self.clock = if resets_clock { 0 } else { LIMIT.min(self.clock + 1) };
        if mover == Side::Black {
            self.move_number = LIMIT.min(self.move_number + 1);
        }
    }

    pub(crate) fn seventy_five_moves_passed(self) -> bool {
        self.clock >= 2 * 75
    }
}

impl fmt::Display for Counters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.clock, self.move_number)
    }
}
