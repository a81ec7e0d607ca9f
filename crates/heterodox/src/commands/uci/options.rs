//! The options that the engine offers, and `setoption`.

use std::collections::HashSet;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use any_game::board_core::excerpt;
use any_game::engine::{Engine, Level, Solver};
use any_game::{AnyNetwork, AnyRules, Family};
use anyhow::{Result, anyhow, bail, ensure};

use super::{say, take_word};
use crate::network_args;
use crate::variant_args::VariantsFile;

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
    threads: usize,
    pub network: Option<AnyNetwork>,
    /// Whether scores are for the side to move, as the protocol has them, and not for the player.
    pub scores_for_side: bool,
    /// What each reply costs the clock, besides the search.
    pub overhead: Duration,
    /// What `UCI_Variant`, `UCI_Chess960` and `VariantPath` say. They may come in any order.
    variant: Option<String>,
    is_chess960: bool,
    file: VariantsFile,
}

/// What is left to do once an option is set.
pub(super) enum Change {
    Nothing,
    /// The engine is to be made afresh.
    Engine,
    /// The [rules](Settings::rules) may be others.
    Variant,
}

impl Settings {
    pub(super) fn new(network: Option<AnyNetwork>, file: VariantsFile) -> Self {
        Self {
            engine: Engine::new(),
            lines: 1,
            threads: 1,
            network,
            scores_for_side: true,
            overhead: Duration::from_millis(OVERHEAD.default),
            variant: None,
            is_chess960: false,
            file,
        }
    }

    /// The rules that the options choose, if they have said anything of them.
    pub(super) fn rules(&self) -> Option<Result<AnyRules>> {
        Some(match self.file.rules(self.variant.as_ref()?) {
            Ok(rules) if self.is_chess960 && rules == AnyRules::chess() => {
                self.file.rules("chess960")
            }
            rules => rules,
        })
    }

    /// Whether `UCI_Variant` is the name of these rules, as the answer to `uci` gives it.
    pub(super) fn names(&self, rules: &AnyRules) -> bool {
        self.variant == Some(rules.name())
    }

    pub(super) fn engine(&self) -> Engine {
        let engine = self.engine.clone().with_lines(self.lines).with_threads(self.threads);
        self.network.iter().fold(engine, |engine, network| network.install(engine))
    }

    pub(super) fn solver(&self) -> Solver {
        Solver::new().with_threads(self.threads)
    }

    /// Reads `name NAME [value VALUE]`. Both may have spaces, and a name's case is ignored.
    pub(super) fn set(&mut self, mut text: &str) -> Result<Change> {
        let mut words = std::iter::from_fn(|| take_word(&mut text));
        ensure!(words.next() == Some("name"), "setoption reads: setoption name NAME value VALUE");
        let name = words.take_while(|&word| word != "value").collect::<Vec<_>>().join(" ");
        let value = text.trim();
        let path = (!["", EMPTY].contains(&value)).then(|| Path::new(value));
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
            self.threads = THREADS.read(value)? as usize;
        } else if is(MULTI_PV.name) {
            self.lines = MULTI_PV.read(value)? as usize;
        } else if is("EvalFile") {
            self.network = path.map(network_args::read).transpose()?;
        } else if is("Score View") {
            let view = ["Player", "Side"].iter().position(|view| value.eq_ignore_ascii_case(view));
            let refusal = || anyhow!("Score View is Player or Side, not \"{}\"", excerpt(value));
            self.scores_for_side = view.ok_or_else(refusal)? == 1;
            return Ok(Change::Nothing);
        } else if is("Ponder") {
            return Ok(Change::Nothing);
        } else if is("UCI_Variant") {
            self.variant = Some(value.into());
            return Ok(Change::Variant);
        } else if is("UCI_Chess960") {
            let refusal = |_| anyhow!("UCI_Chess960 is true or false, not \"{}\"", excerpt(value));
            self.is_chess960 = value.to_ascii_lowercase().parse().map_err(refusal)?;
            if self.is_chess960 {
                self.variant.get_or_insert(CHESS[0].into());
            }
            return Ok(Change::Variant);
        } else if is("VariantPath") {
            self.file = path.map(VariantsFile::read).transpose()?.unwrap_or_default();
            return Ok(Change::Variant);
        } else if !is("Clear Hash") {
            bail!("there is no option \"{}\"", excerpt(&name));
        }
        Ok(Change::Engine)
    }

    /// Answers `uci`.
    pub(super) fn introduce(&self, pinned: Option<&AnyRules>) -> io::Result<()> {
        say(format_args!("id name Heterodox {}", env!("CARGO_PKG_VERSION")))?;
        say("id author the Heterodox developers")?;

        // Any variant string is read, but some clients send only those that are listed.
        let default = pinned.map_or(CHESS[0].into(), AnyRules::name);
        let mut variants = Vec::from(CHESS.map(String::from));
        for game in Family::all() {
            variants.extend(game.names().iter().map(|term| term.name().to_owned()));
            let flags = game.options().iter().filter(|term| term.values().is_empty());
            variants.extend(flags.map(|flag| format!("{}+{}", game.default_rules(), flag.name())));
        }
        let loading = self.file.definitions.sections().filter(|section| section.rules().is_ok());
        variants.extend(loading.map(|section| section.name().to_owned()));
        variants.push(default.clone());
        let mut seen = HashSet::new();
        variants.retain(|name| seen.insert(name.clone()));
        let variants = variants.join(" var ");
        say(format_args!("option name UCI_Variant type combo default {default} var {variants}"))?;

        for Spin { name, default, range } in [LEVEL, SEED, HASH, THREADS, MULTI_PV, OVERHEAD] {
            let (min, max) = range.into_inner();
            say(format_args!(
                "option name {name} type spin default {default} min {min} max {max}"
            ))?;
        }
        say(format_args!("option name EvalFile type string default {EMPTY}"))?;
        say(format_args!("option name VariantPath type string default {EMPTY}"))?;
        say("option name UCI_Chess960 type check default false")?;
        say("option name Score View type combo default Side var Side var Player")?;
        say("option name Clear Hash type button")?;
        say("option name Ponder type check default false")?;
        say("uciok")
    }
}
