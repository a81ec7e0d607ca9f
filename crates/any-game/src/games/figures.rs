//! Which drawing a kind gets. Its badge tells it from any other that has the same one.

use board_core::UnitKind;
use fairy::Definition;

use crate::data::{Figure, Kind};

/// Each drawing, and the names of the kinds that it shows.
const BY_NAME: &[(&str, &[&str])] = &[
    ("K", &["King"]),
    ("Q", &["Queen"]),
    ("R", &["Rook"]),
    ("B", &["Bishop"]),
    ("N", &["Knight"]),
    ("P", &["Pawn", "Berolina Pawn", "Breakthrough Pawn", "Shogi Pawn", "Soldier"]),
    ("amazon", &["Amazon"]),
    ("archbishop", &["Archbishop", "Cardinal"]),
    ("bede", &["Bede"]),
    ("bishight", &["Bishight"]),
    ("chancellor", &["Chancellor"]),
    ("charging-rook", &["Charging Rook"]),
    ("colonel", &["Colonel"]),
    ("elephant", &["Janggi Elephant"]),
    ("fad", &["FAD"]),
    ("fibnif", &["Fibnif"]),
    ("forequeen", &["Forequeen"]),
    ("general", &["Gold General", "Silver General"]),
    ("half-duck", &["Half Duck"]),
    ("helmet", &["Charging Knight", "Champion"]),
    ("knishop", &["Knishop"]),
    ("nightrider", &["Nightrider"]),
    ("short-rook", &["Short Rook"]),
    ("stone", &["Stone"]),
    ("unicorn", &["Unicorn"]),
    ("waffle", &["Waffle"]),
    ("wizard", &["Wizard"]),
    ("woody-rook", &["Woody Rook"]),
];

/// Other kinds get the first drawing whose letters are all in their Betza notation.
const BY_MOVES: &[(&str, &str)] = &[
    ("grasshopper", "g"),
    ("cannon", "p"),
    ("amazon", "QN"),
    ("amazon", "RBN"),
    ("chancellor", "RN"),
    ("archbishop", "BN"),
    ("centaur", "KN"),
    ("Q", "Q"),
    ("Q", "RB"),
    ("R", "R"),
    ("B", "B"),
    ("P", "i"),
    ("camel", "C"),
    ("camel", "L"),
    ("zebra", "Z"),
    ("zebra", "J"),
    ("N", "N"),
    ("elephant", "A"),
    ("short-rook", "D"),
    ("commoner", "K"),
    ("commoner", "WF"),
    ("fers", "F"),
    ("wazir", "W"),
];

fn by_name(name: &str) -> Option<&'static str> {
    BY_NAME.iter().find(|(_, names)| names.contains(&name)).map(|&(drawing, _)| drawing)
}

/// For a game with a crate of its own, where the orthodox letters are the orthodox units.
pub(super) fn of_compiled(kind: &Kind) -> Figure {
    let is_fairy = board_core::Role::from_letter(kind.letter).is_none();
    Figure {
        drawing: by_name(&kind.name).unwrap_or("stone"),
        badge: is_fairy.then(|| kind.letter.into()),
    }
}

pub(super) fn of_defined(game: &Definition, kind: &fairy::Kind) -> Figure {
    // A promoted form looks like the piece that it has become.
    let is_form = |it: &&fairy::Kind| {
        kind.role().is_promoted()
            && !it.role().is_promoted()
            && !it.is_royal()
            && it.betza() == kind.betza()
    };
    let piece = game.kinds().iter().find(is_form).unwrap_or(kind);
    let has = |letters: &str| letters.chars().all(|letter| piece.betza().contains(letter));
    // One that has an orthodox letter, and some of that unit's moves, passes for it.
    let letter = piece.role().to_string();
    let by_letter = ["Q", "R", "B", "N"].into_iter().find(|&it| it == letter && has(it));
    let by_moves = BY_MOVES.iter().find(|(_, letters)| has(letters)).map(|&(drawing, _)| drawing);
    let drawing = match piece.is_royal() && has("N") {
        true => Some("royal-knight"),
        false => by_name(piece.name()).or(by_letter).or(by_moves),
    };
    Figure {
        drawing: drawing.unwrap_or("stone"),
        badge: (!kind.is_orthodox()).then(|| kind.role().to_string()),
    }
}

#[cfg(test)]
#[test]
fn every_figure_has_a_drawing() {
    let drawings = BY_NAME.iter().map(|it| it.0).chain(BY_MOVES.iter().map(|it| it.0));
    for id in drawings.chain(["royal-knight"]) {
        let group = format!("<g id=\"{id}\">");
        assert!(include_str!("../../drawings/pieces.svg").contains(&group), "{id}");
    }
}
