//! Random games under one definition, and what we say of each of their positions.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Context, Result, ensure};
use board_core::{Game, Legal, Outcome, Variant};

use crate::dice::Dice;

/// What comes up twice is kept once.
pub(super) struct Sample<V: Variant> {
    pub rules: V::Rules,
    pub steps: Vec<Step>,
    /// Each game, and each without its last move, since the program must not end it sooner.
    pub games: Vec<Game<V>>,
}

/// A position, with our FEN and our moves.
#[derive(Hash)]
pub(super) struct Step {
    /// What follows `position` in UCI: our last FEN, and the move from it.
    pub how: String,
    pub fen: String,
    /// In order, with spaces between.
    pub moves: String,
}

impl<V: Variant> Sample<V> {
    pub(super) fn play(start: &V, games: usize, plies: usize, dice: &mut Dice) -> Result<Self> {
        let mut sample = Self { rules: start.rules(), steps: Vec::new(), games: Vec::new() };
        // The program misreads the clock of a start with one field for castling and en passant.
        let is_cut_short = sample.rules.to_string().contains(" w - 0 1");
        let how = if is_cut_short { format!("fen {}", start.fen()) } else { "startpos".into() };
        sample.add_step(how, start)?;
        let (mut steps, mut lines) = (HashSet::new(), HashSet::new());
        for _ in 0..games {
            let mut game = Game::new(start.clone());
            while game.moves().len() < plies && ending(&game).is_none() {
                let (position, own_last) = (game.position(), game.moves().nth_back(1));
                let fen = position.fen();
                let mv = dice.legal_move(position, own_last.map(Legal::to_move));
                let mv = mv.with_context(|| format!("no move in {fen}"))?;
                let how = format!("fen {fen} moves {}", mv.uci());
                ensure!(game.play(mv.to_move()).is_ok(), "{how} is refused");
                if steps.insert(how.clone()) {
                    sample.add_step(how, game.position())?;
                }
            }
            let mut sooner = game.clone();
            sooner.undo();
            sample.games.extend([game, sooner].into_iter().filter(|it| lines.insert(line(it))));
        }
        Ok(sample)
    }

    fn add_step(&mut self, how: String, position: &V) -> Result<()> {
        let fen = position.fen();
        let read = V::from_fen(position.rules(), &fen);
        ensure!(read.as_ref() == Ok(position), "after {how}, our FEN {fen} reads as {read:?}");
        let mut moves: Vec<_> = position.legal_moves().iter().map(Legal::uci).collect();
        moves.sort_unstable();
        self.steps.push(Step { how, fen, moves: moves.join(" ") });
        Ok(())
    }

    /// A hash of the rules and of all that we say.
    pub(super) fn digest(&self) -> u64 {
        let result = |game| (line(game), ending(game).map(Outcome::result));
        let results: Vec<_> = self.games.iter().map(result).collect();
        let said = (self.rules.to_string(), &self.steps, results);
        BuildHasherDefault::<DefaultHasher>::new().hash_one(said)
    }
}

/// How a game ends, if every draw is claimed.
pub(super) fn ending<V: Variant>(game: &Game<V>) -> Option<Outcome> {
    game.outcome().or(game.claimable_draw().map(Outcome::Draw))
}

fn line<V: Variant>(game: &Game<V>) -> Vec<u64> {
    game.moves().map(|mv| mv.to_bits().into()).collect()
}
