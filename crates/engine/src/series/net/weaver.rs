//! Listing the sketches of one grave.
//!
//! Each step takes one square that the King must not have, and tries every way in which a real mate
//! could deny it: a slider that is already in line, an attacker that moves to a post, or a defender
//! that blocks it. One of them is what the mate does, so a true sketch has a true extension.

use std::ops::ControlFlow::{self, Break, Continue};

use board_core::attacks;
use board_core::cpu::Cpu;
use progressive::{Bitboard, Rank, Square};

use super::Leads;
use super::forces::Forces;
use super::grave::{Grave, Walk};
use super::sketch::Sketch;

/// The legs to try for one grave. After that every move is admitted, which is always sound.
const PATIENCE: u32 = 1000;

/// Adds the sketches of one grave to the leads. `Break` means that no more could add anything.
pub(super) struct Weaver<'a, C> {
    pub cpu: C,
    pub forces: &'a Forces,
    pub grave: Grave,
    leads: &'a mut Leads,
    /// If the checker never moves, the squares between it and the grave.
    battery: Option<Bitboard>,
    legs: u32,
}

impl<C: Cpu> Weaver<'_, C> {
    #[inline(always)]
    pub(super) fn leads(cpu: C, forces: &Forces, graves: Bitboard) -> Leads {
        let mut leads = Leads::default();
        for walk in Walk::all(forces) {
            for square in walk.ends() & graves {
                let (grave, sketch) = walk.to(square, forces);
                if sketch.is_affordable(&grave) {
                    let leads = &mut leads;
                    let mut weaver = Weaver { cpu, forces, grave, leads, battery: None, legs: 0 };
                    let _ = weaver.give_check(&sketch);
                    leads.effort += weaver.legs;
                }
            }
        }
        leads
    }

    /// The last move gives the check, so the checker moves, or is a slider that is uncovered.
    #[inline(always)]
    fn give_check(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        let grave = self.grave.square;
        self.send_attacker(sketch, grave)?;
        for slider in sliders_in_line(grave, sketch.diagonal, sketch.orthogonal) {
            let line = attacks::between(slider, grave);
            if line.any() {
                self.battery = Some(line);
                let (cleared, settled) = (sketch.cleared | line, sketch.settled | slider);
                self.extend(&Sketch { cleared, settled, checker: slider, ..*sketch })?;
            }
        }
        Continue(())
    }

    /// Finishes a sketch that has its check, in every way.
    #[inline(always)]
    pub(super) fn extend(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        let flights = sketch.flights(&self.grave);
        // With no attacker left to move, a flight that no slider is in line with needs a block.
        let needs_block = flights.without(sketch.x_rayed).only_if(sketch.attacks == 0);
        let price = needs_block.len() + needs_block.without(self.grave.reach).len();
        if price > sketch.helps as usize || !sketch.is_affordable(&self.grave) {
            return Continue(());
        }
        self.cpu.outline(
            #[inline(always)]
            || {
                let hardest = flights.without(self.grave.reach | sketch.x_rayed);
                let Some(flight) = hardest.first().or(flights.first()) else {
                    return self.admit(sketch);
                };
                for slider in sliders_in_line(flight, sketch.diagonal, sketch.orthogonal) {
                    let cleared = sketch.cleared | attacks::between(slider, flight);
                    self.extend(&Sketch { cleared, denied: sketch.denied | flight, ..*sketch })?;
                }
                if sketch.helps > 0 && !sketch.posts.contains(flight) {
                    self.send_blocker(sketch, flight)?;
                }
                if sketch.attacks > 0 { self.send_attacker(sketch, flight) } else { Continue(()) }
            },
        )
    }

    /// A defender that ends on `flight` gets there in one move, or takes at least two plies.
    #[inline(always)]
    fn send_blocker(&mut self, sketch: &Sketch, flight: Square) -> ControlFlow<()> {
        let (attacker, defender) = (&self.forces.attacker, &self.forces.defender);
        let sketch = Sketch { denied: sketch.denied | flight, ..*sketch };
        // The one move of a Rook that has castled is not among those below.
        let price = if self.grave.is_castled { 1 } else { 2 };
        if let Some(helps) = sketch.helps.checked_sub(price) {
            self.extend(&Sketch { helps, unrouted: sketch.unrouted + price, ..sketch })?;
        }
        // A Pawn's prey is there now, or comes by a spare attack.
        let has_prey = attacker.all.contains(flight) || sketch.attacks > 0;
        let pawns = defender.pushers(flight.into())
            | attacks::pawn(attacker.color, flight).only_if(has_prey);
        let blockers = (pawns & defender.pawns)
            | (attacks::knight(flight) & defender.knights)
            | sliders_in_line(flight, defender.diagonal, defender.orthogonal);
        let first_leg = Bitboard::from(flight).only_if(!self.forces.is_attackers_move);
        for origin in blockers.without(sketch.settled) {
            self.extend(&Sketch {
                helps: sketch.helps - 1,
                settled: sketch.settled | origin,
                vacated: sketch.vacated | origin,
                cleared: sketch.cleared | attacks::between(origin, flight),
                blocks: sketch.blocks | flight,
                first_legs: sketch.first_legs | first_leg,
                ..sketch
            })?;
        }
        Continue(())
    }

    /// Admits every move that a mate could begin with, if this finished sketch is true to it.
    ///
    /// That move is a route's first leg, a step of the King's shortest walk, or a ply outside them.
    /// Those could be any move, unless each is needed by a unit that has to make way.
    #[inline(always)]
    fn admit(&mut self, sketch: &Sketch) -> ControlFlow<()> {
        if self.battery.is_some_and(|line| !self.can_uncover(sketch, line)) {
            return Continue(());
        }
        let (grave, forces) = (&self.grave, self.forces);
        // With no spare attack, a defender in the way is not captured, so it has to move.
        let in_the_way = sketch.in_the_way(grave).only_if(sketch.attacks == 0) & grave.defenders;
        let helpers = in_the_way | self.parriers(sketch);
        if helpers.len() > sketch.unknown_helps() as usize {
            return Continue(());
        }
        let (army, spare, must_move) = if forces.is_attackers_move {
            // With one unknown help, no evicted attacker is captured.
            let evicted = sketch.evicted(grave).only_if(sketch.unknown_helps() <= 1);
            (&forces.attacker, sketch.attacks, evicted)
        } else {
            (&forces.defender, sketch.unknown_helps(), helpers)
        };
        let leads = &mut *self.leads;
        leads.graves |= grave.square;
        leads.free |= if must_move.len() < spare as usize { Bitboard::FULL } else { must_move };
        leads.routed |= sketch.settled & army.all;
        leads.targets |= sketch.first_legs;
        if !forces.is_attackers_move {
            leads.routed |= army.king;
            leads.targets |= grave.first_steps;
        }
        let only_walks = !forces.is_attackers_move && !grave.has_helps;
        if only_walks || leads.free == Bitboard::FULL { Break(()) } else { Continue(()) }
    }

    /// Whether the last move can take a unit off the line of a checker that never moves.
    ///
    /// That unit is a routed one, or stands there now and has a spare ply, or has two: one to come
    /// and one to go. Or it is a Pawn that a spare help brings and a spare attack takes en passant.
    /// A routed Pawn might do anything, since its steps are not noted as vacated.
    #[inline(always)]
    fn can_uncover(&self, sketch: &Sketch, line: Bitboard) -> bool {
        let (attacker, defender) = (&self.forces.attacker, &self.forces.defender);
        let double_stepped = Bitboard::from(Rank::THIRD.for_side(defender.color));
        let in_passing = sketch.helps > 0 && (double_stepped.forward(defender.color) & line).any();
        let needed = if in_passing || (line & attacker.all).any() { 1 } else { 2 };
        (line & sketch.vacated).any()
            || sketch.attacks >= needed
            || (sketch.settled & attacker.pawns).any()
    }

    /// Counts a leg. When there have been too many, admits every move and gives up.
    #[inline(always)]
    pub(super) fn count_leg(&mut self) -> ControlFlow<()> {
        self.legs += 1;
        if self.legs < PATIENCE {
            return Continue(());
        }
        self.leads.graves |= self.grave.square;
        self.leads.free = Bitboard::FULL;
        Break(())
    }
}

/// The sliders that would attack `square` on an empty board.
#[inline(always)]
pub(super) fn sliders_in_line(
    square: Square,
    diagonal: Bitboard,
    orthogonal: Bitboard,
) -> Bitboard {
    (attacks::bishop_rays(square) & diagonal) | (attacks::rook_rays(square) & orthogonal)
}
