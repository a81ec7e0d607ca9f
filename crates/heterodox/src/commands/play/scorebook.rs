//! The game, who plays it, and where it is kept.

use anyhow::{Result, ensure};
use board_core::{ByColor, Color, Game, Variant};
use engine::Level;
use game_record::Record;

use super::save_file::SaveFile;

/// How the `White` or `Black` tag names the engine, before its level.
const ENGINE_NAME: &str = "Heterodox level ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seat {
    Person,
    Engine(Level),
}

impl Seat {
    pub(super) fn level(self) -> Option<Level> {
        if let Self::Engine(level) = self { Some(level) } else { None }
    }
}

pub(super) struct Scorebook<V: Variant> {
    pub game: Game<V>,
    /// The tags, in a record with no moves.
    heading: Record<V>,
    file: Option<SaveFile>,
    /// The game as the file has it.
    saved: Option<Record<V>>,
    pub is_resumed: bool,
}

impl<V: Variant> Scorebook<V> {
    pub(super) fn new(game: Game<V>) -> Self {
        let heading = Record::new(*game.start());
        Self { game, heading, file: None, saved: None, is_resumed: false }
    }

    /// Takes up a saved game, unless writing it again would lose some of it.
    pub(super) fn resume(saved: Record<V>) -> Result<Self> {
        let mut book = Self { is_resumed: true, ..Self::new(saved.to_game()?) };
        for (name, value) in saved.tags() {
            book.heading.set_tag(name, value)?;
        }
        let again = book.record();
        let has_notes = saved.introduction().next().is_some()
            || saved.mainline().map(|ply| ply.id()).any(|ply| {
                saved.comments(ply).next().is_some()
                    || !saved.nags(ply).is_empty()
                    || saved.variations(ply).next().is_some()
            });
        let keeps_tags = saved.tags().count() == book.heading.tags().count();
        ensure!(!has_notes && keeps_tags, "it holds notes that saving the game would lose");
        book.saved = Some(again);
        Ok(book)
    }

    pub(super) fn seats(&self) -> ByColor<Seat> {
        ByColor::from_fn(|player| {
            let name = self.heading.tag(&player.to_string());
            let level = name.and_then(|name| name.strip_prefix(ENGINE_NAME)?.parse().ok());
            level.map_or(Seat::Person, Seat::Engine)
        })
    }

    /// Names the engine in the tags. A person who stays seated keeps any name that they have.
    pub(super) fn seat(&mut self, seats: ByColor<Seat>) {
        let before = self.seats();
        for player in Color::ALL.into_iter().filter(|&player| seats[player] != before[player]) {
            let name = seats[player].level().map(|level| format!("{ENGINE_NAME}{level}"));
            let named = self.heading.set_tag(&player.to_string(), name.as_deref().unwrap_or("?"));
            named.expect("White and Black are tags");
        }
    }

    /// Takes back any ending, and what the tags say of it.
    pub(super) fn reopen(&mut self) {
        self.heading.remove_tag("Termination");
        if let Some(last) = self.game.undo() {
            self.game.play(last).expect("the move was played here before");
        }
    }

    pub(super) fn record(&self) -> Record<V> {
        let mut record = Record::from(&self.game);
        for (name, value) in self.heading.tags() {
            if name != "Termination" || self.game.outcome().is_some() {
                record.set_tag(name, value).expect("the tag was set before");
            }
        }
        record
    }

    pub(super) fn file(&self) -> Option<&SaveFile> {
        self.file.as_ref()
    }

    /// Saves the game in `file`, now and from now on.
    pub(super) fn keep_in(&mut self, mut file: SaveFile) -> Result<()> {
        // A finished game that is only looked at need not be writable.
        if file.is_blank() || self.game.outcome().is_none() || !self.is_saved() {
            let record = self.record();
            file.write(&record.pgn().to_string())?;
            self.saved = Some(record);
        }
        self.file = Some(file);
        Ok(())
    }

    pub(super) fn is_saved(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| *saved == self.record())
    }

    /// Saves the game, if it has a file and has changed.
    pub(super) fn save(&mut self) -> Result<()> {
        if self.file.is_some()
            && !self.is_saved()
            && let (record, Some(file)) = (self.record(), &mut self.file)
        {
            file.write(&record.pgn().to_string())?;
            self.saved = Some(record);
        }
        Ok(())
    }
}
