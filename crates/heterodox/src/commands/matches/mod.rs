//! `heterodox match`

mod args;
mod opponent;
mod report;

use std::collections::HashSet;
use std::io;
use std::sync::{Mutex, PoisonError};

use any_game::files::{Journal, Played, VERSION};
use any_game::{AnyMatch, AnyRound, MatchTerms};
use anyhow::{Context, Result, bail};
use rayon::prelude::*;

pub(crate) use self::args::Args;
use self::opponent::Opponent;
use self::report::Report;
use crate::output;

pub(crate) fn run(args: &Args) -> Result<()> {
    let (terms, games) = (args.terms()?, args.games());
    let (contest, rivals) = (terms.contest(), rivals(&terms));
    if let Some(round) = contest.resume(1, &terms.opening) {
        bail!("the game is over before the match begins: {}", round.ending());
    }

    let (mut report, mut finished) = (Report::new(args.sprt), HashSet::new());
    let resume = |played: Played| {
        if (1..=games).contains(&played.round.number()) && finished.insert(played.round.number()) {
            report.add(played);
        }
    };
    let journal = args.pgn.as_deref().map(|path| Journal::open(path, terms.clone(), resume));
    let mut journal = journal.transpose()?;
    tell(&mut journal, |_| Ok(()))?;
    if !finished.is_empty() {
        output::note(format_args!("resuming after {} of {games} games", finished.len()));
    }

    let bar = output::progress_bar(u64::from(games) - finished.len() as u64);
    let results = Mutex::new((report, journal));
    let lock = || results.lock().unwrap_or_else(PoisonError::into_inner);
    let play = |number| -> Result<()> {
        let round = play_round(args, &contest, number)?;
        let (report, journal) = &mut *lock();
        tell(journal, |journal| journal.add(&round))?;
        report.add(Played { round, version: VERSION.into() });
        bar.set_message(report.running_score(rivals.as_ref()));
        bar.inc(1);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    let to_play = (1..=games).filter(|number| !finished.contains(number));
    let to_play = to_play.take_while(|_| !lock().0.is_decided());
    let pool = pool.build().context("cannot start the threads")?;
    let played = pool.install(|| to_play.par_bridge().try_for_each(play));
    bar.finish_and_clear();

    let (report, mut journal) = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let closed = tell(&mut journal, Journal::finish);
    played?;
    let (mut out, variant) = (output::stdout(), terms.opening.rules().to_string());
    if args.json {
        output::json(&mut out, &report.json(&variant, rivals.is_some()))?;
    } else {
        let title = output::plain(format_args!("{variant}: {terms}"));
        report.write(&mut out, &title, rivals.as_ref())?;
    }
    closed
}

/// What a report calls the engine and its opponent, if the two differ.
fn rivals(terms: &MatchTerms) -> Option<[String; 2]> {
    if terms.differ_beyond_level() {
        return Some(["Engine", "Opponent"].map(String::from));
    }
    (terms.levels[0] != terms.levels[1]).then(|| terms.levels.map(|level| format!("Level {level}")))
}

/// Does something with the file, if there is one, and passes on its warnings.
fn tell(
    journal: &mut Option<Journal>,
    action: impl FnOnce(&mut Journal) -> io::Result<()>,
) -> Result<()> {
    let Some(journal) = journal else { return Ok(()) };
    let done = action(journal);
    journal.take_warnings().iter().for_each(output::warning);
    Ok(done?)
}

/// An outside program is started afresh for each round, so that no round depends on another.
fn play_round(args: &Args, contest: &AnyMatch, number: u32) -> Result<AnyRound> {
    let Some(command) = &args.opponent else { return Ok(contest.play(number)) };
    let play = || -> Result<_> {
        let mut opponent =
            Opponent::start(command, &args.opponent_option, contest.opening().rules())?;
        Ok(contest.play_against(number, &mut opponent)?)
    };
    play().with_context(|| format!("cannot play game {number} against \"{command}\""))
}
