//! Inference: accumulators for each ply of the line, and the output from them.
//!
//! The loops are over whole blocks, so each [CPU path](board_core::cpu) compiles them to its own
//! vector instructions. The sums are exact, so the paths agree. Nothing here is generic, so it is
//! compiled once, at this crate's level of optimisation.

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{ByColor, Color};

use super::inputs::{Input, View};
use super::{HIDDEN_ONE, LANES, OUTPUT_ONE, SCALE, Weights};

/// Some neurons, or their output weights. It fills a line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([i16; LANES]);

/// One input's weights for a block. They stay bytes, so that twice as many fit in the cache.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct ByteBlock([i8; LANES]);

/// A network's weights, laid out for inference on one board.
pub(super) struct Layers {
    /// The blocks of one accumulator.
    blocks: usize,
    /// As [`inputs::rows`](super::inputs::rows) gives them. The row after the last is all zeros.
    rows: Vec<[u16; 4]>,
    hidden: Vec<ByteBlock>,
    direct: Vec<i16>,
    output: Vec<Block>,
    output_bias: i32,
}

impl Layers {
    pub(super) fn new(weights: &Weights, rows: Vec<[u16; 4]>) -> Self {
        let blocks = weights.width / LANES;
        let zeros = std::iter::repeat_n([0; LANES], blocks);
        let hidden = weights.hidden.as_chunks().0.iter().copied().chain(zeros);
        let output = weights.output.as_chunks().0.iter().map(|bytes| Block(bytes.map(i16::from)));
        Self {
            blocks,
            rows,
            hidden: hidden.map(ByteBlock).collect(),
            direct: [&weights.direct[..], &[0]].concat(),
            output: output.collect(),
            output_bias: weights.output_bias.into(),
        }
    }
}

/// An input that is turned on, and one that is turned off. Either may be nothing.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub(super) on: Input,
    pub(super) off: Input,
}

/// How one position of the line comes about.
#[derive(Clone, Copy)]
struct Ply {
    views: ByColor<View>,
    /// Where its swaps begin. It has at least one.
    first_swap: usize,
    /// Whether they make it from nothing, and not from the position before.
    is_whole: bool,
    /// The sum of its inputs' direct weights, once it has its sums.
    direct: ByColor<i32>,
}

#[derive(Default)]
pub(super) struct Accumulators {
    plies: Vec<Ply>,
    pub(super) swaps: Vec<Swap>,
    /// White's sums and then Black's: first zeros, and then as they are at each ply.
    sums: Vec<Block>,
    /// How many of the plies have their sums.
    applied: usize,
}

impl Accumulators {
    /// The views at the end of the line.
    #[inline(always)]
    pub(super) fn views(&self) -> Option<ByColor<View>> {
        self.plies.last().map(|ply| ply.views)
    }

    /// Begins a ply, whose swaps are to follow.
    #[inline(always)]
    pub(super) fn push(&mut self, views: ByColor<View>, is_whole: bool) {
        let first_swap = self.swaps.len();
        self.plies.push(Ply { views, first_swap, is_whole, direct: ByColor::default() });
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.swaps.truncate(self.plies.pop().map_or(0, |ply| ply.first_swap));
        self.applied = self.applied.min(self.plies.len());
    }

    pub(super) fn clear(&mut self) {
        self.plies.truncate(1);
        self.pop();
    }

    /// Works out the sums of every ply that lacks them.
    pub(super) fn update(&mut self, layers: &Layers) {
        dispatch(Update { accumulators: self, layers });
    }

    /// The network's output at the end of the line, in centipawns for `side`.
    pub(super) fn output(&mut self, layers: &Layers, side: Color, bucket: usize) -> i32 {
        if self.applied < self.plies.len() {
            self.update(layers);
        }
        dispatch(Inference { accumulators: self, layers, side, bucket })
    }

