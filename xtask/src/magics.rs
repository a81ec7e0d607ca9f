//! `cargo xtask magics`: finds the sliders' magic multipliers, and writes their file.

use std::fmt::Write;

use anyhow::Result;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use xshell::Shell;

const FILE: &str = "crates/board-core/src/attacks/magics.rs";
const HEAD: &str = "\
//! Magic multipliers, by square. `cargo xtask magics` writes this file.
//!
//! Each maps every arrangement of a slider's `k` relevant blockers to a `k`-bit index, and two
//! arrangements share an index only if they give the same attacks. They are the first sparse random
//! numbers found to do so; the tests try every arrangement.
";

/// A slider's name, and its directions in files and ranks.
type Slider = (&'static str, [(i32, i32); 4]);

const ROOK: Slider = ("ROOK", [(1, 0), (0, 1), (-1, 0), (0, -1)]);
const BISHOP: Slider = ("BISHOP", [(1, 1), (1, -1), (-1, 1), (-1, -1)]);

pub(crate) fn run(sh: &Shell) -> Result<()> {
    Ok(sh.write_file(FILE, source())?)
}

fn source() -> String {
    let tables =
        [(ROOK, 7), (BISHOP, 7), (ROOK, 8), (BISHOP, 8)].map(|(slider, size)| table(slider, size));
    HEAD.to_owned() + &tables.concat()
}

/// One slider's multipliers on one size of board, as Rust.
fn table(slider: Slider, size: i32) -> String {
    let mut text = format!(
        "\n#[rustfmt::skip]\npub(super) const {}_{size}: [u64; {}] = [",
        slider.0,
        size * size
    );
    for square in 0..size * size {
        let indent = if square % 4 == 0 { "\n    " } else { " " };
        let _ =
            write!(text, "{indent}{:#018x},", magic(&rays(slider, size, square), square as u64));
    }
    text + "\n];\n"
}

/// The squares in each direction from `square`, the nearest first, each as its bit.
fn rays((_, directions): Slider, size: i32, square: i32) -> [Vec<u64>; 4] {
    directions.map(|(files, ranks)| {
        let squares =
            (1..).map(|steps| (square % size + steps * files, square / size + steps * ranks));
        let on_board =
            squares.take_while(|(file, rank)| (0..size).contains(file) && (0..size).contains(rank));
        on_board.map(|(file, rank)| 1 << (rank * size + file)).collect()
    })
}

fn magic(rays: &[Vec<u64>; 4], seed: u64) -> u64 {
    // A blocker at the end of a ray hides nothing.
    let mask: u64 = rays.iter().flat_map(|ray| ray.iter().rev().skip(1)).sum();
    let attacks = |blockers: u64| -> u64 {
        rays.iter()
            .filter_map(|ray| ray.split_inclusive(|bit| bit & blockers != 0).next())
            .flatten()
            .sum()
    };
    let arrangements =
        std::iter::successors(Some(mask), |&blockers| Some(blockers.checked_sub(1)? & mask));
    let cases: Vec<_> = arrangements.map(|blockers| (blockers, attacks(blockers))).collect();

    // Each slot holds the candidate that last filled it, so the table is never cleared.
    let (mut random, mut slots) = (SplitMix64::seed_from_u64(seed), vec![(0, 0); cases.len()]);
    loop {
        let candidate = random.next_u64() & random.next_u64() & random.next_u64();
        let fits = |&(blockers, attacks): &(u64, u64)| {
            let slot = &mut slots
                [(blockers.wrapping_mul(candidate) >> (u64::BITS - mask.count_ones())) as usize];
            let (filled_by, held) = std::mem::replace(slot, (candidate, attacks));
            filled_by != candidate || held == attacks
        };
        if cases.iter().all(fits) {
            return candidate;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_what_the_command_writes() {
        let file = std::fs::read_to_string(format!("{}/../{FILE}", env!("CARGO_MANIFEST_DIR")));
        assert!(file.unwrap().lines().eq(source().lines()), "run `cargo xtask magics`");
    }
}
