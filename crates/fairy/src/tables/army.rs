//! All that the generator knows of one colour.

use alloc::vec::Vec;

use board_core::{Bitboard, Color, Geometry, Square, attacks};

use super::kind::KindTable;
use super::slots::{GROUP, Slot, Slots};
use crate::definition::settings::Region;
use crate::definition::{Definition, PieceSet};
use crate::size::{Bits, squares_of};

#[derive(Clone, Debug)]
pub(crate) struct Army<G: Geometry> {
    /// By slot.
    pub kinds: Vec<KindTable<G>>,
    /// By square, and then by slot.
    sources: Vec<Sources<G>>,
    /// The leaps and slides among those, by square and then by group of slots.
    direct_sources: Vec<[Bitboard<G>; GROUP]>,
    /// By square: the leaps among them, of any kind.
    pub leap_sources: Vec<Bitboard<G>>,
    /// The kinds that have strides.
    pub striding: Slots,
    /// The others that have indirect moves.
    pub indirect_movers: Slots,
    /// The kinds that capture in a way that no pin describes.
    pub indirect: Slots,
    pub pawns: Slots,
    pub lenders: Slots,
    pub borrowers: Slots,

    /// The kinds that can be taken en passant, and those that can take.
    pub steppers: Slots,
    pub takers: Slots,
    /// Where it may take en passant.
    pub en_passant_region: Bitboard<G>,
    /// By the square on which an enemy's double step ends: where a unit might stand that takes it.
    pub taker_squares: Vec<Bitboard<G>>,
    pub promotion_zone: Bitboard<G>,

    pub castling_king: Slots,
    pub castling_partners: Slots,
    /// The squares of its castling rank, if the game has castling.
    pub castling_rank: Bitboard<G>,
    /// By wing: where the King lands and where its partner does, if the board has both.
    pub castling_targets: [Option<[Square<G>; 2]>; 2],

    pub flag_pieces: Slots,
    pub flag_region: Bitboard<G>,
}

/// The squares from which one kind could capture on one square, by each manner of move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sources<G: Geometry> {
    pub leaps: Bitboard<G>,
    pub slides: Bitboard<G>,
    pub indirect: Bitboard<G>,
    /// Those from which it could capture on a square that the enemy King goes to from this one.
    pub around_king: Bitboard<G>,
}

impl<G: Geometry> Sources<G> {
    #[inline(always)]
    pub(crate) fn all(&self) -> Bitboard<G> {
        self.leaps | self.slides | self.indirect
    }
}

