//! `heterodox self-play` and `heterodox train`

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::{failure, heterodox, json, stdout};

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
    for length in [0, 5, 22, 40, 70, 100, whole.len() / 2, whole.len() - 1, whole.len()] {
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
        (damaged(first_game + 1), "-v oz-septimal", "it is damaged from byte 59"),
        (damaged(first_game + 3), "-v oz-septimal", "it is damaged from byte 59"),
    ] {
        fs::write(&file, &bytes).unwrap();
        let error = failure(1, &self_play(&file, flags));
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_file_that_has_another_name_for_the_rules_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games");
    fs::write(&file, "heterodox self-play 1\ndifferent-armies, 20 nodes a move, seed 0\n").unwrap();
    assert!(stdout(&self_play(&file, "-v chess --positions 1")).ends_with(" in 1 games\n"));
    assert!(failure(1, &self_play(&file, "-v chess --family")).contains("its games are of"));
}

#[test]
fn a_game_in_series_is_learnt() {
    let folder = tempfile::tempdir().unwrap();
    let network = folder.path().join("own.nn");
    let (game, network) = (["-v", "[own:losalamos]\nseries = scottish"], network.to_str().unwrap());
    let flags = ["--nodes", "20", "--positions", "3000", "--out", network];
    assert!(stdout(&[&["train"], &game[..], &flags].concat()).contains("a network 32 wide"));
    let analyse = |flags: &[&str]| {
        stdout(&[&["analyse", "--nodes", "5000", "--json"], &game[..], flags].concat())
    };
    let score = |flags| {
        serde_json::from_str::<serde_json::Value>(&analyse(flags)).unwrap()["score"].clone()
    };
    assert_ne!(score(&["--network", network]), score(&[]));
}

#[test]
fn a_game_that_is_over_before_it_begins_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games");
    let stalemate = "[own:chess]\nstartFen = 7k/5Q2/8/8/8/8/8/K7 b - - 0 1";
    let args = ["self-play", "--out", file.to_str().unwrap(), "-v", stalemate];
    assert!(failure(1, &args).contains("the game is over"));
    assert!(!file.exists());
}

fn train<'a>(network: &'a Path, flags: &'a str) -> Vec<&'a str> {
    let fixed = [
        "train",
        "-v",
        "oz-septimal",
        "--nodes",
        "20",
        "--derived",
        "--out",
        network.to_str().unwrap(),
    ];
    fixed.into_iter().chain(flags.split(' ')).collect()
}

#[test]
fn training_that_is_killed_goes_on_to_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, killed, checkpoint] =
        ["whole", "killed", "killed.checkpoint"].map(|name| folder.path().join(name));
    let flags = "--positions 4000 --epochs 30";
    let said = stdout(&train(&whole, flags));
    assert!(said.starts_with("oz-septimal: a network 32 wide, from "), "{said}");

    let mut run =
        Command::new(env!("CARGO_BIN_EXE_heterodox")).args(train(&killed, flags)).spawn().unwrap();
    while !checkpoint.exists() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(stdout(&train(&killed, flags)), said);
    assert!(fs::read(&whole).unwrap() == fs::read(&killed).unwrap() && !checkpoint.exists());

    // The same games give the same network from any file, and the next games can be played with it.
    let (again, games) = (folder.path().join("again"), folder.path().join("whole.games"));
    stdout(&[train(&again, "--epochs 30 --games"), vec![games.to_str().unwrap()]].concat());
    assert!(fs::read(&whole).unwrap() == fs::read(&again).unwrap());
    let next = folder.path().join("next");
    let args =
        [self_play(&next, "-v oz-septimal --positions 1 --network"), vec![whole.to_str().unwrap()]];
    assert!(stdout(&args.concat()).contains("seed 0, network "));

    // The engine's commands judge by it, and only in its own game.
    let network = whole.to_str().unwrap();
    let analyse = ["analyse", "--json", "--depth", "3", "-v", "oz-septimal", "--network", network];
    let score = &json(&analyse)["score"];
    assert_ne!(score, &json(&analyse[..6])["score"]);
    let commands = format!("setoption name EvalFile value {network}\ngo depth 3\n");
    let answers =
        heterodox(&["uci", "-v", "oz-septimal"]).write_stdin(commands).output().unwrap().stdout;
    assert!(
        String::from_utf8(answers).unwrap().contains(&format!("depth 3 score cp {} ", score["cp"]))
    );
    for command in ["analyse", "play", "match"] {
        let error = failure(1, &[command, "-v", "relay", "--network", network]);
        assert!(error.contains("not for relay"), "{command}: {error}");
    }
    let said = stdout(&[
        "match",
        "-v",
        "oz-septimal",
        "--games",
        "1",
        "--nodes",
        "9",
        "--network",
        network,
    ]);
    assert!(said.contains(" against level 8, 9 nodes a turn, 8 random plies"), "{said}");
}

#[test]
fn training_replaces_nothing_but_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes");
    fs::write(&file, "mine").unwrap();
    assert!(failure(1, &train(&file, "--positions 10")).contains("it is not a network"));
    assert_eq!(fs::read(&file).unwrap(), b"mine");

    let [new, checkpoint] = ["new", "new.checkpoint"].map(|name| folder.path().join(name));
    fs::rename(&file, &checkpoint).unwrap();
    let error = failure(1, &train(&new, "--positions 10"));
    assert!(error.contains("new.checkpoint: it holds something else"), "{error}");
    assert_eq!(
        (fs::read(&checkpoint).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"mine".into(), 1)
    );
    fs::remove_file(checkpoint).unwrap();
    assert!(failure(1, &train(&new, "--positions 10")).contains("too few games"));
}

#[test]
fn a_network_gives_way_only_to_a_better_one_from_its_own_games() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("oz.nn");
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/networks/oz.nn");
    let (strong, held) = (fs::read(shipped).unwrap(), || fs::read(&file).unwrap());
    fs::write(&file, &strong).unwrap();
    assert!(failure(1, &train(&file, "--positions 4000")).contains("already holds a network"));
    assert!(held() == strong && folder.path().read_dir().unwrap().count() == 1);

    stdout(&train(&file, "--positions 4000 --epochs 1 --replace"));
    let first = held();
    stdout(&train(&file, "--positions 10000"));
    assert!(first != strong && held() != first);

    fs::write(&file, &strong).unwrap();
    let run = heterodox(&train(&file, "--positions 10000 --epochs 1")).assert().success();
    let warning = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(warning.contains("oz.nn is left as it is") && held() == strong, "{warning}");
}
