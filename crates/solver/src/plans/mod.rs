//! The solver's bound: every way in which a mate could come about, listed without playing it.
//!
//! A **plan** gives some units an [errand](errand), such as "ends on h5 as a Queen" or "takes the
//! Knight on the way". It leaves the order of the moves open, and the other plies *spare*. A plan is
//! **true** to a mate if that mate carries out all its errands. The [`Planner`] starts from a plan
//! that is true to every mate, and mends one flaw after another:
//!
//! | step | chooses |
//! |---|---|
//! | [`scene`] | who castles |
//! | [`checks`] | the King's last square, and the units that check it there |
//! | [`defences`] | what denies each flight, and what stops each capture or block of the check |
//! | [`traffic`] | how each unit in the way leaves, and what each Pawn captures to change its file |
//!
//! The bound is sound, because
//!
//! 1. each step tries every way in which a real mate could mend the flaw, so a true plan has a true
//!    successor;
//! 2. a plan is dropped only if it needs more plies than there are, and [`routes`] and [`distance`]
//!    never count more than a real mate takes.
//!
//! So every mate has a true plan in the list, and a move after which no plan can still be carried
//! out begins no mate. Lines that begin with a capture en passant are the one exception.

mod checks;
mod defences;
mod distance;
mod errand;
mod progress;
mod routes;
mod scene;
mod sketch;
mod traffic;

use arrayvec::ArrayVec;
use board_core::{ByColor, Color, Role, Wing, attacks};
use progressive::{Bitboard, Square};

use self::distance::Stand;
use self::errand::Errand;
pub(super) use self::progress::Progress;
use self::routes::Route;
use self::scene::Scene;
use self::sketch::Sketch;
use super::Halt;
use super::game::Solvable;

/// At most one for each unit.
type Errands = ArrayVec<Errand, 32>;
/// The wing on which each colour castles, if it does.
type Castles = ByColor<Option<Wing>>;

/// One way in which a mate could come about.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    castles: Castles,
    errands: &'a [Errand],
}

/// A list of plans.
#[derive(Default)]
pub(super) struct Plans {
    heads: Vec<Head>,
    errands: Vec<Errand>,
}

#[derive(Clone, Copy)]
struct Head {
    castles: Castles,
    start: u32,
    end: u32,
}

impl Plans {
    /// More than a plan usually takes, with its places in a search.
    pub(super) const BYTES_EACH: usize = 256;

    pub(super) fn len(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Plan<'_> {
        let Head { castles, start, end } = self.heads[index];
        Plan { castles, errands: &self.errands[start as usize..end as usize] }
    }

    pub(super) fn push(&mut self, Plan { castles, errands }: Plan<'_>) {
        let start = self.errands.len() as u32;
        self.errands.extend_from_slice(errands);
        self.heads.push(Head { castles, start, end: self.errands.len() as u32 });
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.heads.truncate(len);
        self.errands.truncate(self.heads.last().map_or(0, |last| last.end as usize));
    }

    pub(super) fn append(&mut self, other: &Self) {
        (0..other.len()).for_each(|index| self.push(other.get(index)));
    }
}

/// What a planner tells of its work. An error ends it.
pub(super) trait Listener {
    /// A plan has been looked at, which takes some tens of nanoseconds.
    fn step(&mut self) -> Result<(), Halt>;

