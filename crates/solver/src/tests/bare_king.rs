//! The endings against a bare King, against a search of every line.

use std::collections::HashMap;

use board_core::{Color, Counters, Role, Setup, UnitKind};
use progressive::ordinary::{Position, Rules};
use search::{Budget, Limits, Random, Seed};

use super::{after, is_mate};
use crate::board::Square;
use crate::{BareKing, Fate};

/// Whether `attacker` forces mate by the end of the series `last`, and loses no unit.
struct Minimax {
    attacker: Color,
    last: u32,
    known: HashMap<Position, bool>,
}

impl Minimax {
    fn wins(&mut self, position: &Position) -> bool {
        if !position.has_moves() || position.series().number() > self.last {
            return is_mate(position);
        }
        if let Some(&wins) = self.known.get(position) {
            return wins;
        }
        let (is_attacking, moves) = (position.side() == self.attacker, position.legal_moves());
        let mut results = moves.iter().map(|mv| !mv.is_capture() && self.wins(&mv.play()));
        let wins = if is_attacking { results.any(|it| it) } else { results.all(|it| it) };
        self.known.insert(*position, wins);
        wins
    }
}

/// A position whose units are within a few steps of a corner, where short series can mate.
fn position(
    rules: Rules,
    roles: &[Role],
    attacker: Color,
    series: u32,
    random: &mut Random,
) -> Position {
    let side = if series % 2 == 1 { Color::White } else { Color::Black };
    let units = roles.iter().chain([&Role::King]).map(|role| role.of(attacker));
    let units: Vec<_> = units.chain([Role::King.of(!attacker)]).collect();
    loop {
        let corner = [0, 7, 56, 63][random.below(4) as usize];
        let mut setup =
            Setup::new(rules).with_side(side).with_counters(Counters::saturating(0, series));
        for &unit in &units {
            let reach = if unit.color() == attacker { 5 } else { 3 };
            let index = (8 * random.below(reach) + random.below(reach)) as usize ^ corner;
            setup = setup.with_piece(Square::from_index(index).unwrap(), unit);
        }
        if let Some(position) = setup.build().ok().filter(|it: &Position| it.has_moves()) {
            return position;
        }
    }
}

#[test]
fn each_fate_is_that_of_a_search_of_every_line() {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};

    let (mut random, mut long_mates, mut others) = (Seed::new(1).stream(), 0, 0);
    let endings: [(&[Role], u32); 5] = [
        (&[Queen], 24),
        (&[Rook], 24),
        (&[Pawn], 24),
        (&[Bishop, Knight], 2),
        (&[Rook, Knight], 1),
    ];
    for rules in [Rules::SCOTTISH, Rules::ITALIAN] {
        for (roles, cases) in endings {
            for case in 0..cases {
                let (attacker, series) =
                    (Color::ALL[case as usize % 2], 1 + random.below(4 - roles.len() as u32));
                let start = position(rules, roles, attacker, series, &mut random);
                let wins = |position: &Position, last| {
                    Minimax { attacker, last, known: HashMap::new() }.wins(position)
                };
                let budget = &mut Budget::new(&Limits::NONE);
                match BareKing::of(&start).unwrap().solve(&start, 4, budget).unwrap() {
                    Fate::Mate(line) => {
                        let end = after(&start, &line);
                        let last = end.series().number() - 1;
                        assert!(is_mate(&end) && wins(&start, last), "{start}");
                        assert!(!wins(&start, last.saturating_sub(2)), "{start}");
                        long_mates += u32::from(last >= series + 2);
                    }
                    Fate::Escape(line) => {
                        let end = after(&start, &line);
                        let has_captured = end.occupied().len() < start.occupied().len();
                        assert!(has_captured || !wins(&end, series + 3), "{start}");
                        assert!(has_captured || end.side() == attacker || !end.has_moves());
                        others += 1;
                    }
                    Fate::NoMate => {
                        assert!(!wins(&start, series + 3), "{start}");
                        others += 1;
                    }
                }
            }
        }
    }
    assert!(long_mates >= 20 && others >= 20, "{long_mates} and {others}");
}

#[test]
fn a_long_series_with_moves_to_spare_still_ends_in_mate() {
    for rules in [Rules::SCOTTISH, Rules::ITALIAN] {
        let start = Position::from_fen(rules, "8/8/8/4k3/8/8/8/1Q2K3 w - - 0 101").unwrap();
        let fate = BareKing::of(&start).unwrap().solve(&start, 10, &mut Budget::new(&Limits::NONE));
        assert!(matches!(fate, Ok(Fate::Mate(line)) if is_mate(&after(&start, &line))));
    }
}
