//! Mating a bare King, in any game.
//!
//! The mate is too far off for a search to see, and all such positions are won alike, so a network
//! learns nothing of the way there. It is to drive the King to a corner in which it can be mated.

use std::sync::Arc;

use board_core::cpu::Portable;
use board_core::{Bitboard, Color, Dimensions, Geometry, Legal, Square, Step, UnitKind, Variant};

use super::evaluator::{Evaluator, NewEvaluator, faded};

/// What such an ending is worth besides its material, so that the engine heads for it.
const WON_ENDING: i32 = 2000;
/// The least material that mates: with a [major](Officer::is_major) officer, and without.
const ENOUGH_WITH_MAJOR: i32 = 400;
const ENOUGH: i32 = 550;
/// What is lost for each step from the bare King to an edge, to a corner in which it can be mated,
/// and to the other King. The last are counted twice, with diagonal steps and without.
const TO_EDGE: i32 = 20;
const TO_CORNER: i32 = 60;
const TO_KING: i32 = 10;

/// What a kind can do towards a mate.
#[derive(Clone, Copy)]
struct Officer<R> {
    role: R,
    value: i32,
    /// Whether every move keeps the colour of its square, and whether every move changes it.
    is_colorbound: bool,
    is_alternating: bool,
    /// Whether it attacks two squares side by side, as it must to mate with its King alone.
    is_major: bool,
}

/// What it takes to judge the endings against a bare King under one set of rules.
#[derive(Clone)]
pub struct Endings<V: Variant> {
    officers: Arc<[Officer<V::Role>]>,
    board: Dimensions<V::Size>,
}

impl<V: Variant> Endings<V> {
    /// The endings of a game that is won by mate, if it says how its units [attack](Variant::attacks).
    /// `value` is what an officer is worth in centipawns, and `None` for a kind that promotes.
    pub fn new(rules: &V::Rules, value: impl Fn(V::Role) -> Option<i32>) -> Self {
        let (start, board) = (V::start(rules.clone()), V::dimensions_of(rules));
        let officer = |role: V::Role| {
            let centre = Square::from_indices(board.width() / 2, board.height() / 2)?;
            let reach = start.attacks(Portable, role.of(Color::White), centre, centre.into())?;
            let keeps_color = |square: Square<V::Size>| square.is_dark() == centre.is_dark();
            let beside = reach.shift(Step::new(1, 0)) | reach.shift(Step::new(0, 1));
            Some(Officer {
                role,
                value: value(role).filter(|&value| value > 0)?,
                is_colorbound: reach.into_iter().all(keeps_color),
                is_alternating: !reach.into_iter().any(keeps_color),
                is_major: (reach & beside).any(),
            })
        };
        Self { officers: V::kinds(rules).filter_map(officer).collect(), board }
    }

    /// Evaluators that judge as those of `new` do, but for these endings.
    pub fn around<E: Evaluator<V> + 'static>(
        &self,
        new: impl Fn() -> E + Send + Sync + 'static,
    ) -> NewEvaluator<V> {
        let endings = self.clone();
        Arc::new(move || Box::new(WithEndings { endings: endings.clone(), evaluator: new() }))
    }

    /// What the position is worth to the side to move, if officers are to mate a bare King.
    #[inline(always)]
    fn value(&self, position: &V) -> Option<i32> {
        let weak = Color::ALL.into_iter().find(|&side| !position.occupied_by(side).several())?;
        let lead = self.lead(position, !weak)?;
        Some(faded(if position.side() == weak { -lead } else { lead }, position))
    }

    #[inline(never)]
    fn lead(&self, position: &V, strong: Color) -> Option<i32> {
        let (king, prey) = (position.kings(strong).first()?, position.kings(!strong).first()?);
        let force = Force::of(position, strong, &self.officers);
        let has_others = position.occupied_by(strong).without(force.squares | king).any();
        if has_others || position.holds_crowd(prey) || !force.can_mate() {
            return None;
        }
        let (right, top) = (self.board.width() - 1, self.board.height() - 1);
        let corners = [(0, 0), (right, 0), (0, top), (right, top)].into_iter();
        let corners = corners.filter_map(|(file, rank)| Square::from_indices(file, rank));
        let to_corner =
            corners.filter(|&it| force.can_mate_in(it)).map(|it| steps(prey, it)).min()?;
        let (file, rank) = (prey.file().index(), prey.rank().index());
        let to_edge = file.min(right - file).min(rank).min(top - rank) as i32;
        let to_king = steps(king, prey) + king.distance(prey) as i32;
        Some(
            WON_ENDING + 2 * force.material
                - TO_EDGE * to_edge
                - TO_CORNER * to_corner
                - TO_KING * to_king,
        )
    }
}