    /// Works out the sums of the first ply that lacks them.
    #[inline(always)]
    fn apply_next(&mut self, layers: &Layers) {
        let (index, blocks) = (self.applied, layers.blocks);
        let Ply { views, first_swap, is_whole, .. } = self.plies[index];
        let end = self.plies.get(index + 1).map_or(self.swaps.len(), |next| next.first_swap);
        if self.sums.len() < (index + 2) * 2 * blocks {
            self.sums.resize((index + 2) * 2 * blocks, Block([0; LANES]));
        }
        let (earlier, own) = self.sums.split_at_mut((index + 1) * 2 * blocks);
        let before = &earlier[if is_whole { 0 } else { index * 2 * blocks }..];
        let mut direct = if is_whole { ByColor::default() } else { self.plies[index - 1].direct };
        for (number, swap) in self.swaps[first_swap..end].iter().enumerate() {
            let rows = [swap.on, swap.off].map(|input| &layers.rows[usize::from(input)]);
            for side in Color::ALL {
                let [on, off] = rows.map(|rows| usize::from(rows[views[side].index()]));
                direct[side] += i32::from(layers.direct[on]) - i32::from(layers.direct[off]);
                let [on, off] = [on, off].map(|row| &layers.hidden[row * blocks..][..blocks]);
                let (start, weights) = (side as usize * blocks, on.iter().zip(off));
                let own = own[start..][..blocks].iter_mut().zip(weights);
                if number == 0 {
                    for ((sum, (on, off)), before) in own.zip(&before[start..][..blocks]) {
                        *sum = swapped(*before, *on, *off);
                    }
                } else {
                    for (sum, (on, off)) in own {
                        *sum = swapped(*sum, *on, *off);
                    }
                }
            }
        }
        (self.plies[index].direct, self.applied) = (direct, index + 1);
    }
}

struct Update<'a> {
    accumulators: &'a mut Accumulators,
    layers: &'a Layers,
}

impl Job for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Cpu) {
        while self.accumulators.applied < self.accumulators.plies.len() {
            self.accumulators.apply_next(self.layers);
        }
    }
}

struct Inference<'a> {
    accumulators: &'a Accumulators,
    layers: &'a Layers,
    side: Color,
    bucket: usize,
}

impl Job for Inference<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i32 {
        let Self { accumulators, layers, side, bucket } = self;
        let (plies, blocks) = (accumulators.applied, layers.blocks);
        let mut lanes = [0; 8];
        for (half, seer) in [side, !side].into_iter().enumerate() {
            let neurons = &accumulators.sums[(2 * plies + seer as usize) * blocks..][..blocks];
            let weights = &layers.output[(2 * bucket + half) * blocks..][..blocks];
            for (neurons, weights) in neurons.iter().zip(weights) {
                lanes = activated(cpu, lanes, neurons, weights);
            }
        }
        let total = i64::from(lanes.into_iter().fold(0, i32::wrapping_add));
        let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        let direct = accumulators.plies[plies - 1].direct;
        (total * i64::from(SCALE) / one) as i32 + direct[side] - direct[!side] + layers.output_bias
    }
}

#[inline(always)]
fn swapped(mut sum: Block, on: ByteBlock, off: ByteBlock) -> Block {
    for lane in 0..LANES {
        sum.0[lane] = sum.0[lane].wrapping_add(i16::from(on.0[lane]) - i16::from(off.0[lane]));
    }
    sum
}

/// Adds the weighted neurons, each clipped and squared (SCReLU), to `sums`.
///
/// A neuron times its weight fits 16 bits, so the second product is one multiply-and-add.
#[inline(always)]
fn activated(cpu: impl Cpu, mut sums: [i32; 8], neurons: &Block, weights: &Block) -> [i32; 8] {
    let halves = neurons.0.as_chunks::<16>().0.iter().zip(weights.0.as_chunks::<16>().0);
    for (neurons, weights) in halves {
        let (mut clipped, mut weighted) = (*neurons, *weights);
        for (neuron, weight) in clipped.iter_mut().zip(&mut weighted) {
            *neuron = (*neuron).clamp(0, HIDDEN_ONE);
            *weight = weight.wrapping_mul(*neuron);
        }
        sums = cpu.multiply_add(sums, weighted, clipped);
    }
    sums
}
