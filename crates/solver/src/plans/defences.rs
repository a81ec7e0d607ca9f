//! Making a sketch's last position a mate, by refuting one defence after another.
//!
//! Where the sketch's board allows a defence, a real mate differs from that board in some unit that
//! is not yet sent. Each method here tries every such difference that would refute the defence.

use board_core::attacks::{self, Screens};
use board_core::{Color, Role};
use progressive::{Bitboard, Square};

use super::Drafter;
use super::distance::{Stand, pushes, rays};
use super::sketch::Sketch;
use crate::series::Halt;

/// A move by a unit of the sketch's board that a mate would not allow.
#[derive(Clone, Copy)]
struct Threat {
    from: Square,
    to: Square,
}

impl Drafter<'_> {
    /// Finishes, in every way, a sketch that has its check.
    pub(super) fn refute_defences(&mut self, sketch: &Sketch) -> Result<(), Halt> {
        let (board, is_single) = (&sketch.board, !sketch.checkers.several());
        let checks = attackers(sketch, self.scene.attacker, self.king) & board.ours();
        if let Some(from) =
            checks.without(sketch.checkers | sketch.promoted).first().filter(|_| is_single)
        {
            return self.prevent(sketch, Threat { from, to: self.king });
        }
        let flights = self.flights(sketch);
        if flights.any() {
            return self.deny_a_flight(sketch, flights);
        }
        if let Some(parry) = is_single.then(|| self.parry(sketch)).flatten() {
            self.prevent(sketch, parry)?;
            self.pin(sketch, parry.from)?;
            return self.make_it_check(sketch, parry);
        }
        let Some(own_king) = self.own_king(sketch) else { return self.manage_traffic(sketch) };
        let checks = attackers(sketch, self.scene.attacker, own_king) & board.theirs();
        let Some(from) = checks.without(sketch.promoted).first() else {
            return self.manage_traffic(sketch);
        };
        self.prevent(sketch, Threat { from, to: own_king })?;
        self.remove(sketch, own_king)
    }

    /// Where the attacker's King stands, if it is on the board.
    fn own_king(&self, sketch: &Sketch) -> Option<Square> {
        (sketch.board.squares_of(Role::King) & sketch.board.ours()).first()
    }

    fn flights(&self, sketch: &Sketch) -> Bitboard {
        let (board, attacker) = (&sketch.board, self.scene.attacker);
        let (ours, occupied) = (board.ours(), board.occupied().without(self.king));
        let mut guarded = attacks::pawns(attacker, board.pawns() & ours)
            | attacks::knights(board.knights() & ours)
            | self.own_king(sketch).map_or(Bitboard::EMPTY, attacks::king);
        for from in board.diagonal() & ours {
            guarded |= attacks::bishop(from, occupied);
        }
        for from in board.orthogonal() & ours {
            guarded |= attacks::rook(from, occupied);
        }
        attacks::king(self.king)
            .without(guarded | board.theirs() | self.checking_moves(sketch, self.king))
    }

    /// A capture or a block of a single check, if the defender has one.
    fn parry(&self, sketch: &Sketch) -> Option<Threat> {
        let (board, defender, checker) =
            (&sketch.board, !self.scene.attacker, sketch.checkers.first()?);
        let (ours, occupied, line) =
            (board.ours(), board.occupied(), attacks::between(checker, self.king));
        let pinned =
            Screens::new(self.king, board.diagonal() & ours, board.orthogonal() & ours, occupied)
                .lone();
        // A Pawn that has become a slider may be one that cannot.
        let free = board.theirs().without(pinned | (sketch.promoted.without(board.knights())));
        let threats = (line | checker).into_iter().flat_map(|to| {
            let mut units = attackers(sketch, !defender, to);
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
            .filter(|parry| !self.checking_moves(sketch, parry.from).contains(parry.to))
            .peekable();
        let first = parries.peek().copied();
        parries.find(|parry| sketch.posts.contains(parry.from)).or(first)
    }

    /// Where the defender on `from` may not go in the Italian game, since it would give check.
    fn checking_moves(&self, sketch: &Sketch, from: Square) -> Bitboard {
        let Some(own_king) = self.scene.is_italian.then(|| self.own_king(sketch)).flatten() else {
            return Bitboard::EMPTY;
        };
        let (board, theirs) = (&sketch.board, sketch.board.theirs());
        let screens = Screens::new(
            own_king,
            board.diagonal() & theirs,
            board.orthogonal() & theirs,
            board.occupied(),
        );
        let direct = match board.role_at(from) {
            Some(Role::King) | None => Bitboard::EMPTY,
            Some(role) => {
                attacks::of(role, self.scene.attacker, own_king, board.occupied().without(from))
            }
        };
        direct | (!attacks::line(own_king, from)).only_if(screens.lone().contains(from))
    }

    fn deny_a_flight(&mut self, sketch: &Sketch, flights: Bitboard) -> Result<(), Halt> {
        let (scene, attacker) = (self.scene, self.scene.attacker);
        let open = flights.without(self.may_be_denied(sketch, flights));
        let has_reserve =
            sketch.spare[attacker] > 0 && scene.units[attacker].without(sketch.sent).any();
        if !has_reserve && !sketch.can_block(scene, open) {
            return Ok(());
        }
        let hardest = [open.without(scene.far), open.without(scene.near), open, flights];
        let Some(flight) = hardest.into_iter().find_map(Bitboard::first) else { return Ok(()) };
        self.attack(sketch, flight, Bitboard::FULL, self.king, open)?;
        self.fill(sketch, !attacker, flight.into())?;
        self.uncover_check(sketch, Threat { from: self.king, to: flight })
    }

    /// No fewer than the flights that can be denied with no further move by an attacker, nor a block.
    fn may_be_denied(&self, sketch: &Sketch, flights: Bitboard) -> Bitboard {
        let (scene, board) = (self.scene, &sketch.board);
        let in_line = |own_king| {
            (self.sliders_behind(sketch, self.king) & attacks::line(own_king, self.king)).any()
        };
        if scene.castlers.without(sketch.sent).any()
            || (scene.is_italian && self.own_king(sketch).is_some_and(in_line))
        {
            return Bitboard::FULL;
        }
        let (room, fixed, idle) =
            (sketch.room(), sketch.posts.without(self.king), sketch.idle().without(sketch.evicted));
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

    /// Tries every attacker that bears on `target` from one of `posts`, with nothing between but a
    /// unit on `past`. After its last ply, those of `open` that it cannot attack have to be blocked.
    fn attack(
        &mut self,
        sketch: &Sketch,
        target: Square,
        posts: Bitboard,
        past: Square,
        open: Bitboard,
    ) -> Result<(), Halt> {
        let (scene, attacker, board) = (self.scene, self.scene.attacker, &sketch.board);
        let open_line = |drafter: &mut Self, sketch: &Sketch, post| {
            let sketch = sketch.with_empty(scene, attacks::between(post, target).without(past));
            sketch.map_or(Ok(()), |sketch| drafter.refute_defences(&sketch))
        };
        let sliders = (attacks::bishop_rays(target) & board.diagonal())
            | (attacks::rook_rays(target) & board.orthogonal());
        for post in sliders & board.ours() & sketch.posts & posts {
            open_line(self, sketch, post)?;
        }
        let spare = sketch.spare[attacker];
        for unit in scene.units[attacker].without(sketch.sent) {
            let routes = scene.routes(unit);
            for &role in scene.roles(unit) {
                let posts = (posts & rays(role, !attacker, target) & routes.ends(role, spare))
                    .without(self.barred(sketch, role));
                let with_plies_left =
                    if spare > 0 { routes.ends(role, spare - 1) } else { Bitboard::EMPTY };
                let may_finish = |&post: &Square| {
                    with_plies_left.contains(post)
                        || (scene.is_italian && role == Role::King)
                        || sketch.can_block(scene, open.without(rays(role, attacker, post)))
                };
                for post in posts.into_iter().filter(may_finish) {
                    self.send(sketch, unit, Stand { role, square: post }, |drafter, sketch| {
                        open_line(drafter, sketch, post)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Tries every unit of `color` on each of these squares.
    fn fill(&mut self, sketch: &Sketch, color: Color, squares: Bitboard) -> Result<(), Halt> {
        let (scene, spare) = (self.scene, sketch.spare[color]);
        let movers = if spare > 0 { Bitboard::FULL } else { scene.castlers };
        for unit in (scene.units[color] & movers).without(sketch.sent) {
            for &role in scene.roles(unit) {
                let routes = scene.routes(unit);
                for post in (squares & routes.ends(role, spare)).without(self.barred(sketch, role))
                {
                    self.send(sketch, unit, Stand { role, square: post }, Self::refute_defences)?;
                }
            }
        }
        Ok(())
    }

    /// The unit is not there, or something stands in its way.
    fn prevent(&mut self, sketch: &Sketch, Threat { from, to }: Threat) -> Result<(), Halt> {
        self.remove(sketch, from)?;
        let way = attacks::between(from, to).without(sketch.empty);
        Color::ALL
            .into_iter()
            .filter(|_| way.any())
            .try_for_each(|color| self.fill(sketch, color, way))
    }

    fn remove(&mut self, sketch: &Sketch, square: Square) -> Result<(), Halt> {
        let sketch =
            sketch.idle().contains(square).then(|| sketch.with_gone(self.scene, square.into()));
        sketch.flatten().map_or(Ok(()), |sketch| self.refute_defences(&sketch))
    }

    fn pin(&mut self, sketch: &Sketch, defender: Square) -> Result<(), Halt> {
        let posts = beyond(self.king, defender);
        if posts.is_empty() {
            Ok(())
        } else {
            self.attack(sketch, self.king, posts, defender, Bitboard::EMPTY)
        }
    }

    /// In the Italian game, tries every square of the attacker's King on which the parry checks it.
    fn make_it_check(
        &mut self,
        sketch: &Sketch,
        parry @ Threat { from, to }: Threat,
    ) -> Result<(), Halt> {
        let Some(role) = sketch.board.role_at(from).filter(|_| self.scene.is_italian) else {
            return Ok(());
        };
        self.expose_own_king(sketch, rays(role, !self.scene.attacker, to), to, from)?;
        self.uncover_check(sketch, parry)
    }

    /// The same, for the checks that a move uncovers. In that game no defender moves before it.
    fn uncover_check(&mut self, sketch: &Sketch, Threat { from, to }: Threat) -> Result<(), Halt> {
        for slider in self.sliders_behind(sketch, from).only_if(self.scene.is_italian) {
            let posts = beyond(slider, from).only_if(!attacks::line(slider, from).contains(to));
            self.expose_own_king(sketch, posts, slider, from)?;
        }
        Ok(())
    }

    /// Puts the attacker's King on one of `posts`, in sight of `source` but for a unit on `past`.
    fn expose_own_king(
        &mut self,
        sketch: &Sketch,
        posts: Bitboard,
        source: Square,
        past: Square,
    ) -> Result<(), Halt> {
        let (scene, unit) = (self.scene, self.scene.kings[self.scene.attacker]);
        let open_line = |drafter: &mut Self, sketch: &Sketch, post| {
            let sketch = sketch.with_empty(scene, attacks::between(source, post).without(past));
            sketch.map_or(Ok(()), |sketch| drafter.refute_defences(&sketch))
        };
        if sketch.sent.contains(unit) {
            let post = self.own_king(sketch).filter(|&post| posts.contains(post));
            return post.map_or(Ok(()), |post| open_line(self, sketch, post));
        }
        let (routes, spare) = (scene.routes(unit), sketch.spare[scene.attacker]);
        for post in
            (posts & routes.ends(Role::King, spare)).without(self.barred(sketch, Role::King))
        {
            self.send(
                sketch,
                unit,
                Stand { role: Role::King, square: post },
                |drafter, sketch| open_line(drafter, sketch, post),
            )?;
        }
        Ok(())
    }

    /// The defender's sliders that would attack `square` on an empty board.
    fn sliders_behind(&self, sketch: &Sketch, square: Square) -> Bitboard {
        let board = &sketch.board;
        ((attacks::bishop_rays(square) & board.diagonal())
            | (attacks::rook_rays(square) & board.orthogonal()))
            & board.theirs()
    }
}

/// The units of either colour, but for the Kings, that attack `square`.
#[inline]
fn attackers(sketch: &Sketch, attacker: Color, square: Square) -> Bitboard {
    let (board, occupied) = (&sketch.board, sketch.board.occupied());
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
