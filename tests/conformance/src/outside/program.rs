//! A running program that answers `go perft`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use board_core::{Variant, excerpt};

use crate::Fault;

/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 1 << 16;
/// Far more than any position has.
const MOST_MOVES: usize = 10_000;
/// How long a program that has closed its output has to end.
const GRACE: Duration = Duration::from_secs(1);

/// Each move as the program writes it, with the count after it.
pub(super) type Division = Vec<(String, u64)>;

/// Someone else's move generator. It is ended when this is dropped.
#[derive(Debug)]
pub struct Program {
    process: Child,
    commands: Sender<String>,
    answers: Receiver<String>,
    timeout: Duration,
    /// The values that its `UCI_Variant` lists, if it has that option.
    variants: Option<Vec<String>>,
    /// The value that the option was last set to.
    variant: Option<String>,
    /// After a breakdown its answers may be to earlier questions.
    has_broken_down: bool,
}

impl Program {
    pub(super) fn start(command: &str, timeout: Duration) -> Result<Self> {
        let words = shlex::split(command).context("a quote in the command is not closed")?;
        let (name, arguments) = words.split_first().context("the command is empty")?;
        let mut process = Command::new(name)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;

        // Each pipe has a thread, so that a program that stops reading or writing blocks nothing.
        let ((commands, to_send), (heard, answers)) = (mpsc::channel(), mpsc::sync_channel(256));
        thread::spawn(move || {
            to_send.iter().try_for_each(|text: String| input.write_all(text.as_bytes()))
        });
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while matches!((&mut output).take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
                && heard.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        let (variants, variant, has_broken_down) = (None, None, false);
        let mut program =
            Self { process, commands, answers, timeout, variants, variant, has_broken_down };
        program.variants = program.introduce()?;
        Ok(program)
    }

    pub(super) fn variants(&self) -> Option<&[String]> {
        self.variants.as_deref()
    }

    fn introduce(&mut self) -> Result<Option<Vec<String>>> {
        let mut variants = None;
        self.ask("uci", "uciok", |line| {
            if let ["option", "name", name, rest @ ..] =
                &Vec::from_iter(line.split_whitespace())[..]
                && name.eq_ignore_ascii_case("UCI_Variant")
            {
                let values = rest.windows(2).filter(|pair| pair[0] == "var");
                variants = Some(values.map(|pair| pair[1].to_owned()).collect());
            }
            Ok(())
        })?;
        Ok(variants)
    }

    /// Asks for the counts at `depth`, once the program has played `moves` from `start`.
    pub(super) fn divide<V: Variant<Rules: Copy>>(
        &mut self,
        start: &V,
        moves: &[String],
        depth: u8,
    ) -> Result<Division, Fault> {
        let moves =
            if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        let option = self.choose::<V>(start.rules()).unwrap_or_default();
        let commands = format!("{option}position fen {}{moves}\ngo perft {depth}", start.fen());
        let division = self.read_division(&commands);
        self.has_broken_down |= division.is_err();
        division.map_err(|error| {
            let moves = moves.strip_prefix(" moves").map(|moves| format!("after{moves}, "));
            Fault::new(format_args!("{}at \"go perft {depth}\" {error}", moves.unwrap_or_default()))
        })
    }

    /// The command that sets these rules, by the program's own name for them, if one is needed.
    fn choose<V: Variant<Rules: Copy>>(&mut self, rules: V::Rules) -> Option<String> {
        let own_name = self.variants.as_ref()?.iter().find(|name| name.parse().ok() == Some(rules));
        let name = own_name.cloned().unwrap_or_else(|| rules.to_string());
        let is_new = self.variant.replace(name.clone()).as_ref() != Some(&name);
        is_new.then(|| format!("setoption name UCI_Variant value {name}\n"))
    }

    fn read_division(&mut self, commands: &str) -> Result<Division> {
        ensure!(!self.has_broken_down, "it had broken down");
        let count = |text: &str, line: &str| {
            let count = text.trim().parse::<u64>();
            count.map_err(|_| anyhow!("it said \"{}\", which ends in no count", excerpt(line)))
        };
        let mut division = Division::new();
        let last = self.ask(commands, "Nodes searched", |line| {
            if let Some((name, rest)) = line.split_once(':')
                && is_coordinates(name.trim())
            {
                ensure!(division.len() < MOST_MOVES, "it listed over {MOST_MOVES} moves");
                division.push((name.trim().to_owned(), count(rest, line)?));
            }
            Ok(())
        })?;
        let total = count(last.split_once(':').unwrap_or_default().1, &last)?;
        let sum: u128 = division.iter().map(|&(_, count)| u128::from(count)).sum();
        if division.is_empty() && total > 0 {
            bail!("it gave a total of {total}, but no line of the form \"e2e4: 20\"");
        }
        ensure!(sum == total.into(), "it gave a total of {total}, but its counts add up to {sum}");
        Ok(division)
    }

    /// Sends commands, and shows `each` every line before one that begins with `last`.
    fn ask(
        &mut self,
        commands: &str,
        last: &str,
        mut each: impl FnMut(&str) -> Result<()>,
    ) -> Result<String> {
        // If the program has ended, its output says so.
        let _ = self.commands.send(format!("{commands}\n"));
        let (started, mut latest) = (Instant::now(), String::new());
        let problem = loop {
            let left = self.timeout.checked_sub(started.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.answers.recv_timeout(left)) {
                Ok(line) if line.starts_with(last) => return Ok(line),
                Ok(line) if line.is_empty() => {}
                Ok(line) => {
                    each(&line)?;
                    latest = line;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    break format!("it {} before it said \"{last}\"", self.ending());
                }
                Err(RecvTimeoutError::Timeout) => {
                    let seconds = self.timeout.as_secs();
                    break format!("it did not say \"{last}\" in {seconds} s (--timeout)");
                }
            }
        };
        ensure!(latest.is_empty(), "{problem}; its last line was \"{}\"", excerpt(&latest));
        bail!(problem)
    }

    /// Waits a moment for the program to end, and says how it did.
    fn ending(&mut self) -> String {
        let started = Instant::now();
        while started.elapsed() < GRACE {
            if let Ok(Some(status)) = self.process.try_wait() {
                return format!("ended ({status})");
            }
            thread::sleep(Duration::from_millis(5));
        }
        "closed its output".into()
    }
}

/// Whether a word has two squares in it, which tells `e2e4: 20` from `Time: 20`.
fn is_coordinates(word: &str) -> bool {
    let is_square = |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    !word.contains(' ') && word.as_bytes().windows(2).filter(is_square).count() == 2
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.commands.send("quit\n".into());
        self.ending();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
