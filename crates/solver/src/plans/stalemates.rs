//! Making a picture's last position a stalemate, by taking away one move after another.
//!
//! As with a [mate](super::defences), a real stalemate differs from the picture's board in some unit
//! that is not yet sent, wherever that board allows a move. A defender that may still be anywhere is
//! either captured at some time, or ends on a square from which it cannot move.

use board_core::Role;
use board_core::attacks::{self, Screens};

use super::PlanSearch;
use super::defences::{Threat, attackers};
use super::distance::{PieceSquare, rays};
use super::picture::Picture;
use crate::board::{Bitboard, Square};
use crate::halt::Halt;

impl PlanSearch<'_> {
    /// Completes a picture that already has the King's square, in every way that makes it a stalemate.
    pub(super) fn take_away_moves(&mut self, picture: &Picture) -> Result<(), Halt> {
        let (start, board) = (self.start, &picture.board);
        let checks = attackers(picture, start.attacker, self.king) & board.ours();
        if let Some(from) = checks.without(picture.promoted).first() {
            return self.prevent(picture, Threat { from, to: self.king });
        }
        // A slider that a Pawn has become has at least the moves of a Rook, or those of a Bishop.
        let sliders = board.theirs() & board.diagonal() & board.orthogonal();
        if let Some(square) = (sliders & picture.promoted).first() {
            let as_a = |role| picture.with_defender(square, role);
            return [Role::Rook, Role::Bishop]
                .iter()
                .try_for_each(|&it| self.take_away_moves(&as_a(it)));
        }
        let ours = board.ours();
        let pinned = Screens::new(
            self.king,
            board.diagonal() & ours,
            board.orthogonal() & ours,
            board.occupied(),
        )
        .lone();
        let a_move = |from: Square| {
            let line =
                if pinned.contains(from) { attacks::line(self.king, from) } else { Bitboard::FULL };
            Some(Threat { from, to: (self.first_steps(picture, from) & line).first()? })
        };
        let defenders = board.theirs().without(self.king);
        if let Some(threat) = (defenders & picture.destinations).into_iter().find_map(a_move) {
            return self.stop(picture, threat);
        }
        let flights = self.flights(picture);
        if flights.any() {
            return self.deny_a_flight(picture, flights);
        }
        let open = start.units[!start.attacker].without(picture.sent | picture.doomed);
        let is_restless = |&unit: &Square| !picture.idle().contains(unit) || a_move(unit).is_some();
        match open.into_iter().find(is_restless) {
            Some(unit) => self.settle(picture, unit),
            None => self.shield_own_king(picture),
        }
    }

    /// The nearest squares to which the defender on `from` could move, if it were not pinned.
    fn first_steps(&self, picture: &Picture, from: Square) -> Bitboard {
        let (board, defender) = (&picture.board, !self.start.attacker);
        let kings = board.squares_of(Role::King);
        match board.role_at(from) {
            Some(Role::Pawn) => {
                let captures = attacks::pawn(defender, from) & board.ours().without(kings);
                Bitboard::from(from).forward(defender).without(board.occupied()) | captures
            }
            Some(role) => {
                attacks::of(role, defender, from, Bitboard::FULL).without(board.theirs() | kings)
            }
            None => Bitboard::EMPTY,
        }
    }

    /// Tries each way to take a move from a defender that is sent: a block, a pin, or for a Pawn's
    /// capture the victim's going.
    fn stop(&mut self, picture: &Picture, Threat { from, to }: Threat) -> Result<(), Halt> {
        let is_pawn = picture.board.pawns().contains(from);
        if is_pawn && from.file() != to.file() {
            self.remove(picture, to)?;
        } else {
            self.fill(picture, !self.start.attacker, to.into())?;
            self.fill(picture, self.start.attacker, Bitboard::from(to).only_if(is_pawn))?;
        }
        if attacks::line(self.king, from).contains(to) { Ok(()) } else { self.pin(picture, from) }
    }

    /// Tries each fate of a defender that is not sent.
    fn settle(&mut self, picture: &Picture, unit: Square) -> Result<(), Halt> {
        let (start, defender) = (self.start, !self.start.attacker);
        if let Some(picture) = picture.with_doomed(start, unit) {
            self.take_away_moves(&picture)?;
        }
        let lines = rays(Role::Queen, defender, self.king);
        let friends = start.units[defender].without(picture.doomed).len() - 1;
        for &role in start.roles(unit) {
            // An officer that is not pinned is walled in by its friends, and even a promoted
            // slider has a Bishop's first steps or a Rook's.
            let steps = |role, at| attacks::of(role, defender, at, Bitboard::FULL).len();
            let may_rest = |&at: &Square| match role {
                _ if role == Role::Pawn || lines.contains(at) => true,
                Role::Queen => steps(Role::Bishop, at).min(steps(Role::Rook, at)) <= friends,
                _ => steps(role, at) <= friends,
            };
            let ends = start.routes(unit).ends(role, picture.spare[defender]);
            for square in ends.without(self.barred(picture, role)).into_iter().filter(may_rest) {
                self.send(picture, unit, PieceSquare { role, square }, Self::take_away_moves)?;
            }
        }
        Ok(())
    }
}