    fn take(&mut self, plan: Plan<'_>) -> Result<(), Halt>;
}

/// Lists the plans of one position, a part at a time.
pub(super) struct Planner {
    scenes: Vec<Scene>,
    parts: Vec<Part>,
}

/// The plans in which the King is mated on one square, and one unit checks it.
#[derive(Clone, Copy)]
struct Part {
    scene: usize,
    king: Square,
    checker: Square,
}

impl Planner {
    /// For the mates by `attacker` in which each colour plays so many plies.
    pub(super) fn new(position: &impl Solvable, attacker: Color, plies: ByColor<u8>) -> Self {
        let scenes = Scene::all(position, attacker, plies);
        let mut parts = Vec::new();
        for (index, scene) in scenes.iter().enumerate() {
            let checkers = scene.units[attacker].without(scene.kings[attacker]);
            for king in scene.routes(scene.kings[!attacker]).ends(Role::King, plies[!attacker]) {
                parts.extend(checkers.into_iter().map(|checker| Part {
                    scene: index,
                    king,
                    checker,
                }));
            }
        }
        // A short walk leaves the most plies for the rest, and so is the likeliest.
        parts.sort_by_key(|part| part.king.distance(scenes[0].kings[!attacker]));
        Self { scenes, parts }
    }

    /// The steps that finding the routes was worth.
    pub(super) fn steps(&self) -> u32 {
        self.scenes.iter().map(Scene::steps).sum()
    }

    pub(super) fn parts(&self) -> usize {
        self.parts.len()
    }

    #[cfg(test)]
    pub(super) fn king(&self, part: usize) -> Square {
        self.parts[part].king
    }

    /// Gives `listener` the plans of one part.
    pub(super) fn list(&self, part: usize, listener: &mut dyn Listener) -> Result<(), Halt> {
        let Part { scene, king, checker } = self.parts[part];
        let scene = &self.scenes[scene];
        let mut drafter = Drafter { scene, king, errands: Errands::new(), listener };
        drafter.send(
            &Sketch::new(scene),
            scene.kings[!scene.attacker],
            Stand { role: Role::King, square: king },
            |drafter, sketch| drafter.give_check(sketch, checker),
        )
    }
}

/// A depth-first search through the plans of one part.
struct Drafter<'a> {
    scene: &'a Scene,
    /// Where the defender's King is mated.
    king: Square,
    /// Those of the sketch in hand.
    errands: Errands,
    listener: &'a mut dyn Listener,
}

impl Drafter<'_> {
    /// Tries each way for `unit` to end on `post` as a `role`.
    ///
    /// The routes of one length that the sketch allows are taken as one, which covers them all.
    #[inline]
    fn send(
        &mut self,
        sketch: &Sketch,
        unit: Square,
        Stand { role, square: post }: Stand,
        mut then: impl FnMut(&mut Self, &Sketch) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.listener.step()?;
        let (scene, room) = (self.scene, sketch.room());
        let (spare, known) =
            (sketch.spare[scene.color(unit)], sketch.evicted | sketch.sent | sketch.posts | post);
        let routes = scene.routes(unit).to(role, post).take_while(|route| route.legs <= spare);
        let room = room
            + usize::from(sketch.evicted.contains(unit))
            + usize::from(sketch.evicted.contains(post));
        let mut routes = routes
            .filter(|route| {
                route.cleared.without(known).len() + usize::from(route.legs > 0) <= room
                    && sketch.allows(scene, unit, route)
            })
            .peekable();
        let mut shorter: Option<Route> = None;
        while let Some(mut route) = routes.next().copied() {
            while let Some(other) = routes.next_if(|other| other.legs == route.legs) {
                route = route.joined(other);
            }
            if shorter.is_some_and(|shorter| shorter.asks_no_more_than(&route)) {
                continue;
            }
            shorter = Some(route);
            self.errands.push(Errand::ending_on(scene, unit, &route));
            then(self, &sketch.with_route(scene, unit, &route))?;
            self.errands.pop();
        }
        Ok(())
    }

    /// The fewest moves that an errand takes from the start.
    fn moves_of(&self, errand: &Errand) -> u8 {
        errand.moves_left(self.scene.distances, self.scene.start(errand.unit), 0, errand.victims())
    }

    /// The squares on which a unit of this role cannot end, whatever it is sent there for.
    fn barred(&self, sketch: &Sketch, role: Role) -> Bitboard {
        let beside_king = attacks::king(self.king).only_if(role == Role::King);
        sketch.posts | sketch.empty | beside_king
    }
}
