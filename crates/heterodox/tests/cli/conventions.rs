//! What all commands share: exit statuses, streams and colour.

use std::process::{Command, Stdio};

use crate::{failure, heterodox, stdout};

#[test]
fn bad_input_exits_with_1_and_says_why() {
    for (args, message) in [
        (
            &["show", "-v", "zero-rely"][..],
            "unknown variant \"zero-rely\"; did you mean zero-relay?",
        ),
        (&["show", "-v", "oz-septimal+balanced"], "oz-septimal has no option \"balanced\""),
        (&["show", "--fen", "8/8 w - -"], "the board should have 8 ranks, but has 2"),
        (&["show", "--road", "a1,a2,a3"], "progressive has no Road"),
        (&["show", "e4", "e4"], "ply 2: e4 is illegal: no Black Pawn can go to e4"),
        (&["show", "f3", "e5", "g4", "Qh4", "a3"], "ply 5: a3 comes after the end of the game"),
        (&["perft", "33"], "the depth 33 is past the limit of 32"),
        (
            &["show", "-v", "zero-relay", "Qc2", "Qc8", "Pc2:h7"],
            "a Pawn may not take a lone Pawn with a borrowed power",
        ),
        (
            &["show", "-v", "oz-septimal", "Ne3", "a5", "Ng4"],
            "the Knight on e3 is on the Road, and no Tornado leads to g4",
        ),
    ] {
        let error = failure(1, args);
        assert!(error.starts_with("error: ") && error.contains(message), "{args:?}: {error}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    for args in [&[][..], &["dance"], &["perft"], &["perft", "1", "--threads", "0"]] {
        failure(2, args);
    }
}

#[test]
fn a_users_text_cannot_drive_the_terminal() {
    let mut command = heterodox(&["show", "\u{1b}]0;title\u{7}"]);
    let run = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").assert().code(1);
    let error = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(error.contains(r"\u{1b}]0;title\u{7}"), "{error}");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = heterodox(&["show"]);
        let run = command.env_remove("NO_COLOR").envs(variables.iter().copied()).assert();
        run.get_output().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for args in [&["show"][..], &["show", "--json"], &["roads"], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_heterodox"));
        let run = command.args(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((run.status.code(), &run.stderr[..]), (Some(0), &[][..]), "{args:?}");
    }
}

#[test]
fn every_listed_rule_set_can_be_shown() {
    let listing = stdout(&["variants"]);
    let is_name =
        |line: &&str| line.starts_with("  ") && line.as_bytes()[2].is_ascii_alphanumeric();
    let names: Vec<_> =
        listing.lines().filter(is_name).flat_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(names.len(), 20 + 58, "the crates' rule sets, and the other shipped definitions");
    for name in names {
        let written = name.replace("different-armies", "chess");
        assert_eq!(crate::json(&["show", "--json", "-v", name])["variant"], written);
    }
}

#[test]
fn the_recommended_roads_are_listed() {
    let roads = stdout(&["roads"]);
    assert_eq!(roads.lines().count(), 128);
    assert!(roads.lines().any(|road| road == "c4,d4,e3"));
}
