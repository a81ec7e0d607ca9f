//! What a network is told of a position. All of it comes from [`Variant`], so it suits any game.
//!
//! A position's inputs are named as White sees them. Each side has its own [`View`] of those.

use std::ops::Range;

use board_core::{Bitboard, Color, Dimensions, Geometry, Piece, Square, UnitKind, Variant};

/// The number of an input. Files hold these, so they never change.
pub type Input = u16;

/// The most terms of variant strings that a network tells apart.
pub const MAX_TERMS: usize = 256;
/// The most checks left to give that it tells apart.
const MAX_CHECKS: u8 = 7;
/// The highest number of a series that it tells apart.
const MAX_SERIES: u32 = 16;

/// Each kind has six planes of squares: for our units and theirs, in each of these circumstances.
/// A unit in a crowd or on terrain is an input in the plain plane too.
#[derive(Clone, Copy)]
enum Circumstance {
    Plain,
    InCrowd,
    OnTerrain,
}

/// The planes of squares that each kind has.
pub const PLANES_PER_KIND: usize = 6;

/// The planes of the kinds come first, and then that of the terrain.
pub const fn terrain_plane<V: Variant>() -> usize {
    PLANES_PER_KIND * V::Role::ALL.len()
}

/// After the planes comes an input that is always on.
pub const fn bias<V: Variant>() -> Input {
    const {
        let input = (terrain_plane::<V>() + 1) * V::Size::SQUARES;
        assert!(input + 4 * MAX_TERMS < 1 << Input::BITS, "the game has too many kinds");
        input as Input
    }
}

/// Then each term has two, one for each side that sees it.
pub fn of_terms<V: Variant>() -> Range<Input> {
    bias::<V>() + 1..of_checks::<V>(0, Color::White)
}

/// Then each number of checks left to give has two, ours and theirs.
const fn of_checks<V: Variant>(left: u8, side: Color) -> Input {
    bias::<V>() + 1 + 2 * (MAX_TERMS as Input + left as Input) + side as Input
}

/// Then comes one that only a mirrored view has, for rules that tell left from right.
const fn mirror<V: Variant>() -> Input {
    of_checks::<V>(MAX_CHECKS + 1, Color::White)
}

/// The inputs of a game in series come last, and each has two, ours and theirs: a check, the plies
/// that are left to the player, and the number of the player's series.
#[inline(always)]
pub(super) fn of_series<V: Variant>(position: &V) -> Option<[Input; 3]> {
    let (number, player) = (position.series_number()?, position.player());
    let input = |index: u32, side: Color| mirror::<V>() + 1 + 2 * index as Input + side as Input;
    // Beyond those that are told apart, it still counts whether a number is odd.
    let told = |count: u32| count.min(MAX_SERIES - count % 2);
    Some([
        if position.is_check() { input(0, position.side()) } else { nothing::<V>() },
        input(told(position.plies_left()), player),
        input(MAX_SERIES + told(number), player),
    ])
}

/// The number after the last input's. No network has weights for it.
pub const fn nothing<V: Variant>() -> Input {
    mirror::<V>() + 1 + 2 * (2 * MAX_SERIES as Input + 1)
}

/// The name and the options of a rule set, such as `relay` and `white=rookies`. A definition is one
/// term, whatever signs it has.
pub fn terms_of(stable_id: &str) -> Vec<String> {
    match stable_id.strip_prefix('[') {
        Some(definitions) => definitions.split("+[").map(|rest| format!("[{rest}")).collect(),
        None => stable_id.split('+').map(String::from).collect(),
    }
}

/// Gives `add` each input of the position. Its rules count as far as their terms are among the
/// network's, whose indices `terms` are.
#[inline(always)]
pub fn of_position<V: Variant>(position: &V, terms: &[usize], mut add: impl FnMut(Input)) {
    add(bias::<V>());
    add(mirror::<V>());
    terms.iter().for_each(|&term| add(of_terms::<V>().start + 2 * term as Input));
    for side in Color::ALL {
        if let Some(left) = position.checks_left(side) {
            add(of_checks::<V>(left.min(MAX_CHECKS), side));
        }
    }
    of_series(position).into_iter().flatten().filter(|&it| it != nothing::<V>()).for_each(&mut add);
    for square in position.occupied() | position.terrain() {
        of_square(position, square, &mut add);
    }
}

/// Gives `add` each input that comes from one square.
#[inline(always)]
pub(super) fn of_square<V: Variant>(
    position: &V,
    square: Square<V::Size>,
    mut add: impl FnMut(Input),
) {
    let is_terrain = position.terrain().contains(square);
    if is_terrain {
        add(in_plane(terrain_plane::<V>(), square));
    }
    if !position.occupied().contains(square) {
        return;
    }
    let is_crowd = position.holds_crowd(square);
    for unit in position.pieces_at(square) {
        add(of_unit(unit, square));
        if is_crowd {
            add(of_unit_in_crowd(unit, square));
        }
        if is_terrain {
            add(in_plane(plane(unit, Circumstance::OnTerrain), square));
        }
    }
}

