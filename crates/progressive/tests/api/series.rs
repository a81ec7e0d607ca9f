use progressive::{Color, Counters, Position, Rules, Variant};

#[test]
fn series_n_has_n_plies() {
    for (rules, first) in [(Rules::DEFAULT, Color::White), (Rules::BLACK_STARTS, Color::Black)] {
        let mut position = Position::from_fen(rules, "4k3/8/8/8/8/8/8/4K3 w - - 0 1").unwrap();
        for number in 1..300 {
            let player = if number % 2 == 1 { first } else { !first };
            for plies_left in (1..=number).rev() {
                let series = position.series();
                assert_eq!((series.number(), series.player()), (number, player));
                assert_eq!([series.plies_left(), Variant::plies_left(&position)], [plies_left; 2]);
                assert_eq!(position.series_number(), Some(number));
                position = position.legal_moves().get(0).unwrap().play();
            }
        }
    }
}

#[test]
fn the_last_possible_ply_has_a_series() {
    // 63,245 × 63,246 / 2 = 1,999,996,635, and the next series ends 63,246 plies later.
    let fen = format!("4k3/8/8/8/8/8/8/4K3 b - - 0 {}", Counters::LIMIT);
    let series = fen.parse::<Position>().unwrap().series();
    assert_eq!((series.number(), series.plies_left()), (63_246, 59_882));
}
