//! The legal moves, a set of targets at a time.
//!
//! Most units neither promote nor borrow, and nothing pins them. Their moves are made here, in
//! tight loops. The units that those loops pass over are left to [`General`].

use core::ops::ControlFlow::{self, Continue};

use board_core::cpu::{Cpu, Portable};
use board_core::{Bitboard, Geometry, Sink, Square, Wing};

use super::board::{Board, MoveSet};
use super::general::General;
use super::road;
use super::safety::Safety;
use crate::tables::{Army, KindTable, Reach, Tables};
use crate::{BoardSize, Position};

/// A sink that is called by pointer, so that its caller is compiled once for all sinks.
pub(crate) type Visitor<'v, G> = &'v mut dyn FnMut(MoveSet<G>) -> ControlFlow<()>;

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
    let (army, safety) = (&game.armies[board.side], Safety::new(game, board));
    let (must_capture, enemies) = (game.settings().must_capture, board.units.colors[!board.side]);
    let mut wanted = if must_capture { enemies } else { sink.wanted() };
    let mut sink = Noting { sink, reached: Bitboard::EMPTY };
    if !board.double_steps.is_empty() && board.moves_made == 0 {
        board.en_passant_captures(game, &mut |captures| sink.take(captures))?;
    }
    // Where captures are forced, the other moves take a second pass, if there was no capture.
    loop {
        let mut usual =
            Usual { game, board, army, safety: &safety, left: board.units.colors[board.side] };
        let open = board.open_squares(game).within(wanted);
        usual.king(cpu, open, &mut sink)?;
        usual.strides(open.within(safety.allowed), &mut sink)?;
        usual.one_by_one(cpu, open.within(safety.allowed), &mut sink)?;
        if usual.left.any() {
            General { game, board, safety: &safety, wanted }.generate(
                cpu,
                usual.left,
                &mut |moves| sink.take(moves),
            )?;
        }
        if !must_capture || wanted != enemies {
            break;
        } else if sink.reached.any() {
            return Continue(());
        }
        wanted = !enemies;
    }
    if safety.is_check { Continue(()) } else { castling_and_shifts(game, board, sink.sink) }
}

/// The generator once more, for the callers that are not worth a copy of their own.
#[inline(never)]
pub(crate) fn visit<G: BoardSize>(
    game: &Tables<G>,
    board: &Board<G>,
    visitor: Visitor<'_, G>,
) -> ControlFlow<()> {
    struct Calling<'v, G: BoardSize>(Visitor<'v, G>);

    impl<G: BoardSize> Sink<Position<G>> for Calling<'_, G> {
        #[inline(always)]
        fn take(&mut self, moves: MoveSet<G>) -> ControlFlow<()> {
            if moves.targets().any() { self.0(moves) } else { Continue(()) }
        }
    }
    generate(game, board, Portable, &mut Calling(visitor))
}

/// A sink that notes the targets that it passes on.
struct Noting<'s, G: Geometry, S> {
    sink: &'s mut S,
    reached: Bitboard<G>,
}

impl<G: BoardSize, S: Sink<Position<G>>> Sink<Position<G>> for Noting<'_, G, S> {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<G>) -> ControlFlow<()> {
        self.reached |= moves.targets();
        self.sink.take(moves)
    }
}

/// The units whose moves are plain, and known to be legal without a try.
struct Usual<'a, G: Geometry> {
    game: &'a Tables<G>,
    board: &'a Board<G>,
    army: &'a Army<G>,
    safety: &'a Safety<G>,
    /// The squares whose units have not had their moves yet.
    left: Bitboard<G>,
}

