//! The value of every key, as a section leaves it for its children.

use alloc::collections::BTreeMap;
use alloc::string::String;

use board_core::{Bitboard, ByColor, Color, Dimensions, Rank, Size};

use super::{PieceKey, PieceSet};

/// Squares of the largest board. Those that a game's own board lacks have no effect.
pub(crate) type Region = Bitboard<Size<11>>;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub files: u8,
    pub ranks: u8,
    pub start_fen: String,
    pub pieces: BTreeMap<PieceKey, Defined>,
    /// An empty region is no limit.
    pub mobility: BTreeMap<PieceKey, ByColor<Region>>,
    pub immobility_illegal: bool,

    pub promoting: ByColor<PieceSet>,
    pub taking_en_passant: ByColor<PieceSet>,
    pub resetting_clock: ByColor<PieceSet>,
    pub double_step: bool,
    pub double_step_region: ByColor<Region>,
    pub triple_step_region: ByColor<Region>,
    pub en_passant_region: ByColor<Region>,

    pub promotion_region: ByColor<Region>,
    pub promotion_choices: ByColor<PieceSet>,
    pub promotion_limits: BTreeMap<PieceKey, u32>,
    pub promoted_forms: BTreeMap<PieceKey, PieceKey>,
    pub pawns_must_promote: bool,
    pub pieces_must_promote: bool,

    /// Files and ranks count from 1, as in the text.
    pub castling: bool,
    pub chess960: bool,
    pub castling_rank: u8,
    pub castling_king_file: u8,
    /// By [`Wing`](board_core::Wing): where the King lands, and where the search for its partner starts.
    pub castling_files: [u8; 2],
    pub partner_files: [u8; 2],
    pub castling_king: ByColor<PieceSet>,
    pub castling_partners: ByColor<PieceSet>,

    pub checking: bool,
    pub must_capture: bool,

    pub checkmate: Verdict,
    pub stalemate: Verdict,
    pub move_rule: u32,
    pub fold_rule: u32,
    pub fold: Option<Verdict>,
    pub check_counting: bool,
    pub flag_piece: ByColor<PieceSet>,
    pub flag_region: ByColor<Region>,
    pub flag_count: u32,
    pub flag_blocked_win: bool,
    pub flag_move: bool,
    pub flag_safe: bool,
    pub extinction: Option<Verdict>,
    pub extinction_claim: bool,
    pub extinction_pieces: PieceSet,
    pub extinction_count: u32,
    pub extinction_opponent_count: u32,

    pub crowds: bool,
    pub relay: Relay,
    /// `None` leaves it to R5.
    pub lenders: Option<PieceSet>,
    pub borrowers: Option<PieceSet>,
    pub relay_captures: RelayCaptures,
    pub road: Region,
    pub road_shifts: bool,
    pub series: Option<Series>,
}

/// What a piece's key says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Defined {
    /// A small letter.
    pub letter: char,
    pub betza: Option<String>,
}

/// What an ending is to the player whom it befalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win,
    Loss,
    Draw,
}

/// Who lends its moves (R3, R4).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Relay {
    pub mates: bool,
    pub guards: bool,
}

/// The captures that a borrowed move may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RelayCaptures {
    All,
    NotLonePawn,
    NotByPawns,
    None,
}

/// A way of taking turns in which turn *n* has *n* moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Series {
    /// The colours alternate, and one player chooses the moves of both.
    Orthodox,
    /// One colour moves, and a check ends its series.
    Scottish,
    /// One colour moves, and only the last move of its series may give check.
    Italian,
}

/// The rank with this number, or nothing.
pub(super) fn rank(number: usize) -> Region {
    number.checked_sub(1).and_then(Rank::from_index).map_or(Region::EMPTY, Region::from)
}

fn both<T: Copy>(value: T) -> ByColor<T> {
    ByColor::new(value, value)
}

