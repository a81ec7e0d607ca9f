//! An evaluation for any game: material and squares, valued by the moves that each kind has.

use std::fmt;
use std::sync::Arc;

use board_core::{
    Bitboard, ByColor, Color, Dimensions, Geometry, Piece, Square, UnitKind, Variant,
};

use super::endings::Endings;
use super::evaluator::{Evaluator, faded};
use super::observations::{GRAIN, KindStats, Observations};

/// Centipawns for each move of a kind's mean reach. It makes an orthodox Pawn about 100.
const PER_MOVE: i32 = 60;
/// A kind that stays on one colour keeps this many eighths of its value.
const COLORBOUND_EIGHTHS: i32 = 7;
/// A square is worth this fraction of what its moves would be, beyond the mean.
const SQUARE_DIVISOR: i32 = 4;
/// A unit that is `n` ranks from promotion has the gain, divided by this and by `n` squared.
const PROMOTION_DIVISOR: i32 = 8;
/// A King that can be captured is worth more than any exchange.
const MORTAL_KING: i32 = 2000;
/// The King's cost for each rank that it has advanced among all the officers, and its gain for
/// each step from the corners among none.
const KING_EXPOSURE: i32 = 20;
const KING_ACTIVITY: i32 = 8;
/// With this lead against a King that has no officer, the mate is too far off to be seen. So there
/// is a bonus for each step that takes it to a corner, and the other King to it.
const MOP_UP_LEAD: i32 = 400;
const MOP_UP_CORNER: i32 = 20;
const MOP_UP_CLOSENESS: i32 = 12;
const TEMPO: i32 = 10;

/// The evaluation that the engine derives from a game's own generator, and uses for any game that
/// it was not taught.
///
/// It watches a few random games, which takes some milliseconds. A kind is worth as much as the
/// moves that it was seen to have, and more on squares where it has more, or is near promotion.
/// Build on it to add what only your game has.
///
/// ```
/// use search::{DerivedEvaluator, Evaluator};
/// use relay::{Position, Role, Rules};
///
/// let chess = DerivedEvaluator::<Position>::new(Rules::DIFFERENT_ARMIES);
/// assert!(chess.piece_value(Role::Rook) > chess.piece_value(Role::Bishop));
/// ```
#[derive(Clone)]
pub struct DerivedEvaluator<V: Variant>(Arc<Values<V>>);

struct Values<V: Variant> {
    rules: V::Rules,
    /// By the kind's index.
    kinds: Vec<Kind>,
    /// The kinds that were seen.
    in_play: Vec<V::Role>,
    has_crowds: bool,
    /// Whether the game was seen to be one of Kings and mates, with no other way to win.
    is_won_by_mate: bool,
    is_won_by_losing_units: bool,
    promotion_zones: ByColor<Bitboard<V::Size>>,
    /// The material of both sides' officers at the start.
    full_material: i32,
}

struct Kind {
    value: i32,
    /// Its value if it is an officer, which is neither a King nor a unit that promotes.
    material: i32,
    /// Its value on each square, as White sees them.
    squares: Vec<i32>,
}

impl<V: Variant> DerivedEvaluator<V> {
    /// The evaluation of positions under these rules.
    pub fn new(rules: V::Rules) -> Self {
        let seen = &Observations::<V>::new(rules);
        let kinds: Vec<_> = V::Role::ALL.iter().map(|&role| Kind::new(role, seen)).collect();
        let in_play =
            V::Role::ALL.iter().copied().filter(|role| kinds[role.index()].value > 0).collect();
        let material = seen.start.pieces().map(|(_, unit)| kinds[unit.role().index()].material);
        let (rules, full_material) = (seen.start.rules(), material.sum::<i32>().max(1));
        Self(Arc::new(Values {
            rules,
            kinds,
            in_play,
            has_crowds: seen.has_crowds,
            is_won_by_mate: seen.has_checks && !seen.has_other_wins,
            is_won_by_losing_units: seen.is_won_by_losing_units(),
            promotion_zones: seen.promotion_zones(),
            full_material,
        }))
    }

    /// What a kind is worth if it is an officer, which is neither a King nor a unit that promotes.
    pub fn officer_value(&self, role: V::Role) -> Option<i32> {
        Some(self.0.kinds[role.index()].material).filter(|&material| material > 0)
    }

    /// Whether the game was seen to be like antichess. This evaluation is then the wrong way round.
    pub fn is_won_by_losing_units(&self) -> bool {
        self.0.is_won_by_losing_units
    }

    /// The game's endings against a bare King. It has none unless it is won by mate.
    pub fn endings(&self) -> Endings<V> {
        Endings::new(self.rules(), |role| {
            self.officer_value(role).filter(|_| self.0.is_won_by_mate)
        })
    }

