//! The order in which moves are tried.

use board_core::cpu::Cpu;
use board_core::{Legal, LegalMoves, Move, Variant};
use smallvec::SmallVec;

use super::history::{Context, History};
use super::params::*;
use super::profile::PieceValues;
use super::see::Exchanges;
use super::value::Value;

/// Why a move comes when it does. A *noisy* move captures or promotes, and any other is *quiet*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It was best when the position was last searched.
    TtMove,
    /// It loses little or nothing by the exchange.
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// A move that is up for its search.
#[derive(Clone)]
pub(super) struct Candidate<'p, V> {
    pub(super) mv: Legal<'p, V>,
    pub(super) stage: Stage,
    /// The material that it wins at once.
    pub(super) gain: Value,
    pub(super) history: i32,
}

impl<V: Clone> Copy for Candidate<'_, V> {}

impl<'p, V: Variant> Candidate<'p, V> {
    #[inline(always)]
    pub(super) fn of_table(mv: Legal<'p, V>, values: &PieceValues<V>) -> Self {
        Self { mv, stage: Stage::TtMove, gain: values.gain(mv), history: 0 }
    }

    #[inline(always)]
    pub(super) fn is_quiet(self) -> bool {
        match self.stage {
            Stage::TtMove => is_quiet(self.mv),
            stage => stage == Stage::Quiet,
        }
    }
}

/// Whether a move neither captures nor promotes.
#[inline(always)]
pub(super) fn is_quiet<V: Variant>(mv: Legal<'_, V>) -> bool {
    !mv.is_capture() & mv.promotion().is_none()
}

/// A noisy move that waits its turn.
#[derive(Clone, Copy)]
struct Noisy {
    priority: i32,
    /// Its place in the list.
    index: u32,
    gain: Value,
    history: i32,
}

/// What a bad noisy move loses of its priority, which is more than any has.
const DEMOTION: i32 = 1 << 28;

/// Hands out moves, the most promising first. Most nodes end after one or two, so it does no work
/// for a move until it must.
pub(super) struct Picker<'l, 'p, V: Variant, C> {
    moves: &'l LegalMoves<'p, V>,
    /// It has been dealt with.
    left_out: Option<Move<V>>,
    exchanges: Exchanges<'l, V, C>,
    noisy: SmallVec<[Noisy; 16]>,
    /// Whether any good noisy move may be left, and any quiet one.
    has_good_noisy: bool,
    has_quiet: bool,
    quiet: Ranking,
}

impl<'l, 'p, V: Variant, C: Cpu> Picker<'l, 'p, V, C> {
    #[inline(always)]
    pub(super) fn new(
        moves: &'l LegalMoves<'p, V>,
        left_out: Option<Move<V>>,
        exchanges: Exchanges<'l, V, C>,
    ) -> Self {
        let (noisy, quiet) = (SmallVec::new(), Ranking(SmallVec::new()));
        Self { moves, left_out, exchanges, noisy, has_good_noisy: true, has_quiet: true, quiet }
    }

    /// Ranks the noisy moves, which comes first. It is apart from [`new`](Self::new) so that the
    /// lists are not copied.
    #[inline(always)]
    pub(super) fn rank_noisy(&mut self, history: &History) {
        let values = self.exchanges.values;
        for (mv, index) in self.moves.iter().zip(0..) {
            if !is_quiet(mv) && Some(*mv) != self.left_out {
                let gain = values.gain(mv);
                let history = history.of_noisy(mv.position().side(), *mv, gain);
                let priority = MVV_WEIGHT * gain.min(PieceValues::<V>::MAX) - values.stake(mv)
                    + history * NOISY_HISTORY_WEIGHT / 16;
                self.noisy.push(Noisy { priority, index, gain, history });
            }
        }
    }

