//! Random positions that are close to mate, and full of the moves that a bound can forget.

use board_core::{Castle, Color, Role, Step, UnitKind, Wing, attacks};
use progressive::{Bitboard, File, Piece, Position, Rank, Rights, Rules, Setup, Square};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A few units that belong together.
#[derive(Clone, Copy, Debug)]
enum Motif {
    /// A unit anywhere.
    Unit(Role, Square),
    /// A unit beside its own King.
    Courtier(Role, Index),
    /// A unit within two squares of the enemy King.
    Intruder(Role, Index),
    /// A Rook with the right to castle.
    Castling(Wing),
    /// A Pawn this many steps from promoting.
    Runner(File, i8),
    /// A Pawn at home, and an enemy Pawn to one side that could take its double step.
    Passing(File, i8),
    /// A slider in line with the enemy King, behind a unit of its own.
    Battery(Index, Role, Index),
}

fn motifs() -> impl Strategy<Value = (Color, Motif)> {
    let roles = || select(&[Role::Pawn, Role::Pawn, Role::Knight, Role::Bishop, Role::Rook][..]);
    let any_role = prop_oneof![3 => roles(), 1 => Just(Role::Queen), 1 => Just(Role::Rook)];
    let files = || select(File::all().collect::<Vec<_>>());
    let index = any::<Index>;
    let motif = prop_oneof![
        3 => (any_role, squares(Bitboard::FULL)).prop_map(|(role, at)| Motif::Unit(role, at)),
        4 => (roles(), index()).prop_map(|(role, at)| Motif::Courtier(role, at)),
        2 => (roles(), index()).prop_map(|(role, at)| Motif::Intruder(role, at)),
        3 => select(&Wing::ALL[..]).prop_map(Motif::Castling),
        1 => (files(), 1..3i8).prop_map(|(file, steps)| Motif::Runner(file, steps)),
        3 => (files(), select(&[-1, 1][..])).prop_map(|(file, side)| Motif::Passing(file, side)),
        2 => (index(), roles(), index()).prop_map(|(at, role, by)| Motif::Battery(at, role, by)),
    ];
    (select(&Color::ALL[..]), motif)
}

fn squares(among: Bitboard) -> impl Strategy<Value = Square> {
    select(among.into_iter().collect::<Vec<_>>())
}

/// Positions of up to `size` motifs. A King is mostly at home or on the edge, where mates are short.
pub(super) fn compositions(size: usize) -> impl Strategy<Value = Position> {
    let edge = Bitboard::end_ranks() | Square::A1.file() | Square::H1.file();
    let king =
        |home| prop_oneof![3 => Just(home), 3 => squares(edge), 1 => squares(Bitboard::FULL)];
    let parts =
        (king(Square::E1), king(Square::E8), select(&Color::ALL[..]), vec(motifs(), 2..=size));
    parts.prop_filter_map("the Kings are too close", |(white, black, side, motifs)| {
        let kings = Setup::new(Rules::DEFAULT)
            .with_piece(white, Role::King.of(Color::White))
            .with_piece(black, Role::King.of(Color::Black));
        let add = |position, (color, motif): (Color, Motif)| {
            motif.added(&position, color).unwrap_or(position)
        };
        Some(motifs.into_iter().fold(kings.with_side(side).build().ok()?, add))
    })
}

impl Motif {
    /// The position with this motif in one colour, if that is valid.
    fn added(self, position: &Position, color: Color) -> Option<Position> {
        let pick =
            |among: Bitboard, index: Index| among.into_iter().nth(index.index(among.len().max(1)));
        let with = |units: &[(Square, Piece)]| {
            let place = |setup: Setup, &(square, piece)| setup.with_piece(square, piece);
            units.iter().fold(position.setup(), place)
        };
        let (pawn, enemy) = (Role::Pawn.of(color), position.king(!color));
        let setup = match self {
            Self::Unit(role, square) => with(&[(square, role.of(color))]),
            Self::Courtier(role, at) => {
                with(&[(pick(attacks::king(position.king(color)), at)?, role.of(color))])
            }
            Self::Intruder(role, at) => {
                let near = attacks::king(enemy).into_iter().map(attacks::king).collect();
                with(&[(pick(near, at)?, role.of(color))])
            }
            Self::Castling(wing) => {
                let rights = Rights::new(position.state().castling().with(color, wing), None);
                let corner = Castle::orthodox(color, wing).corner();
                with(&[(corner, Role::Rook.of(color))]).with_state(rights)
            }
            Self::Runner(file, steps) => {
                let square = Square::new(file, Rank::LAST).step(Step::new(0, -steps))?;
                with(&[(square.for_side(color), pawn)])
            }
            Self::Passing(file, side) => {
                let home = Square::new(file, Rank::SECOND);
                let captor = home.step(Step::new(side, 2))?.for_side(color);
                with(&[(home.for_side(color), pawn), (captor, Role::Pawn.of(!color))])
            }
            Self::Battery(at, screen, by) => {
                let slider = pick(attacks::bishop_rays(enemy) | attacks::rook_rays(enemy), at)?;
                let is_diagonal = attacks::bishop_rays(enemy).contains(slider);
                let role = if is_diagonal { Role::Bishop } else { Role::Rook };
                let between = pick(attacks::between(slider, enemy), by)?;
                with(&[(slider, role.of(color)), (between, screen.of(color))])
            }
        };
        setup.build().ok()
    }
}
