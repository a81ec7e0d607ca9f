//! Decoration only parts words, and no move that is due is dropped in silence.

use board_core::{Game, Variant, strategies};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::remarks::check;
use crate::{Progressive, movetext, properties, record, text, texts};

type Scottish = progressive::ordinary::Position;

#[track_caller]
fn check_all(expected: &str, inputs: &[&str]) {
    check(&inputs.iter().map(|&input| (input, expected)).collect::<Vec<_>>());
}

#[test]
fn a_decorated_game_is_the_plain_one() {
    let inputs = [
        "*1. e4 e5*\n*2. Nf3 Nc6*",
        "1. *e4* *e5* 2. *Nf3 Nc6*",
        "*1.* e4 e5 *2.* Nf3 Nc6",
        "**1**. ***e4*** __e5__ **2**. _Nf3_ `Nc6`",
        "1\\. e4 e5\n2\\. Nf3 Nc6",
        "* 1. e4 e5\n* 2. Nf3 Nc6",
        "* e4 e5\n* Nf3 Nc6",
        "* 1. e4\n* e5\n* 2. Nf3\n* Nc6",
        "+ 1. e4 e5\n+ 2. Nf3 Nc6",
        "•1. e4 e5\n◦ 2. Nf3 Nc6",
        "• 1. e4 • e5 • 2. Nf3 • Nc6",
        "## 1. e4 e5\n## 2. Nf3 Nc6",
        "#1 e4 e5\n#2 Nf3 Nc6",
        "- [x] 1. e4 e5\n- [x] 2. Nf3 Nc6",
        "1. 1. e4 e5\n2. 2. Nf3 Nc6",
        "1 - e4 - e5\n2 – Nf3 – Nc6",
        "1.- e4, e5; 2.- Nf3, Nc6.",
        "1-e4 e5 2-Nf3 Nc6",
        "1. e4/e5 2. Nf3 / Nc6",
        "1. e4 e5 ; 2. Nf3 Nc6",
        "“1. e4 e5” «2. Nf3 Nc6»",
        "'1. e4' 'e5' ‘2. Nf3’ „Nc6“",
        "[\"e4\", \"e5\", \"Nf3\", \"Nc6\"]",
        "[1. e4 e5] [2. Nf3 Nc6]",
        "1. [e4] [e5] 2. [Nf3] [Nc6]",
        "```pgn\n[Event \"a\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n```",
        "[pgn]1. e4 e5 2. Nf3 Nc6[/pgn]",
        "[quote=\"Ann\"][b]1. e4[/b] e5[/quote]\n[color=red]2. Nf3[/color] [i]Nc6[/i]",
        "<p><b>1.</b>&nbsp;e4&nbsp;e5<br/>2.&nbsp;<span class=\"m\">Nf3</span> Nc6</p>",
        "<table>\n<tr><td>1</td><td>e4</td><td>e5</td></tr>\n<tr><td>2</td><td>Nf3</td><td>Nc6</td></tr>",
        "On Monday, Ann wrote:\n> **1. e4** e5\n> > - 2. Nf3\n\nNc6\n\n-- \nBo",
        "|1|e4|e5|\n|2|Nf3|Nc6|\n|3|||",
        "| White | Black |\n|:--|--:|\n| e4 | e5 |\n| Nf3 | Nc6 |",
        "| **1.** | `e4` | `e5` | all book |\n| **2.** | `Nf3` | `Nc6` | so is this |",
        "| 1 | e4 | e5 | Nf3 is next |\n| 2 | Nf3 | Nc6 | |",
        "┌───┬─────┬─────┐\n│ 1 │ e4  │ e5  │\n│ 2 │ Nf3 │ Nc6 │\n└───┴─────┴─────┘",
        "sep=;\n\"No\";\"White\";\"Black\"\n\"1\";\"e4\";\"e5\"\n\"2\";\"Nf3\";\"Nc6\"\n;;",
        "No,White,Black,Note\n1,e4,e5,\"so far, so good\"\n2,Nf3,Nc6,\n,,,",
        ";1;e4;e5\n;2;Nf3;Nc6",
        "1\te4\t1:00\te5\t1:00:05\n2\tNf3\t0.25\tNc6\t-0.10",
        "1\t0:05\te4\t0:07\te5\n2\t12s\tNf3\t3m\tNc6",
        "1\te4\t5\te5\t1\n2\tNf3\t17\tNc6\t3",
        "1\tWhite\te4\n1\tBlack\te5\n2\tWhite\tNf3\n2\tBlack\tNc6",
        "White: e4\nBlack: e5\nWhite: Nf3\nBlack: Nc6",
        "1. White: e4, Black: e5\n2. White: Nf3, Black: Nc6",
        "| 1 | Ann Lee | e4 |\n| 1 | Bo | e5 |\n| 2 | Ann Lee | Nf3 |\n| 2 | Bo | Nc6 |",
        "Move 1: e4 e5\nMove 2: Nf3 Nc6",
        "(1) e4 e5 (2) Nf3 Nc6",
        "<Ann> 1. e4\n<Bo> 1... e5\n<Ann> 2. Nf3\n<Bo> 2... Nc6",
        "1. e4[1] e5[^2]\n2. Nf3* Nc6",
        "1. e4 and e5, 2. Nf3 then Nc6",
        "✅ 1. e4 e5 👍\n➤ 2. Nf3 Nc6 🎉",
    ];
    check_all("e4 e5 Nf3 Nc6", &inputs);
    let starred: Vec<_> = inputs.into_iter().filter(|input| text(input).is_starred()).collect();
    assert_eq!(starred, [""; 0]);
}

