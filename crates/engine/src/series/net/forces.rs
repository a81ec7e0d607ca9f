//! What every sketch of one position starts from.

use board_core::cpu::Cpu;
use board_core::{Castle, CastlingRights, Color, Role, Size, Step, UnitKind, Wing, attacks};
use progressive::{Bitboard, Position, Rank, Square};

/// The units of one colour. A Queen is in both sets of sliders.
#[derive(Clone, Copy)]
pub(super) struct Army {
    pub color: Color,
    pub king: Square,
    /// Every unit, the King included.
    pub all: Bitboard,
    pub pawns: Bitboard,
    pub knights: Bitboard,
    pub diagonal: Bitboard,
    pub orthogonal: Bitboard,
    /// How many plies it has left.
    pub plies: u32,
}

impl Army {
    #[inline(always)]
    fn new(position: &Position, color: Color, plies: u32) -> Self {
        let squares = |role: Role| position.squares_of(role.of(color));
        Self {
            color,
            king: position.king(color),
            all: position.occupied_by(color),
            pawns: squares(Role::Pawn),
            knights: squares(Role::Knight),
            diagonal: squares(Role::Bishop) | squares(Role::Queen),
            orthogonal: squares(Role::Rook) | squares(Role::Queen),
            plies,
        }
    }

    /// The squares that its sliders attack on an empty board.
    #[inline(always)]
    fn rays(&self) -> Bitboard {
        let diagonals: Bitboard = self.diagonal.into_iter().map(attacks::bishop_rays).collect();
        diagonals | self.orthogonal.into_iter().map(attacks::rook_rays).collect::<Bitboard>()
    }

    /// Where these Pawns of its colour can step on an empty board.
    #[inline(always)]
    pub(super) fn pushes(&self, pawns: Bitboard) -> Bitboard {
        let one = pawns.forward(self.color);
        one | (one & Rank::THIRD.for_side(self.color)).forward(self.color)
    }

    /// Where a Pawn of its colour can step to one of `targets` from, on an empty board.
    #[inline(always)]
    pub(super) fn pushers(&self, targets: Bitboard) -> Bitboard {
        let one = targets.forward(!self.color);
        one | (one & Rank::THIRD.for_side(self.color)).forward(!self.color)
    }
}

/// Both armies, and what they bear on before either moves.
pub(super) struct Forces {
    pub attacker: Army,
    pub defender: Army,
    pub is_attackers_move: bool,
    castling: CastlingRights,
    /// The units that may have to make way.
    ///
    /// The defender's King is not among them, since it shelters nothing from a check. Nor is an
    /// attacker's King that may castle, so that its Rook's part is an ordinary move.
    pub obstacles: Bitboard,
    /// Where the attacker's King may land by castling. It is taken to guard from there already.
    pub castled: Bitboard,
    /// The squares that the attacker attacks.
    pub guarded: Bitboard,
    /// Those that it attacks with more than one unit.
    pub guarded_twice: Bitboard,
    /// The squares that its sliders would attack on an empty board.
    pub x_rayed: Bitboard,
    /// Where a defender other than the King might go with its first move.
    pub reach: Bitboard,
}

impl Forces {
    /// The forces when `attacker` is to play the last of `plies` plies.
    #[inline(always)]
    pub(super) fn new(cpu: impl Cpu, position: &Position, attacker: Color, plies: u32) -> Self {
        let defender = Army::new(position, !attacker, plies / 2);
        let attacker = Army::new(position, attacker, plies.div_ceil(2));
        let mut forces = Self {
            attacker,
            defender,
            is_attackers_move: plies % 2 == 1,
            castling: position.state().castling(),
            obstacles: position.occupied().without(defender.king),
            castled: Bitboard::EMPTY,
            guarded: attacks::king(attacker.king),
            guarded_twice: Bitboard::EMPTY,
            x_rayed: attacker.rays(),
            reach: Bitboard::EMPTY,
        };
        forces.castled = forces.castles(attacker.color).map(Castle::king_target).collect();
        for square in forces.castled {
            forces.obstacles = forces.obstacles.without(attacker.king);
            forces.guarded |= attacks::king(square);
            forces.guarded_twice |= attacks::king(square);
        }
        forces.count_guards(cpu);
        if defender.plies > 0 {
            forces.reach = defender.rays()
                | attacks::knights(defender.knights)
                | attacks::pawns(defender.color, defender.pawns)
                | defender.pushes(defender.pawns);
        }
        forces
    }

    #[inline(always)]
    fn count_guards(&mut self, cpu: impl Cpu) {
        let (Army { color, pawns, knights, diagonal, orthogonal, .. }, obstacles) =
            (self.attacker, self.obstacles);
        let mut add = |attacked: Bitboard| {
            self.guarded_twice |= self.guarded & attacked;
            self.guarded |= attacked;
        };
        add(pawns.forward(color).shift(Step::new(-1, 0)));
        add(pawns.forward(color).shift(Step::new(1, 0)));
        for from in knights {
            add(attacks::knight(from));
        }
        for from in diagonal {
            add(cpu.bishop(from, obstacles));
        }
        for from in orthogonal {
            add(cpu.rook(from, obstacles));
        }
    }

    /// The castlings for which enough plies remain: one for each unit in the gap, and one more.
    #[inline(always)]
    pub(super) fn castles(&self, color: Color) -> impl Iterator<Item = Castle<Size<8>>> + use<> {
        let (rights, obstacles) = (self.castling, self.obstacles);
        let plies = (self.attacker.plies + self.defender.plies) as usize;
        let wings = Wing::ALL.into_iter().filter(move |&wing| rights.has(color, wing));
        let castles = wings.map(move |wing| Castle::orthodox(color, wing));
        castles.filter(move |castle| (castle.gap() & obstacles).len() < plies)
    }
}
