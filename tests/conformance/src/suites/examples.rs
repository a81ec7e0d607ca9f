//! The named examples of each numbered rule, in `tests/conformance/rules`.
//!
//! An example is a heading that starts with the rule's number, and indented lines that are carried
//! out in order. Each position that they reach is also compared with the model, and held to the
//! laws. Moves are in coordinates, and lists of them are sorted.
//!
//! ```text
//! R2 A capture takes the whole crowd
//!     variant zero-relay
//!     fen 4k3/(qrp)7/8/8/8/8/8/R3K3 w - - 7 9
//!     play a1a7
//!     reaches 4k3/R7/8/8/8/8/8/4K3 b - - 0 9
//! ```
//!
//! | line | meaning |
//! |---|---|
//! | `variant V`, `fen FEN` | Starts a game, from the start or from a FEN. `variant` comes first. |
//! | `play MOVE…`, `resign PLAYER`, `agree` | Changes the game. |
//! | `legal MOVE…`, `illegal MOVE…` | These are listed; these are refused. |
//! | `moves MOVE…`, `from SQUARE MOVE…` | These are all the moves; all those from one square. |
//! | `because MOVE TEXT` | The move is refused, for this reason. |
//! | `reaches FEN`, `refuses FEN` | The position is this; this is no position. |
//! | `san MOVE TEXT` | The move is written so. |
//! | `check yes`, `claim no`, `player white`, `result 1-0` | Check, whether a draw can be claimed, who chooses, and the result. |

use board_core::{Color, Game, Outcome};

use super::comparison::{self, Sequels};
use super::random::check_laws;
use super::vectors::require_known;
use super::{DataFile, data_file};
use crate::family::Scope;
use crate::subjects::{Subject, coordinates};
use crate::{Failure, Fault};

/// Each game's file, with the letter of its rules and their number.
const FILES: [(DataFile, char, usize); 4] = [
    (data_file!("conformance/rules/progressive.txt"), 'P', 7),
    (data_file!("conformance/rules/ordinary-progressive.txt"), 'S', 7),
    (data_file!("conformance/rules/relay.txt"), 'R', 16),
    (data_file!("conformance/rules/oz-septimal.txt"), 'O', 13),
];

/// A heading such as `R9 En passant takes one Pawn`, and the indented lines below it.
struct Example {
    file: DataFile<'static>,
    heading: &'static str,
    lines: Vec<(usize, &'static str)>,
}

impl Example {
    fn all_in(file: DataFile<'static>) -> Vec<Self> {
        let mut examples: Vec<Self> = Vec::new();
        for (number, line) in file.lines() {
            match examples.last_mut() {
                Some(example) if line.starts_with(' ') => example.lines.push((number, line.trim())),
                _ => examples.push(Self { file, heading: line, lines: Vec::new() }),
            }
        }
        examples
    }

    /// The variant of the first line, which decides the example's row.
    fn variant(&self) -> &'static str {
        self.lines.first().and_then(|(_, line)| line.strip_prefix("variant ")).unwrap_or_default()
    }

    fn check<V: Subject>(&self) -> Result<(), Failure> {
        let mut game = Game::<V>::default();
        for &(number, line) in &self.lines {
            let before = *game.position();
            let verdict = obey(&mut game, line).and_then(|()| match game.position() {
                position if *position == before && number != self.lines[0].0 => Ok(()),
                // The model is held to the example too, by way of agreeing with the crate.
                position => comparison::check(position, Sequels::All).and(check_laws(position)),
            });
            if let Err(fault) = verdict {
                let fault =
                    Fault { problem: format!("{}: {}", self.heading, fault.problem), ..fault };
                let position = game.position();
                return Err(fault
                    .at(position.rules(), position.fen())
                    .on_line(self.file.path, number));
            }
        }
        Ok(())
    }
}

/// Every position that the examples of the variants that `claim` reads pass through.
pub(crate) fn positions<V: Subject>(
    claim: impl Fn(&str) -> Option<V::Rules>,
) -> Result<Vec<V>, Fault> {
    let mut positions = Vec::new();
    for example in FILES.into_iter().flat_map(|(file, ..)| Example::all_in(file)) {
        let Some(rules) = claim(example.variant()) else { continue };
        let mut game = Game::new(V::start(rules));
        for (_, line) in &example.lines {
            match line.split_once(' ') {
                Some(("variant", variant)) => match claim(variant) {
                    Some(rules) => game = Game::new(V::start(rules)),
                    None => break,
                },
                Some(("fen" | "play", _)) => obey(&mut game, line)?,
                _ => continue,
            }
            for position in game.moves().map(|mv| *mv.position()).chain([*game.position()]) {
                if !positions.contains(&position) {
                    positions.push(position);
                }
            }
        }
    }
    Ok(positions)
}

