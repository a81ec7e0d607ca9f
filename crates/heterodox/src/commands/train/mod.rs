//! `heterodox train`

mod checkpoint;
mod game_file;
mod generations;
pub(crate) mod self_play;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use any_game::board_core::{RuleSet, Variant};
use any_game::engine::Network;
use any_game::engine::training::{Dataset, GameReader, ScoredGame, Trainer};
use any_game::{AnyRules, with_game};
use anyhow::{Context, Result, ensure};

use self::checkpoint::{Checkpoint, replace};
use self::game_file::GameFile;
use self::generations::{Course, positions};
use self::self_play::PlayArgs;
use crate::variant_args::VariantArgs;
use crate::{network_args, output};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
It runs generations: each network plays the games that the next one learns from. The games are kept
in FILE.games, and the training so far in FILE.checkpoint. If the command is stopped, the same one
goes on from those. A larger budget goes on from the network, and replaces it unless that does
better on the games that are held out.")]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// The file to write the network to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace any network of this game that the file holds, even with a worse one
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    play: PlayArgs,
    /// Learn from these files of `heterodox self-play` too; with no budget, from them alone
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// The neurons for each side, a multiple of 32 [default: from 32 to 256, by the positions]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// The passes over the positions in each generation [default: 3, but 16 for a new network
    /// and for the last]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    epochs: Option<u32>,
    /// The share of a game's result in each target; the search's score has the rest [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    result_percent: Option<u8>,
    /// Have the network correct the evaluation that is derived from the rules
    #[arg(long)]
    derived: bool,
}

fn width(text: &str) -> Result<usize> {
    let width = text.parse()?;
    ensure!((32..=512).contains(&width) && width % 32 == 0, "it is a multiple of 32, up to 512");
    Ok(width)
}

impl Args {
    /// The file beside the network that has this further ending.
    fn beside(&self, ending: &str) -> PathBuf {
        let mut name = self.out.clone().into_os_string();
        name.push(ending);
        name.into()
    }

    /// Whether the run has games of its own, and not only those of `--games`.
    fn plays_games(&self) -> bool {
        self.games.is_empty() || self.play.has_budget()
    }

    /// Whether the run learns from `own_games`, and an earlier one has left that file.
    fn continues(&self, own_games: &Path) -> bool {
        let Ok(own) = own_games.canonicalize() else { return false };
        self.plays_games()
            || self.games.iter().any(|it| it.canonicalize().is_ok_and(|it| it == own))
    }

    /// The network that `--out` holds, unless it may be replaced whatever it is worth.
    fn network_to_beat<V: Variant>(&self) -> Result<Option<Network<V>>> {
        if !self.out.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file()) {
            return Ok(None);
        }
        let network = network_args::read_for(&self.out, &self.variant.rules()?)
            .context("--out may replace only a network of this game")?;
        Ok(network.downcast().filter(|_| !self.replace).cloned())
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.variant.rules()?, V, rules => train::<V>(args, rules))
}

fn train<V: Variant>(args: &Args, rules: V::Rules) -> Result<()> {
    let (own_games, checkpoint) = (args.beside(".games"), args.beside(".checkpoint"));
    let self_play = args.play.terms::<V>(rules.clone(), &args.variant, &own_games)?;
    // Games that are only given are learnt afresh, and do not adjust the shipped network.
    let is_fresh = !args.plays_games() && !args.play.has_network();
    let self_play = if is_fresh { self_play.without_network() } else { self_play };
    let (held, state) = (args.network_to_beat::<V>()?, Checkpoint::read(&checkpoint)?);
    // This run's games cannot tell what a network has learnt from others.
    ensure!(
        held.is_none() || args.continues(&own_games),
        "{} already holds a network, which may be the better one; give another --out, or --replace",
        args.out.display()
    );
    let (mut given, mut own) = (Vec::new(), Vec::new());
    for path in &args.games {
        add_games(&mut given, path, &args.variant.rules()?)?;
    }
    // It stays locked to the end, so that a second run does not write the same network.
    let open = || GameFile::open(&own_games, &self_play, |game| own.push(game));
    let file = args.plays_games().then(open).transpose()?;

    // A run that adds to a finished one goes on from its network.
    let learnt = positions(&own);
    let finished = held.clone().filter(|_| file.is_some() && args.play.positions() > learnt);
    let finished = finished.map(|it| Checkpoint { learnt, network: Some(it), fit: Vec::new() });
    let state = state.filter(|it| it.learnt <= learnt).or(finished).unwrap_or(Checkpoint::START);
    let players = args.play.players()?;
    let is_in_series = V::start(rules.clone()).series_number().is_some();
    let checkpoint = checkpoint.as_path();
    let course =
        Course { args, self_play, is_in_series, players, given, own, file, state, checkpoint };
    course.run(|dataset, trainer| {
        keep_the_better(args, held.as_ref(), trainer)?;
        fs::remove_file(checkpoint)
            .with_context(|| format!("cannot remove {}", checkpoint.display()))?;
        report(&rules.name(), dataset, trainer)
    })
}

/// Writes the trainer's network, unless the one that `--out` has `held` does better.
fn keep_the_better<V: Variant>(
    args: &Args,
    held: Option<&Network<V>>,
    trainer: &Trainer<'_, V>,
) -> Result<()> {
    let network = trainer.network();
    match held.map(|old| [old, &network].map(|it| trainer.loss_of(it))) {
        Some([old, new]) if old < new => output::warning(format_args!(
            "{} is left as it is: its loss on the held-out games is {old:.5}, and the new \
             network's is {new:.5}; --replace writes that all the same",
            args.out.display()
        )),
        _ => replace(&args.out, &network.to_bytes())?,
    }
    Ok(())
}

fn report<V: Variant>(name: &str, dataset: &Dataset<V>, trainer: &Trainer<'_, V>) -> Result<()> {
    let (loss, before) = (trainer.loss(), trainer.base_loss());
    if loss >= before {
        output::warning(
            "the last games have taught nothing that holds in others; give it more positions",
        );
    }
    let (mut out, width, positions) = (output::stdout(), trainer.width(), dataset.len());
    writeln!(
        out,
        "{name}: a network {width} wide, from {positions} quiet positions in its last fit"
    )?;
    Ok(writeln!(out, "Loss on held-out games: {loss:.5}, and {before:.5} before that fit")?)
}

fn add_games<V: Variant>(
    games: &mut Vec<ScoredGame<V>>,
    path: &Path,
    rules: &AnyRules,
) -> Result<()> {
    let mut add = || -> Result<()> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let bytes = fs::read(path)?;
        let mut reader = GameReader::new(&bytes)?;
        for game in &mut reader {
            let game: ScoredGame<V> = game?;
            let its = game.start().rules();
            let is_ours =
                rules.definition().is_none() || rules.downcast::<V>().as_ref() == Some(&its);
            ensure!(is_ours, "its games are of another definition, {}", its.name());
            games.push(game);
        }
        if reader.offset() < bytes.len() {
            let (path, offset) = (path.display(), reader.offset());
            output::warning(format_args!("{path} has no whole game from byte {offset} on"));
        }
        Ok(())
    };
    add().with_context(|| format!("cannot learn from {}", path.display()))
}
