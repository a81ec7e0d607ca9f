//! Check (O9), and what it asks of every move but the King's.
//!
//! An enemy unit captures our King by a *route*: some squares that must be empty and, from the
//! Road, one that must hold a Tornado. Whether a move leaves a route open depends only on where it
//! starts and ends, so every route becomes a mask, and no move is played to test it.

use board_core::{Color, attacks};

use crate::{Bitboard, Position, Square};

/// What the routes to our King leave to our other units.
#[derive(Clone, Copy)]
pub(crate) struct Threats {
    /// The enemy units that give check.
    pub checkers: Bitboard,
    /// Where a move may end, unless it starts from a `bound` square.
    pub allowed: Bitboard,
    /// The units that open or close a route by leaving: the pinned ones, and a check's Tornadoes.
    pub bound: Bitboard,
}

impl Threats {
    /// The threats to the King of `side`, which is to move, with our units on `lifted` taken off.
    #[inline(always)]
    pub(crate) fn new(position: &Position, side: Color, lifted: Bitboard) -> Self {
        let (board, king, road) = (&position.board, position.our_king, position.road.squares());
        let occupied = board.occupied().without(lifted);
        let mut threats =
            Self { checkers: Bitboard::EMPTY, allowed: Bitboard::FULL, bound: Bitboard::EMPTY };

        let off_road = board.theirs().without(road);
        let leapers = (attacks::pawn(side, king) & board.pawns())
            | (attacks::knight(king) & board.knights())
            | (attacks::king(king) & position.their_king);
        for checker in leapers & off_road {
            threats.check(checker, Bitboard::EMPTY);
        }
        let sliders = (attacks::bishop_rays(king) & board.diagonal())
            | (attacks::rook_rays(king) & board.orthogonal());
        for slider in sliders & off_road {
            let path = attacks::between(king, slider);
            if threats.is_open(path, occupied) {
                threats.check(slider, path);
            }
        }

        for from in board.theirs() & road {
            if board.pawns().contains(from) {
                let (ahead, aside) =
                    (Bitboard::from(from).forward(!side), attacks::pawn(!side, from));
                let tornadoes = (ahead & occupied) | (aside & board.ours().without(lifted));
                threats.leap(from, (ahead | aside) & attacks::pawn(side, king), tornadoes);
            } else if board.knights().contains(from) {
                threats.leap(from, attacks::knight(from) & attacks::knight(king), occupied);
            } else if board.diagonal().contains(from) {
                let turns = attacks::bishop_rays(from) & attacks::bishop_rays(king);
                threats.slide(from, turns, king, occupied);
            } else if board.orthogonal().contains(from) {
                let turns = attacks::rook_rays(from) & attacks::rook_rays(king);
                threats.slide(from, turns, king, occupied);
            } else {
                threats.leap(from, attacks::king(from) & attacks::king(king), occupied);
                if (attacks::king(from) & road).contains(king) {
                    threats.check(from, Bitboard::EMPTY);
                }
            }
        }
        threats
    }

    /// Where a bound unit may be put down: what the threats allow once it is lifted.
    #[inline(never)]
    pub(crate) fn allowed_for(position: &Position, unit: Square) -> Bitboard {
        Self::new(position, position.side, unit.into()).allowed
    }

    /// The routes of a leaper on the Road, whose two legs could meet on any of `turns`.
    #[inline(always)]
    fn leap(&mut self, from: Square, turns: Bitboard, tornadoes: Bitboard) {
        // A unit that arrives there is a Tornado, even if it captures one.
        self.allowed = self.allowed.without(turns);
        if (turns & tornadoes).any() {
            self.check(from, Bitboard::EMPTY);
            self.bound |= turns & tornadoes;
        }
    }

    /// The routes of a slider on the Road. Its own square blocks none of them (O7).
    #[inline(always)]
    fn slide(&mut self, from: Square, turns: Bitboard, king: Square, occupied: Bitboard) {
        for via in turns {
            let path = (attacks::between(from, via) | attacks::between(via, king)).without(from);
            if self.is_open(path, occupied) {
                self.allowed = self.allowed.without(via);
                if occupied.contains(via) {
                    self.check(from, path);
                    self.bound |= via;
                }
            }
        }
    }

    /// Whether nothing stands on `path`. A unit that stands there alone is bound.
    #[inline(always)]
    fn is_open(&mut self, path: Bitboard, occupied: Bitboard) -> bool {
        let screen = path & occupied;
        self.bound |= screen.only_if(!screen.several());
        screen.is_empty()
    }

    /// A move must capture the checker, or block its path.
    #[inline(always)]
    fn check(&mut self, checker: Square, path: Bitboard) {
        self.checkers |= checker;
        self.allowed &= path | checker;
    }
}