pub(super) fn run<V: Subject>(scope: Scope<V>) -> Result<u64, Failure> {
    let examples = FILES.into_iter().flat_map(|(file, ..)| Example::all_in(file));
    let claimed = examples.filter(|example| scope.claim(example.variant()).is_some());
    claimed.map(|example| example.check::<V>().map(|()| 1)).sum()
}

/// Every numbered rule has an example, and every example has a row to run in.
pub(super) fn check_every_rule_has_one() -> Result<u64, Failure> {
    let mut rules = 0;
    for (file, letter, count) in FILES {
        let examples = Example::all_in(file);
        for example in &examples {
            require_known(example.variant())?;
        }
        for rule in (1..=count).map(|number| format!("{letter}{number} ")) {
            if !examples.iter().any(|example| example.heading.starts_with(&rule)) {
                return Err(
                    Fault::new(format_args!("{rule}has no example in {}", file.path)).into()
                );
            }
            rules += 1;
        }
    }
    Ok(rules)
}

/// Carries out one line: a change to the game, or a claim about it.
fn obey<V: Subject>(game: &mut Game<V>, line: &str) -> Result<(), Fault> {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let words: Vec<&str> = rest.split_whitespace().collect();
    let position = *game.position();
    let listed = coordinates(&position);
    let mut listed: Vec<&str> = listed.iter().map(String::as_str).collect();
    let find = |uci: &str| {
        let found = position.legal_moves().iter().find(|mv| mv.uci() == uci);
        found.ok_or_else(|| Fault::new("the move is not listed").by(uci))
    };
    let answer = |yes| if yes { "yes" } else { "no" };
    let name = |color: Color| color.pick("white", "black");
    match (verb, &words[..]) {
        ("variant", _) => *game = Game::new(V::start(rest.parse().map_err(Fault::new)?)),
        ("fen", _) => *game = Game::new(V::from_fen(position.rules(), rest).map_err(Fault::new)?),
        ("play", _) => {
            for uci in words {
                game.play_text(uci).map_err(|error| Fault::new(error).by(uci))?;
            }
        }
        ("resign", ["white" | "black"]) => {
            let player = if rest == name(Color::White) { Color::White } else { Color::Black };
            game.resign(player).map_err(Fault::new)?;
        }
        ("agree", []) => drop(game.agree_draw().map_err(Fault::new)?),

        ("refuses", _) => {
            let accepted = [
                V::from_fen(position.rules(), rest).is_ok(),
                V::judge_fen(position.rules(), rest).is_ok(),
            ];
            Fault::unless_equal("whether crate and model accept it", accepted, [false; 2])?;
        }
        ("reaches", _) => Fault::unless_equal("the FEN", position.fen().as_str(), rest)?,
        ("legal", _) => words.iter().try_for_each(|uci| find(uci).map(drop))?,
        ("illegal", _) => {
            if let Some(uci) = words.iter().find(|uci| position.parse_move(uci).is_ok()) {
                return Err(Fault::new("the move is accepted").by(uci));
            }
        }
        ("because", [uci, reason @ ..]) => {
            let refusal = position.parse_move(uci).err().map(|error| error.to_string());
            let expected = format!("{uci} is illegal: {}", reason.join(" "));
            Fault::unless_equal("the refusal", refusal, Some(expected))?;
        }
        ("moves", _) => Fault::unless_same_moves(&listed, &words, "the example")?,
        ("from", [origin, moves @ ..]) => {
            listed.retain(|uci| uci.trim_start_matches(char::is_uppercase).starts_with(origin));
            Fault::unless_same_moves(&listed, moves, "the example")?;
        }
        ("san", [uci, san]) => Fault::unless_equal("the SAN", find(uci)?.san().as_str(), san)?,
        ("check", _) => Fault::unless_equal("check", answer(position.is_check()), rest)?,
        ("player", _) => Fault::unless_equal("the player", name(position.player()), rest)?,
        ("claim", _) => {
            Fault::unless_equal("a claim", answer(game.claimable_draw().is_some()), rest)?
        }
        ("result", _) => {
            Fault::unless_equal("the result", game.outcome().map_or("*", Outcome::result), rest)?
        }
        _ => return Err(Fault::new(format_args!("the line {line:?} means nothing"))),
    }
    Ok(())
}