/// The input that a unit has in any circumstance.
#[inline(always)]
pub fn of_unit<G: Geometry>(unit: Piece<impl UnitKind>, square: Square<G>) -> Input {
    in_plane(plane(unit, Circumstance::Plain), square)
}

/// The input that it also has in a crowd.
#[inline(always)]
pub(super) fn of_unit_in_crowd<G: Geometry>(
    unit: Piece<impl UnitKind>,
    square: Square<G>,
) -> Input {
    in_plane(plane(unit, Circumstance::InCrowd), square)
}

#[inline(always)]
fn plane(unit: Piece<impl UnitKind>, circumstance: Circumstance) -> usize {
    PLANES_PER_KIND * unit.role().index() + 2 * circumstance as usize + unit.color() as usize
}

/// The input of one square of a plane.
#[inline(always)]
pub fn in_plane<G: Geometry>(plane: usize, square: Square<G>) -> Input {
    (plane * G::SQUARES + square.index()) as Input
}

/// The plane and the square of an input, if it has them.
pub fn place_of<V: Variant>(input: Input) -> Option<(usize, Square<V::Size>)> {
    let square = Square::from_index(usize::from(input) % V::Size::SQUARES)?;
    (input < bias::<V>()).then_some((usize::from(input) / V::Size::SQUARES, square))
}

/// How one side sees a position: with the board turned so that it plays up it, and perhaps with
/// left and right exchanged. A network that always has its King on the left has half as much to learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View(u8);

impl View {
    /// Each view, in the order of the [indices](Self::index).
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The view of `side`, which is mirrored if its King stands on `mirrored_half`.
    #[inline(always)]
    pub fn of<V: Variant>(position: &V, side: Color, mirrored_half: Bitboard<V::Size>) -> Self {
        let is_mirrored = (position.squares_of(V::Role::KING.of(side)) & mirrored_half).any();
        Self(side as u8 | u8::from(is_mirrored) << 1)
    }

    /// Its place among the four.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 % 4)
    }

    /// What an input is in this view, if it is anything. It is also the reverse of that.
    pub fn turn<V: Variant>(self, input: Input, board: Dimensions<V::Size>) -> Option<Input> {
        let (side, is_mirrored) = (Color::ALL[self.index() % 2], self.index() >= 2);
        let Some((plane, square)) = place_of::<V>(input) else {
            let first =
                if input < mirror::<V>() { of_terms::<V>().start } else { mirror::<V>() + 1 };
            return match input {
                _ if input == bias::<V>() => Some(input),
                _ if input == mirror::<V>() => is_mirrored.then_some(input),
                _ => Some(first + ((input - first) ^ side as Input)),
            };
        };
        let (file, rank) = (square.file().index(), square.rank().index());
        let (other_file, _) =
            (board.width().checked_sub(file + 1)?, board.height().checked_sub(rank + 1)?);
        let square = Square::from_indices(if is_mirrored { other_file } else { file }, rank)?;
        let plane = if plane == terrain_plane::<V>() { plane } else { plane ^ side as usize };
        Some(in_plane(plane, board.for_side(square, side)))
    }
}

/// The files to the right of the middle.
pub fn right_half<G: Geometry>(board: Dimensions<G>) -> Bitboard<G> {
    board.files().skip(board.width().div_ceil(2)).collect()
}

/// For each input of a position, and each [`View`], its place among the `learnt` inputs. Where it has
/// none, that is the place after the last.
pub fn rows<V: Variant>(learnt: &[Input], board: Dimensions<V::Size>) -> Vec<[u16; 4]> {
    let mut rows = vec![[learnt.len() as u16; 4]; usize::from(nothing::<V>()) + 1];
    for (&input, row) in learnt.iter().zip(0..) {
        for view in View::ALL {
            if let Some(named) = view.turn::<V>(input, board) {
                rows[usize::from(named)][view.index()] = row;
            }
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use oz_septimal::Position;

    use super::*;

    #[test]
    fn a_view_has_the_inputs_of_the_position_that_it_shows() {
        let seen = |fen: &str, side| {
            let position: Position = fen.parse().unwrap();
            let view = View::of(&position, side, right_half(Dimensions::FULL));
            let mut inputs = Vec::new();
            of_position(&position, &[], |it| {
                inputs.extend(view.turn::<Position>(it, Dimensions::FULL))
            });
            inputs.sort_unstable();
            inputs
        };
        let plain = seen("6k/4p2/7/7/7/5N1/2K4 w d4,e6,f2 - 0 1", Color::White);
        assert_eq!(seen("2k4/5n1/7/7/7/4P2/6K b d4,e2,f6 - 0 1", Color::Black), plain);
        let mirrored = seen("k6/2p4/7/7/7/1N5/4K2 w b2,c6,d4 - 0 1", Color::White);
        assert_eq!(mirrored, [plain, vec![mirror::<Position>()]].concat());
    }
}
