//! The orthodox weights in a game that the engine was not taught, with any officers on any board.

use std::sync::Arc;

use board_core::cpu::{Cpu, Job, Portable, dispatch};
use board_core::{Bitboard, Color, Geometry, Square, Step, UnitKind, Variant, attacks};
use search::{DerivedEvaluator, Evaluator, faded};

use super::army::{Army, HEAVY, QUEENLY};
use super::evaluation::{Features, scaled};
use super::grid::Grid;
use super::orthodox::{Class, ORTHODOX};
use super::weight::{Weight, w};

const PAWN: Weight = w(81, 112);
const PAWN_WORTH: i32 = 100;
/// By [`Class`]: how much of an officer's worth is material, in hundredths, in the opening and in
/// the ending. Its placement has the rest. They are as for the Knight, Bishop, Rook and Queen.
const MATERIAL: [(i32, i32); 4] = [(78, 96), (94, 109), (70, 108), (91, 106)];

/// What is known of a kind of officer.
#[derive(Clone, Copy)]
struct Officer<R> {
    role: R,
    worth: i32,
    material: Weight,
    class: Class,
    is_colorbound: bool,
}

struct Tables<V: Variant> {
    grid: Grid<V::Size>,
    dark: Bitboard<V::Size>,
    officers: Vec<Officer<V::Role>>,
    has_orthodox_pawns: bool,
    /// The worth of both sides' officers at the start.
    full_material: i32,
}

/// The evaluation of a game that has a King and Pawns, and says how its officers attack.
#[derive(Clone)]
pub(crate) struct GeneralEvaluator<V: Variant> {
    tables: Arc<Tables<V>>,
    /// It judges any position that lacks a King.
    derived: DerivedEvaluator<V>,
}

impl<V: Variant> GeneralEvaluator<V> {
    /// The evaluation under these rules, if the game is of that sort.
    pub(crate) fn new(rules: &V::Rules, derived: &DerivedEvaluator<V>) -> Option<Self> {
        let (start, board) = (V::start(rules.clone()), V::dimensions_of(rules));
        let centre = Square::from_indices(board.width() / 2, board.height() / 2)?;
        let among = |role: V::Role, occupied| {
            start.attacks(Portable, role.of(Color::White), centre, occupied)
        };
        let reach = |role| among(role, centre.into());
        let [king, their_king] = Color::ALL.map(|side| start.kings(side).first());
        let king = start.pieces_at(their_king.and(king)?).next()?.role();

        let is_officer = |role: &V::Role| {
            ![king, V::Role::PAWN].contains(role) && derived.piece_value(*role) > Some(0)
        };
        let officer = |role| {
            let worth = worth(derived.officer_value(role)?, among(role, board.squares())?.len());
            Some(Officer::new(role, worth, centre, reach(role)?))
        };
        let officers =
            V::kinds(rules).filter(is_officer).map(officer).collect::<Option<Vec<_>>>()?;
        let worth = |role| officers.iter().find(|it| it.role == role).map_or(0, |it| it.worth);

        let zone = derived.promotion_zones()[Color::White].first()?;
        let tables = Tables {
            grid: Grid::new(board, zone.rank().index()),
            dark: Square::all().filter(|it| it.is_dark()).collect(),
            has_orthodox_pawns: reach(V::Role::PAWN)? == attacks::pawn(Color::White, centre),
            full_material: start.pieces().map(|(_, unit)| worth(unit.role())).sum::<i32>().max(1),
            officers,
        };
        Some(Self { tables: Arc::new(tables), derived: derived.clone() })
    }
}

impl<R> Officer<R> {
    /// A kind of this `worth`, which has this `reach` from the `centre` of an empty board.
    fn new<G: Geometry>(role: R, worth: i32, centre: Square<G>, reach: Bitboard<G>) -> Self {
        let goes = |files, ranks| {
            centre.step(Step::new(files, ranks)).is_some_and(|it| reach.contains(it))
        };
        let slides = |files: i8, ranks: i8| {
            (1..=3).all(|far| goes(-far * files, -far * ranks) || goes(far * files, far * ranks))
        };
        let class = match worth {
            QUEENLY.. => Class::Compound,
            _ if slides(0, 1) && worth >= HEAVY - 50 => Class::Straight,
            _ if slides(1, 1) => Class::Diagonal,
            _ => Class::Leaper,
        };
        let (opening, ending) = MATERIAL[class as usize];
        let is_colorbound = reach.into_iter().all(|it| it.is_dark() == centre.is_dark());
        Self {
            role,
            worth,
            material: w(worth * opening / 100, worth * ending / 100),
            class,
            is_colorbound,
        }
    }
}

