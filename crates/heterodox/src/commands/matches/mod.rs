//! `heterodox match`

mod args;
mod journal;
mod opponent;
mod report;
mod terms;

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use any_game::{AnyMatch, AnyRound};
use anyhow::{Context, Result, bail};
use rayon::prelude::*;

pub(crate) use self::args::Args;
use self::journal::Journal;
use self::opponent::Opponent;
use self::report::Report;
use self::terms::{Played, Terms, VERSION};
use crate::output;

pub(crate) fn run(args: &Args) -> Result<()> {
    let (plan, games) = (args.plan()?, args.games());
    let opening = plan.contest.opening();
    if let Some(round) = plan.contest.resume(1, &opening) {
        bail!("the game is over before the match begins: {}", round.ending());
    }

    let (mut report, mut finished) = (Report::new(args.sprt), HashSet::new());
    let resume = |played: Played| {
        if (1..=games).contains(&played.round.number()) && finished.insert(played.round.number()) {
            report.add(played);
        }
    };
    let journal = args.pgn.as_deref().map(|path| Journal::open(path, Terms::new(&plan), resume));
    let journal = journal.transpose()?;
    if !finished.is_empty() {
        output::note(format_args!("resuming after {} of {games} games", finished.len()));
    }

    let bar = output::progress_bar(u64::from(games) - finished.len() as u64);
    let results = Mutex::new((report, journal));
    let lock = || results.lock().unwrap_or_else(PoisonError::into_inner);
    let play = |number| -> Result<()> {
        let round = play_round(args, &plan.contest, number)?;
        let (report, journal) = &mut *lock();
        journal.as_mut().map(|journal| journal.add(&round)).transpose()?;
        report.add(Played { round, version: VERSION.into() });
        bar.set_message(report.running_score(plan.rivals.as_ref()));
        bar.inc(1);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    let to_play = (1..=games).filter(|number| !finished.contains(number));
    let to_play = to_play.take_while(|_| !lock().0.is_decided());
    let pool = pool.build().context("cannot start the threads")?;
    let played = pool.install(|| to_play.par_bridge().try_for_each(play));
    bar.finish_and_clear();

    let (report, journal) = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let closed = journal.map_or(Ok(()), Journal::close);
    played?;
    let (mut out, variant) = (output::stdout(), opening.rules().to_string());
    if args.json {
        output::json(&mut out, &report.json(&variant, plan.rivals.is_some()))?;
    } else {
        let title = output::plain(format_args!("{variant}: {}", plan.terms));
        report.write(&mut out, &title, plan.rivals.as_ref())?;
    }
    closed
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
