//! A definition compiled for one size.

mod army;
mod kind;
mod movement;
mod slots;
mod special_moves;

use alloc::vec::Vec;

use board_core::{Bitboard, ByColor, Color, Dimensions, Geometry, UnitKind};

pub(crate) use self::army::Army;
pub(crate) use self::kind::{Clock, KindTable};
pub(crate) use self::movement::Reach;
pub(crate) use self::slots::{GROUP, Slot, Slots};
use crate::Role;
use crate::definition::limits::KINDS;
use crate::definition::settings::{Settings, Verdict};
use crate::definition::{Definition, Kind, PieceKey};
use crate::size::{Bits, squares_of};

#[derive(Clone, Debug)]
pub(crate) struct Tables<G: Geometry> {
    pub definition: Definition,
    pub dimensions: Dimensions<G>,
    pub board: Bitboard<G>,
    pub armies: ByColor<Army<G>>,
    /// By a role's index. A role that is not in play has `KINDS`.
    slots: [u8; Role::COUNT],
    /// Full if the first kind is royal, and otherwise empty.
    pub royalty: Bitboard<G>,
    /// The groups of kinds that can die out.
    pub mortal: Vec<Slots>,
    /// The orthodox Knights and Bishops, if too few of those are known to draw.
    pub minor_pieces: Option<[Slots; 2]>,
    /// Whether anything but the lack of a move can end the game at once.
    pub has_own_endings: bool,
    /// Whether a unit can be attacked other than by a leap or a slide from the attacker's square.
    pub has_indirect_attacks: bool,
}

impl<G: Bits> Tables<G> {
    /// The tables, if the size has room for the board.
    pub(crate) fn new(definition: Definition) -> Option<Self> {
        let (game, (files, ranks)) = (&definition.settings, definition.files_and_ranks());
        let dimensions = Dimensions::new(files, ranks)?;
        let board = squares_of(game.board());
        let [mut white, mut black] = Color::ALL.map(|color| Army::new(&definition, color));
        white.meet(&black, board);
        black.meet(&white, board);

        let mut slots = [KINDS as u8; Role::COUNT];
        for (slot, kind) in (0..).zip(definition.kinds()) {
            slots[kind.role.index()] = slot;
        }
        let pieces = game.pieces.keys().filter(|&&piece| game.extinction_pieces.contains(piece));
        let groups = pieces.map(|&piece| definition.slots(|kind| kind.piece == piece));
        let all = game.extinction_pieces.has_any().then(|| definition.slots(|_| true));
        let mortal: Vec<_> =
            all.into_iter().chain(groups).filter(|_| game.extinction.is_some()).collect();
        let has_flag = (white.flag_region | black.flag_region).any();
        let has_indirect_kinds = !(white.indirect.is_empty() && black.indirect.is_empty());
        let has_own_endings = has_flag || game.check_counting || !mortal.is_empty();
        Some(Self {
            minor_pieces: definition.minor_pieces().filter(|_| !has_own_endings),
            dimensions,
            board,
            armies: ByColor::new(white, black),
            slots,
            royalty: Bitboard::FULL.only_if(definition.kinds().iter().any(Kind::is_royal)),
            has_own_endings,
            has_indirect_attacks: has_indirect_kinds || game.relay.guards || game.road.any(),
            mortal,
            definition,
        })
    }

    #[inline(always)]
    pub(crate) fn settings(&self) -> &Settings {
        &self.definition.settings
    }

    /// The slot of a kind, if it is in play.
    #[inline(always)]
    pub(crate) fn slot(&self, role: Role) -> Option<Slot> {
        self.slots.get(role.index()).map(|&slot| slot.into()).filter(|&slot| slot < KINDS)
    }

    #[inline(always)]
    pub(crate) fn role(&self, slot: Slot) -> Role {
        self.definition.kinds()[slot].role
    }
}

impl Definition {
    /// The Knights and the Bishops, unless some rule lets a King win with fewer than in chess.
    fn minor_pieces(&self) -> Option<[Slots; 2]> {
        let game = &self.settings;
        let king = PieceKey::KING;
        let is_plain = |piece| {
            let is_free =
                |color| game.region_of(piece, color) == game.board() && !game.is_pawn(piece, color);
            Color::ALL.into_iter().all(is_free) && game.promoted_form(piece).is_none()
        };
        let is_orthodox = game.pieces.get(&king).is_some_and(|it| it.betza.is_none())
            && is_plain(king)
            && !(game.borrows(king) || game.lends(king, Color::White))
            && game.stalemate == Verdict::Draw
            && game.fold.is_none_or(|verdict| verdict == Verdict::Draw)
            && game.files.min(game.ranks) >= 3
            && game.road.is_empty();
        let slots = |piece| self.slots(|kind| kind.piece == piece && is_plain(piece));
        is_orthodox.then(|| [PieceKey::KNIGHT, PieceKey::BISHOP].map(slots))
    }

    fn slots(&self, holds: impl Fn(&Kind) -> bool) -> Slots {
        (0..self.kinds().len()).filter(|&slot| holds(&self.kinds()[slot])).collect()
    }
}
