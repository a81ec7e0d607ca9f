//! The solver's bound: every way in which a mate could come about, listed without playing it.
//!
//! A **plan** gives some units a [goal], such as "ends on h5 as a Queen" or "takes the
//! Knight on the way". It leaves the order of the moves open, and the other plies *spare*. A plan
//! **fits** a mate if that mate carries out all its goals. The [`Planner`] starts from the empty plan,
//! which fits every mate, and refines it in four steps:
//!
//! | step | chooses |
//! |---|---|
//! | [`start`] | who castles |
//! | [`checks`] | the King's last square, and the units that check it there |
//! | [`defences`] | what denies each flight, and what stops each capture or block of the check |
//! | [`clearance`] | how each unit in the way leaves, and what each Pawn captures to change its file |
//!
//! A stalemate has no check, and [`stalemates`] takes the place of the second and third steps.
//!
//! The bound is sound, because
//!
//! 1. each step tries every choice that a real mate could make, so a plan that fits a mate has a
//!    refinement that fits it too;
//! 2. a plan is dropped only if it needs more plies than there are, and [`routes`] and [`distance`]
//!    never count more than a real mate takes.
//!
//! So every mate has a plan in the list that fits it, and a move after which no plan can still be carried
//! out begins no mate. Lines that begin with a capture en passant are the one exception.

mod checks;
mod clearance;
mod defences;
mod distance;
mod goal;
mod picture;
mod progress;
mod routes;
mod stalemates;
mod start;

use arrayvec::ArrayVec;
use board_core::{ByColor, Color, OrthodoxMoves, Role, Wing, attacks};

use self::distance::PieceSquare;
use self::goal::Goal;
use self::picture::Picture;
pub(crate) use self::progress::Progress;
use self::routes::Route;
use self::start::Start;
use crate::board::{Bitboard, Square};
use crate::halt::Halt;
use crate::stipulation::Aim;

/// At most one for each unit.
type Goals = ArrayVec<Goal, 32>;
/// The wing on which each colour castles, if it does.
type Castles = ByColor<Option<Wing>>;

/// One way in which a mate could come about.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    castles: Castles,
    /// The units that are captured at some time.
    doomed: Bitboard,
    goals: &'a [Goal],
}

/// A list of plans.
#[derive(Default)]
pub(crate) struct Plans {
    heads: Vec<Head>,
    goals: Vec<Goal>,
}

#[derive(Clone, Copy)]
struct Head {
    castles: Castles,
    doomed: Bitboard,
    start: u32,
    end: u32,
}

impl Plans {
    /// More than a plan usually takes, with its places in a search.
    pub(crate) const BYTES_EACH: usize = 256;

    pub(crate) fn len(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Plan<'_> {
        let Head { castles, doomed, start, end } = self.heads[index];
        Plan { castles, doomed, goals: &self.goals[start as usize..end as usize] }
    }

    pub(crate) fn push(&mut self, Plan { castles, doomed, goals }: Plan<'_>) {
        let start = self.goals.len() as u32;
        self.goals.extend_from_slice(goals);
        self.heads.push(Head { castles, doomed, start, end: self.goals.len() as u32 });
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.heads.truncate(len);
        self.goals.truncate(self.heads.last().map_or(0, |last| last.end as usize));
    }

    pub(crate) fn append(&mut self, other: &Self) {
        (0..other.len()).for_each(|index| self.push(other.get(index)));
    }
}

/// What a planner tells of its work. An error ends it.
pub(crate) trait PlanSink {
    /// A plan has been looked at, which takes some tens of nanoseconds.
    fn step(&mut self) -> Result<(), Halt>;

