//! Where a kind goes from each square, compiled from its ways to move.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, BitOrAssign};

use board_core::cpu::{Cpu, Portable};
use board_core::{Bitboard, Color, Geometry, Square, Step, attacks};

use crate::definition::betza::{Manner, Start, UNLIMITED, Way};

/// The squares that a unit could go to: if no enemy were there, and if one were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reach<G: Geometry> {
    pub quiet: Bitboard<G>,
    pub capture: Bitboard<G>,
}

impl<G: Geometry> Reach<G> {
    #[inline(always)]
    pub(crate) fn either(self) -> Bitboard<G> {
        self.quiet | self.capture
    }

    #[inline(always)]
    pub(crate) fn within(self, squares: Bitboard<G>) -> Self {
        Self { quiet: self.quiet & squares, capture: self.capture & squares }
    }

    pub(super) fn by(way: Way, targets: Bitboard<G>) -> Self {
        Self { quiet: targets.only_if(way.is_quiet), capture: targets.only_if(way.captures) }
    }
}

impl<G: Geometry> BitOr for Reach<G> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { quiet: self.quiet | other.quiet, capture: self.capture | other.capture }
    }
}

impl<G: Geometry> BitOrAssign for Reach<G> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<G: Geometry> BitAnd for Reach<G> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { quiet: self.quiet & other.quiet, capture: self.capture & other.capture }
    }
}

/// Where a kind of one colour may stand and start.
#[derive(Clone, Copy)]
pub(super) struct Bounds<G: Geometry> {
    pub color: Color,
    pub board: Bitboard<G>,
    /// Where its moves may end, and where a lame leap may pass.
    pub region: Bitboard<G>,
    pub passage: Bitboard<G>,
    pub double_step_region: Bitboard<G>,
    pub triple_step_region: Bitboard<G>,
}

impl<G: Geometry> Bounds<G> {
    /// Black's moves are White's turned half round, so left and right are the mover's own.
    pub(super) fn step(self, (files, ranks): (i8, i8)) -> Step {
        self.color.pick(Step::new(files, ranks), Step::new(-files, -ranks))
    }

    pub(super) fn origins(self, way: Way) -> Bitboard<G> {
        self.board
            & match way.start {
                Start::Anywhere => Bitboard::FULL,
                Start::DoubleStepRegion => self.double_step_region,
                Start::TripleStepRegion => self.triple_step_region,
            }
    }

    /// Each square that a way leads to, with the squares before it that matter.
    pub(super) fn targets(
        self,
        way: Way,
        from: Square<G>,
    ) -> impl Iterator<Item = (Square<G>, Bitboard<G>)> {
        let (range, mut path) = match way.manner {
            Manner::Leap => (1, Bitboard::EMPTY),
            Manner::Lame => (1, way.lame_path().map(|it| from.step(self.step(it))).collect()),
            Manner::Ride(range) | Manner::Hop(range) => (range, Bitboard::EMPTY),
            Manner::Grasshop => (UNLIMITED, Bitboard::EMPTY),
        };
        let hops = matches!(way.manner, Manner::Hop(_) | Manner::Grasshop);
        let next = move |at: &Square<G>| {
            at.step(self.step(way.step)).filter(|&it| self.board.contains(it))
        };
        let line = core::iter::successors(next(&from), next).take(range.into()).map(move |to| {
            let before = path;
            path |= to;
            (to, before)
        });
        line.filter(move |&(to, path)| {
            self.region.contains(to)
                && path.without(self.passage).is_empty()
                && (path.any() || !hops)
        })
    }
}

/// The moves that the lines of a Rook and a Bishop, and a table, give between them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Direct<G: Geometry> {
    pub leaps: Reach<G>,
    pub slides: Reach<G>,
}

/// The moves that no pin describes.
#[derive(Clone, Debug, Default)]
struct Indirect<G: Geometry> {
    hops: Reach<G>,
    grasshops: Reach<G>,
    /// Lame leaps, and a rider's steps off the lines: the squares that must be empty, and the target.
    routes: Vec<(Bitboard<G>, Reach<G>)>,
}

/// Which of a Rook's lines and a Bishop's are used.
#[derive(Clone, Copy, Debug, Default)]
struct Lines {
    orthogonal: bool,
    diagonal: bool,
}

impl Lines {
    fn add(&mut self, way: Way) {
        let is_diagonal = way.step.0 != 0 && way.step.1 != 0;
        self.diagonal |= is_diagonal;
        self.orthogonal |= !is_diagonal;
    }

    #[inline(always)]
    fn reach<G: Geometry>(
        self,
        cpu: impl Cpu,
        from: Square<G>,
        occupied: Bitboard<G>,
    ) -> Bitboard<G> {
        let mut reached = Bitboard::EMPTY;
        if self.orthogonal {
            reached |= cpu.rook(from, occupied);
        }
        if self.diagonal {
            reached |= cpu.bishop(from, occupied);
        }
        reached
    }
}

/// The moves of one kind and colour.
#[derive(Clone, Debug)]
pub(crate) struct Movement<G: Geometry> {
    /// Long enough for any square to index it with no check.
    direct: Box<[Direct<G>; 128]>,
    /// By square, or empty if there are no such moves.
    indirect: Vec<Indirect<G>>,
    slides: Lines,
    hops: Option<Lines>,
    has_grasshops: bool,
}

