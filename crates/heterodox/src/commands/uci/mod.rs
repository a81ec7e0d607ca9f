//! `heterodox uci`
//!
//! This thread reads commands and never waits for a search, so `isready` and `stop` are answered at
//! any time. Searches run one after another on a [`Searcher`]'s thread.

mod go;
mod options;
mod position;
mod search;
mod searcher;

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::str::SplitWhitespace;
use std::sync::Arc;

use any_game::board_core::excerpt;
use any_game::{AnyGame, AnyRules};
use anyhow::{Context, Result, anyhow};

use self::go::Go;
use self::options::{Change, Settings};
use self::searcher::Searcher;
use crate::lines::{Line, Lines};
use crate::output;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Play this rule set, whatever UCI_Variant says [default: progressive, until it does]
    #[arg(short, long, value_name = "STRING")]
    variant: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let pinned = args.variant.as_deref().map(str::parse).transpose()?;
    let rules = pinned.unwrap_or_default();
    let mut session = Session {
        pinned,
        rules: Some(rules),
        game: Some(Arc::new(AnyGame::new(rules))),
        settings: Settings::DEFAULT,
        searcher: Searcher::spawn()?,
    };
    let mut lines = Lines::new(io::stdin().lock());
    while let Some(line) = lines.read().context("cannot read standard input")? {
        if session.obey(&line)?.is_break() {
            session.searcher.stop();
            break;
        }
    }
    session.searcher.finish()
}

struct Session {
    pinned: Option<AnyRules>,
    /// None after a variant was refused: no other game is searched in its place.
    rules: Option<AnyRules>,
    /// None after a position was refused, likewise.
    game: Option<Arc<AnyGame>>,
    settings: Settings,
    searcher: Searcher,
}

impl Session {
    fn obey(&mut self, line: &Line) -> io::Result<ControlFlow<()>> {
        let mut words = line.text.split_whitespace();
        if let Err(error) = line.whole() {
            if words.any(|word| word == "position") {
                self.game = None;
            }
            return complain(error).map(Continue);
        }
        // The protocol asks that unknown words before a command be passed over.
        while let Some(word) = words.next() {
            match word {
                "uci" => options::introduce(self.pinned)?,
                "isready" => say("readyok")?,
                "setoption" => self.set_option(words)?,
                "ucinewgame" => self.searcher.reset(self.settings),
                "position" => self.set_position(words)?,
                "go" => self.go(words)?,
                "stop" => self.searcher.stop(),
                "ponderhit" => self.searcher.ponder_hit(),
                "debug" | "register" => {}
                "quit" => return Ok(Break(())),
                _ => continue,
            }
            return Ok(Continue(()));
        }
        let text = line.text.trim();
        if !text.is_empty() {
            complain(format_args!("unknown command \"{}\"", excerpt(text)))?;
        }
        Ok(Continue(()))
    }

    fn set_option(&mut self, words: SplitWhitespace<'_>) -> io::Result<()> {
        match self.settings.set(words) {
            Ok(Change::Engine) => self.searcher.reset(self.settings),
            Ok(Change::Variant(name)) if self.pinned.is_none() => {
                let chosen = name.parse::<AnyRules>();
                let rules = chosen.as_ref().ok().copied();
                if rules != self.rules {
                    (self.rules, self.game) = (rules, rules.map(AnyGame::new).map(Arc::new));
                    self.searcher.reset(self.settings);
                }
                chosen.err().map_or(Ok(()), complain)?;
            }
            Ok(Change::Variant(_) | Change::Nothing) => {}
            Err(error) => complain(error)?,
        }
        Ok(())
    }

    fn set_position(&mut self, words: SplitWhitespace<'_>) -> io::Result<()> {
        self.game = None;
        let rules = self.rules.ok_or_else(|| anyhow!("the last UCI_Variant was refused"));
        match rules.and_then(|rules| position::read(rules, words)) {
            Ok((game, warning)) => {
                self.game = Some(Arc::new(game));
                warning.map_or(Ok(()), |text| say(format_args!("info string warning: {text}")))
            }
            Err(error) => complain(error.context("the position is refused")),
        }
    }

    fn go(&mut self, words: SplitWhitespace<'_>) -> io::Result<()> {
        let (go, fault) = Go::read(words);
        fault.map_or(Ok(()), complain)?;
        self.searcher.start(self.game.clone(), go, self.settings.overhead);
        Ok(())
    }
}

/// Sends one whole line, whichever thread asks.
fn say(line: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}")?;
    out.flush()
}

/// Reports bad input where a client shows it. The session goes on.
fn complain(error: impl Display) -> io::Result<()> {
    say(format_args!("info string error: {}", output::plain(format_args!("{error:#}"))))
}
