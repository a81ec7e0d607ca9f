//! Random rules, positions and games of any [`Variant`], as [`proptest`] strategies. Needs the
//! `proptest` feature.
//!
//! They shrink toward fewer units and fewer moves. [`laws`](crate::laws) has an example.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::discriminant;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::prop_oneof;
use proptest::sample::{Index, select};

use crate::{
    Bitboard, Color, Counters, Game, Geometry, Legal, Move, RuleSet, Setup, Square, Step, UnitKind,
    Variant, attacks,
};

/// Any rule set, with any options that agree with each other.
pub fn rules<R: RuleSet + 'static>() -> impl Strategy<Value = R> + Clone {
    let options = vec(any::<(bool, Index)>(), R::OPTIONS.len());
    (select(R::NAMES), options).prop_filter_map("the options conflict", |(name, choices)| {
        let mut text = String::from(name.name());
        for (option, (_, value)) in R::OPTIONS.iter().zip(choices).filter(|(_, (on, _))| *on) {
            text.extend(["+", option.name()]);
            if !option.values().is_empty() {
                text.extend(["=", *value.get(option.values())]);
            }
        }
        text.parse().ok()
    })
}

/// Valid positions: some reached from the start, and some a few plies on from a random set-up.
pub fn positions<V: Variant>(rules: V::Rules) -> impl Strategy<Value = V> {
    let start = V::start(rules.clone());
    // With the Kings and corners at home, the start's state, such as castling rights, stays valid.
    let board = start.dimensions();
    let back_ranks: Bitboard<_> =
        Color::ALL.map(|side| board.back_rank(side)).into_iter().collect();
    let edges: Bitboard<_> = board.files().next().into_iter().chain(board.files().last()).collect();
    let kings = start.kings(Color::White) | start.kings(Color::Black);
    let home = (back_ranks & edges) | kings;
    let at_home = (start.pieces())
        .filter(|&(square, _)| home.contains(square))
        .fold(Setup::new(rules.clone()), |setup, (square, piece)| setup.with_piece(square, piece))
        .with_state(start.state());
    let bases = (select(alloc::vec![Setup::new(rules), at_home]), colors())
        .prop_map(|(base, side)| base.with_side(side));
    let end = |game: Game<V>| game.position().clone();
    prop_oneof![games(Just(start), 120).prop_map(end), games(set_ups(bases), 4).prop_map(end)]
}

/// Games of up to `plies` moves from each of `starts`. Captures, checks and the rarer kinds of move
/// are played more often than by chance.
pub fn games<V: Variant>(
    starts: impl Strategy<Value = V>,
    plies: usize,
) -> impl Strategy<Value = Game<V>> {
    (starts, vec(any::<(u8, u16)>(), 0..=plies)).prop_map(|(start, choices)| {
        let mut game = Game::new(start);
        for (taste, index) in choices {
            let mv = choose_move(game.position(), taste, index.into());
            if mv.is_none_or(|mv| game.play(mv).is_err()) {
                break;
            }
        }
        game
    })
}

fn choose_move<V: Variant>(position: &V, taste: u8, index: usize) -> Option<Move<V>> {
    let all = position.legal_moves();
    let mut liked = all.clone();
    match taste % 8 {
        5 => liked.retain(Legal::is_capture),
        6 => liked.retain(|mv| mv.play().is_check()),
        7 => {
            let kind = |mv: Legal<'_, V>| discriminant(&mv.kind());
            let like = |mv: &Legal<'_, V>| all.iter().filter(|&it| kind(it) == kind(*mv)).count();
            let rarest = kind(all.iter().min_by_key(like)?);
            liked.retain(|mv| kind(mv) == rarest);
        }
        _ => {}
    }
    let moves = if liked.is_empty() { all } else { liked };
    moves.get(index.checked_rem(moves.len())?).map(Legal::to_move)
}

