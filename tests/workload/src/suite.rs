//! One game's criterion benchmarks.

use std::hint::black_box;

use board_core::{Legal, RuleSet, Variant, perft};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};

const POSITIONS: usize = 4096;

/// Measures listing, counting and playing moves, perft, FEN and SAN under each of `rule_sets`.
pub fn run<V: Variant>(rule_sets: &[V::Rules]) {
    let mut criterion = Criterion::default().configure_from_args();
    for rules in rule_sets {
        measure::<V>(&mut criterion.benchmark_group(rules.name()), rules.clone());
    }
    criterion.final_summary();
}

fn measure<V: Variant>(group: &mut BenchmarkGroup<'_, WallTime>, rules: V::Rules) {
    let positions = crate::mixed_positions::<V>(rules.clone(), POSITIONS);
    let moves: Vec<Legal<V>> = positions.iter().flat_map(Variant::legal_moves).collect();
    let sample: Vec<_> = moves.iter().copied().step_by(moves.len() / POSITIONS).collect();
    let fens: Vec<_> = positions.iter().map(Variant::fen).collect();
    let sans: Vec<_> = sample.iter().map(|mv| (mv.position(), mv.san())).collect();

    each(group, "list", &positions, |position| black_box(&position.legal_moves()).len());
    each(group, "count", &positions, |position| position.count_moves());
    each(group, "play", &moves, |mv| mv.play());
    each(group, "fen/write", &positions, |position| position.fen());
    each(group, "fen/read", &fens, |fen| V::from_fen(rules.clone(), fen));
    each(group, "san/write", &sample, |mv| mv.san());
    each(group, "san/read", &sans, |(position, san)| position.parse_move(san).is_ok());

    let start = V::start(rules);
    group.throughput(Throughput::Elements(perft(&start, 3)));
    group.bench_function("perft/3", |bencher| bencher.iter(|| perft(black_box(&start), 3)));
}

fn each<T, R>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    inputs: &[T],
    work: impl Fn(&T) -> R,
) {
    group.throughput(Throughput::Elements(inputs.len() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| inputs.iter().for_each(|input| drop(black_box(work(input)))));
    });
}
