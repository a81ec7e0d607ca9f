//! How each kind of unit moves, as seen in random games.
//!
//! It asks nothing of a game but its legal moves, so it works for any powers and any rules.

use board_core::{
    Bitboard, ByColor, Color, Dimensions, Geometry, Legal, MoveKind, Outcome, Rank, Square, Step,
    UnitKind, Variant, Win,
};

use crate::{Random, Seed};

/// The random games from the start, and the most plies of each.
const GAMES: u32 = 24;
const PLIES: u32 = 160;
/// A kind that is seen fewer times than this, as one that only a promotion brings, gets games of
/// its own.
const FEW_SIGHTINGS: u32 = 500;
const EXTRA_GAMES: u32 = 4;

/// A [reach](KindStats::reach) counts moves in this fraction.
pub(super) const GRAIN: i32 = 256;

/// What was seen of each kind under one set of rules.
pub(super) struct Observations<V: Variant> {
    pub(super) start: V,
    kinds: Vec<KindStats<V>>,
    /// Whether a square was seen to hold several units.
    pub(super) has_crowds: bool,
    /// Whether a check was seen, and a win that is not a mate of the loser.
    pub(super) has_checks: bool,
    pub(super) has_other_wins: bool,
    /// The games that were won, and those of them whose winner had lost more units than the loser.
    wins: u32,
    wins_by_losing: u32,
}

/// What was seen of one kind. Squares and steps are as White sees them.
#[derive(Clone)]
pub(super) struct KindStats<V: Variant> {
    pub(super) board: Dimensions<V::Size>,
    /// How often one stood on each square, with its side to move.
    visits: Vec<u32>,
    /// How often each step was legal, in the order of [`steps`].
    steps: Vec<u32>,
    /// The first rank on which it promoted, and the kinds that it became.
    pub(super) promotes_from: Option<Rank<V::Size>>,
    pub(super) promotes_to: Vec<V::Role>,
    pub(super) can_be_captured: bool,
}

impl<V: Variant> Observations<V> {
    pub(super) fn new(rules: V::Rules) -> Self {
        let (visits, steps) = (vec![0; V::Size::SQUARES], vec![0; steps::<V::Size>().count()]);
        let unseen = KindStats {
            board: V::dimensions_of(&rules),
            visits,
            steps,
            promotes_from: None,
            promotes_to: Vec::new(),
            can_be_captured: false,
        };
        let (start, mut random) = (V::start(rules), Seed::new(0).stream());
        let mut seen = Self {
            start: start.clone(),
            kinds: vec![unseen; V::Role::ALL.len()],
            has_crowds: false,
            has_checks: false,
            has_other_wins: false,
            wins: 0,
            wins_by_losing: 0,
        };
        (0..GAMES).for_each(|_| seen.watch(start.clone(), &mut random));
        for role in V::kinds(&start.rules()) {
            let is_rare = seen.of(role).visits.iter().sum::<u32>() < FEW_SIGHTINGS;
            if let Some(start) = is_rare.then(|| with_officer(&start, role)).flatten() {
                (0..EXTRA_GAMES).for_each(|_| seen.watch(start.clone(), &mut random));
            }
        }
        seen
    }

    pub(super) fn of(&self, role: V::Role) -> &KindStats<V> {
        &self.kinds[role.index()]
    }

    /// Whether most games were won, and nearly all of those by the side that had lost more units.
    pub(super) fn is_won_by_losing_units(&self) -> bool {
        self.wins >= GAMES / 2 && 5 * self.wins_by_losing >= 4 * self.wins
    }

    /// The ranks on which each side's promotions may end.
    pub(super) fn promotion_zones(&self) -> ByColor<Bitboard<V::Size>> {
        let board = self.start.dimensions();
        let first = self.kinds.iter().filter_map(|kind| kind.promotes_from).min();
        let first = first.unwrap_or(board.back_rank(Color::Black));
        let zone: Bitboard<_> = board.ranks().filter(|&rank| rank >= first).collect();
        ByColor::new(zone, board.mirrored(zone))
    }

