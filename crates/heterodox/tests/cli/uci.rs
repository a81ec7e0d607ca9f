//! `heterodox uci`, driven as a client drives it: by waiting for answers, and never by the clock.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use any_game::board_core::{Game, Variant};
use any_game::{oz_septimal, progressive, relay};

use crate::failure;

const MATE_IN_SERIES_4: &str = "position startpos moves b2b3 e7e5 c2c3 f8a3 c1a3 f7f6";
const PROGRESSIVE: &[&str] = &["-v", "progressive"];
/// A search that only `stop` or the end of input ends within a day.
const ENDLESS: &str = "go movetime 100000000";

struct Client {
    engine: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn new(args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heterodox"));
        command.arg("uci").args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut engine = command.spawn().unwrap();
        Self { answers: BufReader::new(engine.stdout.take().unwrap()).lines(), engine }
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.engine.stdin.as_ref().unwrap().write_all(&[bytes.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends commands, and returns the answers up to the first that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        self.send(commands);
        let mut answers = String::new();
        loop {
            let line = self.answers.next().expect(&answers).unwrap();
            answers += &format!("{line}\n");
            if line.starts_with(last) {
                return answers;
            }
        }
    }

    fn best_move(&mut self, commands: &str) -> String {
        let answers = self.ask(commands, "bestmove");
        answers.lines().last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Closes the input, and returns what is still said.
    fn hang_up(mut self) -> String {
        drop(self.engine.stdin.take());
        let rest = self.answers.map(|line| line.unwrap() + "\n").collect();
        assert!(self.engine.wait().unwrap().success());
        rest
    }
}

#[test]
fn every_offered_option_can_be_set() {
    let mut client = Client::new(&[]);
    let introduction = client.ask("uci", "uciok");
    assert!(introduction.starts_with("id name Heterodox"));
    assert!(introduction.contains("UCI_Variant type combo default chess var chess var"));
    for option in introduction.lines().filter_map(|line| line.strip_prefix("option name ")) {
        let (name, kind) = option.split_once(" type ").unwrap();
        let words: Vec<_> = kind.split(' ').collect();
        for pair in words.windows(2).filter(|pair| ["var", "min", "max"].contains(&pair[0])) {
            let command =
                format!("setoption name {} value {}\nisready", name.to_lowercase(), pair[1]);
            assert_eq!(client.ask(&command, "readyok"), "readyok\n", "{command}");
        }
    }
}

#[test]
fn whole_games_are_played_in_every_game() {
    fn play<V: Variant>(variant: &str, rules: V::Rules) {
        let (mut client, mut game) = (Client::new(&[]), Game::new(V::start(rules)));
        client.send(format!("setoption name UCI_Variant value {variant}\nucinewgame"));
        let mut position = "position startpos moves".to_owned();
        while game.outcome().is_none() && game.moves().len() < 200 {
            let mv = client.best_move(&format!("{position}\ngo nodes 300"));
            assert_eq!(game.position().parse_move(&mv).unwrap().uci(), mv);
            game.play_text(&mv).unwrap();
            position += &format!(" {mv}");
        }
        assert_eq!(client.hang_up(), "");
    }
    play::<progressive::Position>("progressive+black-starts", progressive::Rules::BLACK_STARTS);
    play::<relay::Position>("chess", relay::Rules::DIFFERENT_ARMIES);
    play::<relay::Position>("Zero Relay Chess", relay::Rules::DEFAULT);
    play::<oz_septimal::Position>("oz-septimal", oz_septimal::Rules::DEFAULT);
}

#[test]
fn a_series_comes_a_ply_at_a_time_from_one_plan() {
    let (mut client, mut position) = (Client::new(PROGRESSIVE), MATE_IN_SERIES_4.to_owned());
    // Only the first `go` has the means to find the mate. The side to move is White and Black in turn.
    for (go, mate) in [("nodes 1000000", -2), ("nodes 0", 2), ("btime -1", -1), ("movetime 0", 1)] {
        let answers = client.ask(&format!("{position}\ngo {go}"), "bestmove");
        assert!(answers.contains(&format!("score mate {mate} ")), "{answers}");
        position += answers.trim_end().rsplit_once("bestmove").unwrap().1;
    }
    let answers = client.ask(&format!("{position}\ngo"), "bestmove");
    assert!(answers.contains("Black wins by checkmate") && answers.ends_with("bestmove 0000\n"));
}

#[test]
fn a_plan_is_dropped_when_the_game_leaves_it() {
    let mut client = Client::new(PROGRESSIVE);
    let searches = |client: &mut Client, moves: &str, go: &str| {
        let planned = client.best_move("position startpos moves e2e4\ngo nodes 2000");
        let moves = moves.replace("PLANNED", &planned);
        let answers = client.ask(&format!("position startpos moves {moves}\n{go}"), "bestmove");
        !answers.contains(" nodes 0 ")
    };
    assert!(!searches(&mut client, "e2e4 PLANNED", "go nodes 2000"));
    assert!(searches(&mut client, "e2e4 PLANNED", "go nodes 3000"));
    assert!(searches(&mut client, "a2a3 PLANNED", "go nodes 2000"));
}

#[test]
fn isready_is_answered_during_a_search_that_stop_then_ends() {
    // The last two have nothing to search, and must wait all the same.
    let over = "position startpos moves f2f3 e7e5 g2g4 d8h4\ngo infinite";
    let mate_in_one = "position startpos moves f2f3 e7e5 g2g4\ngo infinite";
    let mut client = Client::new(&["-v", "chess"]);
    for go in [ENDLESS, "go infinite", "go ponder wtime 0", mate_in_one, over] {
        let answers = client.ask(go, "info depth") + &client.ask("isready", "readyok");
        assert!(!answers.contains("bestmove"), "{go}: {answers}");
        client.ask("stop", "bestmove");
    }
    assert_eq!(client.hang_up(), "");
}

#[test]
fn ponderhit_starts_the_clock() {
    let mut client = Client::new(&["-v", "chess"]);
    client.ask("go ponder wtime 0 btime 0", "info depth");
    assert_ne!(client.best_move("ponderhit"), "0000");
}

#[test]
fn quit_and_the_end_of_input_end_any_search() {
    for commands in ["go infinite", ENDLESS, &format!("{ENDLESS}\nquit\ngo")] {
        let mut client = Client::new(&["-v", "oz-septimal"]);
        client.send(commands);
        assert_eq!(client.hang_up().matches("bestmove").count(), 1, "{commands}");
    }
}

#[test]
fn no_time_still_gets_a_legal_move() {
    for variant in ["progressive", "chess"] {
        let mut client = Client::new(&["-v", variant]);
        for go in ["movetime 0", "movetime -7", "wtime 0 btime 0", "wtime -9", "depth 0", "nodes 0"]
        {
            let mv = client.best_move(&format!("go {go}"));
            assert!(progressive::Position::default().parse_move(&mv).is_ok(), "{go}: {mv}");
        }
    }
}

#[test]
fn a_bad_position_is_reported_and_not_searched() {
    let mut client = Client::new(&[]);
    for (command, reason) in [
        ("position startpos moves e2e4 e2e4", "ply 2: e2e4 is illegal"),
        ("position startpos e2e4", "\"moves\" must come before \"e2e4\""),
        ("position fen 8/8 w - -", "should have 8 ranks"),
        ("position", "\"startpos\" or \"fen\""),
        ("setoption name UCI_Variant value atomic\nposition startpos", "unknown variant"),
    ] {
        let answers = client.ask(&format!("position startpos\n{command}\ngo"), "bestmove");
        assert!(answers.starts_with("info string error") && answers.contains(reason), "{answers}");
        assert!(!answers.contains("info depth") && answers.ends_with("bestmove 0000\n"));
    }
    assert_ne!(client.best_move("setoption name UCI_Variant value relay\ngo nodes 1"), "0000");
}

#[test]
fn other_bad_input_is_reported_and_the_session_goes_on() {
    let mut client = Client::new(&[]);
    client.send(b"\xff\x1b[2J");
    let commands = "\nsetoption name Hash value 0\nsetoption name Luck\njoho isready\r";
    let expected = "info string error: unknown command \"\u{fffd}\\u{1b}[2J\"\n\
        info string error: Hash is a number from 1 to 1024, not \"0\"\n\
        info string error: there is no option \"Luck\"\nreadyok\n";
    assert_eq!(client.ask(commands, "readyok"), expected);
    let answers = client.ask("go depth nodes 1", "bestmove");
    assert!(answers.contains("depth needs a whole number") && !answers.contains("0000\n"));
}

#[test]
fn a_line_may_have_16_mib_and_no_more() {
    let mut client = Client::new(&[]);
    let padded = |length: usize| "position startpos".to_owned() + &" ".repeat(length - 17);
    client.send(padded(16 << 20) + "\r");
    assert_ne!(client.best_move("go nodes 1"), "0000");
    client.send(padded((16 << 20) + 1) + "    quit");
    let answers = client.ask("go nodes 1", "bestmove");
    assert!(answers.contains("limit of 16 MiB") && answers.ends_with("bestmove 0000\n"));
}

#[test]
fn moves_are_read_past_an_automatic_draw() {
    let moves = " g1f3 g8f6 f3g1 f6g8".repeat(9);
    let commands = format!("position startpos moves{moves}\ngo nodes 1");
    let answers = Client::new(&["-v", "chess"]).ask(&commands, "bestmove");
    assert_eq!(answers.matches("warning").count(), 1);
    assert!(answers.contains("fivefold repetition before ply 17") && !answers.contains("0000\n"));
}

#[test]
fn searchmoves_are_the_only_moves_tried() {
    let mut client = Client::new(&["-v", "chess"]);
    client.send("position fen 6k1/5ppp/8/8/7q/8/8/R2K3R w - - 0 1");
    assert_eq!(client.best_move("go searchmoves a1a2 h1h4 d1c1 depth 3"), "h1h4");
    assert_eq!(client.best_move("go nodes 500 searchmoves h1h4 a1a8"), "a1a8");
    assert_eq!(client.best_move("go movetime 0 searchmoves h1h3"), "h1h3");
}

#[test]
fn go_mate_is_a_proof() {
    let mut client = Client::new(&["-v", "chess"]);
    client.send("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    let answer = client.ask("go mate 5", "bestmove");
    assert!(
        answer.contains("score mate 2 ") && answer.contains("bestmove a1a6 ponder "),
        "{answer}"
    );
    for go in ["go mate 1", "go mate 2 searchmoves a1a5 a1a2"] {
        let answer = client.ask(go, "bestmove");
        assert!(answer.contains("info string there is no mate in "), "{answer}");
    }
}

#[test]
fn a_pinned_variant_holds_whatever_is_sent() {
    let mut client = Client::new(&["-v", "progressive"]);
    let commands = format!("setoption name UCI_Variant value chess\n{MATE_IN_SERIES_4}\ngo mate 2");
    assert!(client.ask(&commands, "bestmove").contains("score mate -2 "));
    assert!(failure(1, &["uci", "-v", "atomic"]).contains("unknown variant"));
}

#[test]
fn perft_is_divided_and_outlives_quit_but_not_stop() {
    let mut client = Client::new(&["-v", "standard"]);
    assert!(client.ask("go perft 33", "info string error").contains("at most 32"));
    assert!(client.ask("go perft 32\nstop", "info string error").contains("perft was stopped"));
    assert_eq!(client.ask("go perft 0", "Nodes"), "\nNodes searched: 1\n");
    client.send("position startpos moves e2e4\ngo perft 5\nquit");
    let answers = client.hang_up();
    assert_eq!(
        answers.lines().filter(|line| line.get(4..6) == Some(": ")).count(),
        20,
        "{answers}"
    );
    // That is e2e4's share of the orthodox perft 6.
    assert!(answers.ends_with("\nNodes searched: 9771632\n\n") && !answers.contains("bestmove"));
}

#[test]
fn d_draws_the_position() {
    let answers = Client::new(&["-v", "zero-relay"]).ask("position startpos moves d1c2\nd", "Fen");
    assert!(
        answers.contains("QP") && answers.ends_with("/PP(QP)PPPPP/RNB1KBNR b KQkq - 1 1\n"),
        "{answers}"
    );
}

#[test]
fn several_lines_are_numbered_on_several_threads() {
    let commands = "setoption name MultiPV value 3\nsetoption name Threads value 4\ngo depth 4";
    let answers = Client::new(&["-v", "chess"]).ask(commands, "bestmove");
    let last: Vec<_> = answers.lines().rev().skip(1).take(3).collect();
    for (number, line) in (1..=3).rev().zip(&last) {
        assert!(line.starts_with(&format!("info depth 4 multipv {number} score cp ")), "{answers}");
        assert!(line.contains(" seldepth ") && line.contains(" hashfull "), "{line}");
    }
    let firsts: HashSet<_> =
        last.iter().map(|line| &line.split_once(" pv ").unwrap().1[..4]).collect();
    assert_eq!(firsts.len(), 3);
}

#[test]
fn a_score_that_is_only_a_bound_says_so() {
    let mut answers = String::new();
    // Scores swing from one depth to the next most in the sharpest games.
    for variant in ["zero-relay", "pure-zero-relay", "wild-zero-relay"] {
        let mut client = Client::new(&["-v", variant]);
        for nodes in (500..=20_000).step_by(500) {
            let go = format!("ucinewgame\nposition startpos moves e2e4 e7e5\ngo nodes {nodes}");
            answers += &client.ask(&go, "bestmove");
        }
    }
    assert!(answers.contains(" lowerbound nodes ") && answers.contains(" upperbound nodes "));
}

#[test]
fn with_no_variant_it_plays_chess() {
    // In Progressive the Black player would move for White here, and would not mate Black.
    let moves = "position startpos moves e2e4 e7e5 d1h5 b8c6 f1c4 g8f6";
    let answers = Client::new(&[]).ask(&format!("{moves}\ngo depth 3"), "bestmove");
    assert!(answers.contains("score mate 1 ") && answers.ends_with("bestmove h5f7\n"), "{answers}");
}

#[test]
fn a_score_is_the_sides_unless_the_players_is_asked_for() {
    // The Black player is to move for White, and mates White.
    let (mut client, go) = (Client::new(PROGRESSIVE), format!("{MATE_IN_SERIES_4}\ngo mate 2"));
    assert!(client.ask(&go, "bestmove").contains("score mate -2 "));
    client.send("setoption name Score View value Player");
    assert!(client.ask(&go, "bestmove").contains("score mate 2 "));
}

#[test]
fn a_path_keeps_its_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my  value \u{a0}network");
    std::fs::copy(crate::stored::sample("release-2/files/oz.nn"), &path).unwrap();
    let commands = format!("setoption  name\tEvalFile value  {} \nisready", path.display());
    assert_eq!(Client::new(&[]).ask(&commands, "readyok"), "readyok\n");
}
