use crate::stdout;

#[test]
fn the_count_stands_alone() {
    assert_eq!(stdout(&["perft", "0"]), "1\n");
    assert_eq!(stdout(&["perft", "4"]), "197281\n");
    assert_eq!(stdout(&["perft", "4", "-v", "zero-relay", "--threads", "3"]), "3270804\n");
    assert_eq!(stdout(&["perft", "3", "-v", "oz-septimal"]), "10593\n");
    assert_eq!(stdout(&["perft", "32", "f3", "e5", "g4", "Qh4"]), "0\n");
}

#[test]
fn divide_gives_each_first_move_its_share() {
    let output = stdout(&["perft", "4", "--divide"]);
    let shares = output.lines().filter_map(|line| line.split_once(": "));
    assert_eq!(shares.map(|(_, count)| count.parse::<u64>().unwrap()).sum::<u64>(), 197_281);
    assert!(output.contains("e2e4: 13160\n") && output.ends_with("\n197281\n"));
}
