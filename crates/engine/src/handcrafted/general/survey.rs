//! Counting the handcrafted features of a position, in any game that has Kings.

use board_core::cpu::{Cpu, Portable};
use board_core::{Bitboard, Color, Square, UnitKind, Variant, attacks};
use search::{DerivedEvaluator, Evaluator};

use super::kinds::{Kind, PAWN_WORTH, Reach, sum_of};
use super::network::Inputs;
use super::pressure::Pressure;
use crate::handcrafted::army::Army;
use crate::handcrafted::evaluation::{Features, scaled};
use crate::handcrafted::grid::Grid;
use crate::handcrafted::orthodox::Orthodox;
use crate::handcrafted::weight::{Term, Weight, w};

const PAWN: Weight = w(81, 112);

/// A `W` for each feature of one game.
#[repr(C, align(64))]
pub(crate) struct Survey<V: Variant, W: Term> {
    orthodox: Orthodox<W>,
    pawn: W,
    pressure: Pressure<W>,
    setting: W,
    officers: Vec<Kind<V::Role, W>>,
    grid: Grid<V::Size>,
    dark: Bitboard<V::Size>,
    /// The commonest kind that promotes, whatever its letter. Any other counts as an officer.
    pawn_role: V::Role,
    has_orthodox_pawns: bool,
    /// The worth of both sides' officers at the start.
    pub(crate) full_material: i32,
}

impl<V: Variant, W: Term> Survey<V, W> {
    /// That of these rules, if the game has Kings, goes up the files, and says how its officers attack.
    pub(crate) fn new(
        rules: &V::Rules,
        derived: &DerivedEvaluator<V>,
        inputs: &Inputs<W>,
    ) -> Option<Self> {
        let (start, board) = (V::start(rules.clone()), V::dimensions_of(rules));
        let centre = Square::from_indices(board.width() / 2, board.height() / 2)?;
        let reach = |role: V::Role| {
            let among = |occupied| start.attacks(Portable, role.of(Color::White), centre, occupied);
            Some(Reach { centre, open: among(centre.into())?, crowded: among(board.squares())? })
        };
        let [king, their_king] = Color::ALL.map(|side| king_of(&start, side));
        let king = start.pieces_at(their_king.and(king)?).next()?.role();

        let units = Vec::from_iter(start.pieces().map(|(_, unit)| unit.role()));
        let count = |role: &V::Role| units.iter().filter(|&it| it == role).count();
        let pawns = V::kinds(rules).filter(|&it| it != king && derived.officer_value(it).is_none());
        let pawn_role = pawns.filter(|it| count(it) > 0).max_by_key(count).unwrap_or(V::Role::PAWN);
        // The features take forward to be up the files, so they mislead in a game like Legan's.
        if reach(pawn_role).is_some_and(|it| it.is_slanted()) {
            return None;
        }

        let is_officer = |role: &V::Role| {
            ![king, pawn_role].contains(role) && derived.piece_value(*role) > Some(0)
        };
        let officer =
            |role| Some(Kind::new(role, derived.piece_value(role)?, reach(role)?, inputs));
        let officers =
            V::kinds(rules).filter(is_officer).map(officer).collect::<Option<Vec<_>>>()?;
        let worth = |role| officers.iter().find(|it| it.role == role).map_or(0, |it| it.worth);
        let strongest = officers.iter().map(|it| it.worth / PAWN_WORTH).max().unwrap_or(0);

        let zone = derived.promotion_zones()[Color::White].first()?;
        let [files, ranks] = [board.width(), board.height()].map(|it| it.wrapping_sub(8));
        Some(Self {
            orthodox: inputs.orthodox,
            pawn: inputs.pawn,
            pressure: inputs.pressure,
            setting: sum_of(inputs.setting, [1, files, ranks, strongest as usize]),
            grid: Grid::new(board, zone.rank().index()),
            dark: Square::all().filter(|it| it.is_dark()).collect(),
            pawn_role,
            has_orthodox_pawns: reach(pawn_role)
                .is_some_and(|it| it.open == attacks::pawn(Color::White, centre)),
            full_material: units.into_iter().map(worth).sum::<i32>().max(1),
            officers,
        })
    }

