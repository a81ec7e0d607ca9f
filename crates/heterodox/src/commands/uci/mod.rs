//! `heterodox uci`
//!
//! This thread reads commands and never waits for a search, so `isready` and `stop` are answered at
//! any time. Searches run one after another on a [`Searcher`]'s thread.

mod go;
mod mate;
mod options;
mod perft;
mod position;
mod search;
mod searcher;

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::str::SplitWhitespace;
use std::sync::Arc;

use any_game::board_core::excerpt;
use any_game::{AnyGame, AnyRules, Color};
use anyhow::{Context, Result, anyhow};

use self::go::Go;
use self::options::{Change, Settings};
use self::searcher::Searcher;
use crate::lines::{Line, Lines};
use crate::network_args::{self, NetworkArg};
use crate::variant_args::VariantArgs;
use crate::{output, terminal};

#[derive(Debug, clap::Args)]
#[command(mut_arg("variant", |variant| variant.help(
    "Play this rule set, whatever UCI_Variant says [default: chess, until it does]"
)))]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    network: NetworkArg,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let pinned = args.variant.choice()?;
    let rules = pinned.clone().unwrap_or_else(AnyRules::chess);
    let network = args.network.network.as_deref().map(network_args::read).transpose()?;
    let settings = Settings::new(network, args.variant.file()?.clone());
    let mut session = Session {
        pinned,
        rules: Some(rules.clone()),
        game: Some(Arc::new(AnyGame::new(rules))),
        searcher: Searcher::spawn(settings.engine())?,
        settings,
    };
    let mut lines = Lines::new(io::stdin().lock());
    while let Some(line) = lines.read().context("cannot read standard input")? {
        if session.obey(&line)?.is_break() {
            session.searcher.stop_searches();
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
        if let Err(error) = line.whole() {
            if line.text.split_whitespace().any(|word| word == "position") {
                self.game = None;
            }
            return complain(error).map(Continue);
        }
        // The protocol asks that unknown words before a command be passed over.
        let mut rest = line.text.as_str();
        while let Some(word) = take_word(&mut rest) {
            let words = rest.split_whitespace();
            match word {
                "uci" => self.settings.introduce(self.pinned.as_ref())?,
                "isready" => say("readyok")?,
                "setoption" => self.set_option(rest)?,
                "ucinewgame" => self.reset()?,
                "position" => self.set_position(words)?,
                "go" => self.go(words)?,
                "d" => self.draw()?,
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

    fn set_option(&mut self, text: &str) -> io::Result<()> {
        match self.settings.set(text) {
            Ok(Change::Engine) => self.reset(),
            Ok(Change::Variant) => self.choose_variant(),
            Ok(Change::Nothing) => Ok(()),
            Err(error) => complain(error),
        }
    }

    fn choose_variant(&mut self) -> io::Result<()> {
        let Some(chosen) = self.settings.rules() else { return Ok(()) };
        let rules = chosen.as_ref().ok().cloned();
        if let Some(pinned) = &self.pinned {
            let refusal = format!("it was started with -v {}, and plays only that", pinned.name());
            let is_pinned = rules == self.pinned || self.settings.names(pinned);
            return if is_pinned { Ok(()) } else { complain(refusal) };
        }
        if rules != self.rules {
            (self.rules, self.game) = (rules.clone(), rules.map(AnyGame::new).map(Arc::new));
            self.reset()?;
        }
        chosen.err().map_or(Ok(()), complain)
    }

    fn set_position(&mut self, words: SplitWhitespace<'_>) -> io::Result<()> {
        self.game = None;
        let rules = self.rules.clone().ok_or_else(|| anyhow!("the last UCI_Variant was refused"));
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
        if let Some(depth) = go.perft {
            return match (&self.game, u8::try_from(depth)) {
                (Some(game), Ok(depth @ ..=any_game::AnyPosition::MAX_PERFT_DEPTH)) => {
                    self.searcher.count(game.position(), depth);
                    Ok(())
                }
                (Some(_), _) => complain(format_args!(
                    "a perft depth is at most {}",
                    any_game::AnyPosition::MAX_PERFT_DEPTH
                )),
                (None, _) => complain("there is no position to count from"),
            };
        }
        if let (Some(network), Some(rules)) = (&self.settings.network, &self.rules)
            && let Err(reason) = network.check(rules)
        {
            say(format_args!("info string warning: the network is not used: {reason}"))?;
        }
        self.searcher.start(self.game.clone(), go, &self.settings);
        Ok(())
    }

    /// Makes the engine afresh. If its table is refused, its searches make do with a smaller one.
    fn reset(&mut self) -> io::Result<()> {
        let mut engine = self.settings.engine();
        let reserved = engine.reserve();
        self.searcher.reset(engine);
        reserved.or_else(complain)
    }

    fn draw(&self) -> io::Result<()> {
        let Some(game) = &self.game else { return complain("there is no position to draw") };
        let board = terminal::board(&game.position(), game.last_move(), Color::White);
        say(format_args!("{}\nFen: {}", anstream::adapter::strip_str(&board), game.fen()))
    }
}

/// Takes the first word off `text`, and leaves the rest with its spaces.
fn take_word<'t>(text: &mut &'t str) -> Option<&'t str> {
    let trimmed = text.trim_start();
    let (word, rest) = trimmed.split_once(char::is_whitespace).unwrap_or((trimmed, ""));
    *text = rest;
    (!word.is_empty()).then_some(word)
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
