//! The `heterodox` command: play, analyse and measure three chess variants.

mod commands;
mod game_files;
mod limit_args;
mod lines;
mod network_args;
mod output;
mod position_args;
mod serve;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // Wrong usage exits here, with status 2.
    match commands::Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<output::Reported>() => ExitCode::FAILURE,
        Err(error) => {
            output::error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
