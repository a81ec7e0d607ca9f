//! The legal moves, a set of targets at a time.

use core::ops::ControlFlow::{self, Continue};

use board_core::cpu::{Cpu, Portable};
use board_core::{Bitboard, Geometry, MoveKind, Sink, Square, Wing};

use super::road::{self, Traveller};
use super::safety::Safety;
use super::{Board, MoveSet, lending};
use crate::tables::{Army, KindTable, Reach, Slot, Tables};
use crate::{BoardSize, Position};

#[inline(always)]
pub(crate) fn generate<G: BoardSize>(
    game: &Tables<G>,
    board: &Board<G>,
    cpu: impl Cpu,
    sink: &mut impl Sink<Position<G>>,
) -> ControlFlow<()> {
    if board.ending.is_some() {
        return Continue(());
    }
    let mut generator = Generator::new(game, board, cpu, sink);
    if !board.double_steps.is_empty() && board.moves_made == 0 {
        for capture in board.en_passant_captures(game) {
            generator.take(capture, Bitboard::EMPTY)?;
        }
    }
    // Where captures are forced, the other moves take a second pass, if there was no capture.
    let (must_capture, enemies) = (game.settings().must_capture, generator.open.capture);
    let mut wanted = if must_capture { enemies } else { generator.sink.wanted() };
    loop {
        generator.units(wanted)?;
        if !must_capture || wanted != enemies {
            break;
        } else if generator.reached.any() {
            return Continue(());
        }
        wanted = !enemies;
    }
    if generator.safety.is_check { Continue(()) } else { generator.castling_and_shifts() }
}

/// The generator once more, for the callers that are not worth a copy of their own.
#[inline(never)]
pub(crate) fn visit<G: BoardSize>(
    game: &Tables<G>,
    board: &Board<G>,
    visitor: &mut dyn FnMut(MoveSet<G>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    struct Visitor<'v, G: BoardSize>(&'v mut dyn FnMut(MoveSet<G>) -> ControlFlow<()>);

    impl<G: BoardSize> Sink<Position<G>> for Visitor<'_, G> {
        #[inline(always)]
        fn take(&mut self, moves: MoveSet<G>) -> ControlFlow<()> {
            if moves.targets().any() { self.0(moves) } else { Continue(()) }
        }
    }
    generate(game, board, Portable, &mut Visitor(visitor))
}

struct Generator<'a, G: Geometry, C, S> {
    game: &'a Tables<G>,
    board: &'a Board<G>,
    army: &'a Army<G>,
    cpu: C,
    sink: &'a mut S,
    occupied: Bitboard<G>,
    /// Where a quiet move may end, and where a capture.
    open: Reach<G>,
    safety: Safety<G>,
    /// The squares whose units may borrow.
    borrowing: Bitboard<G>,
    /// The targets that the sink has been given.
    reached: Bitboard<G>,
}

impl<'a, G: BoardSize, C: Cpu, S: Sink<Position<G>>> Generator<'a, G, C, S> {
    #[inline(always)]
    fn new(game: &'a Tables<G>, board: &'a Board<G>, cpu: C, sink: &'a mut S) -> Self {
        let (units, relay) = (&board.units, game.settings().relay);
        Self {
            game,
            board,
            army: &game.armies[board.side],
            cpu,
            sink,
            occupied: units.occupied(),
            open: board.open_squares(game),
            safety: Safety::new(game, board),
            borrowing: Bitboard::FULL.only_if(relay.guards) | units.crowds.only_if(relay.mates),
            reached: Bitboard::EMPTY,
        }
    }

    /// Gives the sink some moves, less those to `doubtful` squares that fail when they are tried.
    #[inline(always)]
    fn take(&mut self, mut moves: MoveSet<G>, doubtful: Bitboard<G>) -> ControlFlow<()> {
        if (moves.targets() & doubtful).any() {
            moves = moves.within(!self.board.refused(self.game, moves.within(doubtful)));
        }
        self.reached |= moves.targets();
        self.sink.take(moves)
    }

