//! Python's plain values as ours, or an error that names the argument.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use any_game::board_core::excerpt;
use any_game::engine::{Level, Limits};
use any_game::{AnyNetwork, AnyRules, Color};
use pyo3::prelude::*;

use crate::errors::{of_rules, of_value};

/// A whole number as Python gives it, before its range is checked.
pub(crate) type Int = i128;

pub(crate) fn within<T>(name: &str, value: Int, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<Int> + PartialOrd + Display,
{
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        of_value(format_args!("{name} is from {} to {}, not {value}", range.start(), range.end()))
    })
}

pub(crate) fn rules(variant: &str) -> PyResult<AnyRules> {
    variant.parse::<AnyRules>().map_err(of_rules)
}

pub(crate) fn color(name: &str) -> PyResult<Color> {
    let named = Color::ALL.into_iter().find(|&color| color_name(color) == name);
    named.ok_or_else(|| {
        of_value(format_args!("a colour is \"white\" or \"black\", not \"{}\"", excerpt(name)))
    })
}

pub(crate) fn color_name(color: Color) -> &'static str {
    color.pick("white", "black")
}

pub(crate) fn level(name: &str, number: Int) -> PyResult<Level> {
    let number = within(name, number, Level::MIN.number()..=Level::MAX.number())?;
    Ok(Level::new(number).unwrap_or_default())
}

pub(crate) fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| of_value(format_args!("time is in seconds from 0, not {seconds}")))
}

pub(crate) fn limits(
    time: Option<f64>,
    depth: Option<Int>,
    nodes: Option<Int>,
) -> PyResult<Limits> {
    let time = time.map(duration).transpose()?;
    let depth = depth.map(|depth| within("depth", depth, 0..=u32::MAX)).transpose()?;
    let nodes = nodes.map(|nodes| within("nodes", nodes, 0..=u64::MAX)).transpose()?;
    let limits = time.into_iter().fold(Limits::NONE, Limits::with_time);
    let limits = depth.into_iter().fold(limits, Limits::with_depth);
    Ok(nodes.into_iter().fold(limits, Limits::with_nodes))
}

/// The bytes of a network's file.
#[pyfunction]
pub(crate) fn network_bytes(path: PathBuf) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(&path).and_then(|file| file.take(AnyNetwork::MAX_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| {
        std::io::Error::new(error.kind(), format!("cannot use {}: {error}", path.display()))
    })?;
    Ok(bytes)
}

pub(crate) fn network(bytes: &[u8]) -> PyResult<AnyNetwork> {
    AnyNetwork::from_bytes(bytes)
        .map_err(|error| of_value(format_args!("cannot use the network: {error}")))
}
