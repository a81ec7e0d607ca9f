//! The evaluations of any game in series: what a position is worth, and how near it is to a mate.
//!
//! Both are worked out for the player, from a [`Muster`] of the two armies.

mod hunt;
mod worth;

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Bitboard, ByColor, Color, Geometry, Square, UnitKind, Variant};
use search::alpha_beta::Profile;

pub(crate) use self::hunt::KingHunt;
pub(crate) use self::worth::SeriesEvaluator;

/// The least that an officer is worth if it is a danger to a King.
const HEAVY: i32 = 450;
/// A promotion that a series has time for counts so many times as much as one that it has not.
const IMMINENT: i32 = 3;
/// A longer series is judged as one of this length.
const LONGEST: u32 = 64;

/// What the evaluations know of a game.
struct Tables<V: Variant> {
    /// By the kind's index.
    values: Vec<i32>,
    /// What a Pawn gains by promotion.
    promotion: i32,
    /// The worth of one colour's [heavy](HEAVY) units at the start.
    heavy: i32,
    /// For a Pawn of each colour on each square: the squares that it has to cross to promote.
    runs: ByColor<Vec<Bitboard<V::Size>>>,
}

impl<V: Variant> Tables<V> {
    fn new(rules: &V::Rules, profile: &Profile<V>) -> Self {
        let (start, board) = (V::start(rules.clone()), V::dimensions_of(rules));
        let is_king = |role: V::Role| {
            (start.squares_of(role.of(Color::White)) & start.kings(Color::White)).any()
        };
        let best = V::kinds(rules).filter(|&it| !is_king(it)).map(|it| profile.value(it)).max();
        let run = |color: Color, from: Square<V::Size>| {
            let rank = |square| board.for_side(square, color).rank();
            let file = board.squares().only_if(board.squares().contains(from)) & from.file();
            let goal = (file & profile.promotion_zones()[color]).into_iter().map(rank).min();
            file.into_iter().filter(|&it| rank(it) > rank(from) && Some(rank(it)) <= goal).collect()
        };
        let values = start.pieces().map(|(_, unit)| profile.value(unit.role()));
        Self {
            heavy: values.filter(|&value| value >= HEAVY).sum::<i32>() / 2,
            values: V::Role::ALL.iter().map(|&role| profile.value(role)).collect(),
            promotion: best.unwrap_or(0) - profile.value(V::Role::PAWN),
            runs: ByColor::from_fn(|color| Square::all().map(|from| run(color, from)).collect()),
        }
    }
}

/// What one colour has.
#[derive(Clone, Copy, Default)]
struct Army<G: Geometry> {
    /// The worth of all its units, and of the [heavy](HEAVY) ones.
    material: i32,
    heavy: i32,
    /// The moves that its nearest Pawn needs to promote, if it has one.
    run: Option<i32>,
    /// What its King attacks, and what the rest do.
    king_zone: Bitboard<G>,
    attacks: Bitboard<G>,
    /// The squares that its officers attack, and their steps to the enemy King, each summed.
    mobility: i32,
    distance: i32,
}

/// A position, with its armies counted.
struct Muster<'a, V: Variant> {
    tables: &'a Tables<V>,
    position: &'a V,
    armies: ByColor<Army<V::Size>>,
    player: Color,
    /// The plies that are left of the series, and its number.
    left: i32,
    number: i32,
}

impl<'a, V: Variant> Muster<'a, V> {
    #[inline(always)]
    fn of(tables: &'a Tables<V>, position: &'a V) -> Self {
        let left = position.plies_left().min(LONGEST) as i32;
        let number = position.series_number().map_or(left, |it| it.min(LONGEST) as i32);
        let (armies, player) = (ByColor::default(), position.player());
        dispatch(Self { tables, position, armies, player, left, number })
    }

    /// A value for the player, as the side to move sees it.
    fn for_side(&self, value: i32) -> i32 {
        if self.position.side() == self.player { value } else { -value }
    }

    /// The moves that a player's own colour has in so many `plies`.
    fn own_moves(&self, plies: i32) -> i32 {
        if self.position.sides_alternate() { (plies + 1) / 2 } else { plies }
    }

    /// What a colour's nearest Pawn promises, when its player has so many `plies`.
    fn runner(&self, color: Color, plies: i32) -> i32 {
        let Some(run) = self.armies[color].run else { return 0 };
        let weight = if run <= self.own_moves(plies) { IMMINENT } else { 1 };
        self.tables.promotion * weight / (2 * run + 3)
    }
}

impl<V: Variant> Job for Muster<'_, V> {
    type Output = Self;

    #[inline(always)]
    fn run(mut self, cpu: impl Cpu) -> Self {
        let (tables, position, occupied) = (self.tables, self.position, self.position.occupied());
        let [white, black] = Color::ALL.map(|color| position.squares_of(V::Role::PAWN.of(color)));
        let (pawns, kings) = (white | black, ByColor::from_fn(|color| position.kings(color)));
        for square in occupied {
            for unit in position.pieces_at(square) {
                let (color, value) = (unit.color(), tables.values[unit.role().index()]);
                let (army, run) = (&mut self.armies[color], tables.runs[color][square.index()]);
                let reach = position.attacks(cpu, unit, square, occupied).unwrap_or_default();
                *if kings[color].contains(square) {
                    &mut army.king_zone
                } else {
                    &mut army.attacks
                } |= reach;
                army.material += value;
                army.heavy += if value >= HEAVY { value } else { 0 };
                if unit.role() != V::Role::PAWN {
                    army.mobility += reach.without(position.occupied_by(color)).len() as i32;
                    army.distance +=
                        kings[!color].first().map_or(0, |it| it.distance(square) as i32);
                } else if run.any() {
                    // A unit in the way takes a move to get round, and a Pawn two.
                    let detours =
                        i32::from((run & occupied).any()) + i32::from((run & pawns).any());
                    army.run = Some(army.run.unwrap_or(i32::MAX).min(run.len() as i32 + detours));
                }
            }
        }
        self
    }
}
