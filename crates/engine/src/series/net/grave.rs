//! The square on which the defender's King is to be mated, and its way there.

use board_core::{Castle, Size, attacks};
use progressive::{Bitboard, Square};

use super::MAX_PLIES;
use super::forces::Forces;
use super::sketch::Sketch;

/// For each square, the squares within 0, 1, 2… King's steps of it.
static WITHIN: [[Bitboard; MAX_PLIES as usize / 2 + 1]; 64] = {
    let mut table = [[Bitboard::EMPTY; MAX_PLIES as usize / 2 + 1]; 64];
    let mut square = 0;
    while square < 64 {
        let (mut steps, mut area) = (0, 1u64 << square);
        while steps < table[square].len() {
            table[square][steps] = Bitboard::from_bits(area);
            area |= (area << 1 & 0xfefe_fefe_fefe_fefe) | (area >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
            area |= area << 8 | area >> 8;
            steps += 1;
        }
        square += 1;
    }
    table
};

#[inline(always)]
fn within(steps: u32, of: Square) -> Bitboard {
    WITHIN[of.index()][steps as usize]
}

/// The King's walk, from where it stands or from where castling puts it.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    start: Square,
    plies: u32,
    castle: Option<Castle<Size<8>>>,
}

impl Walk {
    /// A King that does not castle walks from where it stands. One that does has not moved before.
    #[inline(always)]
    pub(super) fn all(forces: &Forces) -> impl Iterator<Item = Self> {
        let (start, plies) = (forces.defender.king, forces.defender.plies);
        let castled = forces.castles(forces.defender.color).filter_map(move |castle| {
            let plies = plies.checked_sub(1)?;
            Some(Self { start: castle.king_target(), plies, castle: Some(castle) })
        });
        std::iter::once(Self { start, plies, castle: None }).chain(castled)
    }

    /// The squares on which it can end.
    #[inline(always)]
    pub(super) fn ends(self) -> Bitboard {
        within(self.plies, self.start)
    }

    /// The walk that ends on `square`, and the sketch in which nothing else has happened yet.
    ///
    /// The King is charged the fewest steps that it needs. Any more are spare plies.
    #[inline(always)]
    pub(super) fn to(self, square: Square, forces: &Forces) -> (Grave, Sketch) {
        let steps = self.start.distance(square) as u32;
        let on_the_way = |gone| within(gone, self.start) & within(self.plies - gone, square);
        let trail: Bitboard = (0..self.plies + 1).map(on_the_way).collect();
        let closer = steps.checked_sub(1).map_or(Bitboard::EMPTY, |left| within(left, square));
        let mut grave = Grave {
            square,
            ring: attacks::king(square),
            trail,
            first_steps: attacks::king(self.start) & closer,
            attackers: (forces.obstacles & forces.attacker.all).without(trail),
            defenders: forces.obstacles & forces.defender.all,
            reach: forces.reach,
            is_castled: self.castle.is_some(),
            has_helps: self.plies > steps,
        };
        let mut sketch = Sketch::new(forces, self.plies - steps);
        sketch.cleared |= square;
        if let Some(castle) = self.castle {
            // The Rook moves for nothing. It is taken to stay where it lands and to reach any square.
            sketch.cleared |= castle.gap();
            sketch.vacated |= castle.corner();
            sketch.denied |= castle.partner_target();
            grave.reach = Bitboard::FULL;
        }
        (grave, sketch)
    }
}

/// What is fixed once the King's last square is chosen.
pub(super) struct Grave {
    pub square: Square,
    /// The squares beside it.
    pub ring: Bitboard,
    /// Every square that the King can touch on its way.
    pub trail: Bitboard,
    /// The first steps of its shortest ways.
    pub first_steps: Bitboard,
    /// The attacker's obstacles. Those on the trail are left out, since the King may take them.
    pub attackers: Bitboard,
    /// The defender's obstacles.
    pub defenders: Bitboard,
    /// Where a defender might go with its first move, or with its first after castling.
    pub reach: Bitboard,
    /// Whether the King castles on its way.
    pub is_castled: bool,
    /// Whether the defender has a ply besides those of the King's shortest walk.
    pub has_helps: bool,
}

impl Grave {
    #[inline(always)]
    pub(super) fn obstacles(&self) -> Bitboard {
        self.attackers | self.defenders
    }
}
