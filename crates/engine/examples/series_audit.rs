//! Holds games that are played in series against the solver: which mates were there, which were
//! taken, and which could have been avoided?
//!
//! ```sh
//! heterodox match -v italian --movetime 1000 --games 100 --pgn games.pgn
//! cargo run --release -p heterodox-engine --example series_audit games.pgn 9 6
//! ```
//!
//! Here it solves each series up to the ninth. Where one up to the sixth held a mate, it also tries
//! every way to play the series before. It names each game whose ninth is proved to hold no mate.

use std::collections::HashSet;
use std::error::Error;

use board_core::{Key, Move, OrthodoxMoves};
use engine::{Limits, Problem, Solver, Verdict};
use game_record::{GameText, Reader};
use progressive::ordinary;

/// How many games did each thing in one series.
#[derive(Clone, Copy, Default)]
struct Counts {
    reached: u32,
    had_mate: u32,
    took_mate: u32,
    was_avoidable: u32,
}

struct Audit {
    solver: Solver,
    /// By series, from the first.
    counts: Vec<Counts>,
    last_avoided: usize,
}

impl Audit {
    fn add<V: OrthodoxMoves>(&mut self, text: &GameText) -> Result<(), Box<dyn Error>> {
        let record = text.parse::<V>(Default::default())?.into_record();
        let mut starts: Vec<V> = record.mainline().map(|ply| *ply.before()).collect();
        starts.dedup_by_key(|position| position.series_number());
        for (index, start) in starts.iter().enumerate() {
            let series = start.series_number().unwrap_or(1) as usize;
            if series > self.counts.len() {
                break;
            }
            let has_mate = self.mate(start).is_some();
            let winner = record.end().outcome().and_then(|outcome| outcome.winner());
            let is_taken = index + 1 == starts.len() && winner == Some(start.player());
            let before = index.checked_sub(1).filter(|_| has_mate && series <= self.last_avoided);
            let is_avoidable = before.is_some_and(|before| {
                self.has_safe_end(&starts[before], &mut HashSet::new(), &mut Vec::new())
            });
            if has_mate && !is_taken {
                println!("A mate was missed in {}", start.fen());
            }
            if is_avoidable {
                println!("A mate could have been avoided in {}", starts[index - 1].fen());
            }
            if !has_mate && series == self.counts.len() {
                let (round, result) = (record.tag("Round").unwrap_or("?"), record.result());
                let last = starts.last().and_then(V::series_number).unwrap_or(1);
                println!(
                    "Round {round}, {result} in series {last}, had no mate in {}",
                    start.fen()
                );
            }
            let counts = &mut self.counts[series - 1];
            counts.reached += 1;
            counts.had_mate += u32::from(has_mate);
            counts.took_mate += u32::from(is_taken);
            counts.was_avoidable += u32::from(is_avoidable);
        }
        Ok(())
    }

    fn mate<V: OrthodoxMoves>(&mut self, start: &V) -> Option<Vec<Move<V>>> {
        match self.solver.solve(&Problem::rest_of_series(start), &Limits::NONE).verdict() {
            Verdict::Mate(line) => Some(line.clone()),
            _ => None,
        }
    }

    /// Whether the player can end the series and leave no mate. Known `mates` are tried first.
    fn has_safe_end<V: OrthodoxMoves>(
        &mut self,
        position: &V,
        seen: &mut HashSet<Key>,
        mates: &mut Vec<Vec<Move<V>>>,
    ) -> bool {
        position.legal_moves().iter().any(|mv| {
            let next = mv.play();
            if let Some(outcome) = next.outcome() {
                outcome.winner() != Some(!position.player())
            } else if !seen.insert(next.search_key()) {
                false
            } else if !mv.ends_turn() {
                self.has_safe_end(&next, seen, mates)
            } else if let Some(index) = mates.iter().position(|line| wins(&next, line)) {
                mates[..=index].rotate_right(1);
                false
            } else {
                self.mate(&next).map(|line| mates.insert(0, line)).is_none()
            }
        })
    }
}

fn wins<V: OrthodoxMoves>(start: &V, line: &[Move<V>]) -> bool {
    let play = |position: V, mv: &Move<V>| {
        position.legal(*mv).ok().filter(|_| position.player() == start.player()).map(|mv| mv.play())
    };
    let outcome = line.iter().try_fold(*start, play).and_then(|end| end.outcome());
    outcome.is_some_and(|outcome| outcome.winner() == Some(start.player()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [file, last_solved, last_avoided] = &std::env::args().skip(1).collect::<Vec<_>>()[..]
    else {
        return Err("give a PGN file and two series' numbers".into());
    };
    let counts = vec![Counts::default(); last_solved.parse::<u8>()?.into()];
    let mut audit = Audit { solver: Solver::new(), counts, last_avoided: last_avoided.parse()? };
    for text in Reader::new(std::fs::File::open(file)?) {
        let text = text?;
        if text.variant().is_some_and(|name| name.parse::<ordinary::Rules>().is_ok()) {
            audit.add::<ordinary::Position>(&text)?;
        } else {
            audit.add::<progressive::Position>(&text)?;
        }
    }
    println!("| series | games | with a mate | taken | avoidable |\n|---|---|---|---|---|");
    for (series, Counts { reached, had_mate, took_mate, was_avoidable }) in (1..).zip(audit.counts)
    {
        let avoidable =
            if series <= audit.last_avoided { was_avoidable.to_string() } else { String::new() };
        println!("| {series} | {reached} | {had_mate} | {took_mate} | {avoidable} |");
    }
    Ok(())
}
