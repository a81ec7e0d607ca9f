//! `heterodox match`

mod args;
mod declared;
mod opponent;
mod summary;

use std::sync::{Mutex, PoisonError};

use any_game::{AnyMatch, AnyRound};
use anyhow::{Context, Result};
use rayon::prelude::*;
use service::files::{Counting, MatchRun, MatchTerms};

pub(crate) use self::args::Args;
use self::opponent::Opponent;
use self::summary::Summary;
use crate::output;

pub(crate) fn run(args: &Args) -> Result<()> {
    let (terms, games) = (args.terms()?, args.games());
    let counting = args.sprt.map_or(Counting::AtOnce, Counting::Until);
    let mut run = MatchRun::start(&terms, games, counting, args.pgn.as_deref(), |_| {})?;
    let (contest, rivals) = (run.contest().clone(), rivals(&terms));
    show_warnings(&mut run);
    if run.begun() > 0 {
        output::note(format_args!("resuming after {} of {games} games", run.begun()));
    }

    let bar = output::progress_bar((games - run.begun()).into());
    let run = Mutex::new(run);
    let lock = || run.lock().unwrap_or_else(PoisonError::into_inner);
    let play = |number| -> Result<()> {
        let round = play_round(&terms, &contest, number)?;
        let run = &mut *lock();
        let written = run.add(round, |_| {});
        show_warnings(run);
        let summary = Summary { results: run.results(), sprt: args.sprt };
        bar.set_message(summary.running_score(rivals.as_ref()));
        bar.inc(1);
        Ok(written?)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    let pool = pool.build().context("cannot start the threads")?;
    let numbers = std::iter::from_fn(|| lock().next_round());
    let played = pool.install(|| numbers.par_bridge().try_for_each(play));
    bar.finish_and_clear();

    let run = &mut *lock();
    let finished = run.finish();
    show_warnings(run);
    played?;
    let summary = Summary { results: run.results(), sprt: args.sprt };
    let (mut out, variant) = (output::stdout(), terms.opening.rules().name());
    if args.json {
        output::json(&mut out, &summary.json(&variant, rivals.is_some()))?;
    } else {
        let title = output::plain(format_args!("{variant}: {terms}"));
        summary.write(&mut out, &title, rivals.as_ref())?;
    }
    Ok(finished?)
}

/// What a summary calls the engine and its opponent, if the two differ.
fn rivals(terms: &MatchTerms) -> Option<[String; 2]> {
    if terms.differ_beyond_level() {
        return Some(["Engine", "Opponent"].map(String::from));
    }
    (terms.levels[0] != terms.levels[1]).then(|| terms.levels.map(|level| format!("Level {level}")))
}

fn show_warnings(run: &mut MatchRun) {
    run.take_warnings().iter().for_each(output::warning);
}

/// An outside program is started afresh for each round, so that no round depends on another.
fn play_round(terms: &MatchTerms, contest: &AnyMatch, number: u32) -> Result<AnyRound> {
    let Some(program) = &terms.program else { return Ok(contest.play(number)) };
    let command = &program.command;
    let mut opponent = Opponent::start(program, &terms.opening.rules())
        .with_context(|| format!("cannot play against \"{command}\""))?;
    let round = contest.play_against(number, &mut |game, limits| {
        opponent.choose(game, limits).map_err(|error| format!("{error:#}").into())
    });
    round.with_context(|| format!("cannot play game {number} against \"{command}\""))
}