    /// What a kind is worth, unless it is the King.
    pub(super) fn worth(&self, role: V::Role) -> Option<i32> {
        let officer = self.officers.iter().find(|officer| officer.role == role);
        officer.map(|it| it.worth).or((role == self.pawn_role).then_some(PAWN_WORTH))
    }

    /// The sides with the lead in material, and the sum of each one's features, the mover's first.
    /// There are none if a side has no King.
    #[inline(always)]
    pub(crate) fn of(&self, cpu: impl Cpu, position: &V) -> Option<(Features<V::Size>, [W; 2])> {
        let side = position.side();
        let (mut us, mut them) =
            (self.army(cpu, position, side)?, self.army(cpu, position, !side)?);
        let (our_material, ours) = self.enlist(cpu, position, &mut us, &them)?;
        let (their_material, theirs) = self.enlist(cpu, position, &mut them, &us)?;
        let sums = [
            ours + self.weigh((&us, &them), true) + self.orthodox.tempo,
            theirs + self.weigh((&them, &us), false),
        ];
        Some((Features { lead: our_material - their_material, us, them }, sums))
    }

    /// The lead of some `features` in centipawns.
    #[inline(always)]
    pub(crate) fn scaled(&self, features: &Features<V::Size>) -> i32 {
        scaled(features, self.full_material)
    }

    /// What counts for us once both sides' attacks are known.
    #[inline(always)]
    fn weigh(&self, (us, them): (&Army<V::Size>, &Army<V::Size>), is_to_move: bool) -> W {
        self.orthodox.weigh((us, them), is_to_move, self.dark) + self.pressure.weigh(us, them)
    }

    #[inline(always)]
    fn army(&self, cpu: impl Cpu, position: &V, color: Color) -> Option<Army<V::Size>> {
        let (king, pawn) = (king_of(position, color)?, self.pawn_role.of(color));
        let pawns = position.squares_of(pawn);
        let mut army = Army::new(position, self.grid, (color, king), pawns, Bitboard::EMPTY);
        if !self.has_orthodox_pawns {
            army.pawn_attacks = Bitboard::EMPTY;
            for square in pawns {
                army.pawn_attacks |= position.attacks(cpu, pawn, square, position.occupied())?;
            }
            army.attacks = army.pawn_attacks;
        }
        Some(army)
    }

    /// Adds our officers to the army. Returns our material, and what counts for our units.
    #[inline(always)]
    fn enlist(
        &self,
        cpu: impl Cpu,
        position: &V,
        us: &mut Army<V::Size>,
        them: &Army<V::Size>,
    ) -> Option<(Weight, W)> {
        let (occupied, pawns) = (us.units | them.units, us.pawns.len());
        let (mut material, mut sum) = (PAWN * pawns, self.setting + self.pawn * pawns);
        for kind in &self.officers {
            let unit = kind.role.of(us.color);
            let squares = position.squares_of(unit);
            if squares.is_empty() {
                continue;
            }
            // A power is nearly always the reverse of the other colour's.
            let checks = position.attacks(cpu, kind.role.of(them.color), them.king, occupied)?;
            us.bishops |= squares.only_if(kind.is_bishop);
            for square in squares {
                let reach = position.attacks(cpu, unit, square, occupied)?;
                let count = match position.holds_crowd(square) {
                    true => position.pieces_at(square).filter(|&other| other == unit).count(),
                    false => 1,
                };
                let [besieger, checker] = kind.placement.extras;
                material += kind.material * count;
                sum += kind.traits * count
                    + us.add_officer(&kind.placement.officer, kind.worth, square, reach, them)
                    + besieger * (reach & them.king_zone).any()
                    + checker * (reach & checks).without(us.units | them.pawn_attacks).any();
                us.checks |= reach & checks;
            }
        }
        Some((material, sum))
    }
}

/// The royal unit, or else one with its letter, which the rules of extinction often make as dear.
#[inline(always)]
fn king_of<V: Variant>(position: &V, color: Color) -> Option<Square<V::Size>> {
    position.kings(color).first().or_else(|| position.squares_of(V::Role::KING.of(color)).first())
}