/// The officers that one side has.
struct Force<G: Geometry> {
    squares: Bitboard<G>,
    material: i32,
    colorbound: Bitboard<G>,
    alternating: Bitboard<G>,
    has_major: bool,
}

impl<G: Geometry> Force<G> {
    fn of<V: Variant<Size = G>>(position: &V, side: Color, officers: &[Officer<V::Role>]) -> Self {
        let none = Bitboard::EMPTY;
        let mut force = Self {
            squares: none,
            material: 0,
            colorbound: none,
            alternating: none,
            has_major: false,
        };
        for officer in officers {
            let squares = position.squares_of(officer.role.of(side));
            force.squares |= squares;
            force.material += officer.value * squares.len() as i32;
            force.colorbound |= squares.only_if(officer.is_colorbound);
            force.alternating |= squares.only_if(officer.is_alternating);
            force.has_major |= officer.is_major && squares.any();
        }
        force
    }

    /// Two Knights cannot, and nor can any number of Bishops of one colour.
    fn can_mate(&self) -> bool {
        let dark = self.colorbound.into_iter().filter(|it| it.is_dark()).count();
        let is_of_one_color =
            self.colorbound == self.squares && (dark == 0 || dark == self.squares.len());
        let is_like_two_knights = self.alternating == self.squares && self.squares.len() == 2;
        (self.has_major && self.material >= ENOUGH_WITH_MAJOR)
            || (self.squares.several()
                && self.material >= ENOUGH
                && !is_of_one_color
                && !is_like_two_knights)
    }

    /// Minor officers that count on a colourbound one can mate only in a corner of its colour.
    fn can_mate_in(&self, corner: Square<G>) -> bool {
        self.has_major
            || self.colorbound.is_empty()
            || self.colorbound.into_iter().any(|square| square.is_dark() == corner.is_dark())
    }
}

/// The steps along files and ranks from one square to another.
fn steps<G: Geometry>(from: Square<G>, to: Square<G>) -> i32 {
    let files = from.file().index().abs_diff(to.file().index());
    (files + from.rank().index().abs_diff(to.rank().index())) as i32
}

impl<V: Variant> std::fmt::Debug for Endings<V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Endings").finish_non_exhaustive()
    }
}

struct WithEndings<V: Variant, E> {
    endings: Endings<V>,
    evaluator: E,
}

impl<V: Variant, E: Evaluator<V>> Evaluator<V> for WithEndings<V, E> {
    fn evaluate(&mut self, position: &V) -> i32 {
        self.endings.value(position).unwrap_or_else(|| self.evaluator.evaluate(position))
    }

    fn reset(&mut self, root: &V) {
        self.evaluator.reset(root);
    }

    fn push(&mut self, mv: Option<Legal<'_, V>>, next: &V) {
        self.evaluator.push(mv, next);
    }

    fn pop(&mut self) {
        self.evaluator.pop();
    }

    fn piece_value(&self, role: V::Role) -> Option<i32> {
        self.evaluator.piece_value(role)
    }
}
