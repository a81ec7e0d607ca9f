//! Where a network's weights lie while it is learnt, and which of them learn together.

use std::ops::Range;

use board_core::{Dimensions, Geometry, Square, Variant};
use search::network::inputs::{self, Input, PLANES_PER_KIND};
use search::network::{HIDDEN_ONE, LANES, OUTPUT_ONE, SCALE};

/// The sets of output weights, among which the number of occupied squares chooses.
pub(super) const BUCKETS: usize = 8;
/// Games in series are few and short, and their scores swing, so they need more weight decay.
const SERIES_DECAY: f32 = 4.0;

/// A group of rows that learn together, besides each learning alone. So a rare input starts from
/// what its like have taught. For inputs it is a plane, a rank or a file of one, or a square
/// whatever the kind on it. The buckets all share one.
pub(super) type Factor = usize;

/// Rows of weights that play one part.
pub(super) struct Layer {
    /// Where its weights are among all.
    pub(super) range: Range<usize>,
    /// The weights in a row.
    pub(super) width: usize,
    /// Those of each row. They are numbered from 0 in each layer.
    pub(super) factors: Vec<Vec<Factor>>,
    /// What stands for 1 in the network's integers, and the largest of those.
    pub(super) one: f32,
    pub(super) limit: f32,
    /// How many times the usual weight decay it has.
    pub(super) decay: f32,
}

impl Layer {
    /// Where a row's weights are among all.
    pub(super) fn row(&self, row: usize) -> Range<usize> {
        let start = self.range.start + row * self.width;
        start..start + self.width
    }

    pub(super) fn factor_count(&self) -> usize {
        self.factors.iter().flatten().max().map_or(0, |last| last + 1)
    }
}

pub(super) struct Layout {
    /// The inputs that are learnt, in order.
    pub(super) inputs: Vec<Input>,
    /// As [`inputs::rows`] gives them.
    pub(super) rows: Vec<[u16; 4]>,
    /// A row for each input in the first block of neurons, then in the second, and so on.
    pub(super) hidden: Layer,
    pub(super) output: Layer,
    pub(super) direct: Layer,
    pub(super) bias: Layer,
}

impl Layout {
    /// The layout of a network of this `width` that has every input like one that `occurs`.
    pub(super) fn new<V: Variant>(
        board: Dimensions<V::Size>,
        width: usize,
        is_in_series: bool,
        occurs: impl Iterator<Item = Input>,
    ) -> Self {
        let mut is_learnt = vec![false; inputs::nothing::<V>().into()];
        for input in occurs {
            let like: Vec<_> = match inputs::place_of::<V>(input) {
                Some((plane, _)) => {
                    board.squares().into_iter().map(|it| inputs::in_plane(plane, it)).collect()
                }
                None => vec![input],
            };
            if !is_learnt[usize::from(like[0])] {
                let views = |&it| inputs::View::ALL.map(|view| view.turn::<V>(it, board));
                like.iter()
                    .flat_map(views)
                    .flatten()
                    .for_each(|it| is_learnt[usize::from(it)] = true);
            }
        }
        let learnt: Vec<_> = (0..).zip(is_learnt).filter(|it| it.1).map(|it| it.0).collect();
        let factors = factors::<V>(&learnt);

        let count = factors.iter().flatten().max().map_or(0, |last| last + 1);
        let in_block = |block| {
            factors.iter().map(move |row| row.iter().map(|factor| block * count + factor).collect())
        };
        let of_hidden = (0..width / LANES).flat_map(in_block).collect();

        let mut end = 0;
        let mut layer = |width: usize, factors: Vec<Vec<Factor>>, one: f32, largest: i16, decay| {
            let range = end..end + width * factors.len();
            end = range.end;
            Layer { range, width, factors, one, limit: f32::from(largest) / one, decay }
        };
        let (decay, direct_decay) =
            if is_in_series { (SERIES_DECAY, SERIES_DECAY) } else { (1.0, 0.0) };
        Self {
            hidden: layer(LANES, of_hidden, HIDDEN_ONE.into(), i8::MAX.into(), decay),
            output: layer(
                2 * width,
                vec![vec![0]; BUCKETS],
                OUTPUT_ONE.into(),
                i8::MAX.into(),
                decay,
            ),
            direct: layer(1, factors, SCALE as f32, i16::MAX, direct_decay),
            bias: layer(1, vec![vec![]], SCALE as f32, i16::MAX, 0.0),
            rows: inputs::rows::<V>(&learnt, board),
            inputs: learnt,
        }
    }

    pub(super) fn layers(&self) -> [&Layer; 4] {
        [&self.hidden, &self.output, &self.direct, &self.bias]
    }

    /// The blocks of one accumulator.
    pub(super) fn blocks(&self) -> usize {
        self.output.width / (2 * LANES)
    }

    /// The rows of the hidden layer that hold the weights of the input with this index.
    pub(super) fn hidden_rows(&self, input: usize) -> impl Iterator<Item = usize> {
        (0..self.blocks()).map(move |block| block * self.inputs.len() + input)
    }

    /// The number of weights.
    pub(super) fn len(&self) -> usize {
        self.bias.range.end
    }
}

/// The factors of each input.
fn factors<V: Variant>(inputs: &[Input]) -> Vec<Vec<Factor>> {
    #[derive(PartialEq)]
    enum Group<G: Geometry> {
        Plane(usize),
        Rank(usize, usize),
        File(usize, usize),
        /// For one side and circumstance.
        Square(usize, Square<G>),
    }

    let mut groups = Vec::new();
    let mut number = |group| {
        groups.iter().rposition(|known| *known == group).unwrap_or_else(|| {
            groups.push(group);
            groups.len() - 1
        })
    };
    let of_input = |&input: &Input| {
        let Some((plane, square)) = inputs::place_of::<V>(input) else { return Vec::new() };
        let (rank, file) = (square.rank().index(), square.file().index());
        let of_square = (plane != inputs::terrain_plane::<V>())
            .then_some(Group::Square(plane % PLANES_PER_KIND, square));
        let of_plane = [Group::Plane(plane), Group::Rank(plane, rank), Group::File(plane, file)];
        of_plane.into_iter().chain(of_square).map(&mut number).collect()
    };
    inputs.iter().map(of_input).collect()
}
