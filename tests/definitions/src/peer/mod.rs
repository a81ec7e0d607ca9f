//! Legal moves, FEN and endings against Fairy-Stockfish, over random games.

mod process;
pub(crate) mod race;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use board_core::{Draw, Game, Legal, MoveKind, Outcome, RuleSet, Variant};
use fairy::{Catalogue, Position, Rules, SHIPPED};

use self::process::Process;
use crate::dice::Dice;
use crate::random::{self, Scope};

/// Which definitions to compare.
pub(crate) enum Source<'a> {
    Shipped,
    File(&'a Path),
    Random(u64),
}

/// How much to play under each definition.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub games: u64,
    pub plies: usize,
    pub seed: u64,
}

/// Prints each definition that is refused or that differs, and then the totals.
pub(crate) fn compare(
    program: &Path,
    source: &Source<'_>,
    only: Option<&str>,
    effort: Effort,
) -> Result<()> {
    let mut scratch = tempfile::NamedTempFile::new()?;
    let text = match *source {
        Source::Shipped => SHIPPED.iter().map(|term| format!("[{0}:{0}]\n", term.name())).collect(),
        Source::File(path) => std::fs::read_to_string(path)?,
        Source::Random(count) => {
            let names = (0..count).map(|index| format!("random-{index}"));
            names
                .map(|name| {
                    random::definition(&name, Scope::Peer, &mut Dice::new(&name, effort.seed)).0
                })
                .collect()
        }
    };
    scratch.write_all(text.as_bytes())?;
    let variants = (!matches!(source, Source::Shipped)).then(|| scratch.path());
    let (mut loaded, mut compared, mut differing, mut positions) = (0, 0, 0, 0);
    let (catalogue, mut peer) = (Catalogue::read(&text)?, Peer::start(program, variants)?);
    for section in
        catalogue.sections().iter().filter(|it| only.is_none_or(|name| name == it.name()))
    {
        let Ok(rules) =
            section.rules().inspect_err(|error| println!("{} is refused: {error}", section.name()))
        else {
            continue;
        };
        loaded += 1;
        if !peer.variants.iter().any(|name| name == rules.name()) {
            continue;
        }
        compared += 1;
        match peer.compare(&rules, effort) {
            Ok(count) => positions += count,
            Err(error) => {
                println!("{} differs: {error:#}\n  {rules}", rules.name());
                (differing, peer) = (differing + 1, Peer::start(program, variants)?);
            }
        }
    }
    let (sections, games) = (catalogue.sections().len(), effort.games);
    println!("{loaded} of {sections} load, and the program has {compared} of those.");
    println!(
        "{} agree over {games} games each, and {positions} positions in all.",
        compared - differing
    );
    ensure!(differing == 0, "{differing} differ");
    Ok(())
}

/// The program twice, since it lists moves under UCI, and tells of repetitions under XBoard alone.
struct Peer {
    uci: Process,
    xboard: Process,
    variants: Vec<String>,
    is_start_cut_short: bool,
    program: PathBuf,
    file: Option<PathBuf>,
}

impl Peer {
    fn start(program: &Path, file: Option<&Path>) -> Result<Self> {
        let (uci, variants) = Process::uci(program, file)?;
        let xboard = Self::xboard(program, file, "chess")?;
        Ok(Self {
            uci,
            xboard,
            variants,
            is_start_cut_short: false,
            program: program.into(),
            file: file.map(Into::into),
        })
    }

    fn xboard(program: &Path, file: Option<&Path>, variant: &str) -> Result<Process> {
        Process::start(
            program,
            file,
            &format!("xboard\nmemory 1\neasy\nsd 1\nforce\nvariant {variant}"),
        )
    }