#[test]
fn the_stars_of_a_decorated_sheet_are_still_stars() {
    for input in [
        "**1. e4 * e5**\n**2. * Nf3 Nc6**",
        "* 1. e4 * e5\n* 2. * Nf3 Nc6",
        "| 1 | e4 | *e5 |\n| 2 | *Nf3 | Nc6 |",
        "1,e4,*e5\n2,*Nf3,Nc6",
        "e4\n* e5\n* Nf3\nNc6",
        "1.e4 *e5 2.*Nf3 Nc6",
    ] {
        check(&[(input, "e4 e5 Nf3 Nc6")]);
        assert!(text(input).is_starred(), "{input}");
    }
}

#[test]
fn headers_and_remarks_may_be_decorated() {
    for head in [
        "**White:** Ann Lee\n**Black**: _bo_\n**Result:** **0-1**",
        "| White | Ann Lee |\n| Black | _bo_ |\n| Result | 0-1 |",
        "\"White\",\"Ann Lee\"\n\"Black\",\"_bo_\"\nResult;0-1",
        "- White: Ann Lee\n- Black: _bo_\n- Result: `0-1`",
        "<b>White:</b> Ann Lee<br>Black: _bo_<br>Result: 0-1<br>",
    ] {
        let record = record(format!("{head}\n1. e4"));
        assert_eq!(record.tags().collect::<Vec<_>>(), [("White", "Ann Lee"), ("Black", "_bo_")]);
        assert_eq!(movetext(&record), "1. e4 0-1", "{head}");
    }
    assert_eq!(record("White: Ann \"the Rook\"\n1. e4").tag("White"), Some("Ann \"the Rook\""));
    let remarks = record("1. e4 *bold*\n1... e5 he said \"it's fine\"\n2. Nf3");
    assert_eq!(movetext(&remarks), "1. e4 { bold } 1... e5 { he said \"it's fine\" } 2. Nf3 *");
    check(&[("FEN: `4k3/8/8/8/8/8/8/R3K3 w - - 0 1`\n**1. Ra7**", "Ra7")]);
}

#[test]
fn each_game_of_a_table_has_its_own_result() {
    check_all(
        "e4 e5 1-0 | d4 d5 0-1 | c4 c5 1/2-1/2",
        &[
            "1-0\t1. e4 e5\n0-1\t1. d4 d5\n½-½\t1. c4 c5",
            "Results\n1-0 1. e4 e5\n0-1 1. d4 d5\n1/2 1. c4 c5",
            "1-0  1. e4 e5\n0-1  1. d4 d5\n1/2  1. c4 c5",
            "- 1-0: 1. e4 e5\n- 0-1: 1. d4 d5\n- 1/2-1/2: 1. c4 c5",
            "Result,Moves\n1-0,e4 e5\n0-1,d4 d5\n1/2-1/2,c4 c5",
            "| 1 | Ann | 1-0 | 1. e4 e5 |\n| 2 | Bo | 0-1 | 1. d4 d5 |\n| 3 | Cy | ½-½ | 1. c4 c5 |",
            "1-0;Ann;1. e4 e5\n0-1;Bo;1. d4 d5\n1/2-1/2;Cy;1. c4 c5",
            "Ann - Bo (1-0) 1. e4 e5\nBo - Cy (0-1) 1. d4 d5\nCy - Di (½-½) 1. c4 c5",
            "1.5.2024\t1-0\te4 e5\n2.5.2024\t0-1\td4 d5\n3.5.2024\t1/2\tc4 c5",
            "| 1. e4 e5 | **1-0** |\n| 1. d4 d5 | **0-1** |\n| 1. c4 c5 | **½-½** |",
            "\"1. e4 e5\",Ann,1-0,Rome\n\"1. d4 d5\",Bo,0-1,Oslo\n\"1. c4 c5\",Cy,1/2-1/2,Bonn",
            "Ann\te4 e5\t1-0\nBo\td4 d5\t0-1\nCy\tc4 c5\t1/2-1/2",
            "1. 1. e4 e5 1-0\n2. 1. d4 d5 0-1\n3. 1. c4 c5 1/2-1/2",
            "1. e4 e5 1-0<br>1. d4 d5 0-1<br>1. c4 c5 1/2-1/2",
        ],
    );
    check(&[
        ("*\t1. e4 e5\n0-1\t1. d4 d5\n\t1. c4 c5", "e4 e5 | d4 d5 0-1 | c4 c5"),
        ("Having lost 0-1 before, he played\n1. e4 e5", "e4 e5"),
    ]);
}

