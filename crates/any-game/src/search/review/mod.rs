//! Marking a game's missed mates and blunders.

mod judge;
mod mark;

use std::ops::ControlFlow::{self, Continue};

use engine::{Engine, Limits};

use self::judge::Judge;
pub use self::mark::{Mark, MarkKind, Review};
use crate::{AnyGame, AnyRecord};

impl AnyGame {
    /// The [review](AnyRecord::review) of the turns that begin after `first` plies or later, which
    /// should be where a turn ends. It goes on until `advance` breaks, which is told of the plies of
    /// each turn that is done. So a long game can be reviewed a part at a time.
    pub fn review(
        &self,
        first: usize,
        engine: &Engine,
        limits: &Limits,
        mut advance: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Review {
        let start = self.start();
        Judge::new(engine, &start, limits).review(start, &self.moves(), first, &mut advance)
    }
}

impl AnyRecord {
    /// Marks the main line's missed mates and blunders, each with a better line as a variation.
    /// A series that the solver could not settle is marked as such.
    /// All that the record holds stays, and a second review adds nothing. It returns the same as data.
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
    #[allow(clippy::missing_panics_doc, reason = "marks are on this record's own main line")]
    pub fn review(
        &mut self,
        engine: &Engine,
        limits: &Limits,
        mut advance: impl FnMut(usize),
    ) -> Review {
        let (start, moves) = (self.start(), Vec::from_iter(self.mainline()));
        let review = Judge::new(engine, &start, limits).review(start, &moves, 0, &mut |plies| {
            advance(plies);
            Continue(())
        });
        with_game!(self.rules(), V, _ => {
            let record = self.of_mut::<V>();
            let mainline = Vec::from_iter(record.mainline().map(|ply| ply.id()));
            for mark in &review.marks {
                mark.add_to(record, &mainline).expect("its line is legal there");
            }
        });
        review
    }
}
