//! `heterodox review`

use crate::heterodox;

fn run(args: &[&str], input: &str, status: i32) -> String {
    let run = heterodox(args).arg("-").write_stdin(input).assert().code(status);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The reviewed moves, on one line. They can be read again, and a second review adds nothing.
fn review(variant: &str, nodes: &str, game: &str) -> String {
    let args = ["review", "-v", variant, "--nodes", nodes];
    let pgn = run(&args, game, 0);
    assert_eq!(run(&args, &pgn, 0), pgn);
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_series_that_allows_mate_is_a_blunder_and_a_safe_one_is_shown() {
    let moves =
        review("progressive", "100000", "1. b3 e5 2. c3 Ba3 3. Bxa3 f6 4. f4 f5 5. g4 Qh4#");
    assert!(moves.contains("f6 $4 { Allows mate in 4 plies }"), "{moves}");
    assert_eq!((moves.matches('$').count(), moves.matches('(').count()), (1, 1), "{moves}");
}

#[test]
fn a_missed_series_mate_is_marked_at_the_ply_that_gives_it_up() {
    let moves = review("progressive", "100000", "1. b3 e5 2. c3 Ba3 3. Bxa3 f6 4. f4 f5 5. g4 Qg5");
    assert!(moves.contains("Qg5 $4 { Missed mate in 1 ply }"), "{moves}");
    assert!(moves.ends_with("(5... Qh4#) *"), "{moves}");
    assert_eq!(moves.matches("Missed").count(), 1, "{moves}");
}

#[test]
fn a_series_that_is_cut_off_misses_a_mate_only_once_it_is_gone() {
    let open = review("progressive", "100000", "1. b3 e5 2. c3 Ba3 3. Bxa3 f6 4. f4 f5 5. g4");
    assert!(open.ends_with("5. g4 { Black has mate in 1 ply: 5... Qh4# } *"), "{open}");
    let gone = review("progressive", "100000", "1. b3 e5 2. c3 Ba3 3. Bxa3 f6 4. f4 f5 5. g3");
    assert!(gone.contains("5. g3 $4 { Missed mate in 2 plies } (5. "), "{gone}");
}

#[test]
fn a_series_that_gives_away_a_queen_for_nothing_is_a_blunder() {
    let game = "[FEN \"3q3k/p7/8/8/8/8/P7/3QK3 w - - 0 1\"]\n\n1. Qd4+ *";
    let moves = review("scottish", "20000", game);
    assert!(moves.starts_with("1. Qd4+ $4 { Blunder: -"), "{moves}");
    assert!(moves.ends_with("(1. Qxd8+) *"), "{moves}");
}

#[test]
fn mating_ones_own_king_is_a_blunder() {
    let moves = review("progressive", "20000", "1. f3 e5 2. g4 Qh4#");
    assert!(moves.contains("Qh4# $4 { Mates the player's own King } (2... "), "{moves}");
}

#[test]
fn a_series_that_the_solver_could_not_finish_says_so() {
    let moves = review("progressive", "0", "1. b3 e5 2. c3 Ba3 3. Bxa3 f6 4. f4 f5 5. g4 Qg5");
    assert!(moves.contains("4. f4 { Not solved: this series may hold a mate"), "{moves}");
}

#[test]
fn moves_that_lose_material_allow_mate_or_miss_it_are_marked() {
    let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxh7 Rxh7 5. Nf3 Qe7 6. Nc3 Qa3 7. bxa3";
    let moves = review("different-armies", "5000", game);
    for mark in [
        "Nf6 $4 { Allows mate in 1 ply } (3... ",
        "4. Qxh7 $4 { Missed mate in 1 ply } (4. Qxf7#)",
        "Qa3 $4 { Blunder: ",
    ] {
        assert!(moves.contains(mark), "{mark}: {moves}");
    }
    assert_eq!(moves.matches('$').count(), 3, "{moves}");
}

#[test]
fn all_that_the_record_held_is_kept() {
    let game = "[White \"Ann\"]\n[Colour \"teal\"]\n[Variant \"different-armies\"]\n\n\
        { Blitz } 1. f3 $6 (1. e4 { usual } (1. d4)) e5 2. g4!? { bold } a6 $14 (2... d5) 1-0";
    let reviewed = run(&["review", "--nodes", "2000"], game, 0);
    let plain = run(&["replay", "--to", "pgn"], game, 0);
    let mut words = reviewed.split_whitespace();
    for word in plain.split_whitespace() {
        assert!(words.any(|kept| kept == word), "{word} is lost: {reviewed}");
    }
    // The writer's own mark on g4 stands, and a6 gains one.
    assert_eq!(reviewed.matches("$4").count(), 1, "{reviewed}");
    assert!(reviewed.contains("Allows mate") && reviewed.contains("Missed mate"), "{reviewed}");
}

#[test]
fn each_game_is_of_its_own_variant_and_a_bad_one_stops_no_other() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(6);
    let games = format!(
        "[Variant \"oz-septimal\"]\n\n1. a3 *\n\n[Event \"bad\"]\n\n1. e5 *\n\n\
        [Variant \"zero-relay\"]\n\n{shuffle}*\n\n[Event \"empty\"]\n\n*\n"
    );
    let reviewed = run(&["review", "--nodes", "300"], &games, 1);
    let plies: Vec<_> = (run(&["replay", "--json"], &reviewed, 0).lines())
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["plies"].clone())
        .collect();
    assert_eq!(plies, [1, 24, 0]);
}

#[test]
fn a_record_that_ends_inside_a_long_series_is_solved_or_says_that_it_is_not() {
    let game = "[FEN \"b7/8/8/4k3/8/8/8/K1B5 w - - 0 96\"]\n\nKb1 Kd5 Ka1 Ke5";
    let moves = review("progressive", "1000000", game);
    assert!(moves.contains("mate in"), "{moves}");
    let unsolved = review("progressive", "0", game);
    assert!(unsolved.contains("Not solved"), "{unsolved}");
}

#[test]
fn an_italian_series_is_reviewed_as_a_whole() {
    let moves = review("italian", "20000", "1. e4 2. a6 a5 3. Bc4 Qh5 Qxh7");
    assert!(moves.contains("a5 $4 { Allows mate in 3 plies }"), "{moves}");
    assert!(moves.contains("Qxh7 $4 { Missed mate in 1 ply }"), "{moves}");
}

#[test]
fn json_has_each_score_and_each_mark() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    std::fs::write(&file, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n").unwrap();
    let report = crate::json(&["review", "--json", file.to_str().unwrap()]);
    let scores = report["scores"].as_array().unwrap();
    assert!(scores.iter().map(|it| it["ply"].as_u64().unwrap()).eq(0..=7), "{report}");
    assert_eq!((&scores[6]["score"]["mate"], &scores[7]["score"]["mate"]), (&1.into(), &1.into()));
    let mark = report["marks"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&mark["ply"], &mark["kind"], &mark["nag"]),
        (&6.into(), &"allows-mate".into(), &4.into())
    );
    assert_eq!((&mark["scores"][1]["mate"], &mark["better"]["ply"]), (&2.into(), &5.into()));
    assert_ne!(mark["better"]["line"][0], "g8f6");
}