#[test]
fn only_this_game_s_resignation_ends_it() {
    let ended = |sentence: &str, expected: &str| {
        check(&[(&format!("1. e4 e5\n{sentence}"), expected)]);
        check(&[(&format!("1. e4 e5 {sentence}"), expected)]);
    };
    for sentence in [
        "**White resigns.**",
        "White resigned here.",
        "White resigned, a fine game.",
        "and White resigned the game",
        "After a long think White resigned.",
        "White resigned because of the clock. The other game goes on.",
        "I won the other game. White resigned.",
    ] {
        ended(sentence, "e4 e5 0-1");
    }
    for sentence in [
        "White resigned his other game today.",
        "In the other game White resigned.",
        "Black resigned yesterday against Cy",
        "Resigned another game.",
        "If White resigns I win",
    ] {
        ended(sentence, "e4 e5");
        ended(&format!("{sentence}\n2. Nf3"), "e4 e5 Nf3");
    }
    let unclear = "e4 e5 [\"White resigned\" is kept as a comment, and not read as the result]";
    for sentence in ["White resigned from the club.", "On board 3 White resigned."] {
        ended(sentence, unclear);
    }
    check(&[("1. e4 e5\nI won the other one 1-0", "e4 e5")]);
}

#[test]
fn a_move_that_is_due_is_played_or_reported() {
    for (input, unplayed) in [
        ("1. e4 e5 ~~2. Nf3~~", "2. Nf3"),
        ("1. e4 e5 @2.Nf3", "2.Nf3"),
        ("1. e4 e5 [2. Nf3 Nc6]", "2. Nf3"),
        ("1. e4 e5 (2. Nf3 Nc6)", "2. Nf3"),
        ("1. e4 e5\nCOMMENTS\n2. {why} Nf3", "2. {why} Nf3"),
        ("1. e4 e5\n% 2. Nf3", "2. Nf3"),
        ("[Event \"a\"] 1. e4 e5; 2. Nf3 Nc6\n*", "2. Nf3"),
        ("1. e4 e5 ; see =1.d4=\n*", "1.d4"),
        ("White: Ann =1. d4=\n1. e4 e5", "1. d4"),
    ] {
        check(&[(input, &format!("e4 e5 [\"{unplayed}\" not played]"))]);
    }
    check_all(
        "e4 e5 Nf3",
        &[
            "1. e4 e5 {2. d4} (1... c5 ; 2. d4\n) 2. Nf3",
            "1. e4 e5\nAll expected 2. Nf3 now.\n2. Nf3",
            "The 1. e4 player\n1. e4 e5 2. Nf3",
            "[Opening \"1. d4\"]\n1. e4 e5 2. Nf3",
        ],
    );
}

/// What may stand on either side of a word or a line.
const WRAPPERS: [[&str; 2]; 12] = [
    ["", ""],
    ["", ""],
    ["**", "**"],
    ["__", "__"],
    ["_", "_"],
    ["`", "`"],
    ["\"", "\""],
    ["'", "'"],
    ["“", "”"],
    ["«", "»"],
    ["<b>", "</b>"],
    ["[i]", "[/i]"],
];
const BULLETS: [&str; 9] = ["", "- ", "* ", "+ ", "• ", "> ", "| ", "### ", "\t"];
const SEPARATORS: [&str; 10] = [" ", "  ", "\t", " | ", "|", ",", ", ", ";", "; ", "&nbsp;"];

