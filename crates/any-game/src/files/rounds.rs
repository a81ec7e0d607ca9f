//! The tags by which a game in a file is known to be a round of this match.

use std::fmt::Display;
use std::io;

use game_record::GameText;

use super::invalid;
use crate::{AnyGame, AnyMatch, AnyReading, AnyRecord, AnyRound, MatchTerms, numbered};

/// The version of the engine that plays now.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
const EVENT: &str = "Heterodox match";
/// The settings that decide how each game goes, and then the engine's version.
const TERMS: &str = "Terms";
const BEFORE_VERSION: &str = ", version ";

/// Writes the rounds of one match, and reads them back.
pub(super) struct Rounds {
    terms: MatchTerms,
    contest: AnyMatch,
    /// As a list, with commas between.
    settings: String,
}

/// A round that a file holds.
#[derive(Clone, Debug)]
pub struct Played {
    /// The round.
    pub round: AnyRound,
    /// The [`VERSION`] of the engine that played it.
    pub version: String,
}

impl Rounds {
    pub(super) fn new(terms: MatchTerms) -> Self {
        let settings = format!("{terms}, from ply {}", terms.opening.plies() + 1);
        Self { contest: terms.contest(), terms, settings }
    }

    /// A round that was played just now, as PGN.
    pub(super) fn write(&self, round: &AnyRound) -> String {
        let (mut record, opponent) = (round.record(), (!round.engine_color()).to_string());
        let terms = format!("{}{BEFORE_VERSION}{VERSION}", self.settings);
        let program = self.terms.program.as_deref().map(|program| (opponent.as_str(), program));
        for (name, value) in [("Event", EVENT), (TERMS, &terms)].into_iter().chain(program) {
            record.set_tag(name, value).expect("the tag may be set");
        }
        record.pgn()
    }

    /// Reads a round of this match, whichever release played it.
    pub(super) fn read(&self, text: &GameText) -> io::Result<Played> {
        let line = text.place().line();
        let foreign = format!("what starts at line {line} is not a game of this match");
        let because = |cause: &dyn Display| invalid(format_args!("{foreign}: {cause}"));
        let reading = AnyReading::parse(text, None);
        let record = reading.map_err(|error| because(&error))?.record;
        let terms = record.tag(TERMS).and_then(|terms| terms.rsplit_once(BEFORE_VERSION));
        let (settings, version) = terms.ok_or_else(|| invalid(&foreign))?;
        if let Some([theirs, ours]) = self.difference(&record, settings) {
            return Err(invalid(format_args!(
                "the game at line {line} has {theirs}, but this match has {ours}"
            )));
        }
        // The moves alone say how the game ended: an adjudication is no agreement.
        let mut game = AnyGame::from(record.start());
        for mv in record.mainline() {
            // An earlier release played on in some dead positions.
            if game.outcome().is_none() {
                game.play(mv).map_err(|error| because(&error))?;
            }
        }
        let number = record.tag("Round").and_then(|text| text.parse().ok());
        let round = number.and_then(|number| self.contest.resume(number, &game));
        Ok(Played { round: round.ok_or_else(|| invalid(&foreign))?, version: version.to_owned() })
    }

    /// The first term on which a record differs: as it has it, and as this match does.
    fn difference(&self, record: &AnyRecord, settings: &str) -> Option<[String; 2]> {
        let opening = &self.terms.opening;
        let starts = [record.start(), opening.start()];
        let openings = [record.mainline().take(opening.plies()).collect(), opening.moves()];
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
    pub(super) fn is_torn_game(&self, tail: &str) -> bool {
        let head = format!("[Event \"{EVENT}\"]\n");
        if tail.is_empty() || !(tail.starts_with(&head) || head.starts_with(tail)) {
            return false;
        }
        let tag = |name| Some(tail.split_once(&format!("[{name} \""))?.1.split_once('"')?.0);
        let number = tag("Round").and_then(|digits| digits.parse().ok()).unwrap_or(1);
        let is_bare = tail.matches("[Event ").count() < 2 && !tail.contains(['{', ';']);
        let is_repeatable = self.terms.program.is_none() && self.terms.time.is_none();
        match tag(TERMS).and_then(|terms| terms.rsplit_once(BEFORE_VERSION)) {
            Some((_, VERSION)) if is_repeatable => {
                self.write(&self.contest.play(number)).starts_with(tail)
            }
            Some((settings, _)) => is_bare && settings == self.settings && !is_finished(tail),
            None => is_bare && !tail.contains("\n\n"),
        }
    }
}

/// The results that a round can have.
pub(super) const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

fn is_finished(text: &str) -> bool {
    text.split_whitespace().any(|word| RESULTS.contains(&word))
}
