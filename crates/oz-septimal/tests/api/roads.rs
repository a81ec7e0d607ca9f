use std::collections::BTreeSet;

use oz_septimal::board_core::{Step, attacks};
use oz_septimal::{Position, PositionError, Road, RoadError, Rules, Square};

fn road(text: &str) -> Road {
    text.parse().unwrap()
}

#[test]
fn the_recommended_roads_are_the_gentle_chains() {
    let steps = || (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))).filter(|&s| s != (0, 0));
    let in_middle = |square: &Square| (2..=4).contains(&square.rank().index());
    let (mut straight, mut bent, mut square_cornered) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for middle in Square::all().filter(in_middle) {
        for (a, b) in steps().flat_map(|a| steps().map(move |b| (a, b))) {
            let shape = match a.0 * b.0 + a.1 * b.1 {
                _ if a == b => &mut straight,
                1 => &mut bent,
                0 if a.0 * a.1 != 0 => &mut square_cornered,
                _ => continue,
            };
            let end = |files, ranks| middle.step(Step::new(files, ranks)).filter(in_middle);
            if let (Some(first), Some(last)) = (end(-a.0, -a.1), end(b.0, b.1)) {
                shape.insert(Road::new([first, middle, last]).unwrap());
            }
        }
    }
    assert_eq!((straight.len(), bent.len(), square_cornered.len()), (32, 64, 32));
    let expected = &(&straight | &bent) | &square_cornered;
    assert!(Road::recommended().eq(expected));
    assert!(Road::recommended().map(|road| road.to_string()).is_sorted());
    assert!(Road::recommended().is_sorted_by(|one, next| one < next));
    assert!(!road("a2,b3,c4").is_recommended());
}

#[test]
fn a_game_starts_from_any_road() {
    let pairs = || Square::all().flat_map(|a| Square::all().take(a.index()).map(move |b| (a, b)));
    let triples = pairs().flat_map(|(a, b)| Square::all().take(b.index()).map(move |c| [a, b, c]));
    for [a, b, c] in triples {
        let road = Road::new([a, b, c]).unwrap();
        assert_eq!(road.to_string().parse(), Ok(road));
        assert_eq!(Position::start_with_road(Rules::DEFAULT, road).map(|at| at.road()), Ok(road));

        let has_middle = [a, b, c].iter().any(|&at| (attacks::king(at) & road.squares()).several());
        let broken = PositionError::Rule(RoadError::Broken(road));
        let refusal = Position::start_with_road(Rules::CONTIGUOUS_ROAD, road).err();
        assert_eq!(refusal, (!has_middle).then_some(broken));
    }
}

#[test]
fn roads_are_read_as_people_write_them() {
    for text in ["c4,d4,e3", "e3,d4,c4", " E3, D4, C4 ", "e3 d4 c4", "e3-d4-c4", "e3–d4–c4"] {
        assert_eq!(road(text), Road::DEFAULT, "{text}");
    }
    assert_eq!(Road::DEFAULT.mirrored(), road("c4,d4,e5"));
}

#[test]
fn a_bad_road_is_refused_by_name() {
    for (text, message) in [
        ("", "the Road should have three squares, but has 0"),
        ("c4,d4", "the Road should have three squares, but has 2"),
        ("c4,d4,e3,f3", "the Road should have three squares, but has 4"),
        ("c4,c4,e3", "the Road has c4 twice"),
        ("c4,e3,c4", "the Road has c4 twice"),
        ("c4,e3,e3", "the Road has e3 twice"),
        ("c4,d4,H8", "but \"H8\" is not a square of this board"),
        ("c4,d4,\u{1b}", "but \"\\u{1b}\" is not a square of this board"),
    ] {
        let error = text.parse::<Road>().unwrap_err().to_string();
        assert!(error.ends_with(message), "{text}: {error}");
    }
}
