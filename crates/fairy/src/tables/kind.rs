//! All that the generator knows of one kind of one colour.

use alloc::vec::Vec;

use board_core::{Bitboard, Color, MoveKind, Square, Step, UnitKind};

use super::movement::{Bounds, Movement, Reach};
use super::slots::Slots;
use crate::Role;
use crate::definition::betza::{Manner, Start, Way};
use crate::definition::settings::{Region, RelayCaptures};
use crate::definition::{Definition, Kind, PieceKey};
use crate::size::{Bits, squares_of};

#[derive(Clone, Debug)]
pub(crate) struct KindTable<G: board_core::Geometry> {
    pub role: Role,
    pub is_royal: bool,
    /// Whether the rules of relay and of the Road take it for a Pawn.
    pub is_pawn: bool,
    pub movement: Movement<G>,
    /// Its double steps and the like, which never capture.
    pub initial: Option<Movement<G>>,
    /// All of both, if they are quicker made for every such unit at once. Otherwise none.
    pub strides: Vec<Stride<G>>,
    /// The kinds that it neither hops over nor takes: its own, for the cannon of janggi.
    pub shuns: Slots,
    /// Its mobility region.
    pub region: Bitboard<G>,
    /// Where it may end a move without promoting.
    pub resting: Bitboard<G>,
    /// The squares from which it might promote, and those from which it has initial moves.
    pub promotes_from: Bitboard<G>,
    starts_from: Bitboard<G>,
    /// The squares from which it does nothing but leap and slide, to where it may rest.
    pub plain_from: Bitboard<G>,
    /// The same for a kind that has indirect moves too.
    pub indirect_from: Bitboard<G>,
    pub promotions: Vec<Promotion>,
    /// Where a borrowed move may take it (R6), and whether that spares a lone Pawn.
    pub loan_limits: Reach<G>,
    pub spares_lone_pawns: bool,
    pub clock: Clock,
}

/// One step of every unit of a kind at once.
#[derive(Clone, Debug)]
pub(crate) struct Stride<G: board_core::Geometry> {
    pub step: Step,
    pub kind: MoveKind<Role>,
    /// Where it may end.
    pub targets: Reach<G>,
    /// The rotation of a set that takes each origin to its target.
    pub rotation: u32,
    /// Likewise for the square that blocks it. There is none if `is_lame` is empty.
    pub blocker_rotation: u32,
    pub is_lame: Bitboard<G>,
}

/// A kind that a unit may become.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Promotion {
    pub role: Role,
    /// It is not offered while the side has `limit` units of these kinds.
    pub counted: Slots,
    pub limit: Option<u32>,
    /// Whether a move out of the zone promotes too, and whether it must then.
    pub leaves_zone: bool,
    pub is_forced: bool,
}

/// Which of a kind's quiet moves reset the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clock {
    Never,
    Always,
    /// Those that it cannot take back by one move.
    IfIrreversible,
}

impl<G: Bits> KindTable<G> {
    pub(super) fn new(definition: &Definition, kind: &Kind, color: Color) -> Self {
        let (game, piece) = (&definition.settings, kind.piece);
        let on_board = |region: Region| squares_of::<G>(region & game.board());
        let (board, region) = (on_board(Region::FULL), on_board(game.region_of(piece, color)));
        let bounds = Bounds {
            color,
            board,
            region,
            passage: if piece == PieceKey::PAWN { region } else { board },
            double_step_region: on_board(game.double_step_region[color].only_if(game.double_step)),
            triple_step_region: on_board(game.triple_step_region[color]),
        };
        let ways: Vec<_> =
            kind.moves.ways.iter().copied().filter(|&it| bounds.origins(it).any()).collect();
        let is_initial = |way: &Way| way.start != Start::Anywhere;
        let movement = Movement::new(ways.iter().copied().filter(|it| !is_initial(it)), bounds);
        let initial_ways = || ways.iter().copied().filter(is_initial);
        let initial = initial_ways().next().map(|_| Movement::new(initial_ways(), bounds));
        let those = |holds: &dyn Fn(Square<G>) -> bool| -> Bitboard<G> {
            board.into_iter().filter(|&at| holds(at)).collect()
        };

        let (zone, is_pawn) = (on_board(game.promotion_region[color]), game.is_pawn(piece, color));
        let promotions = promotions(definition, kind, color);
        let must_promote = game.pawns_must_promote && game.promoting[color].contains(piece);
        let may_be_stuck = !game.immobility_illegal || kind.is_royal();
        let resting = those(&|at| may_be_stuck || movement.pattern(at).quiet.any());
        let resting = resting.without(zone.only_if(must_promote));
        let rests_from = those(&|from| movement.pattern(from).either().without(resting).is_empty());
        let initial_from =
            |from| initial.as_ref().map(|it| it.pattern(from).quiet).unwrap_or_default();
        let starts_from = those(&|from| initial_from(from).any());
        let leaves_zone = promotions.iter().any(|it| it.leaves_zone);
        let promotes_from = those(&|from| {
            let enters = ((movement.pattern(from).either() | initial_from(from)) & zone).any();
            !promotions.is_empty() && (enters || (leaves_zone && zone.contains(from)))
        });

        let usual_from = rests_from.without(promotes_from | starts_from);

        let end_ranks: Region =
            Color::ALL.map(|it| game.dimensions().back_rank(it)).into_iter().collect();
        let by_loan = region.without((on_board(end_ranks) | zone).only_if(is_pawn));
        let captures_by_loan = match game.relay_captures {
            RelayCaptures::None => false,
            RelayCaptures::NotByPawns => !is_pawn,
            _ => true,
        };
        let can_go_back = |from| {
            movement
                .pattern(from)
                .quiet
                .into_iter()
                .any(|to| movement.pattern(to).quiet.contains(from))
        };
        let clock = if !game.resetting_clock[color].contains(piece) {
            Clock::Never
        } else if game.has_relay() || game.road.any() || those(&can_go_back).is_empty() {
            Clock::Always
        } else {
            Clock::IfIrreversible
        };
        let letter = kind.role.of(color).letter();
        let at_start =
            game.start_fen.chars().take_while(|&it| it != ' ').filter(|&it| it == letter);
        let is_numerous = !kind.is_royal() && ways.len() <= at_start.count();
        Self {
            role: kind.role,
            is_royal: kind.is_royal(),
            is_pawn,
            strides: if is_numerous {
                strides(&ways, Bounds { region: region & resting, ..bounds }).unwrap_or_default()
            } else {
                Vec::new()
            },
            shuns: definition.slots(|it| it.piece == piece && piece == PieceKey::JANGGI_CANNON),
            region,
            resting,
            promotes_from,
            starts_from,
            plain_from: usual_from.only_if(movement.is_direct()),
            indirect_from: usual_from.only_if(!movement.is_direct()),
            promotions,
            loan_limits: Reach { quiet: by_loan, capture: by_loan.only_if(captures_by_loan) },
            spares_lone_pawns: is_pawn && game.relay_captures == RelayCaptures::NotLonePawn,
            clock,
            movement,
            initial,
        }
    }

