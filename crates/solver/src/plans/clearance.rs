//! Finishing a plan whose last position is a mate: the goals that its routes need of other units.

use board_core::{ByColor, Color, Role, attacks};

use super::goal::{End, Finish, Goal};
use super::picture::Picture;
use super::routes::Route;
use super::{Plan, PlanSearch};
use crate::board::{Bitboard, Square};
use crate::halt::Halt;

/// The most victims that a goal names. A tour of more takes too long to measure.
const MOST_VICTIMS: usize = 3;

/// What is left to arrange.
#[derive(Clone, Copy)]
struct Clearance {
    spare: ByColor<u8>,
    /// The units that have to move, or be taken where they stand.
    evicted: Bitboard,
    /// The squares to which an enemy has to come, for a Pawn of each colour to capture it.
    pawn_captures: ByColor<Bitboard>,
    /// Those of them that have been given a victim.
    supplied: ByColor<Bitboard>,
    doomed: Bitboard,
    /// How many of the goals have their routes.
    routed: usize,
}

impl Clearance {
    /// With all that a route of `color` asks.
    fn with(mut self, color: Color, route: &Route) -> Self {
        self.evicted |= route.cleared;
        self.pawn_captures[color] |= route.pawn_captures;
        self
    }
}

impl PlanSearch<'_> {
    /// Completes a plan whose picture reaches the aim. If the only checker is a slider that has not moved,
    /// either it leaves and returns, or the last move uncovers it.
    pub(super) fn clear_routes(&mut self, picture: &Picture) -> Result<(), Halt> {
        let Picture { spare, pawn_captures, doomed, .. } = *picture;
        let evicted = picture.evicted | picture.removed.without(picture.destinations);
        let clearance = Clearance {
            spare,
            evicted,
            pawn_captures,
            supplied: ByColor::default(),
            doomed,
            routed: 0,
        };
        if picture.checkers.is_empty() {
            return self.choose_routes(clearance);
        }
        let (start, checker) = (self.start, self.goals[1]);
        if checker.legs > 0 || picture.checkers.several() || start.castlers.contains(checker.unit) {
            return self.choose_routes(clearance);
        }
        self.with_goal(clearance, Goal { legs: 2, ..checker }, Self::choose_routes)?;
        for unit in start.units[start.attacker].without(checker.unit) {
            let goal = self.goal_of(unit);
            for square in attacks::between(checker.unit, self.king) {
                if start.origin_of(unit).role == Role::King
                    || start.can_screen(unit, square, self.king)
                {
                    self.with_goal(
                        clearance,
                        Goal { finish: Finish::Uncovers(square), ..goal },
                        Self::choose_routes,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// The picture has only what a unit's routes have in common. This tries each of them.
    fn choose_routes(&mut self, mut clearance: Clearance) -> Result<(), Halt> {
        let Some(&goal @ Goal { end: End::At(destination), color, .. }) =
            self.goals.get(clearance.routed)
        else {
            return self.supply_captures(clearance);
        };
        clearance.routed += 1;
        let (start, most_legs) = (self.start, goal.legs + clearance.spare[color]);
        let routes = || {
            start
                .routes(goal.unit)
                .to(destination.role, destination.square)
                .take_while(|route| route.legs <= most_legs)
        };
        let moving = self.moving();
        let is_free = |route: &Route| {
            route.legs <= goal.legs
                && (route.cleared.without(clearance.evicted | moving)
                    | route.pawn_captures.without(clearance.pawn_captures[color]))
                .is_empty()
        };
        if routes().any(is_free) {
            return self.choose_routes(clearance);
        }
        routes().try_for_each(|route| {
            let goal = Goal { legs: goal.legs.max(route.legs), ..goal };
            self.with_goal(clearance.with(color, route), goal, Self::choose_routes)
        })
    }

    /// Tries every enemy as the victim of each Pawn's capture that lacks one.
    fn supply_captures(&mut self, mut clearance: Clearance) -> Result<(), Halt> {
        let unsupplied = |color| {
            Some((
                color,
                clearance.pawn_captures[color].without(clearance.supplied[color]).first()?,
            ))
        };
        let Some((color, square)) = Color::ALL.into_iter().find_map(unsupplied) else {
            return self.evict(clearance);
        };
        let start = self.start;
        clearance.supplied[color] |= square;
        for unit in start.units[!color].without(start.kings[!color]) {
            let goal = self.goal_of(unit);
            if (goal.end, goal.finish) != (End::Unknown, Finish::Unknown) {
                continue;
            }
            // A Pawn that is taken en passant has made one move, as if it had stopped on the square.
            for route in
                start.roles(unit).iter().flat_map(|&role| start.routes(unit).to(role, square))
            {
                let goal = Goal { legs: route.legs, end: End::TakenOn(square), ..goal };
                self.with_goal(clearance.with(!color, route), goal, Self::supply_captures)?;
            }
        }
        Ok(())
    }

    /// Tries each way for the next evicted unit to go: by a move of its own, or as some enemy's victim.
    fn evict(&mut self, mut clearance: Clearance) -> Result<(), Halt> {
        let start = self.start;
        clearance.evicted = clearance.evicted.without(self.moving());
        let Some(unit) = clearance.evicted.first() else {
            return self.sink.take(Plan {
                castles: start.castles,
                doomed: clearance.doomed,
                goals: &self.goals,
            });
        };
        let (goal, enemy) = (self.goal_of(unit), !start.color(unit));
        clearance.evicted = clearance.evicted.without(unit);
        if let End::At(_) = goal.end {
            let can_return = start.origin_of(unit).role != Role::Pawn;
            return if can_return {
                self.with_goal(clearance, Goal { legs: 2, ..goal }, Self::evict)
            } else {
                Ok(())
            };
        }
        self.with_goal(clearance, Goal { legs: 1, ..goal }, Self::evict)?;
        for captor in start.units[enemy].only_if(unit != start.kings[!enemy]) {
            let goal = self.goal_of(captor);
            let (routes, most_legs) =
                (start.routes(captor), self.moves_of(&goal) + clearance.spare[enemy]);
            let ways = start.roles(captor).iter().flat_map(|&role| routes.to(role, unit));
            let captures = ways.filter(|route| !route.cleared.contains(unit));
            let Some(legs) =
                captures.map(|route| route.legs).min().filter(|&legs| legs <= most_legs)
            else {
                continue;
            };
            let is_named = goal.victims().len() < MOST_VICTIMS;
            let victims = goal.victims() | Bitboard::from(unit).only_if(is_named);
            self.with_goal(
                clearance,
                Goal { legs: goal.legs.max(legs), victims: victims.bits(), ..goal },
                Self::evict,
            )?;
        }
        Ok(())
    }

    fn moving(&self) -> Bitboard {
        self.goals.iter().filter(|goal| goal.legs > 0).map(|goal| goal.unit).collect()
    }

    fn goal_of(&self, unit: Square) -> Goal {
        let given = self.goals.iter().find(|goal| goal.unit == unit);
        given.copied().unwrap_or_else(|| Goal::of(self.start, unit))
    }

    /// Calls `then` with `goal` as its unit's goal, if the spare plies allow that.
    fn with_goal(
        &mut self,
        mut clearance: Clearance,
        goal: Goal,
        then: impl FnOnce(&mut Self, Clearance) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.sink.step()?;
        let place = self.goals.iter().position(|given| given.unit == goal.unit);
        let (legs, paid) = (self.moves_of(&goal), place.map_or(0, |place| self.goals[place].legs));
        let Some(spare) = (clearance.spare[goal.color] + paid).checked_sub(legs) else {
            return Ok(());
        };
        clearance.spare[goal.color] = spare;
        let goal = Goal { legs, ..goal };
        let Some(place) = place else {
            self.goals.push(goal);
            let result = then(self, clearance);
            self.goals.pop();
            return result;
        };
        let before = std::mem::replace(&mut self.goals[place], goal);
        let result = then(self, clearance);
        self.goals[place] = before;
        result
    }
}