impl<G: BoardSize> Usual<'_, G> {
    #[inline(always)]
    fn movers(&self) -> Bitboard<G> {
        self.board.units.colors[self.board.side].without(self.safety.unusual)
    }

    #[inline(always)]
    fn king(
        &mut self,
        cpu: impl Cpu,
        open: Reach<G>,
        sink: &mut impl Sink<Position<G>>,
    ) -> ControlFlow<()> {
        let (units, kind) = (&self.board.units, &self.army.kinds[0]);
        let king = units.kinds[0] & self.game.royalty & self.movers() & kind.plain_from;
        let Some(king) = king.first() else { return Continue(()) };
        let targets = (kind.movement.direct_reach(cpu, king, units.occupied()) & open).either();
        if (targets & self.safety.doubtful).any() {
            return Continue(());
        }
        self.left ^= king;
        if targets.is_empty() {
            return Continue(());
        }
        sink.take(MoveSet::from_square(
            kind.role,
            king,
            targets.without(self.board.danger(cpu, self.game, king)),
        ))
    }

    /// The kinds that there are many of, such as Pawns, move all at once, a step at a time.
    #[inline(always)]
    fn strides(&mut self, open: Reach<G>, sink: &mut impl Sink<Position<G>>) -> ControlFlow<()> {
        let (units, occupied) = (&self.board.units, self.board.units.occupied());
        for slot in self.army.striding {
            let kind = &self.army.kinds[slot];
            let mut movers = (units.kinds[slot] & self.movers()).without(kind.promotes_from);
            let doubtful = self.safety.doubtful_for(self.army, slot);
            if doubtful.any() {
                for stride in &kind.strides {
                    let targets = (stride.targets & open).either() & doubtful;
                    movers = movers.without(G::rotated(targets, stride.rotation.wrapping_neg()));
                }
            }
            self.left ^= movers;
            for stride in &kind.strides {
                let blocked = G::rotated(occupied, stride.blocker_rotation) & stride.is_lame;
                let targets =
                    G::rotated(movers, stride.rotation) & (stride.targets & open).either();
                sink.take(
                    MoveSet::arriving(kind.role, stride.step, targets.without(blocked))
                        .of_kind(stride.kind),
                )?;
            }
        }
        Continue(())
    }

    /// The other kinds move a unit at a time.
    #[inline(always)]
    fn one_by_one(
        &mut self,
        cpu: impl Cpu,
        open: Reach<G>,
        sink: &mut impl Sink<Position<G>>,
    ) -> ControlFlow<()> {
        let (units, occupied) = (&self.board.units, self.board.units.occupied());
        // While checks are barred, each kind has doubtful targets of its own.
        let movers = (self.movers() & self.left).only_if(self.safety.spared.is_none());
        let movers = movers.without(units.kinds[0] & self.game.royalty);
        for (kind, &squares) in self.army.kinds.iter().zip(&units.kinds) {
            for from in squares & movers & kind.plain_from {
                self.unit(
                    kind,
                    from,
                    kind.movement.direct_reach(cpu, from, occupied) & open,
                    sink,
                )?;
            }
        }
        for slot in self.army.indirect_movers {
            let kind = &self.army.kinds[slot];
            for from in units.kinds[slot] & movers & kind.indirect_from {
                self.unit(kind, from, units.reach(cpu, kind, from, occupied) & open, sink)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn unit(
        &mut self,
        kind: &KindTable<G>,
        from: Square<G>,
        reach: Reach<G>,
        sink: &mut impl Sink<Position<G>>,
    ) -> ControlFlow<()> {
        if (reach.either() & self.safety.doubtful).any() {
            return Continue(());
        }
        self.left ^= from;
        sink.take(MoveSet::from_square(kind.role, from, reach.either()))
    }
}

/// The moves that never answer a check.
#[inline(always)]
fn castling_and_shifts<G: BoardSize>(
    game: &Tables<G>,
    board: &Board<G>,
    sink: &mut impl Sink<Position<G>>,
) -> ControlFlow<()> {
    let (castlers, occupied) = (&board.castlers[board.side], board.units.occupied());
    if let Some(king) = castlers.king {
        for wing in Wing::ALL {
            if let Some(partner) = castlers.partners[wing as usize]
                && (G::span(king, partner) & occupied).len() == 2
                && let Some(moves) = board.castling_move(game, wing)
            {
                sink.take(moves)?;
            }
        }
    }
    if game.settings().road_shifts && !board.is_resting {
        for origin in board.units.road.without(occupied) {
            sink.take(MoveSet::terrain(origin, road::shifts(game, &board.units, origin)))?;
        }
    }
    Continue(())
}
