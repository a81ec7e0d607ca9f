//! A network's weights in floating point: where they start, and how they become its integers.

use board_core::{Color, UnitKind, Variant};
use search::Random;
use search::network::inputs::{self, Input};
use search::network::{LANES, Weights};

use super::Dataset;
use super::layout::{Layer, Layout};
use super::model::Numbers;
use crate::Base;

/// The first layer starts at random within this of zero, and its bias here, where neurons learn.
const INITIAL_SPREAD: f32 = 0.01;
const INITIAL_BIAS: f32 = 0.3;

/// Weights that add nothing to the base, or with no base count the material.
pub(super) fn initial<V: Variant>(
    dataset: &Dataset<V>,
    layout: &Layout,
    random: &mut Random,
) -> Numbers {
    let mut weights = Numbers::zeros(layout);
    let rows = weights[layout.hidden.range.clone()].chunks_mut(layout.hidden.width);
    for (&input, row) in layout.inputs.iter().cycle().zip(rows) {
        if input == inputs::bias::<V>() {
            row.fill(INITIAL_BIAS);
        } else {
            row.fill_with(|| INITIAL_SPREAD * (random.below(1 << 16) as f32 / 32768.0 - 1.0));
        }
    }
    for (&role, &value) in
        V::Role::ALL.iter().zip(&dataset.values).filter(|_| dataset.base == Base::None)
    {
        for square in dataset.board.squares() {
            // Each side's view counts its own units.
            if let Ok(row) =
                layout.inputs.binary_search(&inputs::of_unit(role.of(Color::White), square))
            {
                weights[layout.direct.range.start + row] = value as f32 / layout.direct.one;
            }
        }
    }
    weights
}

/// Puts those of a network in their places. `renamed` gives each of its inputs its number here.
pub(super) fn adopt(
    weights: &mut [f32],
    layout: &Layout,
    network: &Weights,
    renamed: impl Fn(Input) -> Option<Input>,
) {
    fn set<T: Copy + Into<f32>>(weights: &mut [f32], layer: &Layer, row: usize, integers: &[T]) {
        let row = &mut weights[layer.row(row).start..];
        row.iter_mut().zip(integers).for_each(|(weight, &it)| *weight = it.into() / layer.one);
    }

    for (old, &input) in network.inputs.iter().enumerate() {
        if let Some(row) = renamed(input).and_then(|it| layout.inputs.binary_search(&it).ok()) {
            for (row, block) in
                layout.hidden_rows(row).zip(network.hidden[old * network.width..].chunks(LANES))
            {
                set(weights, &layout.hidden, row, block);
            }
            set(weights, &layout.direct, row, &network.direct[old..=old]);
        }
    }
    set(weights, &layout.output, 0, &network.output);
    set(weights, &layout.bias, 0, &[network.output_bias]);
}

/// Some rows of a layer, as the network has them.
pub(super) fn quantised(
    weights: &[f32],
    layer: &Layer,
    rows: impl Iterator<Item = usize>,
) -> impl Iterator<Item = i16> {
    rows.flat_map(|row| &weights[layer.row(row)]).map(|weight| (weight * layer.one).round() as i16)
}
