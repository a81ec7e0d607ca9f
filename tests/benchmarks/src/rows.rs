//! The benchmark positions.

use anyhow::{Context, Result};

const BENCH_TSV: &str = include_str!("../../vectors/bench.tsv");

/// A position and its perft counts from depth 1.
pub(crate) struct Row {
    pub variant: &'static str,
    pub fen: &'static str,
    counts: Vec<u64>,
}

impl Row {
    pub(crate) fn all() -> Result<Vec<Self>> {
        let lines = BENCH_TSV.lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| Self::parse(line).with_context(|| format!("bad row: {line}"))).collect()
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut columns = line.split('\t');
        let (variant, fen) = (columns.next()?, columns.next()?);
        let counts = columns.next()?.split(' ').map(|count| count.parse().ok());
        Some(Self { variant, fen, counts: counts.collect::<Option<_>>()? })
    }

    /// The depth that is `short` plies short of the deepest, and its count.
    pub(crate) fn depth(&self, short: usize) -> (u8, u64) {
        let depth = self.counts.len() - short;
        (depth as u8, self.counts[depth - 1])
    }
}
