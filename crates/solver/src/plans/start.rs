//! What every plan starts from: the units, their routes, and who castles.
//!
//! A unit is known by the square on which it stands at the start. Castling counts as made before all
//! else, so that the King and the Rook set out from where it puts them.

use board_core::{ByColor, Castle, Color, OrthodoxMoves, Role, Size, UnitKind, Wing, attacks};

use super::Castles;
use super::distance::{DISTANCES, Distances, PieceSquare, later_roles, moves_of};
use super::routes::{Routes, Surroundings};
use crate::board::{Bitboard, Square};
use crate::stipulation::Aim;

pub(super) struct Start {
    pub attacker: Color,
    pub aim: Aim,
    pub is_italian: bool,
    pub castles: Castles,
    /// The plies of each colour, but for its castling.
    pub plies: ByColor<u8>,
    pub units: ByColor<Bitboard>,
    pub kings: ByColor<Square>,
    /// The Kings and Rooks that castle.
    pub castlers: Bitboard,
    /// The units between them.
    pub in_the_gap: Bitboard,
    /// Where a defender other than the King can be after one move, and after any number.
    pub near: Bitboard,
    pub far: Bitboard,
    pub distances: &'static Distances,
    /// By unit.
    starts: [PieceSquare; 64],
    places: [u8; 64],
    routes: Vec<Routes>,
}

impl Start {
    /// One for each choice of castlings that the plies allow, the one with none first.
    pub(super) fn all(
        position: &impl OrthodoxMoves,
        (attacker, aim): (Color, Aim),
        plies: ByColor<u8>,
    ) -> Vec<Self> {
        let choices = |color| {
            let total = usize::from(plies[color] + plies[!color]);
            let wings = Wing::ALL.into_iter().filter(move |&wing| {
                let gap = Castle::orthodox(color, wing).gap() & position.occupied();
                position.castling().has(color, wing) && plies[color] > 0 && gap.len() < total
            });
            [None].into_iter().chain(wings.map(Some))
        };
        let pairs = choices(Color::White)
            .flat_map(|white| choices(Color::Black).map(move |black| ByColor::new(white, black)));
        let mut starts = [PieceSquare { role: Role::King, square: Square::A1 }; 64];
        for (square, unit) in position.pieces() {
            starts[square.index()] = PieceSquare { role: unit.role(), square };
        }
        let king = |color| position.squares_of(Role::King.of(color)).first().unwrap_or(Square::A1);
        let start = |castles| Self {
            attacker,
            aim,
            is_italian: position.is_italian(),
            castles,
            plies,
            units: ByColor::from_fn(|color| position.occupied_by(color)),
            kings: ByColor::from_fn(king),
            castlers: Bitboard::EMPTY,
            in_the_gap: Bitboard::EMPTY,
            near: Bitboard::EMPTY,
            far: Bitboard::EMPTY,
            distances: &DISTANCES,
            starts,
            places: [0; 64],
            routes: Vec::new(),
        };
        pairs.map(|castles| start(castles).castled().with_routes()).collect()
    }

    fn castled(mut self) -> Self {
        for color in Color::ALL {
            let Some(wing) = self.castles[color] else { continue };
            let castle = Castle::<Size<8>>::orthodox(color, wing);
            self.plies[color] -= 1;
            self.castlers |= Bitboard::from(castle.king_origin()) | castle.corner();
            self.in_the_gap |= castle.gap() & self.obstacles();
            self.starts[castle.king_origin().index()].square = castle.king_target();
            self.starts[castle.corner().index()].square = castle.partner_target();
        }
        self
    }

    /// Finds every unit's routes.
    fn with_routes(mut self) -> Self {
        self.routes.reserve(32);
        for color in Color::ALL {
            let surroundings = Surroundings {
                color,
                obstacles: self.obstacles(),
                enemies: (self.units[!color] & self.obstacles()).without(self.kings[!color]),
                enemy_reach: self.enemy_reach(!color),
                plies: self.plies[color],
                enemy_plies: self.plies[!color] + u8::from(self.castles[!color].is_some()),
            };
            for unit in self.units[color] {
                self.places[unit.index()] = self.routes.len() as u8;
                self.routes.push(Routes::new(self.origin_of(unit), surroundings));
            }
        }
        let defender = !self.attacker;
        let within = |legs| {
            let reach = |unit| {
                self.roles(unit)
                    .iter()
                    .map(|&role| self.routes(unit).ends(role, legs))
                    .collect::<Bitboard>()
            };
            self.units[defender].without(self.kings[defender]).into_iter().map(reach).collect()
        };
        (self.near, self.far) = (within(1), within(self.plies[defender]));
        self
    }

    /// A superset of the squares to which a unit of `color` can come to be captured.
    fn enemy_reach(&self, color: Color) -> Bitboard {
        let starts = self.units[color]
            .without(self.kings[color])
            .into_iter()
            .map(|unit| self.origin_of(unit));
        let castled: Bitboard = (self.castlers & self.units[color])
            .into_iter()
            .map(|unit| self.origin_of(unit).square)
            .collect();
        match self.plies[color] {
            0 => castled,
            1 => {
                starts
                    .map(|PieceSquare { role, square }| moves_of(role, color, square))
                    .collect::<Bitboard>()
                    | castled
            }
            _ => Bitboard::FULL,
        }
    }

    /// The steps that finding the routes was worth.
    pub(super) fn steps(&self) -> u32 {
        self.routes.iter().map(|routes| 4 + 2 * routes.all().len() as u32).sum()
    }

    /// The units that stay where they are unless a plan moves them.
    #[inline]
    pub(super) fn obstacles(&self) -> Bitboard {
        (self.units[Color::White] | self.units[Color::Black]).without(self.castlers)
    }

    #[inline]
    pub(super) fn color(&self, unit: Square) -> Color {
        if self.units[Color::White].contains(unit) { Color::White } else { Color::Black }
    }

    /// Where a unit's routes begin.
    #[inline]
    pub(super) fn origin_of(&self, unit: Square) -> PieceSquare {
        self.starts[unit.index()]
    }

    /// What a unit can end as.
    #[inline]
    pub(super) fn roles(&self, unit: Square) -> &'static [Role] {
        later_roles(self.origin_of(unit).role)
    }

    #[inline]
    pub(super) fn routes(&self, unit: Square) -> &Routes {
        &self.routes[usize::from(self.places[unit.index()])]
    }

    /// Whether a unit can stand on `square`, in line with the King on `king`, and give no check.
    pub(super) fn can_screen(&self, unit: Square, square: Square, king: Square) -> bool {
        let role = self.origin_of(unit).role;
        role == Role::Pawn
            || !attacks::of(role, self.attacker, king, Bitboard::EMPTY).contains(square)
    }
}
