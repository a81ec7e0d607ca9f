//! `heterodox self-play`

use std::fs;
use std::path::Path;

use crate::{failure, stdout};

fn self_play<'a>(file: &'a Path, flags: &'a str) -> Vec<&'a str> {
    let fixed = ["self-play", "--nodes", "20", "--out", file.to_str().unwrap()];
    fixed.into_iter().chain(flags.split(' ')).collect()
}

#[test]
fn a_run_that_was_cut_anywhere_ends_in_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games");
    let said = stdout(&self_play(&file, "-v relay --family --positions 400 --threads 1"));
    assert!(said.starts_with("the family of relay, 20 nodes a move, seed 0: "), "{said}");
    let whole = fs::read(&file).unwrap();
    for length in [0, 100, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&file, &whole[..length]).unwrap();
        assert_eq!(
            stdout(&self_play(&file, "-v relay --family --positions 400 --threads 3")),
            said
        );
        assert_eq!(fs::read(&file).unwrap(), whole, "cut at {length}");
    }
}

#[test]
fn a_file_that_holds_anything_else_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games");
    stdout(&self_play(&file, "-v oz-septimal --positions 300"));
    let games = fs::read(&file).unwrap();
    let first_game = "heterodox self-play 1\noz-septimal, 20 nodes a move, seed 0\n".len();
    let damaged = |at: usize| [&games[..at], &[0xff], &games[at + 1..]].concat();
    for (bytes, flags, cause) in [
        (b"1. e4".to_vec(), "-v oz-septimal", "it is not a file of self-play games"),
        (games.clone(), "-v oz-septimal --seed 1", "its games are of oz-septimal, 20 nodes a move"),
        (damaged(games.len() - 6), "-v oz-septimal", "is not legal"),
        (damaged(first_game + 3), "-v oz-septimal", "it is damaged from byte 59"),
    ] {
        fs::write(&file, &bytes).unwrap();
        let error = failure(1, &self_play(&file, flags));
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_series_game_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games");
    assert!(failure(1, &self_play(&file, "-v progressive")).contains("is played in series"));
    assert!(!file.exists());
}