    fn compare(&mut self, rules: &Rules, effort: Effort) -> Result<usize> {
        self.uci.send(&format!("setoption name UCI_Variant value {}", rules.name()))?;
        self.xboard.send(&format!("force\nvariant {}", rules.name()))?;
        self.is_start_cut_short = rules.to_string().contains(" w - 0 1");
        let mut dice = Dice::new(rules.name(), !effort.seed);
        // A game that is over at the start is the same every time.
        let games = if race::defined_perft(rules, 1) == 0 { 1 } else { effort.games };
        (0..games).try_fold(0, |count, _| {
            let played = match rules.clone() {
                Rules::Small(rules) => {
                    self.compare_game(Position::start(rules), effort.plies, &mut dice)
                }
                Rules::Large(rules) => {
                    self.compare_game(Position::start(rules), effort.plies, &mut dice)
                }
            };
            Ok(count + played?)
        })
    }

    fn compare_game<V: Variant>(
        &mut self,
        start: V,
        plies: usize,
        dice: &mut Dice,
    ) -> Result<usize> {
        let mut game = Game::new(start);
        while game.moves().len() < plies
            && game.outcome().is_none()
            && game.claimable_draw().is_none()
        {
            let own_last = game.moves().nth_back(1).map(Legal::to_move);
            let mv = dice.legal_move(game.position(), own_last).map(Legal::to_move);
            ensure!(
                mv.is_some_and(|mv| game.play(mv).is_ok()),
                "no move in {}",
                game.position().fen()
            );
        }
        self.compare_moves(&game)?;
        self.compare_ending(&game)?;
        let count = game.moves().len() + 1;
        // The program must not have ended it a move sooner either.
        game.undo().map_or(Ok(()), |_| self.compare_ending(&game))?;
        Ok(count)
    }

    /// The program reads our FEN, plays our move, and shows its FEN and its moves.
    fn compare_moves<V: Variant>(&mut self, game: &Game<V>) -> Result<()> {
        let steps = game
            .moves()
            .map(|mv| (format!("fen {} moves {}", mv.position().fen(), mv.uci()), mv.play()));
        // It misreads the clock of a start that has only one field for castling and en passant.
        let start = if self.is_start_cut_short {
            format!("fen {}", game.start().fen())
        } else {
            "startpos".into()
        };
        let steps: Vec<_> = [(start, game.start().clone())].into_iter().chain(steps).collect();
        self.uci.send(
            &steps
                .iter()
                .map(|(how, _)| format!("position {how}\nd\ngo perft 1\n"))
                .collect::<String>(),
        )?;
        // Its two threads answer in turn, but not in step.
        let (mut fens, mut lists, mut list) = (Vec::new(), Vec::new(), Vec::new());
        while lists.len() < steps.len() {
            let line = self.uci.line()?;
            if let Some(fen) = line.strip_prefix("Fen: ") {
                fens.push(fen.to_owned());
            } else if let Some(mv) = line.strip_suffix(": 1").filter(|mv| !mv.contains(' ')) {
                list.push(mv.to_owned());
            } else if line.starts_with("Nodes searched") {
                lists.push(std::mem::take(&mut list));
            }
        }
        for (((how, position), fen), mut theirs) in steps.iter().zip(fens).zip(lists) {
            let mut ours: Vec<_> = position.legal_moves().iter().map(Legal::uci).collect();
            ours.sort();
            theirs.sort();
            let only = |some: &[String], others: &[String]| {
                some.iter().filter(|mv| !others.contains(mv)).cloned().collect::<Vec<_>>()
            };
            ensure!(
                are_alike(&position.fen(), &fen),
                "after {how}, we have {} and it has {fen}",
                position.fen()
            );
            let read = V::from_fen(position.rules(), &fen);
            ensure!(read.as_ref() == Ok(position), "after {how}, its FEN {fen} reads as {read:?}");
            ensure!(
                ours == theirs,
                "after {how}, only we have {:?} and only it has {:?}",
                only(&ours, &theirs),
                only(&theirs, &ours)
            );
        }
        Ok(())
    }

