//! `heterodox report`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use any_game::engine::Stop;
use anyhow::{Context, Result, ensure};
use service::report::{ReportBudget, ReportRun, ReportTerms};

use crate::limit_args::minutes;
use crate::network_args::NetworkArg;
use crate::output;
use crate::position_args::PositionArgs;

/// The steps of the progress bar.
const STEPS: u64 = 1000;

#[derive(Debug, clap::Args)]
#[command(mut_arg("moves", |moves| moves.help("Moves that every game begins with, in any form that is read")))]
#[command(after_help = "\
The games are kept in the folder FILE.games. If the command is stopped, the same one goes on from
them, and so does one with more minutes. Ctrl-C writes the report so far.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The minutes to spend, with those of earlier runs [default: 10, or no limit with --games]
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
    /// The page to write [default: the game's name with .html, or none with --json]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The strengths to play at, as nodes for a move or a series [default: 1000,10000 and on by
    /// tens as there is time, or from 10000 for a series]
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Vec<u64>,
    /// Play this many games at each strength, so that the report is the same on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The most games that measure the pieces [default: 16384, or ten times --games]
    #[arg(long, value_name = "N")]
    value_games: Option<u32>,
    /// The seed that varies the games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many centipawns worse than the best the first ten plies may be
    #[arg(long, value_name = "CP", default_value_t = ReportTerms::DEFAULT_VARIETY, value_parser = clap::value_parser!(u16).range(..=1000))]
    variety: u16,
    #[command(flatten)]
    network: NetworkArg,
    /// The number of games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn terms(&self) -> Result<ReportTerms> {
        let most = ReportTerms::MAX_STRENGTHS;
        ensure!(self.nodes.len() <= most, "--nodes takes at most {most} strengths");
        let mut terms = ReportTerms::new(self.position.game()?);
        terms.network = self.network.read(&terms.opening.rules())?;
        (terms.nodes, terms.seed, terms.variety) = (self.nodes.clone(), self.seed, self.variety);
        Ok(terms)
    }

    fn page(&self, terms: &ReportTerms) -> Option<PathBuf> {
        let is_unsafe = |c: char| !c.is_alphanumeric() && !"-_+=".contains(c);
        let named = || format!("{}.html", terms.opening.rules().name().replace(is_unsafe, "-"));
        self.out.clone().or_else(|| (!self.json).then(|| named().into()))
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let terms = args.terms()?;
    let page = args.page(&terms);
    let budget =
        ReportBudget { time: args.minutes, games: args.games, value_games: args.value_games };
    let mut run = ReportRun::start(terms, budget, page.as_deref())?;
    if run.games() > 0 {
        output::note(format_args!("resuming after {} games", run.games()));
    }

    let stop = Stop::new();
    let interrupted = stop.clone();
    ctrlc::set_handler(move || interrupted.raise()).context("cannot take Ctrl-C")?;
    let bar = output::progress_bar(STEPS);
    let show = |run: &mut ReportRun| {
        run.take_warnings().iter().for_each(output::warning);
        bar.set_position((run.progress() * STEPS as f64) as u64);
        bar.set_message(format!("{} games", run.games()));
    };
    show(&mut run);
    bar.reset_eta();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let worked = run.work(args.threads.map_or(cores, usize::from), &stop, show);
    bar.finish_and_clear();

    let report = run.finish();
    worked?;
    let (report, mut out) = (report?, output::stdout());
    if args.json {
        output::json(&mut out, &report)
    } else {
        writeln!(out, "{}", output::plain(&report))
    }?;
    if let Some(page) = page {
        output::note(format_args!("the report is in {}", page.display()));
    }
    ensure!(!stop.is_raised(), "interrupted, so the report has only the games so far");
    Ok(())
}
