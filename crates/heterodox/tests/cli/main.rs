//! The `heterodox` command, run as a user runs it.

mod analyse;
mod conventions;
mod defined;
mod diagram;
#[cfg(unix)]
mod files;
mod lichess;
#[cfg(unix)]
mod manual;
mod matches;
mod opponents;
mod perft;
mod play;
mod puzzles;
mod replay;
mod report;
mod review;
mod serve;
mod show;
mod solve;
mod stored;
#[cfg(unix)]
mod terminal;
mod train;
mod uci;

use assert_cmd::Command;

/// The command with these arguments.
fn heterodox(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_heterodox"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command
}

/// The standard output of a run that must succeed.
fn stdout(args: &[&str]) -> String {
    String::from_utf8(heterodox(args).assert().success().get_output().stdout.clone()).unwrap()
}

/// The one line of JSON of a run that must succeed.
fn json(args: &[&str]) -> serde_json::Value {
    serde_json::from_str(&stdout(args)).unwrap()
}

/// The standard error of a run that must exit with `status`, and write no result.
fn failure(status: i32, args: &[&str]) -> String {
    let run = heterodox(args).assert().code(status).stdout("");
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}