/// Orthodox rules, with no pieces.
impl Default for Settings {
    fn default() -> Self {
        let pawn = both(PieceSet::of(PieceKey::PAWN));
        Self {
            files: 8,
            ranks: 8,
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
            pieces: BTreeMap::new(),
            mobility: BTreeMap::new(),
            immobility_illegal: false,
            promoting: pawn,
            taking_en_passant: pawn,
            resetting_clock: pawn,
            double_step: true,
            double_step_region: ByColor::new(rank(2), rank(7)),
            triple_step_region: both(Region::EMPTY),
            en_passant_region: both(Region::FULL),
            promotion_region: ByColor::new(rank(8), rank(1)),
            promotion_choices: ByColor::default(),
            promotion_limits: BTreeMap::new(),
            promoted_forms: BTreeMap::new(),
            pawns_must_promote: true,
            pieces_must_promote: false,
            castling: true,
            chess960: false,
            castling_rank: 1,
            castling_king_file: 5,
            castling_files: [7, 3],
            partner_files: [12, 1],
            castling_king: both(PieceSet::of(PieceKey::KING)),
            castling_partners: both(PieceSet::of(PieceKey::ROOK)),
            checking: true,
            must_capture: false,
            checkmate: Verdict::Loss,
            stalemate: Verdict::Draw,
            move_rule: 50,
            fold_rule: 3,
            fold: Some(Verdict::Draw),
            check_counting: false,
            flag_piece: both(PieceSet::ANY),
            flag_region: both(Region::EMPTY),
            flag_count: 1,
            flag_blocked_win: false,
            flag_move: false,
            flag_safe: false,
            extinction: None,
            extinction_claim: false,
            extinction_pieces: PieceSet::default(),
            extinction_count: 0,
            extinction_opponent_count: 0,
            crowds: false,
            relay: Relay::default(),
            lenders: None,
            borrowers: None,
            relay_captures: RelayCaptures::All,
            road: Region::EMPTY,
            road_shifts: false,
            series: None,
        }
    }
}

impl Settings {
    pub(crate) fn dimensions(&self) -> Dimensions<Size<11>> {
        Dimensions::new(self.files.into(), self.ranks.into()).unwrap_or(Dimensions::FULL)
    }

    pub(crate) fn board(&self) -> Region {
        self.dimensions().squares()
    }

    /// The piece that has this letter, in either case.
    pub(super) fn piece_of(&self, letter: char) -> Option<PieceKey> {
        let has_it = |defined: &Defined| defined.letter == letter.to_ascii_lowercase();
        self.pieces.iter().find(|(_, defined)| has_it(defined)).map(|(&piece, _)| piece)
    }

    /// Where a piece may go.
    pub(crate) fn region_of(&self, piece: PieceKey, color: Color) -> Region {
        let region = self.mobility.get(&piece).map(|it| it[color]).filter(|it| it.any());
        region.unwrap_or(Region::FULL) & self.board()
    }

    /// Whether the rules of relay and of the Road take a piece for a Pawn.
    pub(crate) fn is_pawn(&self, piece: PieceKey, color: Color) -> bool {
        piece == PieceKey::PAWN || self.promoting[color].contains(piece)
    }

    pub(crate) fn lends(&self, piece: PieceKey, color: Color) -> bool {
        let is_officer = piece != PieceKey::KING && !self.is_pawn(piece, color);
        self.has_relay() && self.lenders.map_or(is_officer, |lenders| lenders.contains(piece))
    }

    pub(crate) fn borrows(&self, piece: PieceKey) -> bool {
        let by_default = piece != PieceKey::KING;
        self.has_relay() && self.borrowers.map_or(by_default, |named| named.contains(piece))
    }

    pub(crate) fn has_relay(&self) -> bool {
        self.relay.guards || (self.relay.mates && self.crowds)
    }

    pub(crate) fn has_shifts(&self) -> bool {
        self.road_shifts && self.road.any()
    }

    /// Whether one colour makes all the moves of a series.
    pub(crate) fn has_series_of_one_color(&self) -> bool {
        matches!(self.series, Some(Series::Scottish | Series::Italian))
    }

    /// The promoted form of a piece, if both are in the game.
    pub(crate) fn promoted_form(&self, piece: PieceKey) -> Option<PieceKey> {
        self.promoted_forms.get(&piece).copied().filter(|form| self.pieces.contains_key(form))
    }
}