    /// Every unit's moves to the `wanted` squares, but for en passant and castling.
    #[inline(always)]
    fn units(&mut self, wanted: Bitboard<G>) -> ControlFlow<()> {
        let (units, safety) = (&self.board.units, self.safety);
        let unusual = safety.pinned | safety.doubtful | units.road | self.borrowing;
        for (slot, (kind, &squares)) in self.army.kinds.iter().zip(&units.kinds).enumerate() {
            let mut movers = squares & units.colors[self.board.side];
            let Some(first) = movers.first() else { continue };
            let safe = if kind.is_royal {
                self.safe_for_king(kind, first, wanted)
            } else {
                safety.allowed
            };
            let allowed = safe & wanted & kind.resting;
            let open = self.open & Reach { quiet: allowed, capture: allowed };
            let doubtful = match safety.spared {
                Some(king) => safety.doubtful | self.army.sources(king)[slot].all(),
                None => safety.doubtful,
            };
            if !kind.strides.is_empty() {
                let together = movers.without(unusual | kind.promotes_from);
                movers ^= together;
                self.strides(kind, together, open, doubtful)?;
            }
            let apart = movers & (unusual | kind.has_more_from);
            for from in movers ^ apart {
                let reach = kind.movement.reach(
                    self.cpu,
                    from,
                    self.occupied,
                    squares & kind.shuns_own_kind,
                );
                self.take(
                    MoveSet::from_square(kind.role, from, (reach & open).either()),
                    doubtful,
                )?;
            }
            for from in apart {
                let safe = if kind.is_royal { safe } else { safety.allowed_from(from) };
                self.any_unit((slot, kind), from, safe & wanted, doubtful)?;
            }
        }
        Continue(())
    }

    /// The squares that are not known to be attacked. It looks only if the King can move.
    #[inline(always)]
    fn safe_for_king(
        &self,
        kind: &KindTable<G>,
        king: Square<G>,
        wanted: Bitboard<G>,
    ) -> Bitboard<G> {
        let reach = kind.movement.reach(self.cpu, king, self.occupied, Bitboard::EMPTY);
        if ((reach & self.open).either() & wanted).is_empty() {
            return Bitboard::FULL;
        }
        !self.board.danger(self.cpu, self.game, king)
    }

    /// The moves of all of `movers` at once, a step at a time.
    #[inline(always)]
    fn strides(
        &mut self,
        kind: &KindTable<G>,
        movers: Bitboard<G>,
        open: Reach<G>,
        doubtful: Bitboard<G>,
    ) -> ControlFlow<()> {
        for stride in &kind.strides {
            let blocked = G::rotated(self.occupied, stride.blocker_rotation) & stride.is_lame;
            let targets = G::rotated(movers, stride.rotation) & (stride.targets & open).either();
            let moves = MoveSet::arriving(kind.role, stride.step, targets.without(blocked));
            self.take(moves.of_kind(stride.kind), doubtful)?;
        }
        Continue(())
    }