    /// Where its initial moves take it, if no enemy is there.
    #[inline(always)]
    pub(crate) fn initial_reach(&self, from: Square<G>, occupied: Bitboard<G>) -> Bitboard<G> {
        match &self.initial {
            Some(initial) if self.starts_from.contains(from) => initial.quiet_reach(from, occupied),
            _ => Bitboard::EMPTY,
        }
    }
}

fn promotions(definition: &Definition, kind: &Kind, color: Color) -> Vec<Promotion> {
    let game = &definition.settings;
    let to = |form: &Kind| Promotion {
        role: form.role,
        counted: definition.slots(|other| other.piece == form.piece),
        limit: game.promotion_limits.get(&form.piece).copied(),
        leaves_zone: false,
        is_forced: false,
    };
    let is_pawn = game.promoting[color].contains(kind.piece);
    let plain = || definition.kinds().iter().filter(|it| !it.role.is_promoted());
    let choices = plain().filter(|it| is_pawn && game.promotion_choices[color].contains(it.piece));
    let mut promotions: Vec<_> = choices.map(to).collect();
    if let Some(piece) = game.promoted_form(kind.piece) {
        let marked = kind.plain.promoted().and_then(|role| definition.kind(role));
        let form = marked.or_else(|| plain().find(|it| it.piece == piece)).map(to);
        // The piece `pawn` takes its form as it would any other choice.
        let leaves_zone = !(is_pawn && kind.piece == PieceKey::PAWN);
        promotions.retain(|choice| Some(choice.role) != form.map(|it| it.role));
        let is_forced = leaves_zone && game.pieces_must_promote;
        promotions.extend(form.map(|form| Promotion { leaves_zone, is_forced, ..form }));
    }
    promotions
}

/// The ways as strides, if each is one step that at most one square blocks, and no two make one move.
fn strides<G: Bits>(ways: &[Way], bounds: Bounds<G>) -> Option<Vec<Stride<G>>> {
    let overlap = |a: &Way, b: &Way| {
        a.step == b.step && ((a.is_quiet && b.is_quiet) || (a.captures && b.captures))
    };
    let rotation = |(files, ranks): (i8, i8)| {
        let offset = i32::from(ranks) * G::N as i32 + i32::from(files);
        bounds.color.pick(offset, -offset).cast_unsigned() % u128::BITS
    };
    let stride = |way: &Way| {
        let blocker = match way.manner {
            Manner::Leap => None,
            Manner::Lame if way.lame_path().count() == 1 => way.lame_path().next(),
            _ => return None,
        };
        let ends = bounds.origins(*way).into_iter().flat_map(|from| bounds.targets(*way, from));
        let (files, ranks) = blocker.unwrap_or_default();
        (ways.iter().filter(|other| overlap(way, other)).count() == 1).then(|| Stride {
            step: bounds.step(way.step),
            kind: if way.start == Start::Anywhere { MoveKind::Plain } else { MoveKind::DoubleStep },
            targets: Reach::by(*way, ends.map(|(to, _)| to).collect()),
            rotation: rotation(way.step),
            blocker_rotation: rotation((way.step.0 - files, way.step.1 - ranks)),
            is_lame: Bitboard::FULL.only_if(blocker.is_some()),
        })
    };
    ways.iter().map(stride).collect()
}