impl<G: Bits> Army<G> {
    /// It still has to [meet](Self::meet) its enemy.
    pub(super) fn new(definition: &Definition, color: Color) -> Self {
        let game = &definition.settings;
        let on_board = |region: Region| squares_of::<G>(region & game.board());
        let named =
            |set: PieceSet| definition.slots(|kind| set.has_any() || set.contains(kind.piece));
        let kinds: Vec<_> =
            definition.kinds().iter().map(|it| KindTable::new(definition, it, color)).collect();

        let (mut sources, mut indirect) =
            (alloc::vec![Sources::default(); G::SQUARES * kinds.len()], Vec::new());
        for (slot, kind) in kinds.iter().enumerate() {
            let entry = |to: Square<G>| to.index() * kinds.len() + slot;
            for from in on_board(Region::FULL) {
                let (direct, others) =
                    (kind.movement.direct(from), kind.movement.indirect_pattern(from));
                direct.leaps.capture.into_iter().for_each(|to| sources[entry(to)].leaps |= from);
                direct.slides.capture.into_iter().for_each(|to| sources[entry(to)].slides |= from);
                others.capture.into_iter().for_each(|to| sources[entry(to)].indirect |= from);
                indirect.extend(others.capture.any().then_some(slot));
            }
        }

        let rank =
            color.pick(Some(game.castling_rank - 1), game.ranks.checked_sub(game.castling_rank));
        let on_rank = |file: u8| {
            let square = Square::from_indices(usize::from(file).checked_sub(1)?, rank?.into())?;
            (game.castling && on_board(Region::FULL).contains(square)).then_some(square)
        };
        let [short, long] = game.castling_files;
        let is_stepper = |&slot: &Slot| kinds[slot].initial.is_some() && !kinds[slot].is_royal;
        let by_square = || sources.chunks(kinds.len());
        let direct = |group: &[Sources<G>]| {
            core::array::from_fn(|index| {
                group.get(index).map(|it| it.leaps | it.slides).unwrap_or_default()
            })
        };
        Self {
            direct_sources: by_square().flat_map(|slots| slots.chunks(GROUP)).map(direct).collect(),
            leap_sources: by_square()
                .map(|slots| slots.iter().map(|it| it.leaps).collect())
                .collect(),
            sources,
            indirect_movers: (0..kinds.len())
                .filter(|&slot| kinds[slot].strides.is_empty() && kinds[slot].indirect_from.any())
                .collect(),
            striding: (0..kinds.len()).filter(|&slot| !kinds[slot].strides.is_empty()).collect(),
            indirect: indirect.into_iter().collect(),
            pawns: definition.slots(|kind| game.is_pawn(kind.piece, color)),
            lenders: definition.slots(|kind| game.lends(kind.piece, color)),
            borrowers: definition.slots(|kind| game.borrows(kind.piece)),
            steppers: (0..kinds.len()).filter(is_stepper).collect(),
            takers: named(game.taking_en_passant[color]),
            en_passant_region: on_board(game.en_passant_region[color]),
            taker_squares: alloc::vec![Bitboard::EMPTY; G::SQUARES],
            promotion_zone: on_board(game.promotion_region[color]),
            castling_king: named(game.castling_king[color]),
            castling_partners: named(game.castling_partners[color]),
            castling_rank: (1..=game.files).map(on_rank).collect(),
            castling_targets: [(short, short - 1), (long, long + 1)]
                .map(|(king, partner)| Some([on_rank(king)?, on_rank(partner)?])),
            flag_pieces: named(game.flag_piece[color]),
            flag_region: on_board(game.flag_region[color]),
            kinds,
        }
    }

    /// Fills in the tables that depend on how the enemy moves.
    pub(super) fn meet(&mut self, enemy: &Self, board: Bitboard<G>) {
        let count = self.kinds.len();
        for from in board {
            let king = enemy.kinds.first().filter(|kind| kind.is_royal);
            let around = king.map(|king| king.movement.pattern(from).either()).unwrap_or_default();
            for slot in 0..count {
                let sources = around.into_iter().map(|to| self.sources(to)[slot].all()).collect();
                self.sources[from.index() * count + slot].around_king = sources;
            }
            for initial in enemy.steppers.filter_map(|slot| enemy.kinds[slot].initial.as_ref()) {
                for to in initial.pattern(from).quiet {
                    let skipped = (attacks::between(from, to) & self.en_passant_region).into_iter();
                    let sources = |at| {
                        self.takers
                            .map(|slot| self.sources(at)[slot].all())
                            .collect::<Bitboard<G>>()
                    };
                    let takers: Bitboard<G> = skipped.map(sources).collect();
                    self.taker_squares[to.index()] |= takers;
                }
            }
        }
    }

    /// The squares from which each kind leaps or slides to a square, by group of slots.
    #[inline(always)]
    pub(crate) fn direct_sources(&self, square: Square<G>) -> &[[Bitboard<G>; GROUP]] {
        let groups = self.kinds.len().div_ceil(GROUP);
        &self.direct_sources[square.index() * groups..][..groups]
    }

    /// By slot.
    #[inline(always)]
    pub(crate) fn sources(&self, square: Square<G>) -> &[Sources<G>] {
        &self.sources[square.index() * self.kinds.len()..][..self.kinds.len()]
    }
}
