//! The general network: one hidden layer over the handcrafted features, which any game has.

use std::array;

use bytemuck::{AnyBitPattern, Pod};

use super::kinds::{CLASSES, Placement, TRAITS};
use super::pressure::Pressure;
use super::row::{LANES, Row};
use crate::handcrafted::orthodox::Orthodox;
use crate::handcrafted::weight::{Weight, w};

pub(crate) const NEURONS: usize = 32;
pub(crate) const INPUTS: usize = size_of::<Inputs<u8>>();
/// What stands for 1 in a neuron, and where a neuron is clipped.
pub(crate) const NEURON_ONE: i16 = 256;
pub(crate) const CLIP: i16 = 8;

const VECTORS: usize = NEURONS / LANES;
/// A number for each neuron.
pub(super) type Neurons = Row<VECTORS>;

/// A `W` for each thing that is counted of one side.
#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub(crate) struct Inputs<W>
where
    W: Pod,
{
    pub(super) orthodox: Orthodox<W>,
    /// The terms of a [`Placement`] for each class of officer.
    pub(super) placements: [[W; size_of::<Placement<u8>>()]; CLASSES],
    pub(super) traits: [W; TRAITS],
    pub(super) pawn: W,
    pub(super) pressure: Pressure<W>,
    /// Always; for each file, and each rank, beyond eight; and by the strongest officer's worth.
    pub(super) setting: [W; 4],
}

/// A sum of these rows is a list of counts, since each input has a lane of its own.
pub(crate) type Counts = Row<{ INPUTS.div_ceil(LANES) }>;

impl Inputs<Counts> {
    pub(crate) fn counting() -> Self {
        bytemuck::must_cast::<[Counts; INPUTS], _>(array::from_fn(Row::unit))
    }
}

/// The weights of the general evaluation, as its file has them, in little-endian order.
#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub(crate) struct GeneralNetwork {
    pub(super) inputs: Inputs<Neurons>,
    /// The centipawns of each neuron, in the opening and in the ending.
    pub(super) outputs: [Neurons; 2],
}

impl GeneralNetwork {
    pub(crate) const SHIPPED: &Self =
        &Self::from_bytes(include_bytes!("../../../networks/general.bin"));

    /// The network in a file. Any weights that it lacks are 0, so an empty one counts only material.
    pub(crate) const fn from_bytes(file: &[u8]) -> Self {
        let (mut numbers, mut index) = ([0; size_of::<Self>() / 2], 0);
        while index < numbers.len() && 2 * index + 1 < file.len() {
            numbers[index] = i16::from_le_bytes([file[2 * index], file[2 * index + 1]]);
            index += 1;
        }
        bytemuck::must_cast(numbers)
    }
}

/// The lead of the side to move, given the sum of each side's rows.
///
/// The two halves of the other side's sum change places. So each half of the neurons sees one side
/// as the other half sees its opponent.
#[inline(always)]
pub(super) fn lead(outputs: &[Neurons; 2], ours: Neurons, theirs: Neurons) -> Weight {
    let turned = Row(array::from_fn(|index| theirs.0[(index + VECTORS / 2) % VECTORS]));
    let neurons = (ours + turned).clamp(CLIP * NEURON_ONE);
    let output = |weights: Neurons| neurons.dot(weights) / i32::from(NEURON_ONE);
    w(output(outputs[0]), output(outputs[1]))
}