impl<G: Geometry> Movement<G> {
    pub(super) fn new(ways: impl Iterator<Item = Way>, bounds: Bounds<G>) -> Self {
        let mut movement = Self {
            direct: Box::new([Direct::default(); 128]),
            indirect: Vec::new(),
            slides: Lines::default(),
            hops: None,
            has_grasshops: false,
        };
        for way in ways {
            for from in bounds.origins(way) {
                bounds.targets(way, from).for_each(|(to, path)| movement.add(way, from, to, path));
            }
        }
        movement
    }

    fn add(&mut self, way: Way, from: Square<G>, to: Square<G>, path: Bitboard<G>) {
        let (reach, direct) = (Reach::by(way, to.into()), &mut self.direct[from.index()]);
        if path.is_empty() {
            direct.leaps |= reach;
            return;
        } else if matches!(way.manner, Manner::Ride(_)) && way.is_along_a_line() {
            direct.slides |= reach;
            self.slides.add(way);
            return;
        }
        self.indirect.resize_with(G::SQUARES, Indirect::default);
        let indirect = &mut self.indirect[from.index()];
        match way.manner {
            Manner::Hop(_) => indirect.hops |= reach,
            Manner::Grasshop => indirect.grasshops |= reach,
            _ => {
                match indirect.routes.iter_mut().find(|route| route.0 == path) {
                    Some(route) => route.1 |= reach,
                    None => indirect.routes.push((path, reach)),
                }
                return;
            }
        }
        self.hops.get_or_insert_default().add(way);
        self.has_grasshops |= way.manner == Manner::Grasshop;
    }

    /// Where it goes from `from`. It does not hop over the `shunned` units.
    #[inline(always)]
    pub(crate) fn reach(
        &self,
        cpu: impl Cpu,
        from: Square<G>,
        occupied: Bitboard<G>,
        shunned: Bitboard<G>,
    ) -> Reach<G> {
        let reach = self.direct_reach(cpu, from, occupied);
        match self.indirect.get(from.index()) {
            None => reach,
            Some(indirect) => {
                reach
                    | cpu.outline(
                        #[inline(always)]
                        move || self.indirect_reach(cpu, indirect, from, occupied, shunned),
                    )
            }
        }
    }

    /// Its quiet moves, out of line.
    #[inline(never)]
    pub(super) fn quiet_reach(&self, from: Square<G>, occupied: Bitboard<G>) -> Bitboard<G> {
        let indirect = self.indirect.get(from.index());
        let indirect =
            indirect.map(|it| self.indirect_reach(Portable, it, from, occupied, Bitboard::EMPTY));
        (self.direct_reach(Portable, from, occupied) | indirect.unwrap_or_default()).quiet
    }

    /// Where it goes by leaps and slides alone.
    #[inline(always)]
    pub(crate) fn direct_reach(
        &self,
        cpu: impl Cpu,
        from: Square<G>,
        occupied: Bitboard<G>,
    ) -> Reach<G> {
        let direct = &self.direct[from.index()];
        direct.leaps | direct.slides.within(self.slides.reach(cpu, from, occupied))
    }

    /// Whether it has no other moves than those.
    pub(super) fn is_direct(&self) -> bool {
        self.indirect.is_empty()
    }

    #[inline(always)]
    fn indirect_reach(
        &self,
        cpu: impl Cpu,
        indirect: &Indirect<G>,
        from: Square<G>,
        occupied: Bitboard<G>,
        shunned: Bitboard<G>,
    ) -> Reach<G> {
        let mut reach = Reach::default();
        for &(path, targets) in &indirect.routes {
            reach |= targets.within(Bitboard::FULL.only_if((path & occupied).is_empty()));
        }
        if let Some(lines) = self.hops {
            let near = lines.reach(cpu, from, occupied);
            if indirect.hops.either().any() {
                let beyond = lines.reach(cpu, from, occupied.without(near.without(shunned)));
                reach |= indirect.hops.within(beyond.without(near));
            }
            if self.has_grasshops {
                // With every farther square taken for occupied, each line goes one step further.
                reach |= indirect.grasshops.within(lines.reach(cpu, from, !near).without(near));
            }
        }
        reach
    }

    pub(super) fn direct(&self, from: Square<G>) -> Direct<G> {
        self.direct[from.index()]
    }

    /// Every square that it could reach by a hop, with some unit to hop over.
    pub(crate) fn hops(&self, from: Square<G>) -> Reach<G> {
        self.indirect.get(from.index()).map(|it| it.hops | it.grasshops).unwrap_or_default()
    }

    /// The same, by any move that no pin describes.
    pub(super) fn indirect_pattern(&self, from: Square<G>) -> Reach<G> {
        let routes = self.indirect.get(from.index()).map_or(&[][..], |it| &it.routes);
        routes.iter().fold(self.hops(from), |reach, route| reach | route.1)
    }

    /// Every square that it could reach, with the other units wherever it needs them.
    pub(crate) fn pattern(&self, from: Square<G>) -> Reach<G> {
        let Direct { leaps, slides } = self.direct(from);
        leaps | slides | self.indirect_pattern(from)
    }

    /// The squares whose occupants may decide whether it gets from `from` to `to`.
    #[inline]
    pub(crate) fn paths(&self, from: Square<G>, to: Square<G>) -> Bitboard<G> {
        let routes = self.indirect.get(from.index()).map_or(&[][..], |it| &it.routes);
        let leading_there = routes.iter().filter(|route| route.1.either().contains(to));
        leading_there.fold(attacks::between(from, to), |paths, route| paths | route.0)
    }
}