    fn compare_ending<V: Variant>(&mut self, game: &Game<V>) -> Result<()> {
        let is_from_zero = game.start().dimensions().height() == 10;
        let written = |mv| if is_from_zero { ranks_from_zero(mv) } else { mv.uci() };
        let moves: Vec<_> = game.moves().map(written).collect();
        let commands: String = moves.iter().map(|mv| format!("usermove {mv}\n")).collect();
        self.xboard.send(&format!("force\nsetboard {}\n{commands}go", game.start().fen()))?;
        // It tells of an ending before it searches, and its search crashes in a few odd games.
        let answer = self.xboard.line_with(&["move ", "1-0", "0-1", "1/2-1/2", "Illegal"]).ok();
        if answer.is_none() || moves.is_empty() {
            let name = game.start().rules().name();
            self.xboard = Self::xboard(&self.program, self.file.as_deref(), &name)?;
        } else {
            // Unless a move is taken back now, the next game's first one frees its board.
            self.xboard.send("force\nundo")?;
        }
        let theirs =
            answer.as_deref().and_then(|it| it.split(' ').next()).filter(|&it| it != "move");
        let ours = game.outcome().or(game.claimable_draw().map(Outcome::Draw));
        // It puts the claim of a draw by the clock before a stalemate.
        let position = game.position();
        let is_stalemate =
            position.own_outcome().is_none() && !position.has_moves() && !position.is_check();
        let is_claimed = is_stalemate && position.counters().clock() >= position.clock_limit();
        let ours = if is_claimed { Some(Outcome::Draw(Draw::NoProgress)) } else { ours };
        // It misses the check that a hopping King's move gives, but not when it reads the FEN.
        let is_by_king = game
            .moves()
            .next_back()
            .is_some_and(|mv| position.kings(!position.side()).contains(mv.target()));
        if ours.map(Outcome::result) != theirs && is_by_king && position.is_check() {
            return self.compare_ending(&Game::new(position.clone()));
        }
        ensure!(
            ours.map(Outcome::result) == theirs || (theirs.is_none() && is_missed(game)),
            "after {}, in {}, we have {ours:?} and it has {answer:?}",
            moves.join(" "),
            game.position().fen()
        );
        Ok(())
    }
}

/// Whether the program is known to miss this ending. It plays on with dead material. It forgets the
/// positions before the clock's last reset, and tells apart those that follow a double step.
fn is_missed<V: Variant>(game: &Game<V>) -> bool {
    let (key, clock) = (game.position().repetition_key(), game.position().counters().clock());
    let mut earlier = game.moves().rev().enumerate();
    let is_forgotten = |(age, mv): (usize, Legal<'_, V>)| {
        (age >= clock as usize && mv.position().repetition_key() == key)
            || (mv.kind() == MoveKind::DoubleStep && mv.play().repetition_key() == key)
    };
    game.outcome() == Some(Outcome::Draw(Draw::InsufficientMaterial))
        || (game.repetitions() > 1 && earlier.any(is_forgotten))
}

/// XBoard counts ten ranks from 0.
fn ranks_from_zero<V: Variant>(mv: Legal<'_, V>) -> String {
    let [origin, target] =
        [mv.origin(), mv.target()].map(|at| format!("{}{}", at.file(), at.rank().index()));
    origin + &target + mv.uci().rsplit(|c: char| c.is_ascii_digit()).next().unwrap_or_default()
}

/// Whether two FENs are the same, but that theirs may have en passant squares with no legal capture.
fn are_alike(ours: &str, theirs: &str) -> bool {
    let is_within = |ours: &str, theirs: &str| {
        let mut rest = theirs.chars();
        ours == "-" || ours.chars().all(|c| rest.any(|it| it == c))
    };
    let mut pairs = ours.split(' ').zip(theirs.split(' ')).enumerate();
    ours.split(' ').count() == theirs.split(' ').count()
        && pairs.all(|(field, (ours, theirs))| {
            ours == theirs || (field == 3 && is_within(ours, theirs))
        })
}
