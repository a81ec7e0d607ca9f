//! The game, who plays it, and where it is kept.

use any_game::board_core::ByColor;
use any_game::engine::Level;
use any_game::{AnyGame, AnyRecord, Color, ENGINE_NAME, Outcome};
use anyhow::{Result, ensure};

use super::save_file::SaveFile;

/// The engine's level for each player, and none for a person.
pub(super) type Seats = ByColor<Option<Level>>;

pub(super) struct Scorebook {
    pub game: AnyGame,
    /// The tags, in a record with no moves.
    heading: AnyRecord,
    file: Option<SaveFile>,
    /// The PGN of the game that the file holds.
    saved: Option<String>,
    pub is_resumed: bool,
}

impl Scorebook {
    pub(super) fn new(game: AnyGame) -> Self {
        let heading = AnyRecord::new(game.start());
        Self { game, heading, file: None, saved: None, is_resumed: false }
    }

    /// Takes up a saved game, unless writing it again would lose some of it.
    pub(super) fn resume(saved: AnyRecord) -> Result<Self> {
        let mut book = Self { is_resumed: true, ..Self::new(saved.to_game()?) };
        for (name, value) in saved.tags() {
            book.heading.set_tag(name, value)?;
        }
        let keeps_tags = saved.tags().len() == book.heading.tags().len();
        ensure!(
            !saved.is_annotated() && keeps_tags,
            "it holds notes that saving the game would lose"
        );
        book.saved = Some(book.pgn());
        Ok(book)
    }

    pub(super) fn seats(&self) -> Seats {
        ByColor::from_fn(|player| {
            let name = self.heading.tag(&player.to_string());
            name.and_then(|name| name.strip_prefix(ENGINE_NAME)?.parse().ok())
        })
    }

    /// Names the engine in the tags. A person who stays seated keeps any name that they have.
    pub(super) fn seat(&mut self, seats: Seats) {
        let before = self.seats();
        for player in Color::ALL.into_iter().filter(|&player| seats[player] != before[player]) {
            let name = seats[player].map(|level| format!("{ENGINE_NAME}{level}"));
            let named = self.heading.set_tag(&player.to_string(), name.as_deref().unwrap_or("?"));
            named.expect("White and Black are tags");
        }
    }

    /// Takes back an ending that the players made, and what the tags say of any ending.
    pub(super) fn reopen(&mut self) -> Option<Outcome> {
        self.heading.remove_tag("Termination");
        self.game.reopen()
    }

    pub(super) fn pgn(&self) -> String {
        let mut record = AnyRecord::from(&self.game);
        for (name, value) in self.heading.tags() {
            if name != "Termination" || self.game.outcome().is_some() {
                record.set_tag(name, value).expect("the tag was set before");
            }
        }
        record.pgn()
    }

    pub(super) fn file(&self) -> Option<&SaveFile> {
        self.file.as_ref()
    }

    /// Saves the game in `file`, now and from now on.
    pub(super) fn keep_in(&mut self, mut file: SaveFile) -> Result<()> {
        let pgn = self.pgn();
        // A finished game that is only looked at need not be writable.
        if file.is_blank() || self.game.outcome().is_none() || self.saved.as_ref() != Some(&pgn) {
            file.write(&pgn)?;
        }
        (self.file, self.saved) = (Some(file), Some(pgn));
        Ok(())
    }

    /// Saves the game, if it has a file and has changed.
    pub(super) fn save(&mut self) -> Result<()> {
        let pgn = self.file.as_ref().map(|_| self.pgn());
        if let (Some(file), Some(text)) = (&mut self.file, &pgn)
            && self.saved != pgn
        {
            file.write(text)?;
            self.saved = pgn;
        }
        Ok(())
    }
}
