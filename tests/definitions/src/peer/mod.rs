//! Legal moves, FEN and endings against Fairy-Stockfish, over random games.

mod process;
mod program;
pub(crate) mod race;
mod sample;

use std::fs::File;
use std::io::{Write, read_to_string};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use board_core::Variant;
use fairy::{Catalogue, Position, Rules, SHIPPED};

use self::program::Peer;
use self::sample::Sample;
use crate::dice::Dice;
use crate::random::{self, Scope};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The program, built with largeboards=yes
    program: PathBuf,
    /// Compare the sections of this file
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
    /// Compare so many random definitions
    #[arg(long, value_name = "N", conflicts_with = "variants")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=fairy::limits::SECTIONS as u64))]
    random: Option<u64>,
    /// Only the definitions of these names
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Random games of each definition
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: usize,
    /// The most plies of a game
    #[arg(long, value_name = "N", default_value_t = 300)]
    plies: usize,
    /// Note here what the program has confirmed, and ask again only where our answers change
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

/// Prints each definition that is refused or that differs, and then the totals.
pub(crate) fn compare(options: &Options, seed: u64) -> Result<()> {
    let text = match (&options.variants, options.random) {
        (Some(path), _) => {
            std::fs::read_to_string(path).with_context(|| path.display().to_string())?
        }
        (None, Some(count)) => (0..count)
            .map(|index| format!("random-{index}"))
            .map(|name| random::definition(&name, Scope::Peer, &mut Dice::new(&name, seed)).0)
            .collect(),
        (None, None) => SHIPPED.iter().map(|term| format!("[{0}:{0}]\n", term.name())).collect(),
    };
    let mut scratch = tempfile::NamedTempFile::new()?;
    scratch.write_all(text.as_bytes())?;
    let file = (options.variants.is_some() || options.random.is_some()).then(|| scratch.path());
    let log = match &options.resume {
        Some(path) => File::options().read(true).append(true).create(true).open(path)?,
        None => tempfile::tempfile()?,
    };
    let peer = Peer::start(&options.program, file)?;
    let mut run = Run { options, seed, peer, confirmed: read_to_string(&log)?, log };

    let (mut loaded, mut agreeing, mut differing, mut positions) = (0, 0, 0, 0);
    let catalogue = Catalogue::read(&text)?;
    for section in catalogue.sections() {
        let name = section.name();
        if !options.only.is_empty() && !options.only.iter().any(|it| it == name) {
            continue;
        }
        let Ok(rules) = section.rules().inspect_err(|error| println!("{name} is refused: {error}"))
        else {
            continue;
        };
        loaded += 1;
        if !run.peer.has(name) {
            continue;
        }
        let compared = match rules.clone() {
            Rules::Small(rules) => run.compare(name, &Position::start(rules)),
            Rules::Large(rules) => run.compare(name, &Position::start(rules)),
        };
        match compared {
            Ok(count) => (agreeing, positions) = (agreeing + 1, positions + count),
            Err(error) => {
                println!("{name} differs: {error:#}\n  {rules}");
                (differing, run.peer) = (differing + 1, Peer::start(&options.program, file)?);
            }
        }
    }
    let (sections, compared) = (catalogue.sections().len(), agreeing + differing);
    println!("{loaded} of {sections} load, and the program has {compared} of those.");
    println!(
        "{agreeing} agree over {} games each, and {positions} positions in all.",
        options.games
    );
    ensure!(compared > 0, "nothing was compared");
    ensure!(differing == 0, "{differing} differ");
    Ok(())
}

struct Run<'o> {
    options: &'o Options,
    seed: u64,
    peer: Peer,
    /// What earlier runs wrote to the log.
    confirmed: String,
    log: File,
}

impl Run<'_> {
    /// Compares the games of one definition, and counts their positions.
    fn compare<V: Variant>(&mut self, name: &str, start: &V) -> Result<usize> {
        let Options { games, plies, .. } = *self.options;
        let sample = Sample::play(start, games, plies, &mut Dice::new(name, !self.seed))?;
        let entry = format!("{name} {} {:016x}", sample.steps.len(), sample.digest());
        if !self.confirmed.lines().any(|line| line == entry) {
            self.peer.compare(name, &sample)?;
            self.log.write_all(format!("{entry}\n").as_bytes())?;
        }
        Ok(sample.steps.len())
    }
}