    /// The next move: the good noisy ones, the quiet ones by their history, and the bad noisy ones.
    #[inline(always)]
    pub(super) fn next(&mut self, history: &History, context: Context) -> Option<Candidate<'p, V>> {
        while self.has_good_noisy {
            let Some(place) =
                self.best_noisy().filter(|&at| self.noisy[at].priority > -DEMOTION / 2)
            else {
                self.has_good_noisy = false;
                break;
            };
            let candidate = self.noisy_candidate(place, Stage::GoodNoisy)?;
            let may_lose = SEE_ORDERING_MARGIN + candidate.history * SEE_ORDERING_HISTORY / PLY;
            if self.exchanges.nets_at_least(candidate, -may_lose) {
                self.noisy.swap_remove(place);
                return Some(candidate);
            }
            self.noisy[place].priority -= DEMOTION;
        }
        if self.has_quiet {
            if self.quiet.0.is_empty() {
                let is_left = |mv: Legal<'_, V>| is_quiet(mv) & (Some(*mv) != self.left_out);
                let score = |mv| {
                    Some(history.of_quiet(context, Legal::to_move(mv))).filter(|_| is_left(mv))
                };
                self.quiet.fill(self.moves.iter().map(score));
            }
            if let Some((index, history)) = self.quiet.pop() {
                let mv = self.moves.get(index)?;
                return Some(Candidate { mv, stage: Stage::Quiet, gain: 0, history });
            }
            self.has_quiet = false;
        }
        self.next_noisy()
    }

    /// The next noisy move, whatever it loses by the exchange.
    #[inline(always)]
    pub(super) fn next_noisy(&mut self) -> Option<Candidate<'p, V>> {
        let place = self.best_noisy()?;
        let candidate = self.noisy_candidate(place, Stage::BadNoisy);
        self.noisy.swap_remove(place);
        candidate
    }

    /// Drops the quiet moves that are left.
    #[inline(always)]
    pub(super) fn skip_quiet_moves(&mut self) {
        self.has_quiet = false;
    }

    #[inline(always)]
    fn best_noisy(&self) -> Option<usize> {
        let priorities = self.noisy.iter().map(|noisy| noisy.priority).enumerate();
        priorities.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
    }

    #[inline(always)]
    fn noisy_candidate(&self, place: usize, stage: Stage) -> Option<Candidate<'p, V>> {
        let Noisy { index, gain, history, .. } = self.noisy[place];
        Some(Candidate { mv: self.moves.get(index as usize)?, stage, gain, history })
    }
}

/// Scores of 16 bits, to be taken out the highest first, and of equals the earliest.
///
/// Each has its own index in its low bits, so one pass of vector instructions finds the next.
struct Ranking(SmallVec<[i32; 64]>);

impl Ranking {
    const LANES: usize = 8;
    const NONE: i32 = i32::MIN;

    #[inline(always)]
    fn fill(&mut self, scores: impl ExactSizeIterator<Item = Option<i32>>) {
        self.0.resize(scores.len().next_multiple_of(Self::LANES), Self::NONE);
        let mask = self.index_mask();
        for ((key, score), index) in self.0.iter_mut().zip(scores).zip(0..) {
            *key = score.map_or(Self::NONE, |score| (score << 16 | mask) ^ index);
        }
    }

    /// The index of the highest score, and the score.
    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, i32)> {
        let (mask, keys) = (self.index_mask(), self.0.as_mut_slice());
        let mut highest = [Self::NONE; Self::LANES];
        for chunk in keys.as_chunks::<{ Self::LANES }>().0 {
            highest = std::array::from_fn(|lane| highest[lane].max(chunk[lane]));
        }
        let key = highest.into_iter().fold(Self::NONE, i32::max);
        let index = (!key & mask) as usize;
        (key != Self::NONE).then(|| {
            keys[index] = Self::NONE;
            (index, key >> 16)
        })
    }

    #[inline(always)]
    fn index_mask(&self) -> i32 {
        self.0.len().next_power_of_two() as i32 - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ranking_gives_the_highest_first_and_of_equals_the_earliest() {
        let mut ranking = Ranking(SmallVec::new());
        ranking.fill([Some(-5), None, Some(7), Some(-5), Some(24_000), Some(7)].into_iter());
        let order: Vec<_> = std::iter::from_fn(|| ranking.pop()).collect();
        assert_eq!(order, [(4, 24_000), (2, 7), (5, 7), (0, -5), (3, -5)]);
    }
}
