//! The commands, one module each.

mod analyse;
mod matches;
mod perft;
mod play;
mod puzzles;
mod replay;
mod report;
mod review;
mod roads;
mod serve;
mod show;
mod solve;
mod train;
mod uci;
mod variants;

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser};

/// Play, analyse and measure Progressive Orthodox, Zero Relay, Oz Septimal and chess variants of your own
#[derive(Debug, Parser)]
#[command(name = "heterodox", version)]
pub(crate) enum Command {
    /// List the rule sets and their options, or check a file of definitions
    Variants(variants::Args),
    /// Draw a position, say who is to move, and list the legal moves
    Show(show::Args),
    /// Count the sequences of legal moves of a given length
    Perft(perft::Args),
    /// Check the games in PGN files and score sheets, and draw or rewrite them
    Replay(replay::Args),
    /// List the recommended Roads of Oz Septimal Chess, as --road takes them
    Roads,
    /// Solve a problem, or find the shortest mate in a series, or prove that there is none
    Solve(solve::Args),
    /// Find positions in which one turn alone wins, in records or by self-play
    Puzzles(puzzles::Args),
    /// Say whether a game is worth playing: its balance, its pieces' values and its openings
    Report(report::Args),
    /// Play engine games, and report who wins and how sure that is
    Match(matches::Args),
    /// Learn an evaluation by self-play
    Train(train::Args),
    /// Play and save the games that an evaluation learns from
    SelfPlay(train::self_play::Args),
    /// Find the best move, or in a series game the best rest of the series
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Write games back as PGN, with their missed mates and blunders marked
    Review(review::Args),
    /// Play a game in the terminal, against the engine or a friend
    Play(play::Args),
    /// Speak the engine protocol, UCI, on standard input and output
    Uci(uci::Args),
    /// Play and analyse on a board in the browser
    Serve(serve::Args),
    /// Write a shell's completions
    Completions {
        /// The shell to write them for
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Variants(args) => variants::run(&args),
            Self::Show(args) => show::run(&args),
            Self::Perft(args) => perft::run(&args),
            Self::Replay(args) => replay::run(&args),
            Self::Roads => roads::run(),
            Self::Solve(args) => solve::run(&args),
            Self::Puzzles(args) => puzzles::run(&args),
            Self::Report(args) => report::run(&args),
            Self::Match(args) => matches::run(&args),
            Self::Train(args) => train::run(&args),
            Self::SelfPlay(args) => train::self_play::run(&args),
            Self::Analyse(args) => analyse::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Uci(args) => uci::run(&args),
            Self::Serve(args) => serve::run(&args),
            Self::Completions { shell } => completions(shell),
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    // Through a buffer, since `generate` panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "heterodox", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
