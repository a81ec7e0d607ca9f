//! Making a picture's last position a mate, by refuting one defence after another.
//!
//! Where the picture's board allows a defence, a real mate differs from that board in some unit that
//! is not yet sent. Each method here tries every such difference that would refute the defence.

use board_core::attacks::{self, Screens};
use board_core::{Color, Role};

use super::PlanSearch;
use super::distance::{PieceSquare, pushes, rays};
use super::picture::Picture;
use crate::board::{Bitboard, Square};
use crate::halt::Halt;
use crate::stipulation::Aim;

/// A move by a unit of the picture's board that the last position would not allow.
#[derive(Clone, Copy)]
pub(super) struct Threat {
    pub from: Square,
    pub to: Square,
}

impl PlanSearch<'_> {
    /// Completes a picture that already has any check, in every way that makes it reach the aim.
    pub(super) fn refute_defences(&mut self, picture: &Picture) -> Result<(), Halt> {
        if self.start.aim == Aim::Stalemate {
            return self.take_away_moves(picture);
        }
        let (board, is_single) = (&picture.board, !picture.checkers.several());
        let checks = attackers(picture, self.start.attacker, self.king) & board.ours();
        if let Some(from) =
            checks.without(picture.checkers | picture.promoted).first().filter(|_| is_single)
        {
            return self.prevent(picture, Threat { from, to: self.king });
        }
        let flights = self.flights(picture);
        if flights.any() {
            return self.deny_a_flight(picture, flights);
        }
        if let Some(parry) = is_single.then(|| self.parry(picture)).flatten() {
            self.prevent(picture, parry)?;
            self.pin(picture, parry.from)?;
            return self.make_it_check(picture, parry);
        }
        self.shield_own_king(picture)
    }

    /// Completes a picture in which the defender has no move. The attacker may not be in check there.
    pub(super) fn shield_own_king(&mut self, picture: &Picture) -> Result<(), Halt> {
        let Some(own_king) = self.own_king(picture) else { return self.clear_routes(picture) };
        let checks = attackers(picture, self.start.attacker, own_king) & picture.board.theirs();
        let Some(from) = checks.without(picture.promoted).first() else {
            return self.clear_routes(picture);
        };
        self.prevent(picture, Threat { from, to: own_king })?;
        self.remove(picture, own_king)
    }

    /// Where the attacker's King places, if it is on the board.
    fn own_king(&self, picture: &Picture) -> Option<Square> {
        (picture.board.squares_of(Role::King) & picture.board.ours()).first()
    }

    pub(super) fn flights(&self, picture: &Picture) -> Bitboard {
        let (board, attacker) = (&picture.board, self.start.attacker);
        let (ours, occupied) = (board.ours(), board.occupied().without(self.king));
        let mut guarded = attacks::pawns(attacker, board.pawns() & ours)
            | attacks::knights(board.knights() & ours)
            | self.own_king(picture).map_or(Bitboard::EMPTY, attacks::king);
        for from in board.diagonal() & ours {
            guarded |= attacks::bishop(from, occupied);
        }
        for from in board.orthogonal() & ours {
            guarded |= attacks::rook(from, occupied);
        }
        attacks::king(self.king)
            .without(guarded | board.theirs() | self.checking_moves(picture, self.king))
    }

    /// A capture or a block of a single check, if the defender has one.
    fn parry(&self, picture: &Picture) -> Option<Threat> {
        let (board, defender, checker) =
            (&picture.board, !self.start.attacker, picture.checkers.first()?);
        let (ours, occupied, line) =
            (board.ours(), board.occupied(), attacks::between(checker, self.king));
        let pinned =
            Screens::new(self.king, board.diagonal() & ours, board.orthogonal() & ours, occupied)
                .lone();
        // A Pawn that has become a slider may be one that cannot.
        let free = board.theirs().without(pinned | (picture.promoted.without(board.knights())));
        let threats = (line | checker).into_iter().flat_map(|to| {
            let mut units = attackers(picture, !defender, to);
            if to != checker {
                let steps = |&pawn: &Square| {
                    pushes(defender, pawn.into()).contains(to)
                        && (attacks::between(pawn, to) & occupied).is_empty()
                };
                units = units.without(board.pawns())
                    | (board.pawns() & free & to.file())
                        .into_iter()
                        .filter(steps)
                        .collect::<Bitboard>();
            }
            (units & free).into_iter().map(move |from| Threat { from, to })
        });
        // One that is sent cannot be taken away, so it leaves the fewest choices.
        let mut parries = threats
            .filter(|parry| !self.checking_moves(picture, parry.from).contains(parry.to))
            .peekable();
        let first = parries.peek().copied();
        parries.find(|parry| picture.destinations.contains(parry.from)).or(first)
    }

    /// Where the defender on `from` may not go in the Italian game, since it would give check.
    fn checking_moves(&self, picture: &Picture, from: Square) -> Bitboard {
        let Some(own_king) = self.start.is_italian.then(|| self.own_king(picture)).flatten() else {
            return Bitboard::EMPTY;
        };
        let (board, theirs) = (&picture.board, picture.board.theirs());
        let screens = Screens::new(
            own_king,
            board.diagonal() & theirs,
            board.orthogonal() & theirs,
            board.occupied(),
        );
        let direct = match board.role_at(from) {
            Some(Role::King) | None => Bitboard::EMPTY,
            Some(role) => {
                attacks::of(role, self.start.attacker, own_king, board.occupied().without(from))
            }
        };
        direct | (!attacks::line(own_king, from)).only_if(screens.lone().contains(from))
    }

    pub(super) fn deny_a_flight(
        &mut self,
        picture: &Picture,
        flights: Bitboard,
    ) -> Result<(), Halt> {
        let (start, attacker) = (self.start, self.start.attacker);
        let open = flights.without(self.may_be_denied(picture, flights));
        let has_reserve =
            picture.spare[attacker] > 0 && start.units[attacker].without(picture.sent).any();
        if !has_reserve && !picture.can_block(start, open) {
            return Ok(());
        }
        let hardest = [open.without(start.far), open.without(start.near), open, flights];
        let Some(flight) = hardest.into_iter().find_map(Bitboard::first) else { return Ok(()) };
        self.attack(picture, flight, Bitboard::FULL, self.king, open)?;
        self.fill(picture, !attacker, flight.into())?;
        self.uncover_check(picture, Threat { from: self.king, to: flight })
    }

    /// A superset of the flights that can be denied with no further move by an attacker, nor a block.
    fn may_be_denied(&self, picture: &Picture, flights: Bitboard) -> Bitboard {
        let (start, board) = (self.start, &picture.board);
        let in_line = |own_king| {
            (self.sliders_behind(picture, self.king) & attacks::line(own_king, self.king)).any()
        };
        if start.castlers.without(picture.sent).any()
            || (start.is_italian && self.own_king(picture).is_some_and(in_line))
        {
            return Bitboard::FULL;
        }
        let (room, fixed, idle) = (
            picture.room(),
            picture.destinations.without(self.king),
            picture.idle().without(picture.evicted),
        );
        let mut denied = Bitboard::EMPTY;
        for slider in (board.diagonal() | board.orthogonal()) & board.ours() {
            let diagonals = attacks::bishop_rays(slider).only_if(board.diagonal().contains(slider));
            for flight in flights
                & (diagonals
                    | attacks::rook_rays(slider).only_if(board.orthogonal().contains(slider)))
            {
                let line = attacks::between(slider, flight);
                denied |= Bitboard::from(flight)
                    .only_if((line & fixed).is_empty() && (line & idle).len() <= room);
            }
        }
        denied
    }

    /// Tries every attacker that bears on `target` from one of `destinations`, with nothing between but a
    /// unit on `past`. After its last ply, those of `open` that it cannot attack have to be blocked.
    fn attack(
        &mut self,
        picture: &Picture,
        target: Square,
        destinations: Bitboard,
        past: Square,
        open: Bitboard,
    ) -> Result<(), Halt> {
        let (start, attacker, board) = (self.start, self.start.attacker, &picture.board);
        let open_line = |search: &mut Self, picture: &Picture, destination| {
            let picture =
                picture.with_empty(start, attacks::between(destination, target).without(past));
            picture.map_or(Ok(()), |picture| search.refute_defences(&picture))
        };
        let sliders = (attacks::bishop_rays(target) & board.diagonal())
            | (attacks::rook_rays(target) & board.orthogonal());
        for destination in sliders & board.ours() & picture.destinations & destinations {
            open_line(self, picture, destination)?;
        }
        let spare = picture.spare[attacker];
        for unit in start.units[attacker].without(picture.sent) {
            let routes = start.routes(unit);
            for &role in start.roles(unit) {
                let destinations =
                    (destinations & rays(role, !attacker, target) & routes.ends(role, spare))
                        .without(self.barred(picture, role));
                let with_plies_left =
                    if spare > 0 { routes.ends(role, spare - 1) } else { Bitboard::EMPTY };
                let may_finish = |&destination: &Square| {
                    with_plies_left.contains(destination)
                        || (start.is_italian && role == Role::King)
                        || picture.can_block(start, open.without(rays(role, attacker, destination)))
                };
                for destination in destinations.into_iter().filter(may_finish) {
                    self.send(
                        picture,
                        unit,
                        PieceSquare { role, square: destination },
                        |search, picture| open_line(search, picture, destination),
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Tries every unit of `color` on each of these squares.
    pub(super) fn fill(
        &mut self,
        picture: &Picture,
        color: Color,
        squares: Bitboard,
    ) -> Result<(), Halt> {
        let (start, spare) = (self.start, picture.spare[color]);
        let movers = if spare > 0 { Bitboard::FULL } else { start.castlers };
        for unit in (start.units[color] & movers).without(picture.sent | picture.doomed) {
            for &role in start.roles(unit) {
                let routes = start.routes(unit);
                for destination in
                    (squares & routes.ends(role, spare)).without(self.barred(picture, role))
                {
                    self.send(
                        picture,
                        unit,
                        PieceSquare { role, square: destination },
                        Self::refute_defences,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Tries both ways to stop a move: its unit is gone, or another stands in its way.
    pub(super) fn prevent(
        &mut self,
        picture: &Picture,
        Threat { from, to }: Threat,
    ) -> Result<(), Halt> {
        self.remove(picture, from)?;
        let way = attacks::between(from, to).without(picture.empty);
        Color::ALL
            .into_iter()
            .filter(|_| way.any())
            .try_for_each(|color| self.fill(picture, color, way))
    }

    pub(super) fn remove(&mut self, picture: &Picture, square: Square) -> Result<(), Halt> {
        let picture =
            picture.idle().contains(square).then(|| picture.with_gone(self.start, square.into()));
        picture.flatten().map_or(Ok(()), |picture| self.refute_defences(&picture))
    }

    pub(super) fn pin(&mut self, picture: &Picture, defender: Square) -> Result<(), Halt> {
        let destinations = beyond(self.king, defender);
        if destinations.is_empty() {
            Ok(())
        } else {
            self.attack(picture, self.king, destinations, defender, Bitboard::EMPTY)
        }
    }

    /// In the Italian game, tries every square of the attacker's King on which the parry checks it.
    fn make_it_check(
        &mut self,
        picture: &Picture,
        parry @ Threat { from, to }: Threat,
    ) -> Result<(), Halt> {
        let Some(role) = picture.board.role_at(from).filter(|_| self.start.is_italian) else {
            return Ok(());
        };
        self.expose_own_king(picture, rays(role, !self.start.attacker, to), to, from)?;
        self.uncover_check(picture, parry)
    }

    /// The same, for the checks that a move uncovers. In that game no defender moves before it.
    fn uncover_check(
        &mut self,
        picture: &Picture,
        Threat { from, to }: Threat,
    ) -> Result<(), Halt> {
        for slider in self.sliders_behind(picture, from).only_if(self.start.is_italian) {
            let destinations =
                beyond(slider, from).only_if(!attacks::line(slider, from).contains(to));
            self.expose_own_king(picture, destinations, slider, from)?;
        }
        Ok(())
    }

    /// Puts the attacker's King on one of `destinations`, in sight of `source` but for a unit on `past`.
    fn expose_own_king(
        &mut self,
        picture: &Picture,
        destinations: Bitboard,
        source: Square,
        past: Square,
    ) -> Result<(), Halt> {
        let (start, unit) = (self.start, self.start.kings[self.start.attacker]);
        let open_line = |search: &mut Self, picture: &Picture, destination| {
            let picture =
                picture.with_empty(start, attacks::between(source, destination).without(past));
            picture.map_or(Ok(()), |picture| search.refute_defences(&picture))
        };
        if picture.sent.contains(unit) {
            let destination =
                self.own_king(picture).filter(|&destination| destinations.contains(destination));
            return destination.map_or(Ok(()), |destination| open_line(self, picture, destination));
        }
        let (routes, spare) = (start.routes(unit), picture.spare[start.attacker]);
        for destination in (destinations & routes.ends(Role::King, spare))
            .without(self.barred(picture, Role::King))
        {
            self.send(
                picture,
                unit,
                PieceSquare { role: Role::King, square: destination },
                |search, picture| open_line(search, picture, destination),
            )?;
        }
        Ok(())
    }

    /// The defender's sliders that would attack `square` on an empty board.
    fn sliders_behind(&self, picture: &Picture, square: Square) -> Bitboard {
        let board = &picture.board;
        ((attacks::bishop_rays(square) & board.diagonal())
            | (attacks::rook_rays(square) & board.orthogonal()))
            & board.theirs()
    }
}

/// The units of either colour, but for the Kings, that attack `square`.
#[inline]
pub(super) fn attackers(picture: &Picture, attacker: Color, square: Square) -> Bitboard {
    let (board, occupied) = (&picture.board, picture.board.occupied());
    let pawns = (attacks::pawn(!attacker, square) & board.ours())
        | (attacks::pawn(attacker, square) & board.theirs());
    (pawns & board.pawns())
        | (attacks::knight(square) & board.knights())
        | (attacks::bishop(square, occupied) & board.diagonal())
        | (attacks::rook(square, occupied) & board.orthogonal())
}

/// The squares on the line from `origin` that lie past `square`.
fn beyond(origin: Square, square: Square) -> Bitboard {
    attacks::line(origin, square)
        .into_iter()
        .filter(|&far| attacks::between(origin, far).contains(square))
        .collect()
}