/// Valid positions made by adding units to each of `bases`, whether or not a game leads to them.
///
/// A base gives the rules, the side to move, the state and any units that the state needs. A King
/// that it lacks is added, and so are counters if it has those of the start. Most other units are
/// put on, beside or in line with one that is there already, so that checks, pins and crowds are
/// common. One that would be invalid is left out.
pub fn set_ups<V: Variant>(bases: impl Strategy<Value = Setup<V>>) -> impl Strategy<Value = V> {
    let units = vec(any::<[u8; 5]>().prop_map(Arrival::from), 0..=V::Size::SQUARES * 3 / 4);
    let parts = (bases, any::<[Index; 2]>(), units, counters());
    parts.prop_filter_map("the base or its Kings are invalid", |(base, kings, units, counters)| {
        let has_counters = base.counters() != Counters::START;
        let mut setup = if has_counters { base } else { base.with_counters(counters) };
        let (start, board) = (V::start(setup.rules()), setup.dimensions());
        for (side, place) in Color::ALL.into_iter().zip(kings) {
            let king = start.kings(side).first().and_then(|home| start.pieces_at(home).next());
            if let Some(king) = king.filter(|&king| setup.squares_of(king).is_empty()) {
                setup = setup.with_piece(board.square_at(place.index(board.area()))?, king);
            }
        }
        let mut position = setup.build().ok()?;
        let roles: Vec<_> = start.pieces().map(|(_, piece)| piece.role()).collect();
        for unit in units {
            let Some(square) = unit.square(&position) else { continue };
            let Some(role) = nth_of(roles.iter(), unit.role) else { continue };
            let larger = setup.clone().with_piece(square, role.of(unit.color));
            if let Ok(valid) = larger.build() {
                (setup, position) = (larger, valid);
            }
        }
        Some(position)
    })
}

/// A unit to add, and where it goes in relation to those on the board.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    color: Color,
    role: u8,
    relation: u8,
    anchor: u8,
    place: u8,
}

impl From<[u8; 5]> for Arrival {
    fn from([color, role, relation, anchor, place]: [u8; 5]) -> Self {
        Self { color: Color::ALL[usize::from(color % 2)], role, relation, anchor, place }
    }
}

impl Arrival {
    fn square<V: Variant>(self, position: &V) -> Option<Square<V::Size>> {
        let lines = |square| attacks::rook_rays(square) | attacks::bishop_rays(square);
        let leaps = |square| attacks::knight(square) | attacks::king(square);
        let board = position.dimensions();
        let unit = nth_of(position.occupied().into_iter(), self.anchor).unwrap_or(Square::A1);
        let king = position.kings(position.side()).first().unwrap_or(unit);
        let squares = match self.relation % 10 {
            0 | 1 => Bitboard::FULL,
            2 | 3 => lines(king),
            4 => leaps(king),
            5 => lines(unit),
            6 => leaps(unit),
            7 => Bitboard::from(board.back_rank(!self.color))
                .shift(Step::FORWARD.for_side(!self.color)),
            _ => position.occupied_by(self.color),
        };
        nth_of((squares & board.squares()).into_iter(), self.place)
    }
}

/// The item at `index`, counting round and round.
fn nth_of<I: ExactSizeIterator>(mut items: I, index: u8) -> Option<I::Item> {
    items.nth(usize::from(index).checked_rem(items.len())?)
}

fn colors() -> impl Strategy<Value = Color> {
    select(&Color::ALL[..])
}

/// Mostly the first move, and otherwise a value beside a threshold or the limit.
fn counters() -> impl Strategy<Value = Counters> {
    let clocks = select(&[0, 0, 0, 0, 0, 1, 7, 98, 99, 148, 255, Counters::LIMIT][..]);
    let move_numbers = select(&[1, 1, 1, 2, 20, 300, 65_535, Counters::LIMIT][..]);
    (clocks, move_numbers)
        .prop_map(|(clock, number)| Counters::new(clock, number).unwrap_or_default())
}
