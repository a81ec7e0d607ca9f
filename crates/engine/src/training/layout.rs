//! How a network's inputs are related, which lets one position teach of others.

use board_core::{Dimensions, Geometry, Variant};
use search::network::inputs::{self, PLANES_PER_KIND, Row};

/// A group of inputs that learn together, besides each learning alone: a plane, a rank or a file of
/// one, or a square whatever the kind on it. So a rare input starts from what its like have taught.
pub(super) type Factor = usize;

/// One input that is learnt.
#[derive(Clone)]
pub(super) struct Input {
    /// The same input in each [`View`]: by whether that is flipped, and by whether it is opposite.
    seen_as: [[Row; 2]; 2],
    pub(super) factors: Vec<Factor>,
}

impl Input {
    /// One that is no square's, and is `theirs` in the other side's view.
    pub(super) fn off_board(ours: Row, theirs: Row) -> Self {
        Self { seen_as: [[ours, theirs]; 2], factors: Vec::new() }
    }
}

/// A way to look at a position.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// From the other side of the board.
    pub(super) is_opposite: bool,
    /// With left and right exchanged, which doubles the data.
    pub(super) is_flipped: bool,
}

/// The inputs of a game's network, and after them one that tells it that a position is flipped.
///
/// That one is for rules that tell left from right, as castling does. No game is played flipped, so
/// it is left out in the end.
pub(super) struct Layout {
    /// There is none off the board, or in a plane where nothing ever occurs.
    pub(super) inputs: Vec<Option<Input>>,
    /// How many there are.
    pub(super) factors: usize,
    pub(super) bias: Row,
}

impl Layout {
    /// The layout of so many terms, and of the planes that hold any input that `occurs`, on `board`.
    pub(super) fn new<V: Variant>(
        board: Dimensions<V::Size>,
        terms: usize,
        occurs: &[bool],
    ) -> Self {
        let (size, squares, bias) = (V::Size::N, V::Size::SQUARES, inputs::bias::<V>());
        let terrain = usize::from(bias) / squares - 1;
        // A plane has a factor of its own, and one for each rank and file. The squares' come last.
        let factors_of = |plane: usize| plane * (1 + 2 * size);
        let of_squares = factors_of(terrain + 1);

        let mut inputs = Vec::new();
        for ours in 0..=terrain {
            let theirs = if ours == terrain { ours } else { ours ^ 1 };
            let is_used = |plane: usize| occurs[plane * squares..][..squares].contains(&true);
            let is_used = is_used(ours) || is_used(theirs);
            inputs.extend((0..squares).map(|square| {
                let (rank, file) = (square / size, square % size);
                let other_file = board.width().checked_sub(file + 1)?;
                let other_rank = board.height().checked_sub(rank + 1)?;
                let row = |plane, rank, file| (plane * squares + rank * size + file) as Row;
                let seen_as = [file, other_file]
                    .map(|file| [row(ours, rank, file), row(theirs, other_rank, file)]);
                let of_plane = [0, 1 + rank, 1 + size + file].map(|at| factors_of(ours) + at);
                let of_square = of_squares + ours % PLANES_PER_KIND * squares + square;
                let factors = of_plane.into_iter().chain((ours != terrain).then_some(of_square));
                is_used.then(|| Input { seen_as, factors: factors.collect() })
            }));
        }
        let flip = inputs::count::<V>(terms) as Row;
        let of_terms = (bias + 1..flip).step_by(2).flat_map(|row| [(row, row + 1), (row + 1, row)]);
        let others = [(bias, bias)].into_iter().chain(of_terms).chain([(flip, flip)]);
        inputs.extend(others.map(|(ours, theirs)| Some(Input::off_board(ours, theirs))));
        Self { inputs, factors: of_squares + PLANES_PER_KIND * squares, bias }
    }

    /// The inputs of a position in another view.
    #[inline(always)]
    pub(super) fn seen<'a>(&'a self, rows: &'a [Row], view: View) -> impl Iterator<Item = Row> {
        let seen = move |&row: &Row| {
            let input = self.inputs[usize::from(row)].as_ref();
            input.map_or(row, |it| {
                it.seen_as[usize::from(view.is_flipped)][usize::from(view.is_opposite)]
            })
        };
        rows.iter().map(seen).chain(view.is_flipped.then_some(self.inputs.len() as Row - 1))
    }
}

#[cfg(test)]
mod tests {
    use board_core::Color;
    use oz_septimal::Position;

    use super::*;

    #[test]
    fn each_view_has_the_inputs_of_the_position_that_it_shows() {
        let inputs_of = |fen: &str, side: Color| {
            let mut rows = Vec::new();
            inputs::of_position(&fen.parse::<Position>().unwrap(), &[0], |it| rows.push(it[side]));
            rows
        };
        let (plain, flipped) =
            ("k6/2p4/7/7/7/1N5/4K2 w b2,c6,d4 - 0 1", "6k/4p2/7/7/7/5N1/2K4 w d4,e6,f2 - 0 1");
        let count = inputs::count::<Position>(1);
        let layout = Layout::new::<Position>(Dimensions::FULL, 1, &vec![true; count]);
        for (fen, is_flipped) in [(plain, false), (flipped, true)] {
            for (side, is_opposite) in [(Color::White, false), (Color::Black, true)] {
                let view = View { is_opposite, is_flipped };
                let mut seen: Vec<_> = layout.seen(&inputs_of(plain, Color::White), view).collect();
                let mut expected = inputs_of(fen, side);
                expected.extend(is_flipped.then_some(count as Row));
                seen.sort_unstable();
                expected.sort_unstable();
                assert_eq!(seen, expected);
            }
        }
    }
}
