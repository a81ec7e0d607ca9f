//! An outside program that plays over UCI.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use any_game::board_core::excerpt;
use any_game::engine::matches::Failure;
use any_game::engine::{Limits, Score};
use any_game::{AnyGame, AnyPlayer, AnyPosition, AnyRules, AnyTurn};
use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::lines::Lines;
use crate::output;

/// How much longer than its search an answer may take, before the program is taken to have hung.
const PATIENCE: Duration = Duration::from_secs(30);
/// The longest that one node is taken to need.
const SLOWEST_NODE: Duration = Duration::from_millis(1);
/// How long it has to obey `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// An option to set, written `NAME=VALUE`.
#[derive(Clone, Debug)]
pub(super) struct UciOption {
    pub name: String,
    pub value: String,
}

pub(super) fn option(text: &str) -> Result<UciOption> {
    ensure!(!text.contains(char::is_control), "it is one line of text");
    let (name, value) = text.split_once('=').context("it is written NAME=VALUE")?;
    Ok(UciOption { name: name.trim().into(), value: value.trim().into() })
}

/// A running program, which is ended when this is dropped.
pub(super) struct Opponent {
    process: Child,
    answers: Receiver<String>,
}

impl Opponent {
    /// Starts the program, and readies it for a game of these rules.
    pub(super) fn start(command: &str, options: &[UciOption], rules: AnyRules) -> Result<Self> {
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

    fn introduce(&mut self, options: &[UciOption], rules: AnyRules) -> Result<()> {
        let (mut unknown, mut variant) = (Vec::from_iter(options), None);
        self.ask("uci", "uciok", PATIENCE, |words| {
            let ["option", "name", rest @ ..] = words else { return };
            let name = rest.split(|&word| word == "type").next().unwrap_or_default().join(" ");
            unknown.retain(|option| !option.name.eq_ignore_ascii_case(&name));
            if name.eq_ignore_ascii_case("UCI_Variant") {
                // It may know the rules by another name, such as `chess`.
                let mut offered =
                    rest.windows(2).filter(|pair| pair[0] == "var").map(|pair| pair[1]);
                let name = offered.find(|name| name.parse() == Ok(rules));
                variant = Some(name.map_or_else(|| rules.to_string(), String::from));
            }
        })?;
        if let Some(option) = unknown.first() {
            bail!("it has no option \"{}\"", option.name);
        }
        let variant = variant.map(|value| UciOption { name: "UCI_Variant".into(), value });
        let set = |UciOption { name, value }: &UciOption| {
            format!("setoption name {name} value {value}\n")
        };
        let commands: String = variant.iter().chain(options).map(set).collect();
        let mut refusal = None;
        self.ask(&format!("{commands}ucinewgame\nisready"), "readyok", PATIENCE, |words| {
            if let ["info", "string", "error:", reason @ ..] = words {
                refusal = Some(reason.join(" "));
            }
        })?;
        refusal.map_or(Ok(()), |reason| bail!("it refuses an option: {reason}"))
    }

    fn turn(&mut self, game: &AnyGame, limits: &Limits) -> Result<AnyTurn> {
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

        let mut score = None;
        let commands = format!("position {start} {moves}\ngo {go}");
        let best = self.ask(&commands, "bestmove", longest.saturating_add(PATIENCE), |words| {
            score = score_in(words).or(score)
        })?;
        let mv = game.position().parse_move(&best);
        let mv = mv.with_context(|| {
            format!("in {} it answered \"bestmove {}\"", game.fen(), excerpt(&best))
        })?;
        let mut turn = AnyTurn::new([mv]);
        turn.score = score;
        Ok(turn)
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

/// The score of the best line, if this is an `info` that has one.
fn score_in(words: &[&str]) -> Option<Score> {
    let ["info", fields @ ..] = words else { return None };
    let fields = fields.split(|&word| word == "string").next()?;
    let after = |key: &str| fields.windows(2).find(|pair| pair[0] == key)?[1].parse::<i32>().ok();
    // The protocol counts a mate in moves.
    let mate = |moves: i32| Score::Mate(moves.saturating_mul(2) - i32::from(moves > 0));
    after("cp")
        .map(Score::Centipawns)
        .or(after("mate").map(mate))
        .filter(|_| after("multipv").unwrap_or(1) == 1)
}

impl AnyPlayer for Opponent {
    fn choose(&mut self, game: &AnyGame, limits: &Limits) -> Result<AnyTurn, Failure> {
        self.turn(game, limits).map_err(|error| format!("{error:#}").into())
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        // It says nothing more, so this waits for its output to close.
        let _ = self.ask("quit", "", GRACE, |_| {});
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_in_plies_and_only_of_the_best_line() {
        for (line, expected) in [
            ("info depth 9 score cp -31 lowerbound pv e2e4", Some(Score::Centipawns(-31))),
            ("info multipv 1 score mate 2", Some(Score::Mate(3))),
            ("info score mate -2", Some(Score::Mate(-4))),
            ("info multipv 2 score cp 5", None),
            ("info string score cp 5", None),
        ] {
            assert_eq!(score_in(&line.split(' ').collect::<Vec<_>>()), expected, "{line}");
        }
    }
}
