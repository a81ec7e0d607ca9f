//! Finishing a plan whose last position is a mate: the errands that its routes need of other units.

use board_core::{ByColor, Color, Role, attacks};
use progressive::{Bitboard, Square};

use super::errand::{End, Errand, Finish};
use super::routes::Route;
use super::sketch::Sketch;
use super::{Drafter, Plan};
use crate::series::Halt;

/// The most victims that an errand names. A tour of more takes too long to measure.
const MOST_VICTIMS: usize = 3;

/// What is left to arrange.
#[derive(Clone, Copy)]
struct Traffic {
    spare: ByColor<u8>,
    /// The units that have to move, or be taken where they stand.
    evicted: Bitboard,
    /// The squares to which an enemy has to come, for a Pawn of each colour to capture it.
    prey: ByColor<Bitboard>,
    /// The squares to which one does.
    fed: ByColor<Bitboard>,
    /// How many of the errands have their routes.
    routed: usize,
}

impl Traffic {
    /// With all that a route of `color` asks.
    fn with(mut self, color: Color, route: &Route) -> Self {
        self.evicted |= route.cleared;
        self.prey[color] |= route.prey;
        self
    }
}

impl Drafter<'_> {
    /// A slider that checks alone, and has made no move so far, is uncovered or goes and comes back.
    pub(super) fn manage_traffic(&mut self, sketch: &Sketch) -> Result<(), Halt> {
        let (scene, checker) = (self.scene, self.errands[1]);
        let (spare, prey) = (sketch.spare, sketch.prey);
        let evicted = sketch.evicted | sketch.removed.without(sketch.posts);
        let traffic = Traffic { spare, evicted, prey, fed: ByColor::default(), routed: 0 };
        if checker.legs > 0 || sketch.checkers.several() || scene.castlers.contains(checker.unit) {
            return self.choose_routes(traffic);
        }
        self.revised(traffic, Errand { legs: 2, ..checker }, Self::choose_routes)?;
        for unit in scene.units[scene.attacker].without(checker.unit) {
            let errand = self.errand_of(unit);
            for square in attacks::between(checker.unit, self.king) {
                if scene.start(unit).role == Role::King || scene.can_screen(unit, square, self.king)
                {
                    self.revised(
                        traffic,
                        Errand { finish: Finish::Uncovers(square), ..errand },
                        Self::choose_routes,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// The sketch has only what a unit's routes have in common. This tries each of them.
    fn choose_routes(&mut self, mut traffic: Traffic) -> Result<(), Halt> {
        let Some(&errand @ Errand { end: End::Post(post), color, .. }) =
            self.errands.get(traffic.routed)
        else {
            return self.feed_pawns(traffic);
        };
        traffic.routed += 1;
        let (scene, most_legs) = (self.scene, errand.legs + traffic.spare[color]);
        let routes = || {
            scene
                .routes(errand.unit)
                .to(post.role, post.square)
                .take_while(|route| route.legs <= most_legs)
        };
        let moving = self.moving();
        let is_free = |route: &Route| {
            route.legs <= errand.legs
                && (route.cleared.without(traffic.evicted | moving)
                    | route.prey.without(traffic.prey[color]))
                .is_empty()
        };
        if routes().any(is_free) {
            return self.choose_routes(traffic);
        }
        routes().try_for_each(|route| {
            let errand = Errand { legs: errand.legs.max(route.legs), ..errand };
            self.revised(traffic.with(color, route), errand, Self::choose_routes)
        })
    }

    /// Tries every enemy as the prey of each capture that lacks one.
    fn feed_pawns(&mut self, mut traffic: Traffic) -> Result<(), Halt> {
        let hungry =
            |color| Some((color, traffic.prey[color].without(traffic.fed[color]).first()?));
        let Some((color, square)) = Color::ALL.into_iter().find_map(hungry) else {
            return self.evict(traffic);
        };
        let scene = self.scene;
        traffic.fed[color] |= square;
        for unit in scene.units[!color].without(scene.kings[!color]) {
            let errand = self.errand_of(unit);
            if (errand.end, errand.finish) != (End::Unknown, Finish::Unknown) {
                continue;
            }
            // A Pawn that is taken en passant has made one move, as if it had stopped on the square.
            for route in
                scene.roles(unit).iter().flat_map(|&role| scene.routes(unit).to(role, square))
            {
                let errand = Errand { legs: route.legs, end: End::Prey(square), ..errand };
                self.revised(traffic.with(!color, route), errand, Self::feed_pawns)?;
            }
        }
        Ok(())
    }

    /// Tries each way for the next evicted unit to go: by a move of its own, or as some enemy's victim.
    fn evict(&mut self, mut traffic: Traffic) -> Result<(), Halt> {
        let scene = self.scene;
        traffic.evicted = traffic.evicted.without(self.moving());
        let Some(unit) = traffic.evicted.first() else {
            return self.listener.take(Plan { castles: scene.castles, errands: &self.errands });
        };
        let (errand, enemy) = (self.errand_of(unit), !scene.color(unit));
        traffic.evicted = traffic.evicted.without(unit);
        if let End::Post(_) = errand.end {
            let can_return = scene.start(unit).role != Role::Pawn;
            return if can_return {
                self.revised(traffic, Errand { legs: 2, ..errand }, Self::evict)
            } else {
                Ok(())
            };
        }
        self.revised(traffic, Errand { legs: 1, ..errand }, Self::evict)?;
        for captor in scene.units[enemy].only_if(unit != scene.kings[!enemy]) {
            let errand = self.errand_of(captor);
            let (routes, most_legs) =
                (scene.routes(captor), self.moves_of(&errand) + traffic.spare[enemy]);
            let ways = scene.roles(captor).iter().flat_map(|&role| routes.to(role, unit));
            let captures = ways.filter(|route| !route.cleared.contains(unit));
            let Some(legs) =
                captures.map(|route| route.legs).min().filter(|&legs| legs <= most_legs)
            else {
                continue;
            };
            let is_named = errand.victims().len() < MOST_VICTIMS;
            let victims = errand.victims() | Bitboard::from(unit).only_if(is_named);
            self.revised(
                traffic,
                Errand { legs: errand.legs.max(legs), victims: victims.bits(), ..errand },
                Self::evict,
            )?;
        }
        Ok(())
    }

    fn moving(&self) -> Bitboard {
        self.errands.iter().filter(|errand| errand.legs > 0).map(|errand| errand.unit).collect()
    }

    fn errand_of(&self, unit: Square) -> Errand {
        let given = self.errands.iter().find(|errand| errand.unit == unit);
        given.copied().unwrap_or_else(|| Errand::of(self.scene, unit))
    }

    /// Goes on with `errand` in the place of any that its unit has, if the spare plies allow that.
    fn revised(
        &mut self,
        mut traffic: Traffic,
        errand: Errand,
        then: impl FnOnce(&mut Self, Traffic) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.listener.step()?;
        let place = self.errands.iter().position(|given| given.unit == errand.unit);
        let (legs, paid) =
            (self.moves_of(&errand), place.map_or(0, |place| self.errands[place].legs));
        let Some(spare) = (traffic.spare[errand.color] + paid).checked_sub(legs) else {
            return Ok(());
        };
        traffic.spare[errand.color] = spare;
        let errand = Errand { legs, ..errand };
        let Some(place) = place else {
            self.errands.push(errand);
            let result = then(self, traffic);
            self.errands.pop();
            return result;
        };
        let before = std::mem::replace(&mut self.errands[place], errand);
        let result = then(self, traffic);
        self.errands[place] = before;
        result
    }
}