    pub(crate) fn rules(&self) -> &V::Rules {
        &self.0.rules
    }

    /// The ranks on which each side was seen to promote.
    pub fn promotion_zones(&self) -> ByColor<Bitboard<V::Size>> {
        self.0.promotion_zones
    }
}

impl Kind {
    fn new<V: Variant>(role: V::Role, seen: &Observations<V>) -> Self {
        let stats = seen.of(role);
        if (seen.start.squares_of(role.of(Color::White)) & seen.start.kings(Color::White)).any() {
            let value = if stats.can_be_captured { MORTAL_KING } else { 0 };
            return Self { value, material: 0, squares: vec![value; V::Size::SQUARES] };
        }
        let (reach, value) = (stats.reach(), value_of(stats));
        let mean = reach.iter().sum::<i32>() / stats.board.area() as i32;
        let promoted = stats.promotes_to.iter().map(|&role| value_of(seen.of(role))).max();
        let on_square = |square: Square<V::Size>| {
            let ranks_to_go =
                stats.promotes_from.map(|rank| rank.index().saturating_sub(square.rank().index()));
            let prospects = promoted.zip(ranks_to_go).map_or(0, |(promoted, ranks)| {
                (promoted - value).max(0) / (PROMOTION_DIVISOR * ranks.max(1).pow(2) as i32)
            });
            value + PER_MOVE * (reach[square.index()] - mean) / (SQUARE_DIVISOR * GRAIN) + prospects
        };
        let is_officer = role != V::Role::PAWN && promoted.is_none();
        Self {
            value,
            material: if is_officer { value } else { 0 },
            squares: Square::all().map(on_square).collect(),
        }
    }
}

fn value_of<V: Variant>(stats: &KindStats<V>) -> i32 {
    let value = PER_MOVE * stats.reach().iter().sum::<i32>() / (GRAIN * stats.board.area() as i32);
    if stats.is_colorbound() { value * COLORBOUND_EIGHTHS / 8 } else { value }
}

impl<V: Variant> Evaluator<V> for DerivedEvaluator<V> {
    fn evaluate(&mut self, position: &V) -> i32 {
        let Values { kinds, in_play, has_crowds, full_material, .. } = &*self.0;
        let (mut worth, mut material) = (ByColor::<i32>::default(), ByColor::<i32>::default());
        let board = position.dimensions();
        let mut count = |square: Square<V::Size>, unit: Piece<V::Role>| {
            let (kind, side) = (&kinds[unit.role().index()], unit.color());
            worth[side] += kind.squares[board.for_side(square, side).index()];
            material[side] += kind.material;
        };
        if *has_crowds {
            position.pieces().for_each(|(square, unit)| count(square, unit));
        } else {
            for unit in in_play.iter().flat_map(|role| Color::ALL.map(|side| role.of(side))) {
                position.squares_of(unit).into_iter().for_each(|square| count(square, unit));
            }
        }

        let left = (material[Color::White] + material[Color::Black]).min(*full_material);
        let king = |side| position.kings(side).first();
        let total = |side| {
            let Some(own) = king(side) else { return worth[side] };
            let opening = -KING_EXPOSURE * board.for_side(own, side).rank().index() as i32;
            let ending = KING_ACTIVITY * from_corners(board, own);
            let is_mopping_up = material[!side] == 0 && material[side] >= MOP_UP_LEAD;
            let mop_up = king(!side).filter(|_| is_mopping_up).map_or(0, |prey| {
                let size = board.width().max(board.height()) as i32;
                MOP_UP_CORNER * (size - from_corners(board, prey))
                    + MOP_UP_CLOSENESS * (size - own.distance(prey) as i32)
            });
            worth[side]
                + (opening * left + ending * (full_material - left)) / full_material
                + mop_up
        };
        faded(TEMPO + total(position.side()) - total(!position.side()), position)
    }

    /// It watches new games if the root has other rules than it was made for.
    fn reset(&mut self, root: &V) {
        if root.rules() != self.0.rules {
            *self = Self::new(root.rules());
        }
    }

    fn piece_value(&self, role: V::Role) -> Option<i32> {
        Some(self.0.kinds[role.index()].value)
    }
}

/// The steps along files and ranks from the nearest corner.
fn from_corners<G: Geometry>(board: Dimensions<G>, square: Square<G>) -> i32 {
    let inset = |index: usize, length: usize| index.min(length - 1 - index) as i32;
    inset(square.file().index(), board.width()) + inset(square.rank().index(), board.height())
}

/// Each kind in play, and its value.
impl<V: Variant> fmt::Debug for DerivedEvaluator<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.0.in_play.iter().map(|role| (role, self.0.kinds[role.index()].value)))
            .finish()
    }
}
