//! What is asked of a game's positions once their type is forgotten.

use std::any::Any;
use std::fmt::Debug;

use board_core::{
    Color, Counters, Game, Legal, Letters, Move, MoveError, MoveKind, Outcome, SavedPosition,
    UnitKind, Variant, WrittenMove,
};
use dyn_clone::DynClone;

use super::list::Listed;
use super::{AnyGame, AnyMove, AnyMoveError, AnyPosition, AnyRules};
use crate::data::{AnySquare, Kind, MoveView, OwnRule, Ply, Unit};

/// A value that can be cloned and compared behind a `Box<dyn _>`.
pub(crate) trait Boxed: Any + DynClone + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

dyn_clone::clone_trait_object!(Boxed);

impl<T: Any + Clone + Debug + Eq + Send + Sync> Boxed for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// The rules of the game `V`. Two games may share one type of rules, but not this.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct RulesOf<V: Variant>(pub V::Rules);

/// A position of the game `V`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PositionOf<V>(pub V);

/// What a position knows without looking at its units.
pub(super) struct Facts {
    pub files: usize,
    pub ranks: usize,
    pub terrain_letter: Option<char>,
    pub side: Color,
    pub player: Color,
    pub counters: Counters,
    pub plies_left: u32,
    pub series_number: Option<u32>,
    pub starts_move_number: bool,
    pub sides_alternate: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Notation {
    San,
    Uci,
    Long,
}

pub(super) trait DynPosition: Any {
    fn rules(&self) -> AnyRules;
    fn facts(&self) -> Facts;
    fn fen(&self) -> String;
    fn saved(&self) -> SavedPosition;
    fn new_game(&self) -> AnyGame;
    fn pieces_at(&self, square: AnySquare) -> Vec<Unit>;
    fn terrain(&self) -> Vec<AnySquare>;
    fn checks_left(&self, side: Color) -> Option<u8>;
    /// The King of the side to move.
    fn king(&self) -> Option<AnySquare>;
    fn is_check(&self) -> bool;
    fn is_insufficient_material(&self) -> bool;
    fn outcome(&self) -> Option<Outcome>;
    fn has_moves(&self) -> bool;
    fn pass(&self) -> Option<AnyPosition>;
    /// The bits of each legal move.
    fn legal_moves(&self) -> Vec<u32>;
    fn code_at(&self, square: AnySquare) -> Option<u32>;
    fn key(&self) -> u64;
    fn perft(&self, depth: u8) -> u64;
    fn legal(&self, mv: &AnyMove) -> Result<AnyMove, AnyMoveError>;
    fn parse_move(&self, text: &str, letters: Option<Letters>) -> Result<AnyMove, AnyMoveError>;
    fn why_no_move(&self) -> Option<String>;
    fn legend(&self) -> Vec<String>;

    // Each of these takes the bits of one of the position's legal moves.

    fn play(&self, bits: u32) -> AnyPosition;
    fn write(&self, bits: u32, notation: Notation) -> String;
    /// Its origin and its target.
    fn squares(&self, bits: u32) -> [AnySquare; 2];
    fn is_capture(&self, bits: u32) -> bool;
    fn is_borrowed(&self, bits: u32) -> bool;
    fn own_rules(&self, bits: u32) -> Vec<OwnRule>;
    fn view(&self, bits: u32) -> MoveView;
    /// What moves, and what that promotes to.
    fn kinds(&self, bits: u32) -> [Option<Kind>; 2];
}

impl<V: Variant> PositionOf<V> {
    fn plain_move(bits: u32) -> Move<V> {
        Move::from_bits(bits).expect("the bits are a move's")
    }

    pub(super) fn legal_move(&self, bits: u32) -> Legal<'_, V> {
        Legal::new(&self.0, Self::plain_move(bits)).expect("the bits are a legal move's")
    }
}

impl<V: Listed> DynPosition for PositionOf<V> {
    fn rules(&self) -> AnyRules {
        V::any_rules(self.0.rules())
    }
    fn facts(&self) -> Facts {
        Facts {
            files: self.0.dimensions().width(),
            ranks: self.0.dimensions().height(),
            terrain_letter: V::TERRAIN_LETTER.filter(|_| self.0.moves_terrain()),
            side: self.0.side(),
            player: self.0.player(),
            counters: self.0.counters(),
            plies_left: self.0.plies_left(),
            series_number: self.0.series_number(),
            starts_move_number: self.0.starts_move_number(),
            sides_alternate: self.0.sides_alternate(),
        }
    }
    fn fen(&self) -> String {
        self.0.fen()
    }
    fn saved(&self) -> SavedPosition {
        SavedPosition::new(&self.0)
    }
    fn new_game(&self) -> AnyGame {
        Game::new(self.0.clone()).into()
    }
    fn pieces_at(&self, square: AnySquare) -> Vec<Unit> {
        let crowd = |square| Unit::crowd::<V>(&self.0.rules(), square, self.0.pieces_at(square));
        square.on().filter(|&square| self.0.occupied().contains(square)).map_or(Vec::new(), crowd)
    }
    fn checks_left(&self, side: Color) -> Option<u8> {
        self.0.checks_left(side)
    }