    fn watch(&mut self, mut position: V, random: &mut Random) {
        for _ in 0..PLIES {
            // A check hides most of what the units can do.
            if position.is_check() {
                self.has_checks = true;
            } else {
                self.count(&position);
            }
            let Some(next) = random.legal_move(&position).map(Legal::play) else { return };
            if let Some(outcome) = next.outcome() {
                let mate = Outcome::Win(!next.side(), Win::Checkmate);
                self.has_other_wins |= outcome.winner().is_some() && outcome != mate;
                if let Some(winner) = outcome.winner() {
                    let units = |position: &V, side| position.occupied_by(side).len() as i32;
                    let lost = |side| units(&self.start, side) - units(&next, side);
                    self.wins_by_losing += u32::from(lost(winner) > lost(!winner));
                    self.wins += 1;
                }
                return;
            }
            position = next;
        }
    }

    fn count(&mut self, position: &V) {
        let (board, side) = (position.dimensions(), position.side());
        for square in position.occupied_by(side) {
            for (index, unit) in position.pieces_at(square).enumerate() {
                self.kinds[unit.role().index()].visits[board.for_side(square, side).index()] += 1;
                self.has_crowds |= index > 0;
            }
        }
        for mv in position.legal_moves().iter() {
            if mv.is_capture() {
                mv.captured()
                    .for_each(|(_, unit)| self.kinds[unit.role().index()].can_be_captured = true);
            }
            let Some(kind) = mv.role().map(|role| &mut self.kinds[role.index()]) else { continue };
            let [origin, target] =
                [mv.origin(), mv.target()].map(|square| board.for_side(square, side));
            match mv.kind() {
                MoveKind::Promotion(role) => {
                    kind.promotes_from =
                        kind.promotes_from.into_iter().chain([target.rank()]).min();
                    if !kind.promotes_to.contains(&role) {
                        kind.promotes_to.push(role);
                    }
                }
                MoveKind::Castle => {}
                _ => kind.steps[step_index(origin, target)] += 1,
            }
        }
    }
}

impl<V: Variant> KindStats<V> {
    /// For each square, how many moves the kind has from there, in [`GRAIN`]s.
    ///
    /// A step counts by the square root of its chance to be legal. That is between a crowded board
    /// and an empty one, as the value of a slider is.
    pub(super) fn reach(&self) -> Vec<i32> {
        let mut reach = vec![0; V::Size::SQUARES];
        for (step, &times) in steps::<V::Size>().zip(&self.steps).filter(|(_, times)| **times > 0) {
            let origins = self.board.squares().shift(step.reversed()) & self.board.squares();
            let chances: u64 =
                origins.into_iter().map(|square| u64::from(self.visits[square.index()])).sum();
            let weight = (u64::from(times) * (GRAIN * GRAIN) as u64 / chances.max(1)).isqrt();
            origins
                .into_iter()
                .for_each(|square| reach[square.index()] += (weight as i32).min(GRAIN));
        }
        reach
    }

    /// Whether it stays on squares of one colour.
    pub(super) fn is_colorbound(&self) -> bool {
        // A row of the steps has an odd length, so their indices alternate as the squares' colours do.
        self.steps.iter().skip(1).step_by(2).all(|&times| times == 0)
    }
}

/// Every step that fits on the board.
fn steps<G: Geometry>() -> impl Iterator<Item = Step> {
    let span = || 1 - G::N as i8..G::N as i8;
    span().flat_map(move |ranks| span().map(move |files| Step::new(files, ranks)))
}

fn step_index<G: Geometry>(origin: Square<G>, target: Square<G>) -> usize {
    let files = G::N - 1 + target.file().index() - origin.file().index();
    let ranks = G::N - 1 + target.rank().index() - origin.rank().index();
    ranks * (2 * G::N - 1) + files
}

/// `start` with a unit of this kind in the place of one of White's, if the game allows that.
fn with_officer<V: Variant>(start: &V, role: V::Role) -> Option<V> {
    let kings = start.kings(Color::White);
    start.occupied_by(Color::White).without(kings).into_iter().find_map(|square| {
        start
            .setup()
            .without_pieces_at(square)
            .with_piece(square, role.of(Color::White))
            .build()
            .ok()
    })
}