    /// The moves of one unit to `allowed`, even if it borrows, promotes, or is on the Road.
    #[inline(always)]
    fn any_unit(
        &mut self,
        (slot, kind): (Slot, &KindTable<G>),
        from: Square<G>,
        allowed: Bitboard<G>,
        doubtful: Bitboard<G>,
    ) -> ControlFlow<()> {
        let Self { game, board, cpu, .. } = *self;
        let (mut plain, mut initial) = board.own_targets(cpu, game, (slot, kind), from);
        let borrows = self.borrowing.contains(from) && self.army.borrowers.has(slot);
        if borrows {
            plain |= board.borrowed_targets(cpu, game, (slot, kind), from).without(initial);
        }
        // The King's danger is known only for the targets of its ordinary moves.
        let strays = kind.is_royal && (borrows || initial.any() || board.units.road.contains(from));
        let is_doubtful = strays || self.safety.doubtful.contains(from);
        let doubtful = doubtful | Bitboard::FULL.only_if(is_doubtful);
        (plain, initial) = (plain & allowed, initial & allowed);

        let mut resting = kind.resting;
        let zone = self.army.promotion_zone;
        if !kind.promotions.is_empty() && ((plain | initial | from) & zone).any() {
            // What it becomes may give a check.
            let doubtful = doubtful | Bitboard::FULL.only_if(self.safety.spared.is_some());
            for promotion in &kind.promotions {
                if promotion.limit.is_some_and(|limit| {
                    board.units.count(board.side, promotion.counted) >= limit as usize
                }) {
                    continue;
                }
                let zone =
                    zone | Bitboard::FULL.only_if(promotion.leaves_zone && zone.contains(from));
                resting = resting.without(zone.only_if(promotion.is_forced));
                let moves = MoveSet::from_square(kind.role, from, (plain | initial) & zone);
                self.take(moves.of_kind(MoveKind::Promotion(promotion.role)), doubtful)?;
            }
        }
        if initial.any() {
            let moves = MoveSet::from_square(kind.role, from, initial & resting);
            self.take(moves.of_kind(MoveKind::DoubleStep), doubtful)?;
        }
        self.take(MoveSet::from_square(kind.role, from, plain & resting), doubtful)
    }

    /// The moves that never answer a check.
    #[inline(always)]
    fn castling_and_shifts(&mut self) -> ControlFlow<()> {
        let Self { game, board, .. } = *self;
        if board.castlers[board.side].king.is_some() {
            for wing in Wing::ALL {
                if let Some(castle) = board.castle(game, wing)
                    && (castle.path() & self.occupied).is_empty()
                    && let Some(moves) = board.castling_move(game, castle)
                {
                    self.sink.take(moves)?;
                }
            }
        }
        if game.settings().road_shifts && !board.is_resting {
            for origin in board.units.road.without(self.occupied) {
                self.sink
                    .take(MoveSet::terrain(origin, road::shifts(game, &board.units, origin)))?;
            }
        }
        Continue(())
    }
}

impl<G: BoardSize> Board<G> {
    /// Where the side to move may end a quiet move, and where a capture.
    #[inline(always)]
    pub(crate) fn open_squares(&self, game: &Tables<G>) -> Reach<G> {
        let (ours, theirs) = (self.units.colors[self.side], self.units.colors[!self.side]);
        Reach { quiet: !(theirs | ours.only_if(!game.settings().crowds)), capture: theirs }
    }

    /// Where a unit of the side to move goes by its own moves, whatever becomes of its King: by
    /// the ordinary ones, and by initial ones alone.
    #[inline(always)]
    pub(crate) fn own_targets(
        &self,
        cpu: impl Cpu,
        game: &Tables<G>,
        (slot, kind): (Slot, &KindTable<G>),
        from: Square<G>,
    ) -> (Bitboard<G>, Bitboard<G>) {
        let (units, open) = (&self.units, self.open_squares(game));
        if units.road.contains(from) {
            return (
                Traveller::new(game, units, (self.side, slot), from).targets(),
                Bitboard::EMPTY,
            );
        }
        let plain = (units.reach(cpu, (slot, kind), from, units.occupied()) & open).either();
        (plain, (kind.initial_reach(cpu, from, units.occupied()) & open.quiet).without(plain))
    }

    /// Where it goes by borrowed moves.
    #[inline(always)]
    pub(crate) fn borrowed_targets(
        &self,
        cpu: impl Cpu,
        game: &Tables<G>,
        (slot, kind): (Slot, &KindTable<G>),
        from: Square<G>,
    ) -> Bitboard<G> {
        let mut loans = lending::loans(cpu, game, &self.units, (self.side, slot), from);
        if !self.double_steps.is_empty() {
            loans.quiet = loans.quiet.without(self.taken_for_en_passant(game, slot, from));
        }
        (loans & self.open_squares(game) & lending::limits(game, &self.units, self.side, kind))
            .either()
    }
}
