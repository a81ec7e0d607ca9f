//! From a problem's diagram, as problemists give it, to the position that it is solved in.

use board_core::{Color, Piece, RuleSet, Setup, UnitKind, Variant};
use engine::Stipulation;

use super::error::ProblemError;
use super::twin::{Change, Twin};
use crate::{AnyPosition, AnyPositionError, AnyRules, AnySquare};

/// The places of a FEN's fields.
const BOARD: usize = 0;
const SIDE: usize = 1;
const CASTLING: usize = 2;
const EN_PASSANT: usize = 3;

/// The position of a diagram, after a twin's changes.
pub(super) fn position(
    stipulation: Stipulation,
    rules: &AnyRules,
    fen: &str,
    twin: &Twin,
) -> Result<AnyPosition, ProblemError> {
    let start = AnyPosition::start(rules.clone());
    let usual = fields_of(&start.fen());
    let mut fields = fields_of(fen.trim_start_matches('\u{feff}'));
    let (has_side, has_rights) = (fields.len() > SIDE, fields.len() > CASTLING);
    if (1..=EN_PASSANT).contains(&fields.len()) {
        fields.extend_from_slice(&usual[fields.len()..]);
    }
    let fen = with_game!(rules, V, own => with_changes::<V>(own, fields, &twin.changes));
    let mut fields = fields_of(&fen.map_err(|reason| reason.into_error(rules))?);

    let side = stipulation.first_side().pick("w", "b");
    let is_turned = (stipulation.is_helped() || !has_side) && fields[SIDE] != side;
    if is_turned {
        fields[SIDE] = side.into();
    }
    // The last move of the diagram is not that of another position.
    if is_turned || !twin.changes.is_empty() {
        fields[EN_PASSANT].clone_from(&usual[EN_PASSANT]);
    }
    let read = |fields: &[String]| AnyPosition::from_fen(rules.clone(), &fields.join(" "));
    let are_rights = fields[CASTLING].chars().all(|it| it.is_ascii_alphabetic());
    if are_rights && (!has_rights || !twin.changes.is_empty()) {
        // A King and a Rook at home may castle, as problemists assume.
        for right in std::mem::replace(&mut fields[CASTLING], "-".into()).chars() {
            let mut tried = fields.clone();
            tried[CASTLING] = format!("{}{right}", fields[CASTLING].trim_start_matches('-'));
            if read(&tried).is_ok() {
                fields = tried;
            }
        }
    }
    Ok(read(&fields)?)
}

fn fields_of(fen: &str) -> Vec<String> {
    fen.split_whitespace().map(String::from).collect()
}

enum Fault {
    Fen(String),
    Twin(String),
}

impl Fault {
    fn into_error(self, rules: &AnyRules) -> ProblemError {
        match self {
            Self::Fen(reason) => AnyPositionError::Fen { rules: rules.clone(), reason }.into(),
            Self::Twin(reason) => ProblemError::Twin(reason),
        }
    }
}

/// A whole FEN, in the game's own letters, with the changes made.
fn with_changes<V: Variant>(
    rules: V::Rules,
    mut fields: Vec<String>,
    changes: &[Change],
) -> Result<String, Fault> {
    let kind = |letter| V::kinds(&rules).find(|kind| kind.letter() == letter);
    // Problemists write S for a Knight, unless the game has a use of its own for that letter.
    let knight = if kind('S').is_some() { 'S' } else { 'N' };
    if let Some(board) = fields.get_mut(BOARD) {
        let letters = [knight, knight.to_ascii_lowercase()].map(String::from);
        *board = board.replace('S', &letters[0]).replace('s', &letters[1]);
    }
    let setup = Setup::<V>::from_fen(rules.clone(), &fields.join(" "));
    let setup = setup.map_err(|error| Fault::Fen(error.to_string()))?;
    let mut diagram = Diagram {
        files: setup.dimensions().width(),
        ranks: setup.dimensions().height(),
        has_crowds: rules.has_crowds(),
        units: setup.pieces().map(|(at, it)| (at.into(), it.color(), it.role().index())).collect(),
        rest: fields_of(&setup.to_string()).split_off(SIDE).join(" "),
    };
    let index = |letter| kind(if letter == 'S' { knight } else { letter }).map(UnitKind::index);
    changes.iter().try_for_each(|&change| diagram.change(change, &index)).map_err(Fault::Twin)?;

    let unit = |&(at, color, kind): &Unit| -> Option<(_, Piece<_>)> {
        Some((at.on()?, V::Role::from_index(kind)?.of(color)))
    };
    let place = |setup: Setup<V>, (at, piece)| setup.with_piece(at, piece);
    let board = diagram.units.iter().filter_map(unit).fold(Setup::new(rules.clone()), place);
    Ok(format!("{} {}", fields_of(&board.to_string())[BOARD], diagram.rest))
}

