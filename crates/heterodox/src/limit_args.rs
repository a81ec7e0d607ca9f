//! The flags that end a search, which the commands that use the engine share.

use std::time::Duration;

use any_game::engine::Limits;

/// How long the engine thinks when nobody has said.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct LimitArgs {
    /// End a search after this many milliseconds
    #[arg(long, value_name = "MS")]
    pub movetime: Option<u64>,
    /// End a search once it has looked this many plies ahead
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
    /// End a search after this many positions, which is the same on every machine
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
}

impl LimitArgs {
    /// The limits that are given, if any is.
    pub(crate) fn given(self) -> Option<Limits> {
        let time = self.movetime.map(Duration::from_millis);
        let limits = time.into_iter().fold(Limits::NONE, Limits::with_time);
        let limits = self.depth.into_iter().fold(limits, Limits::with_depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::with_nodes);
        (self != Self::default()).then_some(limits)
    }

    /// The limits that are given, or else [`DEFAULT_TIME`].
    pub(crate) fn limits(self) -> Limits {
        self.given().unwrap_or(Limits::NONE.with_time(DEFAULT_TIME))
    }
}

/// Reads the value of `--minutes`, which may have a fraction.
pub(crate) fn minutes(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(60.0 * text.parse::<f64>()?)?)
}
