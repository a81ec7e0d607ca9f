//! `heterodox train`

mod game_file;
pub(crate) mod self_play;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use any_game::engine::training::{Dataset, GameReader, Trainer};
use any_game::engine::{Base, Searchable};
use any_game::with_game;
use anyhow::{Context, Result, ensure};

use self::self_play::PlayArgs;
use crate::position_args::VariantArg;
use crate::{network_args, output};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The games are kept in FILE.games, and the training so far in FILE.checkpoint. If the command is
stopped, the same one goes on from those. A larger budget adds games, and learns afresh from all.")]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// The file to write the network to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayArgs,
    /// Learn from these files of `heterodox self-play` too; with no budget, from them alone
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// The neurons for each side, a multiple of 32 [default: from 32 to 128, by the positions]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// The passes over the positions [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    epochs: Option<u32>,
    /// The share of a game's result in each target; the search's score has the rest [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    result_percent: Option<u8>,
    /// Correct the evaluation that is derived from the rules, and not the handcrafted one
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
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.variant.rules()?, V, rules => train::<V>(args, rules))
}

fn train<V: Searchable>(args: &Args, rules: V::Rules) -> Result<()> {
    let self_play = args.play.terms::<V>(rules, &args.variant)?;
    if args.out.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file()) {
        network_args::read_for(&args.out, args.variant.rules()?)
            .context("--out may replace only a network of this game")?;
    }
    let (own_games, checkpoint) = (args.beside(".games"), args.beside(".checkpoint"));
    let mut dataset =
        Dataset::<V>::new(if args.derived { Base::Derived } else { Base::Handcrafted });
    args.games.iter().try_for_each(|path| add_games(&mut dataset, path))?;
    // It stays locked to the end, so that a second run does not write the same network.
    let _lock = if args.games.is_empty() || args.play.has_budget() {
        let mut file = game_file::GameFile::open(&own_games, &self_play)?;
        // The minutes of a run that was stopped while it learnt have been spent.
        if !(args.play.is_timed() && checkpoint.exists()) {
            args.play.fill(&mut file, &self_play)?;
        }
        file.read(|game| dataset.add(game))?;
        Some(file)
    } else {
        None
    };

    let trainer = Trainer::new(&dataset)?.with_seed(args.play.seed);
    let trainer = args.result_percent.into_iter().fold(trainer, Trainer::with_result_percent);
    let trainer = args.width.into_iter().fold(trainer, Trainer::with_width);
    let mut trainer = args.epochs.into_iter().fold(trainer, Trainer::with_epochs);
    match fs::read(&checkpoint).map(|bytes| trainer.resume(&bytes)) {
        Ok(Ok(())) => {
            output::note(format_args!("resuming with {} epochs left", trainer.epochs_left()))
        }
        Ok(Err(error)) => output::note(format_args!("learning afresh: {error}")),
        Err(_) => {}
    }
    let bar = output::progress_bar(trainer.epochs_left().into());
    while trainer.epochs_left() > 0 {
        replace(&checkpoint, &trainer.checkpoint())?;
        bar.set_message(format!("loss {:.5}", trainer.loss()));
        trainer.run_epoch();
        bar.inc(1);
    }
    bar.finish_and_clear();

    let network = trainer.network();
    replace(&args.out, &network.to_bytes())?;
    fs::remove_file(&checkpoint)
        .with_context(|| format!("cannot remove {}", checkpoint.display()))?;
    if trainer.loss() >= trainer.base_loss() {
        output::warning(
            "the network has learnt nothing that holds in other games; give it more positions",
        );
    }
    let (mut out, width, positions) = (output::stdout(), network.width(), dataset.len());
    writeln!(out, "{rules}: a network {width} wide, from {positions} quiet positions")?;
    Ok(writeln!(
        out,
        "Loss on held-out games: {:.5}, and {:.5} without it",
        trainer.loss(),
        trainer.base_loss()
    )?)
}

fn add_games<V: Searchable>(dataset: &mut Dataset<V>, path: &Path) -> Result<()> {
    let mut add = || -> Result<()> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let bytes = fs::read(path)?;
        let mut reader = GameReader::new(&bytes)?;
        reader.try_for_each(|game| game.map(|game| dataset.add(&game)))?;
        if reader.offset() < bytes.len() {
            let (path, offset) = (path.display(), reader.offset());
            output::warning(format_args!("{path} has no whole game from byte {offset} on"));
        }
        Ok(())
    };
    add().with_context(|| format!("cannot learn from {}", path.display()))
}

/// Writes a whole file, or leaves the old one as it is.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
