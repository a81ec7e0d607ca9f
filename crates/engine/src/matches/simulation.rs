//! Simulated matches, which hold the intervals and the SPRT to what they promise. With
//! `--nocapture` they print the figures of docs/matches.md.

use board_core::{Color, Key};

use search::{Random, Seed};

use super::estimate::Samples;
use super::pairs::{Half, Pairs};
use super::{Estimate, Sprt, engine_color};

/// Half of the openings favour White by this much Elo, and half Black.
const OPENING_LEAD: f64 = 200.0;
/// A player must be this much stronger to win half of the games.
const DRAW_MARGIN: f64 = 60.0;

/// The chances that Black and White win, when White is stronger by `lead`.
fn odds(lead: f64) -> [f64; 2] {
    [-lead, lead].map(|lead| 1.0 / (1.0 + 10_f64.powf((DRAW_MARGIN - lead) / 400.0)))
}

/// The true score of an engine that is stronger by `strength`.
fn engine_score(strength: f64) -> f64 {
    let score = |[loss, win]: [f64; 2]| (1.0 + win - loss) / 2.0;
    (score(odds(strength + OPENING_LEAD)) + score(odds(strength - OPENING_LEAD))) / 2.0
}

/// A match, counted by pairs and also as if its games were independent.
#[derive(Default)]
struct Simulated {
    games: u32,
    pairs: Pairs,
    singles: Pairs,
}

impl Simulated {
    fn play_pair(&mut self, strength: f64, random: &mut Random) {
        let opening = if random.below(2) == 0 { OPENING_LEAD } else { -OPENING_LEAD };
        for lead in [opening + strength, opening - strength] {
            let ([black, white], luck) = (odds(lead), random.bits() as f64 / u64::MAX as f64);
            let winner = if luck < black { Color::Black } else { Color::White };
            let half = Half { winner: (luck < black + white).then_some(winner), moves: Key::ZERO };
            self.games += 1;
            self.pairs.add(0, self.games, half);
            // Rounds 1 and 4 have the two colours, and are no pair.
            self.singles.add(0, if self.games % 2 == 1 { 1 } else { 4 }, half);
        }
    }

    fn samples(&self, color_in: fn(u32) -> Color) -> [Samples; 2] {
        [&self.pairs, &self.singles].map(|results| results.samples(color_in))
    }
}

#[test]
fn an_interval_holds_the_true_score_95_times_in_100() {
    const MATCHES: u32 = 4000;
    let (strength, mut random) = (30.0, Seed::new(1).stream());
    let white: fn(u32) -> Color = |_| Color::White;
    for (name, color_in, truth) in
        [("White", white, 0.5), ("the engine", engine_color, engine_score(strength))]
    {
        for games in [20, 200] {
            let mut hits = [0, 0];
            for _ in 0..MATCHES {
                let mut contest = Simulated::default();
                (0..games / 2).for_each(|_| contest.play_pair(strength, &mut random));
                for (hits, samples) in hits.iter_mut().zip(contest.samples(color_in)) {
                    let estimate = Estimate::of(samples, 1.0);
                    *hits += u32::from((estimate.low()..=estimate.high()).contains(&truth));
                }
            }
            let [by_pairs, by_games] =
                hits.map(|hits| 100.0 * f64::from(hits) / f64::from(MATCHES));
            println!("{name}, {games} games: {by_pairs:.1}% by pairs, {by_games:.1}% by games");
            let most = if games < 100 { 99.5 } else { 96.5 };
            assert!((94.0..most).contains(&by_pairs), "{name}, {games} games: {by_pairs}%");
        }
    }
}

#[test]
fn a_verdict_is_wrong_about_one_time_in_twenty_and_pairs_reach_it_sooner() {
    const TESTS: u32 = 1000;
    let strength = 80.0;
    let elo = -400.0 * (1.0 / engine_score(strength) - 1.0).log10();
    let (sprt, mut random) = (Sprt::new(0.0, elo).unwrap(), Seed::new(1).stream());
    let mut run = |ratio: &dyn Fn(&Simulated) -> f64| {
        let (mut wrong, mut games) = (0, 0);
        for is_stronger in [false, true].into_iter().cycle().take(TESTS as usize) {
            let mut contest = Simulated::default();
            while ratio(&contest).abs() < sprt.bound() {
                contest.play_pair(if is_stronger { strength } else { 0.0 }, &mut random);
            }
            wrong += u32::from((ratio(&contest) > 0.0) != is_stronger);
            games += contest.games;
        }
        (100.0 * f64::from(wrong) / f64::from(TESTS), games / TESTS)
    };
    let by_pairs = run(&|it| sprt.ratio(it.pairs.samples(engine_color).pairs.map(f64::from)));
    let by_games = run(&|it| sprt.ratio(it.singles.samples(engine_color).games.map(f64::from)));
    println!(
        "0 against {elo:.0} Elo, as % wrong and games: {by_pairs:?} by pairs, {by_games:?} by games"
    );
    assert!((2.5..6.5).contains(&by_pairs.0) && by_pairs.1 < by_games.1 * 9 / 10);
}