/// A square, a colour, and the index of a kind.
type Unit = (AnySquare, Color, usize);

struct Diagram {
    files: usize,
    ranks: usize,
    has_crowds: bool,
    units: Vec<Unit>,
    /// The FEN's other fields. Those that name squares, as a Road's does, turn with the board.
    rest: String,
}

impl Diagram {
    fn change(
        &mut self,
        change: Change,
        kind: &dyn Fn(char) -> Option<usize>,
    ) -> Result<(), String> {
        match change {
            Change::Remove(at) => self.lift(at).map(drop),
            Change::Move(from, to) => self.lift(from).and_then(|units| self.put(&units, to)),
            Change::Exchange(one, other) => {
                let (ones, others) = (self.lift(one)?, self.lift(other)?);
                self.put(&ones, other).and(self.put(&others, one))
            }
            Change::Add(color, letter, at) => {
                let kind = kind(letter).ok_or(format!("the game has no unit {letter}"))?;
                self.put(&[(at, color, kind)], at)
            }
            Change::Rotate(quarters) => {
                self.reflect(quarters % 2 == 1, [quarters <= 2, quarters >= 2])
            }
            Change::Mirror(None) => self.reflect(false, [true, false]),
            Change::Mirror(Some([one, other])) => {
                let (files, ranks) = ([0, self.files - 1], [0, self.ranks - 1]);
                let is_corner =
                    |at: AnySquare| files.contains(&at.file()) && ranks.contains(&at.rank());
                if one == other || !is_corner(one) || !is_corner(other) {
                    return Err(format!("{one} and {other} are not two corners"));
                }
                match [one.file() != other.file(), one.rank() != other.rank()] {
                    [true, true] => self.reflect(true, [one.file() == one.rank(); 2]),
                    flips => self.reflect(false, flips),
                }
            }
        }
    }

    /// Takes the units off a square.
    fn lift(&mut self, at: AnySquare) -> Result<Vec<Unit>, String> {
        let units = Vec::from_iter(self.units.extract_if(.., |unit| unit.0 == at));
        if units.is_empty() { Err(format!("there is no unit on {at}")) } else { Ok(units) }
    }

    fn put(&mut self, units: &[Unit], at: AnySquare) -> Result<(), String> {
        if at.file() >= self.files || at.rank() >= self.ranks {
            return Err(format!("{at} is not on the board"));
        }
        let joins = |color| self.has_crowds && units.iter().all(|unit| unit.1 == color);
        self.units.retain(|&(square, color, _)| square != at || joins(color));
        self.units.extend(units.iter().map(|&(_, color, kind)| (at, color, kind)));
        Ok(())
    }

    /// Swaps files for ranks if it `transposes`, and then reverses the files and the ranks as `flips` say.
    fn reflect(&mut self, transposes: bool, flips: [bool; 2]) -> Result<(), String> {
        if transposes && self.files != self.ranks {
            return Err("only a square board can be turned on its side".into());
        }
        let (files, ranks) = (self.files, self.ranks);
        let image = |at: AnySquare| {
            let (file, rank) =
                if transposes { (at.rank(), at.file()) } else { (at.file(), at.rank()) };
            let flip = |flips, index, count: usize| {
                if flips { count.checked_sub(index + 1) } else { Some(index) }
            };
            AnySquare::new(flip(flips[0], file, files)?, flip(flips[1], rank, ranks)?)
        };
        self.units.iter_mut().for_each(|unit| unit.0 = image(unit.0).unwrap_or(unit.0));
        let is_gap = |c: char| !c.is_ascii_alphanumeric();
        let words = self.rest.split_inclusive(is_gap).map(|word| {
            let name = word.trim_end_matches(is_gap);
            name.parse()
                .ok()
                .and_then(image)
                .map_or(word.into(), |at| format!("{at}{}", &word[name.len()..]))
        });
        self.rest = words.collect();
        Ok(())
    }
}
