//! What Fairy-Stockfish says of our games.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use board_core::{Draw, Game, Legal, MoveKind, Outcome, RuleSet, Variant};

use super::process::Process;
use super::sample::{Sample, Step, ending};

/// The program twice, since it lists moves under UCI, and tells of repetitions under XBoard alone.
pub(super) struct Peer {
    uci: Process,
    xboard: Process,
    variants: Vec<String>,
    program: PathBuf,
    file: Option<PathBuf>,
}

impl Peer {
    pub(super) fn start(program: &Path, file: Option<&Path>) -> Result<Self> {
        let (uci, variants) = Process::uci(program, file)?;
        let xboard = Self::xboard(program, file, "chess")?;
        Ok(Self { uci, xboard, variants, program: program.into(), file: file.map(Into::into) })
    }

    fn xboard(program: &Path, file: Option<&Path>, variant: &str) -> Result<Process> {
        Process::start(
            program,
            file,
            &format!("xboard\nmemory 1\neasy\nsd 1\nforce\nvariant {variant}"),
        )
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.variants.iter().any(|it| it == name)
    }

    pub(super) fn compare<V: Variant>(&mut self, name: &str, sample: &Sample<V>) -> Result<()> {
        self.uci.send(&format!("setoption name UCI_Variant value {name}"))?;
        self.xboard.send(&format!("force\nvariant {name}"))?;
        self.compare_moves(sample)?;
        sample.games.iter().try_for_each(|game| self.compare_ending(game))
    }

    /// The program reads our FEN, plays our move, and shows its FEN and its moves.
    fn compare_moves<V: Variant>(&mut self, sample: &Sample<V>) -> Result<()> {
        let ask = |step: &Step| format!("position {}\nd\ngo perft 1\n", step.how);
        self.uci.send(&sample.steps.iter().map(ask).collect::<String>())?;
        // Its two threads answer in turn, but not in step.
        let (mut fens, mut list) = (VecDeque::new(), String::new());
        for Step { how, fen, moves } in &sample.steps {
            list.clear();
            loop {
                let line = self.uci.line()?;
                if let Some(fen) = line.strip_prefix("Fen: ") {
                    fens.push_back(fen.to_owned());
                } else if let Some(mv) = line.strip_suffix(": 1").filter(|mv| !mv.contains(' ')) {
                    list.extend([mv, " "]);
                } else if line.starts_with("Nodes searched") {
                    break;
                }
            }
            let its_fen = fens.pop_front().context("it shows no FEN")?;
            let read = |fen| V::from_fen(sample.rules.clone(), fen);
            ensure!(
                *fen == its_fen || (are_alike(fen, &its_fen) && read(fen) == read(&its_fen)),
                "after {how}, we have {fen} and it has {its_fen}"
            );
            let [ours, mut theirs] =
                [moves, &list].map(|it| it.split_ascii_whitespace().collect::<Vec<_>>());
            theirs.sort_unstable();
            let only = |some: &[&str], others: &[&str]| {
                some.iter().filter(|mv| !others.contains(mv)).copied().collect::<Vec<_>>().join(" ")
            };
            ensure!(
                ours == theirs,
                "after {how}, only we have [{}] and only it has [{}]",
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
        // It tells of an ending before it searches. `?` stops the search, which crashes in a few games.
        self.xboard.send(&format!("force\nsetboard {}\n{commands}go\n?", game.start().fen()))?;
        let answer = self.xboard.line_with(&["move ", "1-0", "0-1", "1/2-1/2", "Illegal"]).ok();
        // Unless a move is taken back now, the next game's first one frees its board.
        let first = game.start().legal_moves().iter().next().map(written);
        match first.filter(|_| answer.is_some()) {
            Some(_) if !moves.is_empty() => self.xboard.send("force\nundo")?,
            Some(mv) => self.xboard.send(&format!("force\nundo\nusermove {mv}\nundo"))?,
            None => {
                let name = game.start().rules().name();
                self.xboard = Self::xboard(&self.program, self.file.as_deref(), &name)?;
            }
        }
        let theirs =
            answer.as_deref().and_then(|it| it.split(' ').next()).filter(|&it| it != "move");
        let ours = ending(game);
        // It puts the claim of a draw by the clock before a stalemate or a repetition.
        let position = game.position();
        let is_claimed = position.counters().clock() >= position.clock_limit()
            && position.own_outcome().is_none()
            && (position.has_moves() || !position.is_check());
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