    fn terrain(&self) -> Vec<AnySquare> {
        AnySquare::each(self.0.terrain())
    }
    fn king(&self) -> Option<AnySquare> {
        self.0.kings(self.0.side()).first().map(AnySquare::from)
    }
    fn is_check(&self) -> bool {
        self.0.is_check()
    }
    fn is_insufficient_material(&self) -> bool {
        self.0.is_insufficient_material()
    }
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
    fn has_moves(&self) -> bool {
        self.0.has_moves()
    }
    fn pass(&self) -> Option<AnyPosition> {
        self.0.pass().map(Into::into)
    }
    fn legal_moves(&self) -> Vec<u32> {
        self.0.legal_moves().iter().map(|mv| mv.to_bits()).collect()
    }
    fn code_at(&self, square: AnySquare) -> Option<u32> {
        let mut units = square.on().into_iter().flat_map(|square| self.0.pieces_at(square));
        units.try_fold(0_u32, |code, unit| {
            Some(code.checked_mul(256)? + 1 + 2 * unit.role().index() as u32 + unit.color() as u32)
        })
    }
    fn key(&self) -> u64 {
        self.0.search_key().to_bits()
    }
    fn perft(&self, depth: u8) -> u64 {
        board_core::perft(&self.0, depth)
    }
    fn legal(&self, mv: &AnyMove) -> Result<AnyMove, AnyMoveError> {
        Ok(self.0.legal(mv.to_move::<V>()?)?.into())
    }
    fn parse_move(&self, text: &str, letters: Option<Letters>) -> Result<AnyMove, AnyMoveError> {
        let Some(letters) = letters else { return Ok(self.0.parse_move(text)?.into()) };
        let written = WrittenMove::new::<V>(text).ok_or_else(|| MoveError::<V>::syntax(text))?;
        Ok(written.with_letters(letters).resolve(&self.0)?.into())
    }
    fn why_no_move(&self) -> Option<String> {
        self.0.why_no_move()
    }
    fn legend(&self) -> Vec<String> {
        self.0.legend()
    }

    fn play(&self, bits: u32) -> AnyPosition {
        self.legal_move(bits).play().into()
    }
    fn write(&self, bits: u32, notation: Notation) -> String {
        match (notation, self.legal_move(bits)) {
            (Notation::San, mv) => mv.san(),
            (Notation::Uci, mv) => mv.uci(),
            (Notation::Long, mv) => mv.long(),
        }
    }
    fn squares(&self, bits: u32) -> [AnySquare; 2] {
        let mv = Self::plain_move(bits);
        [mv.origin().into(), mv.target().into()]
    }
    fn is_capture(&self, bits: u32) -> bool {
        self.legal_move(bits).is_capture()
    }
    fn is_borrowed(&self, bits: u32) -> bool {
        V::is_borrowed(self.legal_move(bits))
    }
    fn own_rules(&self, bits: u32) -> Vec<OwnRule> {
        let (position, mv) = (&self.0, self.legal_move(bits));
        let is_travel = mv.origin() != mv.target()
            && !matches!(mv.kind(), MoveKind::Castle | MoveKind::Terrain);
        let used = [
            (
                OwnRule::Crowd,
                is_travel && position.occupied_by(position.side()).contains(mv.target()),
            ),
            (OwnRule::Loan, V::is_borrowed(mv)),
            (OwnRule::Tornado, V::via(mv).any()),
            (OwnRule::Shift, mv.kind() == MoveKind::Terrain),
            (OwnRule::Help, position.side() != position.player()),
        ];
        used.into_iter().filter_map(|(rule, is_used)| is_used.then_some(rule)).collect()
    }
    fn view(&self, bits: u32) -> MoveView {
        let mv = self.legal_move(bits);
        MoveView {
            ply: Ply::new(mv),
            from: mv.origin().into(),
            to: mv.target().into(),
            letter: mv.role().map(UnitKind::letter),
            promotion: mv.promotion().map(|role| Kind::new::<V>(&self.0.rules(), role)),
            capture: mv.is_capture(),
            borrowed: V::is_borrowed(mv),
            tornadoes: AnySquare::each(V::via(mv)),
        }
    }
    fn kinds(&self, bits: u32) -> [Option<Kind>; 2] {
        let mv = Self::plain_move(bits);
        [mv.role(), mv.promotion()].map(|role| Some(Kind::new::<V>(&self.0.rules(), role?)))
    }
}
