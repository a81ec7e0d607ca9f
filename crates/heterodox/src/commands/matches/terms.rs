//! The tags by which a game in a file is known to be a round of this match.

use any_game::game_record::GameText;
use any_game::{AnyGame, AnyReading, AnyRecord, AnyRound, numbered};
use anyhow::{Context, Result, bail};

use super::args::Plan;

/// The engine that plays now.
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
const EVENT: &str = "Heterodox match";
/// The settings that decide how each game goes, and then the engine's version.
const TERMS: &str = "Terms";
const BEFORE_VERSION: &str = ", version ";

pub(super) struct Terms<'a> {
    plan: &'a Plan,
    opening: AnyGame,
    /// As a list, with commas between.
    settings: String,
}

/// A round, and the version of the engine that played it.
pub(super) struct Played {
    pub round: AnyRound,
    pub version: String,
}

impl<'a> Terms<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let (opening, settings) = (plan.contest.opening(), &plan.terms);
        Self { plan, settings: format!("{settings}, from ply {}", opening.plies() + 1), opening }
    }

    /// A round that was played just now, as PGN.
    pub(super) fn write(&self, round: &AnyRound) -> Result<String> {
        let mut record = round.record();
        record.set_tag("Event", EVENT)?;
        if let Some(program) = &self.plan.program {
            record.set_tag(&(!round.engine_color()).to_string(), program)?;
        }
        record.set_tag(TERMS, &format!("{}{BEFORE_VERSION}{VERSION}", self.settings))?;
        Ok(record.pgn())
    }

    /// Reads a round of this match, whichever release played it.
    pub(super) fn read(&self, text: &GameText) -> Result<Played> {
        let line = text.place().line();
        let foreign = || format!("what starts at line {line} is not a game of this match");
        let record = AnyReading::parse(text, self.opening.rules()).with_context(foreign)?.record;
        let terms = record.tag(TERMS).and_then(|terms| terms.rsplit_once(BEFORE_VERSION));
        let (settings, version) = terms.with_context(foreign)?;
        if let Some([theirs, ours]) = self.difference(&record, settings) {
            bail!("the game at line {line} has {theirs}, but this match has {ours}");
        }
        // The moves alone say how the game ended: an adjudication is no agreement.
        let mut game = AnyGame::from(record.start());
        record.mainline().try_for_each(|mv| game.play(mv)).with_context(foreign)?;
        let number = record.tag("Round").and_then(|text| text.parse().ok());
        let round = number.and_then(|number| self.plan.contest.resume(number, &game));
        Ok(Played { round: round.with_context(foreign)?, version: version.to_owned() })
    }

    /// The first term on which a record differs: as it has it, and as this match does.
    fn difference(&self, record: &AnyRecord, settings: &str) -> Option<[String; 2]> {
        let starts = [record.start(), self.opening.start()];
        let openings =
            [record.mainline().take(self.opening.plies()).collect(), self.opening.moves()];
        let lacking = |own: &str, other: &str| {
            let unshared = own.split(", ").filter(|&term| other.split(", ").all(|it| it != term));
            let list = unshared.collect::<Vec<_>>().join(" and ");
            if list.is_empty() { "no such term".into() } else { list }
        };
        let terms = [
            starts.map(|start| format!("the variant {}", start.rules())),
            starts.map(|start| format!("the start {start}")),
            [lacking(settings, &self.settings), lacking(&self.settings, settings)],
            openings.map(|moves| format!("the opening {}", numbered(&moves))),
        ];
        terms.into_iter().find(|[theirs, ours]| theirs != ours)
    }

    /// Whether `tail` is what a full disk or a power cut left of one of this match's games.
    ///
    /// The game is played again to see, so nothing is ever cut off that cannot be had back. One of
    /// another release, against another program or by time cannot be, and counts only
    /// if it is nothing but tags and unfinished moves.
    pub(super) fn is_torn_game(&self, tail: &str) -> Result<bool> {
        let head = format!("[Event \"{EVENT}\"]\n");
        if tail.is_empty() || !(tail.starts_with(&head) || head.starts_with(tail)) {
            return Ok(false);
        }
        let tag = |name| Some(tail.split_once(&format!("[{name} \""))?.1.split_once('"')?.0);
        let number = tag("Round").and_then(|digits| digits.parse().ok()).unwrap_or(1);
        let is_bare = tail.matches("[Event ").count() < 2 && !tail.contains(['{', ';']);
        Ok(match tag(TERMS).and_then(|terms| terms.rsplit_once(BEFORE_VERSION)) {
            Some((_, VERSION)) if self.plan.is_repeatable => {
                self.write(&self.plan.contest.play(number))?.starts_with(tail)
            }
            Some((settings, _)) => is_bare && settings == self.settings && !is_finished(tail),
            None => is_bare && !tail.contains("\n\n"),
        })
    }
}

/// The results that a round can have.
pub(super) const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

fn is_finished(text: &str) -> bool {
    text.split_whitespace().any(|word| RESULTS.contains(&word))
}