#[derive(Clone, Debug)]
struct Decoration {
    bullet: &'static str,
    separator: &'static str,
    period: &'static str,
    /// For each line in turn, and for each word.
    lines: Vec<[&'static str; 2]>,
    words: Vec<[&'static str; 2]>,
}

fn decorations() -> impl Strategy<Value = Decoration> {
    let wrappers = || vec(select(&WRAPPERS[..]), 1..4);
    let periods = select(&[".", "", ")"][..]);
    (select(&BULLETS[..]), select(&SEPARATORS[..]), periods, wrappers(), wrappers()).prop_map(
        |(bullet, separator, period, lines, words)| Decoration {
            bullet,
            separator,
            period,
            lines,
            words,
        },
    )
}

impl Decoration {
    /// The game with a line for each move number.
    fn sheet<V: Variant>(&self, game: &Game<V>) -> String {
        let mut rows: Vec<Vec<String>> = Vec::new();
        for mv in game.moves() {
            if mv.position().starts_move_number() {
                rows.push(vec![format!(
                    "{}{}",
                    mv.position().counters().move_number(),
                    self.period
                )]);
            }
            rows.last_mut().unwrap().push(mv.san());
        }
        let mut wrappers = self.words.iter().cycle();
        let line = |(row, [open, close]): (&Vec<String>, &[&str; 2])| {
            let words = row.iter().zip(&mut wrappers).map(|(it, [a, b])| format!("{a}{it}{b}"));
            format!(
                "{}{open}{}{close}\n",
                self.bullet,
                words.collect::<Vec<_>>().join(self.separator)
            )
        };
        rows.iter().zip(self.lines.iter().cycle()).map(line).collect()
    }
}

fn decorated_games_are_read_whole<V: Variant>() {
    let games = strategies::games(Just(V::start(Default::default())), 40);
    let games = games.prop_filter("a game has a reply", |game| game.moves().len() > 1);
    properties::check(150, vec((games, decorations()), 1..3), |games| {
        let file: String = games.iter().map(|(game, decoration)| decoration.sheet(game)).collect();
        let read = texts(&file);
        assert_eq!(read.len(), games.len(), "{file}");
        for (text, (game, _)) in read.iter().zip(&games) {
            let line = text.mainline::<V>(Default::default());
            let line = line.unwrap_or_else(|error| panic!("{error} in\n{file}"));
            let found = (line.moves().len(), line.end(), line.warnings(), text.is_starred());
            assert_eq!(found, (game.moves().len(), game.position(), &[][..], false), "{file}");
        }
    });
}

#[test]
fn random_games_in_random_decoration() {
    decorated_games_are_read_whole::<Progressive>();
    decorated_games_are_read_whole::<Scottish>();
    decorated_games_are_read_whole::<relay::Position>();
    decorated_games_are_read_whole::<oz_septimal::Position>();
}

/// Signs that are not decoration may hide moves from the reader, but not from the last check.
#[test]
fn no_sign_around_a_line_loses_its_moves_in_silence() {
    let signs = || "[ -z|~§°¶†‡←→…]{0,3}".prop_filter("a variation", |it| !it.contains(['(', ')']));
    let games = strategies::games(Just(Progressive::default()), 6);
    let games = games.prop_filter("a game has two lines", |game| game.moves().len() > 2);
    properties::check(
        1000,
        (games, signs(), signs(), any::<bool>()),
        |(game, open, close, is_tagged)| {
            let moves: Vec<_> = game.moves().map(|mv| mv.san()).collect();
            let mut rows: Vec<_> = (1..)
                .zip(moves.chunks(2))
                .map(|(n, it)| format!("{n}. {}", it.join(" ")))
                .collect();
            let last = rows.pop().unwrap();
            let tag = if is_tagged { "[Event \"a\"]\n" } else { "" };
            let file = format!("{tag}{}\n{open} {last} {close}", rows.join("\n"));
            let is_silent = |text: &game_record::GameText| {
                let line = text.mainline::<Progressive>(Default::default()).ok();
                line.filter(|line| line.warnings().is_empty()).map(|line| line.moves().len())
            };
            let plies: Option<usize> = texts(&file).iter().map(is_silent).sum();
            assert!(plies.is_none_or(|plies| plies >= moves.len()), "{file}");
        },
    );
}

#[test]
fn castling_is_not_taken_for_decoration() {
    const FEN: &str = "FEN: r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    for moves in ["1. O-O-O O-O", "|1|O-O-O|O-O|", "1\t0-0-0\t0:00\t0-0", "- 1. *0–0–0* *o-o*"]
    {
        check(&[(&format!("{FEN}\n{moves}"), "O-O-O O-O")]);
    }
}
