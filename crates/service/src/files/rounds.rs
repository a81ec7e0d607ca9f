//! The tags by which a game in a file is known to be a round of this match.

use std::fmt::Display;
use std::io;

use any_game::game_record::GameText;
use any_game::{AnyGame, AnyMatch, AnyReading, AnyRecord, AnyRound, numbered};

use super::MatchTerms;
use super::invalid;
use super::terms_tag::{Settings, TermsTag};

const EVENT: &str = "Heterodox match";
const TERMS: &str = "Terms";

/// Writes the rounds of one match, and reads them back.
pub(super) struct Rounds {
    terms: MatchTerms,
    contest: AnyMatch,
    settings: Settings,
}

/// A finished round.
#[derive(Clone, Debug)]
pub(super) struct Played {
    pub(super) round: AnyRound,
    /// The version of the engine that played it.
    pub(super) version: String,
}

impl Rounds {
    pub(super) fn new(terms: MatchTerms) -> Self {
        Self { contest: terms.contest(), settings: Settings::of(&terms), terms }
    }

    /// A round that was played just now, as PGN.
    pub(super) fn write(&self, round: &AnyRound) -> String {
        let (mut record, opponent) = (round.record(), (!round.engine_color).to_string());
        let program = self.terms.program.as_ref().map(|it| (opponent.as_str(), it.to_string()));
        let tags = [("Event", EVENT.into()), (TERMS, self.settings.tag())];
        for (name, value) in tags.into_iter().chain(program) {
            record.set_tag(name, &value).expect("the tag may be set");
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
        let terms = record.tag(TERMS).and_then(TermsTag::parse);
        let TermsTag { settings, version } = terms.ok_or_else(|| invalid(&foreign))?;
        if let Some([theirs, ours]) = self.difference(&record, &settings) {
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
        Ok(Played { round: round.ok_or_else(|| invalid(&foreign))?, version })
    }

    /// The first term on which a record differs: as it has it, and as this match does.
    fn difference(&self, record: &AnyRecord, settings: &Settings) -> Option<[String; 2]> {
        let opening = &self.terms.opening;
        let starts = [record.start(), opening.start()];
        let openings = [record.mainline().take(opening.plies()).collect(), opening.moves()];
        if starts[0].rules() != starts[1].rules() {
            let [theirs, ours] =
                starts.map(|start| format!("the variant {}", start.rules().name()));
            let ours = if ours == theirs { "another definition of it".into() } else { ours };
            Some([theirs, ours])
        } else if starts[0] != starts[1] && self.terms.starts.is_empty() {
            Some(starts.map(|start| format!("the start {start}")))
        } else if *settings != self.settings {
            Some([settings.beyond(&self.settings), self.settings.beyond(settings)])
        } else {
            (openings[0] != openings[1])
                .then(|| openings.map(|moves| format!("the opening {}", numbered(&moves))))
        }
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
        if is_repeatable && tag(TERMS) == Some(&self.settings.tag()) {
            return self.write(&self.contest.play(number)).starts_with(tail);
        }
        match tag(TERMS).and_then(TermsTag::parse) {
            Some(terms) => is_bare && terms.settings == self.settings && !is_finished(tail),
            None => is_bare && !tail.contains("\n\n"),
        }
    }
}

/// The results that a round can have.
pub(super) const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

fn is_finished(text: &str) -> bool {
    text.split_whitespace().any(|word| RESULTS.contains(&word))
}
