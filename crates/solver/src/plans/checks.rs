//! Choosing the check that mates: by one unit, by two, or by a capture en passant.

use board_core::{Role, attacks};

use super::PlanSearch;
use super::distance::{PieceSquare, moves_of, rays};
use super::goal::{Finish, Goal};
use super::picture::Picture;
use crate::board::{Bitboard, Rank, Square};
use crate::halt::Halt;

impl PlanSearch<'_> {
    /// Tries every check by `unit`, alone or as the slider that a second checker uncovers.
    pub(super) fn give_check(&mut self, picture: &Picture, unit: Square) -> Result<(), Halt> {
        for destination in self.checking_squares(picture, unit) {
            self.check_by(picture, unit, destination, |search, picture, line| {
                search.single_check(picture, line)?;
                search.double_checks(picture, line)?;
                search.checks_en_passant(picture, line)
            })?;
        }
        Ok(())
    }

    /// Where `unit` can come to attack the King from.
    fn checking_squares<'s>(
        &self,
        picture: &Picture,
        unit: Square,
    ) -> impl Iterator<Item = PieceSquare> + use<'s>
    where
        Self: 's,
    {
        let (start, king): (&'s _, _) = (self.start, self.king);
        let (routes, spare, barred) = (
            start.routes(unit),
            picture.spare[start.attacker],
            picture.destinations | picture.empty,
        );
        start.roles(unit).iter().flat_map(move |&role| {
            let destinations =
                (rays(role, !start.attacker, king) & routes.ends(role, spare)).without(barred);
            destinations.into_iter().map(move |square| PieceSquare { role, square })
        })
    }

    /// Sends a checker, and goes on with the squares between it and the King.
    fn check_by(
        &mut self,
        picture: &Picture,
        unit: Square,
        destination: PieceSquare,
        mut then: impl FnMut(&mut Self, &Picture, Bitboard) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let line = attacks::between(destination.square, self.king);
        self.send(picture, unit, destination, |search, picture| {
            let Some(picture) = picture.with_empty(search.start, line) else { return Ok(()) };
            then(search, &picture.with_checker(destination.square), line)
        })
    }

    /// A check that has no line cannot be uncovered, so its unit moves last, unless it has castled.
    /// What uncovers a slider that does not move is left to [`clearance`](super::clearance).
    fn single_check(&mut self, picture: &Picture, line: Bitboard) -> Result<(), Halt> {
        let goal = self.goals[1];
        if line.any() || self.start.castlers.contains(goal.unit) {
            return self.refute_defences(picture);
        }
        self.with_last_goal(
            picture,
            Goal { finish: Finish::Arrives, ..goal },
            Self::refute_defences,
        )
    }

    /// The second checker comes from the first one's `line`, by the last move.
    fn double_checks(&mut self, picture: &Picture, line: Bitboard) -> Result<(), Halt> {
        let (start, attacker, king) = (self.start, self.start.attacker, self.king);
        let others = start.units[attacker].without(picture.sent | start.kings[attacker]);
        for unit in others.only_if(line.any() && picture.spare[attacker] > 0) {
            let screens: Bitboard =
                line.into_iter().filter(|&at| start.can_screen(unit, at, king)).collect();
            if screens.is_empty() {
                continue;
            }
            let was_pawn = start.origin_of(unit).role == Role::Pawn;
            for stand @ PieceSquare { role, square: destination } in
                self.checking_squares(picture, unit)
            {
                let comes_from = |&from: &Square| {
                    moves_of(role, attacker, from).contains(destination)
                        || (was_pawn
                            && Bitboard::end_ranks().contains(destination)
                            && moves_of(Role::Pawn, attacker, from).contains(destination))
                };
                for from in screens.into_iter().filter(comes_from) {
                    self.check_by(picture, unit, stand, |search, picture, _| {
                        let goal = Goal { finish: Finish::Uncovers(from), ..search.goals[2] };
                        search.with_last_goal(picture, goal, Self::refute_defences)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// The last move takes a Pawn that has just stepped onto `line`. The captor may check too, or
    /// uncover a second slider, so its destination counts as a checker's.
    fn checks_en_passant(&mut self, picture: &Picture, line: Bitboard) -> Result<(), Halt> {
        let (start, attacker, defender) = (self.start, self.start.attacker, !self.start.attacker);
        let pawns = |color| {
            start.units[color]
                .into_iter()
                .filter(move |&unit| start.origin_of(unit).role == Role::Pawn)
        };
        let skipped = line.forward(attacker) & Rank::THIRD.for_side(defender);
        for destination in
            skipped.only_if(start.plies[defender] > 0).without(picture.destinations | picture.empty)
        {
            let home = Bitboard::from(destination).forward(attacker);
            let victim = pawns(defender).filter(|&pawn| home.contains(pawn)).collect();
            let Some(picture) = picture.with_gone(start, victim).filter(|_| victim.any()) else {
                continue;
            };
            for unit in pawns(attacker).filter(|&pawn| !picture.sent.contains(pawn)) {
                self.send(
                    &picture,
                    unit,
                    PieceSquare { role: Role::Pawn, square: destination },
                    |search, picture| search.refute_defences(&picture.with_checker(destination)),
                )?;
            }
        }
        Ok(())
    }

    /// Calls `then` with the last goal replaced by `goal`, which is for the same unit.
    fn with_last_goal(
        &mut self,
        picture: &Picture,
        goal: Goal,
        then: impl FnOnce(&mut Self, &Picture) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (legs, last) = (self.moves_of(&goal), self.goals.len() - 1);
        let Some(picture) = picture.with_more_legs(goal.unit, goal.color, legs - goal.legs) else {
            return Ok(());
        };
        let before = std::mem::replace(&mut self.goals[last], Goal { legs, ..goal });
        let result = then(self, &picture);
        self.goals[last] = before;
        result
    }
}
