//! The game as a conversation: show, ask, obey, save.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use any_game::board_core::excerpt;
use any_game::{AnyGame, AnyMove, Color, GameError, MoveErrorKind, numbered, split_moves};
use anyhow::{Result, bail, ensure};

use super::console::Console;
use super::opponent::Opponent;
use super::request::Request;
use super::save_file::SaveFile;
use super::scorebook::Scorebook;
use crate::lines::Line;
use crate::{output, terminal};

pub(super) struct Dialogue {
    book: Scorebook,
    opponent: Opponent,
    console: Console,
    viewer: Color,
    /// Whether the board on the screen is out of date.
    is_stale: bool,
    /// Whether one person waits for the other to answer an offer of a draw.
    is_offered: bool,
}

impl Dialogue {
    pub(super) fn new(book: Scorebook, opponent: Opponent) -> Result<Self> {
        let console = Console::open()?;
        if console.is_terminal() {
            opponent.hurry_on_interrupt()?;
        }
        let viewer = opponent.player.map_or(Color::White, |engine| !engine);
        Ok(Self { book, opponent, console, viewer, is_stale: true, is_offered: false })
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.greet()?;
        // However the conversation ends, the game is not lost.
        let ended = self.converse();
        self.part().and(ended)
    }

    fn greet(&self) -> io::Result<()> {
        let name = self.book.game.rules().name();
        match self.opponent.player {
            Some(engine) => {
                let (you, level) = (!engine, self.opponent.level());
                say(format_args!("{name}: you are the {you} player, against level {level} of 8."))?;
            }
            None => say(format_args!("{name}: two people at one board."))?,
        }
        if let Some(file) = self.book.file() {
            let verb = if self.book.is_resumed { "resumed from" } else { "kept in" };
            say(format_args!("The game is {verb} {}.", output::plain(file.name())))?;
        }
        say("Type a move, or help.")
    }

    fn converse(&mut self) -> Result<()> {
        loop {
            if self.is_engines_turn() {
                self.reply()?;
                continue;
            }
            if std::mem::take(&mut self.is_stale) {
                self.show()?;
            }
            let Some(line) = self.console.read(&self.prompt(), self.book.game.position())? else {
                return Ok(());
            };
            match self.obey(&line) {
                Ok(Continue(())) => {}
                Ok(Break(())) => return Ok(()),
                Err(error) if output::is_closed_pipe(&error) => return Err(error),
                Err(error) => output::error(format_args!("{error:#}")),
            }
        }
    }

    /// Saves a change to the game. That comes before any word of it, so that the file never lacks
    /// what was announced.
    fn keep(&mut self) {
        self.is_stale = true;
        if let Err(error) = self.book.save() {
            output::warning(format_args!("{error:#}. To keep it elsewhere, type save FILE"));
        }
    }

    /// Writes out a game that no file holds.
    fn part(&mut self) -> Result<()> {
        let saved = self.book.save();
        let is_kept = saved.is_ok() && self.book.file().is_some();
        if !is_kept && self.book.game.plies() > 0 {
            say("")?;
            self.write_out()?;
        }
        saved
    }

    fn write_out(&self) -> io::Result<()> {
        writeln!(io::stdout(), "{}", output::record(self.book.pgn().trim_end()))
    }

    fn is_engines_turn(&self) -> bool {
        let game = &self.book.game;
        game.outcome().is_none() && self.opponent.player == Some(game.position().player())
    }

    fn prompt(&self) -> String {
        let position = self.book.game.position();
        let (player, side) = (position.player(), position.side());
        match self.book.game.outcome() {
            Some(_) => "undo or quit> ".to_owned(),
            None if self.is_offered => format!("{}, yes or no> ", !player),
            None if player == side => format!("{player}> "),
            None => format!("{player}, for {side}> "),
        }
    }

    fn show(&self) -> io::Result<()> {
        let game = &self.book.game;
        say(format_args!(
            "\n{}",
            terminal::board(&game.position(), game.last_move(), self.viewer)
        ))?;
        say(game.status())?;
        match game.claimable_draw() {
            Some(draw) => say(format_args!("A draw may be claimed by {draw}: type claim.")),
            None => Ok(()),
        }
    }

    /// The engine's turn.
    fn reply(&mut self) -> Result<()> {
        let game = &mut self.book.game;
        let analysis = self.opponent.choose(game)?;
        if analysis.claims_draw(game) {
            game.claim_draw()?;
            self.keep();
            return Ok(say(format_args!("{} claims a draw.", analysis.position().player()))?);
        }
        analysis.best().iter().try_for_each(|mv| game.play(mv))?;
        self.keep();
        Ok(announce(analysis.best())?)
    }

