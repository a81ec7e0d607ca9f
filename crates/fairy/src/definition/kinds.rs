//! The kinds of a game: its pieces, and their promoted forms.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use board_core::{Color, UnitKind};

use super::betza::{Manner, Start, Way};
use super::pieces::known_by_moves;
use super::settings::{Defined, Settings};
use super::{Betza, PieceKey};
use crate::Role;

/// A kind of unit that a game has.
#[derive(Clone, Debug)]
pub struct Kind {
    pub(crate) role: Role,
    /// The piece whose moves and rules it has, and that piece's letter.
    pub(crate) piece: PieceKey,
    pub(crate) plain: Role,
    pub(crate) moves: Betza,
    name: String,
    betza: String,
}

impl Kind {
    /// Its letter in FEN.
    pub fn role(&self) -> Role {
        self.role
    }

    /// What it is called. A custom piece that is not well known is `Piece` and its letter.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its moves in Betza's notation. A Pawn's double step is left to the rules.
    pub fn betza(&self) -> &str {
        &self.betza
    }

    /// Whether it must not be left in check.
    pub fn is_royal(&self) -> bool {
        self.piece == PieceKey::KING
    }

    /// Whether it has both the letter and the moves of a unit of orthodox chess.
    pub fn is_orthodox(&self) -> bool {
        let is_like = |moves: &str| moves.parse().as_ref() == Ok(&self.moves);
        match self.role.letter() {
            _ if self.role.is_promoted() => false,
            'P' => self.is_orthodox_pawn(),
            letter @ ('K' | 'Q' | 'R' | 'B' | 'N') => is_like(letter.encode_utf8(&mut [0])),
            _ => false,
        }
    }

    pub(super) fn has_double_step(&self) -> bool {
        self.moves.ways.iter().any(|way| way.start == Start::DoubleStepRegion)
    }

    pub(crate) fn is_orthodox_pawn(&self) -> bool {
        self.piece == PieceKey::PAWN
    }

    fn new(piece: PieceKey, defined: &Defined, game: &Settings) -> Option<Self> {
        let role = Role::from_letter(defined.letter)?;
        let betza = defined.betza.as_deref().or(piece.betza())?;
        let mut moves: Betza = betza.parse().ok()?;
        let known = || known_by_moves().find(|known| known.0.parse().as_ref() == Ok(&moves));
        let name = match piece.name().or_else(|| known().map(|known| known.1)) {
            Some("Commoner")
                if role == Role::KING && !game.pieces.contains_key(&PieceKey::KING) =>
            {
                Some("King")
            }
            None if role == Role::PAWN => Some("Pawn"),
            name => name,
        };
        if piece == PieceKey::PAWN {
            let double = game.double_step.then_some((Start::DoubleStepRegion, 2));
            let steps = double.into_iter().chain([(Start::TripleStepRegion, 3)]);
            moves.ways.extend(steps.map(|(start, ranks)| Way {
                start,
                manner: Manner::Lame,
                step: (0, ranks),
                is_quiet: true,
                captures: false,
            }));
        }
        let name = name.map_or_else(|| unnamed(role), String::from);
        Some(Self { role, piece, plain: role, moves, name, betza: betza.into() })
    }
}

fn unnamed(role: Role) -> String {
    format!("Piece {role}")
}

/// The kinds, in the order in which FEN writes a crowd: the King, the officers by letter, the Pawns.
pub(super) fn of(game: &Settings) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for mut kind in game.pieces.iter().filter_map(|(&piece, it)| Kind::new(piece, it, game)) {
        if kinds.iter().any(|other| other.name == kind.name) {
            kind.name = unnamed(kind.role);
        }
        kinds.push(kind);
    }
    let form_of = |base: &Kind| {
        let form = kinds.iter().find(|it| Some(it.piece) == game.promoted_form(base.piece))?;
        let name = format!("Promoted {}", base.name);
        Some(Kind { role: base.role.promoted()?, name, ..form.clone() })
    };
    let forms: Vec<_> =
        kinds.iter().filter(|it| is_marked(game, it.piece)).filter_map(form_of).collect();
    kinds.extend(forms);
    kinds.sort_by_key(|kind| {
        let is_pawn = Color::ALL.into_iter().any(|color| game.is_pawn(kind.piece, color));
        (!kind.is_royal(), is_pawn, kind.role)
    });
    kinds
}

/// Whether a piece's promoted form is a kind of its own, which FEN marks with `+`.
///
/// It is not wherever two moves would then have the same SAN.
fn is_marked(game: &Settings, piece: PieceKey) -> bool {
    let is_a_choice = |color| {
        let form = game.promoted_form(piece);
        game.promoting[color].contains(piece)
            && form.is_some_and(|form| game.promotion_choices[color].contains(form))
    };
    !game.crowds && game.road.is_empty() && !Color::ALL.into_iter().any(is_a_choice)
}
