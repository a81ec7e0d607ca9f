//! What an editor of positions asks of the rules, and sets in a [`State`].

use alloc::vec::Vec;

use board_core::{Bitboard, ByColor, CastlingRights, Color, File, Square, UnitKind, Wing};

use super::castling::wing;
use super::state::{ShiftingRoad, SquareGroups};
use crate::size::squares_of;
use crate::tables::Slots;
use crate::{BoardSize, RulesOn, Setup, State};

impl<G: BoardSize> RulesOn<G> {
    /// Whether a position may have castling rights.
    pub fn has_castling(&self) -> bool {
        let army = &self.tables().armies[Color::White];
        army.castling_rank.any() && !army.castling_king.is_empty()
    }

    /// Whether they castle as in Chess960, from any array.
    pub fn is_chess960(&self) -> bool {
        self.settings.chess960
    }

    /// Whether a position may have en passant squares.
    pub fn has_en_passant(&self) -> bool {
        Color::ALL.into_iter().any(|side| {
            let [own, other] = [side, !side].map(|it| &self.tables().armies[it]);
            !own.takers.is_empty() && own.en_passant_region.any() && !other.steppers.is_empty()
        })
    }

    /// The squares that a side wins by reaching.
    pub fn flag_region(&self, side: Color) -> Bitboard<G> {
        self.tables().armies[side].flag_region
    }

    /// The Road at the start.
    pub fn road(&self) -> Bitboard<G> {
        squares_of(self.settings.road)
    }
}

impl<G: BoardSize> State<G> {
    /// The rights that its letters give. Which wing a file is on depends on the King in `setup`.
    pub fn castling(self, setup: &Setup<G>) -> CastlingRights {
        let letters = Color::ALL.into_iter().flat_map(|it| self.castling[it].map(|own| (it, own)));
        let rights = letters.filter_map(|(side, letter)| match letter {
            b'K' => Some((side, Wing::Short)),
            b'Q' => Some((side, Wing::Long)),
            _ => Some((side, wing_of_file(setup, side, letter)?)),
        });
        rights.fold(CastlingRights::default(), |all, (side, wing)| all.with(side, wing))
    }

    /// Sets the rights. Each is that of the partner whose file `setup` names, or else of the usual one.
    #[must_use]
    pub fn with_castling(self, rights: CastlingRights, setup: &Setup<G>) -> Self {
        let letters = |side| {
            let is_named = |wing| move |&it: &u8| wing_of_file(setup, side, it) == Some(wing);
            let named = |wing| setup.state().castling[side].into_iter().find(is_named(wing));
            let usual = [(Wing::Short, b'K'), (Wing::Long, b'Q')].into_iter();
            let held = usual.filter(|&(wing, _)| rights.has(side, wing));
            let mut letters = held.map(|(wing, usual)| named(wing).unwrap_or(usual));
            [(); 3].map(|()| letters.next().unwrap_or(0))
        };
        Self { castling: ByColor::from_fn(letters), ..self }
    }

    /// For each double step, the squares that it skipped, and perhaps the one where it ended.
    pub fn en_passant(&self) -> impl Iterator<Item = Bitboard<G>> {
        self.en_passant.groups()
    }

    /// Sets the double steps, unless they are past the [limit](crate::limits::SKIPPED).
    #[must_use]
    pub fn with_en_passant(self, steps: Vec<Bitboard<G>>) -> Self {
        Self { en_passant: SquareGroups::new(steps).unwrap_or(self.en_passant), ..self }
    }

    /// The checks that each side has yet to give, if it says.
    pub fn checks_left(self) -> Option<ByColor<u8>> {
        self.checks_left
    }

    /// Sets the checks that each side has yet to give.
    #[must_use]
    pub fn with_checks_left(self, checks: ByColor<u8>) -> Self {
        Self { checks_left: Some(checks), ..self }
    }

    /// The moves made in this series, where one colour makes them all.
    pub fn moves_made(self) -> u32 {
        self.moves_made
    }

    /// Sets the moves made in this series.
    #[must_use]
    pub fn with_moves_made(self, moves_made: u32) -> Self {
        Self { moves_made, ..self }
    }

    /// A Road that shifts, if it gives one, and the side that may not shift it.
    pub fn road(self) -> Option<(Bitboard<G>, Option<Color>)> {
        self.road.map(|road| (road.squares, road.barred))
    }

    /// Sets a Road that shifts, and the side that may not shift it.
    #[must_use]
    pub fn with_road(self, squares: Bitboard<G>, barred: Option<Color>) -> Self {
        Self { road: Some(ShiftingRoad { squares, barred, replaces_rights: false }), ..self }
    }
}

/// The wing of the partner on the file that a capital names, if a King and such a partner are there.
fn wing_of_file<G: BoardSize>(setup: &Setup<G>, side: Color, letter: u8) -> Option<Wing> {
    let rules = setup.rules();
    let (game, army) = (rules.tables(), &rules.tables().armies[side]);
    let on_rank = |slots: Slots| {
        let squares = slots.map(|slot| setup.squares_of(game.role(slot).of(side)));
        squares.collect::<Bitboard<G>>() & army.castling_rank
    };
    let file = File::from_letter(letter.to_ascii_lowercase().into()).filter(|_| letter != b'K')?;
    let partner: Square<G> = (on_rank(army.castling_partners) & file).first()?;
    Some(wing(on_rank(army.castling_king).first()?, partner))
}
