//! The `heterodox` command: play, analyse and measure chess variants.

mod commands;
mod game_files;
mod limit_args;
mod lines;
mod network_args;
mod output;
mod position_args;
mod record_args;
mod serve;
mod terminal;
mod text_file;
mod variant_args;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let command = match commands::Command::try_parse() {
        Ok(command) => command,
        // It quotes an argument as it is.
        Err(usage) if output::plain(&usage) != usage.to_string() => {
            output::note(usage);
            return ExitCode::from(2);
        }
        Err(usage) => usage.exit(),
    };
    match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<output::Reported>() => ExitCode::FAILURE,
        Err(error) => {
            output::error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