    fn obey(&mut self, line: &Line) -> Result<ControlFlow<()>> {
        let line = line.whole()?.trim();
        if line.is_empty() || (self.is_offered && self.answer(line)?) {
            return Ok(Continue(()));
        }
        let Some((request, argument)) = Request::read(line)? else {
            return self.play(line, false).map(Continue);
        };
        let game = &mut self.book.game;
        match request {
            Request::Moves => {
                let moves = going_on(game)?.position().legal_moves();
                let mut names: Vec<_> = moves.iter().map(|mv| mv.san()).collect();
                names.sort();
                say(terminal::wrap(&names.join(" ")))?;
            }
            Request::Hint => {
                let advice = self.opponent.advise(going_on(game)?)?;
                say(format_args!("Hint: {} ({})", numbered(advice.best()), advice.score()))?;
            }
            Request::Undo => self.undo()?,
            Request::Draw if game.claimable_draw().is_none() => self.offer_draw()?,
            Request::Draw | Request::Claim => self.play(argument, true)?,
            Request::Resign => {
                game.resign(game.position().player())?;
                self.keep();
            }
            Request::Board => {
                self.show()?;
                say(self.book.game.position().fen())?;
            }
            Request::Flip => (self.viewer, self.is_stale) = (!self.viewer, true),
            Request::Pgn => self.write_out()?,
            Request::Save => self.save_as(argument)?,
            Request::Help => say(Request::help())?,
            Request::Quit => return Ok(Break(())),
        }
        Ok(Continue(()))
    }

    /// Plays all the moves of a line, and then makes any claim; or else does nothing.
    fn play(&mut self, line: &str, claims_draw: bool) -> Result<()> {
        let (mut game, mut moves) = (self.book.game.clone(), Vec::new());
        for text in split_moves(line) {
            let unplayed = if moves.is_empty() { "" } else { ", so none of the line is played" };
            if game.outcome().is_none() && self.opponent.player == Some(game.position().player()) {
                bail!("{} comes after the end of your turn{unplayed}", excerpt(text));
            }
            match game.play_text(text) {
                Ok(mv) => moves.push(mv),
                Err(error) if error.kind() == MoveErrorKind::Syntax && moves.is_empty() => {
                    bail!("{error}; help lists what else you can type");
                }
                Err(error) => bail!("{error}{unplayed}"),
            }
        }
        if claims_draw && (moves.is_empty() || game.outcome().is_none()) {
            game.claim_draw()?;
        }
        ensure!(claims_draw || !moves.is_empty(), "the line has no move");
        self.book.game = game;
        self.keep();
        Ok(announce(&moves)?)
    }

    /// Takes back an ending that a person made, or else all up to a person's last ply.
    fn undo(&mut self) -> Result<()> {
        if self.book.reopen().is_some() && !self.is_engines_turn() {
            self.keep();
            return Ok(say("The game goes on.")?);
        }
        let moves = self.book.game.moves();
        let is_persons = |mv: &AnyMove| self.opponent.player != Some(mv.position().player());
        let Some(kept) = moves.iter().rposition(is_persons) else {
            bail!("there is no move of yours to take back");
        };
        moves[kept..].iter().for_each(|_| _ = self.book.game.undo());
        self.keep();
        Ok(say(format_args!("Taken back: {}", numbered(&moves[kept..])))?)
    }

    fn offer_draw(&mut self) -> Result<()> {
        let game = going_on(&self.book.game)?;
        let player = game.position().player();
        if self.opponent.player.is_none() {
            self.is_offered = true;
            return Ok(say(format_args!("{player} offers a draw. Does {} accept?", !player))?);
        }
        let is_accepted = self.opponent.accepts_draw(game)?;
        self.settle_offer(is_accepted)
    }

    /// Settles the offer. Any line but yes declines it. Returns whether the line was only that.
    fn answer(&mut self, line: &str) -> Result<bool> {
        let is = |words: &[&str]| words.iter().any(|word| line.eq_ignore_ascii_case(word));
        let is_accepted = is(&["yes", "y", "accept"]);
        self.settle_offer(is_accepted)?;
        Ok(is_accepted || is(&["no", "n", "decline"]))
    }

    fn settle_offer(&mut self, is_accepted: bool) -> Result<()> {
        self.is_offered = false;
        let other = !self.book.game.position().player();
        if is_accepted {
            self.book.game.agree_draw()?;
            self.keep();
        }
        Ok(say(format_args!(
            "{other} {} the draw.",
            if is_accepted { "accepts" } else { "declines" }
        ))?)
    }

    fn save_as(&mut self, name: &str) -> Result<()> {
        if !name.is_empty() {
            let file = SaveFile::open(Path::new(name))?;
            ensure!(file.is_blank(), "{}: it is not empty", file.refusal());
            self.book.keep_in(file)?;
        }
        self.book.save()?;
        let Some(file) = self.book.file() else { bail!("save needs the name of a file") };
        Ok(say(format_args!("The game is kept in {}.", output::plain(file.name())))?)
    }
}

fn going_on(game: &AnyGame) -> Result<&AnyGame, GameError> {
    game.outcome().map_or(Ok(game), |outcome| Err(GameError::Over(outcome)))
}

fn announce(moves: &[AnyMove]) -> io::Result<()> {
    let Some(first) = moves.first() else { return Ok(()) };
    let text = format!("{} plays {}", first.position().player(), numbered(moves));
    say(terminal::wrap(&text))
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(output::stdout(), "{text}")
}
