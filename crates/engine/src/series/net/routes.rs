//! The routes by which an attacker comes to attack a square.
//!
//! A leg is a move on an empty board. What it would have to pass through is not avoided but noted
//! as cleared, so every real route is among those tried.

use std::ops::ControlFlow::{self, Continue};

use board_core::cpu::Cpu;
use board_core::{Color, Role, attacks};
use progressive::{Bitboard, Square};

use super::MAX_PLIES;
use super::sketch::Sketch;
use super::weaver::Weaver;

/// A square that a unit of one role is sent to attack.
struct Errand {
    square: Square,
    role: Role,
    /// Where it could attack the square from.
    posts: Bitboard,
    /// The posts that are worth the last of the spare attacks.
    last_posts: Bitboard,
}

impl<C: Cpu> Weaver<'_, C> {
    /// Tries every route of every attacker that has none yet.
    #[inline(always)]
    pub(super) fn send_attacker(&mut self, sketch: &Sketch, square: Square) -> ControlFlow<()> {
        let army = &self.forces.attacker;
        let queens = army.diagonal & army.orthogonal;
        self.send(sketch, square, Role::Queen, queens)?;
        self.send(sketch, square, Role::Rook, army.orthogonal.without(queens))?;
        self.send(sketch, square, Role::Bishop, army.diagonal.without(queens))?;
        self.send(sketch, square, Role::Knight, army.knights)?;
        self.send(sketch, square, Role::Pawn, self.pawns_in_range(sketch, square))?;
        // A King gives no check. Castling takes it two squares on a ply that the Rook pays for.
        let range = sketch.attacks + if self.forces.castled.any() { 3 } else { 1 };
        if square != self.grave.square && army.king.distance(square) as u32 <= range {
            self.send(sketch, square, Role::King, army.king.into())?;
        }
        Continue(())
    }

    #[inline(always)]
    fn send(
        &mut self,
        sketch: &Sketch,
        square: Square,
        role: Role,
        units: Bitboard,
    ) -> ControlFlow<()> {
        let (forces, units) = (self.forces, units.without(sketch.settled));
        if units.is_empty() {
            return Continue(());
        }
        let errand = self.errand(sketch, square, role);
        // A Pawn has other posts if it promotes.
        if sketch.attacks == 1 && errand.last_posts.is_empty() && role != Role::Pawn {
            return Continue(());
        }
        for origin in units {
            let abandoned = self.attacks(role, origin, forces.obstacles);
            let left = Bitboard::from(origin).without(sketch.posts);
            let sketch = Sketch {
                settled: sketch.settled | origin,
                vacated: sketch.vacated | origin,
                guarded: sketch.guarded.without(abandoned.without(forces.guarded_twice)),
                diagonal: sketch.diagonal.without(left),
                orthogonal: sketch.orthogonal.without(left),
                ..*sketch
            };
            self.march(&sketch, origin, &errand, role, forces.is_attackers_move)?;
            for castled in forces.castled.only_if(role == Role::King) {
                self.arrive(&sketch, castled, &errand, role)?;
            }
        }
        Continue(())
    }

    /// Once the attacks are used up, each flight is in line with the last post or with another
    /// slider, or else is blocked: by one help if it is within reach, and by two if not.
    #[inline(always)]
    fn errand(&self, sketch: &Sketch, square: Square, role: Role) -> Errand {
        let (grave, defender) = (&self.grave, self.forces.defender.color);
        // Kings are never beside each other, and no post is on the grave.
        let barred = grave.ring.only_if(role == Role::King) | grave.square;
        let posts = rays(role, defender, square).without(barred);

        // `costing[n]` is the posts that leave blocks for n helps at most.
        let mut costing = [posts; MAX_PLIES as usize / 2 + 1];
        for flight in sketch.flights(grave).without(sketch.x_rayed) {
            let (in_line, is_near) = (rays(role, defender, flight), grave.reach.contains(flight));
            let (mut one_less, mut two_less) = (Bitboard::EMPTY, Bitboard::EMPTY);
            for posts in &mut costing {
                let blocking = one_less.only_if(is_near) | two_less;
                (one_less, two_less) = (*posts, one_less);
                *posts = (*posts & in_line) | blocking;
            }
        }
        Errand { square, role, posts, last_posts: costing[sketch.helps as usize] }
    }

    /// Tries every next leg of the unit on `from`. `role` is the errand's, and here a constant.
    #[inline(always)]
    fn march(
        &mut self,
        sketch: &Sketch,
        from: Square,
        errand: &Errand,
        role: Role,
        is_first_move: bool,
    ) -> ControlFlow<()> {
        let color = self.forces.attacker.color;
        let (mut targets, mut promotions) = (rays(role, color, from), Bitboard::EMPTY);
        let mut pushes = Bitboard::EMPTY;
        if role == Role::Pawn {
            pushes = self.forces.attacker.pushes(from.into());
            targets = (targets & self.prey(sketch)) | pushes;
            promotions = Bitboard::end_ranks();
        }
        if sketch.attacks == 1 {
            targets &= errand.last_posts | promotions;
        }
        for to in targets {
            let goes_on = role == Role::Pawn || (rays(role, color, to) & errand.last_posts).any();
            if sketch.attacks == 2 && !goes_on && !errand.posts.contains(to) {
                continue;
            }
            self.count_leg()?;
            let next = Sketch {
                attacks: sketch.attacks - 1,
                // A Pawn's step needs an empty square. Other legs may capture, and make one.
                vacated: sketch.vacated | Bitboard::from(to).without(pushes),
                cleared: sketch.cleared | attacks::between(from, to) | (pushes & to),
                first_legs: sketch.first_legs | Bitboard::from(to).only_if(is_first_move),
                ..*sketch
            };
            if !next.is_affordable(&self.grave) {
                continue;
            }
            if promotions.contains(to) {
                self.promote(&next, to, errand.square)?;
            } else {
                self.arrive(&next, to, errand, role)?;
            }
        }
        Continue(())
    }

    /// The unit has come to `at`. It stays there, or goes on.
    #[inline(always)]
    fn arrive(
        &mut self,
        sketch: &Sketch,
        at: Square,
        errand: &Errand,
        role: Role,
    ) -> ControlFlow<()> {
        if errand.posts.contains(at) {
            self.post(sketch, at, errand.square, role)?;
        }
        if sketch.attacks == 0 {
            return Continue(());
        }
        self.cpu.outline(
            #[inline(always)]
            || self.march(sketch, at, errand, errand.role, false),
        )
    }

    /// A Queen does all that a Rook or a Bishop could.
    #[inline(always)]
    fn promote(&mut self, sketch: &Sketch, at: Square, square: Square) -> ControlFlow<()> {
        self.cpu.outline(
            #[inline(always)]
            || {
                for role in [Role::Queen, Role::Knight] {
                    self.arrive(sketch, at, &self.errand(sketch, square, role), role)?;
                }
                Continue(())
            },
        )
    }

    /// Ends a route on `post`, from where the unit attacks `square`.
    #[inline(always)]
    fn post(
        &mut self,
        sketch: &Sketch,
        post: Square,
        square: Square,
        role: Role,
    ) -> ControlFlow<()> {
        let cleared = sketch.cleared | attacks::between(post, square);
        let obstacles = self.grave.obstacles().without(cleared | sketch.vacated);
        let diagonal = Bitboard::from(post).only_if(matches!(role, Role::Bishop | Role::Queen));
        let orthogonal = Bitboard::from(post).only_if(matches!(role, Role::Rook | Role::Queen));
        self.extend(&Sketch {
            cleared,
            checker: if square == self.grave.square { post } else { sketch.checker },
            posts: sketch.posts | post,
            denied: sketch.denied | self.attacks(role, post, obstacles),
            diagonal: sketch.diagonal | diagonal,
            orthogonal: sketch.orthogonal | orthogonal,
            x_rayed: sketch.x_rayed | rays(role, self.forces.attacker.color, post),
            ..*sketch
        })
    }

    /// Where a Pawn may find something to capture: a defender now, or one that spare helps bring.
    /// A square that a double step skips is within reach, which covers en passant.
    #[inline(always)]
    fn prey(&self, sketch: &Sketch) -> Bitboard {
        match sketch.helps {
            0 if !self.grave.is_castled => self.grave.defenders,
            0 | 1 => self.grave.defenders | self.grave.reach,
            _ => Bitboard::FULL,
        }
    }

    /// The Pawns that can promote or attack `square` with the spare attacks.
    #[inline(always)]
    fn pawns_in_range(&self, sketch: &Sketch, square: Square) -> Bitboard {
        let (army, prey) = (&self.forces.attacker, self.prey(sketch));
        let mut ends = attacks::pawn(!army.color, square) | Bitboard::end_ranks();
        let mut origins = Bitboard::EMPTY;
        for _ in 0..sketch.attacks {
            ends = army.pushers(ends) | attacks::pawns(!army.color, ends & prey);
            origins |= ends;
        }
        origins & army.pawns
    }

    #[inline(always)]
    fn attacks(&self, role: Role, from: Square, obstacles: Bitboard) -> Bitboard {
        match role {
            Role::Bishop => self.cpu.bishop(from, obstacles),
            Role::Rook => self.cpu.rook(from, obstacles),
            Role::Queen => self.cpu.bishop(from, obstacles) | self.cpu.rook(from, obstacles),
            _ => rays(role, self.forces.attacker.color, from),
        }
    }
}

/// What a unit attacks on an empty board.
#[inline(always)]
fn rays(role: Role, color: Color, from: Square) -> Bitboard {
    match role {
        Role::Pawn => attacks::pawn(color, from),
        Role::Knight => attacks::knight(from),
        Role::Bishop => attacks::bishop_rays(from),
        Role::Rook => attacks::rook_rays(from),
        Role::Queen => attacks::bishop_rays(from) | attacks::rook_rays(from),
        Role::King => attacks::king(from),
    }
}
