//! A piece's moves in plain words.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::betza::{Manner, Start, UNLIMITED};
use super::words::list;
use super::{Betza, Kind, PieceKey};

impl Betza {
    /// The moves in plain sentences. Left, right and forward are the mover's own.
    pub fn to_words(&self) -> String {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for way in self.ways.iter().filter(|way| way.start != Start::TripleStepRegion) {
            let (files, ranks) = (way.step.0.abs(), way.step.1.abs());
            let leap = (files.max(ranks), files.min(ranks));
            let group = (way.start, way.manner, !way.is_quiet, way.captures, leap);
            groups.entry(group).or_default().push(way.step);
        }
        let sentences =
            groups.into_iter().map(|((start, manner, only_captures, captures, leap), steps)| {
                let purpose = match (start, only_captures, captures) {
                    (Start::Anywhere, true, _) => ", only to capture",
                    (Start::Anywhere, _, true) => "",
                    _ => ", without capturing",
                };
                let subject = if start == Start::Anywhere { "It" } else { "As a double step, it" };
                format!("{subject} {}{purpose}.", movement(manner, leap, &directions(leap, &steps)))
            });
        let text = sentences.collect::<Vec<_>>().join(" ");
        if text.is_empty() { "It never moves.".into() } else { text }
    }
}

impl Kind {
    /// Its moves in plain sentences.
    pub fn description(&self) -> String {
        let shuns = " It neither hops over its own kind nor takes it.";
        self.moves.to_words() + if self.piece == PieceKey::JANGGI_CANNON { shuns } else { "" }
    }
}

fn movement(manner: Manner, (longer, shorter): (i8, i8), directions: &str) -> String {
    let count = ["no squares", "one square", "two squares", "three squares"];
    let leap = match shorter {
        _ if shorter == 0 || shorter == longer => format!("{}{directions}", count[longer as usize]),
        _ => format!(
            "{} one way and {} the other{directions}",
            count[longer as usize],
            ["", "one", "two"][shorter as usize]
        ),
    };
    let up_to = |range, what| {
        if range < UNLIMITED { format!(" up to {range} {what}") } else { String::new() }
    };
    match manner {
        Manner::Leap if longer == 1 => format!("steps {leap}"),
        Manner::Leap => format!("leaps {leap}"),
        Manner::Lame => format!("goes {leap} if the way is clear"),
        Manner::Ride(range) if longer == 1 => {
            format!("slides{}{directions}", up_to(range, "squares"))
        }
        Manner::Ride(range) => format!(
            "leaps {leap}, and on in the same way from each empty square{}",
            up_to(range, "leaps")
        ),
        Manner::Hop(range) => {
            format!("slides{}{directions} over exactly one unit", up_to(range, "squares"))
        }
        Manner::Grasshop => format!("hops{directions} to the square just beyond the first unit"),
    }
}

/// Where some steps of one leap point, with a space in front.
fn directions((longer, shorter): (i8, i8), steps: &[(i8, i8)]) -> String {
    let is_oblique = shorter != 0 && shorter != longer;
    if steps.len() == if is_oblique { 8 } else { 4 } {
        return if is_oblique {
            ""
        } else if shorter == 0 {
            " orthogonally"
        } else {
            " diagonally"
        }
        .into();
    }
    let mut words: Vec<String> = Vec::new();
    for &(files, ranks) in steps.iter().rev() {
        let aside = if files > 0 { "to the right" } else { "to the left" };
        let is_paired = steps.contains(&(-files, ranks));
        let along = if ranks > 0 { "forward" } else { "backward" };
        let angle = match (files.abs(), ranks.abs()) {
            (files, ranks) if files == ranks => "diagonally",
            (files, ranks) if files < ranks => "narrowly",
            _ => "widely",
        };
        let word = match (files, ranks) {
            (0, _) => format!("straight {along}"),
            (_, 0) => if is_paired { "sideways" } else { aside }.into(),
            _ if is_paired => format!("{angle} {along}"),
            _ => format!("{angle} {along} {aside}"),
        };
        if !words.contains(&word) {
            words.push(word);
        }
    }
    format!(" {}", list(words, "or"))
}
