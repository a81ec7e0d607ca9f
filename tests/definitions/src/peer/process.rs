//! A running Fairy-Stockfish.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Sender, channel};

use anyhow::{Context, Result, ensure};

pub(super) struct Process {
    child: Child,
    /// A thread writes, so that many commands can be sent before any answer is read.
    commands: Sender<String>,
    answers: BufReader<ChildStdout>,
    line: String,
}

impl Process {
    /// Starts the program with the variants of a file, and sends it `greeting`.
    pub(super) fn start(program: &Path, variants: Option<&Path>, greeting: &str) -> Result<Self> {
        let mut command = Command::new(program);
        command.envs(variants.map(|file| ("FAIRY_STOCKFISH_VARIANT_PATH", file)));
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.with_context(|| program.display().to_string())?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (commands, queue) = channel::<String>();
        std::thread::spawn(move || {
            queue.iter().try_for_each(|text| input.write_all(text.as_bytes()))
        });
        let process = Self {
            child,
            commands,
            answers: BufReader::with_capacity(1 << 16, output),
            line: String::new(),
        };
        process.send(greeting)?;
        Ok(process)
    }

    pub(super) fn send(&self, lines: &str) -> Result<()> {
        self.commands.send(format!("{lines}\n")).context("the program has stopped")
    }

    pub(super) fn line(&mut self) -> Result<&str> {
        self.line.clear();
        ensure!(self.answers.read_line(&mut self.line)? > 0, "the program has stopped");
        Ok(self.line.trim_ascii_end())
    }

    /// The next line that starts with one of `starts`.
    pub(super) fn line_with(&mut self, starts: &[&str]) -> Result<String> {
        loop {
            let line = self.line()?;
            if starts.iter().any(|start| line.starts_with(start)) {
                return Ok(line.into());
            }
        }
    }

    /// Starts the program for UCI, and gives the variants that it has.
    pub(super) fn uci(program: &Path, variants: Option<&Path>) -> Result<(Self, Vec<String>)> {
        let mut process = Self::start(program, variants, "uci\nsetoption name Hash value 1")?;
        let option = process.line_with(&["option name UCI_Variant"])?;
        process.line_with(&["uciok"])?;
        Ok((process, option.split(" var ").skip(1).map(String::from).collect()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
