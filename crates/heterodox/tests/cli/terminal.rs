//! The commands at a real terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Command;

/// All that the terminal is sent by a command, to which `typed` is typed at once.
fn at_terminal(args: &[&str], typed: &str) -> String {
    let pty = nix::pty::openpty(None, None).unwrap();
    let (mut terminal, side) = (File::from(pty.master), File::from(pty.slave));
    let end = || side.try_clone().unwrap();
    terminal.write_all(typed.as_bytes()).unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_heterodox"))
        .args(args)
        .envs([("TERM", "xterm"), ("NO_COLOR", "1")])
        .stdin(end())
        .stdout(end())
        .stderr(side)
        .spawn()
        .unwrap();
    let mut sent = Vec::new();
    // On Linux, reading fails once the command has closed its side.
    let _ = terminal.read_to_end(&mut sent);
    child.wait().unwrap();
    String::from_utf8(sent).unwrap()
}

#[test]
fn lines_that_are_typed_ahead_are_all_played() {
    let sent = at_terminal(&["play", "--friend"], "e4\ne5\nNf3\nquit\n");
    assert!(sent.contains("1. e4 e5 2. Nf3 *"), "{sent}");
}

#[test]
fn no_control_in_a_name_a_tag_or_a_comment_reaches_the_terminal() {
    const CONTROLS: &str = "\u{9b}\u{9d}\u{202e}\u{2067}\u{200f}";
    let folder = tempfile::tempdir().unwrap();
    let [noted, bare] =
        ["noted", "bare"].map(|name| folder.path().join(format!("{name}{CONTROLS}")));
    let tags = format!("[White \"Ann{CONTROLS}\"]\n\n");
    fs::write(&noted, format!("{tags}1. e4 {{so{CONTROLS}}} 3. e5 *\n\n{tags}1. e5 *\n")).unwrap();
    fs::write(&bare, format!("{tags}1. e4 *\n")).unwrap();
    let [noted, bare] = [&noted, &bare].map(|path| path.to_str().unwrap());
    for args in [
        &["replay", noted][..],
        &["replay", "--json", noted],
        &["play", "--friend", "--save", bare],
        &["match", "--pgn", noted],
        &["replay", "--to", noted],
        &["replay", "--to", "pgn", noted],
        &["replay", "--to", "sheet", noted],
        &["review", "--nodes", "1", noted],
    ] {
        let sent = at_terminal(args, "pgn\nquit\n");
        assert!(
            sent.contains("202e") && !sent.contains(|c| CONTROLS.contains(c)),
            "{args:?}: {sent}"
        );
    }
}
