//! Random games, with prose, titles and other games around them. The cases are seeded.

use board_core::{Game, strategies};
use game_record::Reader;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::Progressive;
use crate::properties::check;

/// Prose that quotes no move, though some of it looks like notation.
const PLAIN: &str = "A good move.|What else?|White hesitated|I nearly resigned here.|\
    It took 2 days; sorry!|The score stood at 2-1, or so.|Best wishes, Ann|-- |=======|\
    See you on 12.03.1997 at 18:30 :)|He won (as usual) in 23 moves.|As in game 2, I think.|\
    3 Pawns are en prise.|Très bien, de bon matin.|. . . k . . r .|Is it a draw?";
/// Prose that does. `#` stands for the number that is due, and `@` for a legal move.
const QUOTING: &str = "He feared # @|If # @ then all is well.|@ was possible too.|\
    # @ would be a mistake.|Beware of # @|Compare 1. d4 d5 2. c4 in this line.|I expect @|\
    (# @ is the idea)|Sharper is 1... c5 2. Nf3|It might end 1-0|Comment: try # @|\
    and White resigned|next time 1. e4 for sure|; or # @\n|<-- or # @";
const TITLES: &str = "||Game 2: |Game 2 |Round 3\n|\nAnn - Bo\n|Ann v Bo, Paris 1997: |\
    WHITE: Ann\nBLACK: Bo\n|White: Ann  Black: Bo\n\n|[Event \"a\"]\n|-----\nThe rematch. ";

fn one_of(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split('|').collect::<Vec<_>>())
}

#[derive(Clone, Debug)]
struct Sheet {
    game: Game<Progressive>,
    title: &'static str,
    /// The ply that each remark follows, its text, and whether it has lines of its own.
    remarks: Vec<(usize, &'static str, bool)>,
    /// Whether each number starts a line.
    has_rows: bool,
    has_stars: bool,
    result: &'static str,
}

fn sheets(prose: impl Strategy<Value = &'static str>) -> impl Strategy<Value = Sheet> {
    let games = strategies::games(Just(Progressive::default()), 16);
    let games = games.prop_filter("a game has a move", |game| game.moves().len() > 0);
    let remarks = vec((0..16_usize, prose, any::<bool>()), 0..5);
    (games, one_of(TITLES), remarks, any::<[bool; 2]>(), one_of("||| *| 1-0|\n1/2-1/2")).prop_map(
        |(game, title, remarks, [has_rows, has_stars], result)| Sheet {
            result: if game.position().outcome().is_some() { "" } else { result },
            game,
            title,
            remarks,
            has_rows,
            has_stars,
        },
    )
}

fn number(position: &Progressive) -> String {
    format!("{}{}", position.counters().move_number(), position.side().pick(".", "..."))
}

impl Sheet {
    fn text(&self, rows_after_remarks: bool) -> String {
        let (mut text, mut follows_remark) = (self.title.to_owned(), false);
        for (index, mv) in self.game.moves().enumerate() {
            let (before, after) = (mv.position(), mv.play());
            if index % 2 == 0 || follows_remark {
                let is_row = self.has_rows || (follows_remark && rows_after_remarks);
                text += if index == 0 {
                    ""
                } else if is_row {
                    "\n"
                } else {
                    " "
                };
                text += &number(before);
            }
            text += if self.has_stars { before.player().pick(" ", " * ") } else { " " };
            text += &mv.san();
            follows_remark = false;
            for &(_, prose, has_lines) in self.remarks.iter().filter(|remark| remark.0 == index) {
                let legal = after.legal_moves().iter().next().map_or("a1".into(), |mv| mv.san());
                let prose = prose.replace('#', &number(&after)).replace('@', &legal);
                let is_line = has_lines || prose.starts_with(['-', '.', '=']);
                text += &format!("{}{prose}", if is_line { "\n" } else { " " });
                follows_remark = true;
            }
        }
        let result =
            if follows_remark { self.result.replace(' ', "\n") } else { self.result.into() };
        format!("{text}{result}\n")
    }

    fn moves(&self) -> Vec<String> {
        self.game.moves().map(|mv| mv.to_move().to_string()).collect()
    }
}

/// The moves of each game, and every warning and error.
fn read(text: &str) -> (Vec<Vec<String>>, Vec<String>) {
    let (mut games, mut messages) = (Vec::new(), Vec::new());
    for game in Reader::new(text.as_bytes()) {
        match game.unwrap().mainline::<Progressive>(Default::default()) {
            Ok(line) => {
                games.push(line.moves().iter().map(ToString::to_string).collect());
                messages.extend(line.warnings().iter().map(ToString::to_string));
            }
            Err(error) => messages.push(error.to_string()),
        }
    }
    (games, messages)
}

#[test]
fn plain_prose_changes_no_move_and_needs_no_warning() {
    check(1500, vec(sheets(one_of(PLAIN)), 1..4), |sheets| {
        let text: String = sheets.iter().map(|sheet| sheet.text(true)).collect();
        let expected: Vec<_> = sheets.iter().map(Sheet::moves).collect();
        assert_eq!(read(&text), (expected, Vec::new()), "in\n{text}");
    });
}

#[test]
fn every_move_is_found_again_or_a_message_is_given() {
    let prose = prop_oneof![one_of(PLAIN), one_of(QUOTING)];
    check(3000, (vec(sheets(prose), 1..3), any::<bool>()), |(sheets, rows_after_remarks)| {
        let text: String = sheets.iter().map(|sheet| sheet.text(rows_after_remarks)).collect();
        let (games, messages) = read(&text);
        let expected: Vec<_> = sheets.iter().map(Sheet::moves).collect();
        assert!(games == expected || !messages.is_empty(), "{games:?} in\n{text}");
    });
}

/// The plies and the result of each game of a file that must be read with no warning.
#[track_caller]
fn outline(input: &str) -> Vec<String> {
    let games = crate::texts(input).into_iter().map(|text| crate::record(text.as_str()));
    games.map(|game| format!("{} {}", game.plies(), game.result())).collect()
}

#[test]
fn remarks_that_start_with_the_colours_are_no_next_game() {
    for remarks in ["White hesitated\nBlack smiled\n", "White hesitated\nWhite hesitated\n"] {
        assert_eq!(outline(&format!("1. e4 e5\n{remarks}")), ["2 *"]);
        assert_eq!(outline(&format!("1. e4 e5\n{remarks}2. Nf3 Nc6\n")), ["4 *"]);
    }
    assert_eq!(outline("1. e4 e5\nWhite ann\nBlack bo\n1. d4\n"), ["2 *", "1 *"]);
}

#[test]
fn a_result_above_each_game_is_its_own() {
    for gap in ["", "\n"] {
        let games = format!("1-0\n1. e4 e5\n{gap}0-1\n1. d4 d5\n{gap}1/2-1/2\n1. c4\n");
        assert_eq!(outline(&games), ["2 1-0", "2 0-1", "1 1/2-1/2"]);
    }
    assert_eq!(outline("1-0\n1. e4 e5\n1-0\n\n1. d4\n"), ["2 1-0", "1 *"]);
}
