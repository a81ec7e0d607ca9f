//! The settings of a match as a front end takes them, and the words for them.

use std::fmt;
use std::time::Duration;

use any_game::engine::matches::{DEFAULT_NODES, DEFAULT_VARIETY, Match};
use any_game::engine::{Engine, Level};
use any_game::{AnyGame, AnyMatch, AnyNetwork, AnyPosition, with_game};

/// The random plies before a match between two different players. Series end in mate too soon for many.
const RANDOM_PLIES: u8 = 8;
const RANDOM_PLIES_OF_SERIES: u8 = 3;

/// All that decides how the games of a match go. It displays as a list of all but the opening.
///
/// ```
/// use any_game::AnyGame;
/// use service::files::MatchTerms;
///
/// let mut terms = MatchTerms::new(AnyGame::new("relay".parse()?));
/// terms.levels[1] = "3".parse()?;
/// assert_eq!(terms.to_string(), "level 8 against level 3, 100000 nodes a turn, seed 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchTerms {
    /// The game that every round goes on from.
    pub opening: AnyGame,
    /// Positions of its rules that take its place, one for each pair of rounds.
    pub starts: Vec<AnyPosition>,
    /// The engine's level, and its opponent's.
    pub levels: [Level; 2],
    /// Their networks, where they have others than their own.
    pub networks: [Option<AnyNetwork>; 2],
    /// An outside program that takes the opponent's place.
    pub program: Option<Program>,
    /// The nodes for a turn.
    pub nodes: u64,
    /// The time for a turn, in the place of nodes.
    pub time: Option<Duration>,
    /// What varies the games.
    pub seed: u64,
    /// The random plies of each pair of rounds. By default there are some only from the game's
    /// start, between players who [differ beyond level](Self::differ_beyond_level).
    pub random_plies: Option<u8>,
    /// With none of those, how much worse than the best the first plies may be, in centipawns.
    /// By default there is some, unless such players have starts, which it would only handicap.
    pub variety: Option<u16>,
}

/// A UCI program, as a match's opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// What starts it, with any arguments.
    pub command: String,
    /// The name and the value of each option to set.
    pub options: Vec<(String, String)>,
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        self.options.iter().try_for_each(|(name, value)| write!(f, " with {name}={value}"))
    }
}

impl MatchTerms {
    /// The engine against itself at full strength, with seed 0.
    pub fn new(opening: AnyGame) -> Self {
        Self {
            opening,
            starts: Vec::new(),
            levels: [Level::MAX; 2],
            networks: [None, None],
            program: None,
            nodes: DEFAULT_NODES,
            time: None,
            seed: 0,
            random_plies: None,
            variety: None,
        }
    }

    /// The match on these terms.
    #[allow(clippy::missing_panics_doc, reason = "the opening is a game of its own rules")]
    pub fn contest(&self) -> AnyMatch {
        let [engine, opponent] = [0, 1].map(|index| {
            let engine = Engine::new().with_level(self.levels[index]);
            self.networks[index].iter().fold(engine, |engine, network| network.install(engine))
        });
        with_game!(self.opening.rules(), V, _ => {
            let opening = self.opening.downcast::<V>().expect("the game is of these rules");
            let contest = Match::new(opening.clone()).with_engines(engine, opponent);
            let contest = contest.with_starts(self.starts.iter().filter_map(|it| it.downcast().cloned()));
            let contest = contest.with_seed(self.seed).with_random_plies(self.plies_at_random());
            let contest = contest.with_variety(self.variety()).with_nodes(self.nodes);
            self.time.into_iter().fold(contest, Match::with_time).into()
        })
    }

    /// Whether the opponent is another program, or has another network.
    pub fn differ_beyond_level(&self) -> bool {
        self.program.is_some() || self.networks[0] != self.networks[1]
    }

    /// Random plies would spoil a position that was chosen for the match.
    pub(crate) fn plies_at_random(&self) -> u8 {
        let is_usual = self.differ_beyond_level()
            && self.starts.is_empty()
            && self.opening == AnyGame::new(self.opening.rules());
        self.random_plies.unwrap_or(match self.opening.position().series() {
            _ if !is_usual => 0,
            Some(_) => RANDOM_PLIES_OF_SERIES,
            None => RANDOM_PLIES,
        })
    }

    pub(crate) fn variety(&self) -> u16 {
        let is_varied = self.differ_beyond_level() && !self.starts.is_empty();
        self.variety.unwrap_or(if is_varied { 0 } else { DEFAULT_VARIETY })
    }

    fn player(&self, index: usize) -> String {
        let level = self.levels[index];
        match &self.networks[index] {
            Some(network) => format!("level {level} with network {:08x}", network.checksum()),
            None => format!("level {level}"),
        }
    }
}

impl fmt::Display for MatchTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opponent = self.program.as_ref().map_or_else(|| self.player(1), Program::to_string);
        match (self.player(0), opponent) {
            (engine, opponent) if engine == opponent => write!(f, "{engine}")?,
            (engine, opponent) => write!(f, "{engine} against {opponent}")?,
        }
        match self.time {
            Some(time) => write!(f, ", {} ms a turn", time.as_millis())?,
            None => write!(f, ", {} nodes a turn", self.nodes)?,
        }
        if let starts @ 1.. = self.starts.len() {
            write!(f, ", {starts} start{}", if starts == 1 { "" } else { "s" })?;
        }
        if let plies @ 1.. = self.plies_at_random() {
            write!(f, ", {plies} random plies")?;
        } else if self.variety() != DEFAULT_VARIETY {
            write!(f, ", variety {}", self.variety())?;
        }
        write!(f, ", seed {}", self.seed)
    }
}