/// What a kind is worth, given its `derived` value and the number of `directions` that it attacks in.
///
/// Moves that work together are worth more than their sum: a fiftieth for each direction beyond
/// four, and a quarter of whatever is beyond a Rook. That fits the Knight and the three compounds.
fn worth(derived: i32, directions: usize) -> i32 {
    derived + derived * (directions.clamp(4, 16) as i32 - 4) / 50 + (derived - 550).max(0) / 4
}

impl<V: Variant> Evaluator<V> for GeneralEvaluator<V> {
    fn evaluate(&mut self, position: &V) -> i32 {
        match dispatch(Evaluation { tables: &self.tables, position }) {
            Some(lead) => faded(lead, position),
            None => self.derived.evaluate(position),
        }
    }

    fn piece_value(&self, role: V::Role) -> Option<i32> {
        let officer = self.tables.officers.iter().find(|officer| officer.role == role);
        officer.map(|officer| officer.worth).or((role == V::Role::PAWN).then_some(PAWN_WORTH))
    }
}

struct Evaluation<'a, V: Variant> {
    tables: &'a Tables<V>,
    position: &'a V,
}

impl<V: Variant> Job for Evaluation<'_, V> {
    type Output = Option<i32>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Option<i32> {
        let (side, Tables { dark, full_material, .. }) = (self.position.side(), self.tables);
        let (mut us, mut them) = (self.army(cpu, side)?, self.army(cpu, !side)?);
        let placements =
            self.officers(cpu, &mut us, &them)? - self.officers(cpu, &mut them, &us)?;
        let ours = PAWN * us.pawns.len() + ORTHODOX.weigh((&us, &them), true, *dark);
        let theirs = PAWN * them.pawns.len() + ORTHODOX.weigh((&them, &us), false, *dark);
        Some(scaled(
            &Features { lead: ORTHODOX.tempo + placements + ours - theirs, us, them },
            *full_material,
        ))
    }
}

impl<V: Variant> Evaluation<'_, V> {
    #[inline(always)]
    fn army(&self, cpu: impl Cpu, color: Color) -> Option<Army<V::Size>> {
        let Self { tables, position } = *self;
        let king = position.kings(color).first()?;
        let mut army = Army::new(position, tables.grid, (color, king), Bitboard::EMPTY);
        if !tables.has_orthodox_pawns {
            army.pawn_attacks = Bitboard::EMPTY;
            for square in army.pawns {
                army.pawn_attacks |=
                    position.attacks(cpu, V::Role::PAWN.of(color), square, position.occupied())?;
            }
            army.attacks = army.pawn_attacks;
        }
        Some(army)
    }

    /// Enlists our officers, and returns what they and their placements are worth.
    #[inline(always)]
    fn officers(
        &self,
        cpu: impl Cpu,
        us: &mut Army<V::Size>,
        them: &Army<V::Size>,
    ) -> Option<Weight> {
        let (position, occupied) = (self.position, us.units | them.units);
        let mut total = Weight::default();
        for officer in &self.tables.officers {
            let unit = officer.role.of(us.color);
            let squares = position.squares_of(unit);
            if squares.is_empty() {
                continue;
            }
            // A power is nearly always the reverse of the other colour's.
            let checks = position.attacks(cpu, officer.role.of(them.color), them.king, occupied)?;
            us.bishops |= squares.only_if(officer.is_colorbound && officer.worth >= 2 * PAWN_WORTH);
            for square in squares {
                let reach = position.attacks(cpu, unit, square, occupied)?;
                let count = match position.holds_crowd(square) {
                    true => position.pieces_at(square).filter(|&other| other == unit).count(),
                    false => 1,
                };
                let placement = &ORTHODOX.placements[officer.class as usize];
                total += officer.material * count
                    + us.add_officer(placement, officer.worth, square, reach, them);
                us.checks |= reach & checks;
            }
        }
        Some(total)
    }
}
