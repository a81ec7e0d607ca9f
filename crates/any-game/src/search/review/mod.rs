//! Marking a game's missed mates and blunders.

mod judge;
mod remark;

use engine::{Engine, Limits};
use game_record::PlyId;

use self::judge::Judge;
use crate::{AnyMove, AnyRecord};

/// A move of the main line, and the record's name for it.
struct Played {
    id: PlyId,
    mv: AnyMove,
}

impl AnyRecord {
    /// Marks the main line's missed mates and blunders, each with a better line as a variation.
    /// A series that the solver could not settle is marked as such.
    /// All that the record holds stays, and a second review adds nothing.
    ///
    /// `limits` hold for each search. With none on time, depth or nodes, searches end by their nodes,
    /// so that a review is the same on every machine. One that is stopped leaves the record as it was.
    /// `advance` is told of the plies of each turn that is done.
    ///
    /// ```
    /// use any_game::engine::{Engine, Limits};
    /// use any_game::{AnyGame, AnyRecord};
    ///
    /// let mut game = AnyGame::from_fen("chess".parse()?, "k7/8/K7/8/8/8/8/7R w - -")?;
    /// game.play_text("Rb1")?;
    /// let mut record = AnyRecord::from(&game);
    /// record.review(&Engine::new(), &Limits::NONE, |_plies| {});
    /// assert!(record.pgn().contains("{ Missed mate in 1 ply } (1. Rh8#)"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[allow(clippy::missing_panics_doc, reason = "remarks are on this record's own main line")]
    pub fn review(&mut self, engine: &Engine, limits: &Limits, mut advance: impl FnMut(usize)) {
        with_game!(self.rules(), V, _ => {
            let record = self.of_mut::<V>();
            let played = record.mainline().map(|ply| Played { id: ply.id(), mv: ply.legal().into() });
            let (plies, start) = (Vec::from_iter(played), record.start().to_owned().into());
            for remark in Judge::new(engine, &start, limits).review(start, &plies, &mut advance) {
                remark.add_to(record).expect("its line is legal there");
            }
        })
    }
}
