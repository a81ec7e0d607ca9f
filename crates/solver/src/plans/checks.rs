//! Choosing the check that mates: by one unit, by two, or by a capture en passant.

use board_core::{Role, attacks};
use progressive::{Bitboard, Rank, Square};

use super::Drafter;
use super::distance::{Stand, moves_of, rays};
use super::errand::{Errand, Finish};
use super::sketch::Sketch;
use crate::series::Halt;

impl Drafter<'_> {
    /// Tries every check by `unit`, alone or as the slider that a second checker uncovers.
    pub(super) fn give_check(&mut self, sketch: &Sketch, unit: Square) -> Result<(), Halt> {
        let (scene, attacker) = (self.scene, self.scene.attacker);
        let too_near = attacks::king(self.king) & scene.kings[attacker] & sketch.idle();
        let Some(sketch) = sketch.with_gone(scene, too_near) else { return Ok(()) };
        for post in self.checking_posts(&sketch, unit) {
            self.check_by(&sketch, unit, post, |drafter, sketch, line| {
                drafter.single_check(sketch, line)?;
                drafter.double_checks(sketch, line)?;
                drafter.checks_en_passant(sketch, line)
            })?;
        }
        Ok(())
    }

    /// Where `unit` can come to attack the King from.
    fn checking_posts<'s>(
        &self,
        sketch: &Sketch,
        unit: Square,
    ) -> impl Iterator<Item = Stand> + use<'s>
    where
        Self: 's,
    {
        let (scene, king): (&'s _, _) = (self.scene, self.king);
        let (routes, spare, barred) =
            (scene.routes(unit), sketch.spare[scene.attacker], sketch.posts | sketch.empty);
        scene.roles(unit).iter().flat_map(move |&role| {
            let posts =
                (rays(role, !scene.attacker, king) & routes.ends(role, spare)).without(barred);
            posts.into_iter().map(move |square| Stand { role, square })
        })
    }

    /// Sends a checker, and goes on with the squares between it and the King.
    fn check_by(
        &mut self,
        sketch: &Sketch,
        unit: Square,
        post: Stand,
        mut then: impl FnMut(&mut Self, &Sketch, Bitboard) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let line = attacks::between(post.square, self.king);
        self.send(sketch, unit, post, |drafter, sketch| {
            let Some(sketch) = sketch.with_empty(drafter.scene, line) else { return Ok(()) };
            then(drafter, &sketch.with_checker(post.square), line)
        })
    }

    /// A check that has no line cannot be uncovered, so its unit moves last, unless it has castled.
    /// What uncovers a slider that does not move is left to [`traffic`](super::traffic).
    fn single_check(&mut self, sketch: &Sketch, line: Bitboard) -> Result<(), Halt> {
        let errand = self.errands[1];
        if line.any() || self.scene.castlers.contains(errand.unit) {
            return self.refute_defences(sketch);
        }
        self.charged(sketch, Errand { finish: Finish::Arrives, ..errand }, Self::refute_defences)
    }

    /// The second checker comes from the first one's `line`, by the last move.
    fn double_checks(&mut self, sketch: &Sketch, line: Bitboard) -> Result<(), Halt> {
        let (scene, attacker, king) = (self.scene, self.scene.attacker, self.king);
        let others = scene.units[attacker].without(sketch.sent | scene.kings[attacker]);
        for unit in others.only_if(line.any() && sketch.spare[attacker] > 0) {
            let screens: Bitboard =
                line.into_iter().filter(|&at| scene.can_screen(unit, at, king)).collect();
            if screens.is_empty() {
                continue;
            }
            let was_pawn = scene.start(unit).role == Role::Pawn;
            for stand @ Stand { role, square: post } in self.checking_posts(sketch, unit) {
                let comes_from = |&from: &Square| {
                    moves_of(role, attacker, from).contains(post)
                        || (was_pawn
                            && Bitboard::end_ranks().contains(post)
                            && moves_of(Role::Pawn, attacker, from).contains(post))
                };
                for from in screens.into_iter().filter(comes_from) {
                    self.check_by(sketch, unit, stand, |drafter, sketch, _| {
                        let errand =
                            Errand { finish: Finish::Uncovers(from), ..drafter.errands[2] };
                        drafter.charged(sketch, errand, Self::refute_defences)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// The last move takes a Pawn that has just stepped onto `line`. The captor may check too, or
    /// uncover a second slider, so its post counts as a checker's.
    fn checks_en_passant(&mut self, sketch: &Sketch, line: Bitboard) -> Result<(), Halt> {
        let (scene, attacker, defender) = (self.scene, self.scene.attacker, !self.scene.attacker);
        let pawns = |color| {
            scene.units[color].into_iter().filter(move |&unit| scene.start(unit).role == Role::Pawn)
        };
        let skipped = line.forward(attacker) & Rank::THIRD.for_side(defender);
        for post in skipped.only_if(scene.plies[defender] > 0).without(sketch.posts | sketch.empty)
        {
            let home = Bitboard::from(post).forward(attacker);
            let victim = pawns(defender).filter(|&pawn| home.contains(pawn)).collect();
            let Some(sketch) = sketch.with_gone(scene, victim).filter(|_| victim.any()) else {
                continue;
            };
            for unit in pawns(attacker).filter(|&pawn| !sketch.sent.contains(pawn)) {
                self.send(
                    &sketch,
                    unit,
                    Stand { role: Role::Pawn, square: post },
                    |drafter, sketch| drafter.refute_defences(&sketch.with_checker(post)),
                )?;
            }
        }
        Ok(())
    }

    /// Goes on with `errand` in the place of the last one, which is the same unit's.
    fn charged(
        &mut self,
        sketch: &Sketch,
        errand: Errand,
        then: impl FnOnce(&mut Self, &Sketch) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (legs, last) = (self.moves_of(&errand), self.errands.len() - 1);
        let Some(sketch) = sketch.with_more_legs(errand.unit, errand.color, legs - errand.legs)
        else {
            return Ok(());
        };
        let before = std::mem::replace(&mut self.errands[last], Errand { legs, ..errand });
        let result = then(self, &sketch);
        self.errands[last] = before;
        result
    }
}
