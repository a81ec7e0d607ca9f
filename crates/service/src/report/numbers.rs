//! A number with its uncertainty, and how a report writes numbers.

use std::fmt;

use any_game::engine::matches;
use serde::Serialize;

/// A measured value, with a 95% confidence interval for the true one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The value that was measured.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// Half of the interval's width.
    pub(super) fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The value and then the interval, each number as `write` gives it.
    pub(super) fn words<T: fmt::Display>(self, write: impl Fn(f64) -> T) -> String {
        format!("{} ({} to {})", write(self.value), write(self.low), write(self.high))
    }
}

impl From<matches::Estimate> for Estimate {
    fn from(estimate: matches::Estimate) -> Self {
        Self { value: estimate.value(), low: estimate.low(), high: estimate.high() }
    }
}

/// A share from 0 to 1, as in `55%`.
pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `part` as a share of `whole`, and 0 of nothing.
pub(super) fn share(part: u32, whole: u32) -> f64 {
    f64::from(part) / f64::from(whole.max(1))
}

/// A number with its thousands set off by commas.
pub(super) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
