//! `heterodox train`

mod game_file;
pub(crate) mod self_play;

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use any_game::board_core::{RuleSet, Variant};
use any_game::engine::training::{CHECKPOINT_MAGIC, Dataset, GameReader, ScoredGame, Trainer};
use any_game::engine::{Base, Network};
use any_game::{AnyRules, with_game};
use anyhow::{Context, Result, ensure};

use self::self_play::PlayArgs;
use crate::variant_args::VariantArgs;
use crate::{network_args, output};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The games are kept in FILE.games, and the training so far in FILE.checkpoint. If the command is
stopped, the same one goes on from those. A larger budget adds games, and learns afresh from all.
Its network replaces the last one unless it does worse on the games that are held out.")]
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
    let self_play = args.play.terms::<V>(rules.clone(), &args.variant)?;
    let (own_games, checkpoint) = (args.beside(".games"), args.beside(".checkpoint"));
    // This run's games cannot tell what a network has learnt from others.
    ensure!(
        args.network_to_beat::<V>()?.is_none() || args.continues(&own_games),
        "{} already holds a network, which may be the better one; give another --out, or --replace",
        args.out.display()
    );
    let was_learning = read_checkpoint(&checkpoint)?.is_some();
    let mut dataset =
        Dataset::<V>::new(if args.derived { Base::Derived } else { Base::Handcrafted });
    args.games.iter().try_for_each(|path| add_games(&mut dataset, path, &args.variant.rules()?))?;
    // It stays locked to the end, so that a second run does not write the same network.
    let _lock = if args.plays_games() {
        let mut file = game_file::GameFile::open(&own_games, &self_play)?;
        // The minutes of a run that was stopped while it learnt have been spent.
        if !(args.play.is_timed() && was_learning) {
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
    match read_checkpoint(&checkpoint)?.map(|bytes| trainer.resume(&bytes)) {
        Some(Ok(())) => {
            output::note(format_args!("resuming with {} epochs left", trainer.epochs_left()))
        }
        Some(Err(error)) => output::note(format_args!("learning afresh: {error}")),
        None => {}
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
    let losses = args.network_to_beat()?.map(|old| [&old, &network].map(|it| trainer.loss_of(it)));
    match losses {
        Some([old, new]) if old < new => output::warning(format_args!(
            "{} is left as it is: its loss on the held-out games is {old:.5}, and the new \
             network's is {new:.5}; --replace writes that all the same",
            args.out.display()
        )),
        _ => replace(&args.out, &network.to_bytes())?,
    }
    fs::remove_file(&checkpoint)
        .with_context(|| format!("cannot remove {}", checkpoint.display()))?;
    if trainer.loss() >= trainer.base_loss() {
        output::warning(
            "the network has learnt nothing that holds in other games; give it more positions",
        );
    }
    let (mut out, width, positions) = (output::stdout(), network.width(), dataset.len());
    writeln!(out, "{}: a network {width} wide, from {positions} quiet positions", rules.name())?;
    Ok(writeln!(
        out,
        "Loss on held-out games: {:.5}, and {:.5} without it",
        trainer.loss(),
        trainer.base_loss()
    )?)
}

/// The checkpoint at `path`, if there is one. Any other file there is refused.
fn read_checkpoint(path: &Path) -> Result<Option<Vec<u8>>> {
    let read = || -> Result<_> {
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            metadata => ensure!(metadata?.is_file(), "it is not a file"),
        }
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        Read::by_ref(&mut file).take(CHECKPOINT_MAGIC.len() as u64).read_to_end(&mut bytes)?;
        ensure!(
            bytes.is_empty() || bytes == CHECKPOINT_MAGIC.as_bytes(),
            "it holds something else"
        );
        file.read_to_end(&mut bytes)?;
        Ok((!bytes.is_empty()).then_some(bytes))
    };
    read().with_context(|| format!("cannot keep checkpoints in {}", path.display()))
}

fn add_games<V: Variant>(dataset: &mut Dataset<V>, path: &Path, rules: &AnyRules) -> Result<()> {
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
            dataset.add(&game);
        }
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
        file.as_file().sync_all()?;
        // Windows renames no file that is open.
        Ok(file.into_temp_path().persist(path)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
