//! An outside program that plays over UCI.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use any_game::board_core::excerpt;
use any_game::engine::Limits;
use any_game::fairy::Definition;
use any_game::{AnyGame, AnyMove, AnyPosition, AnyRules};
use anyhow::{Context, Result, anyhow, bail};
use service::files::Program;
use tempfile::NamedTempFile;

use super::declared::{Declared, VARIANT, VARIANT_PATH, set_option, value_of};
use crate::lines::Lines;
use crate::output;

/// How much longer than its search an answer may take, before the program is taken to have hung.
const PATIENCE: Duration = Duration::from_secs(30);
/// The longest that one node is taken to need.
const SLOWEST_NODE: Duration = Duration::from_millis(1);
/// How long it has to obey `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// What a definition is called for the program, which would keep any game of its own of the real name.
const SECTION: &str = "heterodox-match";

/// A running program, which is ended when this is dropped.
pub(super) struct Opponent {
    process: Child,
    answers: Receiver<String>,
}

impl Opponent {
    /// Starts the program, and readies it for a game of these rules.
    pub(super) fn start(program: &Program, rules: &AnyRules) -> Result<Self> {
        let Program { command, options } = program;
        let words = shlex::split(command).context("a quote in the command is not closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let process = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let (sender, answers) = mpsc::sync_channel(16);
        let mut opponent =
            Self { process: process.with_context(|| format!("cannot start {program}"))?, answers };
        let mut lines =
            Lines::new(BufReader::new(opponent.process.stdout.take().context("it has no output")?));
        thread::Builder::new().spawn(move || {
            while let Ok(Some(line)) = lines.read()
                && sender.send(line.text).is_ok()
            {}
        })?;
        opponent.introduce(options, rules)?;
        Ok(opponent)
    }

    fn introduce(&mut self, options: &[(String, String)], rules: &AnyRules) -> Result<()> {
        let (mut declared, mut options) = (self.declared("")?, options.to_vec());
        let is_named = value_of(&options, VARIANT).is_some();
        if let Some(path) = value_of(&options, VARIANT_PATH) {
            declared = self.declared(&set_option(VARIANT_PATH, path))?;
            if !is_named && declared.needs_file_for(rules) {
                options.push((VARIANT.into(), rules.name()));
            }
        } else if let Some(ini) = rules.definition().and_then(portable)
            && !is_named
            && declared.needs_file_for(rules)
        {
            let mut file = NamedTempFile::new()?;
            file.write_all(ini.as_bytes())?;
            declared = self.declared(&set_option(VARIANT_PATH, &file.path().to_string_lossy()))?;
            options.push((VARIANT.into(), SECTION.into()));
        }
        let commands = declared.commands(rules, &options)?;
        let mut refusal = None;
        self.ask(&format!("{commands}ucinewgame\nisready"), "readyok", PATIENCE, |words| {
            if let ["info", "string", "error:", reason @ ..] = words {
                refusal = Some(reason.join(" "));
            }
        })?;
        refusal.map_or(Ok(()), |reason| bail!("it refuses an option: {reason}"))
    }

    /// What it can do, after these commands.
    fn declared(&mut self, commands: &str) -> Result<Declared> {
        let mut declared = Declared::default();
        self.ask(&format!("{commands}uci"), "uciok", PATIENCE, |words| declared.read(words))?;
        Ok(declared)
    }

    pub(super) fn choose(&mut self, game: &AnyGame, limits: &Limits) -> Result<AnyMove> {
        let (go, longest) = match (limits.time(), limits.nodes().unwrap_or_default()) {
            (Some(time), _) => (format!("movetime {}", time.as_millis()), time),
            (None, nodes) => {
                (format!("nodes {nodes}"), SLOWEST_NODE * nodes.try_into().unwrap_or(u32::MAX))
            }
        };
        let start = game.start();
        let start = if start == AnyPosition::start(game.rules()) {
            "startpos".into()
        } else {
            format!("fen {start}")
        };
        let moves = [vec!["moves".into()], output::coordinates(&game.moves())].concat().join(" ");
        let moves = if game.plies() > 0 { moves.as_str() } else { "" };

        let commands = format!("position {start} {moves}\ngo {go}");
        let best = self.ask(&commands, "bestmove", longest.saturating_add(PATIENCE), |_| {})?;
        let mv = game.position().parse_move(&best);
        mv.with_context(|| format!("in {} it answered \"bestmove {}\"", game.fen(), excerpt(&best)))
    }

    /// Sends commands, and shows `each` the words of every answer up to one that begins with
    /// `last`. Returns the word that follows that.
    fn ask(
        &mut self,
        commands: &str,
        last: &str,
        time: Duration,
        mut each: impl FnMut(&[&str]),
    ) -> Result<String> {
        let (started, ended) = (Instant::now(), || anyhow!("it ended before it said \"{last}\""));
        self.send(commands).map_err(|_| ended())?;
        loop {
            let left = time.checked_sub(started.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let line = match left.and_then(|left| self.answers.recv_timeout(left)) {
                Ok(line) => line,
                Err(RecvTimeoutError::Disconnected) => return Err(ended()),
                Err(RecvTimeoutError::Timeout) => {
                    bail!("it did not say \"{last}\" in {} seconds", time.as_secs())
                }
            };
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                [first, rest @ ..] if *first == last => {
                    return Ok(rest.first().copied().unwrap_or_default().into());
                }
                words => each(words),
            }
        }
    }

    fn send(&mut self, commands: &str) -> Result<()> {
        let input = self.process.stdin.as_mut().context("it has no input")?;
        Ok(input.write_all(format!("{commands}\n").as_bytes())?)
    }
}

/// A definition as Fairy-Stockfish reads it, unless it has keys of ours, which that would ignore.
fn portable(definition: &Definition) -> Option<String> {
    let has_ours = definition.has_crowds()
        || definition.has_relay()
        || definition.has_road()
        || definition.series().is_some();
    (!has_ours).then(|| definition.to_ini().replacen(definition.name(), SECTION, 1))
}

impl Drop for Opponent {
    fn drop(&mut self) {
        // It says nothing more, so this waits for its output to close.
        let _ = self.ask("quit", "", GRACE, |_| {});
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
