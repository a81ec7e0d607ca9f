//! Every placement of a King and one or two units, and the moves from each to the next.
//!
//! The attacker plays up the board. A placement stands for its mirror images too.

use arrayvec::ArrayVec;
use board_core::{Color, Role, attacks};

use crate::board::{Bitboard, Square};

/// For each placement, the squares of the bare King on which the attacker wins.
pub(super) type Table = Vec<Bitboard>;

/// What a Pawn is, or has become.
const PAWN_ROLES: [Role; 5] = [Role::Pawn, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Where the attacker's King and other units stand.
#[derive(Clone)]
pub(super) struct Placement {
    pub(super) king: Square,
    pub(super) units: ArrayVec<(Role, Square), 2>,
}

/// What a square's index is XORed with to reflect its file, its rank, both or neither.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mirror(usize);

impl Mirror {
    const NONE: Self = Self(0);

    #[inline(always)]
    fn of(self, squares: Bitboard) -> Bitboard {
        let bits = squares.bits();
        let bits = if self.0 & 7 == 0 { bits } else { bits.reverse_bits().swap_bytes() };
        Bitboard::from_bits(if self.0 & 56 == 0 { bits } else { bits.swap_bytes() })
    }
}

/// What a placement leaves to the bare King.
#[derive(Clone, Copy, Default)]
struct Room {
    /// The squares on which it is not in check, and those on which it is.
    safe: Bitboard,
    checked: Bitboard,
    /// The units that it may capture.
    prey: Bitboard,
}

/// A move to a placement's mirror image, or one that the bare King can block.
struct OddMove {
    from: u16,
    to: u16,
    mirror: Mirror,
    passed: Bitboard,
}

/// The placements of one ending.
pub(super) struct Graph {
    /// Two officers, or one, or [`PAWN_ROLES`].
    roles: Vec<Role>,
    is_italian: bool,
    rooms: Vec<Room>,
    /// The placements that the other moves lead to, and where each placement's end.
    targets: Vec<u16>,
    ends: Vec<u32>,
    odd_moves: Vec<OddMove>,
}

impl Graph {
    /// That of a lone Pawn, or of one or two officers.
    pub(super) fn new(roles: &[Role], is_italian: bool) -> Self {
        let roles = if roles == [Role::Pawn] { &PAWN_ROLES } else { roles }.to_vec();
        let (rooms, targets, ends, odd_moves) = Default::default();
        let mut graph = Self { roles, is_italian, rooms, targets, ends, odd_moves };
        for index in 0..graph.len() {
            let placement = graph.placement(index);
            graph.rooms.push(placement.as_ref().map(Placement::room).unwrap_or_default());
            placement.inspect(|it| it.for_each_move(|next, passed| graph.add(index, next, passed)));
            graph.ends.push(graph.targets.len() as u32);
        }
        graph
    }

    fn add(&mut self, from: usize, next: &Placement, passed: Bitboard) {
        let (to, mirror) = self.index(next);
        if mirror == Mirror::NONE && passed.is_empty() {
            self.targets.push(to as u16);
        } else {
            self.odd_moves.push(OddMove { from: from as u16, to: to as u16, mirror, passed });
        }
    }

    fn has_pawn(&self) -> bool {
        self.roles[0] == Role::Pawn
    }

    /// The King stands on the left half of the board, and if there is no Pawn on the lower too.
    fn kings(&self) -> usize {
        if self.has_pawn() { 32 } else { 16 }
    }

    /// The number of placements, which is at most 2¹⁶.
    pub(super) fn len(&self) -> usize {
        let others = if self.roles.len() == 2 { 64 } else { self.roles.len() };
        self.kings() * 64 * others
    }

    /// An index counts by the King, then the first unit's square, then the second's or the first's role.
    fn index(&self, Placement { king, units }: &Placement) -> (usize, Mirror) {
        let (file, rank) = (king.file().index(), king.rank().index());
        let mirror = 7 * usize::from(file >= 4) + 56 * usize::from(rank >= self.kings() / 4);
        let [king, first] = [*king, units[0].1].map(|square| square.index() ^ mirror);
        let last = match units.get(1) {
            Some((_, second)) => second.index() ^ mirror,
            None => self.roles.iter().take_while(|&&role| role != units[0].0).count(),
        };
        (king / 8 * 4 + king % 8 + self.kings() * (first + 64 * last), Mirror(mirror))
    }

    /// The placement with this index, unless two units share a square or a Pawn is on an end rank.
    fn placement(&self, index: usize) -> Option<Placement> {
        let (king, rest) = (index % self.kings(), index / self.kings());
        let king = Square::from_indices(king % 4, king / 4)?;
        let (first, last) = (Square::from_index(rest % 64)?, rest / 64);
        let units = match self.roles[..] {
            [one, other] => [(one, first), (other, Square::from_index(last)?)].into(),
            _ => ArrayVec::from_iter([(self.roles[last], first)]),
        };
        let placement = Placement { king, units };
        let is_stranded = self.has_pawn() && last == 0 && Bitboard::end_ranks().contains(first);
        (placement.occupied().len() > placement.units.len() && !is_stranded).then_some(placement)
    }

    /// Whether there is such a placement, with no promoted Pawn and no two Bishops of one colour.
    pub(super) fn is_usual(&self, index: usize) -> bool {
        self.placement(index).is_some_and(|placement| match placement.units[..] {
            [(Role::Bishop, one), (Role::Bishop, other)] => one.is_dark() != other.is_dark(),
            _ => placement.units[0].0 == self.roles[0],
        })
    }

    /// The squares that a table has for any placement of this ending.
    pub(super) fn look_up(&self, table: &Table, placement: &Placement) -> Bitboard {
        let (index, mirror) = self.index(placement);
        mirror.of(table[index])
    }

    /// The squares on which the bare King can stand when the attacker is to move.
    pub(super) fn safe(&self, index: usize) -> Bitboard {
        self.rooms[index].safe
    }

    /// The wins before one of the attacker's moves, from those `after` it. A move that gives check
    /// ends the series, with the wins `at_end`; in the Italian game only the last move may.
    pub(super) fn before_attacker(&self, after: &Table, at_end: &Table, is_last: bool) -> Table {
        let may_check = is_last || !self.is_italian;
        let reached = |((after, at_end), room): ((&Bitboard, &Bitboard), &Room)| {
            (*after & room.safe) | (*at_end & room.checked).only_if(may_check)
        };
        let reached: Table = after.iter().zip(at_end).zip(&self.rooms).map(reached).collect();

        let mut start = 0;
        let best = |&end: &u32| {
            let targets = &self.targets[std::mem::replace(&mut start, end as usize)..end as usize];
            targets.iter().map(|&target| reached[usize::from(target)]).collect()
        };
        let mut before: Table = self.ends.iter().map(best).collect();
        for &OddMove { from, to, mirror, passed } in &self.odd_moves {
            before[usize::from(from)] |= mirror.of(reached[usize::from(to)]).without(passed);
        }
        // A King that blocked any other move would be in check.
        before.iter_mut().zip(&self.rooms).for_each(|(wins, room)| *wins &= room.safe);
        before
    }

    /// The wins before one of the bare King's moves, from those `after` it. A capture saves it, and
    /// so does stalemate.
    pub(super) fn before_defender(&self, after: &Table) -> Table {
        let lost = |(after, Room { safe, checked, prey }): (&Bitboard, &Room)| {
            let can_move = beside(*safe | *prey);
            let can_escape = beside(safe.without(*after) | *prey);
            (*checked | (*safe & can_move)).without(can_escape)
        };
        after.iter().zip(&self.rooms).map(lost).collect()
    }
}

impl Placement {
    fn occupied(&self) -> Bitboard {
        self.units.iter().map(|&(_, square)| square).collect::<Bitboard>() | self.king
    }

    fn room(&self) -> Room {
        let (occupied, near_king) = (self.occupied(), attacks::king(self.king) | self.king);
        let attacks =
            |&(role, from): &(Role, Square)| attacks::of(role, Color::White, from, occupied);
        let attacked: Bitboard = self.units.iter().map(attacks).collect();
        let free = Bitboard::FULL.without(occupied | near_king);
        let prey = occupied.without(attacked | near_king);
        Room { safe: free.without(attacked), checked: free & attacked, prey }
    }

    /// Gives `each` the placement after each move, and the square that a double step passes.
    fn for_each_move(&self, mut each: impl FnMut(&Self, Bitboard)) {
        let (occupied, mut next) = (self.occupied(), self.clone());
        for king in attacks::king(self.king).without(occupied) {
            each(&Self { king, ..self.clone() }, Bitboard::EMPTY);
        }
        for (index, &(role, from)) in self.units.iter().enumerate() {
            let mut to = |role, targets: Bitboard, passed| {
                for target in targets.without(occupied) {
                    next.units[index] = (role, target);
                    each(&next, passed);
                }
            };
            let ahead = Bitboard::from(from).forward(Color::White).without(occupied);
            match (role, from.rank().index()) {
                (Role::Pawn, 6) => {
                    PAWN_ROLES[1..].iter().for_each(|&it| to(it, ahead, Bitboard::EMPTY))
                }
                (Role::Pawn, rank) => {
                    to(role, ahead, Bitboard::EMPTY);
                    to(role, ahead.forward(Color::White).only_if(rank == 1), ahead);
                }
                _ => to(role, attacks::of(role, Color::White, from, occupied), Bitboard::EMPTY),
            }
            next.units[index] = (role, from);
        }
    }
}

/// The squares that are a King's step from any of these.
#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    let bits = squares.bits();
    let sideways = (bits << 1 & !FILE_A) | (bits & !FILE_A) >> 1;
    Bitboard::from_bits(sideways | (sideways | bits) << 8 | (sideways | bits) >> 8)
}
