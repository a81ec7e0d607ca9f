//! The options that the engine offers, and `setoption`.

use std::collections::HashSet;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use any_game::board_core::excerpt;
use any_game::engine::{Engine, Level};
use any_game::{AnyNetwork, AnyRules, Family};
use anyhow::{Result, anyhow, bail, ensure};

use super::{say, take_word};
use crate::network_args;

/// What clients call orthodox chess. Some refuse an engine whose variants lack their name for it.
const CHESS: [&str; 2] = ["chess", "standard"];
/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";

/// An option that takes a number.
struct Spin {
    name: &'static str,
    default: u64,
    range: RangeInclusive<u64>,
}

const HASH: Spin = Spin {
    name: "Hash",
    default: Engine::DEFAULT_MEMORY as u64,
    range: 1..=Engine::MAX_MEMORY as u64,
};
const LEVEL: Spin = Spin {
    name: "Level",
    default: Level::MAX.number() as u64,
    range: Level::MIN.number() as u64..=Level::MAX.number() as u64,
};
const SEED: Spin = Spin { name: "Seed", default: 0, range: 0..=i32::MAX as u64 };
const OVERHEAD: Spin = Spin { name: "Move Overhead", default: 20, range: 0..=5000 };
const THREADS: Spin = Spin { name: "Threads", default: 1, range: 1..=Engine::MAX_THREADS as u64 };
const MULTI_PV: Spin = Spin { name: "MultiPV", default: 1, range: 1..=Engine::MAX_LINES as u64 };

impl Spin {
    fn read(&self, value: &str) -> Result<u64> {
        let (name, min, max) = (self.name, self.range.start(), self.range.end());
        (value.parse().ok().filter(|number| self.range.contains(number))).ok_or_else(|| {
            anyhow!("{name} is a number from {min} to {max}, not \"{}\"", excerpt(value))
        })
    }
}

#[derive(Clone)]
pub(super) struct Settings {
    /// It has the options that only the engine needs, and never searches.
    engine: Engine,
    pub lines: usize,
    pub network: Option<AnyNetwork>,
    /// Whether scores are for the side to move, as the protocol has them, and not for the player.
    pub scores_for_side: bool,
    /// What each reply costs the clock, besides the search.
    pub overhead: Duration,
}

/// What is left to do once an option is set.
pub(super) enum Change {
    Nothing,
    /// The engine is to be made afresh.
    Engine,
    Variant(String),
}

impl Settings {
    pub(super) fn new(network: Option<AnyNetwork>) -> Self {
        let overhead = Duration::from_millis(OVERHEAD.default);
        Self { engine: Engine::new(), lines: 1, network, scores_for_side: true, overhead }
    }

    pub(super) fn engine(&self) -> Engine {
        let engine = self.engine.clone().with_lines(self.lines);
        self.network.iter().fold(engine, |engine, network| network.install(engine))
    }

    /// Reads `name NAME [value VALUE]`. Both may have spaces, and a name's case is ignored.
    pub(super) fn set(&mut self, mut text: &str) -> Result<Change> {
        let mut words = std::iter::from_fn(|| take_word(&mut text));
        ensure!(words.next() == Some("name"), "setoption reads: setoption name NAME value VALUE");
        let name = words.take_while(|&word| word != "value").collect::<Vec<_>>().join(" ");
        let value = text.trim();
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is(HASH.name) {
            self.engine = self.engine.clone().with_memory(HASH.read(value)? as usize);
        } else if is(LEVEL.name) {
            self.engine = self.engine.clone().with_level(value.parse()?);
        } else if is(SEED.name) {
            self.engine = self.engine.clone().with_seed(SEED.read(value)?);
        } else if is(OVERHEAD.name) {
            self.overhead = Duration::from_millis(OVERHEAD.read(value)?);
            return Ok(Change::Nothing);
        } else if is(THREADS.name) {
            self.engine = self.engine.clone().with_threads(THREADS.read(value)? as usize);
        } else if is(MULTI_PV.name) {
            self.lines = MULTI_PV.read(value)? as usize;
        } else if is("EvalFile") {
            let is_given = !["", EMPTY].contains(&value);
            self.network = is_given.then(|| network_args::read(Path::new(value))).transpose()?;
        } else if is("Score View") {
            let view = ["Player", "Side"].iter().position(|view| value.eq_ignore_ascii_case(view));
            let refusal = || anyhow!("Score View is Player or Side, not \"{}\"", excerpt(value));
            self.scores_for_side = view.ok_or_else(refusal)? == 1;
            return Ok(Change::Nothing);
        } else if is("Ponder") {
            return Ok(Change::Nothing);
        } else if is("UCI_Variant") {
            return Ok(Change::Variant(value.into()));
        } else if !is("Clear Hash") {
            bail!("there is no option \"{}\"", excerpt(&name));
        }
        Ok(Change::Engine)
    }
}

/// Answers `uci`.
pub(super) fn introduce(default: AnyRules) -> io::Result<()> {
    say(format_args!("id name Heterodox {}", env!("CARGO_PKG_VERSION")))?;
    say("id author the Heterodox developers")?;

    // Any variant string is read, but some clients send only those that are listed.
    let default = default.to_string();
    let mut variants = Vec::from(CHESS.map(String::from));
    for game in Family::all() {
        variants.extend(game.names().iter().map(|term| term.name().to_owned()));
        let flags = game.options().iter().filter(|term| term.values().is_empty());
        variants.extend(flags.map(|flag| format!("{}+{}", game.default_rules(), flag.name())));
    }
    variants.push(default.clone());
    let mut seen = HashSet::new();
    variants.retain(|name| seen.insert(name.clone()));
    let variants = variants.join(" var ");
    say(format_args!("option name UCI_Variant type combo default {default} var {variants}"))?;

    for Spin { name, default, range } in [LEVEL, SEED, HASH, THREADS, MULTI_PV, OVERHEAD] {
        let (min, max) = range.into_inner();
        say(format_args!("option name {name} type spin default {default} min {min} max {max}"))?;
    }
    say(format_args!("option name EvalFile type string default {EMPTY}"))?;
    say("option name Score View type combo default Side var Side var Player")?;
    say("option name Clear Hash type button")?;
    say("option name Ponder type check default false")?;
    say("uciok")
}