    fn take(&mut self, plan: Plan<'_>) -> Result<(), Halt>;
}

/// Lists the plans of one position, a part at a time.
pub(crate) struct Planner {
    starts: Vec<Start>,
    parts: Vec<Part>,
}

/// The plans in which the King ends on one square, and one unit checks it unless that is stalemate.
#[derive(Clone, Copy)]
struct Part {
    start: usize,
    king: Square,
    checker: Option<Square>,
}

impl Planner {
    /// For the lines in which `attacker` reaches the aim, and each colour plays so many plies.
    pub(crate) fn new(
        position: &impl OrthodoxMoves,
        (attacker, aim): (Color, Aim),
        plies: ByColor<u8>,
    ) -> Self {
        let starts = Start::all(position, (attacker, aim), plies);
        let mut parts = Vec::new();
        for (index, start) in starts.iter().enumerate() {
            let checkers = start.units[attacker].without(start.kings[attacker]);
            let checkers = match aim {
                Aim::Mate => checkers.into_iter().map(Some).collect(),
                Aim::Stalemate => vec![None],
            };
            for king in start.routes(start.kings[!attacker]).ends(Role::King, plies[!attacker]) {
                parts.extend(checkers.iter().map(|&checker| Part { start: index, king, checker }));
            }
        }
        // A short walk leaves the most plies for the rest, and so is the likeliest.
        parts.sort_by_key(|part| part.king.distance(starts[0].kings[!attacker]));
        Self { starts, parts }
    }

    /// The steps that finding the routes was worth.
    pub(crate) fn steps(&self) -> u32 {
        self.starts.iter().map(Start::steps).sum()
    }

    pub(crate) fn parts(&self) -> usize {
        self.parts.len()
    }

    #[cfg(test)]
    pub(crate) fn king(&self, part: usize) -> Square {
        self.parts[part].king
    }

    /// Gives `sink` the plans of one part.
    pub(crate) fn list(&self, part: usize, sink: &mut dyn PlanSink) -> Result<(), Halt> {
        let Part { start, king, checker } = self.parts[part];
        let start = &self.starts[start];
        let mut search = PlanSearch { start, king, goals: Goals::new(), sink };
        search.send(
            &Picture::new(start),
            start.kings[!start.attacker],
            PieceSquare { role: Role::King, square: king },
            |search, picture| {
                let too_near = attacks::king(king) & start.kings[start.attacker] & picture.idle();
                match (picture.with_gone(start, too_near), checker) {
                    (Some(picture), Some(checker)) => search.give_check(&picture, checker),
                    (Some(picture), None) => search.take_away_moves(&picture),
                    (None, _) => Ok(()),
                }
            },
        )
    }
}

/// A depth-first search through the plans of one part.
struct PlanSearch<'a> {
    start: &'a Start,
    /// Where the defender's King ends.
    king: Square,
    /// The goals of the picture being refined.
    goals: Goals,
    sink: &'a mut dyn PlanSink,
}

impl PlanSearch<'_> {
    /// Sends `unit` to end on `destination` as a `role`, by routes of each length in turn.
    ///
    /// Routes of one length are merged into one that needs only what they all need.
    #[inline]
    fn send(
        &mut self,
        picture: &Picture,
        unit: Square,
        PieceSquare { role, square: destination }: PieceSquare,
        mut then: impl FnMut(&mut Self, &Picture) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.sink.step()?;
        let (start, room) = (self.start, picture.room());
        let (spare, known) = (
            picture.spare[start.color(unit)],
            picture.evicted | picture.sent | picture.destinations | destination,
        );
        let routes =
            start.routes(unit).to(role, destination).take_while(|route| route.legs <= spare);
        let room = room
            + usize::from(picture.evicted.contains(unit))
            + usize::from(picture.evicted.contains(destination));
        let mut routes = routes
            .filter(|route| {
                route.cleared.without(known).len() + usize::from(route.legs > 0) <= room
                    && picture.allows(start, unit, route)
            })
            .peekable();
        let mut shorter: Option<Route> = None;
        while let Some(mut route) = routes.next().copied() {
            while let Some(other) = routes.next_if(|other| other.legs == route.legs) {
                route = route.joined(other);
            }
            if shorter.is_some_and(|shorter| shorter.dominates(&route)) {
                continue;
            }
            shorter = Some(route);
            self.goals.push(Goal::ending_on(start, unit, &route));
            then(self, &picture.with_route(start, unit, &route))?;
            self.goals.pop();
        }
        Ok(())
    }

    /// The fewest moves that a goal takes from the start.
    fn moves_of(&self, goal: &Goal) -> u8 {
        goal.moves_left(self.start.distances, self.start.origin_of(goal.unit), 0, goal.victims())
    }

    /// The squares on which a unit of this role cannot end, whatever it is sent there for.
    fn barred(&self, picture: &Picture, role: Role) -> Bitboard {
        let beside_king = attacks::king(self.king).only_if(role == Role::King);
        picture.destinations | picture.empty | beside_king
    }
}
